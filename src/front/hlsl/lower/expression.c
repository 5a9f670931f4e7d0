/* The values of expressions. */
#include "front/hlsl/lower/derivative.h"
#include "front/hlsl/lower/vulkan.h"

IrValue *apply_operation(Lowering *lowering, IrOp op, const IrType *type, IrValue *left, IrValue *right) {
    IrBuilder *builder = &lowering->builder;
    if (type->kind == IR_TYPE_MATRIX) {
        for (uint32_t row = 0; row < type->count; row++) {
            IrValue *left_row = ir_extract(builder, left, row);
            push_value(lowering, apply_operation(lowering, op, type->element, left_row,
                                                 right ? ir_extract(builder, right, row) : NULL));
        }
        return pop_composite(lowering, type);
    }
    /* HLSL uses only the low bits of a shift's count. */
    if (op == IR_SHIFT_LEFT || op == IR_SHIFT_RIGHT)
        right = ir_with_number(builder, IR_AND, right, scalar_bits(type->scalar) - 1);
    return ir_build(builder, op, type, 0, (IrValue *[]){left, right}, right ? 2 : 1);
}

IrValue *begin_if(Lowering *lowering, IrValue *condition) {
    IrValue *control = ir_control(&lowering->builder, IR_IF, 2, &condition, 1);
    lowering->builder.region = ir_region(control, IR_THEN);
    return control;
}

void end_branch(Lowering *lowering, IrValue *control, IrValue *result, IrRegion *next) {
    ir_terminate(&lowering->builder, IR_EXIT, control, &result, control->control->results.count);
    lowering->builder.region = next;
}

IrValue *choose_value(Lowering *lowering, IrValue *condition, IrValue *if_true, IrValue *if_false) {
    IrBuilder *builder = &lowering->builder;
    const IrType *type = if_true->type;
    if (type->kind == IR_TYPE_SCALAR || type->kind == IR_TYPE_VECTOR)
        return ir_select(builder, condition, if_true, if_false);
    if (type->kind == IR_TYPE_MATRIX) {
        for (uint32_t row = 0; row < type->count; row++) {
            IrValue *true_row = ir_extract(builder, if_true, row), *false_row = ir_extract(builder, if_false, row);
            push_value(lowering, ir_select(builder, ir_extract(builder, condition, row), true_row, false_row));
        }
        return pop_composite(lowering, type);
    }
    IrRegion *outer = builder->region;
    IrValue *control = begin_if(lowering, condition), *result = ir_add_result(lowering->module, control, type);
    end_branch(lowering, control, if_true, ir_region(control, IR_ELSE));
    end_branch(lowering, control, if_false, outer);
    return result;
}

/* Whether it is cheap and harmless to compute when it is not needed. Each node spends one of the budget. */
static bool is_speculable(const Expression *expression, int *budget) {
    switch (expression->kind) {
    case EXPRESSION_LITERAL: return true;
    case EXPRESSION_VARIABLE:
        return expression->symbol->storage <= STORAGE_STATIC_LOCAL && type_is_arithmetic(expression->type);
    case EXPRESSION_OPERATION:
        if (expression->op == IR_DIVIDE || expression->op == IR_REMAINDER)
            return false;
        break;
    case EXPRESSION_SWIZZLE:
    case EXPRESSION_CONVERT:
    case EXPRESSION_CONDITIONAL: break;
    default: return false;
    }
    for (uint32_t i = 0; i < expression->count; i++)
        if (--*budget < 0 || !is_speculable(expression->operands[i], budget))
            return false;
    return true;
}

static IrValue *lower_choice(Lowering *lowering, const Expression *choice, IrValue *condition) {
    enum { SPECULATION_BUDGET = 8 };
    const Expression *then = choice->operands[1], *otherwise = choice->operands[2];
    int budget = SPECULATION_BUDGET;
    if (choice->kind == EXPRESSION_CONDITIONAL && condition->op == IR_CONSTANT)
        return lower_value(lowering, condition->number ? then : otherwise);
    if (choice->kind == EXPRESSION_SELECT ||
        (type_is_arithmetic(choice->type) && is_speculable(then, &budget) && is_speculable(otherwise, &budget))) {
        IrValue *if_true = lower_value(lowering, then), *if_false = lower_value(lowering, otherwise);
        return choose_value(lowering, condition, if_true, if_false);
    }
    IrRegion *outer = lowering->builder.region;
    const IrType *type = lower_type(lowering, choice->type);
    IrValue *control = begin_if(lowering, condition);
    IrValue *result =
        type->kind == IR_TYPE_VOID ? lowering->module->absent : ir_add_result(lowering->module, control, type);
    end_branch(lowering, control, lower_value(lowering, then), ir_region(control, IR_ELSE));
    end_branch(lowering, control, lower_value(lowering, otherwise), outer);
    return result;
}

