/* What jobs and sessions have in common. */
#ifndef DRIVER_API_H
#define DRIVER_API_H

#include "driver/request.h"

#define OUT_OF_MEMORY "out of memory"
#define OUT_OF_MEMORY_MESSAGES "refract: error: " OUT_OF_MEMORY "\n"

/* A zeroed structure whose first member is a context that is ready for use, or NULL. `allocator` may be NULL. */
void *create_with_context(const RefractAllocator *allocator, size_t size);
void destroy_with_context(Context *context, size_t size);

/* Appends copies. Returns false if memory ran out. */
bool keep_arguments(Context *context, StringList *list, const char *const *arguments, size_t count);

/* The context's diagnostics as the command line prints them. */
const char *print_messages(Context *context, bool has_colour);

#endif
