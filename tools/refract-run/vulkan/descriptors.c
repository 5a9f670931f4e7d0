/* Turns the pipeline's resources into descriptor sets. */
#include "vulkan/launch.h"

typedef Array(VkWriteDescriptorSet) Writes;

static VkDescriptorType descriptor_type(const ResourceKind *kind) {
    static const VkDescriptorType read_only_and_writable[][2] = {
        [STORAGE_RAW] = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
        [STORAGE_CONSTANTS] = {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER},
        [STORAGE_TEXELS] = {VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER},
        [STORAGE_TEXTURE] = {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE},
        [STORAGE_SAMPLED_TEXTURE] = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER},
        [STORAGE_SAMPLER] = {VK_DESCRIPTOR_TYPE_SAMPLER},
        [STORAGE_ACCELERATION_STRUCTURE] = {VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR},
    };
    return read_only_and_writable[kind->storage][kind->is_writable];
}

static VkSampler create_sampler(Device *device, const Sampler *sampler) {
    static const VkFilter filters[] = {[FILTER_NEAREST] = VK_FILTER_NEAREST, [FILTER_LINEAR] = VK_FILTER_LINEAR};
    static const VkSamplerAddressMode addresses[] = {
        [ADDRESS_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
        [ADDRESS_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
        [ADDRESS_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        [ADDRESS_BORDER] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER,
        [ADDRESS_MIRROR_ONCE] = VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE,
    };
    VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filters[sampler->mag_filter],
        .minFilter = filters[sampler->min_filter],
        .mipmapMode =
            sampler->mip_filter == FILTER_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = addresses[sampler->address],
        .addressModeV = addresses[sampler->address],
        .addressModeW = addresses[sampler->address],
        .mipLodBias = sampler->lod_bias,
        .compareEnable = sampler->comparison != COMPARE_NEVER,
        .compareOp = (VkCompareOp)sampler->comparison, /* Vulkan's numbers are the same sums. */
        .minLod = sampler->min_lod,
        .maxLod = sampler->max_lod,
        .borderColor = VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK,
    };
    VkSampler handle;
    VULKAN_TRY(vkCreateSampler, device->handle, &info, NULL, &handle);
    device_own(device, VK_OBJECT_TYPE_SAMPLER, handle);
    return handle;
}

static VkImageView create_texture(Launch *launch, const Resource *resource, VkBuffer data) {
    bool is_writable = resource->kind->is_writable;
    Image image = create_image(launch->device, resource->buffer, resource->kind->shape,
                               is_writable ? VK_IMAGE_USAGE_STORAGE_BIT : VK_IMAGE_USAGE_SAMPLED_BIT);
    record_image_upload(launch->device, &image, data);
    if (is_writable)
        ARRAY_PUSH(launch->arena, launch->downloads, (Download){image, data});
    return image.view;
}

static const VkDescriptorImageInfo *describe_images(Launch *launch, const Resource *resource) {
    VkDescriptorImageInfo *infos = NEW_ARRAY(launch->arena, VkDescriptorImageInfo, resource->array_size);
    for (uint32_t index = 0; index < resource->array_size; index++) {
        infos[index].imageLayout = VK_IMAGE_LAYOUT_GENERAL;
        if (resource->sampler)
            infos[index].sampler = create_sampler(launch->device, resource->sampler);
        if (resource->buffer)
            infos[index].imageView =
                create_texture(launch, resource, launch_buffer(launch, resource->buffer)[index].handle);
    }
    return infos;
}

/* A constant buffer takes in its padding, as in Direct3D, since a shader may load a whole row to get at one member. */
static const VkDescriptorBufferInfo *describe_buffers(Launch *launch, const Resource *resource) {
    const VkPhysicalDeviceLimits *limits = &launch->device->properties.limits;
    bool is_constant = resource->kind->storage == STORAGE_CONSTANTS;
    VkDeviceSize size = round_up(resource->buffer->size, is_constant ? BUFFER_ALIGNMENT : 1);
    device_require(launch->device,
                   size <= (is_constant ? limits->maxUniformBufferRange : limits->maxStorageBufferRange),
                   "room for a buffer this large");
    VkDescriptorBufferInfo *infos = NEW_ARRAY(launch->arena, VkDescriptorBufferInfo, resource->array_size);
    for (uint32_t index = 0; index < resource->array_size; index++)
        infos[index] = (VkDescriptorBufferInfo){launch_buffer(launch, resource->buffer)[index].handle, 0, size};
    return infos;
}

static const VkBufferView *describe_texels(Launch *launch, const Resource *resource) {
    VkBufferView *views = NEW_ARRAY(launch->arena, VkBufferView, resource->array_size);
    for (uint32_t index = 0; index < resource->array_size; index++)
        views[index] =
            create_texel_view(launch->device, resource->buffer, launch_buffer(launch, resource->buffer)[index].handle,
                              resource->kind->is_writable);
    return views;
}

static const void *describe_scenes(Launch *launch, const TopLevel *level) {
    VkAccelerationStructureKHR *handles = NEW_ARRAY(launch->arena, VkAccelerationStructureKHR, level->scenes.count);
    ARRAY_EACH (index, level->scenes)
        handles[index] = build_scene(launch, &level->scenes.items[index]);
    VkWriteDescriptorSetAccelerationStructureKHR write = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR, NULL, level->scenes.count, handles};
    return arena_copy(launch->arena, &write, sizeof write);
}

static const VkDescriptorBufferInfo *describe_counters(Launch *launch, uint32_t count) {
    VkDescriptorBufferInfo *infos = NEW_ARRAY(launch->arena, VkDescriptorBufferInfo, count);
    for (uint32_t index = 0; index < count; index++)
        infos[index] =
            (VkDescriptorBufferInfo){create_buffer(launch->device, NULL, sizeof(uint32_t)).handle, 0, sizeof(uint32_t)};
    return infos;
}

static VkWriteDescriptorSet *add_write(Arena *arena, Writes *writes, const Resource *resource, uint32_t binding) {
    ARRAY_EACH (index, *writes)
        if (writes->items[index].dstBinding == binding)
            refuse_at(resource->place, "binding %u of set %u is already taken", binding, resource->set);
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstBinding = binding,
                                  .descriptorCount = resource->array_size,
                                  .descriptorType = descriptor_type(resource->kind)};
    ARRAY_PUSH(arena, *writes, write);
    return &ARRAY_LAST(*writes);
}

