/* How each value is written. */
#include "target/text/idioms.h"
#include "target/wgsl/writer.h"

static const char *const functions[IR_OP_COUNT] = {
    [IR_ZERO] = "$T()",
    [IR_UNDEFINED] = "$T()",
    [IR_BITCAST] = "bitcast<$T>($0)",
    [IR_SELECT] = "select($2, $1, $0)",
    [IR_ABSOLUTE] = "abs($0)",
    [IR_SIGN] = "sign($0)",
    [IR_MINIMUM] = "min($*)",
    [IR_MAXIMUM] = "max($*)",
    [IR_CLAMP] = "clamp($*)",
    [IR_ANY] = "any($0)",
    [IR_ALL] = "all($0)",
    [IR_COUNT_BITS] = "countOneBits($0)",
    [IR_REVERSE_BITS] = "reverseBits($0)",
    [IR_LOWEST_BIT] = "firstTrailingBit($0)",
    [IR_HIGHEST_BIT] = "firstLeadingBit($0)",
    [IR_PACK_HALF] = "pack2x16float(vec2f($0, 0))",
    [IR_UNPACK_HALF] = "unpack2x16float($0).x",
    [IR_FLOOR] = "floor($0)",
    [IR_CEILING] = "ceil($0)",
    [IR_TRUNCATE] = "trunc($0)",
    [IR_ROUND] = "round($0)",
    [IR_FRACTION] = "fract($0)",
    [IR_SATURATE] = "saturate($0)",
    [IR_SQRT] = "sqrt($0)",
    [IR_INVERSE_SQRT] = "inverseSqrt($0)",
    [IR_EXP] = "exp($0)",
    [IR_EXP2] = "exp2($0)",
    [IR_LOG] = "log($0)",
    [IR_LOG2] = "log2($0)",
    [IR_POWER] = "pow($*)",
    [IR_SIN] = "sin($0)",
    [IR_COS] = "cos($0)",
    [IR_TAN] = "tan($0)",
    [IR_ASIN] = "asin($0)",
    [IR_ACOS] = "acos($0)",
    [IR_ATAN] = "atan($0)",
    [IR_ATAN2] = "atan2($*)",
    [IR_SINH] = "sinh($0)",
    [IR_COSH] = "cosh($0)",
    [IR_TANH] = "tanh($0)",
    [IR_MULTIPLY_ADD] = "fma($*)",
    [IR_FUSED_MULTIPLY_ADD] = "fma($*)",
    [IR_MIX] = "mix($*)",
    [IR_STEP] = "step($*)",
    [IR_SMOOTH_STEP] = "smoothstep($*)",
    [IR_DOT] = "dot($*)",
    [IR_CROSS] = "cross($*)",
    [IR_LENGTH] = "length($0)",
    [IR_DISTANCE] = "distance($*)",
    [IR_NORMALIZE] = "normalize($0)",
    [IR_REFLECT] = "reflect($*)",
    [IR_REFRACT] = "refract($*)",
    [IR_FACE_FORWARD] = "faceForward($*)",
    [IR_TRANSPOSE] = "transpose($0)",
    [IR_DETERMINANT] = "determinant($0)",
    [IR_BUFFER_POINTER] = "$0",
    [IR_DISCARD] = "discard",
    [IR_WAVE_IS_FIRST_LANE] = "subgroupElect()",
    [IR_WAVE_ANY] = "subgroupAny($0)",
    [IR_WAVE_ALL] = "subgroupAll($0)",
    [IR_WAVE_BALLOT] = "subgroupBallot($0)",
    [IR_WAVE_COUNT_BITS] = "subgroupAdd(u32($0))",
    [IR_WAVE_PREFIX_COUNT_BITS] = "subgroupExclusiveAdd(u32($0))",
    [IR_WAVE_READ_FIRST] = "subgroupBroadcastFirst($0)",
    [IR_WAVE_READ_LANE] = "subgroupShuffle($*)",
    [IR_QUAD_READ_LANE] = "quadBroadcast($*)",
};

