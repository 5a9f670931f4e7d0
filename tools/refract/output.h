/* Writes results. Both functions return false and leave the reason in errno when they fail. */
#ifndef TOOLS_REFRACT_OUTPUT_H
#define TOOLS_REFRACT_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>

bool write_all(int descriptor, const void *bytes, size_t size);

/* A regular file is replaced as a whole or left as it was. Symbolic links are followed, and devices are written to. */
bool write_file(const char *path, const void *bytes, size_t size);

#endif
