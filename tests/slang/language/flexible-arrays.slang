// TARGETS: spirv
/* PIPELINE
Shaders: [{Stage: Compute, Entry: main}]
Buffers:
  - {Name: List, Format: Int32, Data: [3, 10, 20, 30]}
  - {Name: Found, Format: Int32, FillSize: 8}
  - {Name: Roots, Format: Int32, FillSize: 24, AddressesOf: [List, Found]}
  - {Name: Wanted, Format: Int32, Data: [1, 30]}
DescriptorSets:
  - Resources: [{Name: Roots, Kind: ConstantBuffer, DirectXBinding: {Register: 0, Space: 0}, VulkanBinding: {Binding: 0}}]
Results: [{Result: Values, Rule: BufferExact, Actual: Found, Expected: Wanted}]
*/
struct List {
    int count;
    int items[];
};

cbuffer Roots {
    List *list;
    int[] *found;
    int *absent;
};

[numthreads(1, 1, 1)]
void main() {
    (*found)[0] = absent ? 2 : 1;
    if (list && list.count)
        (*found)[1] = list.items[list.count - 1];
}
