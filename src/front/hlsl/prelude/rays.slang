// What Slang adds to HLSL's ray tracing.

#define MOTION OpCapability RayTracingMotionBlurNV; OpExtension "SPV_NV_ray_tracing_motion_blur"
#define SPHERES OpCapability RayTracingSpheresGeometryNV; OpExtension "SPV_NV_linear_swept_spheres"
#define SWEPT OpCapability RayTracingLinearSweptSpheresGeometryNV; OpExtension "SPV_NV_linear_swept_spheres"
#define RAY $ray.Origin $ray.TMin $ray.Direction $ray.TMax
#define TRACE_PARAMETERS RaytracingAccelerationStructure scene, uint flags, uint mask, uint offset, uint stride, uint miss
#define TRACE_OPERANDS $scene $flags $mask $offset $stride $miss RAY

// The variables through which SPIR-V passes a T to another shader.
struct __Passed<T> {
#ifdef FOR_SPIRV
    [[vk::ext_storage_class(5338)]] static T payload;
    [[vk::ext_storage_class(5385)]] static T attributes;
#else
    static T payload, attributes;
#endif
}

void TraceMotionRay<T>(TRACE_PARAMETERS, RayDesc ray, float time, inout T payload) {
    __Passed<T>.payload = payload;
    spirv_asm { MOTION; OpTraceRayMotionNV TRACE_OPERANDS $time &__Passed<T>.payload };
    payload = __Passed<T>.payload;
}

float3[3] __corners(BuiltInTrianglePositions triangle) { return {triangle.p0, triangle.p1, triangle.p2}; }
float3 HitTriangleVertexPosition(uint index) { return __corners(TriangleObjectPositions())[index]; }
int GetClusterID() { return ClusterID(); }

#define BUILT_IN(T, name, features, spirv, optix) \
    T name() { \
        __target_switch { \
        case cuda: __intrinsic_asm optix; \
        default: return spirv_asm { features; result:$$ T = OpLoad builtin(spirv:T) }; \
        } \
    }

BUILT_IN(float, RayCurrentTime, MOTION, CurrentRayTimeNV, "optixGetRayTime")
BUILT_IN(bool, IsSphereHit, SPHERES, HitIsSphereNV, "(optixGetPrimitiveType() == OPTIX_PRIMITIVE_TYPE_SPHERE)")
BUILT_IN(bool, IsLssHit, SWEPT, HitIsLSSNV, "(optixGetPrimitiveType() == OPTIX_PRIMITIVE_TYPE_ROUND_LINEAR)")

// Each takes the instructions that give the centres and the radii.
#define SPHERE(centre, radius) \
    return spirv_asm { SPHERES; %c:$$float3 = centre; %r:$$float = radius; result:$$float4 = OpCompositeConstruct %c %r };
#define ENDS(centres, radii) \
    let c = spirv_asm { SWEPT; result:$$float3[2] = centres }; \
    let r = spirv_asm { result:$$float[2] = radii }; \
    return float2x4(c[0], r[0], c[1], r[1]);

float4 GetSpherePositionAndRadius() {
    SPHERE(OpLoad builtin(HitSpherePositionNV:float3), OpLoad builtin(HitSphereRadiusNV:float))
}

float2x4 GetLssPositionsAndRadii() {
    ENDS(OpLoad builtin(HitLSSPositionsNV:float3[2]), OpLoad builtin(HitLSSRadiiNV:float[2]))
}

#define ALIAS(T, hit, name, original) T hit##name() { return this.hit##original(); }
#define ASK(what, which) OpRayQueryGetIntersection##what##NV &this which
#define OF_HIT(hit, which, isSphere, isSwept) \
    ALIAS(int, hit, RayInstanceCustomIndex, InstanceID) \
    ALIAS(int, hit, RayInstanceId, InstanceIndex) \
    ALIAS(uint, hit, RayInstanceShaderBindingTableRecordOffset, InstanceContributionToHitGroupIndex) \
    ALIAS(int, hit, RayGeometryIndex, GeometryIndex) \
    ALIAS(int, hit, RayPrimitiveIndex, PrimitiveIndex) \
    ALIAS(float2, hit, RayBarycentrics, TriangleBarycentrics) \
    ALIAS(bool, hit, RayFrontFace, TriangleFrontFace) \
    ALIAS(float3, hit, RayObjectRayOrigin, ObjectRayOrigin) \
    ALIAS(float3, hit, RayObjectRayDirection, ObjectRayDirection) \
    ALIAS(float4x3, hit, RayObjectToWorld, ObjectToWorld4x3) \
    ALIAS(float4x3, hit, RayWorldToObject, WorldToObject4x3) \
    float3[3] hit##GetIntersectionTriangleVertexPositions() { \
        return __corners(this.hit##TriangleObjectPositions()); \
    } \
    float4 hit##SphereObjectPositionAndRadiusNV() { \
        SPHERE(ASK(SpherePosition, which), ASK(SphereRadius, which)) \
    } \
    float2x4 hit##LssObjectPositionsAndRadiiNV() { ENDS(ASK(LSSPositions, which), ASK(LSSRadii, which)) } \
    float hit##LssHitParameterNV() { return spirv_asm { SWEPT; result:$$float = ASK(LSSHitValue, which) }; } \
    bool isSphere() { return spirv_asm { SPHERES; result:$$bool = OpRayQueryIsSphereHitNV &this which }; } \
    bool isSwept() { return spirv_asm { SWEPT; result:$$bool = OpRayQueryIsLSSHitNV &this which }; }

