/* The derivative of each operation, stated once, as its result's tangent. A rule applies to tangents only the linear
 * operations that adjoints.c can transpose. At a kink it takes the slope that Slang takes. */
#include "pass/autodiff/autodiff.h"

typedef struct Operation {
    IrBuilder *builder;
    IrValue *result;
    IrValue *const *operands, *const *tangents;
} Operation;

typedef IrValue *Rule(const Operation *operation);

static const double ln_2 = 0.69314718055994530942;

IrValue *add_tangents(IrBuilder *builder, IrValue *left, IrValue *right) {
    if (!left || !right)
        return left ? left : right;
    const IrType *type = left->type;
    IrValue *zero = ir_zero(builder->module, type);
    if (left == zero || right == zero)
        return left == zero ? right : left;
    if (type->kind == IR_TYPE_SCALAR || type->kind == IR_TYPE_VECTOR)
        return ir_binary(builder, type->scalar == SCALAR_BOOL ? IR_OR : IR_ADD, left, right);
    if (!ir_type_is_composite(type) || !type->count)
        return right;
    IrValue **members = NEW_ARRAY(&builder->module->context->scratch, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        IrValue *first = ir_extract(builder, left, i);
        members[i] = add_tangents(builder, first, ir_extract(builder, right, i));
    }
    return ir_construct(builder, type, members);
}

static IrValue *real(const Operation *operation, double value) {
    return ir_constant_real(operation->builder->module, operation->result->type, value);
}

static IrValue *tangent_of(const Operation *operation, uint32_t index) {
    IrModule *module = operation->builder->module;
    if (operation->tangents[index])
        return operation->tangents[index];
    return ir_zero(module, ir_differential_type(module, operation->operands[index]->type));
}

static IrValue *times(const Operation *operation, IrValue *left, IrValue *right) {
    return ir_binary(operation->builder, IR_MULTIPLY, left, right);
}

static IrValue *over(const Operation *operation, IrValue *left, IrValue *right) {
    return ir_binary(operation->builder, IR_DIVIDE, left, right);
}

static IrValue *minus(const Operation *operation, IrValue *left, IrValue *right) {
    if (!right)
        return left;
    return left ? ir_binary(operation->builder, IR_SUBTRACT, left, right)
                : ir_unary(operation->builder, IR_NEGATE, right);
}

/* 1 + x * x, or with IR_SUBTRACT, 1 - x * x. */
static IrValue *one_and_square(const Operation *operation, IrOp op, IrValue *x) {
    return ir_binary(operation->builder, op, real(operation, 1), times(operation, x, x));
}

/* `x` where it compares so with zero, and elsewhere a number that keeps a slope finite. */
static IrValue *guarded(const Operation *operation, IrValue *x, IrOp comparison, double fallback) {
    IrValue *holds = ir_compare(operation->builder, comparison, x, real(operation, 0));
    return ir_select(operation->builder, holds, x, real(operation, fallback));
}

static IrValue *power_slope(const Operation *operation, uint32_t index) {
    IrValue *x = operation->operands[0], *y = operation->operands[1];
    if (index == 1)
        return times(operation, operation->result,
                     ir_unary(operation->builder, IR_LOG, guarded(operation, x, IR_GREATER, 1)));
    if (y == real(operation, 2))
        return times(operation, y, x);
    IrValue *product = times(operation, y, operation->result);
    return over(operation, product, guarded(operation, x, IR_NOT_EQUAL, 1));
}

static IrValue *angle_slope(const Operation *operation, uint32_t index) {
    IrValue *y = operation->operands[0], *x = operation->operands[1], *square = times(operation, x, x);
    square = ir_binary(operation->builder, IR_ADD, square, times(operation, y, y));
    return over(operation, index ? minus(operation, NULL, y) : x, square);
}

static IrValue *unary_slope(const Operation *operation) {
    IrBuilder *builder = operation->builder;
    IrValue *x = operation->operands[0], *result = operation->result;
    switch (result->op) {
    case IR_ABSOLUTE: return ir_unary(builder, IR_SIGN, x);
    case IR_SQRT:
        return over(operation, real(operation, 0.5), guarded(operation, result, IR_GREATER, 3.1622776601683794e-4));
    case IR_INVERSE_SQRT: return over(operation, times(operation, result, real(operation, -0.5)), x);
    case IR_EXP: return result;
    case IR_EXP2: return times(operation, result, real(operation, ln_2));
    case IR_LOG: return over(operation, real(operation, 1), x);
    case IR_LOG2: return over(operation, real(operation, 1 / ln_2), x);
    case IR_SIN: return ir_unary(builder, IR_COS, x);
    case IR_COS: return minus(operation, NULL, ir_unary(builder, IR_SIN, x));
    case IR_TAN: return one_and_square(operation, IR_ADD, result);
    case IR_ASIN: return ir_unary(builder, IR_INVERSE_SQRT, one_and_square(operation, IR_SUBTRACT, x));
    case IR_ACOS:
        return minus(operation, NULL, ir_unary(builder, IR_INVERSE_SQRT, one_and_square(operation, IR_SUBTRACT, x)));
    case IR_ATAN: return over(operation, real(operation, 1), one_and_square(operation, IR_ADD, x));
    case IR_SINH: return ir_unary(builder, IR_COSH, x);
    case IR_COSH: return ir_unary(builder, IR_SINH, x);
    default: return one_and_square(operation, IR_SUBTRACT, result);
    }
}

