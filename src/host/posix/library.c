#include "host/library.h"

#include <dlfcn.h>
#include <stdlib.h>

void *library_open(const char *path) {
    return dlopen(path, RTLD_LAZY | RTLD_LOCAL);
}

LibraryFunction *library_function(void *library, const char *name) {
    void *address = dlsym(library, name);
    LibraryFunction *function;
    memcpy(&function, &address, sizeof function);
    return function;
}

const char *environment_variable(Arena *arena, const char *name) {
    (void)arena;
    return getenv(name);
}

const char *library_failure(Arena *arena) {
    (void)arena;
    const char *reason = dlerror();
    return reason ? reason : "it was not found";
}

void *allocate_for_caller(size_t size) {
    return malloc(size);
}
