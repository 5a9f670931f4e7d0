/* Automatic differentiation. */
#ifndef PASS_AUTODIFF_PASSES_H
#define PASS_AUTODIFF_PASSES_H

#include "pass/pass.h"

/* Defines the derivatives that the module declares: see ir/derivative.h. Run it before any other pass. */
extern const Pass differentiate;

#endif
