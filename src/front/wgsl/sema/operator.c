/* The types of unary and binary operators. */
#include "front/wgsl/sema/checker.h"

IrOp wgsl_operator(TokenKind token) {
    static const uint8_t operations[] = {[TOKEN_STAR] = IR_MULTIPLY,
                                         [TOKEN_SLASH] = IR_DIVIDE,
                                         [TOKEN_PERCENT] = IR_REMAINDER,
                                         [TOKEN_PLUS] = IR_ADD,
                                         [TOKEN_MINUS] = IR_SUBTRACT,
                                         [TOKEN_AND] = IR_AND,
                                         [TOKEN_OR] = IR_OR,
                                         [TOKEN_XOR] = IR_XOR,
                                         [TOKEN_SHIFT_LEFT] = IR_SHIFT_LEFT,
                                         [TOKEN_SHIFT_RIGHT] = IR_SHIFT_RIGHT,
                                         [TOKEN_EQUAL] = IR_EQUAL,
                                         [TOKEN_NOT_EQUAL] = IR_NOT_EQUAL,
                                         [TOKEN_LESS] = IR_LESS,
                                         [TOKEN_LESS_EQUAL] = IR_LESS_EQUAL,
                                         [TOKEN_GREATER] = IR_GREATER,
                                         [TOKEN_GREATER_EQUAL] = IR_GREATER_EQUAL,
                                         [TOKEN_AND_AND] = IR_AND,
                                         [TOKEN_OR_OR] = IR_OR};
    return operations[token];
}

void wgsl_check_unary(Checker *checker, Expression *unary) {
    const Type *type = unary->type = wgsl_check_value(checker, unary->operands[0]);
    ScalarKind scalar = type->scalar;
    bool applies = unary->operation == TOKEN_BANG    ? scalar == SCALAR_BOOL
                   : unary->operation == TOKEN_TILDE ? scalar_is_integer(scalar)
                                                     : scalar_is_signed(scalar) || scalar_is_float(scalar);
    if (!applies || !is_scalar_or_vector(type))
        REFUSE(checker, unary->location, "'%s' does not apply to '%s'", wgsl_token_text(unary->operation),
               spelled(checker, type));
    wgsl_finish_expression(checker, unary, PHASE_CONSTANT);
}

static const Type *matrix_result(Checker *checker, TokenKind token, const Type *left, const Type *right,
                                 ScalarKind scalar) {
    Types *types = checker->types;
    if (token == TOKEN_PLUS || token == TOKEN_MINUS) {
        const Type *result = wgsl_with_scalar(types, left, scalar);
        return result == wgsl_with_scalar(types, right, scalar) ? result : NULL;
    }
    if (token != TOKEN_STAR)
        return NULL;
    if (left->kind == TYPE_SCALAR || right->kind == TYPE_SCALAR)
        return wgsl_with_scalar(types, left->kind == TYPE_SCALAR ? right : left, scalar);
    if (left->count != (right->kind == TYPE_VECTOR ? right : right->element)->count)
        return NULL;
    if (left->kind == TYPE_VECTOR)
        return vector_of(checker, scalar, right->count);
    return right->kind == TYPE_VECTOR ? vector_of(checker, scalar, left->element->count)
                                      : wgsl_matrix_type(types, scalar, right->count, left->element->count);
}

/* NULL if the operator does not apply. `scalar` is what both are made of. */
static const Type *binary_result(Checker *checker, TokenKind token, const Type *left, const Type *right,
                                 ScalarKind scalar) {
    if (left->kind == TYPE_MATRIX || right->kind == TYPE_MATRIX)
        return matrix_result(checker, token, left, right, scalar);
    bool is_bool = scalar == SCALAR_BOOL, is_same_width = left->count == right->count;
    if (token <= TOKEN_MINUS) {
        bool applies = !is_bool && (is_same_width || left->count == 1 || right->count == 1);
        return applies ? vector_of(checker, scalar, left->count == 1 ? right->count : left->count) : NULL;
    }
    bool applies = token <= TOKEN_XOR         ? scalar_is_integer(scalar) || (is_bool && token != TOKEN_XOR)
                   : token <= TOKEN_NOT_EQUAL ? true
                   : token < TOKEN_AND_AND    ? !is_bool
                                              : is_bool && left->count == 1;
    return applies && is_same_width ? vector_of(checker, token <= TOKEN_XOR ? scalar : SCALAR_BOOL, left->count) : NULL;
}

static const Type *match_shift(Checker *checker, Expression *left, Expression *right) {
    if (!is_scalar_or_vector(left->type) || !scalar_is_integer(left->type->scalar) ||
        !wgsl_converts(checker, right->type, vector_of(checker, SCALAR_U32, left->type->count)))
        return NULL;
    wgsl_convert_scalars(checker, right, SCALAR_U32);
    return is_constant(right) ? left->type : wgsl_make_concrete(checker, left);
}

static const Type *match_operands(Checker *checker, TokenKind token, Expression *left, Expression *right) {
    if (token == TOKEN_SHIFT_LEFT || token == TOKEN_SHIFT_RIGHT)
        return match_shift(checker, left, right);
    ScalarKind scalar = wgsl_common_scalar(left->type->scalar, right->type->scalar);
    if (scalar == SCALAR_COUNT || left->type->kind > TYPE_MATRIX || right->type->kind > TYPE_MATRIX)
        return NULL;
    const Type *result = binary_result(checker, token, left->type, right->type, scalar);
    if (result) {
        wgsl_convert_scalars(checker, left, scalar);
        wgsl_convert_scalars(checker, right, scalar);
    }
    return result;
}

void wgsl_check_binary(Checker *checker, Expression *binary) {
    Expression *left = binary->operands[0], *right = binary->operands[1];
    TokenKind token = binary->operation;
    bool was_unevaluated = checker->is_unevaluated;
    checker->is_unevaluated |= is_decided_by(binary, left);
    wgsl_check_value(checker, right);
    checker->is_unevaluated = was_unevaluated;
    binary->type = match_operands(checker, token, left, right);
    if (!binary->type)
        REFUSE(checker, binary->location, "'%s' does not apply to '%s' and '%s'", wgsl_token_text(token),
               spelled(checker, left->type), spelled(checker, right->type));
    wgsl_finish_expression(checker, binary, PHASE_CONSTANT);
}
