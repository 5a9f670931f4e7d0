/* The passes that only the DXIL target has. Each one's file says what it needs and establishes. */
#ifndef TARGET_DXIL_PASSES_H
#define TARGET_DXIL_PASSES_H

#include "pass/pass.h"

extern const Pass dxil_lower_subgroup_matrices, dxil_expand_operations;

/* Returns whether it marked any, so that the shared passes must run again. */
bool dxil_mark_offset_loops(IrModule *module, const Options *options);

#endif
