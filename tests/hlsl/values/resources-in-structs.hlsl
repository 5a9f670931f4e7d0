// A struct's resources are numbered on from the register of their own class.
/* PIPELINE
Shaders: [{Stage: Compute, Entry: main}]
Buffers:
  - {Name: First, Format: Int32, Stride: 4, Data: [3]}
  - {Name: Second, Format: Int32, Stride: 4, Data: [40]}
  - {Name: Sum, Format: Int32, Stride: 4, FillSize: 4}
  - {Name: Expected, Format: Int32, Stride: 4, Data: [43]}
Results: [{Result: Sum, Rule: BufferExact, Actual: Sum, Expected: Expected}]
DescriptorSets:
  - Resources:
    - {Name: First, Kind: StructuredBuffer, DirectXBinding: {Register: 1, Space: 0}, VulkanBinding: {Binding: 1}}
    - {Name: Second, Kind: StructuredBuffer, DirectXBinding: {Register: 2, Space: 0}, VulkanBinding: {Binding: 2}}
    - {Name: Sum, Kind: RWStructuredBuffer, DirectXBinding: {Register: 5, Space: 0}, VulkanBinding: {Binding: 5}}
*/
struct Adder {
    StructuredBuffer<int> first;
    RWStructuredBuffer<int> sum;
    StructuredBuffer<int> second;
    void add() { sum[0] = first[0] + second[0]; }
};
Adder adder : register(u5) : register(t1);

[numthreads(1, 1, 1)]
void main() { adder.add(); }
