// Intrinsics that are built from other arithmetic. In WGSL, a division by zero may give any value.
// TARGETS: spirv hlsl dxil glsl-if-able
StructuredBuffer<float> input; // data: -2.75 12 0.5
RWStructuredBuffer<float2> result; // tolerance: 0.0001

[numthreads(1, 1, 1)]
void main() {
    float second;
    float first = modf(input[0], second);
    result[0] = float2(first, second); // expect: -0.75 -2
    first = frexp(input[1], second);
    result[1] = float2(first, ldexp(first, second)); // expect: 0.75 12
    result[2] = float2(log10(input[2] * 200), rcp(input[2])); // expect: 2 2
    result[3] = float2(degrees(radians(input[1])), fmod(input[0], 2)); // expect: 12 -0.75
    result[4] = lit(input[2], input[2], 2).yz; // expect: 0.5 0.25
    result[5] = float2(isfinite(input[1] / 0), sign(input[0])); // expect: 0 -1
    result[6] = select(bool2(true, input[0] > 0), input[1], input[2]); // expect: 12 0.5
}
