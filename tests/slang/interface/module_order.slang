// A module's own parameters come first, then those of its imports, level by level.
// RUN: refract -target spirv -fspv-target-env=vulkan1.2 -I inputs -fspv-preserve-bindings
// CHECK: OpDecorate %own Binding 0
// CHECK: OpDecorate %first Binding 1
// CHECK: OpDecorate %second Binding 2
// CHECK: OpDecorate %deep Binding 3
import first;
import second;
RWStructuredBuffer<float> own;

[shader("compute")] [numthreads(1)]
void main() {}
