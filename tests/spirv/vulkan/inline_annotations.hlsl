// RUN: refract -T ps_6_0 -spirv
// CHECK-NOT: OpCapability Int8
// CHECK: OpCapability StencilExportEXT
// CHECK-NOT: SPV_never_used
// CHECK: OpExtension "SPV_KHR_shader_ballot"
// CHECK: OpExecutionMode %main PostDepthCoverage
// CHECK: OpExecutionMode %main EarlyFragmentTests
// CHECK-NOT: EarlyFragmentTests
// CHECK: OpDecorate %out_var_SV_Target Location 3
// CHECK: OpDecorateString %out_var_SV_Target UserSemantic "paint"
// CHECK: OpDecorate %stencil BuiltIn FragStencilRefEXT
// CHECK: OpMemberDecorate %Record 1 Offset 32
// CHECK: OpDecorate %records Restrict
// CHECK: OpVariable {{.*}} Private
// CHECK: OpImageQueryLevels
[[vk::ext_capability(/* Int8 */ 39), vk::ext_extension("SPV_never_used"), vk::ext_instruction(1)]] int unused();
[[vk::ext_capability(/* ImageQuery */ 50), vk::ext_instruction(106)]] uint levels(Texture2D image);
[[vk::ext_builtin_output(/* FragStencilRefEXT */ 5014)]] static int stencil;
[[vk::ext_storage_class(/* Private */ 6)]] float kept;

struct Record {
    float first;
    [[vk::ext_decorate(/* Offset */ 35, 32)]] float second;
};
[[vk::ext_decorate(/* Restrict */ 19)]] RWStructuredBuffer<Record> records;
Texture2D image;

struct Output {
    [[vk::ext_decorate(/* Location */ 30, 3), vk::ext_decorate_string(5635, "paint")]] float4 colour : SV_Target;
};

[[vk::ext_extension("SPV_KHR_shader_ballot")]]
void test_early() {
    vk::ext_execution_mode(/* EarlyFragmentTests */ 9);
}

[[vk::spvexecutionmode(/* PostDepthCoverage */ 4446)]]
Output main() {
    test_early();
    test_early();
    stencil = 1;
    kept = records[0].second;
    Output output = {kept, levels(image), 0, 1};
    return output;
}
