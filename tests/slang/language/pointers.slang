// TARGETS: spirv
// Builds a list through one pointer, walks it, and writes what it finds through another.
/* PIPELINE
Shaders: [{Stage: Compute, Entry: main}]
Buffers:
  - {Name: Nodes, Format: Int32, FillSize: 256}
  - {Name: Found, Format: Int32, FillSize: 48}
  - {Name: Roots, Format: Int32, FillSize: 16, AddressesOf: [Nodes, Found]}
  - {Name: Wanted, Format: Int32, Data: [60, 3, 32, 21, 7, 1, 1, 5, 12, 9, 2, 4]}
DescriptorSets:
  - Resources: [{Name: Roots, Kind: ConstantBuffer, DirectXBinding: {Register: 0, Space: 0}, VulkanBinding: {Binding: 0}}]
Results: [{Result: Values, Rule: BufferExact, Actual: Found, Expected: Wanted}]
*/
interface IShape { int sides(); }

struct Node {
    Node *next;
    IShape *never_followed;
    int value;
    int3 extra;
    [mutating] void add(int amount) { value += amount; }
};

cbuffer Roots {
    Node *nodes;
    int *found;
};

T second<T>(Ptr<T> items) { return items[1]; }
void twice(inout int value) { value *= 2; }

[numthreads(1, 1, 1)]
void main() {
    for (int i = 0; i < 3; i++)
        nodes[i] = {i < 2 ? nodes + i + 1 : nullptr, nullptr, 10 * (i + 1), int3(i, 7, 6)};
    int *next = found;
    int sum = 0, count = 0;
        Node *node = nodes;
    do { // Lavapipe would load through the null pointer of a loop that tests first.
        sum += node.value;
        count++;
    } while ((node = node->next) != nullptr);

    *next++ = sum;
    *next++ = count;
    *next++ = int((uint64_t)nodes.next - (uint64_t)nodes);
    nodes.next.add(1);
    *next = second(nodes).value;
    next += 1;
    int *middle = &nodes[2].extra.y;
    next[0] = *middle;
    next[1] = !nodes.never_followed && nodes < nodes.next;
    next[2] = (Node *)(void *)nodes == nodes.next - 1;
    middle[-1] = 5;
    next[3] = nodes.next.next.extra.x; // It sees the store through the other pointer.
    twice(*++middle);
    next[4] = nodes[2].extra[2];
    storeAligned<4>(&next[5], 9);
    InterlockedAdd(next[6], 2);
    next[7] = ConstBufferPointer<int>.fromUInt((uint64_t)found)[1] + 1;
}
