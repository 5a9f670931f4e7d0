/* Algebra on scalars. It is for addresses, and for what shows only once a vector is apart: that a lane is a constant.
 */
#include "num/number.h"
#include "target/dxil/llvm/code.h"

static bool is_number(const LlvmValue *value, uint64_t bits) {
    return value->op == LLVM_NUMBER && value->bits == bits;
}

static bool is_real(const LlvmValue *value, double real) {
    ScalarKind kind = scalar_kind_of(CLASS_FLOAT, value->type->size);
    return value->op == LLVM_NUMBER && number_to_double(kind, value->bits) == real;
}

static LlvmValue *fold_floats(LlvmBuilder *builder, LlvmBinary code, LlvmValue *left, LlvmValue *right) {
    if (!builder->is_fast || !builder->folds_inexactly || right->op != LLVM_NUMBER)
        return NULL;
    switch (code) {
    case LLVM_ADD:
    case LLVM_SUBTRACT: return is_real(right, 0) ? left : NULL;
    case LLVM_MULTIPLY: return is_real(right, 1) ? left : is_real(right, 0) ? right : NULL;
    case LLVM_DIVIDE: return is_real(right, 1) ? left : NULL;
    default: return NULL;
    }
}

static LlvmValue *fold_power_of_two(LlvmBuilder *builder, LlvmBinary code, LlvmValue *left, uint64_t power) {
    uint64_t places = 0;
    while (power >> places != 1)
        places++;
    if (code == LLVM_REMAINDER_UNSIGNED)
        return llvm_binary(builder, LLVM_AND, left, llvm_number(builder->module, left->type, power - 1));
    return llvm_binary(builder, code == LLVM_MULTIPLY ? LLVM_SHIFT_LEFT : LLVM_SHIFT_RIGHT_UNSIGNED, left,
                       llvm_number(builder->module, left->type, places));
}

/* (x + a) + b is x + (a + b). */
static LlvmValue *fold_sum(LlvmBuilder *builder, LlvmValue *left, uint64_t more) {
    if (left->op == LLVM_NUMBER)
        return llvm_number(builder->module, left->type, left->bits + more);
    if (left->op != LLVM_BINARY || left->code != LLVM_ADD || left->operands[1]->op != LLVM_NUMBER)
        return NULL;
    return llvm_binary(builder, LLVM_ADD, left->operands[0],
                       llvm_number(builder->module, left->type, left->operands[1]->bits + more));
}

static LlvmValue *fold_integers(LlvmBuilder *builder, LlvmBinary code, LlvmValue *left, LlvmValue *right) {
    if (right->op != LLVM_NUMBER)
        return NULL;
    uint64_t bits = right->bits, all_bits = UINT64_MAX >> (64 - left->type->size);
    bool is_power = bits && !(bits & (bits - 1)) && left->op != LLVM_NUMBER;
    switch (code) {
    case LLVM_ADD: return bits ? fold_sum(builder, left, bits) : left;
    case LLVM_SUBTRACT: return llvm_binary(builder, LLVM_ADD, left, llvm_number(builder->module, left->type, -bits));
    case LLVM_MULTIPLY:
        if (left->op == LLVM_NUMBER || !bits)
            return llvm_number(builder->module, left->type, bits ? left->bits * bits : 0);
        return is_power ? fold_power_of_two(builder, code, left, bits) : NULL;
    case LLVM_DIVIDE_UNSIGNED:
    case LLVM_REMAINDER_UNSIGNED: return is_power ? fold_power_of_two(builder, code, left, bits) : NULL;
    case LLVM_AND: return !bits ? right : bits == all_bits ? left : NULL;
    case LLVM_OR: return !bits ? left : bits == all_bits ? right : NULL;
    case LLVM_XOR:
    case LLVM_SHIFT_LEFT:
    case LLVM_SHIFT_RIGHT_UNSIGNED:
    case LLVM_SHIFT_RIGHT: return bits ? NULL : left;
    default: return NULL;
    }
}

/* A constant goes to the right, so that both orders are shared. */
LlvmValue *llvm_binary(LlvmBuilder *builder, LlvmBinary code, LlvmValue *left, LlvmValue *right) {
    bool commutes = code == LLVM_ADD || code == LLVM_MULTIPLY || code >= LLVM_AND;
    if (commutes && left->op == LLVM_NUMBER && right->op != LLVM_NUMBER)
        return llvm_binary(builder, code, right, left);
    LlvmValue *folded = (left->type->kind == LLVM_INTEGER ? fold_integers : fold_floats)(builder, code, left, right);
    return folded ? folded : llvm_share(builder, LLVM_BINARY, code, left->type, LLVM_LIST(LlvmValue, left, right));
}

LlvmValue *llvm_select(LlvmBuilder *builder, LlvmValue *condition, LlvmValue *if_true, LlvmValue *if_false) {
    if (condition->op == LLVM_NUMBER || if_true == if_false)
        return is_number(condition, 0) ? if_false : if_true;
    return llvm_share(builder, LLVM_SELECT, 0, if_true->type, LLVM_LIST(LlvmValue, if_true, if_false, condition));
}

LlvmValue *llvm_cast(LlvmBuilder *builder, LlvmCast code, LlvmValue *value, LlvmType *type) {
    if (value->type == type)
        return value;
    if (value->op == LLVM_NUMBER && (code == LLVM_TRUNCATE || code == LLVM_ZERO_EXTEND || code == LLVM_BITCAST))
        return llvm_number(builder->module, type, value->bits);
    if (code == LLVM_BITCAST && value->op == LLVM_CAST && value->code == LLVM_BITCAST)
        return llvm_cast(builder, code, value->operands[0], type);
    return llvm_share(builder, LLVM_CAST, code, type, &value, 1);
}
