#include "pass/legalize/arithmetic.h"

typedef struct Expander {
    IrBuilder *builder;
    IrModule *module;
    unsigned natives;
    const IrType *type; /* Of the result. */
    IrOp op;
} Expander;

typedef IrValue *Formula(const Expander *expander, IrValue *const *operands);

static const double pi = 3.14159265358979323846, ln_2 = 0.69314718055994530942;

static IrValue **new_values(const Expander *expander, uint32_t count) {
    return NEW_ARRAY(&expander->module->context->scratch, IrValue *, count);
}

static IrValue *real_like(const Expander *expander, const IrValue *model, double value) {
    return ir_constant_real(expander->module, model->type, value);
}

static IrValue *add(const Expander *expander, IrValue *left, IrValue *right) {
    return ir_binary(expander->builder, IR_ADD, left, right);
}

static IrValue *subtract(const Expander *expander, IrValue *left, IrValue *right) {
    return ir_binary(expander->builder, IR_SUBTRACT, left, right);
}

/* The right operand may be a scalar. */
static IrValue *multiply(const Expander *expander, IrValue *left, IrValue *right) {
    if (right->type != left->type)
        right = ir_splat(expander->builder, left->type, right);
    return ir_binary(expander->builder, IR_MULTIPLY, left, right);
}

static IrValue *compare_with_zero(const Expander *expander, IrOp op, IrValue *value) {
    return ir_compare(expander->builder, op, value, real_like(expander, value, 0));
}

static IrValue *multiply_add(const Expander *expander, IrValue *const *operands) {
    if (expander->natives & NATIVE_MULTIPLY_ADD)
        return ir_build(expander->builder, IR_MULTIPLY_ADD, operands[0]->type, 0, operands, 3);
    return add(expander, multiply(expander, operands[0], operands[1]), operands[2]);
}

static IrValue *sign(const Expander *expander, IrValue *const *operands) {
    ScalarKind scalar = expander->type->scalar;
    IrValue *positive = ir_convert(expander->builder, compare_with_zero(expander, IR_GREATER, operands[0]), scalar);
    IrValue *negative = ir_convert(expander->builder, compare_with_zero(expander, IR_LESS, operands[0]), scalar);
    return subtract(expander, positive, negative);
}

static IrValue *clamp(const Expander *expander, IrValue *const *operands) {
    IrValue *raised = ir_binary(expander->builder, IR_MAXIMUM, operands[0], operands[1]);
    return ir_binary(expander->builder, IR_MINIMUM, raised, operands[2]);
}

static IrValue *any_or_all(const Expander *expander, IrValue *const *operands) {
    IrValue *result = ir_extract(expander->builder, operands[0], 0);
    for (uint32_t i = 1; i < ir_type_width(operands[0]->type); i++)
        result = ir_binary(expander->builder, expander->op == IR_ANY ? IR_OR : IR_AND, result,
                           ir_extract(expander->builder, operands[0], i));
    return result;
}

static IrValue *fraction(const Expander *expander, IrValue *const *operands) {
    return subtract(expander, operands[0], ir_unary(expander->builder, IR_FLOOR, operands[0]));
}

static IrValue *saturate(const Expander *expander, IrValue *const *operands) {
    IrValue *value = operands[0];
    if (expander->natives & NATIVE_SATURATE)
        return ir_unary(expander->builder, IR_SATURATE, value);
    return clamp(expander, (IrValue *[]){value, real_like(expander, value, 0), real_like(expander, value, 1)});
}

static IrValue *inverse_sqrt(const Expander *expander, IrValue *const *operands) {
    if (expander->natives & NATIVE_INVERSE_SQRT)
        return ir_unary(expander->builder, IR_INVERSE_SQRT, operands[0]);
    IrValue *root = ir_unary(expander->builder, IR_SQRT, operands[0]);
    return ir_binary(expander->builder, IR_DIVIDE, real_like(expander, root, 1), root);
}

static IrValue *mix(const Expander *expander, IrValue *const *operands) {
    return add(expander, operands[0], multiply(expander, subtract(expander, operands[1], operands[0]), operands[2]));
}

