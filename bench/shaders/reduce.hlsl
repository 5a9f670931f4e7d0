// Sums each group's values, through shared memory.
StructuredBuffer<float> values;
RWStructuredBuffer<float> sums;

static const uint GROUP_SIZE = 256;
groupshared float partial[GROUP_SIZE];

[numthreads(GROUP_SIZE, 1, 1)]
void main(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    partial[lane] = values[id.x];
    for (uint step = GROUP_SIZE / 2; step > 0; step /= 2) {
        GroupMemoryBarrierWithGroupSync();
        if (lane < step)
            partial[lane] += partial[lane + step];
    }
    if (lane == 0)
        sums[group.x] = partial[0];
}
