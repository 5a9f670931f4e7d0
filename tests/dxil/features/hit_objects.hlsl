// RUN(dxil): refract -target dxil -T lib_6_10
// RUN(unoptimized): refract -target dxil -T lib_6_10 -Od
struct [raypayload] Payload { float shade : read(caller, closesthit) : write(caller, closesthit); };
struct Attributes { float2 place; };
RaytracingAccelerationStructure scene;
reordercoherent RWStructuredBuffer<float> results;

// CHECK(dxil): [[NOTHING:%\d+]] = call %dx.types.HitObject @dx.op.hitObject_MakeNop(i32 266)
// CHECK(dxil): %dx.types.ResourceProperties { i32 69644, i32 4 }
// CHECK(dxil): [[HIT:%\d+]] = call %dx.types.HitObject @dx.op.hitObject_TraceRay.struct.Payload(i32 262
// CHECK(dxil): @dx.op.maybeReorderThread(i32 268, %dx.types.HitObject [[HIT]], i32 0, i32 0)
// CHECK(dxil): @dx.op.maybeReorderThread(i32 268, %dx.types.HitObject [[NOTHING]], i32 5, i32 3)
// CHECK(dxil): @dx.op.barrierByMemoryType(i32 244, i32 1, i32 8)
// CHECK(dxil): [[MOVED:%\d+]] = call %dx.types.HitObject @dx.op.hitObject_SetShaderTableIndex(i32 287, %dx.types.HitObject [[HIT]], i32 2)
// CHECK(dxil): @dx.op.hitObject_Invoke.struct.Payload(i32 267, %dx.types.HitObject [[MOVED]]
// CHECK(dxil): @dx.op.hitObject_StateMatrix.f32(i32 279, %dx.types.HitObject [[MOVED]], i32 1, i32 3)
// CHECK(dxil): @dx.op.allocateRayQuery2(i32 258, i32 1024, i32 1)
// CHECK(dxil): @dx.op.hitObject_FromRayQueryWithAttrs.struct.Attributes
// CHECK(dxil): extractelement <9 x float> {{%\d+}}, i32 5
// CHECK(unoptimized): @dx.op.hitObject_Attributes.struct.Attributes
[shader("raygeneration")]
void generate() {
    RayDesc ray = {0, 0, 0, 0, 0, 0, 1, 100};
    Payload payload = {0};
    dx::HitObject hit = dx::HitObject::TraceRay(scene, RAY_FLAG_NONE, 255, 0, 1, 0, ray, payload);
    dx::MaybeReorderThread(hit);
    dx::MaybeReorderThread(5, 3);
    Barrier(UAV_MEMORY, REORDER_SCOPE);
    hit.SetShaderTableIndex(2);
    dx::HitObject::Invoke(hit, payload);
    results[0] = payload.shade + hit.GetObjectToWorld3x4()[1][3];

    RayQuery<RAY_FLAG_FORCE_OMM_2_STATE, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS> query;
    query.TraceRayInline(scene, 0, 255, ray);
    query.Proceed();
    Attributes attributes = {1, 2};
    using namespace dx;
    HitObject choices[3];
    choices[1] = HitObject::FromRayQuery(query, 7, attributes);
    choices[2] = hit.MakeMiss(0, 1, ray);
    HitObject chosen = choices[DispatchRaysIndex().x];
    chosen.GetAttributes(attributes);
    results[1] = attributes.place.y + chosen.TriangleObjectPositions().p1.z + chosen.IsNop() + chosen.GetClusterID() +
                 chosen.LoadLocalRootTableConstant(4) + query.CommittedClusterID();
}

[shader("closesthit")]
void shade(inout Payload payload, Attributes attributes) {
    payload.shade = TriangleObjectPositions().p2.x + (ClusterID() == CLUSTER_ID_INVALID);
    if (dx::IsDebuggingEnabled())
        DebugBreak();
}
