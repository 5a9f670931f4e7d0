#include "ir/walk.h"

void ir_walk(const IrRegion *region, IrLook *look, void *state) {
    IR_EACH (instruction, region) {
        look(state, instruction);
        for (uint32_t i = 0; i < ir_region_count(instruction); i++)
            ir_walk(ir_region(instruction, i), look, state);
    }
}

void ir_walk_through_calls(Arena *scratch, const IrRegion *region, IrFollow *look, void *state) {
    IrValueList pending = {0};
    ARRAY_PUSH(scratch, pending, region->first);
    while (pending.count) {
        IrValue *instruction = ARRAY_POP(pending);
        if (!instruction)
            continue;
        ARRAY_PUSH(scratch, pending, ir_next(instruction));
        if (look(state, instruction))
            ARRAY_PUSH(scratch, pending, instruction->callee->body.first);
        for (uint32_t i = ir_region_count(instruction); i--;)
            ARRAY_PUSH(scratch, pending, ir_region(instruction, i)->first);
    }
}

void ir_forget_edges(IrValue *control) {
    control->control->exits.count = 0;
    for (uint32_t i = 0; i < control->control->region_count; i++)
        ir_region(control, i)->entries.count = 0;
}

static void find_edges(IrModule *module, IrRegion *region) {
    IR_EACH (instruction, region) {
        if (ir_has_trait(instruction, IR_TRAIT_CONTROL))
            ir_forget_edges(instruction);
        for (uint32_t i = 0; i < ir_region_count(instruction); i++)
            find_edges(module, ir_region(instruction, i));
        ir_record_edge(module, region, instruction);
    }
}

void ir_find_function_edges(IrModule *module, IrFunction *function) {
    find_edges(module, &function->body);
}

void ir_find_edges(IrModule *module) {
    ARRAY_EACH (i, module->functions)
        find_edges(module, &module->functions.items[i]->body);
}
