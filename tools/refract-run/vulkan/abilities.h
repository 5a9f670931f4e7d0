/* Which features and extensions a device has, and which of them a module needs. */
#ifndef RUN_VULKAN_ABILITIES_H
#define RUN_VULKAN_ABILITIES_H

#include "vulkan/device.h"

/* Fills the device's features and extensions with all that it offers to shaders. */
void query_abilities(Device *device);
bool has_device_extension(const Device *device, const char *name);

/* Each fails as device_require does. What is not in their tables is left to the driver. */
void require_device_extension(const Device *device, const char *name);
void require_spirv_extension(const Device *device, const char *name);
void require_spirv_capability(const Device *device, uint32_t capability);

#endif
