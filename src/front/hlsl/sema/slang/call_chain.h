/* Saying how an entry point came to an error, and keeping errors out of the prelude, which the user cannot see. */
#ifndef FRONT_HLSL_SEMA_SLANG_CALL_CHAIN_H
#define FRONT_HLSL_SEMA_SLANG_CALL_CHAIN_H

#include "front/hlsl/sema/checker.h"

/* Each sets the context's `explain_error`. The first must be cleared before the checker goes away. */
void explain_checker_errors(Checker *checker);
/* For what lowering, the passes and the target report, once the entry points are chosen. */
void explain_target_errors(Context *context, const Program *program, Target target);

#endif
