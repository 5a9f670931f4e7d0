// RUN(dxil): refract -target dxil -T cs_6_10 -enable-16bit-types
// RUN(spirv): refract -spirv -T cs_6_10 -enable-16bit-types -DONLY_WAVES
// RUN(narrow): refract -target dxil -T cs_6_10 -enable-16bit-types -DONLY_WAVES -DINNER=2
#include <dx/linalg.h>
using namespace dx::linalg;
#ifndef INNER
#define INNER 16
#endif
ByteAddressBuffer weights;
RWByteAddressBuffer results;
groupshared float4 staged[32];

void with_wave() {
    using Left = Matrix<ComponentType::F16, 8, INNER, MatrixUse::A, MatrixScope::Wave>;
    // CHECK(dxil): @dx.op.linAlgMatrixLoadFromDescriptor.mC8M8N16U0S1(i32 -2147483634, {{.*}}, i32 0, i32 32, i32 1, i32 128)
    Left left = Left::Load(weights, 0, 32, MatrixLayout::ColMajor); // error(narrow): the inner dimension of this matrix
    // error(spirv)@-1: a linear algebra matrix is supported only for DXIL
#ifndef ONLY_WAVES
    // CHECK(dxil): @dx.op.linAlgCopyConvertMatrix.mC8M16N8U1S1.mC8M8N16U0S1({{.*}}, i1 true)
    Matrix<ComponentType::F16, 16, 8, MatrixUse::B, MatrixScope::Wave> right = left.Cast<ComponentType::F16, MatrixUse::B, true>();
    // CHECK(dxil): @dx.op.linAlgMatrixMultiply.mC9M8N8U2S1.mC8M8N16U0S1.mC8M16N8U1S1
    auto sum = Multiply<ComponentType::F32>(left, right);
    // CHECK(dxil): @dx.op.linAlgMatrixMultiplyAccumulate.mC9M8N8U2S1
    sum.MultiplyAccumulate(left, right);
    // CHECK(dxil): phi %dx.types.LinAlgMatrixC9M8N8U2S1
    for (uint i = 0; i < sum.Length(); i++)
        sum.Set(i, sum.Get(i) + sum.GetCoordinate(i).y);
    // CHECK(dxil): @dx.op.linAlgMatrixStoreToMemory.mC9M8N8U2S1.f32
    sum.Store(staged, 0, 8, MatrixLayout::RowMajor);
    // CHECK(dxil): @dx.op.linAlgMatrixMultiply.mC8M8N8U2S1
    // CHECK(dxil): @dx.op.linAlgMatrixAccumulateToMemory.mC8M8N8U2S1.f32({{.*}}, i32 9, i32 64, i32 8, i32 0)
    Multiply(left, right).InterlockedAccumulate(staged, 64, 8, MatrixLayout::RowMajor);
    Multiply<ComponentType::F16>(left, right).Store(results, 0, 16, MatrixLayout::RowMajor);
#endif
}

#ifndef ONLY_WAVES
void with_thread() {
    using Layer = Matrix<ComponentType::F8_E4M3FN, 7, 8, MatrixUse::A, MatrixScope::Thread>;
    Layer layer = Layer::Load<MatrixLayout::MulOptimal>(weights, 256, 0);
    vector<half, 8> input = weights.Load<vector<half, 8> >(512);
    VectorRef<ComponentType::F8_E5M2, 7> bias = {weights, 1024};
    // CHECK(dxil): [[PACKED:%\d+]] = call <2 x i32> @dx.op.linAlgConvert.v2i32.v8f16({{.*}}, i32 8, i32 21)
    // CHECK(dxil): @dx.op.linAlgConvert.v8f16.v2i32({{.*}}, i32 22, i32 8)
    // CHECK(dxil): @dx.op.linAlgMatVecMulAdd.v7f16.mC21M7N8U0S0.v2i32.v7f16({{.*}}, i1 true, <2 x i32> [[PACKED]], i32 21
    vector<half, 7> output = MultiplyAdd<half>(layer, Convert<ComponentType::F8_E4M3FN, ComponentType::F16>(input), bias);
    // CHECK(dxil): @dx.op.linAlgMatrixOuterProduct.mC8M7N8U2S0.v7f16.v8f16
    // CHECK(dxil): @dx.op.linAlgMatrixAccumulateToDescriptor.mC8M7N8U2S0({{.*}}, i32 128, i32 0, i32 4, i32 128)
    OuterProduct<ComponentType::F16>(output, input).InterlockedAccumulate(results, 128);
    // CHECK(dxil): @dx.op.linAlgMatVecMul.v7i32.mC21M7N8U0S0.v8f16({{.*}}, i1 false
    InterlockedAccumulate(results, 256, Multiply<uint>(layer, input));
}
#endif

// CHECK(dxil): !dx.targetTypes
[numthreads(32, 1, 1)]
void main() {
    with_wave();
#ifndef ONLY_WAVES
    with_thread();
#endif
}
