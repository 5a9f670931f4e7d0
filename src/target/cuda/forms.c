/* How each value is written. Arithmetic here is on scalars of 32 or 64 bits: see helpers.c for the rest. */
#include "analysis/memory.h"
#include "target/cuda/target.h"

#include <inttypes.h>
#include <math.h>

/* For doubles. The one for floats ends in `f`. */
static const char *const real_functions[IR_OP_COUNT] = {[IR_REMAINDER] = "fmod", [IR_ABSOLUTE] = "fabs",
                                                        [IR_MINIMUM] = "fmin",   [IR_MAXIMUM] = "fmax",
                                                        [IR_FLOOR] = "floor",    [IR_CEILING] = "ceil",
                                                        [IR_TRUNCATE] = "trunc", [IR_ROUND] = "rint",
                                                        [IR_SQRT] = "sqrt",      [IR_INVERSE_SQRT] = "rsqrt",
                                                        [IR_EXP] = "exp",        [IR_EXP2] = "exp2",
                                                        [IR_LOG] = "log",        [IR_LOG2] = "log2",
                                                        [IR_POWER] = "pow",      [IR_SIN] = "sin",
                                                        [IR_COS] = "cos",        [IR_TAN] = "tan",
                                                        [IR_ASIN] = "asin",      [IR_ACOS] = "acos",
                                                        [IR_ATAN] = "atan",      [IR_ATAN2] = "atan2",
                                                        [IR_SINH] = "sinh",      [IR_COSH] = "cosh",
                                                        [IR_TANH] = "tanh",      [IR_FUSED_MULTIPLY_ADD] = "fma"};

/* For 32 bits, and for 64. */
static const char *const other_patterns[IR_OP_COUNT][2] = {
    [IR_ABSOLUTE] = {"magnitude($0)", "magnitude($0)"},
    [IR_MINIMUM] = {"min($*)", "min($*)"},
    [IR_MAXIMUM] = {"max($*)", "max($*)"},
    [IR_IS_NAN] = {"isnan($0)", "isnan($0)"},
    [IR_IS_INFINITE] = {"isinf($0)", "isinf($0)"},
    [IR_COUNT_BITS] = {"($T)__popc($0)", "($T)__popcll($0)"},
    [IR_REVERSE_BITS] = {"($T)__brev($0)", "($T)__brevll($0)"},
    [IR_LOWEST_BIT] = {"($T)(__ffs($0) - 1)", "($T)(__ffsll($0) - 1)"},
    [IR_HIGHEST_BIT] = {"($T)(31 - __clz(sign_free($0)))", "($T)(63 - __clzll(sign_free($0)))"},
    [IR_PACK_HALF] = {"(unsigned)to_half($0).bits"},
    [IR_UNPACK_HALF] = {"to_float(half{(unsigned short)$0})"},
};

static Form library_form(Printer *printer, const char *pattern) {
    return (*pattern == '(' ? prefix_form : postfix_form)(cuda_with_library(printer, pattern));
}

static Form real_literal(Printer *printer, ScalarKind scalar, Number number) {
    double value = number_to_double(scalar, number);
    bool is_double = scalar == SCALAR_F64;
    if (scalar == SCALAR_F16)
        return postfix_form(format_string(printer->arena, "$T{0x%04x}", (unsigned)number));
    if (isfinite(value))
        return printer_number(printer, scalar, number, is_double ? "" : "f");
    /* Unlike CUDA's own casts from bits, this can initialize a constant. */
    return postfix_form(
        format_string(printer->arena, "__builtin_bit_cast($T, 0x%" PRIx64 "u%s)", number, is_double ? "ll" : ""));
}

static Form literal(Printer *printer, const IrValue *constant) {
    ScalarKind scalar = constant->type->scalar;
    if (scalar_is_float(scalar))
        return real_literal(printer, scalar, constant->number);
    if (scalar_bits(scalar) == 32)
        return printer_common_form(printer, constant);
    if (scalar_bits(scalar) == 64)
        return printer_number(printer, scalar, constant->number, scalar_is_signed(scalar) ? "ll" : "ull");
    return prefix_form(format_string(printer->arena, "($T)%" PRId64, (int64_t)constant->number));
}

