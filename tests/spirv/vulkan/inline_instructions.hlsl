// NOT ON cpu, cuda-host: only SPIR-V has this.
template <typename To, typename From> [[vk::ext_instruction(/* OpBitcast */ 124)]] To bitcast(From);
[[vk::ext_instruction(/* SMax */ 42, "GLSL.std.450")]] int larger(int, int);
[[vk::ext_instruction(/* OpCompositeExtract */ 81)]] int component(int3 vector, [[vk::ext_literal]] uint index = 2);
[[vk::ext_instruction(/* OpStore */ 62)]] void store([[vk::ext_reference]] int place, int value);
[[vk::ext_instruction(/* OpStore */ 62)]] void store_pair(out int2 place, int2 value);
[[vk::ext_instruction(/* OpAtomicIIncrement */ 232)]] int increment([[vk::ext_reference]] int place, uint scope, uint order);

[[vk::ext_capability(/* Int16 */ 22)]]
typedef vk::SpirvType</* OpTypeInt */ 21, 2, 2, vk::Literal<vk::integral_constant<uint, 16> >,
                      vk::Literal<vk::integral_constant<bool, true> > > Short;
template <typename To, typename From> [[vk::ext_instruction(/* OpSConvert */ 114)]] To resize(From);

[[vk::ext_builtin_input(/* NumWorkgroups */ 24)]] static const uint3 group_count;
[[vk::ext_builtin_input(/* WorkgroupId */ 26)]] static const uint3 same_group;

// groups: 1 3 1
RWStructuredBuffer<int> result; // data: 0 0 0 0 0 0 0 0 0

[numthreads(1, 1, 1)]
void main(uint3 group : SV_GroupID) {
    increment(result[0], vk::DeviceScope, 0); // expect: 3
    if (group.y != 2)
        return;
    int local = 1;
    store(local, 8);
    int3 vector = {1, 2, 3};
    store_pair(vector.zx, int2(30, 10));
    result[1] = local;                                   // expect: 8
    result[2] = component(vector);                       // expect: 30
    result[3] = component(vector, 1 - 1);                // expect: 10
    result[4] = larger(-4, local);                       // expect: 8
    result[5] = bitcast<int>(2.0f);                      // expect: 1073741824
    result[6] = resize<int>(resize<Short>(0x1FFFE));     // expect: -2
    result[7] = group_count.y;                           // expect: 3
    result[8] = same_group.y;                            // expect: 2
}
