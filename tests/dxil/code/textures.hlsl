// RUN: refract -target dxil -T ps_6_8
Texture2D colour;
Texture2DArray<float> depth;
TextureCube sky;
Texture2D<uint> packed;
Texture2DMS<float2> samples;
RWTexture2DMS<float> written;
RWTexture2D<uint64_t> nearest;
FeedbackTexture2D<SAMPLER_FEEDBACK_MIP_REGION_USED> feedback;
StructuredBuffer<float4> sparse;
SamplerState smooth;
SamplerComparisonState shadow;

float4 main(float3 at : A, nointerpolation int2 step : B) : SV_Target {
    uint status;
    float4 sum = colour.SampleBias(smooth, at.xy, 40, step); // CHECK: @dx.op.sampleBias.f32({{.*}} float 0x402FFAE140000000
    sum += sky.SampleGrad(smooth, at, at.yzx, at.zxy);       // CHECK: @dx.op.sampleGrad.f32({{.*}} i32 undef, i32 undef, i32 undef
    sum += depth.SampleCmpLevel(shadow, at, 0.5, 1);         // CHECK: @dx.op.sampleCmpLevel.f32
    sum += depth.SampleCmpBias(shadow, at, 0.5, 1);          // CHECK: @dx.op.sampleCmpBias.f32
    sum += colour.GatherGreen(smooth, at.xy, step);          // CHECK: @dx.op.textureGather.f32({{.*}} i32 1)
    sum += packed.GatherRaw(smooth, at.xy);                  // CHECK: @dx.op.textureGatherRaw.i32
    sum.xy += samples.Load(step, 3);                         // CHECK: @dx.op.textureLoad.f32(i32 66, {{[^,]*}}, i32 3
    sum += sparse.Load(step.x, status);
    sum *= CheckAccessFullyMapped(status);                   // CHECK: @dx.op.checkAccessFullyMapped.i32
    sum.xy += GetRenderTargetSamplePosition(1);              // CHECK: @dx.op.renderTargetGetSamplePosition
    sum += GetRenderTargetSampleCount();                     // CHECK: @dx.op.renderTargetGetSampleCount
    sum += EvaluateAttributeAtSample(at.zy, 2).x;            // CHECK: @dx.op.evalSampleIndex.f32(i32 88, i32 0, i32 0, i8 2, i32 2)
    written.sample[2][step] = sum.x;                         // CHECK: @dx.op.textureStoreSample.f32({{.*}} i8 15, i32 2)
    InterlockedMin(nearest[step], (uint64_t)step.x);         // CHECK: @dx.op.atomicBinOp.i64(i32 78, {{[^,]*}}, i32 6
    feedback.WriteSamplerFeedbackLevel(colour, smooth, at.xy, 1); // CHECK: @dx.op.writeSamplerFeedbackLevel
    return sum;
}
