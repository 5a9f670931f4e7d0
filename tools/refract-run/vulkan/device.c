#include "vulkan/device.h"

#include "base/text.h"
#include "vulkan/abilities.h"

#include <dirent.h>
#include <stdlib.h>

/* LeakSanitizer calls this, if it is there. Drivers leak, and have been unloaded by the time it could name them. */
int __lsan_is_turned_off(void); /* NOLINT(readability-identifier-naming) */
int __lsan_is_turned_off(void) {
    return true;
}

void check_vulkan_result(VkResult result, const char *function) {
    if (result < VK_SUCCESS)
        fail("%s failed with VkResult %d", function, result);
}

void device_require(const Device *device, bool has, const char *what) {
    if (!has)
        fail("the device lacks %s (%s)", what, device->properties.deviceName);
}

/* It takes the place of the system's drivers, rather than joining them: two builds of Mesa in one process would have to
 * share their libraries. */
static void prefer_installed_driver(Arena *arena) {
    if (getenv("VK_DRIVER_FILES") || getenv("VK_ICD_FILENAMES"))
        return;
    DIR *folder = opendir(INSTALLED_DRIVERS);
    if (!folder)
        return;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (after_prefix(entry->d_name, "lvp_icd"))
            setenv("VK_DRIVER_FILES", format_string(arena, "%s/%s", INSTALLED_DRIVERS, entry->d_name), true);
    closedir(folder);
}

static void create_instance(Device *device) {
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .pApplicationName = "refract-run",
                                     .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    if (vkCreateInstance(&info, NULL, &device->instance) != VK_SUCCESS)
        fail("no Vulkan device: no driver is installed; `make test` installs lavapipe");
}

/* The first that will do, but hardware before software. */
static void choose_physical_device(Device *device, const char *adapter) {
    VkPhysicalDevice candidates[16];
    uint32_t count = COUNT_OF(candidates);
    if (vkEnumeratePhysicalDevices(device->instance, &count, candidates) < VK_SUCCESS)
        count = 0;
    Text names = {.arena = device->arena};
    for (uint32_t index = 0; index < count; index++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(candidates[index], &properties);
        text_format(&names, " '%s'", properties.deviceName);
        if (properties.apiVersion < VK_API_VERSION_1_3 || (adapter && !strstr(properties.deviceName, adapter)))
            continue;
        if (!device->physical || device->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) {
            device->physical = candidates[index];
            device->properties = properties;
        }
    }
    const char *found = count ? text_string(&names) : " none";
    if (!device->physical && adapter)
        fail("'%s' names no device that has Vulkan 1.3; found%s", adapter, found);
    if (!device->physical)
        fail("no Vulkan device has version 1.3; found%s", found);
}

static uint32_t choose_queue_family(const Device *device) {
    const VkQueueFlags wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[16];
    uint32_t count = COUNT_OF(families), family = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(device->physical, &count, families);
    while (family < count && (families[family].queueFlags & wanted) != wanted)
        family++;
    device_require(device, family < count, "a queue for graphics and compute");
    return family;
}

static void create_device(Device *device, uint32_t family) {
    const float priority = 1;
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = family,
                                     .queueCount = 1,
                                     .pQueuePriorities = &priority};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &device->features,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = device->extensions.count,
                               .ppEnabledExtensionNames = device->extensions.items};
    VULKAN_TRY(vkCreateDevice, device->physical, &info, NULL, &device->handle);
    vkGetDeviceQueue(device->handle, family, 0, &device->queue);
}

static void begin_commands(Device *device, uint32_t family) {
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family};
    VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandBufferCount = 1};
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VULKAN_TRY(vkCreateCommandPool, device->handle, &pool, NULL, &info.commandPool);
    device_own(device, VK_OBJECT_TYPE_COMMAND_POOL, info.commandPool);
    VULKAN_TRY(vkAllocateCommandBuffers, device->handle, &info, &device->commands);
    VULKAN_TRY(vkBeginCommandBuffer, device->commands, &begin);
}

void device_open(Device *device, const char *adapter) {
    if (!adapter)
        prefer_installed_driver(device->arena);
    create_instance(device);
    choose_physical_device(device, adapter);
    query_abilities(device);
    uint32_t family = choose_queue_family(device);
    create_device(device, family);
    begin_commands(device, family);
}

void device_barrier(const Device *device) {
    VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT,
    };
    vkCmdPipelineBarrier(device->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, NULL, 0,
                         NULL);
}

void device_submit(const Device *device) {
    VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &device->commands};
    device_barrier(device);
    VULKAN_TRY(vkEndCommandBuffer, device->commands);
    VULKAN_TRY(vkQueueSubmit, device->queue, 1, &info, VK_NULL_HANDLE);
    VULKAN_TRY(vkQueueWaitIdle, device->queue);
}

void device_own(Device *device, VkObjectType type, void *handle) {
    ARRAY_PUSH(device->arena, device->owned, (OwnedObject){type, handle});
}

static void destroy(const Device *device, OwnedObject object) {
    VkDevice owner = device->handle;
    switch (object.type) {
    case VK_OBJECT_TYPE_BUFFER: vkDestroyBuffer(owner, object.handle, NULL); break;
    case VK_OBJECT_TYPE_BUFFER_VIEW: vkDestroyBufferView(owner, object.handle, NULL); break;
    case VK_OBJECT_TYPE_COMMAND_POOL: vkDestroyCommandPool(owner, object.handle, NULL); break;
    case VK_OBJECT_TYPE_DESCRIPTOR_POOL: vkDestroyDescriptorPool(owner, object.handle, NULL); break;
    case VK_OBJECT_TYPE_DESCRIPTOR_SET_LAYOUT: vkDestroyDescriptorSetLayout(owner, object.handle, NULL); break;
    case VK_OBJECT_TYPE_DEVICE_MEMORY: vkFreeMemory(owner, object.handle, NULL); break;
    case VK_OBJECT_TYPE_IMAGE: vkDestroyImage(owner, object.handle, NULL); break;
    case VK_OBJECT_TYPE_IMAGE_VIEW: vkDestroyImageView(owner, object.handle, NULL); break;
    case VK_OBJECT_TYPE_PIPELINE: vkDestroyPipeline(owner, object.handle, NULL); break;
    case VK_OBJECT_TYPE_PIPELINE_LAYOUT: vkDestroyPipelineLayout(owner, object.handle, NULL); break;
    case VK_OBJECT_TYPE_SAMPLER: vkDestroySampler(owner, object.handle, NULL); break;
    case VK_OBJECT_TYPE_SHADER_MODULE: vkDestroyShaderModule(owner, object.handle, NULL); break;
    case VK_OBJECT_TYPE_ACCELERATION_STRUCTURE_KHR:
        DEVICE_FUNCTION(device, vkDestroyAccelerationStructureKHR)(owner, object.handle, NULL);
        break;
    default: fail("cannot destroy a Vulkan object of type %d", object.type);
    }
}

void device_close(Device *device) {
    while (device->owned.count)
        destroy(device, ARRAY_POP(device->owned));
    vkDestroyDevice(device->handle, NULL);
    vkDestroyInstance(device->instance, NULL);
}
