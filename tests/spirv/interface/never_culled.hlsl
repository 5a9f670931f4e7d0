// RUN: refract -T ps_6_4 -spirv
// CHECK-NOT: CullPrimitive
// CHECK: OpStore %out_var_SV_Target %float_0
float main(bool is_culled : SV_CullPrimitive) : SV_Target { return is_culled; }
