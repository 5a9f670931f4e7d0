struct Counter { static void bump(inout int count, int step) { count += step; } }
struct Turned { matrix<int, 2, 2, 1> byRow; matrix<int, 2, 2, 2> byColumn; }

StructuredBuffer<Turned> turned; // data: 1 2 3 4 1 2 3 4
StructuredBuffer<int2, ScalarDataLayout> packed; // data: 1 2 4 5
RWStructuredBuffer<int> result;

static const int π = 3;
int größe_圆(int 값) { return 값 * π; }
int corner<let R : int, let C : int, let L : int>(matrix<int, R, C, L> m) { return m[0][C - 1]; }
int wide<T : __BuiltinInt64Type>(T value) { return 64; }
int wide<T : __BuiltinInt32Type>(T value) { return 32; }

[OverloadRank(-1)] int ranked(int first, float second) { return 1; }
int ranked(float first, int second) { return 2; }
int second<L : IBufferDataLayout>(StructuredBuffer<int2, L> buffer) { return buffer[1].x; }
int texelWidth<T : ITexelElement>() { return T.elementCount; }

[numthreads(1, 1, 1)]
void main() {
    int count = größe_圆(turned[0].byRow[0][0]);
    (Counter::bump)(count, 4);
    result[0] = count;                                                        // expect: 7
    result[1] = getStringHash(R"x(a\n)"b)x") == getStringHash("a\\n)\"b");    // expect: 1
    result[2] = corner(turned[0].byRow) * 10 + corner(turned[0].byColumn);    // expect: 23
    result[3] = wide(count) + wide(uint64_t(count));                          // expect: 96
    result[4] = second(packed);                                               // expect: 4
    result[5] = ranked(1, 1);                                                 // expect: 2
    result[6] = texelWidth<float3>() * 10 + texelWidth<uint>();               // expect: 31
}
