/* What the two devices that run in this process share. */
#ifndef RUN_NATIVE_HOST_H
#define RUN_NATIVE_HOST_H

#include "native/device.h"

typedef struct BuildFile {
    const char *name;
    const void *bytes;
    size_t size;
} BuildFile;

typedef struct Build {
    const char *variable;     /* Of the environment: the compiler and its first flags, with spaces between them. */
    const char *compiler;     /* If that is not set. */
    const char *const *flags; /* They follow the source, and end with NULL. */
    const BuildFile *files;   /* The first is compiled, and may include the others. */
    uint32_t file_count;
    const char *path; /* For messages. */
} Build;

typedef void AnyFunction(void);

/* Builds a shared library in a temporary folder, loads it for good, and finds a function in it. From then on, a
 * fault ends the program with a message. */
AnyFunction *build_and_load(Arena *arena, const Build *build, const char *symbol);

/* A function of a loaded library, or NULL. */
AnyFunction *find_function(void *library, const char *symbol);

uint64_t upload_in_place(void *bytes, size_t size);

#endif
