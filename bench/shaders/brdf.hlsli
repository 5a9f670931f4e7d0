#ifndef BRDF_HLSLI
#define BRDF_HLSLI

#include "common.hlsli"

struct Surface {
    float3 position, normal, to_eye;
    float3 diffuse, specular;
    float roughness, clear_coat, occlusion;
};

float ggx_distribution(float n_dot_h, float roughness) {
    float alpha_squared = square(square(roughness));
    return alpha_squared / (PI * square(square(n_dot_h) * (alpha_squared - 1) + 1));
}

float smith_visibility(float n_dot_v, float n_dot_l, float roughness) {
    float alpha_squared = square(square(roughness));
    float view = n_dot_l * sqrt(square(n_dot_v) * (1 - alpha_squared) + alpha_squared);
    float light = n_dot_v * sqrt(square(n_dot_l) * (1 - alpha_squared) + alpha_squared);
    return 0.5 / max(view + light, 1e-5);
}

float3 fresnel(float3 head_on, float3 grazing, float cosine) {
    return lerp(head_on, grazing, fifth_power(1 - cosine));
}

float3 reflectance(Surface surface, float3 to_light) {
    float3 halfway = normalize(to_light + surface.to_eye);
    float n_dot_l = saturate(dot(surface.normal, to_light));
    float n_dot_v = abs(dot(surface.normal, surface.to_eye)) + 1e-5;
    float n_dot_h = saturate(dot(surface.normal, halfway));
    float l_dot_h = saturate(dot(to_light, halfway));

    float grazing = 0.5 + 2 * surface.roughness * square(l_dot_h);
    float3 result = surface.diffuse * fresnel(1, grazing, n_dot_l) * fresnel(1, grazing, n_dot_v) / PI;
    result += fresnel(surface.specular, 1, l_dot_h) * ggx_distribution(n_dot_h, surface.roughness) *
              smith_visibility(n_dot_v, n_dot_l, surface.roughness);
    if (surface.clear_coat > 0) {
        float3 coat = fresnel(0.04, 1, l_dot_h) * surface.clear_coat;
        result = result * (1 - coat) + coat * ggx_distribution(n_dot_h, 0.1) * 0.25 / square(l_dot_h);
    }
    return result * n_dot_l;
}

#endif
