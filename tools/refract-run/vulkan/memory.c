#include "vulkan/memory.h"

#include "base/text.h"
#include "vulkan/abilities.h"

static VkDeviceMemory allocate(Device *device, VkMemoryRequirements needs, VkMemoryPropertyFlags properties,
                               const VkMemoryAllocateFlagsInfo *flags) {
    VkPhysicalDeviceMemoryProperties offers;
    vkGetPhysicalDeviceMemoryProperties(device->physical, &offers);
    uint32_t type = 0;
    while (type < offers.memoryTypeCount &&
           !(needs.memoryTypeBits >> type & 1 && (offers.memoryTypes[type].propertyFlags & properties) == properties))
        type++;
    device_require(device, type < offers.memoryTypeCount, "a suitable type of memory");
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, flags, needs.size, type};
    VkDeviceMemory memory;
    VULKAN_TRY(vkAllocateMemory, device->handle, &info, NULL, &memory);
    device_own(device, VK_OBJECT_TYPE_DEVICE_MEMORY, memory);
    return memory;
}

/* Vulkan 1.3 guarantees buffer addresses. */
static VkBufferUsageFlags every_buffer_usage(const Device *device) {
    VkBufferUsageFlags usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                               VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
                               VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                               VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    if (has_device_extension(device, VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME))
        usage |= VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR |
                 VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR;
    if (has_device_extension(device, VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME))
        usage |= VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR;
    return usage;
}

DeviceBuffer create_buffer(Device *device, const void *content, VkDeviceSize size) {
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                               .size = round_up(size ? size : 1, BUFFER_ALIGNMENT),
                               .usage = every_buffer_usage(device)};
    VkBuffer handle;
    VULKAN_TRY(vkCreateBuffer, device->handle, &info, NULL, &handle);
    device_own(device, VK_OBJECT_TYPE_BUFFER, handle);

    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device->handle, handle, &needs);
    VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkDeviceMemory memory =
        allocate(device, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT, &flags);
    VULKAN_TRY(vkBindBufferMemory, device->handle, handle, memory, 0);

    void *bytes;
    VULKAN_TRY(vkMapMemory, device->handle, memory, 0, VK_WHOLE_SIZE, 0, &bytes);
    memset(bytes, 0, info.size);
    if (content)
        memcpy(bytes, content, size);
    VkBufferDeviceAddressInfo address = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = handle};
    return (DeviceBuffer){handle, bytes, vkGetBufferDeviceAddress(device->handle, &address)};
}

#define BY_CHANNELS(bits, type)                                                                                        \
    {                                                                                                                  \
        VK_FORMAT_R##bits##_##type, VK_FORMAT_R##bits##G##bits##_##type, VK_FORMAT_R##bits##G##bits##B##bits##_##type, \
            VK_FORMAT_R##bits##G##bits##B##bits##A##bits##_##type                                                      \
    }

VkFormat vulkan_format(const Format *format, uint32_t channels, Place place) {
    static const VkFormat by_notation_and_size[][9][4] = {
        [NOTATION_UNSIGNED] = {[1] = BY_CHANNELS(8, UINT),
                               [2] = BY_CHANNELS(16, UINT),
                               [4] = BY_CHANNELS(32, UINT),
                               [8] = BY_CHANNELS(64, UINT)},
        [NOTATION_SIGNED] = {[2] = BY_CHANNELS(16, SINT), [4] = BY_CHANNELS(32, SINT), [8] = BY_CHANNELS(64, SINT)},
        [NOTATION_FLOAT] =
            {[2] = BY_CHANNELS(16, SFLOAT), [4] = BY_CHANNELS(32, SFLOAT), [8] = BY_CHANNELS(64, SFLOAT)},
    };
    bool is_depth = format == &formats[DATA_DEPTH32];
    if (is_depth && channels != 1)
        refuse_at(place, "the format %s has one channel", format->name);
    Notation notation = format->notation == NOTATION_HEX ? NOTATION_UNSIGNED : format->notation;
    return is_depth ? VK_FORMAT_D32_SFLOAT : by_notation_and_size[notation][format->size][channels - 1];
}

/* No device has texels of two 64-bit integers, or of doubles. As in Direct3D, a shader sees them as 32-bit words. */
static VkFormat texel_format(const Buffer *buffer) {
    const Format *format = buffer->format;
    if (format->size == 8 && buffer->channels == 2)
        return format->notation == NOTATION_SIGNED ? VK_FORMAT_R32G32B32A32_SINT : VK_FORMAT_R32G32B32A32_UINT;
    if (format->size == 8 && buffer->channels == 1 && format->notation == NOTATION_FLOAT)
        return VK_FORMAT_R32G32_UINT;
    return vulkan_format(format, buffer->channels, buffer->label.place);
}

static void require_format(const Device *device, bool is_supported, const Buffer *buffer) {
    device_require(
        device, is_supported,
        format_string(device->arena, "the format or size of '%s' for the way it is used", buffer->label.name));
}

