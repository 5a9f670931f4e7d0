#include "vulkan/launch.h"

const DeviceBuffer *launch_buffer(Launch *launch, const Buffer *buffer) {
    DeviceBuffer **elements = &launch->buffers[buffer - launch->pipeline->buffers.items];
    if (*elements)
        return *elements;
    *elements = NEW_ARRAY(launch->arena, DeviceBuffer, buffer->array_size);
    for (size_t index = 0; index < buffer->array_size; index++)
        (*elements)[index] = create_buffer(launch->device, buffer->bytes + index * buffer->size, buffer->size);
    ARRAY_EACH (index, buffer->pointees) {
        const DeviceBuffer *pointee =
            launch_buffer(launch, &launch->pipeline->buffers.items[buffer->pointees.items[index]]);
        memcpy((uint8_t *)(*elements)->bytes + index * sizeof pointee->address, &pointee->address,
               sizeof pointee->address);
    }
    return *elements;
}

void bind_pipeline(Launch *launch, VkPipelineBindPoint point, VkPipeline handle) {
    const Pipeline *pipeline = launch->pipeline;
    VkCommandBuffer commands = launch->device->commands;
    device_own(launch->device, VK_OBJECT_TYPE_PIPELINE, handle);
    vkCmdBindPipeline(commands, point, handle);
    if (pipeline->set_count)
        vkCmdBindDescriptorSets(commands, point, launch->layout, 0, pipeline->set_count, launch->sets, 0, NULL);
    if (pipeline->push_constant_size)
        vkCmdPushConstants(commands, launch->layout, VK_SHADER_STAGE_ALL, 0, pipeline->push_constant_size,
                           pipeline->push_constants);
}

void require_group_counts(const Launch *launch, const uint32_t limits[3]) {
    for (int axis = 0; axis < 3; axis++)
        device_require(launch->device, launch->pipeline->groups[axis] <= limits[axis],
                       "room for a 'DispatchGroupCount' this large");
}
