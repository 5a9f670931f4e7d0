// Without semantics, locations follow the order. SV_VertexID counts from the start of the draw.
// RUN(spirv): refract -target spirv -fspv-target-env=vulkan1.2 -entry place -entry paint
// CHECK(spirv): OpEntryPoint Vertex {{%\w+}} "place"
// CHECK(spirv): OpEntryPoint Fragment {{%\w+}} "paint"
// CHECK(spirv): BuiltIn PointSize
// CHECK(spirv): BuiltIn BaseVertex
// CHECK(spirv): SV_Target1 Location 1
// CHECK(spirv): UNNAMED1{{\w*}} Location 1
// CHECK(spirv): UNNAMED1{{\w*}} Flat
// CHECK(spirv): BuiltIn PointCoord
// RUN(dxil): refract -target dxil -entry plain
// RUN(wgsl): refract -target wgsl -entry plain
// CHECK(wgsl): @location(1) @interpolate(flat)
// RUN(lacking): refract -target dxil -entry paint
struct Between {
    float4 position : SV_Position;
    float2 uv;
    int kind;
};

[shader("vertex")]
Between place(float2 uv, uint id : SV_VertexID, out float size : SV_PointSize) {
    size = 2;
    return {float4(uv, 0, 1), uv, int(id)};
}

struct Targets { float4 colour; float4 normal; };

[shader("fragment")] // error(lacking)@+1: DXIL has no system value
Targets paint(Between given, float2 within : SV_PointCoord) { return {given.uv.xyxy * given.kind, within.xyxy}; }

[shader("fragment")]
Targets plain(Between given) { return paint(given, 0); }