VkBufferView create_texel_view(Device *device, const Buffer *buffer, VkBuffer handle, bool is_writable) {
    VkBufferViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                   .buffer = handle,
                                   .format = texel_format(buffer),
                                   .range = buffer->size - buffer->size % buffer_texel_size(buffer)};
    if (!info.range)
        refuse_at(buffer->label.place, "'%s' is smaller than one of its elements", buffer->label.name);
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(device->physical, info.format, &properties);
    VkFormatFeatureFlags wanted =
        is_writable ? VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT : VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT;
    require_format(device, properties.bufferFeatures & wanted, buffer);
    VkBufferView view;
    VULKAN_TRY(vkCreateBufferView, device->handle, &info, NULL, &view);
    device_own(device, VK_OBJECT_TYPE_BUFFER_VIEW, view);
    return view;
}

static const struct {
    VkImageType type;
    VkImageViewType view_type;
    VkImageCreateFlags flags;
} shapes[] = {
    [SHAPE_1D] = {VK_IMAGE_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D, 0},
    [SHAPE_1D_ARRAY] = {VK_IMAGE_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D_ARRAY, 0},
    [SHAPE_2D] = {VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D, 0},
    [SHAPE_2D_ARRAY] = {VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY, 0},
    [SHAPE_3D] = {VK_IMAGE_TYPE_3D, VK_IMAGE_VIEW_TYPE_3D, 0},
    [SHAPE_CUBE] = {VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_CUBE, VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT},
    [SHAPE_CUBE_ARRAY] = {VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_CUBE_ARRAY, VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT},
};

static void lay_out_levels(Arena *arena, const Buffer *buffer, Shape shape, Image *image) {
    VkDeviceSize offset = 0;
    for (uint32_t level = 0; level < buffer->extent.levels; level++) {
        Extent extent = extent_at_level(buffer->extent, shape, level);
        VkBufferImageCopy copy = {
            .bufferOffset = offset,
            .imageSubresource = {image->aspect, level, 0, shape == SHAPE_3D ? 1 : extent.depth},
            .imageExtent = {extent.width, extent.height, shape == SHAPE_3D ? extent.depth : 1},
        };
        ARRAY_PUSH(arena, image->levels, copy);
        offset += (VkDeviceSize)extent.width * extent.height * extent.depth * buffer_texel_size(buffer);
    }
}

static bool supports_image(const Device *device, const VkImageCreateInfo *info) {
    VkImageFormatProperties limits;
    return vkGetPhysicalDeviceImageFormatProperties(device->physical, info->format, info->imageType, info->tiling,
                                                    info->usage, info->flags, &limits) == VK_SUCCESS &&
           info->extent.width <= limits.maxExtent.width && info->extent.height <= limits.maxExtent.height &&
           info->extent.depth <= limits.maxExtent.depth && info->arrayLayers <= limits.maxArrayLayers;
}

static void create_view(Device *device, Image *image, Shape shape) {
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->handle,
        .viewType = shapes[shape].view_type,
        .format = image->format,
        .subresourceRange = {image->aspect, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS},
    };
    VULKAN_TRY(vkCreateImageView, device->handle, &info, NULL, &image->view);
    device_own(device, VK_OBJECT_TYPE_IMAGE_VIEW, image->view);
    VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                    .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                    .image = image->handle,
                                    .subresourceRange = info.subresourceRange};
    vkCmdPipelineBarrier(device->commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                         NULL, 0, NULL, 1, &barrier);
}

Image create_image(Device *device, const Buffer *buffer, Shape shape, VkImageUsageFlags usage) {
    Image image = {.format = texel_format(buffer),
                   .aspect = buffer->format == &formats[DATA_DEPTH32] ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                                      : VK_IMAGE_ASPECT_COLOR_BIT};
    lay_out_levels(device->arena, buffer, shape, &image);
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = shapes[shape].flags,
        .imageType = shapes[shape].type,
        .format = image.format,
        .extent = {buffer->extent.width, buffer->extent.height, shape == SHAPE_3D ? buffer->extent.depth : 1},
        .mipLevels = buffer->extent.levels,
        .arrayLayers = shape == SHAPE_3D ? 1 : buffer->extent.depth,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    require_format(device, supports_image(device, &info), buffer);
    VULKAN_TRY(vkCreateImage, device->handle, &info, NULL, &image.handle);
    device_own(device, VK_OBJECT_TYPE_IMAGE, image.handle);
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device->handle, image.handle, &needs);
    VULKAN_TRY(vkBindImageMemory, device->handle, image.handle, allocate(device, needs, 0, NULL), 0);
    create_view(device, &image, shape);
    return image;
}

void record_image_upload(const Device *device, const Image *image, VkBuffer source) {
    vkCmdCopyBufferToImage(device->commands, source, image->handle, VK_IMAGE_LAYOUT_GENERAL, image->levels.count,
                           image->levels.items);
}

void record_image_download(const Device *device, const Image *image, VkBuffer destination) {
    vkCmdCopyImageToBuffer(device->commands, image->handle, VK_IMAGE_LAYOUT_GENERAL, destination, image->levels.count,
                           image->levels.items);
}
