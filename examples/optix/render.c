/* Renders spheres.hlsl with OptiX 8 or later. docs/cuda.md says how to build it.
 *
 *     render spheres.ptx spheres.png */
#include <cuda.h>
#include <optix.h>
#include <optix_function_table_definition.h>
#include <optix_stubs.h>

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 480, HEIGHT = 270, PAYLOAD_WORDS = 8, ATTRIBUTE_WORDS = 4 };
enum { RAY_GENERATION, MISS, HIT_GROUP, GROUP_COUNT };

typedef struct Sphere {
    float centre[3], radius, colour[3], gloss;
} Sphere;

/* The shader's globals, in the order of their declarations. */
typedef struct GlobalParams {
    OptixTraversableHandle scene;
    CUdeviceptr spheres;
    uint64_t sphere_count;
    CUsurfObject picture;
} GlobalParams;

static const Sphere spheres[] = {{{0, -100, 0}, 100, {0.6f, 0.6f, 0.55f}, 0},
                                 {{0, 1, 0.5f}, 1, {0.9f, 0.9f, 0.9f}, 0.8f},
                                 {{-2.1f, 0.78f, 0}, 0.8f, {0.85f, 0.12f, 0.08f}, 0.1f},
                                 {{1.9f, 0.58f, -0.6f}, 0.6f, {0.08f, 0.3f, 0.85f}, 0.1f},
                                 {{0.6f, 0.28f, -1.8f}, 0.3f, {0.95f, 0.65f, 0.05f}, 0.2f}};
enum { SPHERE_COUNT = sizeof spheres / sizeof *spheres };

/* CUDA's and OptiX's functions both give 0 for success. */
#define CHECK(call) check((int)(call), #call)

static void check(int status, const char *call) {
    if (status) {
        (void)fprintf(stderr, "render: error %d in %s\n", status, call);
        exit(EXIT_FAILURE);
    }
}

static void print_message(unsigned level, const char *tag, const char *message, void *data) {
    (void)level, (void)data;
    (void)fprintf(stderr, "%s: %s\n", tag, message);
}

static CUdeviceptr upload(const void *bytes, size_t size) {
    CUdeviceptr memory;
    CHECK(cuMemAlloc(&memory, size));
    if (bytes)
        CHECK(cuMemcpyHtoD(memory, bytes, size));
    return memory;
}

static OptixDeviceContext open_device(void) {
    CUdevice device;
    CUcontext cuda;
    OptixDeviceContext optix;
    CHECK(cuInit(0));
    CHECK(cuDeviceGet(&device, 0));
    CHECK(cuDevicePrimaryCtxRetain(&cuda, device));
    CHECK(cuCtxSetCurrent(cuda));
    CHECK(optixInit());
    OptixDeviceContextOptions options = {.logCallbackFunction = print_message, .logCallbackLevel = 3};
    CHECK(optixDeviceContextCreate(cuda, &options, &optix));
    return optix;
}

static OptixTraversableHandle build_scene(OptixDeviceContext optix) {
    OptixAabb boxes[SPHERE_COUNT];
    for (int i = 0; i < SPHERE_COUNT; i++) {
        const float *centre = spheres[i].centre, radius = spheres[i].radius;
        boxes[i] = (OptixAabb){centre[0] - radius, centre[1] - radius, centre[2] - radius,
                               centre[0] + radius, centre[1] + radius, centre[2] + radius};
    }
    CUdeviceptr uploaded = upload(boxes, sizeof boxes);
    unsigned flags = OPTIX_GEOMETRY_FLAG_NONE;
    OptixBuildInput input = {
        .type = OPTIX_BUILD_INPUT_TYPE_CUSTOM_PRIMITIVES,
        .customPrimitiveArray = {
            .aabbBuffers = &uploaded, .numPrimitives = SPHERE_COUNT, .flags = &flags, .numSbtRecords = 1}};
    OptixAccelBuildOptions options = {.operation = OPTIX_BUILD_OPERATION_BUILD};
    OptixAccelBufferSizes sizes;
    OptixTraversableHandle scene;
    CHECK(optixAccelComputeMemoryUsage(optix, &options, &input, 1, &sizes));
    CHECK(optixAccelBuild(optix, NULL, &options, &input, 1, upload(NULL, sizes.tempSizeInBytes), sizes.tempSizeInBytes,
                          upload(NULL, sizes.outputSizeInBytes), sizes.outputSizeInBytes, &scene, NULL, 0));
    return scene;
}

