/* Needs nothing.
 * Establishes that every instruction, result and region parameter contributes to an effect. A variable that is never
 * read goes with its stores, and a loop without effects is taken to end. A coherent load counts as an effect, since a
 * loop may do nothing but wait for it to change. */
#include "analysis/dependence.h"
#include "analysis/memory.h"
#include "ir/walk.h"
#include "pass/normalize/passes.h"

static bool has_effect(const IrValue *instruction) {
    if (instruction->op == IR_STORE) /* One to a buffer keeps the buffer bound, whatever it stores. */
        return instruction->operands[1]->op != IR_UNDEFINED ||
               is_pointer_from_handle(ir_pointer_root(instruction->operands[0]));
    if (instruction->op == IR_LOAD || instruction->op == IR_TEXTURE_LOAD)
        return load_may_be_coherent(instruction);
    if (instruction->op == IR_CALL && instruction->callee->is_native)
        return instruction->callee->native_traits & IR_TRAIT_WRITES;
    return ir_has_trait(instruction, IR_TRAIT_WRITES) || instruction->op == IR_RETURN;
}

/* Keeps those of the values that belong to live receivers, and returns how many that is. */
static uint32_t keep_live(IrValue **values, IrValueList receivers) {
    uint32_t kept = 0;
    ARRAY_EACH (i, receivers)
        if (is_marked(receivers.items[i]))
            values[kept++] = values[i];
    return kept;
}

static void sweep_receivers(IrValueList *receivers, IrValueList jumps) {
    ARRAY_EACH (i, jumps)
        jumps.items[i]->operand_count = keep_live(jumps.items[i]->operands, *receivers);
    receivers->count = keep_live(receivers->items, *receivers);
}

static void sweep_region(IrModule *module, IrRegion *region);

static void sweep_control(IrModule *module, IrValue *control) {
    IrControl *parts = control->control;
    uint32_t selectors = control->op == IR_IF || control->op == IR_SWITCH;
    control->operand_count = selectors + keep_live(control->operands + selectors, parts->regions[0].parameters);
    sweep_receivers(&parts->results, parts->exits);
    for (uint32_t i = 0; i < parts->region_count; i++) {
        sweep_receivers(&parts->regions[i].parameters, parts->regions[i].entries);
        sweep_region(module, &parts->regions[i]);
    }
}

static void sweep_region(IrModule *module, IrRegion *region) {
    IrValue **link = &region->first;
    for (IrValue *instruction = region->first; instruction != region->last; instruction = ir_next(instruction)) {
        if (!is_marked(instruction)) {
            if (instruction->op != IR_DEBUG_VALUE)
                continue;
            if (ir_is_local(instruction->operands[0]) && !is_marked(instruction->operands[0]))
                instruction->operands[0] = ir_undefined(module, instruction->operands[0]->type);
        }
        *link = instruction;
        link = &instruction->next;
        if (ir_has_trait(instruction, IR_TRAIT_CONTROL))
            sweep_control(module, instruction);
    }
    *link = region->last;
}

static void run(IrModule *module, IrFunction *function) {
    if (mark_dependences(module, function, has_effect))
        sweep_region(module, &function->body);
}

const Pass remove_dead_code = {"remove_dead_code", .run_on_function = run};
