// RUN: refract -T ps_6_6 -spirv -fvk-bind-sampler-heap 4 5
// CHECK: OpCapability RuntimeDescriptorArray
// CHECK: %ResourceDescriptorHeap Binding 1
// CHECK: NonUniform
// CHECK: %SamplerDescriptorHeap DescriptorSet 5
// CHECK: %SamplerDescriptorHeap Binding 4
Texture2D declared;
float4 main(uint index : INDEX) : SV_Target {
    Texture2D picture = ResourceDescriptorHeap[NonUniformResourceIndex(index)];
    SamplerState state = SamplerDescriptorHeap[0];
    return picture.Sample(state, 0);
}
