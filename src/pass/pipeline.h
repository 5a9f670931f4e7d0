/* The sequences of passes that every target starts with. Each returns whether no error was reported. */
#ifndef PASS_PIPELINE_H
#define PASS_PIPELINE_H

#include "ir/ir.h"
#include "shader/options.h"

/* Makes a front end's module fit for a target that has no calls, at every optimization level, and optimizes it unless
 * the level is 0. Afterwards:
 * - only entry points' and exported functions are left, and they call only imported ones;
 * - no PARAMETER is a pointer, except an exported function's;
 * - no handle is in a variable, a composite, a result or a parameter: each is a HEAP_HANDLE, or a LOAD through ACCESSes
 *   into a global of SPACE_RESOURCE, with IR_FLAG_NON_UNIFORM if an index may differ between lanes;
 * - there is no PRECISE or NON_UNIFORM, and what they covered has its flag;
 * - `[unroll]` loops with a known trip count are unrolled, constants are folded, and dead code is removed.
 * What its last passes leave repeated or unused waits for run_cleanup_passes, which every target runs. */
bool run_shared_passes(IrModule *module, const Options *options);

/* Folds again and removes dead code, after a target's own passes. */
bool run_cleanup_passes(IrModule *module, const Options *options);

#endif