static void describe_resource(Launch *launch, const Resource *resource, Writes *writes) {
    if (resource->binding == NOT_GIVEN)
        refuse_at(resource->place, "on Vulkan, a resource needs a 'VulkanBinding' with a 'Binding'");
    if (resource->has_counter != (resource->counter_binding != NOT_GIVEN))
        refuse_at(resource->place, "on Vulkan, 'HasCounter: true' and 'CounterBinding' go together");
    VkWriteDescriptorSet *write = add_write(launch->arena, writes, resource, resource->binding);
    switch (resource->kind->storage) {
    case STORAGE_RAW:
    case STORAGE_CONSTANTS: write->pBufferInfo = describe_buffers(launch, resource); break;
    case STORAGE_TEXELS: write->pTexelBufferView = describe_texels(launch, resource); break;
    case STORAGE_TEXTURE:
    case STORAGE_SAMPLED_TEXTURE:
    case STORAGE_SAMPLER: write->pImageInfo = describe_images(launch, resource); break;
    case STORAGE_ACCELERATION_STRUCTURE: write->pNext = describe_scenes(launch, resource->top_level); break;
    }
    if (resource->has_counter) {
        write = add_write(launch->arena, writes, resource, resource->counter_binding);
        write->descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
        write->pBufferInfo = describe_counters(launch, resource->array_size);
    }
}

static VkDescriptorSetLayout create_set_layout(Device *device, Writes writes) {
    VkDescriptorSetLayoutBinding *bindings = NEW_ARRAY(device->arena, VkDescriptorSetLayoutBinding, writes.count);
    ARRAY_EACH (index, writes) {
        const VkWriteDescriptorSet *write = &writes.items[index];
        bindings[index] = (VkDescriptorSetLayoutBinding){write->dstBinding, write->descriptorType,
                                                         write->descriptorCount, VK_SHADER_STAGE_ALL, NULL};
    }
    VkDescriptorSetLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = writes.count,
                                            .pBindings = bindings};
    VkDescriptorSetLayout layout;
    VULKAN_TRY(vkCreateDescriptorSetLayout, device->handle, &info, NULL, &layout);
    device_own(device, VK_OBJECT_TYPE_DESCRIPTOR_SET_LAYOUT, layout);
    return layout;
}

static VkDescriptorSet create_set(Device *device, VkDescriptorSetLayout layout, Writes writes) {
    VkDescriptorPoolSize *sizes = NEW_ARRAY(device->arena, VkDescriptorPoolSize, writes.count);
    ARRAY_EACH (index, writes)
        sizes[index] = (VkDescriptorPoolSize){writes.items[index].descriptorType, writes.items[index].descriptorCount};
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = 1,
                                       .poolSizeCount = writes.count,
                                       .pPoolSizes = sizes};
    VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorSetCount = 1, .pSetLayouts = &layout};
    VULKAN_TRY(vkCreateDescriptorPool, device->handle, &pool, NULL, &info.descriptorPool);
    device_own(device, VK_OBJECT_TYPE_DESCRIPTOR_POOL, info.descriptorPool);
    VkDescriptorSet set;
    VULKAN_TRY(vkAllocateDescriptorSets, device->handle, &info, &set);
    ARRAY_EACH (index, writes)
        writes.items[index].dstSet = set;
    vkUpdateDescriptorSets(device->handle, writes.count, writes.items, 0, NULL);
    return set;
}

void create_descriptors(Launch *launch) {
    const Pipeline *pipeline = launch->pipeline;
    Device *device = launch->device;
    const VkPhysicalDeviceLimits *limits = &device->properties.limits;
    device_require(device, pipeline->set_count <= limits->maxBoundDescriptorSets, "room for so many descriptor sets");
    device_require(device, pipeline->push_constant_size <= limits->maxPushConstantsSize,
                   "room for so many push constants");
    VkDescriptorSetLayout *layouts = NEW_ARRAY(launch->arena, VkDescriptorSetLayout, pipeline->set_count);
    launch->sets = NEW_ARRAY(launch->arena, VkDescriptorSet, pipeline->set_count);
    for (uint32_t set = 0; set < pipeline->set_count; set++) {
        Writes writes = {0};
        ARRAY_EACH (index, pipeline->resources)
            if (pipeline->resources.items[index].set == set)
                describe_resource(launch, &pipeline->resources.items[index], &writes);
        layouts[set] = create_set_layout(device, writes);
        launch->sets[set] = create_set(device, layouts[set], writes);
    }
    VkPushConstantRange range = {VK_SHADER_STAGE_ALL, 0, pipeline->push_constant_size};
    VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = pipeline->set_count,
                                       .pSetLayouts = layouts,
                                       .pushConstantRangeCount = range.size > 0,
                                       .pPushConstantRanges = &range};
    VULKAN_TRY(vkCreatePipelineLayout, device->handle, &info, NULL, &launch->layout);
    device_own(device, VK_OBJECT_TYPE_PIPELINE_LAYOUT, launch->layout);
}
