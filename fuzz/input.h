/* What the fuzzers feed on: a whole compile in one piece of text, which can be read and edited.
 *
 *     // -T cs_6_0 -target glsl       The first line has the flags. Of several targets, the last counts.
 *     #include "more.h"               The main file follows,
 *     \fmore.h                        up to a form feed and the name of another file.
 *
 * Nothing in an input can make the compiler read the disk or load a library. */
#ifndef FUZZ_INPUT_H
#define FUZZ_INPUT_H

#include <refract.h>

typedef struct Input {
    const char *fuzzer; /* "preprocessor", or the extension of a language. */
    const char *text;
    size_t size;
    const char *target; /* In place of the input's own, or NULL. */
} Input;

/* With its line feed, if it has one. */
size_t input_flags_size(const char *text, size_t size);

/* A job that is ready to run, or NULL if there is no memory. The input must outlast it. */
RefractJob *input_job(const Input *input, const RefractAllocator *allocator);

/* Runs the job, and gives a hash of everything that came of it. Aborts if the job breaks a promise of the API, or if
 * the IR's verifier has found a fault. */
unsigned long long input_run(RefractJob *job);

#endif
