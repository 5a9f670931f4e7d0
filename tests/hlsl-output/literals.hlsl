// Typed literals keep their types in HLSL 2021, and numbers without a literal keep their bits.
// FLAGS: -HV 202x
StructuredBuffer<int> numbers; // data: 31 0
RWStructuredBuffer<uint> result;

struct Nothing {};
struct Pair {
    Nothing nothing;
    float2 values[2];
};

[numthreads(1, 1, 1)]
void main() {
    result[0] = (1 << numbers[0]) >> 31;                               // expect: 4294967295
    result[1] = (select(numbers[1] == 0, 2147483647, 1) + 1) / 2;      // expect: 3221225472
    result[2] = asuint(numbers[1] ? 0.0 : asfloat(0xFF800000u));       // expect: 4286578688
    result[3] = numbers[1] + int(0x80000000u);                         // expect: 2147483648
    Pair pair;
    float2 values[2] = {1, 2, 3, numbers[0]};
    pair.values = values;
    result[4] = pair.values[numbers[1] + 1].y;                         // expect: 31
}
