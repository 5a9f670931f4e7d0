StructuredBuffer<uint> keys;      // data: 7 3 7 7
RWStructuredBuffer<uint2> result; // expect: 13 0  2 0  13 1  13 4

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
    uint4 mask = WaveMatch(keys[id]);
    result[id] = uint2(mask.x, WaveMultiPrefixSum(id + 1, mask));
}
