// Spheres as procedural primitives, with shadows and reflections. The same file serves OptiX (render.c) and Vulkan
// (spheres.yaml).
struct Sphere {
    float3 centre;
    float radius;
    float3 colour;
    float gloss;
};

// Under OptiX, each of these four scalars travels in an attribute register.
struct SphereHit {
    float3 normal;
    uint index;
};

struct Surface {
    float3 normal;
    float distance; // Negative for a miss.
    float3 colour;
    float gloss;
};

RaytracingAccelerationStructure scene : register(t0);
StructuredBuffer<Sphere> spheres : register(t1);
RWTexture2D<float4> picture : register(u2);

static const float3 to_sun = normalize(float3(-0.6, 0.8, -0.5));

[shader("intersection")]
void meet_sphere() {
    Sphere sphere = spheres[PrimitiveIndex()];
    float3 offset = ObjectRayOrigin() - sphere.centre;
    float middle = -dot(offset, ObjectRayDirection());
    float3 nearest = offset + middle * ObjectRayDirection();
    float gap = sphere.radius * sphere.radius - dot(nearest, nearest);
    if (gap < 0)
        return;
    float distance = middle - sqrt(gap);
    if (distance < RayTMin() || distance > RayTCurrent())
        return;
    SphereHit hit = {(offset + distance * ObjectRayDirection()) / sphere.radius, PrimitiveIndex()};
    ReportHit(distance, 0, hit);
}

[shader("closesthit")]
void touch_sphere(inout Surface surface, SphereHit hit) {
    surface.normal = hit.normal;
    surface.distance = RayTCurrent();
    surface.colour = spheres[hit.index].colour;
    surface.gloss = spheres[hit.index].gloss;
}

[shader("miss")]
void see_sky(inout Surface surface) {
    surface.distance = -1;
    surface.colour = lerp(float3(0.9, 0.92, 1), float3(0.25, 0.45, 0.9), saturate(2 * WorldRayDirection().y));
}

Surface look(float3 origin, float3 direction) {
    RayDesc ray = {origin, 0.01, direction, 1000};
    Surface surface = (Surface)0;
    TraceRay(scene, RAY_FLAG_FORCE_OPAQUE, 0xFF, 0, 0, 0, ray, surface);
    return surface;
}

float3 light_along(float3 origin, float3 direction) {
    float3 light = 0;
    float share = 1;
    for (uint bounce = 0; bounce < 4 && share > 0; bounce++) {
        Surface surface = look(origin, direction);
        if (surface.distance < 0)
            return light + share * surface.colour;
        origin += surface.distance * direction;
        float sun = look(origin, to_sun).distance < 0 ? saturate(dot(surface.normal, to_sun)) : 0;
        light += share * (1 - surface.gloss) * (0.2 + 0.8 * sun) * surface.colour;
        share *= surface.gloss;
        direction = reflect(direction, surface.normal);
    }
    return light;
}

[shader("raygeneration")]
void render() {
    uint2 pixel = DispatchRaysIndex().xy;
    float2 size = DispatchRaysDimensions().xy;
    float3 sum = 0;
    for (uint i = 0; i < 4; i++) {
        float2 place = (pixel + 0.25 + 0.5 * float2(i % 2, i / 2) - size / 2) / size.y;
        sum += light_along(float3(0, 1.8, -7), normalize(float3(place.x, -0.2 - place.y, 1.6)));
    }
    picture[pixel] = float4(pow(sum / 4, 1 / 2.2), 1);
}
