// RUN: refract -T cs_6_6 -target wgsl
// CHECK: count: atomic<u32>,
// CHECK-NEXT: plain: i32,
// CHECK-NEXT: range: array<atomic<i32>, 2>,
// TARGETS: spirv wgsl
struct Tally {
    uint count;
    int plain;
    int2 range;
};
RWStructuredBuffer<Tally> tallies; // data: 0 9 0 0  0 0 0 0
                                   // expect: 4 9 -2 1  4 9 -2 1
RWByteAddressBuffer bytes;         // data: 0 5 0 0
                                   // expect: -2 6 4 1
groupshared uint2 sums[2];

[numthreads(4, 1, 1)]
void main(int id : SV_GroupIndex) {
    if (!id)
        sums[1] = 0;
    GroupMemoryBarrierWithGroupSync();
    InterlockedAdd(tallies[0].count, 1);
    InterlockedMin(tallies[0].range.x, id - 2);
    InterlockedMax(tallies[0].range.y, id - 2);
    bytes.InterlockedMin(0, id - 2);
    uint old;
    bytes.InterlockedCompareExchange(4, 5, 6, old);
    InterlockedAdd(sums[1].x, 1);
    InterlockedAdd(sums[1].y, old == 5);
    AllMemoryBarrierWithGroupSync();
    if (!id) {
        tallies[1] = tallies[0];
        bytes.Store2(8, sums[1]);
    }
}
