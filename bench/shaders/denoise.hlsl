// An edge-aware filter whose 121 taps are all inlined and unrolled, so this measures the optimizer.
#include "common.hlsli"

#define RADIUS 5
#define GROUP 8
#define TILE (GROUP + 2 * RADIUS)

cbuffer Settings : register(b0) {
    int2 last_pixel;
    float depth_sigma, normal_power, luma_sigma;
};

Texture2D<float3> colours : register(t1);
Texture2D<float2> normals : register(t2);
Texture2D<float> depths : register(t3);
RWTexture2D<float4> filtered : register(u4);

struct Texel {
    float3 colour, normal;
    float depth;
};

groupshared Texel tile[TILE][TILE];

void fill_tile(int2 corner, uint thread) {
    for (uint index = thread; index < TILE * TILE; index += GROUP * GROUP) {
        int2 place = int2(index % TILE, index / TILE);
        int2 pixel = clamp(corner + place, 0, last_pixel);
        Texel texel = {rgb_to_ycocg(colours[pixel]), decode_octahedral(normals[pixel]), depths[pixel]};
        tile[place.y][place.x] = texel;
    }
    GroupMemoryBarrierWithGroupSync();
}

float tap_weight(Texel centre, Texel tap, int2 offset) {
    if (all(offset == 0))
        return 1;
    float reach = length(float2(offset));
    float depth_term = abs(centre.depth - tap.depth) / (depth_sigma * reach + 1e-4);
    float luma_term = abs(centre.colour.x - tap.colour.x) / luma_sigma;
    float facing = pow(saturate(dot(centre.normal, tap.normal)), normal_power);
    return exp(-square(reach / RADIUS)) * exp(-depth_term - luma_term) * facing;
}

void sort_pair(inout float low, inout float high) {
    float least = min(low, high);
    high = max(low, high);
    low = least;
}

float median_luma(int2 place) {
    float lumas[9];
    [unroll] for (int index = 0; index < 9; index++)
        lumas[index] = tile[place.y + index / 3 - 1][place.x + index % 3 - 1].colour.x;
    [unroll] for (int sweep = 0; sweep < 5; sweep++)
        [unroll] for (int at = 0; at < 8 - sweep; at++)
            sort_pair(lumas[at], lumas[at + 1]);
    return lumas[4];
}

[numthreads(GROUP, GROUP, 1)]
void main(uint3 group : SV_GroupID, uint3 thread : SV_GroupThreadID, uint thread_index : SV_GroupIndex) {
    fill_tile(int2(group.xy) * GROUP - RADIUS, thread_index);
    int2 place = int2(thread.xy) + RADIUS;
    Texel centre = tile[place.y][place.x];
    centre.colour.x = min(centre.colour.x, 4 * median_luma(place));
    float4 sum = 0;
    [unroll] for (int y = -RADIUS; y <= RADIUS; y++)
        [unroll] for (int x = -RADIUS; x <= RADIUS; x++) {
            Texel tap = tile[place.y + y][place.x + x];
            sum += float4(tap.colour, 1) * tap_weight(centre, tap, int2(x, y));
        }
    filtered[group.xy * GROUP + thread.xy] = float4(ycocg_to_rgb(sum.rgb / sum.a), 1);
}
