// RUN: refract -T ps_6_0 -spirv
// CHECK: OpName %type_PushConstant_Pushed "type.PushConstant.Pushed"
// CHECK: ArrayStride 4
// CHECK-NOT: Binding
// CHECK: %scale SpecId 3
// CHECK: %pushed = OpVariable {{%\w+}} PushConstant
// CHECK: %scale = OpSpecConstant %float 2
struct Pushed {
    float list[2];
};
[[vk::push_constant]] Pushed pushed;
[[vk::constant_id(3)]] const float scale = 2;
float main() : SV_Target { return pushed.list[1] * scale; }
