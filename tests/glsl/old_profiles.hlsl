// What GLSL 3.30 and ES 3.00 have no function for.
// TARGETS: spirv glsl
// FLAGS: -glsl-profile es300
// FLAGS: -glsl-profile gl330
/* PIPELINE
Shaders: [{Stage: Vertex, Entry: cover}, {Stage: Pixel, Entry: paint}]
DispatchParameters: {VertexCount: 3}
Bindings: {RenderTarget: Target}
Buffers:
  - {Name: Target, Format: Float32, Channels: 4, FillSize: 16, OutputProps: {Width: 1, Height: 1, Depth: 1}}
  - {Name: Wanted, Format: Float32, Channels: 4, Data: [235, 20, -2, 51]}
Results: [{Result: Colour, Rule: BufferExact, Actual: Target, Expected: Wanted}]
*/
struct Corner {
    float4 position : SV_Position;
    uint forty : BITS;
};

Corner cover(uint id : SV_VertexID) {
    Corner corner = {float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1), 40};
    return corner;
}

float4 paint(Corner corner) : SV_Target {
    uint bits = corner.forty;
    int2 signs = int2(bits, -bits);
    int2 chosen = select(signs > 0, firstbithigh(signs), int2(0, 1));
    return float4(countbits(bits) * 100 + firstbitlow(bits) * 10 + firstbithigh(signs.y), reversebits(bits) >> 24,
                  signs.y % 19, mad(float(chosen.x), 10, chosen.y));
}
