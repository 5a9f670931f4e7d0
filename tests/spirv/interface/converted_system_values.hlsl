RWStructuredBuffer<float> result; // expect: 0 1.5 10 11.5

[numthreads(2, 2, 1)]
void main(int2 thread : SV_DispatchThreadID, uint x : SV_GroupThreadID, min16uint index : SV_GroupIndex) {
    result[index] = thread.y * 10 + x * 1.5;
}
