/* Slang's code for one target. */
#include "ir/native.h"
#include "front/hlsl/lower/lowering.h"

/* The operands are the parameters of the function that holds the call. An output is passed as its place. */
IrValue *lower_native_call(Lowering *lowering, const Expression *call, const Attribute *native) {
    IrValue **operands = NEW_ARRAY(lowering->module->arena, IrValue *, call->count);
    for (uint32_t i = 0; i < call->count; i++) {
        if (is_passed_by_pointer(call->symbol->function->parameters.items[i])) {
            Place place = lower_place(lowering, call->operands[i]);
            operands[i] = place_pointer(lowering, &place);
        } else {
            operands[i] = lower_value(lowering, call->operands[i]);
        }
    }
    lowering->builder.location = call->location;
    return ir_call_native(&lowering->builder, native->text->text,
                          IR_TRAIT_READS | IR_TRAIT_WRITES | IR_TRAIT_CONVERGENT, lower_type(lowering, call->type),
                          operands, call->count);
}

void refuse_statement(Lowering *lowering, const Statement *statement) {
    const Symbol *function = lowering->function;
    if (function && is_in_prelude(function) && function->function->first_call)
        report_error(lowering->context, function->function->first_call, "'%s' is not supported for this target",
                     function->name->text);
    else
        report_error(lowering->context, statement->location, "%s",
                     statement->expression ? statement->expression->name->text
                                           : "this __target_switch has no case for the target");
}
