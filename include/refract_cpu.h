/* What a host passes to the code that `-target c` writes. That code stands alone: only the host needs this header.
 * docs/cpu.md has an example. */
#ifndef REFRACT_CPU_H
#define REFRACT_CPU_H

#include <stdbool.h>
#include <stdint.h>

/* The function dispatch_NAME of a kernel. `globals` and `parameters` point to the blocks that reflection describes.
 * The dispatch has `group_count` thread groups along each axis. It is dealt into `share_count` shares, which threads
 * may run at once, and the call runs one of them: 0 of 1 is all. Returns false, having run nothing, if there is no such
 * share or memory is exhausted. */
typedef bool RefractDispatch(const void *globals, const void *parameters, const uint32_t group_count[3], uint32_t share,
                             uint32_t share_count);

/* The handle of any buffer but a constant buffer, which is a plain pointer. One with a counter is two of these. */
typedef struct RefractBuffer {
    void *data;
    uint64_t count; /* Of elements, or of bytes for a byte address buffer. */
} RefractBuffer;

enum { REFRACT_NEAREST, REFRACT_LINEAR };
enum { REFRACT_REPEAT, REFRACT_MIRROR, REFRACT_CLAMP, REFRACT_BORDER, REFRACT_MIRROR_ONCE };
enum { REFRACT_LESS = 1, REFRACT_EQUAL = 2, REFRACT_GREATER = 4 };

/* The handle of a sampler points to this. The border is all zeros. */
typedef struct RefractSampler {
    uint32_t min_filter, mag_filter, mip_filter;
    uint32_t address[3];
    uint32_t comparison; /* The sum of the outcomes, of the reference against the texel, that give 1. */
    float min_lod, max_lod, lod_bias;
} RefractSampler;

/* The handle of a texture points to this. */
typedef struct RefractTexture {
    /* Level after level, each with all its layers. A channel is a float or an integer, as the shader declares it, of
     * 32 bits unless the shader's has 64. */
    void *texels;
    const RefractSampler *sampler; /* For a texture with a sampler built in. */
    uint32_t width, height, depth; /* At least 1. But for a Texture3D, the depth counts layers and a cube's faces. */
    uint32_t levels, channels;
} RefractTexture;

#endif
