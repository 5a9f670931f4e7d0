// RUN(es): refract -target glsl -T ps_6_0 -glsl-profile es300 -line-directive-mode none
// RUN(gl): refract -target glsl -T ps_6_0 -glsl-profile gl430 -line-directive-mode none
// RUN(vulkan): refract -target glsl -T ps_6_0
cbuffer Light : register(b2) { float4x4 toShadow; };
Texture2D albedo : register(t0);
Texture2DArray shadows : register(t1);
SamplerState smooth : register(s4), blocky : register(s5);
SamplerComparisonState nearer : register(s6);

float4 fetch(Texture2D from, SamplerState with, float2 place) { return from.Sample(with, place, int2(1, 0)); }

float soften(float mix) { return mix * 0.5; }

float4 main(float2 uv : TexCoord, nointerpolation uint layer : LAYER1) : SV_Target {
    uint width, height;
    albedo.GetDimensions(width, height);
    float4 place = mul(toShadow, float4(uv, 0, 1));
    float lit = shadows.SampleCmpLevelZero(nearer, float3(place.xy, layer), place.z);
    return fetch(albedo, smooth, uv / width) + fetch(albedo, blocky, uv) * soften(lit);
}

// CHECK(es): #version 300 es
// CHECK(es): in vec2 v_texcoord0;
// CHECK-NEXT(es): flat in uint v_layer1;
// CHECK(es): layout(std140) uniform Light {
// CHECK(es): uniform highp sampler2D albedo_smooth;
// CHECK-NEXT(es): uniform highp sampler2DArrayShadow shadows_nearer;
// CHECK-NEXT(es): uniform highp sampler2D albedo_blocky;
// CHECK(es): float soften(float mix_1) {
// CHECK(es): textureSize(albedo_smooth, 0)
// CHECK(es): textureGrad(shadows_nearer,

// CHECK(gl): layout(std140, binding = 2) uniform Light {
// CHECK(gl): layout(binding = 0) uniform sampler2D albedo_smooth;
// CHECK-NEXT(gl): layout(binding = 1) uniform sampler2DArrayShadow shadows_nearer;
// CHECK-NEXT(gl): layout(binding = 2) uniform sampler2D albedo_blocky;

// CHECK(vulkan): layout(set = 0, binding = 0) uniform texture2D albedo;
// CHECK(vulkan): layout(set = 0, binding = 5) uniform sampler blocky;
// CHECK(vulkan): textureOffset(sampler2D(albedo, blocky),
