// One descriptor for Vulkan, and a texture and a sampler for Direct3D.
// RUN(spirv): refract -target spirv -fspv-target-env=vulkan1.2
// CHECK(spirv): OpTypeSampledImage
// CHECK(spirv): OpImageSampleImplicitLod
// CHECK(spirv): OpImageSampleDrefExplicitLod
// RUN(hlsl): refract -target hlsl
// CHECK(hlsl): Texture2D<float4> colour : register(t0
// CHECK(hlsl): SamplerState {{\w+}} : register(s0
// CHECK(hlsl): SamplerComparisonState {{\w+}} : register(s1
// RUN(dxil): refract -target dxil -entry main
Sampler2D colour;
Sampler2DShadow shadow;

[shader("fragment")]
float4 main(float2 uv : TEXCOORD) : SV_Target {
    uint width, height;
    colour.GetDimensions(width, height);
    return colour.Sample(uv) * shadow.SampleCmpLevelZero(uv, 0.5) + colour.Load(int3(width, height, 0));
}