static IrValue *step(const Expander *expander, IrValue *const *operands) {
    IrValue *is_below = ir_compare(expander->builder, IR_LESS, operands[1], operands[0]);
    return ir_select(expander->builder, is_below, real_like(expander, operands[0], 0),
                     real_like(expander, operands[0], 1));
}

static IrValue *smooth_step(const Expander *expander, IrValue *const *operands) {
    IrValue *range = subtract(expander, operands[1], operands[0]);
    IrValue *ratio = ir_binary(expander->builder, IR_DIVIDE, subtract(expander, operands[2], operands[0]), range);
    IrValue *amount = saturate(expander, &ratio);
    IrValue *twice = multiply(expander, amount, real_like(expander, amount, 2));
    IrValue *slope = subtract(expander, real_like(expander, amount, 3), twice);
    return multiply(expander, multiply(expander, amount, amount), slope);
}

static IrValue *exponential(const Expander *expander, IrValue *const *operands) {
    IrValue *exponent = multiply(expander, operands[0], real_like(expander, operands[0], 1 / ln_2));
    return ir_unary(expander->builder, IR_EXP2, exponent);
}

static IrValue *logarithm(const Expander *expander, IrValue *const *operands) {
    return multiply(expander, ir_unary(expander->builder, IR_LOG2, operands[0]),
                    real_like(expander, operands[0], ln_2));
}

static IrValue *power(const Expander *expander, IrValue *const *operands) {
    /* Shaders rely on a square's being right for a negative base. */
    if (operands[1] == real_like(expander, operands[1], 2))
        return multiply(expander, operands[0], operands[0]);
    IrValue *exponent = multiply(expander, ir_unary(expander->builder, IR_LOG2, operands[0]), operands[1]);
    return ir_unary(expander->builder, IR_EXP2, exponent);
}

static IrValue *angle_of_point(const Expander *expander, IrValue *const *operands) {
    IrBuilder *builder = expander->builder;
    IrValue *y = operands[0], *x = operands[1];
    IrValue *angle = ir_unary(builder, IR_ATAN, ir_binary(builder, IR_DIVIDE, y, x));
    IrValue *is_below = compare_with_zero(expander, IR_LESS, y);
    IrValue *half_turn = ir_select(builder, is_below, real_like(expander, y, -pi), real_like(expander, y, pi));
    IrValue *turned = add(expander, angle, half_turn);
    angle = ir_select(builder, compare_with_zero(expander, IR_LESS, x), turned, angle);
    IrValue *upright = multiply(expander, half_turn, real_like(expander, y, 0.5));
    return ir_select(builder, compare_with_zero(expander, IR_EQUAL, x), upright, angle);
}

static IrValue *sum_of_products(const Expander *expander, IrValue *left, IrValue *right) {
    IrValue *sum = NULL;
    for (uint32_t i = 0; i < ir_type_width(left->type); i++) {
        IrValue *terms[] = {ir_extract(expander->builder, left, i), NULL, sum};
        terms[1] = ir_extract(expander->builder, right, i);
        sum = sum ? multiply_add(expander, terms) : multiply(expander, terms[0], terms[1]);
    }
    return sum;
}

static IrValue *dot(const Expander *expander, IrValue *const *operands) {
    const IrType *type = operands[0]->type;
    if (expander->natives & NATIVE_DOT && type->kind == IR_TYPE_VECTOR && type->count <= 4 &&
        scalar_is_float(type->scalar) && type->scalar != SCALAR_F64)
        return ir_build(expander->builder, IR_DOT, type->element, 0, operands, 2);
    return sum_of_products(expander, operands[0], operands[1]);
}

static IrValue *cross(const Expander *expander, IrValue *const *operands) {
    static const uint8_t turns[2][3] = {{1, 2, 0}, {2, 0, 1}};
    IrValue *products[2];
    for (uint32_t i = 0; i < 2; i++) {
        IrValue *left = ir_swizzle(expander->builder, operands[0], turns[i], 3);
        products[i] = multiply(expander, left, ir_swizzle(expander->builder, operands[1], turns[1 - i], 3));
    }
    return subtract(expander, products[0], products[1]);
}

