#include "ir/walk.h"
#include "pass/legalize/legalize.h"

static bool has_subgroup_matrix(const IrValue *value) {
    return (value->type->kind == IR_TYPE_POINTER ? value->type->element : value->type)->holds_subgroup_matrix;
}

static void find_first_use(void *state, IrValue *instruction) {
    const IrValue **first = state;
    bool uses = has_subgroup_matrix(instruction);
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        uses |= has_subgroup_matrix(instruction->operands[i]);
    if (uses && !*first)
        *first = instruction;
}

bool refuse_subgroup_matrices(IrModule *module) {
    const IrValue *first = NULL;
    for (uint32_t i = 0; module->has_subgroup_matrices && i < module->functions.count; i++)
        ir_walk(&module->functions.items[i]->body, find_first_use, (void *)&first);
    if (first)
        report_error(module->context, first->location,
                     "this target has no subgroup matrices; SPIR-V, DXIL and HLSL have");
    return !first;
}
