/* How refract-run ends when it cannot go on. */
#ifndef RUN_FAIL_H
#define RUN_FAIL_H

#include "base/arena.h"

enum { EXIT_MISMATCH = 1, EXIT_TROUBLE = 2 };

/* A place in the pipeline file. */
typedef struct Place {
    const char *path;
    uint32_t line, column; /* From 1. */
} Place;

/* Both print an error and exit with EXIT_TROUBLE. */
_Noreturn void fail(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void refuse_at(Place place, const char *format, ...) PRINTF_LIKE(2, 3);

/* Starts a message on the standard error stream. */
void print_place(Place place);

#endif
