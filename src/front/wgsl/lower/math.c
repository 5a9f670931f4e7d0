/* The built-in functions on numbers that take more than one operation. */
#include "front/wgsl/lower/lowering.h"

enum { FRACTION_BITS = 23, EXPONENT_MASK = 0xFF, HALF_EXPONENT = 126 /* The biased exponent of 0.5 as an f32. */ };

static IrValue *like(IrBuilder *builder, const IrValue *model, double value) {
    return ir_constant_real(builder->module, model->type, value);
}

static IrValue *with_real(IrBuilder *builder, IrOp op, IrValue *left, double right) {
    return ir_binary(builder, op, left, like(builder, left, right));
}

static IrValue *each_to(IrBuilder *builder, IrOp op, IrValue *value, ScalarKind scalar) {
    return IR_BUILD(builder, op, ir_type_with_scalar(builder->module, value->type, scalar), 0, value);
}

static IrValue *spread(IrBuilder *builder, const IrType *type, IrValue *value) {
    return value->type == type ? value : ir_splat(builder, type, value);
}

static IrValue *clamp(IrBuilder *builder, IrValue *x, IrValue *low, IrValue *high) {
    return ir_binary(builder, IR_MINIMUM, ir_binary(builder, IR_MAXIMUM, x, low), high);
}

static IrValue *fold_components(IrBuilder *builder, IrOp op, IrValue *vector) {
    IrValue *result = ir_extract(builder, vector, 0);
    for (uint32_t i = 1; i < vector->type->count; i++)
        result = ir_binary(builder, op, result, ir_extract(builder, vector, i));
    return result;
}

static IrValue *dot(IrBuilder *builder, IrValue *left, IrValue *right) {
    if (scalar_is_float(left->type->scalar))
        return IR_BUILD(builder, IR_DOT, left->type->element, 0, left, right);
    return fold_components(builder, IR_ADD, ir_binary(builder, IR_MULTIPLY, left, right));
}

/* log(x + sqrt(x * x + one)) */
static IrValue *inverse_hyperbolic(IrBuilder *builder, IrValue *x, double one) {
    IrValue *root = ir_unary(builder, IR_SQRT, with_real(builder, IR_ADD, ir_binary(builder, IR_MULTIPLY, x, x), one));
    return ir_unary(builder, IR_LOG, ir_binary(builder, IR_ADD, x, root));
}

static IrValue *inverse_tanh(IrBuilder *builder, IrValue *x) {
    IrValue *above = with_real(builder, IR_ADD, x, 1), *below = ir_binary(builder, IR_SUBTRACT, like(builder, x, 1), x);
    return with_real(builder, IR_MULTIPLY, ir_unary(builder, IR_LOG, ir_binary(builder, IR_DIVIDE, above, below)), 0.5);
}

/* Unlike the IR's, it is defined for edges in either order. */
static IrValue *smoothstep(IrBuilder *builder, IrValue *low, IrValue *high, IrValue *x) {
    IrValue *distance = ir_binary(builder, IR_SUBTRACT, x, low), *width = ir_binary(builder, IR_SUBTRACT, high, low);
    IrValue *t = ir_unary(builder, IR_SATURATE, ir_binary(builder, IR_DIVIDE, distance, width));
    IrValue *rest = ir_binary(builder, IR_SUBTRACT, like(builder, t, 3), with_real(builder, IR_MULTIPLY, t, 2));
    return ir_binary(builder, IR_MULTIPLY, ir_binary(builder, IR_MULTIPLY, t, t), rest);
}

static IrValue *split_float(IrBuilder *builder, const IrType *result, IrValue *x) {
    IrValue *single = ir_convert(builder, x, SCALAR_F32), *bits = each_to(builder, IR_BITCAST, single, SCALAR_I32);
    IrValue *biased =
        ir_with_number(builder, IR_AND, ir_with_number(builder, IR_SHIFT_RIGHT, bits, FRACTION_BITS), EXPONENT_MASK);
    IrValue *zero = like(builder, biased, 0), *is_zero = ir_compare(builder, IR_EQUAL, biased, zero);
    IrValue *exponent = ir_select(builder, is_zero, zero, ir_with_number(builder, IR_SUBTRACT, biased, HALF_EXPONENT));
    bits = ir_binary(builder, IR_SUBTRACT, bits, ir_with_number(builder, IR_SHIFT_LEFT, exponent, FRACTION_BITS));
    IrValue *fraction = ir_convert(builder, ir_bitcast(builder, bits, single->type), x->type->scalar);
    return ir_construct(builder, result, (IrValue *[]){fraction, exponent});
}

