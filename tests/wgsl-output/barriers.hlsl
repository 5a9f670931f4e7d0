// Each barrier is reached by the whole group, but WGSL's analysis would not see that in the source as it stands.
// RUN: refract -T cs_6_6 -target wgsl
// CHECK: workgroupUniformLoad
// TARGETS: spirv wgsl
RWStructuredBuffer<uint> result; // data: 3 0 0 0 0
                                 // expect: 3 13 10 11 12
groupshared uint ring[4];
groupshared bool is_done;
static uint rounds;

void rotate(uint id) {
    uint next = ring[(id + 1) % 4];
    GroupMemoryBarrierWithGroupSync();
    ring[id] = next;
    GroupMemoryBarrierWithGroupSync();
    if (id)
        return;
    is_done = true;
}

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
    uint i = id;
    ring[i] = 10 + i;
    is_done = false;
    rounds = result[0];
    GroupMemoryBarrierWithGroupSync();
    for (i = 0; i < rounds; i++)
        rotate(id);
    GroupMemoryBarrierWithGroupSync();
    if (is_done)
        AllMemoryBarrierWithGroupSync();
    result[id + 1] = ring[id];
}
