// A constant buffer may hold what is no struct, and resources beside its data.
struct Material {
    float2 scale;
    StructuredBuffer<float> table;
    float weights[2];
    float shade(uint index) { return table[index] * scale.y; }
};
/* PIPELINE
Shaders: [{Stage: Compute, Entry: main}]
Buffers:
  - {Name: Material, Format: Float32, Data: [2, 3, 0, 0, 10, 0, 0, 0, 20, 0, 0, 0]}
  - {Name: Table, Format: Float32, Stride: 4, Data: [5, 7]}
  - {Name: Plain, Format: Float32, Data: [1, 2, 3, 4]}
  - {Name: Result, Format: Float32, Stride: 4, FillSize: 16}
  - {Name: Wanted, Format: Float32, Stride: 4, Data: [21, 20, 3, 12]}
DescriptorSets:
  - Resources:
      - {Name: Plain, Kind: ConstantBuffer, DirectXBinding: {Register: 0, Space: 0}, VulkanBinding: {Binding: 0}}
      - {Name: Result, Kind: RWStructuredBuffer, DirectXBinding: {Register: 0, Space: 0}, VulkanBinding: {Binding: 1}}
  - Resources:
      - {Name: Material, Kind: ConstantBuffer, DirectXBinding: {Register: 0, Space: 1}, VulkanBinding: {Binding: 0}}
      - {Name: Table, Kind: StructuredBuffer, DirectXBinding: {Register: 0, Space: 1}, VulkanBinding: {Binding: 1}}
Results: [{Result: Values, Rule: BufferExact, Actual: Result, Expected: Wanted}]
*/
ParameterBlock<Material> material;
ConstantBuffer<float4> plain;
RWStructuredBuffer<float> result;

float total(ParameterBlock<Material> block) { return block.table[0] + block.table[1]; }

[numthreads(1)]
void main() {
    result[0] = material.shade(1);
    result[1] = material.weights[uint(plain.x)];
    result[2] = plain[2];
    result[3] = total(material);
}
