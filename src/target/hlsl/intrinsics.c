/* Operations that HLSL has as built-in functions and methods. */
#include "target/hlsl/writer.h"

/* They take the operands in order. */
/* clang-format off */
static const char *const functions[IR_OP_COUNT] = {
    [IR_SELECT] = "select", [IR_AND] = "and", [IR_OR] = "or", [IR_ANY] = "any", [IR_ALL] = "all",
    [IR_ABSOLUTE] = "abs", [IR_SIGN] = "sign", [IR_MINIMUM] = "min", [IR_MAXIMUM] = "max", [IR_CLAMP] = "clamp",
    [IR_IS_NAN] = "isnan", [IR_IS_INFINITE] = "isinf",
    [IR_COUNT_BITS] = "countbits", [IR_REVERSE_BITS] = "reversebits", [IR_LOWEST_BIT] = "firstbitlow",
    [IR_HIGHEST_BIT] = "firstbithigh", [IR_PACK_HALF] = "f32tof16", [IR_UNPACK_HALF] = "f16tof32",
    [IR_FLOOR] = "floor", [IR_CEILING] = "ceil", [IR_TRUNCATE] = "trunc", [IR_ROUND] = "round", [IR_FRACTION] = "frac",
    [IR_SATURATE] = "saturate", [IR_SQRT] = "sqrt", [IR_INVERSE_SQRT] = "rsqrt", [IR_EXP] = "exp", [IR_EXP2] = "exp2",
    [IR_LOG] = "log", [IR_LOG2] = "log2", [IR_POWER] = "pow", [IR_SIN] = "sin", [IR_COS] = "cos", [IR_TAN] = "tan",
    [IR_ASIN] = "asin", [IR_ACOS] = "acos", [IR_ATAN] = "atan", [IR_ATAN2] = "atan2", [IR_SINH] = "sinh",
    [IR_COSH] = "cosh", [IR_TANH] = "tanh", [IR_MULTIPLY_ADD] = "mad", [IR_FUSED_MULTIPLY_ADD] = "mad",
    [IR_MIX] = "lerp", [IR_STEP] = "step", [IR_SMOOTH_STEP] = "smoothstep",
    [IR_DOT] = "dot", [IR_CROSS] = "cross", [IR_LENGTH] = "length", [IR_DISTANCE] = "distance",
    [IR_NORMALIZE] = "normalize", [IR_REFLECT] = "reflect", [IR_REFRACT] = "refract", [IR_FACE_FORWARD] = "faceforward",
    [IR_MATRIX_PRODUCT] = "mul", [IR_TRANSPOSE] = "transpose", [IR_DETERMINANT] = "determinant",
    [IR_NON_UNIFORM] = "NonUniformResourceIndex", [IR_IS_RESIDENT] = "CheckAccessFullyMapped",
    [IR_DERIVATIVE_X] = "ddx", [IR_DERIVATIVE_Y] = "ddy",
    [IR_INTERPOLATE_AT_CENTROID] = "EvaluateAttributeCentroid", [IR_INTERPOLATE_AT_SAMPLE] = "EvaluateAttributeAtSample",
    [IR_INTERPOLATE_AT_OFFSET] = "EvaluateAttributeSnapped", [IR_INPUT_AT_VERTEX] = "GetAttributeAtVertex",
    [IR_WAVE_IS_FIRST_LANE] = "WaveIsFirstLane", [IR_WAVE_ANY] = "WaveActiveAnyTrue",
    [IR_WAVE_ALL] = "WaveActiveAllTrue", [IR_WAVE_ALL_EQUAL] = "WaveActiveAllEqual",
    [IR_WAVE_BALLOT] = "WaveActiveBallot", [IR_WAVE_COUNT_BITS] = "WaveActiveCountBits",
    [IR_WAVE_PREFIX_COUNT_BITS] = "WavePrefixCountBits", [IR_WAVE_REDUCE] = "WaveActive",
    [IR_WAVE_PREFIX] = "WavePrefix", [IR_WAVE_MULTI_PREFIX] = "WaveMultiPrefix", [IR_WAVE_MATCH] = "WaveMatch",
    [IR_WAVE_READ_FIRST] = "WaveReadLaneFirst", [IR_WAVE_READ_LANE] = "WaveReadLaneAt",
    [IR_QUAD_READ_LANE] = "QuadReadLaneAt", [IR_QUAD_SWAP] = "QuadReadAcross", [IR_QUAD_ANY] = "QuadAny",
    [IR_QUAD_ALL] = "QuadAll",
    [IR_SET_MESH_COUNTS] = "SetMeshOutputCounts", [IR_DISPATCH_MESH] = "DispatchMesh",
    [IR_CALL_SHADER] = "CallShader", [IR_REPORT_HIT] = "ReportHit", [IR_IGNORE_HIT] = "IgnoreHit",
    [IR_ACCEPT_HIT_AND_END_SEARCH] = "AcceptHitAndEndSearch", [IR_READ_CLOCK] = "vk::ReadClock",
};

