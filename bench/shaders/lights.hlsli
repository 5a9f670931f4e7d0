#ifndef LIGHTS_HLSLI
#define LIGHTS_HLSLI

#include "brdf.hlsli"
#include "common.hlsli"

#define CASCADE_COUNT 4
#define TILE_SIZE 16
#define LIGHTS_PER_TILE 64
#define LIGHT_POINT 0
#define LIGHT_SPOT 1

struct Light {
    float3 position;
    float range;
    float3 colour;
    uint type;
    float3 direction;
    float cone_cosine;
};

cbuffer Scene : register(b0) {
    float4x4 cascade_transforms[CASCADE_COUNT];
    float4 cascade_ends;
    float3 eye_position;
    float exposure;
    float3 sun_direction;
    float shadow_texel;
    float3 sun_colour;
    uint tiles_across;
};

StructuredBuffer<Light> lights : register(t1);
ByteAddressBuffer tile_lights : register(t2);
Texture2DArray<float> shadow_map : register(t3);
TextureCube<float3> irradiance : register(t4);
TextureCube<float3> radiance : register(t5);
Texture2D<float2> environment_brdf : register(t6);
SamplerComparisonState shadow_sampler : register(s7);
SamplerState linear_clamp : register(s8);

float sun_shadow(float3 position, float view_depth, float rotation) {
    uint cascade = 0;
    [unroll] for (uint index = 0; index < CASCADE_COUNT - 1; index++)
        cascade += view_depth > cascade_ends[index] ? 1 : 0;
    float3 place = mul(cascade_transforms[cascade], float4(position, 1)).xyz;
    float sine, cosine;
    sincos(rotation, sine, cosine);
    float2x2 spin = float2x2(cosine, -sine, sine, cosine);
    float lit = 0;
    [unroll] for (int y = -1; y <= 1; y++)
        [unroll] for (int x = -1; x <= 1; x++) {
            float2 uv = place.xy + mul(spin, float2(x, y)) * shadow_texel;
            lit += shadow_map.SampleCmpLevelZero(shadow_sampler, float3(uv, cascade), place.z);
        }
    return lit / 9;
}

float3 shade_light(Surface surface, Light light) {
    float3 offset = light.position - surface.position;
    float distance_squared = dot(offset, offset);
    float3 to_light = offset * rsqrt(distance_squared);
    float strength = square(saturate(1 - square(distance_squared / square(light.range)))) / (distance_squared + 1);
    if (light.type == LIGHT_SPOT)
        strength *= smoothstep(light.cone_cosine, 1, dot(-to_light, light.direction));
    return reflectance(surface, to_light) * light.colour * strength;
}

float3 shade_tile(Surface surface, uint2 pixel) {
    uint2 tile = pixel / TILE_SIZE;
    uint address = (tile.y * tiles_across + tile.x) * LIGHTS_PER_TILE * 4;
    uint count = tile_lights.Load(address);
    float3 sum = 0;
    for (uint index = 1; index <= count; index++)
        sum += shade_light(surface, lights[tile_lights.Load(address + index * 4)]);
    return sum;
}

float3 shade_environment(Surface surface) {
    float n_dot_v = saturate(dot(surface.normal, surface.to_eye));
    float2 terms = environment_brdf.SampleLevel(linear_clamp, float2(n_dot_v, surface.roughness), 0);
    float3 mirrored = radiance.SampleLevel(linear_clamp, reflect(-surface.to_eye, surface.normal), surface.roughness * 7);
    float3 diffuse = irradiance.Sample(linear_clamp, surface.normal) * surface.diffuse;
    return (diffuse + mirrored * (surface.specular * terms.x + terms.y)) * surface.occlusion;
}

#endif
