// RUN: refract -T ps_6_0 -spirv
// CHECK: %inside Binding 0
// CHECK: %Data Binding 1
// CHECK: %after Binding 2
cbuffer Empty {};
cbuffer Data {
    float scale;
    Buffer<float> inside;
};
Buffer<float> after;
float main() : SV_Target { return inside[0] * scale + after[0]; }
