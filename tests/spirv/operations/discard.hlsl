// RUN(old): refract -T ps_6_0 -spirv
// RUN(new): refract -T ps_6_0 -spirv -fspv-target-env=vulkan1.3
// RUN(new): refract -T ps_6_0 -spirv -fspv-extension=SPV_EXT_demote_to_helper_invocation
// CHECK(old): OpKill
// CHECK(new): OpDemoteToHelperInvocation
float main(float alpha : ALPHA) : SV_Target {
    clip(alpha);
    return alpha;
}
