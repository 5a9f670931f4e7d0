// Functions, loops, names and hints come through, and an entry point keeps its parameters and its early returns.
// RUN: refract -T ps_6_0 -target hlsl -line-directive-mode none
// CHECK: struct Light {
// CHECK-NEXT: float3 direction;
// CHECK-NEXT: float length;
// CHECK: float shade(float3 normal, inout float total) {
// CHECK-NEXT: [unroll]
// CHECK-NEXT: for (int index = 0; index < 4; index += 1) {
// CHECK-NEXT: total += dot(normal, lights[uint(index)].direction)
// CHECK: float4 main(float3 normal : NORMAL, nointerpolation uint kind : KIND, out float depth : SV_Depth) : SV_Target {
// CHECK-NEXT: depth = 0.0f;
// CHECK-NEXT: if (kind == 0u) {
// CHECK-NEXT: return (float4)1.0f;
// CHECK: return float4(normal.zy,
struct Light {
    float3 direction;
    float length;
};
StructuredBuffer<Light> lights;

float shade(float3 normal, inout float total) {
    [unroll] for (int index = 0; index < 4; index++)
        total += dot(normal, lights[index].direction) * lights[index].length;
    return total / 4;
}

float4 main(float3 normal : NORMAL, nointerpolation uint kind : KIND, out float depth : SV_Depth) : SV_Target {
    depth = 0;
    if (kind == 0)
        return 1;
    return float4(normal.zy, shade(normal, depth), 1);
}
