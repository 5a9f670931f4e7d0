/* Constant expressions. One scalar is computed at a time, so no composite value is ever built. */
#include "front/hlsl/sema/checker.h"
#include "front/hlsl/sema/intrinsic.h"
#include "front/hlsl/sema/rules.h"

typedef struct Evaluation {
    Checker *checker;
    uint32_t steps, depth;
} Evaluation;

static bool evaluate(Evaluation *evaluation, const Expression *expression, uint32_t leaf, Number *value);

static ScalarKind leaf_scalar(const Evaluation *evaluation, const Type *type, uint32_t leaf) {
    return component_scalar(type_leaf(evaluation->checker->types, type, leaf)->component);
}

static bool evaluate_as(Evaluation *evaluation, const Expression *expression, uint32_t leaf, ScalarKind wanted,
                        Number *value) {
    if (leaf >= expression->type->leaf_count || !evaluate(evaluation, expression, leaf, value))
        return false;
    *value = number_convert(leaf_scalar(evaluation, expression->type, leaf), wanted, *value);
    return true;
}

/* A composite also has an operand for a bit-field without a name, which is no leaf. */
static uint32_t item_leaf_count(const Expression *list, uint32_t index) {
    bool has_fields = list->kind == EXPRESSION_COMPOSITE && list->type->kind == TYPE_STRUCT;
    return has_fields && field_is_padding(list->type->fields.items[index]) ? 0
                                                                           : list->operands[index]->type->leaf_count;
}

static bool evaluate_list(Evaluation *evaluation, const Expression *list, uint32_t leaf, Number *value) {
    ScalarKind wanted = leaf_scalar(evaluation, list->type, leaf);
    uint32_t index = 0;
    for (; leaf >= item_leaf_count(list, index); index++)
        leaf -= item_leaf_count(list, index);
    return evaluate_as(evaluation, list->operands[index], leaf, wanted, value);
}

static bool evaluate_index(Evaluation *evaluation, const Expression *expression, uint32_t leaf, Number *value) {
    const Expression *whole = expression->operands[0];
    uint32_t stride = expression->type->leaf_count;
    Number index;
    return evaluate(evaluation, expression->operands[1], 0, &index) && index < whole->type->leaf_count / stride &&
           evaluate(evaluation, whole, (uint32_t)index * stride + leaf, value);
}

static bool evaluate_operation(Evaluation *evaluation, const Expression *expression, IrOp op, uint32_t leaf,
                               Number *value) {
    Number operands[2] = {0};
    if (ir_op_info[op].folding == NUMBER_NONE || expression->count > COUNT_OF(operands))
        return false;
    for (uint32_t i = 0; i < expression->count; i++)
        if (!evaluate(evaluation, expression->operands[i], leaf, &operands[i]))
            return false;
    ScalarKind scalar = component_scalar(expression->operands[0]->type->component);
    if (op == IR_SHIFT_LEFT || op == IR_SHIFT_RIGHT)
        operands[1] &= scalar_bits(scalar) - 1;
    if (!number_apply(ir_op_info[op].folding, scalar, operands[0], operands[1], value))
        return false;
    if (expression->type->component != COMPONENT_BOOL)
        *value = number_convert(scalar, component_scalar(expression->type->component), *value);
    return true;
}

static bool evaluate_variable(Evaluation *evaluation, const Symbol *variable, uint32_t leaf, Number *value) {
    return is_known_constant(variable) && evaluate(evaluation, variable->initializer, leaf, value);
}

static bool evaluate_step(Evaluation *evaluation, const Expression *expression, uint32_t leaf, Number *value) {
    Expression *const *operands = expression->operands;
    switch (expression->kind) {
    case EXPRESSION_LITERAL: *value = expression->number; return true;
    case EXPRESSION_VARIABLE: return evaluate_variable(evaluation, expression->symbol, leaf, value);
    case EXPRESSION_FIELD:
        return !expression->symbol->bit_width &&
               evaluate(evaluation, operands[0], expression->symbol->first_leaf + leaf, value);
    case EXPRESSION_SWIZZLE: return evaluate(evaluation, operands[0], expression->leaves[leaf], value);
    case EXPRESSION_INDEX: return evaluate_index(evaluation, expression, leaf, value);
    case EXPRESSION_COMPOSITE:
        *value = 0;
        return !expression->count || evaluate_list(evaluation, expression, leaf, value);
    case EXPRESSION_LIST: return evaluate_list(evaluation, expression, leaf, value);
    case EXPRESSION_OPERATION: return evaluate_operation(evaluation, expression, expression->op, leaf, value);
    case EXPRESSION_INTRINSIC:
        return evaluate_operation(evaluation, expression, expression->intrinsic->op, leaf, value);
    case EXPRESSION_CONVERT:
        return evaluate_as(evaluation, operands[0], converted_leaf(operands[0]->type, expression->type, leaf),
                           leaf_scalar(evaluation, expression->type, leaf), value);
    case EXPRESSION_CONDITIONAL:
    case EXPRESSION_SELECT:
        return evaluate(evaluation, operands[0], operands[0]->type->leaf_count > 1 ? leaf : 0, value) &&
               evaluate(evaluation, operands[*value ? 1 : 2], leaf, value);
    default: return false;
    }
}

static bool evaluate(Evaluation *evaluation, const Expression *expression, uint32_t leaf, Number *value) {
    if (++evaluation->steps > LIMIT_CONSTANT_STEPS || evaluation->depth > 2 * LIMIT_NESTING ||
        expression->type->holds_object || expression->type->holds_opaque)
        return false;
    evaluation->depth++;
    bool is_known = evaluate_step(evaluation, expression, leaf, value);
    evaluation->depth--;
    return is_known;
}

bool evaluate_constant(Checker *checker, const Expression *expression, Number *value) {
    return evaluate(&(Evaluation){.checker = checker}, expression, 0, value);
}

bool check_constant(Checker *checker, const Syntax *syntax, const Type *type, Number *value) {
    /* The parser gives an orientation to any template argument whose name is a type's somewhere. */
    bool is_misread = syntax->kind == SYNTAX_TYPE && syntax->modifiers == MODIFIER_PACKED_BY_ROW;
    Expression *expression = check_expression(checker, is_misread ? syntax->base : syntax);
    if (is_error(expression))
        return false;
    if (!type_is_arithmetic(expression->type) || expression->type->leaf_count != 1) {
        report_error(checker->context, syntax->location, "expected a constant scalar, not '%s'",
                     name_of(checker, expression->type));
        return false;
    }
    if (component_is_float(expression->type->component) && component_is_integer(type->component) &&
        follows_hlsl_rules(checker))
        FORBID(checker, syntax->location, "expected a constant integer, not '%s'", name_of(checker, expression->type));
    if (evaluate_constant(checker, cast(checker, expression, type), value))
        return true;
    report_error(checker->context, syntax->location, "this expression is not a compile-time constant");
    return false;
}

bool check_integer_constant(Checker *checker, const Syntax *syntax, int64_t *value) {
    Number number;
    if (!check_constant(checker, syntax, type_scalar(checker->types, COMPONENT_INT64), &number))
        return false;
    *value = (int64_t)number;
    return true;
}
