// RUN(local): refract -spirv -fspv-target-env=vulkan1.3 -T cs_6_6
// RUN(lacking): refract -target hlsl -T cs_6_6
RWStructuredBuffer<float> result;

[numthreads(32, 1, 1)]
void main() {
    // error(lacking)@any: CoopMat is supported only for SPIR-V, C and CUDA
    // note(lacking)@any: in the instance of '__Fragment'
    // note(lacking)@+1: in the instance of 'CoopMat'
    linalg.CoopMat<float, MemoryScope.Subgroup, 8, 8, linalg.CoopMatMatrixUse.MatrixA> matrix = {};
    float local[64];
    matrix.Store<linalg.CoopMatMatrixLayout.RowMajor>(local, 0, 8); // error(local): only to or from a buffer or groupshared memory
    result[0] = local[1];
}
