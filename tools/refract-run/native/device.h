/* The devices that run C or CUDA code. They share one ABI, and so one way to bind a pipeline's resources. */
#ifndef RUN_NATIVE_DEVICE_H
#define RUN_NATIVE_DEVICE_H

#include "num/scalar.h"
#include "pipeline.h"

enum { BLOCK_SIZE = 65536 }; /* The most bytes of parameters, as CUDA's constant memory holds. */

/* A texture's contents, in channels of 32 or 64 bits. */
typedef struct Image {
    const Resource *resource;
    ScalarKind scalar;
    uint32_t channels;
    uint8_t *texels;
    size_t size;
    const Sampler *sampler; /* Its own, or else the pipeline's first, or NULL. */
} Image;

/* A kernel with its arguments. */
typedef struct Kernel {
    const Code *code;
    const char *symbol; /* An identifier. */
    uint32_t group_size[3];
    const uint32_t *groups;
    uint8_t *globals, *parameters;
    uint32_t globals_size;
    Array(void *) arguments; /* Each points into `parameters`. */
} Kernel;

/* Addresses and objects are 64-bit words, as in the blocks. A function that cannot do its job ends the program. */
typedef struct NativeDevice {
    void (*open)(void); /* May be NULL. */
    /* The bytes stay where they are until the run is over. */
    uint64_t (*upload)(void *bytes, size_t size);
    uint64_t (*create_texture)(Arena *arena, Image *image);
    /* NULL if textures have their samplers built in. */
    uint64_t (*create_sampler)(Arena *arena, const Sampler *sampler);
    void (*launch)(Arena *arena, const Kernel *kernel);
    /* Both are NULL if the device works on the bytes in place. */
    void (*download)(void *bytes, size_t size, uint64_t address);
    void (*download_texture)(Image *image, uint64_t object);
} NativeDevice;

extern const NativeDevice cpu_device, cuda_host_device, cuda_device;

/* Runs a compute pipeline, and leaves what it wrote in its buffers. */
void run_natively(Arena *arena, const NativeDevice *device, const Pipeline *pipeline, const Code *code);

#endif
