// A prefix sum over several waves, the last of them partial, in two groups. Each thread keeps a static and an array.
// groups: 2
RWStructuredBuffer<uint> sums;  // expect: 2485 7385
RWStructuredBuffer<uint> total; // data: 0 0
                                // expect: 140 69
groupshared uint partial[70];
groupshared uint greatest;
static uint waits = 5;

void meet() {
    GroupMemoryBarrierWithGroupSync();
    waits++;
}

[numthreads(7, 5, 2)]
void main(uint index : SV_GroupIndex, uint group : SV_GroupID) {
    uint own[2] = {index + 1, 70 * group};
    partial[index] = own[index % 2] + own[1 - index % 2];
    if (index == 0)
        greatest = 0;
    for (uint step = 1; step < 70; step *= 2) {
        meet();
        uint earlier = index >= step ? partial[index - step] : 0;
        meet();
        partial[index] += earlier;
    }
    InterlockedMax(greatest, index);
    InterlockedAdd(total[0], waits == 19);
    meet();
    if (index == 3) {
        sums[group] = partial[69];
        InterlockedMax(total[1], greatest);
    }
}