extension<let flags : uint> RayQuery<flags> {
    OF_HIT(Candidate, 0, CandidateIsNonOpaqueSphereNV, CandidateIsNonOpaqueLssNV)
    OF_HIT(Committed, 1, CommittedIsSphereNV, CommittedIsLssNV)
}

typealias HitObject = dx::HitObject;

void ReorderThread(HitObject hit) { dx::MaybeReorderThread(hit); }
void ReorderThread(uint hint, uint bits) { dx::MaybeReorderThread(hint, bits); }
void ReorderThread(HitObject hit, uint hint, uint bits) { dx::MaybeReorderThread(hit, hint, bits); }

#define HIT_PARAMETERS RaytracingAccelerationStructure scene, uint instance, uint geometry, uint primitive, uint kind
#define RECORD(features, opcode, rest) \
    __Passed<T>.attributes = attributes; \
    return spirv_asm { \
        features; \
        result:$$This = opcode $scene $instance $primitive $geometry $kind rest &__Passed<T>.attributes \
    };

// In spirv_asm, a hit object that is a result or a value stands for the instruction's first operand.
extension HitObject {
    static This MakeNop() { return dx::HitObject::MakeNop(); }
    static This MakeMiss(uint miss, RayDesc ray) { return dx::HitObject::MakeMiss(0, miss, ray); }
    static This MakeMiss(uint flags, uint miss, RayDesc ray) { return dx::HitObject::MakeMiss(flags, miss, ray); }
    static This FromRayQuery<let flags : uint>(RayQuery<flags> query) { return dx::HitObject::FromRayQuery(query); }
    static void Invoke<T>(This hit, inout T payload) { dx::HitObject::Invoke(hit, payload); }
    static void Invoke<T>(RaytracingAccelerationStructure scene, This hit, inout T payload) { Invoke(hit, payload); }

    static This FromRayQuery<let flags : uint, T>(RayQuery<flags> query, uint kind, T attributes) {
        return dx::HitObject::FromRayQuery(query, kind, attributes);
    }

    static This TraceRay<T>(TRACE_PARAMETERS, RayDesc ray, inout T payload) {
        return dx::HitObject::TraceRay(scene, flags, mask, offset, stride, miss, ray, payload);
    }

    static This TraceMotionRay<T>(TRACE_PARAMETERS, RayDesc ray, float time, inout T payload) {
        __Passed<T>.payload = payload;
        let hit = spirv_asm { MOTION; result:$$This = OpHitObjectTraceRayMotionEXT TRACE_OPERANDS $time &__Passed<T>.payload };
        payload = __Passed<T>.payload;
        return hit;
    }

    static This MakeMotionMiss(uint miss, RayDesc ray, float time) {
        return spirv_asm { MOTION; result:$$This = OpHitObjectRecordMissMotionEXT 0 $miss RAY $time };
    }

    static This MakeHit<T>(HIT_PARAMETERS, uint offset, uint stride, RayDesc ray, T attributes) {
        RECORD(, OpHitObjectRecordHitNV, $offset $stride RAY)
    }

    static This MakeHit<T>(uint record, HIT_PARAMETERS, RayDesc ray, T attributes) {
        RECORD(, OpHitObjectRecordHitWithIndexNV, $record RAY)
    }

    static This MakeMotionHit<T>(HIT_PARAMETERS, uint offset, uint stride, RayDesc ray, float time, T attributes) {
        RECORD(MOTION, OpHitObjectRecordHitMotionNV, $offset $stride RAY $time)
    }

    static This MakeMotionHit<T>(uint record, HIT_PARAMETERS, RayDesc ray, float time, T attributes) {
        RECORD(MOTION, OpHitObjectRecordHitWithIndexMotionNV, $record RAY $time)
    }

    T GetAttributes<T>() { T attributes; this.GetAttributes(attributes); return attributes; }
    float4x3 GetObjectToWorld() { return this.GetObjectToWorld4x3(); }
    float4x3 GetWorldToObject() { return this.GetWorldToObject4x3(); }
    float GetCurrentTime() { return spirv_asm { MOTION; result:$$float = OpHitObjectGetCurrentTimeEXT $this }; }
    uint2 GetShaderRecordBufferHandle() { return spirv_asm { result:$$uint2 = OpHitObjectGetShaderRecordBufferHandleEXT $this }; }
    bool IsSphereHit() { return spirv_asm { SPHERES; result:$$bool = OpHitObjectIsSphereHitNV $this }; }
    bool IsLssHit() { return spirv_asm { SWEPT; result:$$bool = OpHitObjectIsLSSHitNV $this }; }
    float4 GetSpherePositionAndRadius() { SPHERE(OpHitObjectGetSpherePositionNV $this, OpHitObjectGetSphereRadiusNV $this) }
    float2x4 GetLssPositionsAndRadii() { ENDS(OpHitObjectGetLSSPositionsNV $this, OpHitObjectGetLSSRadiiNV $this) }

    RayDesc GetRayDesc() {
        return {this.GetWorldRayOrigin(), this.GetRayTMin(), this.GetWorldRayDirection(), this.GetRayTCurrent()};
    }
}
