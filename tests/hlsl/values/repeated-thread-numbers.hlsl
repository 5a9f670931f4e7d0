// A compute shader may ask for one system value several times, in different types.
RWStructuredBuffer<int> result; // expect: 0 111 222 333

struct Thread {
    uint3 id : SV_DispatchThreadID;
    uint index : SV_GroupIndex;
};

[numthreads(4, 1, 1)]
void main(Thread thread, int2 id : SV_DispatchThreadID, uint index : SV_GroupIndex) {
    result[thread.id.x] = id.x * 100 + thread.index * 10 + index;
}
