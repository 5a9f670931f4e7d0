// RUN: refract -target glsl -glsl-profile es300 -glsl-remap-depth -T vs_6_0 -line-directive-mode none
// CHECK: layout(location = 0) in vec3 in_position0;
// CHECK: gl_Position =
// CHECK-NEXT: gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;
// CHECK-NEXT: }
float4 main(float3 position : POSITION) : SV_Position { return float4(position, 1); }
