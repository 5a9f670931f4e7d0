// Before HLSL 202x a literal has 64 bits until its context gives it a type.
// FLAGS: -HV 2021
// FLAGS: -HV 2018
StructuredBuffer<int> input; // data: 1 33
RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    result[0] = (1 << 40) >> 38;                        // expect: 4
    result[1] = 1 << input[1];                          // expect: 2
    result[2] = float(input[0] ? 0xFFFFFFFF : 0) > 0;   // expect: 1
    result[3] = 16777217.0 - 16777216.0;                // expect: 1
    result[4] = 010 + 0x10 + 'a';                       // expect: 121
    result[5] = dot(1.xxx, 2.0f.rrr) + .5e1;            // expect: 11
    result[6] = isinf(1.#INF * input[0]);               // expect: 1
    result[7] = -7 / 2 * 10 + -7 % 2;                   // expect: -31
}
