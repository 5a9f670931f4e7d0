// Fits a line to sixteen colours: local arrays, which are passed to functions and indexed at run time.
#include "kernel.hlsli"

static const float weights[4] = {0, 1.0 / 3, 2.0 / 3, 1};

float3 main_axis(float3 colours[16], float3 mean) {
    float3x3 covariance = 0;
    for (uint i = 0; i < 16; i++) {
        float3 offset = colours[i] - mean;
        covariance += float3x3(offset * offset.x, offset * offset.y, offset * offset.z);
    }
    float3 axis = 1;
    [unroll] for (uint round = 0; round < 4; round++)
        axis = normalize(mul(covariance, axis));
    return axis;
}

float choose_indices(float3 colours[16], float3 low, float3 high, out uint indices) {
    float total = 0;
    indices = 0;
    for (uint i = 0; i < 16; i++) {
        float least = 1e9;
        uint best = 0;
        [unroll] for (uint j = 0; j < 4; j++) {
            float3 miss = colours[i] - lerp(low, high, weights[j]);
            if (dot(miss, miss) < least) {
                least = dot(miss, miss);
                best = j;
            }
        }
        indices |= best << 2 * i;
        total += least;
    }
    return total;
}

void refit(float3 colours[16], uint indices, inout float3 low, inout float3 high) {
    float3 sums = 0, towards_low = 0, towards_high = 0;
    for (uint i = 0; i < 16; i++) {
        float weight = weights[indices >> 2 * i & 3], rest = 1 - weight;
        sums += float3(rest * rest, rest * weight, weight * weight);
        towards_low += rest * colours[i];
        towards_high += weight * colours[i];
    }
    float determinant = sums.x * sums.z - sums.y * sums.y;
    if (abs(determinant) < 1e-4)
        return;
    low = saturate((towards_low * sums.z - towards_high * sums.y) / determinant);
    high = saturate((towards_high * sums.x - towards_low * sums.y) / determinant);
}

[numthreads(GROUP_SIZE, 1, 1)]
void main(uint thread : SV_DispatchThreadID) {
    float3 colours[16], mean = 0;
    for (uint i = 0; i < 16; i++) {
        colours[i] = inputs[(thread * 7 + i) % INPUT_COUNT].rgb;
        mean += colours[i] / 16;
    }
    float3 axis = main_axis(colours, mean), low = mean - 0.4 * axis, high = mean + 0.4 * axis;
    float error = 0;
    for (uint round = 0; round < 4; round++) {
        uint indices;
        error = choose_indices(colours, low, high, indices);
        refit(colours, indices, low, high);
    }
    results[thread] = float4(low + high, error);
}
