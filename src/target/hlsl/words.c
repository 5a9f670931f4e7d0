/* The names that HLSL keeps for itself. */
#include "base/word_list.h"
#include "target/hlsl/writer.h"

const char hlsl_reserved_words[] =
    "asm auto break case catch cbuffer centroid char class column_major const const_cast continue decltype default delete "
    "discard do dynamic_cast else enum explicit export extern false for friend globallycoherent goto groupshared if in "
    "inline inout interface line lineadj linear long matrix mutable namespace new nointerpolation noperspective "
    "operator out packoffset point precise private protected public register reinterpret_cast reordercoherent return "
    "row_major sampler sampler_state shared short signed sizeof snorm static static_assert static_cast string struct switch "
    "tbuffer technique technique10 technique11 template this throw triangle triangleadj true try typedef typeid typename uniform "
    "union unorm unsigned using vector virtual void volatile wchar_t while defined "
    "_Alignas _Alignof _Atomic _Bool _Complex _Generic _Imaginary _Noreturn _Pragma _Static_assert _Thread_local "
    "int8_t4_packed uint8_t4_packed std "
    "AppendStructuredBuffer BuiltInTriangleIntersectionAttributes ConstantBuffer ConsumeStructuredBuffer "
    "FeedbackTexture2D FeedbackTexture2DArray InputPatch LineStream OutputPatch PointStream RayDesc RayQuery "
    "RaytracingAccelerationStructure ResourceDescriptorHeap SamplerComparisonState SamplerDescriptorHeap SamplerState "
    "SubpassInput SubpassInputMS TextureBuffer TriangleStream UAV_MEMORY GROUP_SHARED_MEMORY NODE_INPUT_MEMORY "
    "NODE_OUTPUT_MEMORY ALL_MEMORY GROUP_SYNC GROUP_SCOPE DEVICE_SCOPE REORDER_SCOPE";

static const char *const scalars[] = {"bool",      "int",        "uint",       "dword",    "half",     "float",
                                      "double",    "min10float", "min16float", "min12int", "min16int", "min16uint",
                                      "int16_t",   "int32_t",    "int64_t",    "uint16_t", "uint32_t", "uint64_t",
                                      "float16_t", "float32_t",  "float64_t"};

static const char *const resources[] = {
    "Buffer",         "ByteAddressBuffer", "StructuredBuffer", "Texture1D", "Texture1DArray", "Texture2D",
    "Texture2DArray", "Texture2DMS",       "Texture2DMSArray", "Texture3D", "TextureCube",    "TextureCubeArray"};

/* Of predefined constants. */
static const char *const prefixes[] = {
    "RAY_FLAG",  "RAYQUERY_FLAG",     "COMMITTED_",        "CANDIDATE_",
    "HIT_KIND_", "SAMPLER_FEEDBACK_", "STATE_OBJECT_FLAG", "RAYTRACING_PIPELINE_FLAG"};

static const char functions[] =
    " abort abs acos all and any asin atan atan2 ceil clamp clip cos cosh countbits cross ddx ddx_coarse ddx_fine "
    "ddy ddy_coarse ddy_fine degrees determinant distance dot dot2add dst exp exp2 f16tof32 f32tof16 faceforward "
    "firstbithigh firstbitlow floor fmod frac frexp fwidth isfinite isinf isnan isnormal ldexp length lerp lit log "
    "log10 log2 mad max min modf msad4 mul normalize or pow printf radians rcp reflect refract reversebits round "
    "rsqrt saturate select sign sin sincos sinh smoothstep source_mark sqrt step tan tanh transpose trunc tex1D "
    "tex2D tex3D texCUBE AcceptHitAndEndSearch AddUint64 Barrier CallShader CheckAccessFullyMapped D3DCOLORtoUBYTE4 "
    "DispatchMesh GeometryIndex HitKind IgnoreHit InstanceID InstanceIndex IsHelperLane NonUniformResourceIndex "
    "ObjectRayDirection ObjectRayOrigin PrimitiveIndex QuadAll QuadAny RayFlags RayTCurrent RayTMin ReportHit "
    "SetMeshOutputCounts TraceRay WorldRayDirection WorldRayOrigin ";

static const char *const function_prefixes[] = {"AllMemoryBarrier",
                                                "DeviceMemoryBarrier",
                                                "DispatchRays",
                                                "EvaluateAttribute",
                                                "GetAttributeAtVertex",
                                                "GetGroupWave",
                                                "GetRenderTargetSample",
                                                "GroupMemoryBarrier",
                                                "Interlocked",
                                                "ObjectToWorld",
                                                "QuadRead",
                                                "WaveActive",
                                                "WaveGetLane",
                                                "WaveIsFirstLane",
                                                "WaveMatch",
                                                "WaveMultiPrefix",
                                                "WavePrefix",
                                                "WaveReadLane",
                                                "WorldToObject",
                                                "dot4add_",
                                                "pack_clamp_",
                                                "pack_s8",
                                                "pack_u8",
                                                "unpack_s8",
                                                "unpack_u8"};

static bool is_dimension(char character) {
    return character >= '1' && character <= '4';
}

static bool is_numeric_type(const char *word) {
    for (size_t i = 0; i < COUNT_OF(scalars); i++) {
        const char *rest = after_prefix(word, scalars[i]);
        if (rest && is_dimension(*rest))
            rest += rest[1] == 'x' && is_dimension(rest[2]) ? 3 : 1;
        if (rest && !*rest)
            return true;
    }
    return false;
}

static bool is_resource_type(const char *word) {
    const char *rest = after_prefix(word, "RW");
    rest = rest ? rest : after_prefix(word, "RasterizerOrdered");
    for (size_t i = 0; i < COUNT_OF(resources); i++)
        if (strcmp(rest ? rest : word, resources[i]) == 0)
            return true;
    return false;
}

bool hlsl_is_reserved(const char *word) {
    if (*word >= 'a')
        return is_numeric_type(word);
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (after_prefix(word, prefixes[i]))
            return true;
    return is_resource_type(word);
}

bool hlsl_is_built_in_function(const Name *name) {
    for (size_t i = 0; i < COUNT_OF(function_prefixes); i++)
        if (after_prefix(name->text, function_prefixes[i]))
            return true;
    return is_in_word_list(functions, name->text);
}
