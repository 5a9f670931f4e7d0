/* Textures and samplers, as include/refract_cpu.h describes them: see sampling.c. A shape is a TextureShape. */
#include "target/c/helper.h"

/* clang-format off */
const CHelper c_texture_helpers[] = {
    {"CpuSampler", 0,
     "typedef struct {\n"
     "    uint32_t min_filter, mag_filter, mip_filter, address[3], comparison;\n"
     "    float min_lod, max_lod, lod_bias;\n"
     "} CpuSampler;"},
    {"CpuTexture", 0,
     "typedef struct {\n"
     "    unsigned char *texels;\n"
     "    const CpuSampler *sampler;\n"
     "    uint32_t extent[3], levels, channels;\n"
     "} CpuTexture;"},
    {"CpuShape", 0,
     "typedef enum { CPU_1D, CPU_2D, CPU_3D, CPU_CUBE } CpuShape;"},
    {"CpuColour", 0,
     "typedef struct { float at[4]; } CpuColour;"},
    {"cpu_texture", 0,
     "static inline const CpuTexture *cpu_texture(CpuHandle handle) { return cpu_pointer(handle); }"},
    {"cpu_sampler", 0,
     "static inline const CpuSampler *cpu_sampler(CpuHandle handle) { return cpu_pointer(handle); }"},
    {"cpu_own_sampler", 0,
     "static inline CpuHandle cpu_own_sampler(CpuHandle texture) { return (CpuHandle)&cpu_texture(texture)->sampler; }"},
    {"cpu_extent", 0,
     "static inline uint32_t cpu_extent(const CpuTexture *texture, uint32_t axis, uint32_t level) {\n"
     "    return level < texture->levels ? cpu_maximum_u32(texture->extent[axis] >> level % 32, 1) : 0;\n"
     "}"},
    {"cpu_ends_before", 0,
     "static inline bool cpu_ends_before(CpuBytes texel, uint64_t offset) { return texel.size && texel.size <= offset; }"},
    {"cpu_texel", 0,
     "/* Outside the texture, it has no bytes. */\n"
     "static CpuBytes cpu_texel(CpuHandle handle, bool is_volume, uint32_t channel_size, uint32_t x, uint32_t y,\n"
     "                          uint32_t z, uint32_t level) {\n"
     "    const CpuTexture *texture = cpu_texture(handle);\n"
     "    size_t size = (size_t)channel_size * texture->channels, start = 0;\n"
     "    for (uint32_t each = 0; each < texture->levels; each++) {\n"
     "        size_t width = cpu_extent(texture, 0, each), height = cpu_extent(texture, 1, each);\n"
     "        size_t depth = cpu_extent(texture, 2, is_volume ? each : 0);\n"
     "        if (each == level && x < width && y < height && z < depth)\n"
     "            return cpu_bytes(texture->texels + (start + (z * height + y) * width + x) * size, size);\n"
     "        start += width * height * depth;\n"
     "    }\n"
     "    return cpu_bytes(NULL, 0);\n"
     "}"},
    {"cpu_address", 0,
     "static int64_t cpu_address(uint32_t mode, int64_t index, int64_t count) {\n"
     "    enum { REPEAT, MIRROR, CLAMP, BORDER, MIRROR_ONCE };\n"
     "    int64_t phase = (index % (2 * count) + 2 * count) % (2 * count);\n"
     "    if (mode == REPEAT || mode == MIRROR)\n"
     "        return phase < count ? phase : mode == REPEAT ? phase - count : 2 * count - 1 - phase;\n"
     "    if (index < 0)\n"
     "        index = mode == CLAMP ? 0 : mode == BORDER ? count : -1 - index;\n"
     "    return index < count ? index : mode == BORDER ? count : count - 1;\n"
     "}"},
    {"cpu_faces", 0,
     "/* For each face of a cube, the directions across it, down it and out of it. */\n"
     "static const signed char cpu_faces[6][3][3] = {\n"
     "    {{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},\n"
     "    {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},   {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},\n"
     "    {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}};"},
    {"cpu_face_of", 0,
     "static int cpu_face_of(const float direction[3]) {\n"
     "    float x = fabsf(direction[0]), y = fabsf(direction[1]), z = fabsf(direction[2]);\n"
     "    int axis = z >= x && z >= y ? 2 : y >= x ? 1 : 0;\n"
     "    return 2 * axis + (direction[axis] < 0);\n"
     "}"},
    {"cpu_along", 0,
     "static float cpu_along(int face, int axis, const float vector[3]) {\n"
     "    const signed char *unit = cpu_faces[face][axis];\n"
     "    return unit[0] * vector[0] + unit[1] * vector[1] + unit[2] * vector[2];\n"
     "}"},
    {"cpu_project", 0,
     "/* Turns a direction into a position on a face, which it returns. */\n"
     "static int cpu_project(float position[3]) {\n"
     "    int face = cpu_face_of(position);\n"
     "    float across = cpu_along(face, 0, position), down = cpu_along(face, 1, position);\n"
     "    float out = cpu_along(face, 2, position);\n"
     "    position[0] = (across / out + 1) / 2;\n"
     "    position[1] = (down / out + 1) / 2;\n"
     "    return face;\n"
     "}"},
    {"cpu_cross_edge", 0,
     "/* Moves a texel that lies beside its face to the neighbouring face, which it returns. */\n"
     "static int cpu_cross_edge(int face, int64_t index[2], uint32_t size) {\n"
     "    float direction[3], across = (2 * index[0] + 1.0f) / size - 1, down = (2 * index[1] + 1.0f) / size - 1;\n"
     "    for (int axis = 0; axis < 3; axis++)\n"
     "        direction[axis] = cpu_faces[face][0][axis] * across + cpu_faces[face][1][axis] * down + cpu_faces[face][2][axis];\n"
     "    face = cpu_project(direction);\n"
     "    for (int axis = 0; axis < 2; axis++)\n"
     "        index[axis] = cpu_minimum_u32(cpu_convert_u32(direction[axis] * size), size - 1);\n"
     "    return face;\n"
     "}"},
    {"CpuLookup", 0,
     "typedef struct {\n"
     "    CpuHandle texture, sampler;\n"
     "    CpuShape shape;\n"
     "    float position[3], layer;\n"
     "    int32_t offset[3];\n"
     "} CpuLookup;"},
    {"cpu_corner", 0,
     "/* One of the texels around the position, with a bit of `corner` for each axis. It scales the weight. */\n"
     "static CpuBytes cpu_corner(CpuLookup lookup, uint32_t level, bool is_linear, uint32_t corner, float *weight) {\n"
     "    const CpuTexture *texture = cpu_texture(lookup.texture);\n"
     "    bool is_cube = lookup.shape == CPU_CUBE;\n"
     "    int face = is_cube ? cpu_project(lookup.position) : 0;\n"
     "    uint32_t faces = is_cube ? 6 : 1, axes = is_cube ? 2 : (uint32_t)lookup.shape + 1;\n"
     "    int64_t index[3] = {0, 0, cpu_minimum_u32(cpu_convert_u32(nearbyintf(lookup.layer)), texture->extent[2] / faces - 1)};\n"
     "    for (uint32_t axis = 0; axis < axes; axis++) {\n"
     "        uint32_t size = cpu_extent(texture, axis, level), step = corner >> axis & 1;\n"
     "        float position = lookup.position[axis] * size - (is_linear ? 0.5f : 0), first = floorf(position);\n"
     "        float fraction = is_linear ? position - first : 0;\n"
     "        *weight *= step ? fraction : 1 - fraction;\n"
     "        index[axis] = (int64_t)cpu_convert_i32(first) + lookup.offset[axis] + step;\n"
     "        if (!is_cube || !is_linear)\n"
     "            index[axis] = cpu_address(is_cube ? 2 : cpu_sampler(lookup.sampler)->address[axis], index[axis], size);\n"
     "    }\n"
     "    if (is_cube)\n"
     "        index[2] = 6 * index[2] + cpu_cross_edge(face, index, cpu_extent(texture, 0, level));\n"
     "    return cpu_texel(lookup.texture, lookup.shape == CPU_3D, 4, (uint32_t)index[0], (uint32_t)index[1],\n"
     "                     (uint32_t)index[2], level);\n"
     "}"},
    {"cpu_gather", 0,
     "static CpuBytes cpu_gather(CpuHandle texture, CpuHandle sampler, CpuShape shape, float x, float y, float z,\n"
     "                           float layer, int32_t right, int32_t down, int32_t deeper, uint32_t corner) {\n"
     "    CpuLookup lookup = {texture, sampler, shape, {x, y, z}, layer, {right, down, deeper}};\n"
     "    return cpu_corner(lookup, 0, true, corner, &(float){1});\n"
     "}"},
    {"cpu_compare", 0,
     "static inline float cpu_compare(const CpuSampler *sampler, float reference, float texel) {\n"
     "    return (sampler->comparison & (reference < texel ? 1 : reference == texel ? 2 : 4)) != 0;\n"
     "}"},
    {"cpu_level", 0,
     "static float cpu_level(CpuHandle texture, CpuHandle sampler, CpuShape shape, float x, float y, float z,\n"
     "                       float x_by_x, float y_by_x, float z_by_x, float x_by_y, float y_by_y, float z_by_y) {\n"
     "    float position[3] = {x, y, z}, gradients[2][3] = {{x_by_x, y_by_x, z_by_x}, {x_by_y, y_by_y, z_by_y}};\n"
     "    int face = cpu_face_of(position);\n"
     "    float longest = 0, out = cpu_along(face, 2, position);\n"
     "    for (int i = 0; i < 2; i++) {\n"
     "        float length = 0, growth = cpu_along(face, 2, gradients[i]) / out;\n"
     "        for (int axis = 0; axis < (shape == CPU_CUBE ? 2 : 3); axis++) {\n"
     "            float change = gradients[i][axis];\n"
     "            if (shape == CPU_CUBE)\n"
     "                change = (cpu_along(face, axis, gradients[i]) - cpu_along(face, axis, position) * growth) / (2 * out);\n"
     "            length = hypotf(length, change * cpu_texture(texture)->extent[axis]);\n"
     "        }\n"
     "        longest = fmaxf(longest, length);\n"
     "    }\n"
     "    return log2f(longest);\n"
     "}"},
    {"cpu_limit_level", 0,
     "static inline float cpu_limit_level(CpuHandle handle, float level) {\n"
     "    const CpuSampler *sampler = cpu_sampler(handle);\n"
     "    return fminf(fmaxf(level + sampler->lod_bias, sampler->min_lod), sampler->max_lod);\n"
     "}"},
    {"cpu_existing_level", 0,
     "static inline float cpu_existing_level(CpuHandle texture, float level) {\n"
     "    return fminf(fmaxf(level, 0), (float)(cpu_texture(texture)->levels - 1));\n"
     "}"},
    {"cpu_sample", 0,
     "static CpuColour cpu_sample(CpuHandle texture, CpuHandle handle, CpuShape shape, float x, float y, float z,\n"
     "                            float layer, int32_t right, int32_t down, int32_t deeper, float level,\n"
     "                            float least_level, bool compares, float reference) {\n"
     "    CpuLookup lookup = {texture, handle, shape, {x, y, z}, layer, {right, down, deeper}};\n"
     "    const CpuSampler *sampler = cpu_sampler(handle);\n"
     "    level = fmaxf(cpu_limit_level(handle, level), least_level);\n"
     "    bool is_linear = level > 0 ? sampler->min_filter : sampler->mag_filter;\n"
     "    level = cpu_existing_level(texture, level);\n"
     "    level = sampler->mip_filter ? level : ceilf(level + 0.5f) - 1;\n"
     "    uint32_t corners = !is_linear ? 1 : shape == CPU_3D ? 8 : shape == CPU_1D ? 2 : 4;\n"
     "    CpuColour sum = {{0}};\n"
     "    for (uint32_t each = (uint32_t)level; (float)each < level + 1 && each < cpu_texture(texture)->levels; each++) {\n"
     "        for (uint32_t corner = 0; corner < corners; corner++) {\n"
     "            float weight = 1 - fabsf(level - (float)each);\n"
     "            CpuBytes texel = cpu_corner(lookup, each, is_linear, corner, &weight);\n"
     "            for (uint32_t channel = 0; channel < 4 && weight != 0; channel++) {\n"
     "                float value = channel == 3 && cpu_ends_before(texel, 12) ? 1 : cpu_load_f32(texel, 4 * channel);\n"
     "                sum.at[channel] += weight * (compares ? cpu_compare(sampler, reference, value) : value);\n"
     "            }\n"
     "        }\n"
     "    }\n"
     "    return sum;\n"
     "}"},
    {0}};
/* clang-format on */
