// RUN: refract -T cs_6_2 -spirv -enable-16bit-types
// RUN: refract -T cs_6_2 -spirv -enable-16bit-types -fspv-target-env=vulkan1.3 -O0
// CHECK: OpCapability PhysicalStorageBufferAddresses
// CHECK-NOT: Int64
// CHECK: OpMemoryModel PhysicalStorageBuffer64
// CHECK: OpTypeForwardPointer
// CHECK: OpLoad %v4float {{%\w+}} Aligned 32
// CHECK: OpLoad %half {{%\w+}} Aligned 2
// CHECK: OpLoad %float {{%\w+}} Aligned 4
// CHECK: OpStore {{.*}} Aligned 16
struct Tree;
struct Children {
    vk::BufferPointer<vk::BufferPointer<Tree> > indirect;
    vk::BufferPointer<Tree> direct[2];
};
struct Tree {
    float4 colour;
    half low, high;
    float weights[4];
    Children children;
};
struct Constants {
    vk::BufferPointer<Tree, 32> root;
    uint index;
};
[[vk::push_constant]] Constants constants;
groupshared vk::BufferPointer<Tree> shared_tree;

[numthreads(1, 1, 1)]
void main() {
    float4 sum = constants.root.Get().colour;
    sum += constants.root.Get().high;
    sum += constants.root.Get().weights[constants.index];
    shared_tree = constants.root.Get().children.direct[constants.index];
    GroupMemoryBarrier();
    shared_tree.Get().children.indirect.Get().Get().colour = sum;
}
