/* Needs promote_variables, without which it flags more than it has to.
 * Establishes that there is no PRECISE or NON_UNIFORM. The arithmetic that a precise value depends on has
 * IR_FLAG_PRECISE, and a handle whose index depends on a non-uniform value has IR_FLAG_NON_UNIFORM. */
#include "analysis/dependence.h"
#include "analysis/memory.h"
#include "ir/rewrite.h"
#include "ir/walk.h"
#include "pass/normalize/passes.h"

static bool is_precise_marker(const IrValue *instruction) {
    return instruction->op == IR_PRECISE;
}

static void flag_precise(void *state, IrValue *instruction) {
    (void)state;
    if (is_marked(instruction) && ir_is_arithmetic(instruction))
        instruction->flags |= IR_FLAG_PRECISE;
}

/* While non-uniformity spreads, a note says whether the value may differ between lanes. */
typedef struct Spread {
    bool flows_back;   /* A loop or a variable may bring such a value to an instruction that was already passed. */
    bool assumes_flow; /* So all that they bring counts as one. */
} Spread;

static bool differs(const IrValue *value) {
    return ir_is_local(value) && value->note;
}

static void receive(IrValueList receivers, IrValueList jumps, IrValue *const *first_values, bool is_assumed) {
    ARRAY_EACH (i, receivers) {
        bool any_differs = is_assumed || (first_values && differs(first_values[i]));
        ARRAY_EACH (j, jumps)
            any_differs |= differs(jumps.items[j]->operands[i]);
        receivers.items[i]->note = any_differs;
    }
}

static void spread_in_region(Spread *spread, const IrRegion *region);

static void spread_in_control(Spread *spread, const IrValue *control) {
    for (uint32_t i = 0; i < control->control->region_count; i++) {
        const IrRegion *region = ir_region(control, i);
        if (control->op == IR_LOOP && i == IR_BODY)
            receive(region->parameters, (IrValueList){0}, control->operands, spread->assumes_flow);
        else
            receive(region->parameters, region->entries, control->op == IR_SWITCH ? control->operands + 1 : NULL,
                    false);
        spread_in_region(spread, region);
    }
    receive(control->control->results, control->control->exits, NULL, false);
}

static void spread_in_region(Spread *spread, const IrRegion *region) {
    IR_EACH (instruction, region) {
        instruction->note =
            instruction->op == IR_NON_UNIFORM || (instruction->op == IR_VARIABLE && spread->assumes_flow);
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            instruction->note |= differs(instruction->operands[i]);
        if (ir_has_trait(instruction, IR_TRAIT_CONTROL))
            spread_in_control(spread, instruction);
        else if (instruction->op == IR_REPEAT ||
                 (instruction->op == IR_STORE && pointer_variable(instruction->operands[0])))
            spread->flows_back |= instruction->note;
    }
}

static void flag_non_uniform(IrValue *handle) {
    if (handle->op == IR_HEAP_HANDLE || (handle_global(handle) && handle->operands[0]->op == IR_ACCESS))
        handle->flags |= IR_FLAG_NON_UNIFORM;
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    (void)rewriter;
    bool is_marker = instruction->op == IR_PRECISE || instruction->op == IR_NON_UNIFORM;
    IrValue *value = is_marker ? instruction->operands[0] : instruction;
    if (differs(instruction))
        flag_non_uniform(value);
    return value;
}

static void run(IrModule *module, IrFunction *function) {
    if (!(function->lacks & CONTENT_PRECISE)) {
        mark_dependences(module, function, is_precise_marker);
        ir_walk(&function->body, flag_precise, NULL);
    }
    Spread spread = {0};
    receive(function->body.parameters, (IrValueList){0}, NULL, false);
    spread_in_region(&spread, &function->body);
    spread.assumes_flow = spread.flows_back;
    if (spread.assumes_flow)
        spread_in_region(&spread, &function->body);
    ir_rewrite_function(&(IrRewriter){.visit = visit, .ignores_computations = true}, module, function);
}

const Pass propagate_markers = {"propagate_markers", .run_on_function = run,
                                .needs = CONTENT_PRECISE | CONTENT_NON_UNIFORM};