/* In two steps, because the power of two may be out of range where the product is not. */
static IrValue *scale_float(IrBuilder *builder, IrValue *x, IrValue *exponent) {
    exponent = clamp(builder, exponent, like(builder, exponent, -2 * HALF_EXPONENT),
                     like(builder, exponent, 2 * HALF_EXPONENT));
    IrValue *half = ir_with_number(builder, IR_SHIFT_RIGHT, exponent, 1);
    IrValue *steps[] = {half, ir_binary(builder, IR_SUBTRACT, exponent, half)},
            *product = ir_convert(builder, x, SCALAR_F32);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        IrValue *bits = ir_with_number(builder, IR_SHIFT_LEFT,
                                       ir_with_number(builder, IR_ADD, steps[i], HALF_EXPONENT + 1), FRACTION_BITS);
        product = ir_binary(builder, IR_MULTIPLY, product, ir_bitcast(builder, bits, product->type));
    }
    return ir_convert(builder, product, x->type->scalar);
}

/* The part of an offset and a count that lies within 32 bits. Both numbers are below 32. */
typedef struct BitRange {
    IrValue *is_empty, *offset, *unused_count;
} BitRange;

static BitRange bit_range(IrBuilder *builder, IrValue *offset, IrValue *count) {
    IrValue *width = like(builder, offset, 32);
    offset = ir_binary(builder, IR_MINIMUM, offset, width);
    count = ir_binary(builder, IR_MINIMUM, count, ir_binary(builder, IR_SUBTRACT, width, offset));
    IrValue *is_empty = ir_compare(builder, IR_EQUAL, count, like(builder, count, 0));
    IrValue *unused_count = ir_with_number(builder, IR_AND, ir_binary(builder, IR_SUBTRACT, width, count), 31);
    return (BitRange){is_empty, ir_with_number(builder, IR_AND, offset, 31), unused_count};
}

static IrValue *shift(IrBuilder *builder, IrOp op, IrValue *value, IrValue *amount) {
    return ir_binary(builder, op, value,
                     spread(builder, value->type, ir_convert(builder, amount, value->type->scalar)));
}

static IrValue *extract_bits(IrBuilder *builder, IrValue *value, BitRange range) {
    IrValue *at_top =
        shift(builder, IR_SHIFT_LEFT, shift(builder, IR_SHIFT_RIGHT, value, range.offset), range.unused_count);
    return ir_select(builder, range.is_empty, like(builder, value, 0),
                     shift(builder, IR_SHIFT_RIGHT, at_top, range.unused_count));
}

static IrValue *insert_bits(IrBuilder *builder, IrValue *value, IrValue *field, BitRange range) {
    IrValue *ones = shift(builder, IR_SHIFT_RIGHT, like(builder, range.offset, UINT32_MAX), range.unused_count);
    ones =
        ir_select(builder, range.is_empty, like(builder, ones, 0), shift(builder, IR_SHIFT_LEFT, ones, range.offset));
    IrValue *mask = spread(builder, value->type, ir_convert(builder, ones, value->type->scalar));
    IrValue *changes = ir_binary(builder, IR_XOR, value, shift(builder, IR_SHIFT_LEFT, field, range.offset));
    return ir_binary(builder, IR_XOR, value, ir_binary(builder, IR_AND, changes, mask));
}

/* Where each field of a word starts, counted from its lowest bit or from its highest. */
static IrValue *field_shifts(IrBuilder *builder, ScalarKind scalar, uint32_t count, bool is_from_top) {
    IrValue *shifts[4];
    for (uint32_t i = 0; i < count; i++)
        shifts[i] = ir_constant(builder->module, scalar, 32 / count * (is_from_top ? count - 1 - i : i));
    return ir_constant_composite(builder->module, ir_type_vector(builder->module, scalar, count), shifts);
}

static IrValue *pack(IrBuilder *builder, const BuiltinInfo *info, IrValue *fields) {
    ScalarKind field = info->immediate;
    double greatest = field_maximum(field), least = scalar_is_signed(field) ? -greatest - 1 : 0;
    if (field == SCALAR_F16) {
        fields = each_to(builder, IR_PACK_HALF, fields, SCALAR_U32);
    } else if (scalar_is_float(fields->type->scalar)) {
        fields =
            clamp(builder, fields, like(builder, fields, scalar_is_signed(field) ? -1 : 0), like(builder, fields, 1));
        fields = with_real(builder, IR_ADD, with_real(builder, IR_MULTIPLY, fields, greatest), 0.5);
        fields = ir_convert(builder, ir_unary(builder, IR_FLOOR, fields), SCALAR_I32);
    } else if (info->operation == IR_CLAMP) {
        fields = clamp(builder, fields, like(builder, fields, least), like(builder, fields, greatest));
    }
    fields = ir_with_number(builder, IR_AND, ir_convert(builder, fields, SCALAR_U32), (1u << scalar_bits(field)) - 1);
    return fold_components(
        builder, IR_OR,
        ir_binary(builder, IR_SHIFT_LEFT, fields, field_shifts(builder, SCALAR_U32, fields->type->count, false)));
}

