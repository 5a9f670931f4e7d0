// RUN: refract -T lib_6_6 -spirv -fspv-target-env=vulkan1.2 -fspv-use-vulkan-memory-model
// CHECK-NOT: {{OpDecorate.*Volatile}}
// CHECK: OpLoad %uint {{%\w+}} Volatile
RWStructuredBuffer<uint> lanes;

[shader("raygeneration")]
void main() {
    lanes[0] = WaveGetLaneIndex();
}
