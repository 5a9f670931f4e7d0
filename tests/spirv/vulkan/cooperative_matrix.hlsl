// RUN: refract -T cs_6_2 -spirv -fspv-target-env=vulkan1.3 -enable-16bit-types
// CHECK: OpMemoryModel Logical Vulkan
// CHECK: OpCooperativeMatrixLoadKHR {{.*}} MakePointerVisible|NonPrivatePointer
// CHECK: OpUConvert
// CHECK-NEXT: OpBitcast
// CHECK: OpCooperativeMatrixMulAddKHR {{.*}} MatrixASignedComponentsKHR|
// CHECK: OpSDiv
// CHECK: OpCooperativeMatrixLengthKHR
// CHECK: OpConvertSToF
// CHECK: OpFNegate
// CHECK: OpCooperativeMatrixStoreKHR
#include <vk/khr/cooperative_matrix.h>

using namespace vk::khr;
static const vk::CooperativeMatrixLayout BY_ROW = vk::CooperativeMatrixLayoutRowMajorKHR;

RWStructuredBuffer<float> result;
groupshared uint16_t tile[256];

[numthreads(32, 1, 1)]
void main() {
    using Narrow = CooperativeMatrixA<uint16_t, vk::ScopeSubgroup, 16, 16>;
    using Right = CooperativeMatrixB<int, vk::ScopeSubgroup, 16, 16>;
    using Sum = CooperativeMatrixAccumulator<int, vk::ScopeSubgroup, 16, 16>;
    Narrow left = Narrow::Load<BY_ROW>(vk::GetGroupSharedAddress(tile[0]), 16);
    Sum sum = cooperativeMatrixMultiplyAdd(left.cast<int>(), Right::Splat(2), Sum::Splat(0)) / Sum::Splat(3);
    sum.Set(sum.Get(0), Sum::GetLength() - 1);
    sum.cast<float>().negate().Store<BY_ROW>(result, 0, 16);
}
