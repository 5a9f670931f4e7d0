RWStructuredBuffer<uint> result; // expect: 11 20 33 2

[numthreads(2, 2, 1)]
void main(uint id : SV_GroupIndex) { result[id] = 10 * QuadReadLaneAt(id, (id + 1) % 4) + QuadReadAcrossX(id); }
