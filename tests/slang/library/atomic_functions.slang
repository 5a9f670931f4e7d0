// TARGETS: spirv glsl dxil
RWStructuredBuffer<int> values; // data: 0 0 100 0 0 0 5 0
// expect: 6 -4 10 13 15 4 9 4
RWByteAddressBuffer halves; // data: 0x40003C00
// expect: 0x46004200
groupshared int tally;

[numthreads(4, 1, 1)]
void main(int lane : SV_GroupIndex) {
    __atomic_add(values[0], lane, MemoryOrder.Relaxed);
    __atomic_decrement(values[1]);
    __atomic_min(values[2], lane + 10);
    __atomic_reduce_max(values[3], lane + 10, MemoryOrder.AcquireRelease);
    __atomic_or(values[4], 1 << lane);
    __atomic_reduce_inc(values[5]);
    __atomic_compare_exchange(values[6], 5, 9);
    if (lane == 0)
        tally = 0;
    GroupMemoryBarrierWithWaveSync();
    __atomic_increment(tally);
    AllMemoryBarrierWithWaveSync();
    values[7] = asDynamicUniform(tally);
    halves._NvInterlockedAddFp16x2(0, f32tof16(0.5) | f32tof16(1) << 16);
}
