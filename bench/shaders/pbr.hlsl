// A forward renderer's main pixel shader: headers, helper functions, shadows and a loop over lights.
#include "brdf.hlsli"
#include "common.hlsli"
#include "lights.hlsli"

cbuffer Material : register(b9) {
    float4 base_factor;
    float3 emissive_factor;
    float alpha_cutoff;
    float metallic_factor, roughness_factor, normal_scale, clear_coat;
};

Texture2D base_map : register(t10);
Texture2D<float3> occlusion_roughness_metallic_map : register(t11);
Texture2D<float2> normal_map : register(t12);
Texture2D<float3> emissive_map : register(t13);
SamplerState material_sampler : register(s14);

struct Pixel {
    float4 screen : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float2 uv : TEXCOORD0;
    float view_depth : TEXCOORD1;
};

float3 mapped_normal(Pixel pixel) {
    float3 normal = normalize(pixel.normal), tangent = normalize(pixel.tangent.xyz);
    float2 slope = (normal_map.Sample(material_sampler, pixel.uv) * 2 - 1) * normal_scale;
    float3x3 frame = float3x3(tangent, cross(normal, tangent) * pixel.tangent.w, normal);
    return normalize(mul(float3(slope, sqrt(saturate(1 - dot(slope, slope)))), frame));
}

// Widens the highlight where the normal changes quickly, so that it does not sparkle.
void filter_roughness(inout Surface surface) {
    float3 across = ddx(surface.normal), down = ddy(surface.normal);
    float variance = 0.25 * (dot(across, across) + dot(down, down));
    surface.roughness = sqrt(saturate(square(surface.roughness) + min(2 * variance, 0.18)));
}

Surface read_surface(Pixel pixel, out float alpha) {
    float4 base = base_map.Sample(material_sampler, pixel.uv) * base_factor;
    float3 terms = occlusion_roughness_metallic_map.Sample(material_sampler, pixel.uv);
    float metallic = terms.b * metallic_factor;
    Surface surface = (Surface)0;
    surface.position = pixel.position;
    surface.normal = mapped_normal(pixel);
    surface.to_eye = normalize(eye_position - pixel.position);
    surface.diffuse = base.rgb * (1 - metallic);
    surface.specular = lerp(0.04, base.rgb, metallic);
    surface.roughness = clamp(terms.g * roughness_factor, 0.045, 1);
    surface.clear_coat = clear_coat;
    surface.occlusion = terms.r;
    filter_roughness(surface);
    alpha = base.a;
    return surface;
}

float4 main(Pixel pixel) : SV_Target {
    float alpha;
    Surface surface = read_surface(pixel, alpha);
    clip(alpha - alpha_cutoff);
    uint2 coordinates = uint2(pixel.screen.xy);
    float shadow = sun_shadow(surface.position, pixel.view_depth, noise_at(coordinates) * 2 * PI);
    float3 colour = reflectance(surface, sun_direction) * sun_colour * shadow;
    colour += shade_tile(surface, coordinates) + shade_environment(surface);
    colour += srgb_to_linear(emissive_map.Sample(material_sampler, pixel.uv)) * emissive_factor;
    colour *= exposure;
    return float4(linear_to_srgb(colour / (1 + luminance(colour))), alpha);
}
