// NOT ON cpu, cuda-host: only SPIR-V has this.
// Builds a list in one buffer, walks it, and writes what it finds through another pointer.
/* PIPELINE
Shaders: [{Stage: Compute, Entry: main}]
Buffers:
  - {Name: Nodes, Format: Int32, FillSize: 64}
  - {Name: Found, Format: Int32, FillSize: 40}
  - {Name: Roots, Format: Int32, FillSize: 16, AddressesOf: [Nodes, Found]}
  - {Name: Wanted, Format: Int32, Data: [60, 30, 1, 20, 25, 16, 10, 0, 7, 1]}
DescriptorSets:
  - Resources: [{Name: Roots, Kind: ConstantBuffer, DirectXBinding: {Register: 0, Space: 0}, VulkanBinding: {Binding: 0}}]
Results: [{Result: Values, Rule: BufferExact, Actual: Found, Expected: Wanted}]
*/
// FLAGS: -fvk-use-scalar-layout
// FLAGS: -fspv-use-vulkan-memory-model
typedef struct Node Node_t;
typedef vk::BufferPointer<Node_t> Link;
struct Item {
    int value;
    void add(int amount) { value += amount; }
};
struct Node : Item {
    bool is_last;
    Link next;
};
cbuffer Roots {
    Link first;
    vk::BufferPointer<int[10]> found;
};
static Link never_set;

template <typename T> vk::BufferPointer<T> advanced(vk::BufferPointer<T> pointer, uint count) {
    return vk::BufferPointer<T>((uint64_t)pointer + count * sizeof(T));
}

[numthreads(1, 1, 1)]
void main() {
    Link links[3];
    for (uint i = 0; i < 3; i++) {
        links[i] = advanced(first, i);
        Node node = (Node)0;
        node.value = 10 * (i + 1);
        node.is_last = i == 2;
        links[i].Get() = node;
        if (i)
            links[i - 1].Get().next = links[i];
    }
    [[vk::aliased_pointer]] Link link = first;
    // It stops short of the null pointer, which lavapipe would follow even with no lane left in the loop.
    for (uint seen = 1; seen <= 3; link = seen++ < 3 ? link.Get().next : link)
        found.Get()[0] += link.Get().value;
    Node last = first.Get().next.Get().next.Get();
    found.Get()[1] = last.value;
    found.Get()[2] = last.is_last;
    Link chosen = last.is_last ? links[1] : first;
    InterlockedAdd(chosen.Get().value, 5, found.Get()[3]);
    found.Get()[4] = vk::static_pointer_cast<Item>(links[1]).Get().value;
    found.Get()[5] = sizeof(Node);
    found.Get()[6] = vk::reinterpret_pointer_cast<int, 4>(first).Get();
    found.Get()[7] = (uint64_t)never_set;
    first.Get().add(-3);
    found.Get()[8] = links[0].Get().value;
    found.Get()[9] = __has_feature(hlsl_vk_buffer_pointer);
}