static Form composite(const IrType *type) {
    bool is_wrapped = type->kind != IR_TYPE_STRUCT && (type->kind != IR_TYPE_VECTOR || type->count > 4);
    return postfix_form(is_wrapped ? "$T{{$*}}" : "$T{$*}");
}

static Form shuffle(Printer *printer, const IrValue *value) {
    Text pattern = {.arena = printer->arena};
    uint32_t left_count = value->operands[0]->type->count;
    for (uint32_t i = 0; i < value->type->count; i++) {
        uint32_t pick = (uint8_t)(value->immediate >> 8 * i), side = pick >= left_count;
        pick -= side ? left_count : 0;
        const IrValue *source = value->operands[side];
        text_append(&pattern, i ? ", " : "$T{");
        if (source->op == IR_CONSTANT)
            text_append(&pattern, printer_expression(printer, source->operands[pick], PRECEDENCE_ANY));
        else if (source->type->count > 4)
            text_format(&pattern, "$%u[%u]", side, pick);
        else
            text_format(&pattern, "$%u.%c", side, "xyzw"[pick]);
    }
    text_append_character(&pattern, '}');
    return postfix_form(text_string(&pattern));
}

static Form conversion(Printer *printer, const IrValue *value) {
    ScalarKind from = value->operands[0]->type->scalar, to = value->type->scalar;
    if (to == SCALAR_F16)
        return library_form(printer,
                            scalar_is_float(from) && from != SCALAR_F64 ? "to_half($0)" : "double_to_half($0)");
    if (from == SCALAR_F16)
        return library_form(printer, to == SCALAR_F32 ? "to_float($0)" : "($T)to_float($0)");
    return prefix_form("($T)$0");
}

static Form reinterpretation(Printer *printer, const IrValue *value) {
    const IrType *from = value->operands[0]->type, *to = value->type;
    if (from->kind != IR_TYPE_SCALAR || to->kind != IR_TYPE_SCALAR)
        return library_form(printer, "bit_cast<$T>($0)");
    if (scalar_is_float(from->scalar) == scalar_is_float(to->scalar))
        return prefix_form("($T)$0");
    if (scalar_bits(to->scalar) != 32)
        return library_form(printer, "bit_cast<$T>($0)");
    if (scalar_is_float(to->scalar))
        return postfix_form(scalar_is_signed(from->scalar) ? "__int_as_float($0)" : "__uint_as_float($0)");
    return postfix_form(scalar_is_signed(to->scalar) ? "__float_as_int($0)" : "__float_as_uint($0)");
}

/* C++ leaves signed overflow undefined. So does DXC, and loops are faster for it, but WGSL wraps. */
static bool must_wrap(const Printer *printer, const IrValue *value) {
    return printer->options->language == LANGUAGE_WGSL && scalar_is_signed(value->type->scalar) &&
           value->op >= IR_NEGATE && value->op <= IR_MULTIPLY;
}

static Form wrapping(Printer *printer, const IrValue *value) {
    const char *cast = scalar_bits(value->type->scalar) == 64 ? "(unsigned long long)" : "(unsigned)";
    if (value->op == IR_NEGATE)
        return prefix_form(format_string(printer->arena, "($T)-%s$0", cast));
    return prefix_form(
        format_string(printer->arena, "($T)(%s$0 %s $1)", cast, printer_common_form(printer, value).pattern));
}

