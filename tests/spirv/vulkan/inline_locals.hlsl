// A local may have a storage class, as a ray's payload needs, and is still initialized each time.
// NOT ON cpu, cuda-host: only SPIR-V has this.
// RUN: refract -T cs_6_0 -spirv
// CHECK: %total = OpVariable {{.*}} Private
// CHECK-NOT: %plain
[[vk::ext_instruction(/* OpStore */ 62)]] void store([[vk::ext_reference]] int place, int value);

RWStructuredBuffer<int> result; // data: 1 2 3

int doubled(int value) {
    [[vk::ext_storage_class(/* Private */ 6)]] int total = value;
    [[vk::ext_storage_class(/* Private */ 6)]] const int unchanged = value;
    [[vk::ext_storage_class(/* Function */ 7)]] int plain = total;
    store(total, plain + unchanged);
    return total;
}

[numthreads(1, 1, 1)]
void main() {
    for (int i = 0; i < 3; i++)
        result[i] = doubled(result[i]); // expect: 2 4 6
}
