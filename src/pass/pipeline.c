#include "pass/pipeline.h"

#include "pass/normalize/passes.h"
#include "pass/opt/passes.h"

/* A pass costs nothing in a function that lacks what it works on, so the repeats are free for most shaders. */
/* clang-format off */
static const Pass *const make_values[] = {
    &inline_calls,
    &localize_globals,
    &split_aggregates, &promote_variables,
    /* Unrolling makes indices constant, and arrays that are split then may hold other loops' trip counts. */
    &unroll_loops, &split_aggregates, &promote_variables, &forward_arrays,
    &unroll_loops, &split_aggregates, &promote_variables, &forward_arrays,
    &expand_handle_arrays, &split_aggregates, &promote_variables,
    &propagate_markers,
    &choose_float_rules};

static const Pass *const optimize[] = {
    &nest_exits,
    &share_values,
    &remove_dead_code,
    &narrow_loads,
    &trace_resources,
    &flatten_branches};

static const Pass *const only_trace[] = {&remove_dead_code, &narrow_loads, &trace_resources};

static const Pass *const clean_up[] = {&share_values, &remove_dead_code};
static const Pass *const only_sweep[] = {&remove_dead_code};
/* clang-format on */

bool run_shared_passes(IrModule *module, const Options *options) {
    if (!run_passes(module, options, make_values, COUNT_OF(make_values)))
        return false;
    if (!options->optimization_level)
        return run_passes(module, options, only_trace, COUNT_OF(only_trace));
    return run_passes(module, options, optimize, COUNT_OF(optimize));
}

bool run_cleanup_passes(IrModule *module, const Options *options) {
    return options->optimization_level ? run_passes(module, options, clean_up, COUNT_OF(clean_up))
                                       : run_passes(module, options, only_sweep, COUNT_OF(only_sweep));
}
