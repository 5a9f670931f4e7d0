/* Runs the output of -target c. */
#include "native/host.h"
#include "refract_cpu.h"

_Static_assert((int)FILTER_LINEAR == REFRACT_LINEAR && (int)ADDRESS_MIRROR_ONCE == REFRACT_MIRROR_ONCE &&
                   (int)COMPARE_GREATER == REFRACT_GREATER,
               "a pipeline numbers a sampler's choices as the code does");

static const RefractSampler *convert_sampler(Arena *arena, const Sampler *given) {
    RefractSampler sampler = {
        given->min_filter, given->mag_filter, given->mip_filter, {given->address, given->address, given->address},
        given->comparison, given->min_lod,    given->max_lod,    given->lod_bias};
    return arena_copy(arena, &sampler, sizeof sampler);
}

static uint64_t create_sampler(Arena *arena, const Sampler *sampler) {
    return (uintptr_t)convert_sampler(arena, sampler);
}

static uint64_t create_texture(Arena *arena, Image *image) {
    Extent extent = image->resource->buffer->extent;
    RefractTexture texture = {image->texels,  image->sampler ? convert_sampler(arena, image->sampler) : NULL,
                              extent.width,   extent.height,
                              extent.depth,   extent.levels,
                              image->channels};
    return (uintptr_t)arena_copy(arena, &texture, sizeof texture);
}

static void launch(Arena *arena, const Kernel *kernel) {
    static const char *const flags[] = {"-std=c11", "-lm", NULL};
    const Code *code = kernel->code;
    Build build = {"CC", "cc", flags, &(BuildFile){"kernel.c", code->bytes, code->size}, 1, code->path};
    RefractDispatch *dispatch = (RefractDispatch *)build_and_load(arena, &build, kernel->symbol);
    if (!dispatch(kernel->globals, kernel->parameters, kernel->groups, 0, 1))
        fail("out of memory");
}

const NativeDevice cpu_device = {
    .upload = upload_in_place, .create_texture = create_texture, .create_sampler = create_sampler, .launch = launch};
