/* What both the reader and the writer of WGSL must know of its words. */
#ifndef SHADER_WGSL_WORDS_H
#define SHADER_WGSL_WORDS_H

#include <stdbool.h>

/* Whether WGSL keeps it for later use. Its keywords are not among these. Ask once for each name: interning all the
 * words first would take longer than a small module does. */
bool wgsl_is_reserved(const char *word);

#endif
