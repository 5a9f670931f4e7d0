/* Arithmetic intrinsics that are more than one IR operation. */
#include "front/hlsl/lower/intrinsic.h"

#include <math.h>

#define PI 3.14159265358979323846

static IrValue *real_like(const IntrinsicCall *call, const IrValue *value, double real) {
    return ir_constant_real(call->builder->module, value->type, real);
}

static IrValue *scaled(const IntrinsicCall *call, IrValue *value, double factor) {
    return ir_binary(call->builder, IR_MULTIPLY, value, real_like(call, value, factor));
}

IrValue *lower_multiply_add(IntrinsicCall *call) {
    if (scalar_is_float(call->type->scalar))
        return lower_direct(call);
    return ir_binary(call->builder, IR_ADD, ir_binary(call->builder, IR_MULTIPLY, call->operands[0], call->operands[1]),
                     call->operands[2]);
}

IrValue *lower_reciprocal(IntrinsicCall *call) {
    return ir_binary(call->builder, IR_DIVIDE, real_like(call, call->operands[0], 1), call->operands[0]);
}

IrValue *lower_whole_and_fraction(IntrinsicCall *call) {
    call->operands[1] = ir_unary(call->builder, IR_TRUNCATE, call->operands[0]);
    return ir_binary(call->builder, IR_SUBTRACT, call->operands[0], call->operands[1]);
}

/* The mantissa is the float with the exponent of one half. */
IrValue *lower_mantissa_and_exponent(IntrinsicCall *call) {
    enum { FRACTION_BITS = 23, EXPONENT_MASK = 0xFF << FRACTION_BITS, EXPONENT_OF_HALF = 126 };
    IrBuilder *builder = call->builder;
    IrValue *value = call->operands[0], *zero = real_like(call, value, 0);
    IrValue *bits = ir_bitcast(builder, value, ir_type_with_scalar(builder->module, value->type, SCALAR_I32));
    IrValue *is_zero = ir_compare(builder, IR_EQUAL, value, zero);
    IrValue *biased =
        ir_with_number(builder, IR_SHIFT_RIGHT, ir_with_number(builder, IR_AND, bits, EXPONENT_MASK), FRACTION_BITS);
    call->operands[1] =
        ir_select(builder, is_zero, zero,
                  ir_convert(builder, ir_with_number(builder, IR_SUBTRACT, biased, EXPONENT_OF_HALF), SCALAR_F32));
    IrValue *mantissa = ir_with_number(builder, IR_OR, ir_with_number(builder, IR_AND, bits, ~(Number)EXPONENT_MASK),
                                       EXPONENT_OF_HALF << FRACTION_BITS);
    return ir_select(builder, is_zero, value, ir_bitcast(builder, mantissa, value->type));
}

IrValue *lower_times_power_of_two(IntrinsicCall *call) {
    return ir_binary(call->builder, IR_MULTIPLY, call->operands[0],
                     ir_unary(call->builder, IR_EXP2, call->operands[1]));
}

IrValue *lower_decimal_logarithm(IntrinsicCall *call) {
    return scaled(call, ir_unary(call->builder, IR_LOG2, call->operands[0]), 0.30102999566398119521);
}

IrValue *lower_sine_and_cosine(IntrinsicCall *call) {
    call->operands[1] = ir_unary(call->builder, IR_SIN, call->operands[0]);
    call->operands[2] = ir_unary(call->builder, IR_COS, call->operands[0]);
    return NULL;
}

IrValue *lower_degrees(IntrinsicCall *call) {
    return scaled(call, call->operands[0], 180 / PI);
}

IrValue *lower_radians(IntrinsicCall *call) {
    return scaled(call, call->operands[0], PI / 180);
}

IrValue *lower_is_finite(IntrinsicCall *call) {
    IrValue *is_nan = IR_BUILD(call->builder, IR_IS_NAN, call->type, 0, call->operands[0]);
    IrValue *is_infinite = IR_BUILD(call->builder, IR_IS_INFINITE, call->type, 0, call->operands[0]);
    return ir_unary(call->builder, IR_NOT, ir_binary(call->builder, IR_OR, is_nan, is_infinite));
}