static OptixPipeline build_pipeline(OptixDeviceContext optix, const char *path, OptixProgramGroup *groups) {
    static char ptx[1 << 22];
    FILE *file = fopen(path, "rb");
    CHECK(file == NULL);
    size_t size = fread(ptx, 1, sizeof ptx, file);
    CHECK(fclose(file));

    OptixPipelineCompileOptions options = {.traversableGraphFlags = OPTIX_TRAVERSABLE_GRAPH_FLAG_ALLOW_SINGLE_GAS,
                                           .numPayloadValues = PAYLOAD_WORDS,
                                           .numAttributeValues = ATTRIBUTE_WORDS,
                                           .pipelineLaunchParamsVariableName = "SLANG_globalParams"};
    OptixModule module;
    CHECK(optixModuleCreate(optix, &(OptixModuleCompileOptions){0}, &options, ptx, size, NULL, NULL, &module));
    OptixProgramGroupDesc programs[GROUP_COUNT] = {
        [RAY_GENERATION] = {.kind = OPTIX_PROGRAM_GROUP_KIND_RAYGEN, .raygen = {module, "__raygen__render"}},
        [MISS] = {.kind = OPTIX_PROGRAM_GROUP_KIND_MISS, .miss = {module, "__miss__see_sky"}},
        [HIT_GROUP] = {.kind = OPTIX_PROGRAM_GROUP_KIND_HITGROUP,
                       .hitgroup = {.moduleCH = module,
                                    .entryFunctionNameCH = "__closesthit__touch_sphere",
                                    .moduleIS = module,
                                    .entryFunctionNameIS = "__intersection__meet_sphere"}}};
    CHECK(optixProgramGroupCreate(optix, programs, GROUP_COUNT, &(OptixProgramGroupOptions){0}, NULL, NULL, groups));
    OptixPipeline pipeline;
    CHECK(optixPipelineCreate(optix, &options, &(OptixPipelineLinkOptions){.maxTraceDepth = 1}, groups, GROUP_COUNT,
                              NULL, NULL, &pipeline));
    return pipeline;
}

static CUdeviceptr upload_record(OptixProgramGroup group) {
    _Alignas(OPTIX_SBT_RECORD_ALIGNMENT) char header[OPTIX_SBT_RECORD_HEADER_SIZE];
    CHECK(optixSbtRecordPackHeader(group, header));
    return upload(header, sizeof header);
}

