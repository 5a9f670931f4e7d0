// RUN: refract -T ps_6_1 -spirv
// RUN: refract -T ps_6_1 -spirv -O0
// CHECK: %in_var_CORNER PerVertexKHR
// CHECK: InterpolateAtCentroid %in_var_COLOUR
// CHECK: OpAccessChain {{%\w+}} %in_var_CORNER %uint_2
struct Input {
    float4 colour : COLOUR;
    nointerpolation float2 corner : CORNER;
};
float2 main(Input input) : SV_Target {
    return EvaluateAttributeCentroid(input.colour.zy) + GetAttributeAtVertex(input.corner, 2);
}
