// The validator compares RDAT's table for each stage with its own.
// RUN: refract -target dxil -T lib_6_10
// CHECK: i32 24, i32 40000
struct Vertex { float4 position : SV_Position; float2 place[2] : PLACE; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
struct Payload { uint count; };
groupshared Payload payload;
groupshared uint large[9000];
RWBuffer<uint> results;

[shader("vertex")] Vertex vertex(Vertex input, uint view : SV_ViewID) { input.place[view].x = 1; return input; }
[shader("pixel")] float pixel(sample float2 place : PLACE) : SV_Depth { return place.y; }
Factors divide() { return (Factors)1; }
[shader("hull")] [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("divide")]
Vertex hull(InputPatch<Vertex, 4> patch) { return patch[0]; }
[shader("domain")] [domain("tri")] Vertex domain(Factors factors, OutputPatch<Vertex, 3> patch) { return patch[1]; }
[shader("geometry")] [maxvertexcount(2)]
void geometry(line Vertex ends[2], inout LineStream<Vertex> stream) { stream.Append(ends[1]); }
[shader("amplification")] [numthreads(2, 1, 1)] void amplify() { DispatchMesh(1, 1, 1, payload); }
[shader("mesh")] [numthreads(2, 1, 1)] [outputtopology("line")]
void mesh(in payload Payload input, out vertices Vertex corners[2], out indices uint2 lines[1]) {
    SetMeshOutputCounts(input.count, 1);
    corners[0] = (Vertex)0;
}
[shader("compute")] [numthreads(8, 2, 1)] [GroupSharedLimit(40000)]
void compute(uint lane : SV_GroupIndex) { InterlockedAdd(large[lane], GetGroupWaveIndex(), results[0]); }
