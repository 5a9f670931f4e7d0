/* The passes that run at every optimization level. Each one's file says what it needs and establishes. */
#ifndef PASS_NORMALIZE_PASSES_H
#define PASS_NORMALIZE_PASSES_H

#include "pass/pass.h"

extern const Pass inline_calls;
extern const Pass localize_globals;
extern const Pass split_aggregates;
extern const Pass promote_variables;
extern const Pass forward_arrays;
extern const Pass unroll_loops;
extern const Pass expand_handle_arrays;
extern const Pass propagate_markers;
extern const Pass choose_float_rules;
extern const Pass remove_dead_code;
extern const Pass narrow_loads;
extern const Pass trace_resources;

/* inline_calls for only some functions, given by id. The module then lists the others after their callees. It takes
 * from the context's scratch arena. */
void inline_chosen_calls(IrModule *module, const bool *is_chosen);

#endif
