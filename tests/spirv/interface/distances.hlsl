// RUN: refract -T vs_6_0 -spirv
// CHECK: %gl_ClipDistance = OpVariable %_ptr_Output__arr_float_uint_3 Output
// CHECK: [[LAST:%\w+]] = OpAccessChain {{%\w+}} %gl_ClipDistance %uint_2
// CHECK-NEXT: OpStore [[LAST]] %float_7
void main(out float last : SV_ClipDistance1, out float2 first : SV_ClipDistance0) {
    last = 7;
    first = 1;
}