static const char *const combinations[] = {
    [COMBINE_ADD] = "Add", [COMBINE_MULTIPLY] = "Mul", [COMBINE_MINIMUM] = "Min", [COMBINE_MAXIMUM] = "Max",
    [COMBINE_AND] = "And", [COMBINE_OR] = "Or",        [COMBINE_XOR] = "Xor",     [COMBINE_EXCHANGE] = "Exchange"};

static Form named_form(Printer *printer, const char *stem, const char *ending, const char *arguments) {
    return postfix_form(format_string(printer->arena, "%s%s(%s)", stem, ending, arguments));
}

static Form scalar_form(Printer *printer, const IrValue *constant) {
    ScalarKind scalar = constant->type->scalar;
    if (scalar == SCALAR_BOOL)
        return printer_common_form(printer, constant);
    if (!scalar_is_float(scalar))
        return printer_number(printer, scalar, constant->number, scalar_is_signed(scalar) ? "" : "u");
    uint32_t bits = (uint32_t)number_convert(scalar, SCALAR_F32, constant->number);
    /* The shortest digits of the greatest float lie above it, where WGSL does not round down. */
    if ((bits & INT32_MAX) == 0x7F7FFFFF)
        return prefix_form(bits >> 31 ? "-0x1.fffffep127f" : "0x1.fffffep127f");
    if (wgsl_is_finite(constant))
        return printer_number(printer, scalar, constant->number, scalar == SCALAR_F16 ? "h" : "f");
    if (printer_is_new(printer, "from_bits"))
        printer_define(printer, "fn from_bits(bits: u32) -> f32 {\n    return bitcast<f32>(bits);\n}");
    return postfix_form(
        format_string(printer->arena, scalar == SCALAR_F16 ? "f16(from_bits(0x%xu))" : "from_bits(0x%xu)", bits));
}

/* The amount is unsigned, or a literal without a type. */
static Form shift_form(Printer *printer, const IrValue *shift) {
    const IrValue *amount = shift->operands[1];
    Form form = printer_common_form(printer, shift);
    if (!scalar_is_signed(amount->type->scalar) || (amount->op == IR_CONSTANT && amount->type->kind == IR_TYPE_SCALAR))
        return form;
    const char *type = printer_type(printer, ir_type_with_scalar(printer->module, amount->type, SCALAR_U32));
    return (Form){format_string(printer->arena, "$0 %s %s($1)", form.pattern, type), form.precedence, false};
}

static Form call_form(Printer *printer, const IrValue *call) {
    if (wgsl_is_native(call, NATIVE_UNIFORM_WORD) && printer_is_new(printer, NATIVE_UNIFORM_WORD))
        printer_define(printer, "var<workgroup> uniform_slot: atomic<u32>;\n\n"
                                "fn uniform_word(word: u32) -> u32 {\n"
                                "    atomicStore(&uniform_slot, word);\n"
                                "    return workgroupUniformLoad(&uniform_slot);\n}");
    if (wgsl_is_native(call, NATIVE_RESIDENCY))
        wgsl_refuse(printer->module, call->location, "sparse textures");
    if (call->callee->is_native)
        return printer_common_form(printer, call);
    Text text = {.arena = printer->arena};
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const IrValue *operand = call->operands[i];
        const char *argument = printer_expression(printer, operand, PRECEDENCE_SHIFT);
        text_append(&text, i ? ", " : "");
        if (operand->type->kind == IR_TYPE_POINTER && operand->op == IR_PARAMETER) /* The p of (*p). */
            text_append_bytes(&text, argument + 2, strlen(argument) - 3);
        else
            text_format(&text, "%s%s", operand->type->kind == IR_TYPE_POINTER ? "&" : "", argument);
    }
    return named_form(printer, printer_function_name(printer, call->callee), "", text_string(&text));
}

/* WGSL orders memory only within a group, and only where its threads wait. */
static Form barrier_form(Printer *printer, uint64_t barrier) {
    if (!(barrier & BARRIER_DEVICE_MEMORY))
        return postfix_form("workgroupBarrier()");
    return postfix_form(format_string(printer->arena, "%s%sstorageBarrier()",
                                      barrier & BARRIER_GROUP_MEMORY ? "workgroupBarrier(); " : "",
                                      ((Writer *)printer->state)->has_texture_barriers ? "textureBarrier(); " : ""));
}

