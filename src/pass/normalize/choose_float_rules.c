/* Needs propagate_markers.
 * Establishes that all arithmetic has IR_FLAG_PRECISE if the options ask for IEEE results. Otherwise, when optimizing,
 * the module folds inexactly from here on. */
#include "ir/walk.h"
#include "pass/normalize/passes.h"

static void flag_precise(void *state, IrValue *instruction) {
    (void)state;
    if (ir_is_arithmetic(instruction))
        instruction->flags |= IR_FLAG_PRECISE;
}

static void run(IrModule *module, const Options *options) {
    module->folds_inexactly = options->optimization_level && !options->is_ieee_strict;
    for (uint32_t i = 0; options->is_ieee_strict && i < module->functions.count; i++)
        ir_walk(&module->functions.items[i]->body, flag_precise, NULL);
}

const Pass choose_float_rules = {"choose_float_rules", .run = run};
