// Direct3D's limits on each stage.
// RUN: refract -T lib_6_5 -Wno-strict-hlsl

struct Vertex { float4 position : SV_Position; }; // error: not all of 'SV_Position' is written
struct Large { float4 values[30] : VALUE; };
struct Payload { float values[5000]; };
groupshared Payload shared_payload;

[shader("compute")] [numthreads(64, 32, 1)]
void many_threads() {} // error: threads in a group must be from 1 to 1024, not 2048

[shader("compute")] [numthreads(1, 1, 1)] [WaveSize(32)]
void wave_size() {} // error: WaveSize needs shader model 6.6

[shader("geometry")] [maxvertexcount(9)]
void much_geometry(point Large input[1], inout PointStream<Large> output) { // error: from 0 to 1024, not 1080
    output.Append(input[0]);
}

[shader("geometry")] [maxvertexcount(1)]
void two_strips(point Large input[1], inout LineStream<Large> first, inout LineStream<Large> second) {} // error: PointStream

[shader("mesh")] [outputtopology("line")] [numthreads(2, 1, 1)]
void uncounted(uint thread : SV_GroupIndex, out vertices Vertex corners[2]) {
    if (thread)
        SetMeshOutputCounts(2, 0);
    corners[thread].position.x = 0; // error: SetMeshOutputCounts must be called on every path
}

[shader("amplification")] [numthreads(1, 1, 1)]
void large_payload() { // error: a payload in bytes must be from 0 to 16384, not 20000
    DispatchMesh(1, 1, 1, shared_payload);
}

[shader("amplification")] [numthreads(1, 1, 1)]
void no_dispatch() {} // error: must end by calling DispatchMesh

[shader("miss")]
void no_payload() {} // error: takes one inout struct
