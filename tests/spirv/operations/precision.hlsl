// RUN: refract -T ps_6_0 -spirv
// CHECK: OpDecorate %in_var_ROUGH RelaxedPrecision
// CHECK: OpDecorate [[PRODUCT:%\w+]] NoContraction
// CHECK: [[PRODUCT]] = OpFMul
float main(min16float rough : ROUGH, float fine : FINE) : SV_Target {
    precise float product = rough * fine;
    return product;
}
