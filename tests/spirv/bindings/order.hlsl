// RUN: refract -T cs_6_0 -spirv
// RUN(shift): refract -T cs_6_0 -spirv -fvk-u-shift 10 2
RWBuffer<uint> unused;
AppendStructuredBuffer<uint> appended;
RWStructuredBuffer<uint> counted;
RWBuffer<uint> registered : register(u1, space2);
[[vk::binding(1)]] RWBuffer<uint> stated : register(u7);

// CHECK-NOT: %unused
[numthreads(1, 1, 1)]
void main() {
    // CHECK: %registered DescriptorSet 2
    // CHECK(shift): %registered Binding 11
    registered[0] = 1;
    // CHECK: %stated Binding 1
    stated[0] = 1;
    // CHECK: %counter_var_counted Binding 5
    uint index = counted.IncrementCounter();
    // CHECK: %counted Binding 4
    counted[0] = index;
    // CHECK: %counter_var_appended Binding 3
    // CHECK: %appended Binding 2
    appended.Append(1);
}
