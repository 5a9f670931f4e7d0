// Without semantics, locations follow the order. SV_VertexID counts from the start of the draw.
// RUN: refract -target spirv -fspv-target-env=vulkan1.2 -entry place -entry paint
// CHECK: OpEntryPoint Vertex {{%\w+}} "place"
// CHECK: OpEntryPoint Fragment {{%\w+}} "paint"
// CHECK: BuiltIn PointSize
// CHECK: BuiltIn BaseVertex
// CHECK: UNNAMED1{{\w*}} Location 1
// CHECK: UNNAMED1{{\w*}} Flat
// CHECK: BuiltIn PointCoord
// CHECK: SV_Target1 Location 1
// CHECK-NOT: "unnamed_entry"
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

[shader("fragment")]
Targets paint(Between given, float2 within : SV_PointCoord) { return {given.uv.xyxy * given.kind, within.xyxy}; }

[shader("compute")]
void unnamed_entry() {}
