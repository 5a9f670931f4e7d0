// Before shader model 6.7 a loop is unrolled to make offsets constant, and before 6.6 helper lanes are tracked by hand.
// RUN: refract -target dxil -T ps_6_0
// CHECK: @dx.op.coverage.i32
// CHECK: @dx.op.sample.f32({{.*}} i32 -1, i32 0, i32 undef
// CHECK: @dx.op.sample.f32({{.*}} i32 1, i32 0, i32 undef
// CHECK: store i32 0
// CHECK-NEXT: @dx.op.discard
Texture2D colour;
SamplerState smooth;

float4 main(float2 at : A) : SV_Target {
    float4 sum = 0;
    for (int x = -1; x <= 1; x++)
        sum += colour.Sample(smooth, at, int2(x, 0));
    clip(sum.a);
    return sum + ddx(IsHelperLane() ? 1.0 : 0.0);
}
