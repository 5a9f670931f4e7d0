// RUN: refract -T vs_6_0 -spirv
// CHECK: %out_var_PARAMETER Location 1
// CHECK: %out_var_RESULT Location 0
float main(out float parameter : PARAMETER) : RESULT { return parameter = 1; }
