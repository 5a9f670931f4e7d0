// Each stage adds a digit.
/* PIPELINE
Shaders: [{Stage: Amplification, Entry: amplify}, {Stage: Mesh, Entry: cover}, {Stage: Pixel, Entry: paint}]
Buffers:
  - {Name: Target, Format: UInt32, FillSize: 4, OutputProps: {Width: 1}}
  - {Name: Wanted, Format: UInt32, Data: [123]}
Bindings: {RenderTarget: Target}
Results: [{Result: Digits, Rule: BufferExact, Actual: Target, Expected: Wanted}]
*/
struct Payload {
    uint digits;
};

struct Corner {
    float4 position : SV_Position;
    nointerpolation uint digits : DIGITS;
};

groupshared Payload handed_on;

[numthreads(1, 1, 1)]
void amplify() {
    handed_on.digits = 1;
    DispatchMesh(1, 1, 1, handed_on);
}

[numthreads(3, 1, 1)] [outputtopology("triangle")]
void cover(uint id : SV_GroupIndex, in payload Payload given, out vertices Corner corners[3],
           out indices uint3 triangles[1]) {
    SetMeshOutputCounts(3, 1);
    corners[id].position = float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
    corners[id].digits = given.digits * 10 + 2;
    if (id == 0)
        triangles[0] = uint3(0, 1, 2);
}

uint paint(Corner corner) : SV_Target {
    return corner.digits * 10 + 3;
}
