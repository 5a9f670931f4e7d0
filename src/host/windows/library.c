#include "host/library.h"

#include "base/text.h"
#include "host/windows/wide.h"

void *library_open(const char *path) {
    WideText wide;
    return LoadLibraryW(widen(&wide, path));
}

LibraryFunction *library_function(void *library, const char *name) {
    return (LibraryFunction *)GetProcAddress(library, name);
}

const char *environment_variable(Arena *arena, const char *name) {
    enum { MOST_BYTES_IN_A_UNIT = 3 };
    WideText wide_name, value;
    DWORD length = GetEnvironmentVariableW(widen(&wide_name, name), value.units, LONGEST_PATH);
    if (!length || length >= LONGEST_PATH)
        return NULL;
    int size = (int)length * MOST_BYTES_IN_A_UNIT + 1;
    char *text = arena_allocate(arena, (size_t)size);
    return WideCharToMultiByte(CP_UTF8, 0, value.units, -1, text, size, NULL, NULL) ? text : NULL;
}

const char *library_failure(Arena *arena) {
    return format_string(arena, "error %lu", GetLastError());
}

/* Found at run time, so that a program which never asks does not load all of COM. */
void *allocate_for_caller(size_t size) {
    typedef void *WINAPI Allocate(size_t);
    void *library = LoadLibraryExW(L"ole32.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    Allocate *allocate = library ? (Allocate *)library_function(library, "CoTaskMemAlloc") : NULL;
    return allocate ? allocate(size) : NULL;
}
