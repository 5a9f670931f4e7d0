/* CUDA's texture objects, with normalized coordinates, and its surfaces. Cubes are not filtered across their edges. */
#include "native/emulation.h"

#include <math.h>

enum { CHANNELS = 4, FACES = 6 };

static Shape shape_of(const Image *image) {
    return image->resource->kind->shape;
}

static bool is_cube(const Image *image) {
    return shape_of(image) >= SHAPE_CUBE;
}

static Extent level_extent(const Image *image, int level) {
    return extent_at_level(image->resource->buffer->extent, shape_of(image), (uint32_t)level % 32);
}

uint32_t emulated_extent(const Image *texture, int axis, int level) {
    Extent extent = level_extent(texture, level);
    return (uint32_t[]){extent.width, extent.height, extent.depth, extent.depth / (is_cube(texture) ? FACES : 1),
                        texture->resource->buffer->extent.levels}[axis];
}

static size_t texel_bytes(const Image *image) {
    return (size_t)image->channels * scalar_bits(image->scalar) / 8;
}

static uint8_t *find_texel(const Image *image, int x, int y, int z, int level) {
    Extent extent = level_extent(image, level);
    if ((uint32_t)level >= image->resource->buffer->extent.levels || (uint32_t)x >= extent.width ||
        (uint32_t)y >= extent.height || (uint32_t)z >= extent.depth)
        return NULL;
    size_t index = ((size_t)z * extent.height + (size_t)y) * extent.width + (size_t)x;
    while (level--) {
        extent = level_extent(image, level);
        index += (size_t)extent.width * extent.height * extent.depth;
    }
    return image->texels + index * texel_bytes(image);
}

void *emulated_texel(const Image *surface, int x_bytes, int y, int z, size_t size) {
    if (size != texel_bytes(surface) || x_bytes % (int)size)
        fail("the code accesses %zu bytes of a surface whose texels have %zu", size, texel_bytes(surface));
    return find_texel(surface, x_bytes / (int)size, y, z, 0);
}

void emulated_fetch(const Image *texture, int x, int y, int z, int level, void *texel) {
    const uint8_t *found = find_texel(texture, x, y, z, level);
    size_t room = CHANNELS * sizeof(uint32_t);
    memset(texel, 0, room);
    if (found)
        memcpy(texel, found, texel_bytes(texture) < room ? texel_bytes(texture) : room);
}

static int clamp_index(int index, int count) {
    return index < 0 ? 0 : index < count ? index : count - 1;
}

static int apply_address(Address address, int index, int count) {
    int in_period = (index % (2 * count) + 2 * count) % (2 * count);
    switch (address) {
    case ADDRESS_REPEAT: return in_period % count;
    case ADDRESS_MIRROR: return in_period < count ? in_period : 2 * count - 1 - in_period;
    case ADDRESS_BORDER: return index;
    case ADDRESS_MIRROR_ONCE: return clamp_index(index < 0 ? -1 - index : index, count);
    default: return clamp_index(index, count);
    }
}

/* The two texels along an axis that a coordinate lies between. */
typedef struct Taps {
    int indices[2];
    float second_weight;
} Taps;

static Taps find_taps(float coordinate, uint32_t count, Address address, bool is_linear) {
    float position = fminf(fmaxf(coordinate * (float)count - (is_linear ? 0.5f : 0), -1e9f), 1e9f);
    int first = (int)floorf(position);
    return (Taps){{apply_address(address, first, (int)count), apply_address(address, first + 1, (int)count)},
                  is_linear ? position - floorf(position) : 0};
}

/* Turns a direction into coordinates on a face, which it returns. */
static int project(float position[3]) {
    float x = position[0], y = position[1], z = position[2];
    int axis = fabsf(z) >= fabsf(x) && fabsf(z) >= fabsf(y) ? 2 : fabsf(y) >= fabsf(x) ? 1 : 0;
    int face = 2 * axis + (position[axis] < 0);
    float across[FACES] = {-z, z, x, x, x, -x}, down[FACES] = {-y, -y, z, -z, -y, -y}, major = fabsf(position[axis]);
    position[0] = (across[face] / major + 1) / 2;
    position[1] = (down[face] / major + 1) / 2;
    return face;
}