static bool is_in_atomic(const IrValue *pointer) {
    return pointer->op == IR_ACCESS && wgsl_is_atomic(pointer->operands[0]->type->element);
}

static Form memory_form(Printer *printer, const IrValue *value) {
    if (value->op == IR_ATOMIC)
        return named_form(printer, "atomic", combinations[value->immediate], "&$0, $1");
    if (!is_in_atomic(value->op == IR_ACCESS ? value : value->operands[0]))
        return printer_common_form(printer, value);
    return postfix_form(value->op == IR_ACCESS ? "$0"
                        : value->op == IR_LOAD ? "atomicLoad(&$0)"
                                               : "atomicStore(&$0, $1)");
}

Form wgsl_form(Printer *printer, const IrValue *value) {
    static const char *const precisions[] = {
        [DERIVATIVE_ANY] = "", [DERIVATIVE_COARSE] = "Coarse", [DERIVATIVE_FINE] = "Fine"};
    static const char *const directions[] = {NULL, "X", "Y", "Diagonal"};
    const IrType *type = value->type;
    if (ir_type_is_numeric(type))
        wgsl_require_scalar(printer, type->scalar);
    if (functions[value->op])
        return postfix_form(functions[value->op]);
    if (value->op >= IR_SAMPLE && value->op <= IR_TEXTURE_SAMPLE_COUNT)
        return wgsl_texture_form(printer, value);
    switch (value->op) {
    case IR_CONSTANT:
    case IR_CONSTRUCT:
        if (type->kind == IR_TYPE_SCALAR)
            return scalar_form(printer, value);
        return postfix_form(printer_is_splat(value) ? "$T($0)" : "$T($*)");
    case IR_CALL: return call_form(printer, value);
    case IR_ACCESS:
    case IR_LOAD:
    case IR_STORE:
    case IR_ATOMIC: return memory_form(printer, value);
    case IR_IS_RESIDENT: wgsl_refuse(printer->module, value->location, "sparse textures");
    case IR_PRINT: wgsl_refuse(printer->module, value->location, "printf");
    case IR_BARRIER: return barrier_form(printer, value->immediate);
    case IR_SHUFFLE: return printer_shuffle_form(printer, value);
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT: return shift_form(printer, value);
    case IR_AND:
    case IR_OR:
        if (type->kind == IR_TYPE_VECTOR)
            return (Form){value->op == IR_AND ? "&" : "|", PRECEDENCE_BITS, true};
        break;
    /* The IR's rows are WGSL's columns. */
    case IR_MATRIX_PRODUCT: return (Form){"$1 * $0", PRECEDENCE_PRODUCT, false};
    case IR_DERIVATIVE_X: return named_form(printer, "dpdx", precisions[value->immediate], "$0");
    case IR_DERIVATIVE_Y: return named_form(printer, "dpdy", precisions[value->immediate], "$0");
    case IR_WAVE_REDUCE: return named_form(printer, "subgroup", combinations[value->immediate], "$0");
    case IR_WAVE_PREFIX:
        if (value->immediate > COMBINE_MULTIPLY)
            wgsl_refuse(printer->module, value->location, "prefix operations on bits");
        return named_form(printer, "subgroupExclusive", combinations[value->immediate], "$0");
    case IR_QUAD_SWAP: return named_form(printer, "quadSwap", directions[value->immediate], "$0");
    default: break;
    }
    return printer_common_form(printer, value);
}

unsigned wgsl_placement(const IrValue *instruction) {
    if (instruction->op == IR_SHUFFLE)
        return instruction->operands[0] == instruction->operands[1] ? 0 : PLACE_REPEATS_OPERANDS;
    /* Its coordinate is taken apart from its layer. */
    if (instruction->op >= IR_SAMPLE && instruction->op <= IR_TEXTURE_STORE)
        return instruction->operands[0]->type->resource.flags & RESOURCE_ARRAYED ? PLACE_REPEATS_OPERANDS : 0;
    return wgsl_is_native(instruction, NATIVE_OPAQUE) ? PLACE_OWN_STATEMENT : 0;
}
