// RUN: refract -T vs_6_0 -spirv -pack-optimized
// CHECK: %out_var_PAIRS Location 0
// CHECK: %out_var_WIDE Location 2
// CHECK: %out_var_MATRIX Location 0
// CHECK: %out_var_MATRIX Component 2
// CHECK: %out_var_LAST Location 2
// CHECK: %out_var_LAST Component 3
struct Output {
    float2 pairs[2] : PAIRS;
    float3 wide : WIDE;
    float2x2 square : MATRIX;
    float last : LAST;
};
Output main() { return (Output)1; }
