// RUN(default): refract -T ps_6_0 -spirv
// RUN(strict): refract -T ps_6_0 -spirv -Gis
// CHECK: NoContraction
// CHECK(strict): NoContraction
// CHECK: OpFAdd
// CHECK-NOT(default): OpFMul
// CHECK(strict): OpFMul
float keep(float x) { return x + 0; }

float2 main(float x : X) : SV_Target {
    precise float sum = keep(x);
    return float2(sum, x * 0);
}
