/* The operations that are built-in functions. */
#include "target/glsl/target.h"

typedef struct Function {
    const char *pattern;
    GlslFeature feature;
} Function;

/* clang-format off */
#define CORE(op, pattern) [IR_##op] = {pattern, FEATURE_CORE}
#define WITH(op, pattern, feature) [IR_##op] = {pattern, FEATURE_##feature}

static const Function functions[IR_OP_COUNT] = {
    CORE(ABSOLUTE, "abs($0)"), CORE(SIGN, "sign($0)"), CORE(MINIMUM, "min($*)"), CORE(MAXIMUM, "max($*)"),
    CORE(CLAMP, "clamp($*)"), CORE(IS_NAN, "isnan($0)"), CORE(IS_INFINITE, "isinf($0)"),
    CORE(ANY, "any($0)"), CORE(ALL, "all($0)"),
    CORE(COUNT_BITS, "$T(bitCount($0))"), CORE(REVERSE_BITS, "bitfieldReverse($0)"),
    CORE(LOWEST_BIT, "$T(findLSB($0))"), CORE(HIGHEST_BIT, "$T(findMSB($0))"),
    WITH(PACK_HALF, "packHalf2x16(vec2($0, 0.0))", HALF_PACKING),
    WITH(UNPACK_HALF, "unpackHalf2x16($0).x", HALF_PACKING),
    CORE(FLOOR, "floor($0)"), CORE(CEILING, "ceil($0)"), CORE(TRUNCATE, "trunc($0)"), CORE(ROUND, "roundEven($0)"),
    CORE(FRACTION, "fract($0)"), CORE(SATURATE, "clamp($0, 0.0, 1.0)"),
    CORE(SQRT, "sqrt($0)"), CORE(INVERSE_SQRT, "inversesqrt($0)"),
    CORE(EXP, "exp($0)"), CORE(EXP2, "exp2($0)"), CORE(LOG, "log($0)"), CORE(LOG2, "log2($0)"), CORE(POWER, "pow($*)"),
    CORE(SIN, "sin($0)"), CORE(COS, "cos($0)"), CORE(TAN, "tan($0)"),
    CORE(ASIN, "asin($0)"), CORE(ACOS, "acos($0)"), CORE(ATAN, "atan($0)"), CORE(ATAN2, "atan($*)"),
    CORE(SINH, "sinh($0)"), CORE(COSH, "cosh($0)"), CORE(TANH, "tanh($0)"),
    CORE(MULTIPLY_ADD, "fma($*)"), WITH(FUSED_MULTIPLY_ADD, "fma($*)", FUSED),
    CORE(MIX, "mix($*)"), CORE(STEP, "step($*)"), CORE(SMOOTH_STEP, "smoothstep($*)"),
    CORE(DOT, "dot($*)"), CORE(CROSS, "cross($*)"), CORE(LENGTH, "length($0)"), CORE(DISTANCE, "distance($*)"),
    CORE(NORMALIZE, "normalize($0)"), CORE(REFLECT, "reflect($*)"), CORE(REFRACT, "refract($*)"),
    CORE(FACE_FORWARD, "faceforward($*)"), CORE(TRANSPOSE, "transpose($0)"), CORE(DETERMINANT, "determinant($0)"),
    WITH(IS_RESIDENT, "sparseTexelsResidentARB(int($0))", SPARSE),
    WITH(INTERPOLATE_AT_CENTROID, "interpolateAtCentroid(%s)", INTERPOLATION),
    WITH(INTERPOLATE_AT_SAMPLE, "interpolateAtSample(%s, int($1))", INTERPOLATION),
    WITH(INTERPOLATE_AT_OFFSET, "interpolateAtOffset(%s, vec2($1) / 16.0)", INTERPOLATION),
    WITH(WAVE_IS_FIRST_LANE, "subgroupElect()", WAVES),
    WITH(WAVE_ANY, "subgroupAny($0)", WAVE_VOTES),
    WITH(WAVE_ALL, "subgroupAll($0)", WAVE_VOTES),
    WITH(WAVE_ALL_EQUAL, "subgroupAllEqual($0)", WAVE_VOTES),
    WITH(WAVE_BALLOT, "subgroupBallot($0)", WAVE_BALLOTS),
    WITH(WAVE_COUNT_BITS, "subgroupBallotBitCount(subgroupBallot($0))", WAVE_BALLOTS),
    WITH(WAVE_PREFIX_COUNT_BITS, "subgroupBallotExclusiveBitCount(subgroupBallot($0))", WAVE_BALLOTS),
    WITH(WAVE_REDUCE, "subgroup%s($0)", WAVE_ARITHMETIC),
    WITH(WAVE_PREFIX, "subgroupExclusive%s($0)", WAVE_ARITHMETIC),
    WITH(WAVE_READ_FIRST, "subgroupBroadcastFirst($0)", WAVE_BALLOTS),
    WITH(WAVE_READ_LANE, "subgroupShuffle($*)", WAVE_SHUFFLES),
    WITH(QUAD_READ_LANE, "subgroupQuadBroadcast($*)", QUADS),
    WITH(QUAD_SWAP, "subgroupQuadSwap%s($0)", QUADS),
    CORE(EMIT_VERTEX, "EmitVertex()"), CORE(END_STRIP, "EndPrimitive()"),
    CORE(QUERY_TRACE, "rayQueryInitializeEXT($*)"), CORE(QUERY_PROCEED, "rayQueryProceedEXT($0)"),
    CORE(QUERY_ABORT, "rayQueryTerminateEXT($0)"), CORE(QUERY_COMMIT_TRIANGLE, "rayQueryConfirmIntersectionEXT($0)"),
    CORE(QUERY_COMMIT_PROCEDURAL, "rayQueryGenerateIntersectionEXT($*)"),
    WITH(PRINT, "debugPrintfEXT(%s)", PRINTING),
};
/* clang-format on */

