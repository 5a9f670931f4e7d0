/* The half of the emulation of CUDA that is built into refract-run. Kernels find it by name: see emulation.hpp. */
#ifndef RUN_NATIVE_EMULATION_H
#define RUN_NATIVE_EMULATION_H

#include "native/device.h"

typedef void ThreadFunction(void *const *arguments);

/* Runs the blocks one after another. A thread runs until it must wait for others. */
void emulate_grid(Arena *arena, const Kernel *kernel, ThreadFunction *function);

void emulated_barrier(void);
/* Waits for the lanes of the mask that have not ended, and gives their values. Returns which they are. */
uint32_t emulated_exchange(uint32_t mask, uint64_t value, uint64_t *values);
uint32_t emulated_active_mask(void);
uint32_t emulated_lane(void);

uint16_t emulated_pack_half(double value);
float emulated_unpack_half(uint16_t bits);

/* A texture or a surface is its Image. `texel` has room for four 32-bit channels. */
void *emulated_texel(const Image *surface, int x_bytes, int y, int z, size_t size);
void emulated_fetch(const Image *texture, int x, int y, int z, int level, void *texel);
/* `gathered` is a channel, or -1 to filter. */
void emulated_sample(const Image *texture, float x, float y, float z, int layer, float level, int gathered,
                     void *texel);
float emulated_level(const Image *texture, const float *dx, const float *dy);
uint32_t emulated_extent(const Image *texture, int axis, int level);

#endif
