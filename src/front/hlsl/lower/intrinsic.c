/* What all intrinsics share: evaluating the arguments, taking matrices row by row, and storing the outputs. */
#include "front/hlsl/lower/intrinsic.h"

static IntrinsicLowering *const lowerings[] = {
#define METHOD(receivers, name, rule, lowering, ...) lower_##lowering,
#define FUNCTION(...) METHOD(0, __VA_ARGS__)
#include "front/hlsl/sema/intrinsics.def"
#undef FUNCTION
#undef METHOD
};

IrValue *lower_direct(IntrinsicCall *call) {
    if (!(ir_op_info[call->op].traits & IR_TRAIT_ENDS))
        return ir_build(call->builder, call->op, call->type, call->immediate, call->operands, call->count);
    ir_terminate(call->builder, call->op, NULL, call->operands, call->count);
    return NULL;
}

IrValue *lower_converted(IntrinsicCall *call) {
    return ir_convert(call->builder, ir_unary(call->builder, call->op, call->operands[0]), call->type->scalar);
}

IrValue *lower_negated(IntrinsicCall *call) {
    return ir_unary(call->builder, IR_NOT, lower_direct(call));
}

IrValue *lower_select(IntrinsicCall *call) {
    return choose_value(call->lowering, call->operands[0], call->operands[1], call->operands[2]);
}

IrValue *lower_print(IntrinsicCall *call) {
    Lowering *lowering = call->lowering;
    const Expression *format = known_value(call->expression->operands[0]);

    if (format->kind != EXPRESSION_STRING) {
        report_error(lowering->context, format->location, "the format of printf must be a constant string");
        return NULL;
    }
    uint32_t start = lowering->stack.count, count = call->expression->count - 1;
    for (uint32_t i = 0; i < count; i++)
        push_value(lowering, lower_value(lowering, call->expression->operands[1 + i]));
    ir_build(call->builder, IR_PRINT, call->type, 0, count ? lowering->stack.items + start : NULL, count)->name =
        format->name;
    lowering->stack.count = start;
    return NULL;
}

static Pattern pattern_of(const Expression *expression, uint32_t operand) {
    bool is_method = expression->intrinsic->receivers != 0;
    if (is_method && operand == 0)
        return expression->intrinsic->op == IR_HIT_WITH_SHADER_INDEX ? PATTERN_REFERENCE : 0;
    return expression->intrinsic->patterns[1 + operand - is_method];
}

/* The matrix type that the intrinsic works on component by component, if it does. */
static const IrType *matrix_shape(const IntrinsicCall *call) {
    const IrType *type = pattern_shape(call->expression->intrinsic->patterns[0]) == PATTERN_SAME ? call->type : NULL;
    for (uint32_t i = 0; i < call->count; i++)
        if (pattern_of(call->expression, i) & PATTERN_OUT &&
            pattern_shape(pattern_of(call->expression, i)) == PATTERN_SAME)
            type = call->operands[i]->type;
    return type && type->kind == IR_TYPE_MATRIX ? type : NULL;
}

static IrValue *lower_by_rows(IntrinsicCall *call, IntrinsicLowering *lower, uint32_t row_count) {
    enum { MOST_ROWS = 4 };
    IrValue *results[MOST_ROWS], *rows[COUNT_OF(call->operands)][MOST_ROWS];
    for (uint32_t row = 0; row < row_count; row++) {
        IntrinsicCall part = *call;
        part.type = call->type->kind == IR_TYPE_MATRIX ? call->type->element : call->type;
        for (uint32_t i = 0; i < call->count; i++)
            if (call->operands[i]->type->kind == IR_TYPE_MATRIX)
                part.operands[i] = ir_extract(call->builder, call->operands[i], row);
        results[row] = lower(&part);
        for (uint32_t i = 0; i < call->count; i++)
            rows[i][row] = part.operands[i];
    }
    for (uint32_t i = 0; i < call->count; i++)
        if (pattern_of(call->expression, i) & PATTERN_OUT)
            call->operands[i] = ir_construct(call->builder, call->operands[i]->type, rows[i]);
    return call->type->kind == IR_TYPE_MATRIX ? ir_construct(call->builder, call->type, results) : NULL;
}

static IrValue *lower_operand(Lowering *lowering, const Expression *operand, Pattern pattern, Place *place) {
    if (operand->kind == EXPRESSION_OUTPUT) {
        *place = lower_place(lowering, operand->operands[0]);
        return (pattern & PATTERN_INOUT) == PATTERN_INOUT
                   ? load_place(lowering, place)
                   : ir_undefined(lowering->module, lower_type(lowering, operand->type));
    }
    bool is_in_place =
        type_is_object(operand->type, BUILTIN_STREAM) || type_is_object(operand->type, BUILTIN_RAY_QUERY);
    if (!is_in_place && !(pattern & PATTERN_REFERENCE))
        return lower_value(lowering, operand);
    *place = lower_place(lowering, operand);
    return place_pointer(lowering, place);
}

IrValue *lower_intrinsic(Lowering *lowering, const Expression *expression) {
    const Intrinsic *row = expression->intrinsic;
    IntrinsicCall call = {
        lowering, &lowering->builder, expression, row->op, row->immediate, lower_type(lowering, expression->type), {0},
        0};
    ArenaMark mark = arena_mark(&lowering->context->scratch);
    /* printf may have more arguments than a call has room for, so it evaluates them itself. */
    call.count = row->op == IR_PRINT ? 0 : expression->count;
    Place *places = arena_allocate(&lowering->context->scratch, call.count * sizeof *places);
    for (uint32_t turn = 0; turn < call.count; turn++) {
        uint32_t i = operand_in_turn(lowering, turn, row->receivers != 0, call.count);
        if (expression->operands[i])
            call.operands[i] = lower_operand(lowering, expression->operands[i], pattern_of(expression, i), &places[i]);
    }
    lowering->builder.location = expression->location;
    const IrType *matrix = matrix_shape(&call);
    IntrinsicLowering *lower = lowerings[row - intrinsics];
    IrValue *result = matrix ? lower_by_rows(&call, lower, matrix->count) : lower(&call);
    for (uint32_t i = 0; i < call.count; i++) {
        const Expression *operand = expression->operands[i];
        if (operand && operand->kind == EXPRESSION_OUTPUT)
            store_place(lowering, &places[i],
                        convert_value(lowering, call.operands[i], operand->type, operand->operands[0]->type));
    }
    arena_rewind(&lowering->context->scratch, mark);
    return call.type->kind == IR_TYPE_VOID ? lowering->module->absent : result;
}
