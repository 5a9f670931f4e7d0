// Two triangles over the top row of the target, with the far one drawn last.
/* PIPELINE
Shaders: [{Stage: Vertex, Entry: place}, {Stage: Pixel, Entry: paint}]
Buffers:
  - Name: Vertices
    Format: Float32
    Data: [-1, 0, 0.25, 7,  9, 0, 0.25, 7,  -1, 9, 0.25, 7,
           -1, 0, 0.75, 8,  9, 0, 0.75, 8,  -1, 9, 0.75, 8]
  - {Name: Target, Format: Float32, Channels: 2, FillSize: 32, OutputProps: {Width: 2, Height: 2}}
  - {Name: Wanted, Format: Float32, Data: [0.5, 7, 1.5, 7, 0, 0, 0, 0]}
Bindings:
  RenderTarget: Target
  VertexBuffer: Vertices
  VertexAttributes:
    - {Name: POSITION, Format: Float32, Channels: 3, Offset: 0}
    - {Name: TAG, Format: Float32, Channels: 1, Offset: 12}
Results: [{Result: Drawn, Rule: BufferExact, Actual: Target, Expected: Wanted}]
*/
struct Corner {
    float4 position : SV_Position;
    nointerpolation float tag : TAG;
};

Corner place(float3 position : POSITION, float tag : TAG) {
    Corner corner = {float4(position, 1), tag};
    return corner;
}

float2 paint(Corner corner) : SV_Target {
    return float2(corner.position.x, corner.tag);
}
