// RUN(spirv): refract -target spirv -fspv-target-env=vulkan1.2 -bindless-space-index 3
// CHECK(spirv): %ResourceDescriptorHeap{{\w*}} DescriptorSet 3
// CHECK(spirv): %ResourceDescriptorHeap{{\w*}} Binding 2
// CHECK(spirv): %SamplerDescriptorHeap Binding 0
// RUN(dxil): refract -target dxil -entry main -profile sm_6_6
// CHECK(dxil): createHandleFromHeap
uniform Texture2D.Handle image;
uniform DescriptorHandle<SamplerState> filter;
uniform RWStructuredBuffer<float4>.Handle result;

[shader("compute")]
void main(uint3 id : SV_DispatchThreadID) {
    Texture2D next = Texture2D.Handle(uint2(uint2(image).x + 1, 0));
    result[0] = nonuniform(image).SampleLevel(filter, 0, 0) + next[id.xy];
}
