// RUN(spirv): refract -spirv -fspv-target-env=vulkan1.3
// RUN(plain): refract -spirv -fspv-target-env=vulkan1.3 -O0
// RUN(cuda): refract -target cuda
// CHECK(spirv): OpCapability CooperativeVectorNV
// CHECK(spirv): OpCooperativeVectorMatrixMulAddNV {{.*}} %uint_0 %uint_2 %uint_3 %uint_2 %false
// CHECK(spirv): OpCooperativeVectorMatrixMulNV {{.*}} %uint_3 %true
// CHECK(spirv): OpCooperativeVectorOuterProductAccumulateNV
// CHECK(spirv): OpCooperativeVectorReduceSumAccumulateNV
// CHECK(spirv): OpLoad {{.*}} Aligned|MakePointerVisible|NonPrivatePointer 4 %uint_1
ByteAddressBuffer weights;
RWByteAddressBuffer gradients;
RWStructuredBuffer<half> result;
uniform half *pointer;
static const CoopVecComponentType F16 = CoopVecComponentType.Float16;

CoopVec<half, 2> layer(CoopVec<half, 3> input, constexpr CoopVecMatrixLayout layout) {
    return coopVecMatMulAdd<half, 2>(input, F16, weights, 0, F16, weights, 64, F16, layout, false, 0); // error(cuda): the optimal layouts
}

[shader("compute")]
void main() {
    let input = coopVecLoad<3>(result), output = layer(input, CoopVecMatrixLayout.InferencingOptimal); // note(cuda): 'layer' is used here
    coopVecMatMul<half, 3>(output, F16, pointer, F16, CoopVecMatrixLayout.TrainingOptimal, true, 0).store(result);
    coopVecOuterProductAccumulate(output, input, gradients, 0, 0, CoopVecMatrixLayout.TrainingOptimal, F16);
    coopVecReduceSumAccumulate(output, (void *)pointer);
    __target_switch {
    case spirv: storeCoherent<4, MemoryScope.Device>((uint *)pointer, loadCoherent<4, MemoryScope.Device>((uint *)pointer) + 1);
    default: break;
    }
}
