// RUN: refract -spirv -fspv-target-env=vulkan1.3
// CHECK: OpMemoryBarrier
// CHECK: OpImageTexelPointer
// CHECK: OpAtomicIAdd
// CHECK: OpImageTexelPointer
// CHECK: OpAtomicFAddEXT
// CHECK: OpImageWrite
// CHECK: OpImageSampleExplicitLod {{.*}} Lod|ConstOffset %float_0
[format("r32ui")] RWTexture2D<uint> counts;
[format("r32f")] RWTexture2D<float> sums;
WTexture2D<float4> output;
Sampler2D input;

[shader("fragment")]
float4 main(float4 position : SV_Position) : SV_Target {
    let at = uint2(position.xy);
    let count = __atomic_add(counts[at], 1u, MemoryOrder.AcquireRelease);
    output.Store(at, sums.InterlockedAddF32(at, count));
    return input.SampleLevelZero(position.xy, int2(1, 0));
}
