// RUN(mesh): refract -T ms_6_5 -E mesh -spirv -fspv-target-env=vulkan1.3
// CHECK-NOT(mesh): OpDecorate %out_var_MATERIAL Flat
// CHECK(mesh): OpTypeVoid
// RUN(chosen): refract -T gs_6_0 -E geometry -spirv -DVERTEX=chosen
// CHECK(chosen): OpDecorate %in_var_SPARE Location 0
// RUN(fixed): refract -T gs_6_0 -E geometry -spirv -DVERTEX=1
// CHECK-NOT(fixed): %in_var_SPARE
#ifndef VERTEX
#define VERTEX 0
#endif
struct Corner { float4 place : SV_Position; };
struct Face { uint material : MATERIAL; };

[outputtopology("triangle")] [numthreads(1, 1, 1)]
void mesh(out vertices Corner corners[3], out primitives Face faces[1], out indices uint3 triangles[1]) {
    SetMeshOutputCounts(3, 1);
    corners[0].place = 0;
    faces[0].material = 7;
    triangles[0] = 0;
}

struct Given { float4 place : SV_Position; float spare : SPARE; };
uint chosen;

[maxvertexcount(1)]
void geometry(triangle Given given[3], inout PointStream<Corner> stream) {
    Corner corner = {given[VERTEX].place};
    stream.Append(corner);
}
