// An atomic's target stays the caller's memory through any number of calls.
RWStructuredBuffer<uint> result;

groupshared uint total;

void add(inout uint target, uint amount) { InterlockedAdd(target, amount); }
void add_twice(inout uint target, uint amount) { add(target, 2 * amount); }

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) {
    if (index == 0)
        total = 0;
    GroupMemoryBarrierWithGroupSync();
    add_twice(total, index);
    GroupMemoryBarrierWithGroupSync();
    result[index] = total; // expect: 12 12 12 12
}