static Form fill_in(Printer *printer, const char *pattern, const char *part) {
    return postfix_form(format_string(printer->arena, pattern, part));
}

static Form wave_form(Printer *printer, const IrValue *value, const char *pattern) {
    static const char *const combinations[][2] = {{"Add", "Or"},  {"Mul", "And"}, {"Min", "And"}, {"Max", "Or"},
                                                  {"And", "And"}, {"Or", "Or"},   {"Xor", "Xor"}};
    static const char *const directions[] = {"", "Horizontal", "Vertical", "Diagonal"};
    static const GlslFeature features[SCALAR_COUNT] = {
        [SCALAR_I8] = FEATURE_WAVE_BYTES,   [SCALAR_U8] = FEATURE_WAVE_BYTES,  [SCALAR_I16] = FEATURE_WAVE_SHORTS,
        [SCALAR_U16] = FEATURE_WAVE_SHORTS, [SCALAR_I64] = FEATURE_WAVE_LONGS, [SCALAR_U64] = FEATURE_WAVE_LONGS,
        [SCALAR_F16] = FEATURE_WAVE_HALVES};
    ScalarKind scalar = value->operands[0]->type->scalar;
    glsl_require(printer->state, features[scalar], value->location);
    return fill_in(printer, pattern,
                   value->op == IR_QUAD_SWAP ? directions[value->immediate]
                                             : combinations[value->immediate][scalar == SCALAR_BOOL]);
}

static Form query_form(Printer *printer, const IrValue *query) {
    /* From SYSTEM_RAY_FLAGS on. Those that start with a space ask which hit is meant. */
    static const char *const properties[] = {"RayFlags",
                                             "RayTMin",
                                             " T",
                                             "WorldRayOrigin",
                                             "WorldRayDirection",
                                             " ObjectRayOrigin",
                                             " ObjectRayDirection",
                                             " ObjectToWorld",
                                             " WorldToObject",
                                             " InstanceId",
                                             " InstanceCustomIndex",
                                             " GeometryIndex",
                                             " PrimitiveIndex",
                                             " Type",
                                             " InstanceShaderBindingTableRecordOffset",
                                             " Barycentrics",
                                             " FrontFace",
                                             "IntersectionCandidateAABBOpaque"};
    uint64_t index = query->immediate - SYSTEM_RAY_FLAGS;
    if (index >= COUNT_OF(properties))
        return (Form){0};
    if (*properties[index] != ' ')
        return fill_in(printer, "rayQueryGet%sEXT($0)", properties[index]);
    return fill_in(printer,
                   query->op == IR_QUERY_COMMITTED ? "$T(rayQueryGetIntersection%sEXT($0, true))"
                                                   : "$T(rayQueryGetIntersection%sEXT($0, false))",
                   properties[index] + 1);
}

static Form barrier_form(Printer *printer, const IrValue *barrier) {
    uint64_t kind = barrier->immediate;
    const char *fence = kind & BARRIER_DEVICE_MEMORY
                            ? (kind & BARRIER_DEVICE_SCOPE ? "memoryBarrier()" : "groupMemoryBarrier()")
                            : "memoryBarrierShared()";
    glsl_require(printer->state, FEATURE_BARRIERS, barrier->location);
    if (((Glsl *)printer->state)->entry_point->stage != STAGE_COMPUTE)
        return postfix_form("memoryBarrier()");
    return kind & BARRIER_WAIT ? fill_in(printer, "%s; barrier()", fence) : postfix_form(fence);
}

/* As in SPIR-V, the invocation goes on as a helper where the language or the Vulkan version promises that. */
static Form discard_form(Printer *printer) {
    const Options *options = printer->options;
    if (!glsl_is_vulkan(printer->state) ||
        (options->language != LANGUAGE_WGSL && options->vulkan.spirv_version < SPIRV_VERSION(1, 6)))
        return postfix_form("discard");
    glsl_require(printer->state, FEATURE_DEMOTION, printer->location);
    return postfix_form("demote");
}

