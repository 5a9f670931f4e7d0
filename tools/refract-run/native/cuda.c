/* Runs the output of -target cuda on the first GPU, through NVRTC and CUDA's driver API. Both are loaded at run time,
 * so the few types and numbers of the API that this needs are declared here. */
#include "host/nvrtc.h"
#include "native/host.h"

#include <dlfcn.h>

enum { FORMAT_U32 = 0x03, FORMAT_I32 = 0x0A, FORMAT_F32 = 0x20 };
enum { ARRAY_LAYERED = 1, ARRAY_SURFACE = 2, ARRAY_CUBE = 4 };
enum { MEMORY_HOST = 1, MEMORY_ARRAY = 3 };
enum { RESOURCE_ARRAY = 0, RESOURCE_LEVELS = 1 };
enum { READS_INTEGERS = 1, NORMALIZES_COORDINATES = 2 };

typedef struct ArrayDescription {
    size_t width, height, depth;
    uint32_t format, channels, flags;
} ArrayDescription;

typedef struct CopyEnd {
    size_t x, y, z, level;
    uint32_t memory;
    void *host;
    uint64_t device;
    void *array, *reserved;
    size_t pitch, height;
} CopyEnd;

typedef struct CopyDescription {
    CopyEnd from, to;
    size_t row_size, height, depth;
} CopyDescription;

typedef struct ResourceDescription {
    uint32_t type;
    void *array;
    uint32_t reserved[30], flags;
} ResourceDescription;

typedef struct TextureDescription {
    uint32_t address[3], filter, flags, anisotropy, level_filter;
    float level_bias, least_level, greatest_level, border[4];
    uint32_t reserved[12];
} TextureDescription;

static void *driver;

static AnyFunction *driver_function(const char *name) {
    AnyFunction *function = find_function(driver, name);
    if (!function)
        fail("CUDA's driver has no '%s'", name);
    return function;
}

static void check(const char *name, int status) {
    const char *reason = NULL;
    if (!status)
        return;
    ((int (*)(int, const char **))driver_function("cuGetErrorString"))(status, &reason);
    fail("%s%s failed: %s", strcmp(name, "cuInit") == 0 ? "no CUDA device: " : "", name,
         reason ? reason : "unknown error");
}

/* `types` are those of the parameters, in parentheses. */
#define CALL(name, types, ...) check(#name, ((int(*) types)driver_function(#name))(__VA_ARGS__))

static void open_device(void) {
    driver = dlopen("libcuda.so.1", RTLD_NOW);
    if (!driver)
        fail("no CUDA device: %s; '--device cuda-host' needs none", dlerror());
    int device = 0;
    void *context = NULL;
    CALL(cuInit, (unsigned), 0);
    CALL(cuDeviceGet, (int *, int), &device, 0);
    CALL(cuDevicePrimaryCtxRetain, (void **, int), &context, device);
    CALL(cuCtxSetCurrent, (void *), context);
}

static uint64_t upload(void *bytes, size_t size) {
    uint64_t address = 0;
    CALL(cuMemAlloc_v2, (uint64_t *, size_t), &address, size ? size : 1);
    CALL(cuMemcpyHtoD_v2, (uint64_t, const void *, size_t), address, bytes, size);
    return address;
}

static void download(void *bytes, size_t size, uint64_t address) {
    CALL(cuMemcpyDtoH_v2, (void *, uint64_t, size_t), bytes, address, size);
}

/* Returns how many bytes that was. */
static size_t copy_level(const Image *image, uint32_t level, size_t start, void *array, bool is_upload) {
    Extent extent = extent_at_level(image->resource->buffer->extent, image->resource->kind->shape, level);
    size_t row_size = (size_t)extent.width * image->channels * scalar_bits(image->scalar) / 8;
    CopyEnd host = {.memory = MEMORY_HOST, .host = image->texels + start, .pitch = row_size, .height = extent.height};
    CopyEnd device = {.memory = MEMORY_ARRAY, .array = array};
    CopyDescription copy = {is_upload ? host : device, is_upload ? device : host, row_size, extent.height,
                            extent.depth};
    CALL(cuMemcpy3D_v2, (const CopyDescription *), &copy);
    return row_size * extent.height * extent.depth;
}

static ArrayDescription describe_array(const Image *image) {
    static const uint32_t flags[] = {[SHAPE_1D_ARRAY] = ARRAY_LAYERED,
                                     [SHAPE_2D_ARRAY] = ARRAY_LAYERED,
                                     [SHAPE_CUBE] = ARRAY_CUBE,
                                     [SHAPE_CUBE_ARRAY] = ARRAY_CUBE | ARRAY_LAYERED};
    const ResourceKind *kind = image->resource->kind;
    Extent extent = image->resource->buffer->extent;
    return (ArrayDescription){extent.width,
                              kind->shape < SHAPE_2D ? 0 : extent.height,
                              kind->shape == SHAPE_1D || kind->shape == SHAPE_2D ? 0 : extent.depth,
                              image->scalar == SCALAR_F32   ? FORMAT_F32
                              : image->scalar == SCALAR_I32 ? FORMAT_I32
                                                            : FORMAT_U32,
                              image->channels * scalar_bits(image->scalar) / 32,
                              flags[kind->shape] | (kind->is_writable ? ARRAY_SURFACE : 0)};
}

