/* Compiled code as a C header, for -Fh. */
#ifndef DRIVER_C_HEADER_H
#define DRIVER_C_HEADER_H

#include "base/text.h"

/* Whether it can be the array's name: a C identifier, or a C++ one with namespaces. */
bool c_header_takes_name(const char *name);

void c_header_print(Text *text, const char *name, const void *bytes, size_t size);

/* As slangc's -source-embed-style does, with NAME_sizeInBytes. An `element_size` of 0 gives a string. */
void c_header_embed(Text *text, const char *name, const void *bytes, size_t size, uint32_t element_size);

#endif
