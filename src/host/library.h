/* Shared libraries that are loaded at run time and stay loaded, and the variables that say where they are. */
#ifndef HOST_LIBRARY_H
#define HOST_LIBRARY_H

#include "base/arena.h"

typedef void LibraryFunction(void);

/* Each gives NULL if there is none. */
void *library_open(const char *path);
LibraryFunction *library_function(void *library, const char *name);
const char *environment_variable(Arena *arena, const char *name);

/* Why this thread's last call for a library or a function failed. */
const char *library_failure(Arena *arena);

/* Memory that the caller of a COM interface frees with CoTaskMemFree, or NULL. */
void *allocate_for_caller(size_t size);

#endif