static TextureDescription describe_sampling(const Image *image) {
    static const uint32_t addresses[] = {
        [ADDRESS_REPEAT] = 0, [ADDRESS_CLAMP] = 1, [ADDRESS_MIRROR] = 2, [ADDRESS_BORDER] = 3};
    const Sampler *sampler = image->sampler ? image->sampler : &(Sampler){.address = ADDRESS_CLAMP, .max_lod = 32};
    if (sampler->address == ADDRESS_MIRROR_ONCE || sampler->min_filter != sampler->mag_filter)
        fail("the device lacks MirrorOnce, and samplers whose MinFilter and MagFilter differ");
    uint32_t address = addresses[sampler->address];
    bool filters = image->scalar == SCALAR_F32;
    return (TextureDescription){.address = {address, address, address},
                                .filter = filters && sampler->mag_filter == FILTER_LINEAR,
                                .flags = NORMALIZES_COORDINATES | (filters ? 0 : READS_INTEGERS),
                                .level_filter = filters && sampler->mip_filter == FILTER_LINEAR,
                                .level_bias = sampler->lod_bias,
                                .least_level = sampler->min_lod,
                                .greatest_level = sampler->max_lod < 32 ? sampler->max_lod : 32};
}

static uint64_t create_texture(Arena *arena, Image *image) {
    (void)arena;
    ArrayDescription description = describe_array(image);
    ResourceDescription resource = {.type = image->resource->kind->is_writable ? RESOURCE_ARRAY : RESOURCE_LEVELS};
    uint64_t object = 0;
    if (resource.type == RESOURCE_ARRAY) {
        CALL(cuArray3DCreate_v2, (void **, const ArrayDescription *), &resource.array, &description);
        copy_level(image, 0, 0, resource.array, true);
        CALL(cuSurfObjectCreate, (uint64_t *, const ResourceDescription *), &object, &resource);
        return object;
    }
    uint32_t levels = image->resource->buffer->extent.levels;
    CALL(cuMipmappedArrayCreate, (void **, const ArrayDescription *, unsigned), &resource.array, &description, levels);
    size_t start = 0;
    for (uint32_t level = 0; level < levels; level++) {
        void *array = NULL;
        CALL(cuMipmappedArrayGetLevel, (void **, void *, unsigned), &array, resource.array, level);
        start += copy_level(image, level, start, array, true);
    }
    TextureDescription sampling = describe_sampling(image);
    CALL(cuTexObjectCreate, (uint64_t *, const ResourceDescription *, const TextureDescription *, const void *),
         &object, &resource, &sampling, NULL);
    return object;
}

static void download_texture(Image *image, uint64_t object) {
    ResourceDescription resource = {0};
    CALL(cuSurfObjectGetResourceDesc, (ResourceDescription *, uint64_t), &resource, object);
    copy_level(image, 0, 0, resource.array, false);
}

static void *load_module(Arena *arena, const Code *code) {
    Context *context = NEW(arena, Context);
    context_initialize(context);
    if (setjmp(context->unwind))
        fail("out of memory");
    Text ptx = {.arena = arena};
    if (!nvrtc_compile(context, &(NvrtcRequest){.source = code->bytes, .uses_textures = true}, &ptx))
        fail("'%s': %s", code->path, context->diagnostics.items[0].message);
    context_release(context);
    void *module = NULL;
    CALL(cuModuleLoadData, (void **, const void *), &module, text_string(&ptx));
    return module;
}

static void launch(Arena *arena, const Kernel *kernel) {
    void *module = load_module(arena, kernel->code), *function = NULL;
    CALL(cuModuleGetFunction, (void **, void *, const char *), &function, module, kernel->symbol);
    if (kernel->globals_size) {
        uint64_t address = 0;
        size_t size = 0;
        CALL(cuModuleGetGlobal_v2, (uint64_t *, size_t *, void *, const char *), &address, &size, module,
             "SLANG_globalParams");
        CALL(cuMemcpyHtoD_v2, (uint64_t, const void *, size_t), address, kernel->globals,
             size < BLOCK_SIZE ? size : BLOCK_SIZE);
    }
    const uint32_t *groups = kernel->groups, *size = kernel->group_size;
    if (groups[0] && groups[1] && groups[2])
        CALL(cuLaunchKernel,
             (void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void *, void **, void **),
             function, groups[0], groups[1], groups[2], size[0], size[1], size[2], 0, NULL, kernel->arguments.items,
             NULL);
    CALL(cuStreamSynchronize, (void *), NULL);
}

const NativeDevice cuda_device = {.open = open_device,
                                  .upload = upload,
                                  .create_texture = create_texture,
                                  .launch = launch,
                                  .download = download,
                                  .download_texture = download_texture};
