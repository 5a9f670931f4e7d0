/* One run of a pipeline on a device: what the files of this folder build up together. */
#ifndef RUN_VULKAN_LAUNCH_H
#define RUN_VULKAN_LAUNCH_H

#include "vulkan/memory.h"

/* An image that shaders may write, and the buffer that it is copied to afterwards. */
typedef struct Download {
    Image image;
    VkBuffer destination;
} Download;

typedef struct Launch {
    Arena *arena;
    Device *device;
    const Pipeline *pipeline;
    DeviceBuffer **buffers; /* For each of the pipeline's buffers, NULL or the elements of its array. */
    Array(Download) downloads;
    VkDeviceAddress *bottom_levels;
    VkPipelineShaderStageCreateInfo *stages; /* One for each shader. */
    VkDescriptorSet *sets;
    VkPipelineLayout layout;
} Launch;

/* The elements of a buffer's array on the device. Two resources that name one buffer share them. */
const DeviceBuffer *launch_buffer(Launch *launch, const Buffer *buffer);

/* Checks the code against the device and the pipeline, as far as is needed to keep the driver from crashing on a
 * valid module. */
VkPipelineShaderStageCreateInfo create_stage(Launch *launch, const Shader *shader, const Code *code);

void build_bottom_levels(Launch *launch);
VkAccelerationStructureKHR build_scene(Launch *launch, const Scene *scene);

/* Makes the resources, the descriptor sets and the layout. */
void create_descriptors(Launch *launch);

/* Takes ownership of a pipeline, and binds it with the descriptor sets and the push constants. */
void bind_pipeline(Launch *launch, VkPipelineBindPoint point, VkPipeline handle);

/* Fails unless the pipeline's counts of groups are within these limits. */
void require_group_counts(const Launch *launch, const uint32_t limits[3]);

void record_draw(Launch *launch);
void record_trace(Launch *launch);

#endif