/* The partial derivative by one operand, or NULL if it is 1. */
static IrValue *slope(const Operation *operation, uint32_t index) {
    IrValue *const *operands = operation->operands;
    switch (operation->result->op) {
    case IR_ADD:
    case IR_FRACTION: return NULL;
    case IR_MULTIPLY:
    case IR_MULTIPLY_ADD:
    case IR_FUSED_MULTIPLY_ADD: return index < 2 ? operands[1 - index] : NULL;
    case IR_REMAINDER:
        if (index == 0)
            return NULL;
        return minus(operation, NULL,
                     ir_unary(operation->builder, IR_TRUNCATE, over(operation, operands[0], operands[1])));
    case IR_MIX:
        if (index == 2)
            return minus(operation, operands[1], operands[0]);
        return index ? operands[2] : minus(operation, real(operation, 1), operands[2]);
    case IR_POWER: return power_slope(operation, index);
    case IR_ATAN2: return angle_slope(operation, index);
    default: return unary_slope(operation);
    }
}

static IrValue *by_slopes(const Operation *operation) {
    IrValue *sum = NULL;
    for (uint32_t i = 0; i < operation->result->operand_count; i++) {
        IrValue *tangent = operation->tangents[i], *factor = tangent ? slope(operation, i) : NULL;
        sum = add_tangents(operation->builder, sum, factor ? times(operation, tangent, factor) : tangent);
    }
    return sum;
}

static IrValue *unchanged(const Operation *operation) {
    return operation->tangents[0];
}

static IrValue *difference(const Operation *operation) {
    return minus(operation, operation->tangents[0], operation->tangents[1]);
}

static IrValue *quotient(const Operation *operation) {
    IrValue *const *tangents = operation->tangents;
    IrValue *change = tangents[1] ? times(operation, tangents[1], operation->result) : NULL;
    return over(operation, minus(operation, tangents[0], change), operation->operands[1]);
}

/* The same operation, on the tangents of those operands that can have one. */
static IrValue *linear(const Operation *operation) {
    const IrValue *result = operation->result;
    IrValue *operands[3];
    for (uint32_t i = 0; i < result->operand_count; i++)
        operands[i] =
            scalar_is_float(operation->operands[i]->type->scalar) ? tangent_of(operation, i) : operation->operands[i];
    return ir_build(operation->builder, result->op, result->type, result->immediate, operands, result->operand_count);
}

static IrValue *bilinear(const Operation *operation) {
    IrValue *sum = NULL;
    for (uint32_t i = 0; i < 2; i++) {
        IrValue *factors[] = {operation->operands[0], operation->operands[1]};
        factors[i] = operation->tangents[i];
        if (factors[i])
            sum = add_tangents(
                operation->builder, sum,
                ir_build(operation->builder, operation->result->op, operation->result->type, 0, factors, 2));
    }
    return sum;
}

static IrValue *choose(const Operation *operation, IrOp comparison, IrValue *bound, IrValue *if_true,
                       IrValue *if_false) {
    IrValue *holds = ir_compare(operation->builder, comparison, operation->operands[0], bound);
    return ir_select(operation->builder, holds, if_true, if_false);
}

/* Equal operands share the derivative. */
static IrValue *extreme(const Operation *operation) {
    bool is_maximum = operation->result->op == IR_MAXIMUM;
    IrValue *other = operation->operands[1];
    IrValue *sum = add_tangents(operation->builder, operation->tangents[0], operation->tangents[1]);
    IrValue *shared = times(operation, sum, real(operation, 0.5));
    IrValue *rest = choose(operation, IR_LESS, other, tangent_of(operation, is_maximum), shared);
    return choose(operation, IR_GREATER, other, tangent_of(operation, !is_maximum), rest);
}

static IrValue *clamped(const Operation *operation) {
    IrValue *const *operands = operation->operands;
    IrValue *rest = choose(operation, IR_GREATER, operands[2], tangent_of(operation, 2), tangent_of(operation, 0));
    return choose(operation, IR_LESS, operands[1], tangent_of(operation, 1), rest);
}

static IrValue *saturated(const Operation *operation) {
    return choose(operation, IR_EQUAL, operation->result, operation->tangents[0], real(operation, 0));
}

