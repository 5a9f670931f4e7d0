/* Converts texels between a pipeline's format and the one that a shader declares. */
#ifndef RUN_NATIVE_TEXELS_H
#define RUN_NATIVE_TEXELS_H

#include "format.h"

typedef struct Texels {
    uint8_t *bytes;
    ScalarKind scalar;
    uint32_t channels;
} Texels;

static inline uint32_t texel_size(Texels texels) {
    return scalar_bits(texels.scalar) / 8 * texels.channels;
}

/* With `fills`, channels that the source lacks become 0, 0, 0 and 1. Otherwise they are left as they are. */
void convert_texels(Texels to, Texels from, size_t count, bool fills);

#endif
