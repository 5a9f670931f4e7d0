/* Algebra on operations whose operands are not all constants. */
#include "ir/fold_parts.h"

/* The scalar that fills a constant scalar or vector, or NULL. */
static const IrValue *uniform_constant(const IrValue *value) {
    if (value->op != IR_CONSTANT)
        return NULL;
    for (uint32_t i = 1; i < value->operand_count; i++)
        if (value->operands[i] != value->operands[0])
            return NULL;
    return value->operand_count ? value->operands[0] : value;
}

static bool is_number(const IrValue *value, double number) {
    const IrValue *scalar = uniform_constant(value);
    return scalar && number_to_double(scalar->type->scalar, scalar->number) == number;
}

static bool has_all_bits(const IrValue *value) {
    const IrValue *scalar = uniform_constant(value);
    return scalar && scalar->number == number_from_bits(scalar->type->scalar, UINT64_MAX);
}

/* Whether values of the type may be treated as a ring: integers always, floats when they need not be exact. */
static bool allows_algebra(const IrBuilder *builder, const IrType *type) {
    return !scalar_is_float(type->scalar) || (builder->module->folds_inexactly && !(builder->flags & IR_FLAG_PRECISE));
}

static IrValue *fold_same_operands(IrBuilder *builder, const IrOperation *operation, IrValue *operand) {
    bool is_float = scalar_is_float(operand->type->scalar);
    switch (operation->op) {
    case IR_AND:
    case IR_OR:
    case IR_MINIMUM:
    case IR_MAXIMUM: return operand;
    case IR_SUBTRACT:
    case IR_XOR:
    case IR_NOT_EQUAL:
    case IR_LESS:
    case IR_GREATER: return is_float ? NULL : ir_zero(builder->module, operation->type);
    case IR_EQUAL:
    case IR_LESS_EQUAL:
    case IR_GREATER_EQUAL: return is_float ? NULL : ir_constant_splat(builder->module, operation->type, 1);
    default: return NULL;
    }
}

/* The bool that `value != 0` comes to, if the value is one or was converted from one. */
static IrValue *source_bool(IrValue *value) {
    if (value->op == IR_CONVERT)
        value = value->operands[0];
    return value->type->scalar == SCALAR_BOOL ? value : NULL;
}

static IrValue *fold_neutral_operand(IrBuilder *builder, IrOp op, IrValue *left, IrValue *right) {
    bool is_zero = is_number(right, 0), is_one = is_number(right, 1);
    switch (op) {
    case IR_ADD:
    case IR_SUBTRACT:
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT: return is_zero ? left : NULL;
    case IR_MULTIPLY: return is_one ? left : is_zero ? right : NULL;
    case IR_DIVIDE: return is_one ? left : NULL;
    case IR_MINIMUM: return is_zero && scalar_info[left->type->scalar].class == CLASS_UNSIGNED ? right : NULL;
    case IR_AND: return has_all_bits(right) ? left : is_zero ? right : NULL;
    case IR_OR: return is_zero ? left : has_all_bits(right) ? right : NULL;
    case IR_XOR: return is_zero ? left : has_all_bits(right) ? ir_unary(builder, IR_NOT, left) : NULL;
    case IR_NOT_EQUAL: return is_zero ? source_bool(left) : NULL;
    case IR_EQUAL:
        if (is_zero && source_bool(left))
            return ir_unary(builder, IR_NOT, source_bool(left));
        return is_one ? source_bool(left) : NULL;
    default: return NULL;
    }
}

/* (x op a) op b is x op (a op b). Float sums are left alone: adding and taking away a constant is a way to round. */
static IrValue *merge_constants(IrBuilder *builder, IrOp op, IrValue *left, IrValue *right) {
    bool associates = op == IR_MULTIPLY || op == IR_AND || op == IR_OR || op == IR_XOR ||
                      (op == IR_ADD && !scalar_is_float(right->type->scalar));
    if (!associates || left->op != op || left->flags & IR_FLAG_PRECISE)
        return NULL;
    uint32_t side = left->operands[1]->op == IR_CONSTANT;
    if (left->operands[side]->op != IR_CONSTANT)
        return NULL;
    IrValue *merged = ir_binary(builder, op, left->operands[side], right);
    for (uint32_t i = 0; scalar_is_float(merged->type->scalar) && i < ir_type_width(merged->type); i++) {
        /* A product that is not a normal number has lost what the two steps would have kept. */
        double factor = number_to_double(merged->type->scalar, ir_extract(builder, merged, i)->number);
        double magnitude = factor < 0 ? -factor : factor,
               bound = scalar_bits(merged->type->scalar) == 16 ? 0x1p14 : 0x1p126;
        if (!(magnitude >= 1 / bound && magnitude <= bound))
            return NULL;
    }
    return ir_binary(builder, op, left->operands[!side], merged);
}

