// RUN: refract -target dxil -T ps_6_0 -Gis
// CHECK: call half @dx.op.unary.f16(i32 13, half {{%\w+\)\n}}
// CHECK: call float @dx.op.unary.f32(i32 12, float {{%\w+}}), !dx.precise
float main(min16float narrow : NARROW, float wide : WIDE) : SV_Target {
    float first = sin(narrow);
    return cos(first + wide);
}
