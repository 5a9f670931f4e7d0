RWByteAddressBuffer sum; // data: 0.5
// expect: 6.5
RWStructuredBuffer<int> result;

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    static groupshared Atomic<int> counter;
    if (lane == 0)
        counter = 10;
    GroupMemoryBarrierWithGroupSync();
    counter++;
    counter += lane;
    sum.InterlockedAddF32(0, lane);
    GroupMemoryBarrierWithGroupSync();
    result[lane] = counter.load();                                  // expect: 20 20 20 20
    result[4 + lane] = WaveMaskSum(lane % 2 ? 10 : 5, int(lane));   // expect: 2 4 2 4
    result[8 + lane] = WavePrefixBitOr(1 << lane);                  // expect: 0 1 3 7
}
