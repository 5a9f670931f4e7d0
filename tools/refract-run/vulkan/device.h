/* An open Vulkan device with everything switched on that shaders can use, and one command buffer being recorded. */
#ifndef RUN_VULKAN_DEVICE_H
#define RUN_VULKAN_DEVICE_H

#include "base/array.h"
#include "fail.h"

#include <vulkan/vulkan.h>

typedef struct OwnedObject {
    VkObjectType type;
    void *handle;
} OwnedObject;

typedef struct Device {
    Arena *arena;
    VkInstance instance;
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceFeatures2 features; /* The head of a chain. */
    Array(const char *) extensions;
    VkDevice handle;
    VkQueue queue;
    VkCommandBuffer commands;
    Array(OwnedObject) owned;
} Device;

void device_open(Device *device, const char *adapter);

/* Makes all that was recorded so far visible to what is recorded next, and to the host. */
void device_barrier(const Device *device);

/* Runs the commands, and waits for them. */
void device_submit(const Device *device);

/* Destroys the device, and each object that was handed to device_own. */
void device_close(Device *device);
void device_own(Device *device, VkObjectType type, void *handle);

/* Fails with "the device lacks `what`" unless it `has` it. Test harnesses look for those words. */
void device_require(const Device *device, bool has, const char *what);

#define VULKAN_TRY(function, ...) check_vulkan_result(function(__VA_ARGS__), #function)
void check_vulkan_result(VkResult result, const char *function);

/* The loader does not export the functions of extensions. */
#define DEVICE_FUNCTION(device, name) ((PFN_##name)vkGetDeviceProcAddr((device)->handle, #name))

#endif
