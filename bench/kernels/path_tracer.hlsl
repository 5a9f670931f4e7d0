// Structs, output parameters, early returns and divergent loops.
#include "kernel.hlsli"

static const uint SPHERE_COUNT = 24, BOUNCES = 4;

struct Ray {
    float3 origin, direction;
};

struct Material {
    float3 albedo, emission;
    float roughness;
    bool is_metal;
};

struct Hit {
    float distance;
    float3 normal;
    Material material;
};

Material material_of(uint sphere) {
    float4 stored = inputs[SPHERE_COUNT + sphere];
    Material material;
    material.albedo = stored.rgb;
    material.emission = sphere % 5 == 0 ? 4 * stored.gbr : 0;
    material.roughness = stored.a * stored.a;
    material.is_metal = sphere & 1;
    return material;
}

bool meet_sphere(Ray ray, float4 sphere, out float distance) {
    float3 offset = ray.origin - sphere.xyz;
    float along = dot(offset, ray.direction);
    float discriminant = along * along - dot(offset, offset) + sphere.w * sphere.w;
    distance = 0;
    if (discriminant < 0)
        return false;
    distance = -along - sqrt(discriminant);
    return distance > 0.001;
}

bool trace(Ray ray, out Hit hit) {
    hit = (Hit)0;
    hit.distance = 1e9;
    for (uint i = 0; i < SPHERE_COUNT; i++) {
        float4 sphere = inputs[i] * float4(8, 8, 8, 1) + float4(-4, -4, 3, 0.4);
        float distance;
        if (!meet_sphere(ray, sphere, distance) || distance >= hit.distance)
            continue;
        hit.distance = distance;
        hit.normal = normalize(ray.origin + distance * ray.direction - sphere.xyz);
        hit.material = material_of(i);
    }
    return hit.distance < 1e9;
}

float3 scatter(Ray ray, Hit hit, inout uint seed) {
    float height = 2 * next_random(seed) - 1, angle = 6.2831853 * next_random(seed), sine, cosine;
    sincos(angle, sine, cosine);
    float3 anywhere = float3(float2(sine, cosine) * sqrt(1 - height * height), height);
    if (hit.material.is_metal)
        return normalize(reflect(ray.direction, hit.normal) + hit.material.roughness * anywhere);
    return normalize(1.001 * hit.normal + anywhere);
}

float3 follow(Ray ray, inout uint seed) {
    float3 light = 0, throughput = 1;
    for (uint bounce = 0; bounce < BOUNCES; bounce++) {
        Hit hit;
        if (!trace(ray, hit))
            return light + throughput * lerp(1, float3(0.5, 0.7, 1), 0.5 * ray.direction.y + 0.5);
        light += throughput * hit.material.emission;
        throughput *= hit.material.albedo;
        ray.origin += hit.distance * ray.direction;
        ray.direction = scatter(ray, hit, seed);
    }
    return light;
}

[numthreads(GROUP_SIZE, 1, 1)]
void main(uint thread : SV_DispatchThreadID) {
    uint seed = thread;
    float3 sum = 0;
    for (uint i = 0; i < 4; i++) {
        float2 pixel = float2(thread % 64, thread / 64 % 64) + float2(next_random(seed), i / 4.0);
        Ray ray = {float3(0, 0, 0), normalize(float3(pixel / 64 - 0.5, 1))};
        sum += follow(ray, seed);
    }
    results[thread] = float4(sum / 4, 1);
}
