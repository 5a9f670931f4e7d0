// NOT ON cpu, cuda-host: push constants are Vulkan's.
/* PIPELINE
Shaders: [{Stage: Compute, Entry: main}]
Buffers:
  - {Name: Queue, Format: Int32, FillSize: 12}
  - {Name: Wanted, Format: Int32, Data: [5, -6, 0]}
PushConstants: [{Stage: Compute, Values: [{Format: Int32, Offset: 4, Data: [-6]}, {Format: Float32, Offset: 0, Data: [5]}]}]
DescriptorSets:
  - Resources: []
  - Resources: [{Name: Queue, Kind: RWStructuredBuffer, HasCounter: true, VulkanBinding: {Binding: 2, CounterBinding: 5}}]
Results: [{Result: Appended, Rule: BufferExact, Actual: Queue, Expected: Wanted}]
*/
struct Pushed {
    float first;
    int second;
};
[[vk::push_constant]] Pushed pushed;
[[vk::binding(2, 1), vk::counter_binding(5)]] AppendStructuredBuffer<int> queue;

[numthreads(1, 1, 1)]
void main() {
    queue.Append(int(pushed.first));
    queue.Append(pushed.second);
}