static IrValue *length(const Expander *expander, IrValue *const *operands) {
    IrValue *vector = operands[0];
    if (vector->type->kind == IR_TYPE_SCALAR)
        return ir_binary(expander->builder, IR_MAXIMUM, vector, ir_unary(expander->builder, IR_NEGATE, vector));
    return ir_unary(expander->builder, IR_SQRT, dot(expander, (IrValue *[]){vector, vector}));
}

static IrValue *distance(const Expander *expander, IrValue *const *operands) {
    IrValue *difference = subtract(expander, operands[0], operands[1]);
    return length(expander, &difference);
}

static IrValue *normalize(const Expander *expander, IrValue *const *operands) {
    IrValue *square = dot(expander, (IrValue *[]){operands[0], operands[0]});
    return multiply(expander, operands[0], inverse_sqrt(expander, &square));
}

static IrValue *reflect(const Expander *expander, IrValue *const *operands) {
    IrValue *cosine = dot(expander, operands);
    return subtract(expander, operands[0], multiply(expander, operands[1], add(expander, cosine, cosine)));
}

static IrValue *refract(const Expander *expander, IrValue *const *operands) {
    IrValue *ratio = operands[2], *one = real_like(expander, ratio, 1), *cosine = dot(expander, operands);
    IrValue *sine_squared = subtract(expander, one, multiply(expander, cosine, cosine));
    IrValue *square = subtract(expander, one, multiply(expander, multiply(expander, ratio, ratio), sine_squared));
    IrValue *root = ir_unary(expander->builder, IR_SQRT, square);
    IrValue *bend = multiply(expander, operands[1], add(expander, multiply(expander, ratio, cosine), root));
    IrValue *refracted = subtract(expander, multiply(expander, operands[0], ratio), bend);
    return ir_select(expander->builder, compare_with_zero(expander, IR_GREATER_EQUAL, square), refracted,
                     real_like(expander, refracted, 0));
}

static IrValue *face_forward(const Expander *expander, IrValue *const *operands) {
    IrValue *is_facing = compare_with_zero(expander, IR_LESS, dot(expander, operands + 1));
    return ir_select(expander->builder, is_facing, operands[0], ir_unary(expander->builder, IR_NEGATE, operands[0]));
}

/* The rows of the matrix, weighted by the vector's components. */
static IrValue *row_times_matrix(const Expander *expander, IrValue *row, IrValue *matrix) {
    IrValue *sum = NULL;
    for (uint32_t i = 0; i < matrix->type->count; i++) {
        IrValue *terms[] = {ir_extract(expander->builder, matrix, i), NULL, sum};
        terms[1] = ir_splat(expander->builder, terms[0]->type, ir_extract(expander->builder, row, i));
        sum = sum ? multiply_add(expander, terms) : multiply(expander, terms[0], terms[1]);
    }
    return sum;
}

static IrValue *matrix_product(const Expander *expander, IrValue *const *operands) {
    IrValue *left = operands[0], *right = operands[1];
    if (left->type->kind != IR_TYPE_MATRIX)
        return row_times_matrix(expander, left, right);
    IrValue **members = new_values(expander, left->type->count);
    for (uint32_t i = 0; i < left->type->count; i++) {
        IrValue *row = ir_extract(expander->builder, left, i);
        members[i] = (right->type->kind == IR_TYPE_MATRIX ? row_times_matrix : sum_of_products)(expander, row, right);
    }
    return ir_construct(expander->builder, expander->type, members);
}

static IrValue *matrix_element(const Expander *expander, IrValue *matrix, uint32_t row, uint32_t column) {
    return ir_extract(expander->builder, ir_extract(expander->builder, matrix, row), column);
}

