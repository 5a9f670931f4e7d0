// Vector arithmetic in unrolled octaves, inside a march that ends early.
#include "kernel.hlsli"

float lattice(int3 corner) {
    return (scramble(corner.x * 73 + corner.y * 1291 + corner.z * 40507) & 0xFFFF) / 65535.0;
}

float value_noise(float3 place) {
    int3 cell = int3(floor(place));
    float3 blend = smoothstep(0, 1, frac(place));
    float4 near, far;
    [unroll] for (int i = 0; i < 4; i++) {
        near[i] = lattice(cell + int3(i & 1, i >> 1, 0));
        far[i] = lattice(cell + int3(i & 1, i >> 1, 1));
    }
    float4 plane = lerp(near, far, blend.z);
    float2 edge = lerp(plane.xy, plane.zw, blend.y);
    return lerp(edge.x, edge.y, blend.x);
}

float remap(float value, float low, float high) {
    return saturate((value - low) / (high - low));
}

float density_at(float3 place, int octaves) {
    const float3x3 turn = {0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64};
    float sum = 0, weight = 0.5, height = remap(place.y, -2, 2);
    [unroll] for (int i = 0; i < octaves; i++) {
        sum += weight * value_noise(place);
        place = mul(turn, place) * 2.03;
        weight /= 2;
    }
    return remap(sum, 0.4, 0.9) * 4 * height * (1 - height);
}

float phase(float cosine, float skew) {
    return (1 - skew * skew) / (12.566 * pow(abs(1 + skew * skew - 2 * skew * cosine), 1.5));
}

[numthreads(GROUP_SIZE, 1, 1)]
void main(uint thread : SV_DispatchThreadID) {
    float3 sun = normalize(inputs[0].xyz + 0.1);
    float3 direction = normalize(float3(float2(thread % 64, thread / 64 % 64) / 128 - 0.25, 1));
    float3 light = 0;
    float clarity = 1;
    for (uint i = 0; i < 24 && clarity > 0.02; i++) {
        float3 place = direction * (i + inputs[thread % INPUT_COUNT].w) * 0.3;
        float density = density_at(place, 4);
        if (density <= 0)
            continue;
        float shadow = exp(-2 * density_at(place + 0.4 * sun, 2));
        light += clarity * density * (float3(0.2, 0.25, 0.3) + 8 * shadow * phase(dot(direction, sun), 0.4));
        clarity *= exp(-density);
    }
    results[thread] = float4(light, clarity);
}
