// RUN(vertex): refract -T vs_6_0 -E place -spirv -fvk-invert-y -fvk-support-nonzero-base-vertex
// RUN(pixel): refract -T ps_6_0 -E paint -spirv -fvk-use-dx-position-w -fspv-entrypoint-name=renamed
// CHECK(vertex): BuiltIn BaseVertex
// CHECK(vertex): OpISub
// CHECK(vertex): %float_1 %float_n2 %float_3
// CHECK(pixel): OpEntryPoint Fragment %renamed "renamed"
// CHECK(pixel): OpFDiv %float %float_1
float4 place(uint id : SV_VertexID) : SV_Position { return float4(1, 2, 3, id); }
float paint(float4 position : SV_Position) : SV_Target { return position.w; }
