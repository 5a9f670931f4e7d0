// RUN: refract -target spirv -capability spvDescriptorHeapEXT -fspv-target-env=vulkan1.3
// CHECK: OpExtension "SPV_EXT_descriptor_heap"
// CHECK-NOT: DescriptorSet
// CHECK: BuiltIn ResourceHeapEXT
// CHECK-NOT: DescriptorSet
// CHECK: OpConstantSizeOfEXT
// CHECK: OpUntypedAccessChainKHR
// CHECK: OpBufferPointerEXT
// CHECK: OpImageSampleExplicitLod
struct View { float2 place; };

[shader("compute"), numthreads(1, 1, 1)]
void main(uniform uint2 first) {
    ConstantBuffer<View> view = ConstantBuffer<View>.Handle(first);
    Texture2D texture = Texture2D.Handle(first + 1);
    RWStructuredBuffer<float4> result = RWStructuredBuffer<float4>.Handle(first + 2);
    result[0] = texture.SampleLevel(SamplerState.Handle(first), view.place, 0);
}
