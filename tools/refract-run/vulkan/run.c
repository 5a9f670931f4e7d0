#include "vulkan/run.h"

#include "vulkan/launch.h"

static void record_dispatch(Launch *launch) {
    const Device *device = launch->device;
    const uint32_t *groups = launch->pipeline->groups;
    require_group_counts(launch, device->properties.limits.maxComputeWorkGroupCount);
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = launch->stages[0], .layout = launch->layout};
    VkPipeline handle;
    VULKAN_TRY(vkCreateComputePipelines, device->handle, VK_NULL_HANDLE, 1, &info, NULL, &handle);
    bind_pipeline(launch, VK_PIPELINE_BIND_POINT_COMPUTE, handle);
    vkCmdDispatch(device->commands, groups[0], groups[1], groups[2]);
}

static void record_commands(Launch *launch) {
    build_bottom_levels(launch);
    create_descriptors(launch);
    device_barrier(launch->device);
    switch (launch->pipeline->kind) {
    case PIPELINE_COMPUTE: record_dispatch(launch); break;
    case PIPELINE_RASTER:
    case PIPELINE_MESH: record_draw(launch); break;
    case PIPELINE_RAY_TRACING: record_trace(launch); break;
    }
    device_barrier(launch->device);
    ARRAY_EACH (index, launch->downloads) {
        const Download *download = &launch->downloads.items[index];
        record_image_download(launch->device, &download->image, download->destination);
    }
}

static void copy_back(Buffer *buffer, const DeviceBuffer *elements) {
    for (size_t index = 0; elements && index < buffer->array_size; index++)
        memcpy(buffer->bytes + index * buffer->size, elements[index].bytes, buffer->size);
}

void run_on_vulkan(Arena *arena, Pipeline *pipeline, const Code *codes, const char *adapter) {
    Device device = {.arena = arena};
    device_open(&device, adapter);
    Launch launch = {
        .arena = arena,
        .device = &device,
        .pipeline = pipeline,
        .buffers = NEW_ARRAY(arena, DeviceBuffer *, pipeline->buffers.count),
        .stages = NEW_ARRAY(arena, VkPipelineShaderStageCreateInfo, pipeline->shaders.count),
    };
    ARRAY_EACH (index, pipeline->shaders)
        launch.stages[index] = create_stage(&launch, &pipeline->shaders.items[index], &codes[index]);
    record_commands(&launch);
    device_submit(&device);
    ARRAY_EACH (index, pipeline->buffers)
        copy_back(&pipeline->buffers.items[index], launch.buffers[index]);
    device_close(&device);
}
