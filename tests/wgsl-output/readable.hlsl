// RUN(vertex): refract -T vs_6_6 -E place -target wgsl
// CHECK(vertex): struct Camera {
// CHECK-NEXT(vertex): @size(16) zoom: f32,
// CHECK-NEXT(vertex): weights: array<Padded, 2>,
// CHECK-NEXT(vertex): view: mat4x4f,
// CHECK-NEXT(vertex): is_lit: u32,
// CHECK(vertex): @location(0) @interpolate(flat) KIND: i32,
// CHECK-NEXT(vertex): @builtin(position) @invariant position: vec4f,
// CHECK(vertex): @group(0) @binding(0) var<uniform> camera: Camera;
// CHECK(vertex): @group(0) @binding(400) var<uniform> draw: Draw;
// CHECK(vertex): fn shift(point_: ptr<function, vec3f>) {
// CHECK(vertex): @location(1) BASIS: vec3f,
// CHECK-NEXT(vertex): @location(2) BASIS_1: vec3f
// CHECK(vertex): camera.view * vec4f(

// RUN(pixel): refract -T ps_6_6 -E paint -target wgsl
// CHECK(pixel): diagnostic(off, derivative_uniformity);
// CHECK(pixel): @group(0) @binding(100) var shadows: texture_depth_2d_array;
// CHECK(pixel): @group(0) @binding(300) var nearer: sampler_comparison;
// CHECK(pixel): @group(0) @binding(1) var marks: texture_storage_2d<r32uint, write>;
// CHECK(pixel): textureSampleCompare(shadows, nearer, {{.*}}.xy, i32(round(
struct Camera {
    float zoom;
    float weights[2];
    float4x4 view;
    bool is_lit;
};
struct Draw {
    int kind;
};
ConstantBuffer<Camera> camera : register(b0);
[[vk::push_constant]] Draw draw;
Texture2DArray<float> shadows : register(t0);
SamplerComparisonState nearer : register(s0);
RWTexture2D<uint> marks : register(u1);

void shift(inout float3 point_) { point_ += camera.zoom; }

precise float4 place(float3 at : POSITION, float2x3 basis : BASIS, out int kind : KIND) : SV_Position {
    kind = draw.kind;
    shift(at);
    return mul(camera.view, float4(at + basis[0] + basis[1], 1));
}

float4 paint(float4 position : SV_Position) : SV_Target {
    marks[uint2(position.xy)] = 1;
    if (position.x > 8)
        return shadows.SampleCmp(nearer, position.xyz, 0.5);
    return 0;
}
