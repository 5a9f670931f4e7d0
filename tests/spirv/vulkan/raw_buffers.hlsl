// NOT ON cpu, cuda-host: only SPIR-V has this.
/* PIPELINE
Shaders: [{Stage: Compute, Entry: main}]
Buffers:
  - {Name: Source, Format: Float32, Data: [1, 2, 3, 4, 5, 6, 7, 8]}
  - {Name: Copy, Format: Float32, FillSize: 56}
  - {Name: Addresses, Format: Int32, FillSize: 16, Stride: 8, AddressesOf: [Source, Copy]}
  - {Name: Wanted, Format: Float32, Data: [2, 3, 4, 3, 8, 1, 2, 3, 4, 5, 6, 7, 8, 2]}
DescriptorSets:
  - Resources: [{Name: Addresses, Kind: StructuredBuffer, DirectXBinding: {Register: 0, Space: 0}, VulkanBinding: {Binding: 0}}]
Results: [{Result: Values, Rule: BufferExact, Actual: Copy, Expected: Wanted}]
*/
struct Record {
    float first;
    float3 rest;
    float2x2 matrix;
};
StructuredBuffer<uint64_t> addresses;

[numthreads(1, 1, 1)]
void main() {
    uint64_t source = addresses[0], copy = addresses[1];
    vk::RawBufferStore(copy, vk::RawBufferLoad<float3>(source + 4));
    vk::RawBufferStore<float>(copy + 12, vk::RawBufferLoad<float2x2>(source, 16)[0][1]);
    vk::RawBufferStore(copy + 16, vk::RawBufferLoad(source + 28));
    vk::RawBufferStore(copy + 20, vk::RawBufferLoad<Record>(source));
    vk::RawBufferStore(copy + 52, vk::BufferPointer<row_major float2x2>(source).Get()[0][1]);
}