static void render(const char *ptx_path, float (*pixels)[4]) {
    OptixDeviceContext optix = open_device();
    OptixProgramGroup groups[GROUP_COUNT];
    OptixPipeline pipeline = build_pipeline(optix, ptx_path, groups);
    OptixShaderBindingTable table = {.raygenRecord = upload_record(groups[RAY_GENERATION]),
                                     .missRecordBase = upload_record(groups[MISS]),
                                     .missRecordStrideInBytes = OPTIX_SBT_RECORD_HEADER_SIZE,
                                     .missRecordCount = 1,
                                     .hitgroupRecordBase = upload_record(groups[HIT_GROUP]),
                                     .hitgroupRecordStrideInBytes = OPTIX_SBT_RECORD_HEADER_SIZE,
                                     .hitgroupRecordCount = 1};
    CUarray image;
    CHECK(cuArray3DCreate(
        &image, &(CUDA_ARRAY3D_DESCRIPTOR){WIDTH, HEIGHT, 0, CU_AD_FORMAT_FLOAT, 4, CUDA_ARRAY3D_SURFACE_LDST}));
    GlobalParams globals = {build_scene(optix), upload(spheres, sizeof spheres), SPHERE_COUNT, 0};
    CHECK(cuSurfObjectCreate(&globals.picture,
                             &(CUDA_RESOURCE_DESC){.resType = CU_RESOURCE_TYPE_ARRAY, .res.array.hArray = image}));
    CHECK(optixLaunch(pipeline, NULL, upload(&globals, sizeof globals), sizeof globals, &table, WIDTH, HEIGHT, 1));
    CHECK(cuCtxSynchronize());
    CHECK(cuMemcpy2D(&(CUDA_MEMCPY2D){.srcMemoryType = CU_MEMORYTYPE_ARRAY,
                                      .srcArray = image,
                                      .dstMemoryType = CU_MEMORYTYPE_HOST,
                                      .dstHost = pixels,
                                      .dstPitch = WIDTH * sizeof *pixels,
                                      .WidthInBytes = WIDTH * sizeof *pixels,
                                      .Height = HEIGHT}));
}

/* A PNG file, with one uncompressed block for each row. */

enum { ROW_SIZE = 1 + 3 * WIDTH, DATA_SIZE = 2 + HEIGHT * (5 + ROW_SIZE) + 4 };

static uint8_t png[DATA_SIZE + 64];
static size_t png_size;

static void put(uint64_t number, int byte_count) {
    while (byte_count--)
        png[png_size++] = (uint8_t)(number >> 8 * byte_count);
}

static void start_chunk(const char *type, uint32_t size) {
    put(size, 4);
    while (*type)
        put((uint8_t)*type++, 1);
}

static void end_chunk(uint32_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t bit = 8 * (png_size - size - 4); bit < 8 * png_size; bit++)
        crc = crc >> 1 ^ ((crc ^ png[bit / 8] >> bit % 8) & 1 ? 0xEDB88320 : 0);
    put(~crc, 4);
}

static void encode_png(float (*pixels)[4]) {
    put(0x89504E470D0A1A0A, 8);
    start_chunk("IHDR", 13);
    put((uint64_t)WIDTH << 32 | HEIGHT, 8);
    put(0x0802000000, 5); /* Eight bits each of red, green and blue. */
    end_chunk(13);
    start_chunk("IDAT", DATA_SIZE);
    put(0x7801, 2);
    uint32_t sum = 1, sum_of_sums = 0, length = ROW_SIZE % 256 << 8 | ROW_SIZE / 256;
    for (int y = 0; y < HEIGHT; y++) {
        put(y == HEIGHT - 1, 1);
        put(length << 16 | (length ^ 0xFFFF), 4);
        for (int i = -1; i < 3 * WIDTH; i++) {
            float value = i < 0 ? 0 : pixels[y * WIDTH + i / 3][i % 3];
            put(value > 0 ? value < 1 ? (uint8_t)(value * 255 + 0.5f) : 255 : 0, 1);
            sum = (sum + png[png_size - 1]) % 65521;
            sum_of_sums = (sum_of_sums + sum) % 65521;
        }
    }
    put(sum_of_sums << 16 | sum, 4);
    end_chunk(DATA_SIZE);
    start_chunk("IEND", 0);
    end_chunk(0);
}

int main(int count, char **arguments) {
    static float pixels[WIDTH * HEIGHT][4];
    if (count != 3) {
        (void)fputs("usage: render spheres.ptx spheres.png\n", stderr);
        return EXIT_FAILURE;
    }
    render(arguments[1], pixels);
    encode_png(pixels);
    FILE *file = fopen(arguments[2], "wb");
    CHECK(file == NULL || fwrite(png, 1, png_size, file) != png_size || fclose(file));
    return EXIT_SUCCESS;
}
