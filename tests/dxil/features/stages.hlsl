// RUN: refract -target dxil -T lib_6_10 -Wno-hlsl-barrier -Wno-hlsl-availability
#include <dx/linalg.h>
RWByteAddressBuffer bytes;

[shader("node")] [NodeLaunch("thread")]
void thread() {
    GroupMemoryBarrierWithGroupSync(); // error: a group barrier is not available in thread node shaders
}

[shader("node")] [NodeLaunch("coalescing")] [numthreads(4, 1, 1)]
void coalescing() {
    bytes.Store(0, ddx(bytes.Load<float>(0))); // error: a derivative is not available in coalescing node shaders
}

[shader("compute")] [numthreads(3, 1, 1)]
void compute() {
    Barrier(NODE_INPUT_MEMORY, 0);             // error: this barrier on a node's records is not available
    Barrier(UAV_MEMORY, REORDER_SCOPE);        // error: this barrier with REORDER_SCOPE is not available
    Barrier(GROUP_SHARED_MEMORY, DEVICE_SCOPE); // error: a barrier whose scope is wider than its memory's
    dx::MaybeReorderThread(1, 1);              // error: reordering threads is not available in compute shaders
    bytes.Store(0, ClusterID());               // error: the cluster that was hit is not available
    bytes.Store(0, ddx(bytes.Load<float>(0))); // error: derivatives need a group whose width and height are even
}

[shader("vertex")]
void vertex() {
    using namespace dx::linalg;
    Barrier(ALL_MEMORY, DEVICE_SCOPE);
    Barrier(UAV_MEMORY, GROUP_SCOPE); // error: a group barrier is not available in vertex shaders
    Matrix<ComponentType::F32, 4, 4, MatrixUse::A, MatrixScope::Wave>::Splat(1); // error: this matrix operation is not
}