static const char *const patterns[IR_OP_COUNT] = {
    [IR_DISCARD] = "discard",
    [IR_SAMPLE_POSITION] = "$0.GetSamplePosition($1)",
    [IR_TARGET_SAMPLE_COUNT] = "GetRenderTargetSampleCount()",
    [IR_TARGET_SAMPLE_POSITION] = "GetRenderTargetSamplePosition($0)",
    [IR_END_STRIP] = "$0.RestartStrip()",
    [IR_QUERY_PROCEED] = "$0.Proceed()",
    [IR_QUERY_ABORT] = "$0.Abort()",
    [IR_QUERY_COMMIT_TRIANGLE] = "$0.CommitNonOpaqueTriangleHit()",
    [IR_QUERY_COMMIT_PROCEDURAL] = "$0.CommitProceduralPrimitiveHit($1)",
};

/* A ray query has these as methods. From the origin in object space on, they start with Candidate or Committed. */
static const char *const system_values[SYSTEM_COUNT] = {
    [SYSTEM_IS_HELPER_LANE] = "IsHelperLane", [SYSTEM_LANE_INDEX] = "WaveGetLaneIndex",
    [SYSTEM_LANE_COUNT] = "WaveGetLaneCount", [SYSTEM_WAVE_INDEX] = "GetGroupWaveIndex",
    [SYSTEM_WAVE_COUNT] = "GetGroupWaveCount", [SYSTEM_LAUNCH_INDEX] = "DispatchRaysIndex",
    [SYSTEM_LAUNCH_SIZE] = "DispatchRaysDimensions", [SYSTEM_HIT_KIND] = "HitKind", [SYSTEM_RAY_FLAGS] = "RayFlags",
    [SYSTEM_RAY_T_MINIMUM] = "RayTMin", [SYSTEM_RAY_T] = "RayTCurrent", [SYSTEM_WORLD_RAY_ORIGIN] = "WorldRayOrigin",
    [SYSTEM_WORLD_RAY_DIRECTION] = "WorldRayDirection", [SYSTEM_OBJECT_RAY_ORIGIN] = "ObjectRayOrigin",
    [SYSTEM_OBJECT_RAY_DIRECTION] = "ObjectRayDirection", [SYSTEM_OBJECT_TO_WORLD] = "ObjectToWorld4x3",
    [SYSTEM_WORLD_TO_OBJECT] = "WorldToObject4x3", [SYSTEM_HIT_INSTANCE_INDEX] = "InstanceIndex",
    [SYSTEM_HIT_INSTANCE_ID] = "InstanceID", [SYSTEM_HIT_GEOMETRY_INDEX] = "GeometryIndex",
    [SYSTEM_HIT_PRIMITIVE_INDEX] = "PrimitiveIndex", [SYSTEM_HIT_GROUP_OFFSET] = "InstanceContributionToHitGroupIndex",
    [SYSTEM_HIT_BARYCENTRICS] = "TriangleBarycentrics", [SYSTEM_HIT_IS_FRONT_FACE] = "TriangleFrontFace",
};
/* clang-format on */

const char *hlsl_function_of(IrOp op) {
    return functions[op];
}

static Form query_form(Printer *printer, const IrValue *query) {
    bool is_candidate = query->op == IR_QUERY_CANDIDATE;
    switch (query->immediate) {
    case SYSTEM_HIT_TYPE: return postfix_form(is_candidate ? "$0.CandidateType()" : "$0.CommittedStatus()");
    case SYSTEM_RAY_T: return postfix_form(is_candidate ? "$0.CandidateTriangleRayT()" : "$0.CommittedRayT()");
    case SYSTEM_HIT_IS_OPAQUE: return prefix_form("!$0.CandidateProceduralPrimitiveNonOpaque()");
    default: break;
    }
    const char *hit = query->immediate < SYSTEM_OBJECT_RAY_ORIGIN ? "" : is_candidate ? "Candidate" : "Committed";
    return postfix_form(format_string(printer->arena, "$0.%s%s()", hit, system_values[query->immediate]));
}

static Form trace_form(Printer *printer, const IrValue *trace) {
    bool is_new;
    const char *name = hlsl_helper_name(printer, "ray_from", &is_new);
    if (is_new)
        printer_define(printer,
                       "RayDesc %s(float3 origin, float least_t, float3 direction, float greatest_t) {\n"
                       "    RayDesc ray = {origin, least_t, direction, greatest_t};\n    return ray;\n}",
                       name);
    return postfix_form(format_string(printer->arena,
                                      trace->op == IR_TRACE_RAY
                                          ? "TraceRay($0, $1, $2, $3, $4, $5, %s($6, $7, $8, $9), $a)"
                                          : "$0.TraceRayInline($1, $2, $3, %s($4, $5, $6, $7))",
                                      name));
}

