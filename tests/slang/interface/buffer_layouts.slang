// RUN: refract -target spirv -fspv-target-env=vulkan1.2 -fspv-preserve-bindings -fvk-use-scalar-layout
// CHECK: ArrayStride 12
// CHECK: ArrayStride 16
RWStructuredBuffer<float3> usual;
RWStructuredBuffer<float, Std140DataLayout> padded;

[shader("compute")]
void main() {}
