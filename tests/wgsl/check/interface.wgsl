// RUN(all): refract -spirv -fspv-target-env=vulkan1.1
// CHECK(all): OpEntryPoint Vertex {{%\w+}} "corner"
// CHECK(all): OpEntryPoint Fragment {{%\w+}} "paint"
// CHECK(all): OpDemoteToHelperInvocation
// RUN(fragment): refract -spirv -fspv-target-env=vulkan1.1 -stage fragment
// CHECK-NOT(fragment): "corner"
// CHECK(fragment): OpDecorate %gain SpecId 7
// RUN(fixed): refract -spirv -fspv-target-env=vulkan1.1 -E paint -override 7=0.25
// CHECK-NOT(fixed): SpecId
// CHECK(fixed): OpConstant %float 0.25
// RUN(bindings): refract -spirv -fspv-target-env=vulkan1.1 -E paint
// CHECK(bindings): OpDecorate %tint DescriptorSet 2
// CHECK-NEXT(bindings): OpDecorate %tint Binding 5
enable clip_distances, dual_source_blending;

@id(7) override gain = 1.5;
@group(2) @binding(5) var<uniform> tint: vec4f;

struct Corner {
    @builtin(position) @invariant position: vec4f,
    @builtin(clip_distances) distances: array<f32, 6>,
    @location(3) @interpolate(flat) id: u32,
}

struct Blend {
    @location(0) @blend_src(0) colour: vec4f,
    @location(0) @blend_src(1) weight: vec4f,
}

@vertex
fn corner(@builtin(vertex_index) id: u32) -> Corner {
    return Corner(vec4f(1), array<f32, 6>(), id);
}

@fragment
fn paint(@location(3) @interpolate(flat) id: u32) -> Blend {
    if id == 0 { discard; }
    return Blend(tint, vec4(gain));
}
