// As engines write it: records that are loaded whole and partly used, matrices, and a switch in a loop.
#include "kernel.hlsli"

struct Light {
    float4 place_and_range, colour_and_kind, direction_and_cone, spare;

    float3 place() { return place_and_range.xyz * 6 - 3; }
    float range() { return place_and_range.w * 4 + 2; }
    uint kind() { return uint(colour_and_kind.w * 3); }
};

struct Surface {
    float3 place, normal, view, albedo;
    float roughness;
};

Light light_at(uint index) {
    Light light = {inputs[4 * index], inputs[4 * index + 1], inputs[4 * index + 2], inputs[4 * index + 3]};
    return light;
}

float4x4 bone_at(uint index) {
    return float4x4(inputs[index], inputs[index + 1], inputs[index + 2], float4(0, 0, 0, 1));
}

float3 reflectance(Surface surface, float3 towards) {
    float3 halfway = normalize(surface.view + towards);
    float square = surface.roughness * surface.roughness, facing = saturate(dot(surface.normal, halfway));
    float spread = facing * facing * (square - 1) + 1;
    float3 fresnel = lerp(0.04, 1, pow(1 - saturate(dot(surface.view, halfway)), 5));
    return (surface.albedo / 3.14159 + fresnel * square / (12.566 * spread * spread)) *
           saturate(dot(surface.normal, towards));
}

void add_light(Light light, Surface surface, inout float3 sum) {
    float3 towards = light.place() - surface.place;
    float strength = pow(saturate(1 - length(towards) / light.range()), 2);
    switch (light.kind()) {
    case 0:
        towards = light.direction_and_cone.xyz + 0.1;
        strength = 0.1;
        break;
    case 1:
        strength *= smoothstep(0, light.direction_and_cone.w + 0.1, dot(normalize(towards), light.direction_and_cone.xyz));
        break;
    }
    [branch] if (strength > 0)
        sum += strength * light.colour_and_kind.rgb * reflectance(surface, normalize(towards));
}

[numthreads(GROUP_SIZE, 1, 1)]
void main(uint thread : SV_DispatchThreadID) {
    float4 vertex = inputs[thread % INPUT_COUNT], weights = inputs[(thread + 1) % INPUT_COUNT];
    float4x4 skin = 0;
    for (uint i = 0; i < 4; i++)
        skin += bone_at(scramble(thread + i) % (INPUT_COUNT - 2)) * weights[i] / dot(weights, 1);
    Surface surface;
    surface.place = mul(skin, float4(vertex.xyz, 1)).xyz - 1;
    surface.normal = normalize(mul((float3x3)skin, vertex.wzy + 0.01));
    surface.view = normalize(float3(0, 2, 5) - surface.place);
    surface.albedo = vertex.yzw;
    surface.roughness = 0.2 + 0.8 * vertex.x;
    float3 sum = 0;
    for (uint index = 0; index < 96; index++)
        add_light(light_at(index), surface, sum);
    results[thread] = float4(sum, 1);
}
