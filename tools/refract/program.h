/* The parts of the refract program. */
#ifndef REFRACT_PROGRAM_H
#define REFRACT_PROGRAM_H

#include "refract.h"

#define OUT_OF_MEMORY_MESSAGE "refract: error: out of memory\n"

/* The arguments are UTF-8 and leave out the program's name. Both return whether they succeeded. */
bool run_program(const char *const *arguments, size_t count);
bool run_batch(const char *const *arguments, size_t count);

bool wants_colour(void);

/* Each system has its own of these, and its own `main`. */

/* Whether standard error is a terminal that takes ANSI sequences. */
bool has_terminal(void);

/* For the one job that the program runs, or NULL for the library's own. */
const RefractAllocator *job_allocator(void);

/* Text that changes when this program is replaced, or is empty. */
void describe_program(char *text, size_t size);

#endif
