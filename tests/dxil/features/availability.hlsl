// RUN(old): refract -target dxil -T lib_6_8
// RUN(spirv): refract -spirv -fspv-target-env=vulkan1.3 -T lib_6_10
// RUN(hlsl): refract -target hlsl -T lib_6_10
RWStructuredBuffer<uint> results;

[shader("raygeneration")]
void generate() {
    RayDesc ray = (RayDesc)0;
    results[0] = dx::HitObject::MakeMiss(0, 0, ray).IsMiss(); // error(old): 'dx::HitObject::MakeMiss' needs shader model 6.9
    // error(hlsl)@-1: a hit object is supported only for DXIL, SPIR-V and OptiX
    // CHECK(spirv): OpHitObjectRecordMissEXT [[HIT:%\w+]]
    // CHECK(spirv): OpHitObjectIsMissEXT %bool [[HIT]]
}
