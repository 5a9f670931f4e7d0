#include "ir/fold_parts.h"

static bool is_known(const IrValue *value) {
    return ir_is_constant(value) || value->op == IR_UNDEFINED;
}

static bool all_are_constants(const IrOperation *operation) {
    for (uint32_t i = 0; i < operation->count; i++)
        if (operation->operands[i]->op != IR_CONSTANT)
            return false;
    return true;
}

/* The part of a constant global that the pointer names, or NULL. */
static IrValue *read_constant(IrBuilder *builder, const IrValue *pointer) {
    if (pointer->op == IR_GLOBAL)
        return pointer->global->space == SPACE_CONSTANT ? pointer->global->initializer : NULL;
    if (pointer->op != IR_ACCESS || pointer->operands[1]->op != IR_CONSTANT)
        return NULL;
    IrValue *whole = read_constant(builder, pointer->operands[0]);
    Number index = pointer->operands[1]->number;
    if (whole && index >= whole->type->count)
        return ir_undefined(builder->module, pointer->type->element);
    return whole ? ir_extract(builder, whole, (uint32_t)index) : NULL;
}

IrValue *ir_fold(IrBuilder *builder, const IrOperation *operation) {
    IrOp op = operation->op;
    if (op == IR_LOAD)
        return read_constant(builder, operation->operands[0]);
    if (op < IR_CONSTRUCT || op > IR_DETERMINANT)
        return NULL;
    if (op <= IR_INSERT_DYNAMIC)
        return fold_composites(builder, operation);
    if (op == IR_PRECISE || op == IR_NON_UNIFORM) {
        IrValue *operand = operation->operands[0];
        return is_known(operand) || operand->op == op ? operand : NULL;
    }
    IrValue *folded = all_are_constants(operation) ? fold_constants(builder, operation) : NULL;
    return folded ? folded : fold_identities(builder, operation);
}
