// RUN: refract -target dxil -T lib_6_5
// RUN: refract -target dxil -T lib_6_6 -O0
// CHECK: %struct.Payload = type { [3 x float], i32, [3 x [2 x float]] }
// CHECK: @dx.op.traceRay.struct.Payload
// CHECK: @dx.op.reportHit.struct.Sphere
// CHECK: @dx.op.ignoreHit
// CHECK-NEXT: unreachable
// CHECK: @dx.op.callShader.struct.Sphere
// CHECK: define float @"\01?shade@@
// CHECK: declare void @"\01?imported@@
struct Payload {
    float3 colour;
    bool is_hit;
    column_major float2x3 frame;
};
struct Sphere {
    float radius;
};
RaytracingAccelerationStructure scene;
RWTexture2D<float4> images[2];

float2x2 imported(float3 direction, inout int count);

export float shade(float3 direction, out float2x2 basis) {
    int count = 1;
    basis = imported(direction, count);
    return count;
}

namespace other {
export float shade(float3 direction, out float2x2 basis) {
    basis = direction.x;
    return 0;
}
}

[shader("raygeneration")]
void generate() {
    Payload payload = (Payload)0;
    RayDesc ray = {0, 0, 0, 0, 0, 0, 1, 100};
    TraceRay(scene, RAY_FLAG_NONE, 255, 0, 1, 0, ray, payload);
    images[payload.is_hit][DispatchRaysIndex().xy] += float4(payload.colour, payload.frame[1][2]);
}

[shader("intersection")]
void intersect() {
    Sphere sphere = {ObjectToWorld3x4()[0][3]};
    ReportHit(RayTCurrent(), 0, sphere);
}

[shader("anyhit")]
void filter(inout Payload payload, Sphere sphere) {
    payload.frame[GeometryIndex()] = WorldRayDirection();
    if (sphere.radius < 1)
        IgnoreHit();
}

[shader("miss")]
void miss(inout Payload payload) {
    Sphere sphere = {1};
    CallShader(0, sphere);
    payload.colour = sphere.radius;
}