static IrValue *unpack(IrBuilder *builder, ScalarKind field, ScalarKind result, IrValue *word) {
    ScalarKind integer = scalar_is_signed(field) ? SCALAR_I32 : SCALAR_U32;
    IrValue *shifts = field_shifts(builder, integer, 32 / scalar_bits(field), true);
    IrValue *fields =
        ir_binary(builder, IR_SHIFT_LEFT, ir_splat(builder, shifts->type, ir_convert(builder, word, integer)), shifts);
    fields = ir_with_number(builder, IR_SHIFT_RIGHT, fields, 32 - scalar_bits(field));
    if (field == SCALAR_F16)
        return each_to(builder, IR_UNPACK_HALF, fields, SCALAR_F32);
    if (result == integer)
        return fields;
    fields = with_real(builder, IR_DIVIDE, ir_convert(builder, fields, result), field_maximum(field));
    return scalar_is_signed(field) ? with_real(builder, IR_MAXIMUM, fields, -1) : fields;
}

static IrValue *change_per_pixel(IrBuilder *builder, IrDerivative kind, IrValue *x) {
    IrValue *across = ir_unary(builder, IR_ABSOLUTE, IR_BUILD(builder, IR_DERIVATIVE_X, x->type, kind, x));
    return ir_binary(builder, IR_ADD, across,
                     ir_unary(builder, IR_ABSOLUTE, IR_BUILD(builder, IR_DERIVATIVE_Y, x->type, kind, x)));
}

IrValue *wgsl_lower_math(Lowering *lowering, const Expression *call, IrValue *const *arguments) {
    IrBuilder *builder = &lowering->builder;
    const BuiltinInfo *info = &wgsl_builtins[call->operation];
    const IrType *type = wgsl_lower_type(lowering, call->type);
    IrValue *x = arguments[0], *y = arguments[1], *z = arguments[2];
    switch (call->operation) {
    case BUILTIN_ACOSH: return inverse_hyperbolic(builder, x, -1);
    case BUILTIN_ASINH: {
        IrValue *magnitude = inverse_hyperbolic(builder, ir_unary(builder, IR_ABSOLUTE, x), 1);
        return ir_binary(builder, IR_MULTIPLY, magnitude, ir_unary(builder, IR_SIGN, x));
    }
    case BUILTIN_ATANH: return inverse_tanh(builder, x);
    case BUILTIN_CLAMP: return clamp(builder, x, y, z);
    case BUILTIN_DEGREES:
    case BUILTIN_RADIANS: return with_real(builder, IR_MULTIPLY, x, angle_factor(call->operation));
    case BUILTIN_FREXP: return split_float(builder, type, x);
    case BUILTIN_LDEXP: return scale_float(builder, x, y);
    case BUILTIN_MIX: return IR_BUILD(builder, IR_MIX, type, 0, x, y, spread(builder, type, z));
    case BUILTIN_MODF:
        y = ir_unary(builder, IR_TRUNCATE, x);
        return ir_construct(builder, type, (IrValue *[]){ir_binary(builder, IR_SUBTRACT, x, y), y});
    case BUILTIN_QUANTIZE:
        return each_to(builder, IR_UNPACK_HALF, each_to(builder, IR_PACK_HALF, x, SCALAR_U32), SCALAR_F32);
    case BUILTIN_SELECT: return ir_select(builder, z, y, x);
    case BUILTIN_SMOOTHSTEP: return smoothstep(builder, x, y, z);
    case BUILTIN_ALL:
    case BUILTIN_ANY: return x->type == type ? x : IR_BUILD(builder, info->operation, type, 0, x);
    case BUILTIN_DOT: return dot(builder, x, y);
    case BUILTIN_COUNT_LEADING_ZEROS:
        x = ir_unary(builder, IR_HIGHEST_BIT, ir_convert(builder, x, SCALAR_U32));
        return ir_convert(builder, ir_binary(builder, IR_SUBTRACT, like(builder, x, 31), x), type->scalar);
    case BUILTIN_COUNT_TRAILING_ZEROS:
        x = ir_unary(builder, IR_LOWEST_BIT, ir_convert(builder, x, SCALAR_U32));
        return ir_convert(builder, ir_with_number(builder, IR_MINIMUM, x, 32), type->scalar);
    case BUILTIN_EXTRACT_BITS: return extract_bits(builder, x, bit_range(builder, y, z));
    case BUILTIN_INSERT_BITS: return insert_bits(builder, x, y, bit_range(builder, z, arguments[3]));
    case BUILTIN_DOT_4_I8:
    case BUILTIN_DOT_4_U8:
        x = unpack(builder, info->immediate, type->scalar, x);
        return dot(builder, x, unpack(builder, info->immediate, type->scalar, y));
    default:
        if (info->traits & TRAIT_DERIVATIVE)
            return change_per_pixel(builder, info->immediate, x);
        return info->traits & TRAIT_PACKS ? pack(builder, info, x) : unpack(builder, info->immediate, type->scalar, x);
    }
}