static IrValue *constructed(const Operation *operation) {
    IrModule *module = operation->builder->module;
    const IrType *type = operation->result->type, *differential = ir_differential_type(module, type);
    if (differential->kind != type->kind || !differential->count)
        return NULL;
    IrValue **members = NEW_ARRAY(&module->context->scratch, IrValue *, differential->count);
    for (uint32_t i = 0; i < differential->count; i++)
        members[i] = ir_zero(module, ir_type_member(differential, i));
    for (uint32_t i = 0; i < type->count; i++) {
        int32_t member = differential_member(module, type, i);
        if (member != IR_UNSTATED && operation->tangents[i])
            members[member] = operation->tangents[i];
    }
    return ir_construct(operation->builder, differential, members);
}

static int32_t named_member(const Operation *operation) {
    return differential_member(operation->builder->module, operation->operands[0]->type,
                               (uint32_t)operation->result->immediate);
}

static IrValue *extracted(const Operation *operation) {
    int32_t member = named_member(operation);
    return member == IR_UNSTATED ? NULL : ir_extract(operation->builder, operation->tangents[0], (uint32_t)member);
}

static IrValue *inserted(const Operation *operation) {
    int32_t member = named_member(operation);
    if (member == IR_UNSTATED)
        return operation->tangents[0];
    return ir_insert(operation->builder, tangent_of(operation, 0), (uint32_t)member, tangent_of(operation, 1));
}

static IrValue *accessed(const Operation *operation) {
    const IrType *whole = operation->operands[0]->type->element;
    IrValue *index = operation->operands[1];
    if (whole->kind != IR_TYPE_STRUCT)
        return ir_access(operation->builder, operation->tangents[0], index);
    int32_t member = differential_member(operation->builder->module, whole, (uint32_t)index->number);
    return member == IR_UNSTATED ? NULL
                                 : ir_access_member(operation->builder, operation->tangents[0], (uint32_t)member);
}

static IrValue *loaded(const Operation *operation) {
    return ir_load(operation->builder, operation->tangents[0]);
}

static Rule *const rules[IR_OP_COUNT] = {
    [IR_ACCESS] = accessed,
    [IR_LOAD] = loaded,
    [IR_CONSTRUCT] = constructed,
    [IR_EXTRACT] = extracted,
    [IR_INSERT] = inserted,
    [IR_SHUFFLE] = linear,
    [IR_EXTRACT_DYNAMIC] = linear,
    [IR_INSERT_DYNAMIC] = linear,
    [IR_CONVERT] = linear,
    [IR_SELECT] = linear,
    [IR_NEGATE] = linear,
    [IR_TRANSPOSE] = linear,
    [IR_PRECISE] = unchanged,
    [IR_NON_UNIFORM] = unchanged,
    [IR_SUBTRACT] = difference,
    [IR_DIVIDE] = quotient,
    [IR_MINIMUM] = extreme,
    [IR_MAXIMUM] = extreme,
    [IR_CLAMP] = clamped,
    [IR_SATURATE] = saturated,
    [IR_DOT] = bilinear,
    [IR_CROSS] = bilinear,
    [IR_MATRIX_PRODUCT] = bilinear,
    [IR_ADD] = by_slopes,
    [IR_MULTIPLY] = by_slopes,
    [IR_MULTIPLY_ADD] = by_slopes,
    [IR_FUSED_MULTIPLY_ADD] = by_slopes,
    [IR_REMAINDER] = by_slopes,
    [IR_MIX] = by_slopes,
    [IR_POWER] = by_slopes,
    [IR_ATAN2] = by_slopes,
    [IR_ABSOLUTE] = by_slopes,
    [IR_FRACTION] = by_slopes,
    [IR_SQRT] = by_slopes,
    [IR_INVERSE_SQRT] = by_slopes,
    [IR_EXP] = by_slopes,
    [IR_EXP2] = by_slopes,
    [IR_LOG] = by_slopes,
    [IR_LOG2] = by_slopes,
    [IR_SIN] = by_slopes,
    [IR_COS] = by_slopes,
    [IR_TAN] = by_slopes,
    [IR_ASIN] = by_slopes,
    [IR_ACOS] = by_slopes,
    [IR_ATAN] = by_slopes,
    [IR_SINH] = by_slopes,
    [IR_COSH] = by_slopes,
    [IR_TANH] = by_slopes,
};

RuleKind rule_kind(IrOp op) {
    switch (op) {
    case IR_SMOOTH_STEP:
    case IR_LENGTH:
    case IR_DISTANCE:
    case IR_NORMALIZE:
    case IR_REFLECT:
    case IR_REFRACT:
    case IR_FACE_FORWARD:
    case IR_DETERMINANT: return RULE_BY_EXPANSION;
    default: return rules[op] ? RULE_DIRECT : RULE_NONE;
    }
}

IrValue *apply_rule(IrBuilder *builder, IrValue *instruction, IrValue *const *tangents) {
    return rules[instruction->op](&(Operation){builder, instruction, instruction->operands, tangents});
}