static IrValue *fold_binary(IrBuilder *builder, const IrOperation *operation) {
    IrOp op = operation->op;
    bool swaps = operation->operands[0]->op == IR_CONSTANT && ir_op_info[op].traits & IR_TRAIT_COMMUTES;
    IrValue *left = operation->operands[swaps], *right = operation->operands[!swaps];
    if (left == right)
        return fold_same_operands(builder, operation, left);
    if (right->op != IR_CONSTANT || !allows_algebra(builder, left->type))
        return NULL;
    IrValue *folded = fold_neutral_operand(builder, op, left, right);
    return folded ? folded : merge_constants(builder, op, left, right);
}

static IrValue *fold_not(IrBuilder *builder, IrValue *operand) {
    static const IrOp opposites[] = {IR_NOT_EQUAL, IR_EQUAL, IR_GREATER_EQUAL, IR_GREATER, IR_LESS_EQUAL, IR_LESS};
    if (operand->op == IR_NOT)
        return operand->operands[0];
    if (operand->op < IR_EQUAL || operand->op > IR_GREATER_EQUAL)
        return NULL;
    if (operand->op > IR_NOT_EQUAL && scalar_is_float(operand->operands[0]->type->scalar))
        return NULL;
    return ir_compare(builder, opposites[operand->op - IR_EQUAL], operand->operands[0], operand->operands[1]);
}

static IrValue *fold_select(IrBuilder *builder, IrValue *condition, IrValue *if_true, IrValue *if_false) {
    if (if_true == if_false || if_false->op == IR_UNDEFINED || is_number(condition, 1))
        return if_true;
    if (if_true->op == IR_UNDEFINED || is_number(condition, 0))
        return if_false;
    if (condition->op == IR_NOT)
        return ir_select(builder, condition->operands[0], if_false, if_true);
    if (if_true->type->scalar != SCALAR_BOOL)
        return NULL;
    if (is_number(if_false, 0) || if_false == condition)
        return ir_binary(builder, IR_AND, condition, if_true);
    if (is_number(if_true, 1) || if_true == condition)
        return ir_binary(builder, IR_OR, condition, if_false);
    return is_number(if_true, 0) && is_number(if_false, 1) ? ir_unary(builder, IR_NOT, condition) : NULL;
}

/* Whether converting keeps every value apart, and its sign too unless only the same low bits are wanted later. */
static bool is_lossless(ScalarKind from, ScalarKind to, ScalarKind final) {
    if (from == SCALAR_BOOL)
        return true;
    if (scalar_is_minimum_precision(to))
        return false;
    if (scalar_is_float(from))
        return scalar_is_float(to) && scalar_bits(to) >= scalar_bits(from);
    return scalar_is_integer(to) && scalar_bits(to) >= scalar_bits(from) && scalar_is_integer(final) &&
           scalar_bits(final) <= scalar_bits(to);
}

static IrValue *fold_conversion(IrBuilder *builder, const IrOperation *operation) {
    IrValue *operand = operation->operands[0];
    const IrType *type = operation->type;
    if (operand->type == type)
        return operand;
    if (operand->op == IR_UNDEFINED)
        return ir_undefined(builder->module, type);
    if (operand->op != operation->op)
        return NULL;
    IrValue *source = operand->operands[0];
    if (operation->op == IR_BITCAST)
        return ir_bitcast(builder, source, type);
    bool skips = is_lossless(source->type->scalar, operand->type->scalar, type->scalar);
    return skips ? ir_convert(builder, source, type->scalar) : NULL;
}

static IrValue *fold_mix(const IrBuilder *builder, IrValue *const *operands) {
    if (!allows_algebra(builder, operands[0]->type))
        return NULL;
    return is_number(operands[2], 0) ? operands[0] : is_number(operands[2], 1) ? operands[1] : NULL;
}

IrValue *fold_identities(IrBuilder *builder, const IrOperation *operation) {
    IrValue *const *operands = operation->operands, *first = operands[0];
    switch (operation->op) {
    case IR_CONVERT:
    case IR_BITCAST: return fold_conversion(builder, operation);
    case IR_SELECT: return fold_select(builder, first, operands[1], operands[2]);
    case IR_NOT: return fold_not(builder, first);
    case IR_MIX: return fold_mix(builder, operands);
    case IR_NEGATE:
    case IR_TRANSPOSE: return first->op == operation->op ? first->operands[0] : NULL;
    case IR_ABSOLUTE:
    case IR_SATURATE:
    case IR_FLOOR: return first->op == operation->op ? first : NULL;
    default: break;
    }
    bool is_binary = operation->count == 2 && ir_op_info[operation->op].traits & IR_TRAIT_EACH;
    return is_binary ? fold_binary(builder, operation) : NULL;
}
