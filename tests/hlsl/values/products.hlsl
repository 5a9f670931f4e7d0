// mul in each pairing of shapes, with integers and with single rows and columns too.
StructuredBuffer<int> one; // data: 1
RWStructuredBuffer<float2> result;

[numthreads(1, 1, 1)]
void main() {
    int2x3 whole = int2x3(1, 2, 3, 4, 5, 6) * one[0];
    float2x3 real = whole;
    result[0] = mul(real, float3(1, 0, 2));          // expect: 7 16
    result[1] = mul(whole, int3(1, 0, 2));           // expect: 7 16
    result[2] = mul(int2(1, 2), whole).xz;           // expect: 9 15
    result[3] = mul(whole, transpose(whole))[1];     // expect: 32 77
    result[4] = mul(2, real)[1].yz;                  // expect: 10 12
    float2x1 column = {2, 3};
    float1x2 row = real[0].xy;
    result[5] = mul(column, row)[1];                 // expect: 3 6
    result[6] = mul(row, column)._11;                // expect: 8 8
    result[7] = mul(real, float4(1, 0, 2, 100));     // expect: 7 16
    result[8] = determinant((float2x2)real);         // expect: -3 -3
}
