// FLAGS: -fvk-use-gl-layout
// TARGETS: spirv glsl
struct Tail { double wide; int8_t narrow; }
struct After { Tail tail; int8_t next; }
struct Grown { int8_t low : 2; int64_t high : 62; }
struct Broken { int first : 8; int gap : 0; int8_t second : 7; int8_t third : 7; }
struct Partly { uint bits : 4; uint plain; }
struct Spaced { float first; float2 second; float3 third[2]; }

RWByteAddressBuffer bytes; // data: uint 0 1 2 3 4 5 6 7 8 9 10 11
// expect: uint 2 1 2 3 4 5 6 7 8 4 10 11
RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    int one = bytes.Load(4);
    result[0] = sizeof(Tail) * 10000 + sizeof(Tail[2]) * 100 + sizeof(After); // expect: 92510
    result[1] = sizeof(Grown) * 10 + sizeof(Broken);                          // expect: 88

    Grown grown = {};
    grown.low = int8_t(-one);
    grown.high = -3 * one;
    result[2] = grown.low + int(grown.high) * 10; // expect: -31
    result[3] = bit_cast<int2>(grown).x;          // expect: -9

    Broken broken = {};
    broken.first = one;
    broken.gap = 99;
    broken.third = int8_t(one);
    result[4] = broken.gap;                       // expect: 0
    result[5] = dot(bit_cast<int2>(broken), 1);   // expect: 129

    Partly partly = {7};
    result[6] = partly.bits * 10 + partly.plain;  // expect: 7

    // A double would round each of these to a tie.
    result[7] = int(8388608.5000000000000000001f) - 8388608;   // expect: 1
    result[8] = int(8388609.4999999999999999999f) - 8388608;   // expect: 1
    result[9] = int(8388609.5f) - 8388608;                     // expect: 2
    result[10] = int(0x800000.80000000000000001p0f) - 8388608; // expect: 1
    result[11] = int(2049.0000000000000000001h);               // expect: 2050

    half total = half(one);
    for (int i = 0; i <= one; i++)
        total += 1.5h;
    result[12] = int(total);                      // expect: 4

    var spaced = bytes.Load<Spaced>(0);
    spaced.first = spaced.second.x;
    spaced.third[1].y = spaced.third[0].x;
    bytes.Store(0, spaced);
}
