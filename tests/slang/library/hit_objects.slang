// RUN(EXT): refract -spirv -fspv-target-env=vulkan1.3
// RUN(NV): refract -spirv -fspv-target-env=vulkan1.2 -capability spvShaderInvocationReorderNV -DNVIDIA
// CHECK(EXT): OpCapability ShaderInvocationReorderEXT
// CHECK(NV): OpCapability ShaderInvocationReorderNV
// CHECK: [[HIT:%\w+]] = OpTypeHitObject

// Hit objects that meet after a branch, or go round a loop, share a variable. Nothing is copied.
// CHECK-NOT: {{Op(Load|Phi)}} [[HIT]]
// CHECK: OpHitObjectTraceRay{{\w+}} [[SHARED:%\w+]]
// CHECK-NOT: {{Op(Load|Phi)}} [[HIT]]
// CHECK(EXT): OpHitObjectRecordMissEXT [[SHARED]] %uint_0 %uint_7
// CHECK(NV): OpHitObjectRecordMissNV [[SHARED]] %uint_7
// CHECK-NOT: {{Op(Load|Phi)}} [[HIT]]
// CHECK: OpReorderThreadWithHitObject{{\w+}} [[SHARED]] {{%\w+}} %uint_2
// CHECK-NOT: {{Op(Load|Phi)}} [[HIT]]
// CHECK: OpHitObjectTraceRayMotion{{\w+}} [[OWN:%\w+]]
// CHECK: OpHitObjectGetCurrentTime{{\w+}} %float [[OWN]]
// CHECK: OpHitObjectGetAttributes{{\w+}} [[SHARED]]
// CHECK: OpHitObjectExecuteShader{{\w+}} [[SHARED]]
// CHECK-NOT: {{Op(Load|Phi)}} [[HIT]]
// CHECK: OpReorderThreadWithHint{{\w+}} %uint_3 %uint_4
// CHECK: OpTraceRayMotionNV
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float> data;
struct Payload { float value; }

HitObject find(RayDesc ray, inout Payload payload) {
    if (data[0] > 0)
        return HitObject::TraceRay(scene, 0, 1, 2, 3, 4, ray, payload);
    return HitObject.MakeMiss(7, ray);
}

[shader("raygeneration")]
void main() {
    RayDesc ray = {};
    Payload payload = {};
    HitObject hit;
    for (int i = 0; i < data[1] && !hit.IsHit(); i++)
        hit = find(ray, payload);
    ReorderThread(hit, hit.GetInstanceID(), 2);
    let moving = HitObject::TraceMotionRay(scene, 0, 1, 2, 3, 4, ray, 0.5, payload);
    data[2] = moving.GetCurrentTime() + hit.GetAttributes<float2>().x + hit.GetRayDesc().TMax + hit.GetObjectToWorld()[3].x;
    HitObject::Invoke(scene, hit, payload);
    ReorderThread(3, 4);
    TraceMotionRay(scene, 0, 1, 2, 3, 4, ray, 0.5, payload);
    data[3] = payload.value + hit.GetShaderRecordBufferHandle().x;
#ifdef NVIDIA
    data[4] = hit.GetClusterID() + hit.IsSphereHit() + hit.GetLssPositionsAndRadii()[1].w + hit.GetSpherePositionAndRadius().w;
    HitObject::Invoke(scene, HitObject::MakeHit(scene, 1, 2, 3, 4, 5, 6, ray, float2(0, 1)), payload);
    HitObject::Invoke(scene, HitObject::MakeMotionHit(9, scene, 1, 2, 3, 4, ray, 0.5, float2(0, 1)), payload);
    // CHECK(NV): OpHitObjectRecordHitNV {{%\w+ %\w+}} %uint_1 %uint_3 %uint_2 %uint_4 %uint_5 %uint_6
#else
    RayQuery<0> query;
    query.TraceRayInline(scene, 0, 1, ray);
    query.Proceed();
    var queried = HitObject::FromRayQuery(query);
    queried.SetShaderTableIndex(5);
    HitObject::Invoke(queried, payload);
    // CHECK(EXT): OpHitObjectRecordFromQueryEXT [[QUERIED:%\w+]]
    // CHECK(EXT): OpHitObjectSetShaderBindingTableRecordIndexEXT [[QUERIED]] %uint_5
#endif
    ReorderThread(HitObject::MakeMotionMiss(1, ray, 0.5));
}

[shader("closesthit")]
void closest(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
    payload.value = HitTriangleVertexPosition(uint(payload.value)).x + GetClusterID() + RayCurrentTime() + IsSphereHit() +
                    IsLssHit() + GetSpherePositionAndRadius().w + GetLssPositionsAndRadii()[1].w;
    RayQuery<0> query;
    RayDesc ray = {};
    query.TraceRayInline(scene, 0, 1, ray);
    payload.value += query.CommittedGetIntersectionTriangleVertexPositions()[2].z + query.CommittedClusterID() +
                     query.CandidateIsNonOpaqueLssNV() + query.CommittedIsSphereNV() + query.CommittedLssHitParameterNV() +
                     query.CommittedLssObjectPositionsAndRadiiNV()[0].x + query.CandidateSphereObjectPositionAndRadiusNV().w;
}
