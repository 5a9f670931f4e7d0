ByteAddressBuffer weights; // data: 1.0 2.0 3.0 4.0 5.0 6.0 10.0 20.0
ByteAddressBuffer narrow;  // data: 0x40003C00 0x44004200 0x04FD0201
StructuredBuffer<float2> pairs; // data: 1 2 3 4 5 6
RWByteAddressBuffer sums;  // data: 1.0 1.0 1.0 1.0 1.0 1.0 0.0 0.0
// expect: 3.0 1.0 -1.0 5.0 1.0 -3.0 2.0 4.0
RWStructuredBuffer<float> result;
groupshared float kept[4];

static const CoopVecComponentType F32 = CoopVecComponentType.Float32, F16 = CoopVecComponentType.Float16;
static const CoopVecMatrixLayout ROWS = CoopVecMatrixLayout.RowMajor, COLUMNS = CoopVecMatrixLayout.ColumnMajor;

[numthreads(2, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    let input = CoopVec<float, 3>(1, 0, -1), small = coopVecLoad<2, float>(weights);
    coopVecOuterProductAccumulate(small, input, sums, 0, 12, ROWS, F32);
    coopVecReduceSumAccumulate(small, sums, 24);
    if (lane != 0)
        return;
    coopVecMatMulAdd<float, 2>(input, F32, weights, 0, F32, weights, 24, F32, ROWS, false, 12).store(result); // expect result: 8 18
    coopVecMatMul<float, 2>(input, F32, pairs, 0, F32, COLUMNS, false, 8).store(result, 8); // expect result: -4 -4
    var total = CoopVec<float, 2>(100);
    total.matMulAccum(small, F16, narrow, 0, F16, ROWS, false, 4);
    total.store(result, 16); // expect result: 105 111
    let packed = coopVecMatMulPacked<int, 1>(CoopVec<uint, 1>(0x0102FF03), CoopVecComponentType.SignedInt8Packed, 4, narrow, 8,
                                             CoopVecComponentType.SignedInt8, ROWS, false, 4);
    CoopVec<float, 1>(packed).store(result, 24); // expect result: -1
    (max(input, CoopVec<float, 3>()) * 2 - input * input + exp2(input)).store(kept, 4);
    coopVecLoadGroupshared<3>(kept, 4).store(result, 28); // expect result: 3 1 -0.5
    result[10] = input.getCount() + 10 * (-input < input); // expect result: 13
}
