/* The last resort against input that would keep the checker going for ever, or overflow its stack.
 *
 * Each kind of nesting has a limit of its own, but the kinds multiply: a constant at the bottom of a deep expression
 * may need another one that is as deep. And where a tree is checked once for each candidate, element or path, a few
 * lines can ask for exponential work. So whatever recurses in such a way says what it spends. */
#ifndef FRONT_HLSL_SEMA_EFFORT_H
#define FRONT_HLSL_SEMA_EFFORT_H

#include "base/context.h"

typedef struct Effort {
    Context *context;
    uint64_t steps;
    uintptr_t stack_start;
    Location location; /* The last that was known. */
} Effort;

/* In steps, roughly in proportion to their time. */
enum { EFFORT_TO_SEARCH = 1, EFFORT_TO_BUILD = 16 };

/* The stack is measured from the caller's frame. */
Effort effort_begin(Context *context);

/* A fatal error past either limit. The location may be NO_LOCATION. */
void effort_spend(Effort *effort, uint64_t steps, Location location);

/* A call shares the tree of a default argument, which may itself be a call that shares others. This spends what the
 * whole tree will cost, and bounds its depth. */
struct Expression;
void effort_use_default(Effort *effort, const struct Expression *argument, Location location);

#endif
