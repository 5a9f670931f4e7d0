// RUN: refract -T ps_6_0 -spirv -fvk-t-shift 3 all
// CHECK: %picture Binding 4
// CHECK-NOT: OpTypeSampler
// CHECK-NOT: OpSampledImage
// CHECK: OpImageSampleImplicitLod
[[vk::combinedImageSampler]] Texture2D picture : register(t1);
[[vk::combinedImageSampler]] SamplerState state : register(s1);
float4 main() : SV_Target { return picture.Sample(state, 0) + picture.Load(0); }
