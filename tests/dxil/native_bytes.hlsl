// RUN: refract -T cs_6_4 -target dxil
// CHECK: @dx.op.tertiary.i32(i32 50,
// CHECK: @dx.op.dot4AddPacked.i32(i32 164,
// CHECK: @dx.op.dot4AddPacked.i32(i32 163,
StructuredBuffer<uint> given; // data: 0x04000201 0x04030201 0x08070605 0xFF000002
RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    uint4 sums = msad4(given[0], uint2(given[1], given[2]), uint4(10, 20, 30, 40));
    for (int i = 0; i < 4; i++)
        result[i] = sums[i];                             // expect: 10 23 36 49
    result[4] = dot4add_u8packed(given[3], given[1], 5); // expect: 1027
    result[5] = dot4add_i8packed(given[3], given[1], 5); // expect: 3
}
