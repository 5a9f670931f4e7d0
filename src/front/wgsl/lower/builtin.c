/* Calls of built-in functions, and those that work on memory or across a subgroup. */
#include "front/wgsl/lower/lowering.h"

enum { MOST_ARGUMENTS = 7 };

/* The IR has no atomic load or store, so those change nothing or ignore the old value. */
static IrValue *lower_atomic(Lowering *lowering, const Expression *call, Place place, IrValue *const *arguments) {
    IrBuilder *builder = &lowering->builder;
    IrValue *pointer = wgsl_pointer_to(lowering, place);
    const IrType *type = pointer->type->element;
    if (call->operation == BUILTIN_ATOMIC_COMPARE_EXCHANGE) {
        IrValue *old = IR_BUILD(builder, IR_COMPARE_EXCHANGE, type, 0, pointer, arguments[1], arguments[2]);
        return ir_construct(builder, wgsl_lower_type(lowering, call->type),
                            (IrValue *[]){old, ir_compare(builder, IR_EQUAL, old, arguments[1])});
    }
    IrValue *value = call->count > 1 ? arguments[1] : ir_zero(lowering->module, type);
    if (call->operation == BUILTIN_ATOMIC_SUB)
        value = ir_binary(builder, IR_SUBTRACT, ir_zero(lowering->module, type), value);
    return IR_BUILD(builder, IR_ATOMIC, type, wgsl_builtins[call->operation].immediate, pointer, value);
}

static IrValue *lower_on_memory(Lowering *lowering, const Expression *call) {
    IrBuilder *builder = &lowering->builder;
    Place place = wgsl_lower_place(lowering, call->operands[0]);
    IrValue *arguments[3] = {0};
    for (uint32_t i = 1; i < call->count; i++)
        arguments[i] = wgsl_lower_value(lowering, call->operands[i]);
    builder->location = call->location;
    if (call->operation == BUILTIN_ARRAY_LENGTH)
        return place.length;
    if (call->operation != BUILTIN_WORKGROUP_UNIFORM_LOAD)
        return lower_atomic(lowering, call, place, arguments);
    wait_for_workgroup(lowering);
    IrValue *value = wgsl_load(lowering, place);
    wait_for_workgroup(lowering);
    return value;
}

static IrValue *lower_on_subgroup(Lowering *lowering, const BuiltinInfo *info, IrValue *const *arguments) {
    IrBuilder *builder = &lowering->builder;
    IrValue *value = arguments[0];
    if (info->operation == IR_WAVE_PREFIX)
        return ir_binary(builder, info->immediate == COMBINE_ADD ? IR_ADD : IR_MULTIPLY,
                         IR_BUILD(builder, IR_WAVE_PREFIX, value->type, info->immediate, value), value);
    IrValue *lane = ir_convert(builder, arguments[1], SCALAR_U32);
    if (info->immediate)
        lane = ir_binary(builder, info->immediate, system_value(lowering, SYSTEM_LANE_INDEX, 1), lane);
    return IR_BUILD(builder, info->operation, value->type, 0, value, lane);
}

IrValue *wgsl_lower_builtin(Lowering *lowering, const Expression *call) {
    const BuiltinInfo *info = &wgsl_builtins[call->operation];
    if (info->traits & TRAIT_MATRIX)
        return wgsl_lower_matrix_builtin(lowering, call);
    if (call->count && call->operands[0]->type->kind == TYPE_POINTER)
        return lower_on_memory(lowering, call);
    IrValue *arguments[MOST_ARGUMENTS] = {0};
    for (uint32_t i = 0; i < call->count; i++)
        arguments[i] = wgsl_lower_value(lowering, call->operands[i]);
    lowering->builder.location = call->location;
    if (info->traits & TRAIT_DIRECT)
        return ir_build(&lowering->builder, info->operation, wgsl_lower_type(lowering, call->type), info->immediate,
                        arguments, call->count);
    if (info->traits & TRAIT_TEXTURE)
        return wgsl_lower_texture_builtin(lowering, call, arguments);
    return info->traits & TRAIT_SUBGROUP ? lower_on_subgroup(lowering, info, arguments)
                                         : wgsl_lower_math(lowering, call, arguments);
}