static Form arithmetic(Printer *printer, const IrValue *value) {
    ScalarKind scalar = value->operands[0]->type->scalar;
    bool is_wide = scalar_bits(scalar) == 64, is_real = scalar_is_float(scalar);
    if (is_real && real_functions[value->op])
        return postfix_form(format_string(printer->arena, "%s%s($*)", real_functions[value->op], is_wide ? "" : "f"));
    /* A product that is rounded on its own cannot be fused with a sum. */
    if (is_real && value->op == IR_MULTIPLY && (value->flags & IR_FLAG_PRECISE || printer->options->is_ieee_strict))
        return postfix_form(is_wide ? "__dmul_rn($*)" : "__fmul_rn($*)");
    if (must_wrap(printer, value))
        return wrapping(printer, value);
    const char *pattern = other_patterns[value->op][is_wide];
    return pattern ? library_form(printer, pattern) : printer_common_form(printer, value);
}

static Form atomic(Printer *printer, const IrValue *value) {
    static const char *const names[] = {
        [COMBINE_ADD] = "Add", [COMBINE_MINIMUM] = "Min", [COMBINE_MAXIMUM] = "Max",  [COMBINE_AND] = "And",
        [COMBINE_OR] = "Or",   [COMBINE_XOR] = "Xor",     [COMBINE_EXCHANGE] = "Exch"};
    ScalarKind scalar = value->type->scalar;
    bool is_combining = value->op == IR_ATOMIC;
    bool compares = is_combining && (value->immediate == COMBINE_MINIMUM || value->immediate == COMBINE_MAXIMUM);
    const char *name = is_combining ? names[value->immediate] : "CAS", *values = is_combining ? "$1" : "$1, $2";
    if (!name || scalar_bits(scalar) < 32 || (scalar_is_float(scalar) && compares))
        return (Form){0};
    if (scalar == SCALAR_I64 && !compares)
        return prefix_form(format_string(printer->arena, "($T)atomic%s((unsigned long long *)&$0, %s)", name, values));
    return postfix_form(format_string(printer->arena, "atomic%s(&$0, %s)", name, values));
}

static Form barrier(uint64_t kind) {
    bool spans_device = kind & BARRIER_DEVICE_SCOPE;
    if (kind & BARRIER_WAIT)
        return postfix_form(spans_device ? "__threadfence(), __syncthreads()" : "__syncthreads()");
    return postfix_form(spans_device ? "__threadfence()" : "__threadfence_block()");
}

static Form parameter(Printer *printer, const HostPlace *place) {
    const Cuda *cuda = printer->state;
    if (place->block != &cuda->abi->globals)
        return postfix_form(cuda->parameter_names[place->index]);
    return postfix_form(format_string(printer->arena, "SLANG_globalParams.%s",
                                      printer_field_name(printer, place->block->layout->type, place->index)));
}

static Form global(Printer *printer, const IrValue *pointer) {
    const IrGlobal *variable = pointer->global;
    const char *name = printer_global_name(printer, variable);
    if (!printer_is_new(printer, name))
        return postfix_form(name);
    const char *type = printer_type(printer, variable->field.type);
    if (variable->space == SPACE_GROUP_SHARED)
        printer_define(printer, "__shared__ %s %s;", type, name);
    else if (variable->initializer)
        printer_define(printer, "static __device__ const %s %s = %s;", type, name,
                       printer_expression(printer, variable->initializer, PRECEDENCE_ANY));
    else
        report_error(printer->module->context, variable->field.location, "CUDA has no place for '%s'", name);
    return postfix_form(name);
}

static Form pointer(Printer *printer, const IrValue *value) {
    const HostPlace *place = cuda_place_of(printer->state, value);
    if (place)
        return parameter(printer, place);
    if (value->op == IR_GLOBAL)
        return global(printer, value);
    const IrType *whole = value->operands[0]->type->element;
    bool is_named = value->operands[1]->op == IR_CONSTANT && value->operands[1]->number < whole->count;
    if (whole->kind == IR_TYPE_VECTOR && whole->count <= 4 && !is_named)
        return postfix_form("(&$0.x)[$1]");
    return printer_common_form(printer, value);
}

