// RUN: refract -T cs_6_0 -spirv
// CHECK: OpTypeImage %uint Buffer 2 0 0 2 Rgba32ui
// CHECK: OpBitcast %v2double
// CHECK: OpBitcast %v4uint
RWBuffer<double2> pairs;

[numthreads(1, 1, 1)]
void main() { pairs[0] = pairs[1] * 3; }
