// RUN: refract -T hs_6_0 -spirv
// CHECK: OpExecutionMode %main OutputVertices 3
// CHECK: %out_var_PLACE Location 1
// CHECK: %gl_TessLevelOuter Patch
// CHECK: %out_var_CENTRE Location 0
// CHECK: %out_var_CENTRE Patch
// CHECK: OpControlBarrier
// CHECK: OpIEqual
// CHECK: OpAccessChain {{%\w+}} %out_var_PLACE %uint_2
struct Point {
    float3 place : PLACE;
};
struct Patch {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
    float3 centre : CENTRE;
};
Patch describe(InputPatch<Point, 3> before, OutputPatch<Point, 3> after) {
    Patch patch = {1, 1, 1, 2, before[0].place + after[2].place};
    return patch;
}
[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("describe")]
Point main(InputPatch<Point, 3> points, uint id : SV_OutputControlPointID) { return points[id]; }