static Form buffer_contents(Printer *printer, const IrValue *value) {
    const IrType *contents = value->type->element;
    if (contents->kind == IR_TYPE_STRUCT)
        return prefix_form("*$0");
    if (value->operands[0]->type->resource.kind != RESOURCE_BYTE_BUFFER || contents->element->scalar == SCALAR_U32)
        return postfix_form("$0.data");
    return prefix_form(format_string(printer->arena, "(%s *)$0.data", printer_type(printer, contents->element)));
}

/* Saying that a buffer cannot change lets the compiler keep and reorder loads across stores. */
static bool is_cached_load(const Cuda *cuda, const IrValue *load) {
    IrValue *source = load->operands[0];
    const IrType *type = load->type;
    if (type->kind > IR_TYPE_VECTOR || type->scalar == SCALAR_BOOL || scalar_bits(type->scalar) != 32 ||
        ir_type_width(type) == 3 || ir_type_width(type) > 4)
        return false;
    while (source->op == IR_ACCESS && !cuda_place_of(cuda, source))
        source = source->operands[0];
    return source->op == IR_BUFFER_POINTER && pointer_is_read_only(source);
}

static Form print_call(Printer *printer, const IrValue *value) {
    const char *format = printer_quote(printer, value->name->text, value->name->length);
    Text pattern = {.arena = printer->arena};
    text_format(&pattern, "printf(%s%s)", format, value->operand_count ? ", $*" : "");
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (value->operands[i]->type->kind != IR_TYPE_SCALAR || value->operands[i]->type->scalar == SCALAR_F16)
            report_error(printer->module->context, value->location, "CUDA's printf takes no vectors or halves");
    return postfix_form(text_string(&pattern));
}

static Form helper_call(Printer *printer, const IrValue *value, const Helper *helper) {
    if (helper->is_operator)
        return printer_common_form(printer, value);
    return postfix_form(format_string(printer->arena, value->op == IR_CONSTRUCT ? "%s($0)" : "%s($*)",
                                      printer_function_name(printer, helper->function)));
}

Form cuda_form(Printer *printer, const IrValue *value) {
    const Cuda *cuda = printer->state;
    const Helper *helper = map_get(&cuda->helpers, value->id);
    if (helper)
        return helper_call(printer, value, helper);
    switch (value->op) {
    case IR_CONSTANT: return value->type->kind == IR_TYPE_SCALAR ? literal(printer, value) : composite(value->type);
    case IR_CONSTRUCT: return composite(value->type);
    case IR_ZERO:
    case IR_UNDEFINED:
        return value->type->kind == IR_TYPE_SCALAR ? literal(printer, ir_zero(printer->module, value->type))
                                                   : postfix_form("$T{}");
    case IR_GLOBAL:
    case IR_ACCESS: return pointer(printer, value);
    case IR_LOAD: return is_cached_load(cuda, value) ? postfix_form("__ldg(&$0)") : printer_common_form(printer, value);
    case IR_SHUFFLE: return shuffle(printer, value);
    case IR_CONVERT: return conversion(printer, value);
    case IR_BITCAST: return reinterpretation(printer, value);
    case IR_ATOMIC:
    case IR_COMPARE_EXCHANGE: return atomic(printer, value);
    case IR_BARRIER: return barrier(value->immediate);
    case IR_BUFFER_POINTER: return buffer_contents(printer, value);
    case IR_HOST_POINTER: return prefix_form("*($T *)$0");
    case IR_BUFFER_LENGTH: return prefix_form("(unsigned)$0.count");
    case IR_COUNTER_ADD: return postfix_form("atomicAdd($0.counter, (unsigned)$1)");
    case IR_PRINT: return print_call(printer, value);
    case IR_READ_CLOCK: return prefix_form("($T)clock64()");
    case IR_CALL:
        if (value->callee->is_native)
            cuda_with_library(printer, value->callee->name->text);
        break;
    default: break;
    }
    return ir_has_trait(value, IR_TRAIT_EACH) ? arithmetic(printer, value) : printer_common_form(printer, value);
}
