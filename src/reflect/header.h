/* Reflection as a header for C11 and C++11. */
#ifndef REFLECT_HEADER_H
#define REFLECT_HEADER_H

#include "base/context.h"
#include "refract.h"

/* Every name in it starts with that of the file at `path`, without its folders and its extension. */
void reflect_print_header(Context *context, Text *text, const RefractReflection *reflection, const char *path);

#endif
