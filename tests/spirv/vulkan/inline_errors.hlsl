// RUN: refract -T cs_6_0 -spirv
[[vk::ext_instruction(61)]] int load([[vk::ext_reference]] int place, [[vk::ext_literal]] int flags);
[[vk::ext_builtin_input(24)]] static uint3 changing;      // error: must be static and const
[[vk::ext_builtin_output(24)]] static uint3 both;         // error: both an input and an output
[[vk::ext_builtin_input(26)]] static const uint3 set = 1; // error: cannot have an initializer
typedef vk::SpirvOpaqueType<26> Sampler;
Sampler loose;                                            // error: has no size
typedef vk::SpirvOpaqueType<23, int, vk::Literal<int> > Wrong; // error: takes a vk::integral_constant
typedef vk::SpirvType<21, 4, 3> Odd;                      // error: not a valid alignment
[[vk::ext_capability(1)]] typedef int Plain;              // error: applies to an alias only

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    [[vk::ext_storage_class(4)]] static int local = 0; // error: cannot have an initializer
    load(local + 1, 0);                         // error: must be a variable
    load(local, id);                            // error: must be a constant
    vk::ext_execution_mode(id);                 // error: must be a constant
}
