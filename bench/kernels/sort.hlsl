// A bitonic sort: groupshared memory, barriers and integers.
#include "kernel.hlsli"

static const uint KEY_COUNT = 8 * GROUP_SIZE;
groupshared uint keys[KEY_COUNT];

void order(uint pair, uint distance, uint run) {
    uint low = (pair & ~(distance - 1)) << 1 | (pair & (distance - 1)), high = low | distance;
    uint first = keys[low], second = keys[high];
    if ((first > second) == ((low & run) == 0)) {
        keys[low] = second;
        keys[high] = first;
    }
}

[numthreads(GROUP_SIZE, 1, 1)]
void main(uint thread : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
    for (uint i = 0; i < KEY_COUNT; i += GROUP_SIZE)
        keys[i + lane] = scramble(thread * KEY_COUNT + i) >> 12;
    GroupMemoryBarrierWithGroupSync();
    for (uint run = 2; run <= KEY_COUNT; run *= 2) {
        for (uint distance = run / 2; distance > 0; distance /= 2) {
            [unroll] for (uint pair = 0; pair < KEY_COUNT / 2; pair += GROUP_SIZE)
                order(pair + lane, distance, run);
            GroupMemoryBarrierWithGroupSync();
        }
    }
    results[thread] = float4(keys[8 * lane], keys[8 * lane + 2], keys[8 * lane + 4], keys[8 * lane + 7]);
}
