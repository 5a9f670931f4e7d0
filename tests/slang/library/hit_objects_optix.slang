// RUN(one): refract -target cuda -entry main
// RUN(two): refract -target cuda -entry two
// CHECK(one): optixMakeNopHitObject()
// CHECK(one): optixTraverse(
// CHECK(one): optixMakeMissHitObject(
// CHECK(one): optixHitObjectGetInstanceId()
// CHECK(one): optixReorder(
// CHECK(one): optixHitObjectGetAttribute_1()
// CHECK(one): optixInvoke(
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float> data;
struct Payload { float value; }

HitObject find(RayDesc ray, inout Payload payload) {
    if (data[0] > 0)
        return HitObject::TraceRay(scene, 0, 1, 2, 3, 4, ray, payload);
    return HitObject::MakeMiss(7, ray);
}

[shader("raygeneration")]
void main() {
    RayDesc ray = {};
    Payload payload = {};
    HitObject hit;
    for (int i = 0; i < data[1] && !hit.IsHit(); i++)
        hit = find(ray, payload);
    ReorderThread(hit, hit.GetInstanceID(), 2);
    data[2] = hit.GetAttributes<float2>().y + hit.GetRayDesc().TMax + hit.GetObjectToWorld()[3].x +
              hit.GetObjectRayOrigin().x + hit.LoadLocalRootTableConstant(4);
    hit.SetShaderTableIndex(3);
    HitObject::Invoke(scene, hit, payload);
    data[3] = payload.value;
}

[shader("raygeneration")]
void two() {
    RayDesc ray = {};
    Payload payload = {};
    let first = find(ray, payload), second = find(ray, payload);
    data[0] = second.IsHit();
    data[1] = first.IsHit(); // error(two): OptiX keeps only the last hit object
}
