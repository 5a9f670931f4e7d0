// RUN(culling): refract -spirv -fspv-target-env=vulkan1.3 -T cs_6_9 -DFLAGS=RAY_FLAG_SKIP_TRIANGLES
// RUN(micromaps): refract -spirv -fspv-target-env=vulkan1.3 -T cs_6_9 -DFLAGS=RAY_FLAG_FORCE_OMM_2_STATE
// RUN(plain): refract -spirv -fspv-target-env=vulkan1.3 -T cs_6_9 -DFLAGS=RAY_FLAG_FORCE_OPAQUE
// CHECK(culling): OpCapability RayTraversalPrimitiveCullingKHR
// CHECK(micromaps): OpExtension "SPV_EXT_opacity_micromap"
// CHECK-NOT(plain): {{Culling|micromap}}
RaytracingAccelerationStructure scene;

[numthreads(1, 1, 1)]
void main() {
    RayQuery<FLAGS, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS> query;
    query.TraceRayInline(scene, 0, 255, (RayDesc)0);
}
