#include "front/hlsl/sema/effort.h"

#include "base/limits.h"
#include "front/hlsl/sema/program.h"

/* Without optimization, or with a sanitizer, frames are several times larger. Such a build needs 8 MiB, not 1. */
#if defined(__OPTIMIZE__) && !defined(ARENA_HAS_GUARDS)
enum { MOST_STACK = LIMIT_CHECKING_STACK };
#else
enum { MOST_STACK = 8 * LIMIT_CHECKING_STACK };
#endif

/* The address of a variable will not do, because AddressSanitizer may keep variables elsewhere. */
static inline uintptr_t stack_position(void) {
    return (uintptr_t)__builtin_frame_address(0);
}

Effort effort_begin(Context *context) {
    return (Effort){.context = context, .stack_start = stack_position()};
}

void effort_spend(Effort *effort, uint64_t steps, Location location) {
    if (location != NO_LOCATION)
        effort->location = location;
    effort->steps += steps;
    if (effort->steps > LIMIT_CHECKING_STEPS)
        report_fatal(effort->context, effort->location, "checking takes more than the limit of %d steps",
                     LIMIT_CHECKING_STEPS);
    if (stack_position() + MOST_STACK < effort->stack_start)
        report_fatal(effort->context, effort->location,
                     "what is nested here, with all that it needs, takes more than the limit of %d KiB of stack",
                     MOST_STACK >> 10);
}

static void weigh(Effort *effort, const Expression *expression, uint32_t depth, Location location) {
    effort_spend(effort, EFFORT_TO_SEARCH, location);
    if (depth > LIMIT_NESTING)
        report_fatal(effort->context, location, "default arguments nest more than %d levels deep", LIMIT_NESTING);
    for (uint32_t i = 0; expression && i < expression->count; i++)
        weigh(effort, expression->operands[i], depth + 1, location);
}

void effort_use_default(Effort *effort, const Expression *argument, Location location) {
    weigh(effort, argument, 0, location);
}
