// For the targets that have no cooperative matrices.

namespace linalg {

struct __Fragment<T, let S : MemoryScope, let M : int, let N : int, let R : CoopMatMatrixUse> {
    static_assert(M < 0, "CoopMat is supported only for SPIR-V, C and CUDA");
}

}