static IrValue *transpose(const Expander *expander, IrValue *const *operands) {
    const IrType *type = expander->type;
    IrValue **rows = new_values(expander, type->count), **components = new_values(expander, type->element->count);
    for (uint32_t i = 0; i < type->count; i++) {
        for (uint32_t j = 0; j < type->element->count; j++)
            components[j] = matrix_element(expander, operands[0], j, i);
        rows[i] = ir_construct(expander->builder, type->element, components);
    }
    return ir_construct(expander->builder, type, rows);
}

/* The determinant of the rows from `row` on and the columns whose bits are set, expanded along that row. */
static IrValue *minor_of(const Expander *expander, IrValue *matrix, uint32_t row, uint32_t columns) {
    IrValue *sum = NULL;
    bool is_negative = false;
    for (uint32_t column = 0; columns >> column; column++) {
        uint32_t others = columns & ~(1u << column);
        if (others == columns)
            continue;
        IrValue *term = matrix_element(expander, matrix, row, column);
        if (others)
            term = multiply(expander, term, minor_of(expander, matrix, row + 1, others));
        sum = sum ? (is_negative ? subtract : add)(expander, sum, term) : term;
        is_negative = !is_negative;
    }
    return sum;
}

static IrValue *determinant(const Expander *expander, IrValue *const *operands) {
    return minor_of(expander, operands[0], 0, (1u << operands[0]->type->count) - 1);
}

static IrValue *is_index(const Expander *expander, IrValue *index, uint32_t number) {
    return ir_compare(expander->builder, IR_EQUAL, index, ir_constant(expander->module, index->type->scalar, number));
}

static IrValue *extract_dynamic(const Expander *expander, IrValue *const *operands) {
    IrValue *result = ir_extract(expander->builder, operands[0], 0);
    for (uint32_t i = 1; i < operands[0]->type->count; i++) {
        IrValue *component = ir_extract(expander->builder, operands[0], i);
        result = ir_select(expander->builder, is_index(expander, operands[1], i), component, result);
    }
    return result;
}

static IrValue *insert_dynamic(const Expander *expander, IrValue *const *operands) {
    IrValue **components = new_values(expander, expander->type->count);
    for (uint32_t i = 0; i < expander->type->count; i++) {
        IrValue *component = ir_extract(expander->builder, operands[0], i);
        components[i] = ir_select(expander->builder, is_index(expander, operands[1], i), operands[2], component);
    }
    return ir_construct(expander->builder, expander->type, components);
}

static Formula *const formulas[IR_OP_COUNT] = {
    [IR_SIGN] = sign,
    [IR_CLAMP] = clamp,
    [IR_ANY] = any_or_all,
    [IR_ALL] = any_or_all,
    [IR_FRACTION] = fraction,
    [IR_SATURATE] = saturate,
    [IR_INVERSE_SQRT] = inverse_sqrt,
    [IR_MULTIPLY_ADD] = multiply_add,
    [IR_MIX] = mix,
    [IR_STEP] = step,
    [IR_SMOOTH_STEP] = smooth_step,
    [IR_EXP] = exponential,
    [IR_LOG] = logarithm,
    [IR_POWER] = power,
    [IR_ATAN2] = angle_of_point,
    [IR_DOT] = dot,
    [IR_CROSS] = cross,
    [IR_LENGTH] = length,
    [IR_DISTANCE] = distance,
    [IR_NORMALIZE] = normalize,
    [IR_REFLECT] = reflect,
    [IR_REFRACT] = refract,
    [IR_FACE_FORWARD] = face_forward,
    [IR_MATRIX_PRODUCT] = matrix_product,
    [IR_TRANSPOSE] = transpose,
    [IR_DETERMINANT] = determinant,
    [IR_EXTRACT_DYNAMIC] = extract_dynamic,
    [IR_INSERT_DYNAMIC] = insert_dynamic,
};

IrValue *expand_arithmetic(IrBuilder *builder, IrValue *instruction, unsigned natives) {
    Formula *formula = formulas[instruction->op];
    Expander expander = {builder, builder->module, natives, instruction->type, instruction->op};
    return formula ? formula(&expander, instruction->operands) : instruction;
}
