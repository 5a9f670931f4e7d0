// RUN: refract -T vs_6_0 -spirv
// CHECK: [[PLACE:%\w+]] = OpLoad %v3float
// CHECK-NOT: OpCompositeExtract
// CHECK: OpLoopMerge
// CHECK-NEXT: OpBranchConditional
// CHECK: OpAccessChain {{%\w+}} %lights %uint_0 {{%\w+}} %uint_1
// CHECK-NOT: OpCompositeConstruct
// CHECK: OpVectorTimesScalar
struct Light {
    float3 colour;
    float strength;
};
StructuredBuffer<Light> lights;
float4 main(float3 place : PLACE, uint count : COUNT) : SV_Position {
    for (uint i = 0; i < count; i++)
        place *= lights[i].strength;
    return float4(place, 1);
}
