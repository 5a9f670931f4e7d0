// RUN: refract -T ps_6_6 -spirv -fspv-target-env=vulkan1.3 -fspv-use-vulkan-memory-model
// CHECK: OpMemoryModel Logical Vulkan
// CHECK-NOT: {{OpDecorate.*(Coherent|Volatile)}}
// CHECK: OpLoad %float {{%\w+}} MakePointerVisible|NonPrivatePointer %uint_5
// CHECK: OpStore {{%\w+ %\w+}} NonPrivatePointer{{$}}
// CHECK: OpImageRead {{.*}} MakeTexelVisible|NonPrivateTexel %uint_5
// CHECK: OpStore {{.*}} MakePointerAvailable|NonPrivatePointer %uint_5
// CHECK: OpImageWrite {{.*}} MakeTexelAvailable|NonPrivateTexel %uint_5
// CHECK: OpImageWrite {{%\w+ %\w+ %\w+}} NonPrivateTexel
globallycoherent RWStructuredBuffer<float> coherent;
RWStructuredBuffer<float> plain;
globallycoherent RWTexture1D<float> coherent_image;
RWTexture1D<float> plain_image;

void main() {
    plain[0] = coherent[0];
    coherent[1] = coherent_image[0];
    coherent_image[1] = 2;
    plain_image[0] = 1;
}
