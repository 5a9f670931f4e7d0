#include "pass/pipeline.h"

#include "pass/normalize/passes.h"
#include "pass/opt/passes.h"

/* A pass costs nothing in a function that lacks what it works on, so the repeats are free for most shaders. */
/* clang-format off */
static const Pass *const to_values[] = {
    &inline_calls,
    &localize_globals,
    &split_aggregates, &promote_variables,
    /* Indices, and then trip counts, that were in variables or came from loops are constants now. */
    &unroll_loops, &split_aggregates, &promote_variables, &forward_arrays,
    &unroll_loops, &split_aggregates, &promote_variables, &forward_arrays,
    &expand_handle_arrays, &split_aggregates, &promote_variables,
    &remove_dead_code,
    &narrow_loads,
    &propagate_markers,
    &trace_resources};

static const Pass *const optimize[] = {
    &nest_exits,
    &share_values, &remove_dead_code,
    &flatten_branches,
    &share_values, &remove_dead_code};

static const Pass *const clean_up[] = {&share_values, &remove_dead_code};
static const Pass *const sweep[] = {&remove_dead_code};
/* clang-format on */

bool run_shared_passes(IrModule *module, const Options *options) {
    if (!run_passes(module, options, to_values, COUNT_OF(to_values)))
        return false;
    if (!options->optimization_level)
        return run_passes(module, options, sweep, COUNT_OF(sweep));
    module->folds_inexactly = !options->is_ieee_strict;
    return run_passes(module, options, optimize, COUNT_OF(optimize));
}

bool run_cleanup_passes(IrModule *module, const Options *options) {
    return options->optimization_level ? run_passes(module, options, clean_up, COUNT_OF(clean_up))
                                       : run_passes(module, options, sweep, COUNT_OF(sweep));
}