/* By its bits, because arithmetic may flush a subnormal to zero. */
IrValue *lower_is_normal(IntrinsicCall *call) {
    IrBuilder *builder = call->builder;
    const IrType *type = call->operands[0]->type;
    const IrType *bits =
        ir_type_with_scalar(builder->module, type, scalar_kind_of(CLASS_UNSIGNED, scalar_bits(type->scalar)));
    IrValue *all_ones = ir_constant_splat(builder->module, bits, number_from_double(type->scalar, INFINITY));
    IrValue *exponent = ir_binary(builder, IR_AND, ir_bitcast(builder, call->operands[0], bits), all_ones);
    IrValue *is_not_tiny = ir_compare(builder, IR_NOT_EQUAL, exponent, ir_zero(builder->module, bits));
    return ir_binary(builder, IR_AND, is_not_tiny, ir_compare(builder, IR_NOT_EQUAL, exponent, all_ones));
}

IrValue *dot_product(Lowering *lowering, IrValue *left, IrValue *right) {
    IrBuilder *builder = &lowering->builder;
    if (left->type->kind == IR_TYPE_VECTOR && scalar_is_float(left->type->scalar))
        return IR_BUILD(builder, IR_DOT, left->type->element, 0, left, right);
    IrValue *products = ir_binary(builder, IR_MULTIPLY, left, right), *sum = ir_extract(builder, products, 0);
    for (uint32_t i = 1; i < ir_type_width(products->type); i++)
        sum = ir_binary(builder, IR_ADD, sum, ir_extract(builder, products, i));
    return sum;
}

IrValue *lower_dot(IntrinsicCall *call) {
    return dot_product(call->lowering, call->operands[0], call->operands[1]);
}

IrValue *lower_half_dot(IntrinsicCall *call) {
    IrValue *left = ir_convert(call->builder, call->operands[0], SCALAR_F32),
            *right = ir_convert(call->builder, call->operands[1], SCALAR_F32);
    return ir_binary(call->builder, IR_ADD, dot_product(call->lowering, left, right), call->operands[2]);
}

/* `count` leaves, `step` apart, as a vector. */
static IrValue *line_of(Lowering *lowering, IrValue *whole, uint32_t first, uint32_t step, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        push_value(lowering, extract_leaf(lowering, whole, first + i * step));
    return pop_composite(lowering, ir_type_vector(lowering->module, whole->type->scalar, count));
}

IrValue *transposed(Lowering *lowering, IrValue *matrix) {
    if (matrix->type->kind != IR_TYPE_MATRIX)
        return matrix;
    uint32_t rows = matrix->type->count, columns = matrix->type->element->count;
    const IrType *type = ir_type_matrix(lowering->module, matrix->type->scalar, columns, rows);
    if (scalar_is_float(type->scalar))
        return IR_BUILD(&lowering->builder, IR_TRANSPOSE, type, 0, matrix);
    for (uint32_t column = 0; column < columns; column++)
        push_value(lowering, line_of(lowering, matrix, column, columns, rows));
    return pop_composite(lowering, type);
}

IrValue *lower_transpose(IntrinsicCall *call) {
    return transposed(call->lowering, call->operands[0]);
}

IrValue *lower_determinant(IntrinsicCall *call) {
    return call->operands[0]->type->kind == IR_TYPE_MATRIX ? lower_direct(call) : call->operands[0];
}

