// Run on the CPU by test_optix.py, against the stand-in optix_device.h beside it.
struct Corner {
    float2 place;
    int side;
};

struct Hit {
    bool is_inside;
    Corner corner;
    uint1x2 marks;
    float weights[1];
};

struct Small {
    uint words[7];
    bool was_ignored;
    double distance;
};

struct Large {
    uint words[40];
};

RaytracingAccelerationStructure scene;
RWStructuredBuffer<uint> result;

[shader("raygeneration")]
void cast() {
    RayDesc ray = {float3(1, 2, 3), 0.5, float3(4, 5, 6), 100};
    Small small = (Small)0;
    small.distance = 0.1L;
    TraceRay(scene, RAY_FLAG_NONE, 0xFF, 0, 1, 0, ray, small);
    for (uint i = 0; i < 7; i++)
        result[i] = small.words[i];
    result[7] = small.was_ignored;
    result[8] = small.distance == 0.1L + 4;
    Large large = (Large)3;
    TraceRay(scene, RAY_FLAG_NONE, 0, 0, 1, 0, ray, large);
    CallShader(0, large);
    result[9] = large.words[39];
}

[shader("intersection")]
void meet() {
    Hit hit = {true, -0.0, 1e30, -3, 41, 42, 0.1};
    if (!ReportHit(2, 0, hit))
        ReportHit(4, 9, hit);
}

void judge(inout Small small) {
    if (HitKind() == 0) {
        small.was_ignored = true;
        IgnoreHit();
    }
}

[shader("anyhit")]
void filter(inout Small small, Hit hit) {
    judge(small);
    small.distance += RayTCurrent();
}

[shader("closesthit")]
void shade(inout Small small, Hit hit, uniform uint bonus) {
    uint words[7] = {hit.is_inside + bonus, asuint(hit.corner.place), hit.corner.side, hit.marks, asuint(hit.weights[0])};
    small.words = words;
    small.words[0] += ObjectToWorld3x4()[1][3] + ObjectRayOrigin().z;
}

[shader("miss")]
void escape(inout Large large) {
    large.words[39] += WorldRayDirection().y;
}

[shader("callable")]
void twice(inout Large large) {
    large.words[39] *= 2;
}