static Form size_form(Printer *printer, const IrType *buffer) {
    const char *type = printer_type(printer, buffer);
    bool is_new;
    const char *name = hlsl_helper_name(printer, "size_of", &is_new);
    if (printer_is_new(printer, type))
        printer_define(printer,
                       "uint %s(%s bytes) {\n    uint size;\n    bytes.GetDimensions(size);\n    return size;\n}", name,
                       type);
    return postfix_form(format_string(printer->arena, "%s($0)", name));
}

/* HLSL's own barriers order device memory for the whole device, which is never too little. */
static Form barrier_form(Printer *printer, uint64_t barrier) {
    const char *memory = !(barrier & BARRIER_DEVICE_MEMORY) ? "Group"
                         : barrier & BARRIER_GROUP_MEMORY   ? "All"
                                                            : "Device";
    return postfix_form(
        format_string(printer->arena, "%sMemoryBarrier%s()", memory, barrier & BARRIER_WAIT ? "WithGroupSync" : ""));
}

/* The part of the function's name that the immediate picks. NULL if HLSL has no such function. */
static const char *variant_of(const IrValue *value) {
    static const char *const combinations[] = {"Sum", "Product", "Min", "Max", "BitAnd", "BitOr", "BitXor", NULL};
    static const char *const derivatives[] = {"", "_coarse", "_fine"}, *const directions[] = {NULL, "X", "Y",
                                                                                              "Diagonal"};
    switch (value->op) {
    case IR_DERIVATIVE_X:
    case IR_DERIVATIVE_Y: return derivatives[value->immediate];
    case IR_QUAD_SWAP: return directions[value->immediate];
    case IR_WAVE_PREFIX: return value->immediate <= COMBINE_MULTIPLY ? combinations[value->immediate] : NULL;
    case IR_WAVE_REDUCE:
    case IR_WAVE_MULTI_PREFIX: return combinations[value->immediate];
    default: return "";
    }
}

static Form bit_cast_form(Printer *printer, const IrType *type) {
    static const char *const names[] = {
        [CLASS_SIGNED] = "asint", [CLASS_UNSIGNED] = "asuint", [CLASS_FLOAT] = "asfloat"};
    return postfix_form(format_string(printer->arena, "%s%s($0)", names[scalar_info[type->scalar].class],
                                      scalar_bits(type->scalar) == 16 ? "16" : ""));
}

/* Some functions give an int or a uint whatever they take. "No bit" must stay all ones as it widens. */
static Form call_form(Printer *printer, const IrValue *value, const char *call) {
    ScalarKind scalar = value->type->scalar;
    bool finds_bit = value->op == IR_LOWEST_BIT || value->op == IR_HIGHEST_BIT;
    if (finds_bit && scalar_bits(scalar) == 64)
        call =
            format_string(printer->arena, "%s(%s)",
                          printer_type(printer, ir_type_with_scalar(printer->module, value->type, SCALAR_I32)), call);
    bool converts =
        value->op == IR_SIGN ? scalar != SCALAR_I32 : (finds_bit || value->op == IR_COUNT_BITS) && scalar != SCALAR_U32;
    return postfix_form(converts ? format_string(printer->arena, "$T(%s)", call) : call);
}

static Form print_form(Printer *printer, const IrValue *print) {
    return postfix_form(format_string(printer->arena, "printf(%s%s)",
                                      printer_quote(printer, print->name->text, print->name->length),
                                      print->operand_count ? ", $*" : ""));
}

Form hlsl_intrinsic_form(Printer *printer, const IrValue *value) {
    switch (value->op) {
    case IR_BARRIER: return barrier_form(printer, value->immediate);
    case IR_BUFFER_LENGTH: return size_form(printer, value->operands[0]->type);
    case IR_BITCAST: return bit_cast_form(printer, value->type);
    case IR_HEAP_HANDLE:
        return postfix_form(value->type->resource.kind == RESOURCE_SAMPLER ? "SamplerDescriptorHeap[$0]"
                                                                           : "ResourceDescriptorHeap[$0]");
    case IR_SYSTEM_VALUE:
        return postfix_form(system_values[value->immediate]
                                ? format_string(printer->arena, "%s()", system_values[value->immediate])
                                : NULL);
    case IR_QUERY_CANDIDATE:
    case IR_QUERY_COMMITTED: return query_form(printer, value);
    case IR_TRACE_RAY:
    case IR_QUERY_TRACE: return trace_form(printer, value);
    case IR_PRINT: return print_form(printer, value);
    default: break;
    }
    if (value->op == IR_FUSED_MULTIPLY_ADD && value->type->scalar == SCALAR_F64)
        return postfix_form("fma($*)");
    if (!functions[value->op] || !variant_of(value))
        return postfix_form(patterns[value->op]);
    return call_form(printer, value,
                     format_string(printer->arena, "%s%s($*)", functions[value->op], variant_of(value)));
}