IrValue *lower_product(IntrinsicCall *call) {
    Lowering *lowering = call->lowering;
    IrValue *left = call->operands[0], *right = call->operands[1];
    if (left->type->kind == IR_TYPE_SCALAR || right->type->kind == IR_TYPE_SCALAR) {
        IrValue **scalar = left->type->kind == IR_TYPE_SCALAR ? &left : &right;
        *scalar = ir_splat(call->builder, call->type, *scalar);
        return apply_operation(lowering, IR_MULTIPLY, call->type, left, right);
    }
    if (call->type->kind == IR_TYPE_SCALAR)
        return dot_product(lowering, left, right);
    if (scalar_is_float(call->type->scalar) &&
        (left->type->kind == IR_TYPE_MATRIX || right->type->kind == IR_TYPE_MATRIX))
        return IR_BUILD(call->builder, IR_MATRIX_PRODUCT, call->type, 0, left, right);
    const Type *left_type = call->expression->operands[0]->type;
    uint32_t inner = left_type->columns, columns = call->expression->operands[1]->type->leaf_count / inner;
    for (uint32_t row = 0; row < left_type->rows; row++) {
        IrValue *across = line_of(lowering, left, row * inner, 1, inner);
        for (uint32_t column = 0; column < columns; column++)
            push_value(lowering, dot_product(lowering, across, line_of(lowering, right, column, columns, inner)));
        if (call->type->kind == IR_TYPE_MATRIX)
            push_value(lowering, pop_composite(lowering, call->type->element));
    }
    return pop_composite(lowering, call->type);
}

IrValue *lower_distance_vector(IntrinsicCall *call) {
    IrBuilder *builder = call->builder;
    IrValue *members[4] = {ir_constant_real(builder->module, call->type->element, 1)};
    members[1] = ir_extract(builder, ir_binary(builder, IR_MULTIPLY, call->operands[0], call->operands[1]), 1);
    members[2] = ir_extract(builder, call->operands[0], 2);
    members[3] = ir_extract(builder, call->operands[1], 3);
    return ir_construct(builder, call->type, members);
}

IrValue *lower_lighting(IntrinsicCall *call) {
    IrBuilder *builder = call->builder;
    IrValue *light = call->operands[0], *half_angle = call->operands[1];
    IrValue *zero = real_like(call, light, 0), *one = real_like(call, light, 1);
    IrValue *diffuse = ir_binary(builder, IR_MAXIMUM, light, zero);
    IrValue *is_unlit = ir_compare(builder, IR_LESS, ir_binary(builder, IR_MINIMUM, light, half_angle), zero);
    IrValue *specular = ir_select(builder, is_unlit, zero, ir_binary(builder, IR_POWER, half_angle, call->operands[2]));
    return ir_construct(builder, call->type, (IrValue *[]){one, diffuse, specular, one});
}

/* The factor is Direct3D 9's, a little over 255 so that truncation gives 255 for 1. */
IrValue *lower_colour_to_bytes(IntrinsicCall *call) {
    IrValue *reordered = ir_swizzle(call->builder, call->operands[0], (const uint8_t[]){2, 1, 0, 3}, 4);
    return ir_convert(call->builder, scaled(call, reordered, 255.001953), SCALAR_I32);
}

IrValue *reduce_bools(Lowering *lowering, IrOp op, IrValue *bools) {
    IrBuilder *builder = &lowering->builder;
    if (bools->type->kind == IR_TYPE_MATRIX) {
        IrValue *rows = ir_extract(builder, bools, 0);
        for (uint32_t row = 1; row < bools->type->count; row++)
            rows = ir_binary(builder, op == IR_ANY ? IR_OR : IR_AND, rows, ir_extract(builder, bools, row));
        bools = rows;
    }
    return bools->type->kind == IR_TYPE_SCALAR ? bools : IR_BUILD(builder, op, bools->type->element, 0, bools);
}

IrValue *lower_any_or_all(IntrinsicCall *call) {
    return reduce_bools(call->lowering, call->op, call->operands[0]);
}

IrValue *lower_filter_width(IntrinsicCall *call) {
    IrBuilder *builder = call->builder;
    IrValue *across = ir_unary(builder, IR_ABSOLUTE, ir_unary(builder, IR_DERIVATIVE_X, call->operands[0]));
    return ir_binary(builder, IR_ADD, across,
                     ir_unary(builder, IR_ABSOLUTE, ir_unary(builder, IR_DERIVATIVE_Y, call->operands[0])));
}
