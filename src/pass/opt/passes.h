/* The passes that only make code better. Each one's file says what it needs and establishes. */
#ifndef PASS_OPT_PASSES_H
#define PASS_OPT_PASSES_H

#include "pass/pass.h"

extern const Pass nest_exits;
extern const Pass share_values;
extern const Pass bypass_components;
extern const Pass flatten_branches;

#endif
