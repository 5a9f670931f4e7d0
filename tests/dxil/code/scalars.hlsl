// Components that repeat are computed once, those that nothing uses not at all, and `precise` ones exactly.
// RUN: refract -target dxil -T ps_6_0
// CHECK: @dx.op.unary.f32(i32 13
// CHECK-NOT: @dx.op.unary.f32(i32 13
// CHECK: = fmul fast float
// CHECK: @dx.op.tertiary.f32({{.*}}), !dx.precise
// CHECK: = fadd float
// CHECK: = fptrunc float {{.*}} to half
// CHECK: = fmul fast half
// CHECK: br i1 {{.*}} !dx.controlflow.hints
// CHECK: ret void
float4 main(float4 given : A) : SV_Target {
    float4 waves = sin(given.xxyz);
    float product = waves.x * waves.y;
    precise float exact = mad(given.x, given.y, given.z) + given.w;
    min16float small = (min16float)given.w;
    small *= small;
    [branch] if (given.x < 0) discard;
    return float4(product, exact, small, 1);
}
