// RUN(spirv): refract -spirv -fspv-target-env=vulkan1.3
// RUN(plain): refract -spirv -fspv-target-env=vulkan1.3 -O0
// RUN(dxil): refract -target dxil -T lib_6_9
// RUN(lacking): refract -spirv -fspv-target-env=vulkan1.3 -DLACKING

// The second branch takes the shared variable, so the first hit object is saved and comes back.
// CHECK(spirv): OpHitObjectTraceRayEXT [[SHARED:%\w+]]
// CHECK(spirv): [[FIRST:%\w+]] = OpLoad {{%\w+}} [[SHARED]]
// CHECK(spirv): OpHitObjectTraceRayEXT [[SHARED]]
// CHECK(spirv): OpStore [[COPY:%\w+]] [[FIRST]]
// CHECK(spirv): OpHitObjectIsHitEXT %bool [[COPY]]
// CHECK(spirv): OpHitObjectIsMissEXT %bool [[SHARED]]
RaytracingAccelerationStructure scene;
RWStructuredBuffer<uint> data;
struct [raypayload] Payload { float value : read(caller, closesthit) : write(caller, closesthit); }

HitObject find(uint mask, inout Payload payload) {
    RayDesc ray = {};
    HitObject hit = HitObject::MakeNop();
    if (mask != 0)
        hit = HitObject::TraceRay(scene, 0, mask, 0, 0, 0, ray, payload);
    return hit;
}

[shader("raygeneration")]
void main() {
    Payload payload = {};
    let first = find(data[0], payload), second = find(data[1], payload);
    data[2] = first.IsHit();
    data[3] = second.IsMiss();
    HitObject several[3];
    several[data[4]] = first;
    HitObject::Invoke(scene, several[data[5]], payload);
    HitObject unwritten[3];
    data[7] = unwritten[data[5]].IsNop();
#ifdef LACKING
    data[6] = first.IsLssHit(); // error(lacking): only SPV_NV_shader_invocation_reorder has this operation
#endif
}
