/* As much of OptiX's device functions as rays.hlsl needs. The scene is one procedural primitive, which a ray meets
 * unless its mask is 0. */
extern "C" {
#define PROGRAM __global__ void
PROGRAM __intersection__meet();
PROGRAM __anyhit__filter();
PROGRAM __closesthit__shade();
PROGRAM __miss__escape();
}

static struct {
    float3 origin, direction;
    float t;
    unsigned kind, attributes[8], *payload[32];
    bool is_ignored, has_hit;
    void (*callable)(void *);
} state;

#define ATTRIBUTE(n) \
    inline unsigned optixGetAttribute_##n() { return state.attributes[n]; }
#define PAYLOAD(n)                                                     \
    inline unsigned optixGetPayload_##n() { return *state.payload[n]; } \
    inline void optixSetPayload_##n(unsigned word) { *state.payload[n] = word; }
ATTRIBUTE(0) ATTRIBUTE(1) ATTRIBUTE(2) ATTRIBUTE(3) ATTRIBUTE(4) ATTRIBUTE(5) ATTRIBUTE(6)
PAYLOAD(0) PAYLOAD(1) PAYLOAD(2) PAYLOAD(3) PAYLOAD(4) PAYLOAD(5) PAYLOAD(6) PAYLOAD(7) PAYLOAD(8) PAYLOAD(9)

inline unsigned optixGetHitKind() { return state.kind; }
inline float optixGetRayTmax() { return state.t; }
inline float3 optixGetWorldRayOrigin() { return state.origin; }
inline float3 optixGetWorldRayDirection() { return state.direction; }
inline float3 optixTransformPointFromWorldToObjectSpace(float3 point) { return {point.x, point.y, 10 * point.z}; }
inline void optixIgnoreIntersection() { state.is_ignored = true; }

inline void optixGetObjectToWorldTransformMatrix(float *matrix) {
    for (int i = 0; i < 12; i++)
        matrix[i] = 100 * i;
}

inline unsigned long long optixGetSbtDataPointer() {
    static unsigned record = 5000;
    return (unsigned long long)&record;
}

template <class Result, class Data> Result optixDirectCall(unsigned, Data *data) { state.callable(data); }

template <class... Words> bool optixReportIntersection(float t, unsigned kind, Words... words) {
    unsigned given[] = {words...};
    memcpy(state.attributes, given, sizeof given);
    state.t = t;
    state.kind = kind;
    state.is_ignored = false;
    __anyhit__filter();
    state.has_hit |= !state.is_ignored;
    return !state.is_ignored;
}

template <class... Words>
void optixTrace(unsigned long long, float3 origin, float3 direction, float, float, float, unsigned mask, unsigned,
                unsigned, unsigned, unsigned, Words &...words) {
    unsigned *given[] = {&words...};
    memcpy(state.payload, given, sizeof given);
    state.origin = origin;
    state.direction = direction;
    state.has_hit = false;
    if (mask)
        __intersection__meet();
    state.has_hit ? __closesthit__shade() : __miss__escape();
}
