// Each stage adds a digit.
/* PIPELINE
Shaders:
  - {Stage: Vertex, Entry: vertex}
  - {Stage: Hull, Entry: hull}
  - {Stage: Domain, Entry: domain}
  - {Stage: Geometry, Entry: geometry}
  - {Stage: Pixel, Entry: pixel}
DispatchParameters: {VertexCount: 3}
Buffers:
  - {Name: Target, Format: Float32, FillSize: 4, OutputProps: {Width: 1}}
  - {Name: Wanted, Format: Float32, Data: [12345]}
Bindings: {RenderTarget: Target, Topology: PatchList, PatchControlPoints: 3}
Results: [{Result: Digits, Rule: BufferFloatEpsilon, Epsilon: 0.01, Actual: Target, Expected: Wanted}]
*/
struct Knot {
    float2 place : PLACE;
    float digits : DIGITS;
};

struct Corner {
    float4 position : SV_Position;
    float digits : DIGITS;
};

struct Factors {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
};

Knot vertex(uint id : SV_VertexID) {
    Knot knot = {float2(id == 1 ? 3 : -1, id == 2 ? 3 : -1), 1};
    return knot;
}

Factors undivided() {
    Factors factors = {{1, 1, 1}, 1};
    return factors;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("undivided")]
Knot hull(InputPatch<Knot, 3> patch, uint id : SV_OutputControlPointID) {
    Knot knot = patch[id];
    knot.digits = knot.digits * 10 + 2;
    return knot;
}

[domain("tri")]
Knot domain(Factors factors, float3 weights : SV_DomainLocation, const OutputPatch<Knot, 3> patch) {
    Knot knot;
    knot.place = patch[0].place * weights.x + patch[1].place * weights.y + patch[2].place * weights.z;
    knot.digits = patch[0].digits * 10 + 3;
    return knot;
}

[maxvertexcount(3)]
void geometry(triangle Knot knots[3], inout TriangleStream<Corner> stream) {
    for (int index = 0; index < 3; index++) {
        Corner corner = {float4(knots[index].place, 0, 1), knots[index].digits * 10 + 4};
        stream.Append(corner);
    }
}

float pixel(Corner corner) : SV_Target {
    return corner.digits * 10 + 5;
}
