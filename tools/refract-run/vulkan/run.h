/* The Vulkan device. */
#ifndef RUN_VULKAN_RUN_H
#define RUN_VULKAN_RUN_H

#include "pipeline.h"

/* Runs the pipeline once, with `codes[i]` as the SPIR-V of its shader i, and copies what it wrote into its buffers.
 * `adapter` is part of the name of the device to use, or NULL. */
void run_on_vulkan(Arena *arena, Pipeline *pipeline, const Code *codes, const char *adapter);

#endif
