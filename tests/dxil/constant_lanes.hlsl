// RUN(fast): refract -T cs_6_0 -target dxil
// CHECK-NOT(fast): {{udiv|urem|fmul|tertiary}}
// RUN(exact): refract -T cs_6_0 -target dxil -Gis
// CHECK(exact): fmul float %{{\d+}}, 0.0
StructuredBuffer<uint> given; // data: 29 3
RWStructuredBuffer<uint4> result;

[numthreads(1, 1, 1)]
void main() {
    uint x = given[0];
    result[0] = uint4(x / 8, x % 8, 4 * x, x + 8 - 9);                                  // expect: 3 5 116 28
    result[1] = uint4(float2(x, given[1]) * float2(1, 0), mad(float2(x, x), float2(0, 1), 2)); // expect: 29 0 2 31
}
