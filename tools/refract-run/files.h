/* Whole files. Both functions fail with the system's reason. */
#ifndef RUN_FILES_H
#define RUN_FILES_H

#include "base/text.h"

Text load_file(Arena *arena, const char *path);
void save_file(const char *path, const Text *content);

#endif
