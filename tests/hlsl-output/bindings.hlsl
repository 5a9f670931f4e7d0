// Every resource that is used states its register, and its Vulkan binding where the register would give another.
// RUN: refract -T cs_6_0 -target hlsl -Zpr
// CHECK: row_major float2x2 turn;
// CHECK: cbuffer _Globals : register(b0, space0) {
// CHECK-NEXT: row_major float4x4 loose;
// CHECK: cbuffer Frame : register(b3, space1) {
// CHECK-NEXT: column_major float2x3 stated : packoffset(c1.x);
// CHECK-NOT: unused
// CHECK: vk::binding(2, 0)]] Texture2D<unorm float4> image : register(t0, space0);
// CHECK-NEXT: vk::binding(7, 2)]] StructuredBuffer<row_major float2x2> turns : register(t1, space0);
// CHECK-NEXT: vk::binding(3, 0)]] {{\[\[}}vk::counter_binding(4)]] RWStructuredBuffer<float> sums : register(u0, space0);
// CHECK-NEXT: vk::push_constant]] ConstantBuffer<Pushed> pushed : register(b1, space0);
// CHECK-NEXT: vk::constant_id(5)]] const float scale = 2.0f;
struct Pushed {
    float2x2 turn;
};
float4x4 loose;
cbuffer Frame : register(b3, space1) { column_major float2x3 stated : packoffset(c1); };
Texture2D unused;
Texture2D<unorm float4> image;
[[vk::binding(7, 2)]] StructuredBuffer<float2x2> turns;
AppendStructuredBuffer<float> sums;
[[vk::push_constant]] Pushed pushed;
[[vk::constant_id(5)]] const float scale = 2;

[numthreads(1, 1, 1)]
void main() {
    sums.Append(loose[1][2] + stated[1][2] + image[uint2(0, 0)].x + turns[0][0][1] + pushed.turn[1][0] * scale);
}
