// RUN: refract -T ps_6_0 -spirv
// CHECK: %type__Globals 0 Offset 48
// CHECK: %type__Globals 1 Offset 32
// CHECK: %type_Packed 0 Offset 20
// CHECK: %type_Packed 1 Offset 0
float loose;
float4 placed : register(c2);
cbuffer Packed {
    float late : packoffset(c1.y);
    float early : packoffset(c0);
};
float main() : SV_Target { return loose + late; }