/* Any derivative is at least as good as a coarse one. */
static Form derivative_form(Printer *printer, const IrValue *derivative) {
    static const char *const kinds[] = {"", "Coarse", "Fine"};
    uint64_t kind = derivative->immediate;
    if (kind == DERIVATIVE_COARSE && !glsl_has(printer->state, FEATURE_DERIVATIVE_CONTROL))
        kind = DERIVATIVE_ANY;
    if (kind != DERIVATIVE_ANY)
        glsl_require(printer->state, FEATURE_DERIVATIVE_CONTROL, derivative->location);
    return fill_in(printer, derivative->op == IR_DERIVATIVE_X ? "dFdx%s($0)" : "dFdy%s($0)", kinds[kind]);
}

/* These want the input itself, and not a local with its value. */
static Form interpolation_form(Printer *printer, const IrValue *value, const char *pattern) {
    const IrValue *input = value->operands[0]->operands[0];
    if (value->op != IR_INPUT_AT_VERTEX)
        return scalar_is_float(value->type->scalar)
                   ? fill_in(printer, pattern, printer_expression(printer, input, PRECEDENCE_ANY))
                   : postfix_form("$0");
    const char *name = glsl_use(printer->state, ir_pointer_root((IrValue *)input)->global)->name;
    const char *members = printer_expression(printer, input, PRECEDENCE_POSTFIX) + strlen(name) + strlen("[0]");
    return postfix_form(format_string(printer->arena, "%s[$1]%s", name, members));
}

/* The oldest profiles have no functions of bits. */
static Form bit_helper_form(Printer *printer, const IrValue *value) {
    static const struct {
        const char *name, *start, *step;
    } helpers[] = {{"count_bits", "0u", "result + 1u"},
                   {"reverse_bits", "0u", "result | 0x80000000u >> i"},
                   {"lowest_bit", "0xffffffffu", "min(result, i)"},
                   {"highest_bit", "0xffffffffu", "i"}};
    Map *names = &((Glsl *)printer->state)->helper_names;
    const char *name = map_get(names, value->op);
    if (!name) {
        size_t index = value->op - IR_COUNT_BITS;
        name = printer_unique_name(printer, helpers[index].name);
        map_put(printer->arena, names, value->op, (void *)name);
        printer_define(printer,
                       "uint %s(uint bits) {\n    uint result = %s;\n    for (uint i = 0u; i < 32u; i++)\n"
                       "        result = (bits >> i & 1u) != 0u ? %s : result;\n    return result;\n}",
                       name, helpers[index].start, helpers[index].step);
    }
    bool skips_sign = value->op == IR_HIGHEST_BIT && scalar_is_signed(value->type->scalar);
    return fill_in(printer, skips_sign ? "$T(%s(uint(max($0, ~$0))))" : "$T(%s(uint($0)))", name);
}

static Form print_form(Printer *printer, const IrValue *print, const char *pattern) {
    const char *format = printer_quote(printer, print->name->text, print->name->length);
    return fill_in(printer, pattern, print->operand_count ? format_string(printer->arena, "%s, $*", format) : format);
}

Form glsl_function_form(Printer *printer, const IrValue *value) {
    Glsl *glsl = printer->state;
    Function function = functions[value->op];
    ScalarKind scalar = value->type->scalar;
    glsl_require(glsl, function.feature, value->location);
    if (value->op >= IR_WAVE_ALL_EQUAL && value->op <= IR_QUAD_SWAP && function.pattern)
        return wave_form(printer, value, function.pattern);
    if (ir_interpolates(value))
        return interpolation_form(printer, value, function.pattern);
    if (value->op >= IR_COUNT_BITS && value->op <= IR_HIGHEST_BIT && !glsl_has(glsl, FEATURE_BIT_FUNCTIONS))
        return bit_helper_form(printer, value);
    bool is_unsigned = scalar_info[scalar].class == CLASS_UNSIGNED;
    switch (value->op) {
    case IR_ABSOLUTE: return postfix_form(is_unsigned ? "$0" : function.pattern);
    case IR_SIGN: return postfix_form(is_unsigned ? "min($0, $T(1))" : function.pattern);
    case IR_SATURATE: return postfix_form(scalar_bits(scalar) != 32 ? "clamp($0, $T(0), $T(1))" : function.pattern);
    case IR_MULTIPLY_ADD:
        return glsl_has(glsl, FEATURE_FUSED) ? postfix_form(function.pattern)
                                             : (Form){"$0 * $1 + $2", PRECEDENCE_SUM, false};
    case IR_BARRIER: return barrier_form(printer, value);
    case IR_DISCARD: return discard_form(printer);
    case IR_DERIVATIVE_X:
    case IR_DERIVATIVE_Y: return derivative_form(printer, value);
    case IR_QUERY_CANDIDATE:
    case IR_QUERY_COMMITTED: return query_form(printer, value);
    case IR_PRINT: return print_form(printer, value, function.pattern);
    default: return postfix_form(function.pattern);
    }
}