static IrValue *lower_operation(Lowering *lowering, const Expression *operation, IrValue *left) {
    IrValue *right = operation->count > 1 ? lower_value(lowering, operation->operands[1]) : NULL;
    lowering->builder.location = operation->location;
    return apply_operation(lowering, operation->op, lower_type(lowering, operation->type), left, right);
}

/* As in DXC, the right side runs before the left. As in slangc, it runs after. */
IrValue *lower_assignment(Lowering *lowering, const Expression *assignment, Place *written) {
    const Type *type = assignment->type, *working_type = assignment->operands[1]->type;
    bool is_slang = lowering->options->language == LANGUAGE_SLANG;
    IrValue *value = is_slang ? NULL : lower_value(lowering, assignment->operands[1]), *old = NULL;
    Place place = lower_place(lowering, assignment->operands[0]);
    if (is_slang)
        value = lower_value(lowering, assignment->operands[1]);
    lowering->builder.location = assignment->location;
    if (assignment->kind == EXPRESSION_UPDATE) {
        old = load_place(lowering, &place);
        value = apply_operation(lowering, assignment->op, value->type, convert_value(lowering, old, type, working_type),
                                value);
        value = convert_value(lowering, value, working_type, type);
    }
    store_place(lowering, &place, value);
    if (written)
        *written = place;
    if (!assignment->is_writable)
        return old;
    return place.bit_field ? load_place(lowering, &place) : value;
}

static IrValue *lower_literal(Lowering *lowering, const Expression *literal) {
    ScalarKind scalar = lower_type(lowering, literal->type)->scalar;
    return ir_constant(lowering->module, scalar,
                       number_convert(component_scalar(literal->type->component), scalar, literal->number));
}

static IrValue *lower_link(Lowering *lowering, const Expression *link, IrValue *first) {
    switch (link->kind) {
    case EXPRESSION_CONVERT: return convert_value(lowering, first, link->operands[0]->type, link->type);
    case EXPRESSION_OPERATION: return lower_operation(lowering, link, first);
    case EXPRESSION_COMMA: return lower_value(lowering, link->operands[1]);
    default: return lower_choice(lowering, link, first);
    }
}

static IrValue *lower_chain(Lowering *lowering, const Expression *link) {
    uint32_t outer_count = lowering->links.count;
    for (; continues_chain(link); link = link->operands[0])
        ARRAY_PUSH(&lowering->context->arena, lowering->links, link);
    IrValue *value = lower_value(lowering, link);
    while (lowering->links.count > outer_count)
        value = lower_link(lowering, ARRAY_POP(lowering->links), value);
    return value;
}

IrValue *lower_value(Lowering *lowering, const Expression *expression) {
    if (continues_chain(expression))
        return lower_chain(lowering, expression);
    Expression *const *operands = expression->operands;
    switch (expression->kind) {
    case EXPRESSION_LITERAL: return lower_literal(lowering, expression);
    case EXPRESSION_STRING: return ir_constant(lowering->module, SCALAR_I32, string_hash(expression->name));
    case EXPRESSION_HEAP_ITEM: return lower_value(lowering, operands[0]);
    case EXPRESSION_LIST: return lower_list(lowering, expression);
    case EXPRESSION_ASSIGN:
    case EXPRESSION_UPDATE: return lower_assignment(lowering, expression, NULL);
    case EXPRESSION_COMPOSITE: return lower_composite(lowering, expression);
    case EXPRESSION_BOX: return lower_box(lowering, expression);
    case EXPRESSION_DETACH: return lower_detachment(lowering, operands[0]);
    case EXPRESSION_ADDRESS: return lower_address(lowering, expression);
    case EXPRESSION_REINTERPRET: return lower_reinterpretation(lowering, expression);
    case EXPRESSION_BLOCK:
        lower_statements(lowering, expression->statements);
        return expression->count ? lower_value(lowering, operands[0]) : lowering->module->absent;
    case EXPRESSION_CALL: return lower_call(lowering, expression, NULL);
    case EXPRESSION_INTRINSIC: return lower_intrinsic(lowering, expression);
    default: break;
    }
    /* Strings, heaps and half-written subscripts have no value of their own. */
    if (lower_type(lowering, expression->type)->kind == IR_TYPE_VOID)
        return lowering->module->absent;
    Place place = lower_place(lowering, expression);
    return load_place(lowering, &place);
}
