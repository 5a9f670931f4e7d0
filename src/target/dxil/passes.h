/* The passes that only the DXIL target has. Each one's file says what it needs and establishes. */
#ifndef TARGET_DXIL_PASSES_H
#define TARGET_DXIL_PASSES_H

#include "pass/pass.h"

extern const Pass dxil_expand_operations;

#endif
