// RUN(ext): refract -T ms_6_5 -spirv -fspv-target-env=vulkan1.3
// RUN(ext): refract -T ms_6_5 -spirv -fspv-target-env=vulkan1.3 -O0
// RUN(nvidia): refract -T ms_6_5 -spirv
// CHECK(ext): OpEntryPoint MeshEXT
// CHECK(nvidia): OpEntryPoint MeshNV
// CHECK: %out_var_FLAG PerPrimitive
// CHECK(nvidia): PerTaskNV
// CHECK(ext): OpSetMeshOutputsEXT %uint_3 %uint_1
// CHECK(nvidia): OpStore {{%\w+}} %uint_1
// Outputs are never read, even to write a part of one.
// CHECK-NOT: OpLoad %v4float
// CHECK: OpReturn
struct Vertex {
    float4 position : SV_Position;
    float2 distances : SV_ClipDistance;
};
struct Primitive {
    bool flag : FLAG;
};
struct Payload {
    bool is_flagged;
    float depths[3];
};
[numthreads(3, 1, 1)] [outputtopology("triangle")]
void main(uint id : SV_GroupIndex, in payload Payload given, out vertices Vertex vertices[3],
          out primitives Primitive primitives[1], out indices uint3 corners[1]) {
    SetMeshOutputCounts(3, 1);
    vertices[id].position.xyw = 1;
    vertices[id].position.z = given.depths[id];
    vertices[id].distances[id & 1] = 0;
    primitives[0].flag = given.is_flagged;
    corners[0] = uint3(0, 1, 2);
}
