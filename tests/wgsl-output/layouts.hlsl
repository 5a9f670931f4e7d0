// Direct3D's layouts, which WGSL has no types for: the constants become words, and the vectors of the other arrays.
// FLAGS: -fvk-use-dx-layout -enable-16bit-types
// TARGETS: spirv wgsl
cbuffer Constants { // data: 1.0 2.0 3.0 4.0  5.0 0 0 0  6.0 7.0 0 0
    float first;
    float3 unaligned;
    float pair[2];
    float tucked;
};
struct Record {
    float3 place;
    float2x2 turn;
    bool2 flags;
};
StructuredBuffer<Record> records;  // data: 0*9  1.0 2.0 3.0  4.0 5.0 6.0 7.0  0 1
RWStructuredBuffer<int16_t2> small; // data: 32767 -2
                                    // expect: -32768 -2
RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)]
void main() {
    int one = first;
    result[0] = unaligned[one] + pair[one] * 10 + tucked * 100; // expect: 763
    Record record = records[one];
    result[1] = record.place.z + records[one].turn[0][one] * 10; // expect: 63
    result[2] = mul(record.turn, float2(1, 10)).y + record.flags.y; // expect: 76
    small[0].x++;
}