static void find_footprint(const Image *texture, const float position[3], int layer, int level, bool is_linear,
                           Taps taps[3]) {
    Extent extent = level_extent(texture, level);
    Address address = texture->sampler && !is_cube(texture) ? texture->sampler->address : ADDRESS_CLAMP;
    taps[0] = find_taps(position[0], extent.width, address, is_linear);
    taps[1] =
        shape_of(texture) < SHAPE_2D ? (Taps){{0, 0}, 0} : find_taps(position[1], extent.height, address, is_linear);
    taps[2] = shape_of(texture) == SHAPE_3D ? find_taps(position[2], extent.depth, address, is_linear)
                                            : (Taps){{layer, layer}, 0};
}

static void add_level(const Image *texture, const Taps taps[3], int level, float share, float sum[CHANNELS]) {
    for (int corner = 0; corner < 8; corner++) {
        float texel[CHANNELS], weight = share;
        for (int axis = 0; axis < 3; axis++)
            weight *= corner >> axis & 1 ? taps[axis].second_weight : 1 - taps[axis].second_weight;
        if (weight == 0)
            continue;
        emulated_fetch(texture, taps[0].indices[corner & 1], taps[1].indices[corner >> 1 & 1],
                       taps[2].indices[corner >> 2], level, texel);
        for (int channel = 0; channel < CHANNELS; channel++)
            sum[channel] += weight * texel[channel];
    }
}

static void gather(const Image *texture, const Taps taps[3], int channel, uint32_t *result) {
    for (int corner = 0; corner < 4; corner++) {
        uint32_t texel[CHANNELS];
        emulated_fetch(texture, taps[0].indices[corner == 1 || corner == 2], taps[1].indices[corner < 2],
                       taps[2].indices[0], 0, texel);
        result[corner] = texel[channel % CHANNELS];
    }
}

void emulated_sample(const Image *texture, float x, float y, float z, int layer, float level, int gathered,
                     void *texel) {
    const Sampler *sampler = texture->sampler ? texture->sampler : &(Sampler){.max_lod = INFINITY};
    float position[3] = {x, y, z};
    layer = clamp_index(layer, (int)emulated_extent(texture, 3, 0));
    if (is_cube(texture))
        layer = FACES * layer + project(position);
    level = fminf(fmaxf(level + sampler->lod_bias, sampler->min_lod), sampler->max_lod);
    bool filters = scalar_is_float(texture->scalar);
    bool is_linear = filters && (level > 0 ? sampler->min_filter : sampler->mag_filter) == FILTER_LINEAR;
    level = fminf(fmaxf(level, 0), (float)(emulated_extent(texture, 4, 0) - 1));
    if (!filters || sampler->mip_filter == FILTER_NEAREST)
        level = ceilf(level + 0.5f) - 1;
    Taps taps[3];
    int first = gathered >= 0 ? 0 : (int)level;
    find_footprint(texture, position, layer, first, is_linear || gathered >= 0, taps);
    if (gathered >= 0) {
        gather(texture, taps, gathered, texel);
    } else if (!filters) {
        emulated_fetch(texture, taps[0].indices[0], taps[1].indices[0], taps[2].indices[0], first, texel);
    } else {
        memset(texel, 0, CHANNELS * sizeof(float));
        add_level(texture, taps, first, 1 - (level - (float)first), texel);
        find_footprint(texture, position, layer, first + 1, is_linear, taps);
        add_level(texture, taps, first + 1, level - (float)first, texel);
    }
}

float emulated_level(const Image *texture, const float *dx, const float *dy) {
    float across = 0, down = 0;
    for (int axis = 0; axis < 3; axis++) {
        float size =
            is_cube(texture) ? (float)emulated_extent(texture, 0, 0) / 2 : (float)emulated_extent(texture, axis, 0);
        across = hypotf(across, dx[axis] * size);
        down = hypotf(down, dy[axis] * size);
    }
    return log2f(fmaxf(across, down));
}
