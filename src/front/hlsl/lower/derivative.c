#include "front/hlsl/lower/derivative.h"

#include "front/hlsl/sema/differentiation.h"
#include "ir/walk.h"

static bool differentiates(const Lowering *lowering) {
    return lowering->program->calculus && lowering->program->calculus->called.count;
}

IrValue *detach_value(Lowering *lowering, IrValue *value) {
    const IrType *type = ir_type_without_arrays(value->type);
    bool may_have_derivative =
        type->kind == IR_TYPE_STRUCT || (ir_type_is_numeric(type) && scalar_is_float(type->scalar));
    if (!differentiates(lowering) || !may_have_derivative || !ir_is_local(value))
        return value;
    return ir_unary(&lowering->builder, IR_DETACH, value);
}

IrValue *detach_unless_member(Lowering *lowering, const Type *type, uint32_t index, IrValue *value) {
    if (!differentiates(lowering) || type->kind != TYPE_STRUCT)
        return value;
    const Differential *differential = map_get(&lowering->program->calculus->by_type, type->id);
    return differential && differential->members[index] ? value : detach_value(lowering, value);
}

static void detach_call(void *state, IrValue *instruction) {
    (void)state;
    if (instruction->op == IR_CALL)
        instruction->flags |= IR_FLAG_DETACHED;
}

IrValue *lower_detachment(Lowering *lowering, const Expression *operand) {
    const IrRegion *region = lowering->builder.region;
    const IrValue *before = region->last;
    IrValue *value = lower_value(lowering, operand);
    if (differentiates(lowering))
        ir_walk(&(IrRegion){.first = before ? before->next : region->first}, detach_call, NULL);
    return detach_value(lowering, value);
}

static IrFunction *lowered_function(const Lowering *lowering, const Symbol *function) {
    return function ? lowering->symbols[function->id].function : NULL;
}

static void declare_function(Lowering *lowering, const Differentiation *known, IrFunction *function) {
    IrDerivatives *derivatives = ir_declare_derivatives(lowering->module, function);
    *derivatives = (IrDerivatives){.parameters = known->passing,
                                   .has_differential_result = known->has_differential_result,
                                   .flags = known->flags,
                                   .substitute = lowered_function(lowering, known->custom[CUSTOM_SUBSTITUTE]),
                                   .primal = lowered_function(lowering, known->primal),
                                   .direction = known->direction};
    for (IrDirection direction = 0; direction < DIRECTION_COUNT; direction++)
        derivatives->custom[direction] = lowered_function(lowering, known->custom[direction]);
    if (known->primal) {
        function->is_imported = true;
        function->body.first = function->body.last = NULL;
    }
}

/* Only for the types that the code uses, and for their differentials in turn. */
static void declare_differential(Lowering *lowering, const Type *type) {
    type = type_without_arrays(type);
    const Differential *differential = map_get(&lowering->program->calculus->by_type, type->id);
    const IrType *primal = differential ? lower_type(lowering, type) : NULL;
    if (!primal || ir_find_differential(lowering->module, primal))
        return;
    int32_t *members = NEW_ARRAY(lowering->module->arena, int32_t, primal->count);
    ARRAY_EACH (i, type->fields) {
        const Symbol *member = differential->members[i];
        members[type->fields.items[i]->index] = member ? (int32_t)member->index : IR_UNSTATED;
    }
    ir_declare_differential(lowering->module, (IrDifferential){primal, lower_type(lowering, differential->type),
                                                               members, differential->is_reference});
    declare_differential(lowering, differential->type);
    ARRAY_EACH (i, type->fields)
        declare_differential(lowering, type->fields.items[i]->type);
}

void declare_derivatives(Lowering *lowering) {
    const Calculus *calculus = lowering->program->calculus;
    if (!differentiates(lowering))
        return;
    ir_use_calculus(lowering->module);
    ARRAY_EACH (i, calculus->functions) {
        IrFunction *function = lowered_function(lowering, calculus->functions.items[i]->function);
        if (function)
            declare_function(lowering, calculus->functions.items[i], function);
    }
    ARRAY_EACH (i, calculus->differentials)
        if (lowering->types[calculus->differentials.items[i]->primal->id])
            declare_differential(lowering, calculus->differentials.items[i]->primal);
}
