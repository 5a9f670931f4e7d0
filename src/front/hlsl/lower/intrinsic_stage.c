/* Intrinsics that talk to the pipeline: pixels, streams, waves and rays. */
#include "front/hlsl/lower/intrinsic.h"

/* The IR has each transform as four rows of three. */
IrValue *lower_system_value(IntrinsicCall *call) {
    if (call->type->kind != IR_TYPE_MATRIX || call->type->count == 4)
        return lower_direct(call);
    call->type = ir_type_matrix(call->builder->module, SCALAR_F32, 4, 3);
    return transposed(call->lowering, lower_direct(call));
}

/* Entry points share the functions that they call. */
IrValue *lower_stage(IntrinsicCall *call) {
    const Program *program = call->lowering->program;
    Stage stage = program->entry_points.count ? program->entry_points.items[0].stage : STAGE_NONE;
    ARRAY_EACH (i, program->entry_points)
        if (program->entry_points.items[i].stage != stage)
            report_fatal(call->lowering->context, call->builder->location,
                         "__stage_switch needs all entry points to be of one stage; name one with -entry");
    return ir_constant_u32(call->builder->module, stage);
}

IrValue *lower_clip(IntrinsicCall *call) {
    Lowering *lowering = call->lowering;
    IrValue *values = call->operands[0];
    IrValue *are_negative =
        apply_operation(lowering, IR_LESS, ir_type_with_scalar(lowering->module, values->type, SCALAR_BOOL), values,
                        ir_zero(lowering->module, values->type));
    IrRegion *outer = call->builder->region;
    IrValue *test = begin_if(lowering, reduce_bools(lowering, IR_ANY, are_negative));
    ir_build(call->builder, IR_DISCARD, call->type, 0, NULL, 0);
    end_branch(lowering, test, NULL, ir_region(test, IR_ELSE));
    end_branch(lowering, test, NULL, outer);
    return NULL;
}

IrValue *lower_emit_vertex(IntrinsicCall *call) {
    ir_store(call->builder, call->operands[0], call->operands[1]);
    return IR_BUILD(call->builder, IR_EMIT_VERTEX, call->type, 0, call->operands[0]);
}

IrValue *lower_multi_prefix_count(IntrinsicCall *call) {
    call->operands[0] = ir_convert(call->builder, call->operands[0], SCALAR_U32);
    return lower_direct(call);
}

IrValue *lower_wave_match(IntrinsicCall *call) {
    IrValue *value = call->operands[0], *mask = NULL;
    if (value->type->kind != IR_TYPE_MATRIX)
        return lower_direct(call);
    for (uint32_t row = 0; row < value->type->count; row++) {
        IrValue *matches = IR_BUILD(call->builder, IR_WAVE_MATCH, call->type, 0, ir_extract(call->builder, value, row));
        mask = mask ? ir_binary(call->builder, IR_AND, mask, matches) : matches;
    }
    return mask;
}

IrValue *build_with_ray(const IntrinsicCall *call, const IrType *type) {
    IrValue *operands[COUNT_OF(call->operands) + 3];
    uint32_t count = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        IrValue *operand = call->operands[i];
        bool is_ray = operand->type->kind == IR_TYPE_STRUCT && call->expression->operands[i]->kind != EXPRESSION_OUTPUT;
        for (uint32_t field = 0; field < (is_ray ? operand->type->count : 1); field++)
            operands[count++] = is_ray ? ir_extract(call->builder, operand, field) : operand;
    }
    return ir_build(call->builder, call->op, type, 0, operands, count);
}

IrValue *lower_with_payload(IntrinsicCall *call) {
    IrValue **payload = &call->operands[call->count - 1];
    *payload = build_with_ray(call, (*payload)->type);
    return NULL;
}

/* The attributes come one by one, and become a struct. */
IrValue *lower_report_registers(IntrinsicCall *call) {
    IrModule *module = call->builder->module;
    NameTable *names = &module->context->names;
    uint32_t count = call->count - 2;
    IrField *fields = NEW_ARRAY(module->arena, IrField, count);
    for (uint32_t i = 0; i < count; i++) {
        fields[i] = ir_field(name_from(names, format_string(module->arena, "attribute%u", i)),
                             call->operands[2 + i]->type, call->builder->location);
        push_value(call->lowering, call->operands[2 + i]);
    }
    call->operands[2] =
        pop_composite(call->lowering, ir_type_struct(module, name_from(names, "Attributes"), fields, count));
    return ir_build(call->builder, call->op, call->type, call->immediate, call->operands, 3);
}

/* The flags in the query's type count as well. */
IrValue *lower_query_trace(IntrinsicCall *call) {
    call->operands[2] =
        ir_with_number(call->builder, IR_OR, call->operands[2], call->expression->operands[0]->type->count);
    return build_with_ray(call, call->type);
}
