/* Buffers and images on a device. */
#ifndef RUN_VULKAN_MEMORY_H
#define RUN_VULKAN_MEMORY_H

#include "pipeline.h"
#include "vulkan/device.h"

/* Suits every use, and stays mapped. */
typedef struct DeviceBuffer {
    VkBuffer handle;
    uint8_t *bytes;
    VkDeviceAddress address;
} DeviceBuffer;

/* A buffer is padded with zeros to a multiple of this, which is also the most that Vulkan asks of an address. */
enum { BUFFER_ALIGNMENT = 256 };

static inline VkDeviceSize round_up(VkDeviceSize size, VkDeviceSize step) {
    return (size + step - 1) / step * step;
}

/* It starts as `content`, or as zeros if that is NULL. */
DeviceBuffer create_buffer(Device *device, const void *content, VkDeviceSize size);

/* Fails, at `place`, if Vulkan has no such format. */
VkFormat vulkan_format(const Format *format, uint32_t channels, Place place);
VkBufferView create_texel_view(Device *device, const Buffer *buffer, VkBuffer handle, bool is_writable);

/* Always in VK_IMAGE_LAYOUT_GENERAL. */
typedef struct Image {
    VkImage handle;
    VkImageView view;
    VkFormat format;
    VkImageAspectFlags aspect;
    Array(VkBufferImageCopy) levels; /* Where each lies in the pipeline's buffer. */
} Image;

/* An image with the format and extent of `buffer`, but not yet its data. */
Image create_image(Device *device, const Buffer *buffer, Shape shape, VkImageUsageFlags usage);
void record_image_upload(const Device *device, const Image *image, VkBuffer source);
void record_image_download(const Device *device, const Image *image, VkBuffer destination);

#endif
