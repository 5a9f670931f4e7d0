#include "vulkan/abilities.h"

#include "target/spirv/numbers.h"

#define FEATURES(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name

/* Any structure of features. This lets a driver's features be used though the headers are too old to name them. */
typedef struct AnyFeatures {
    VkBaseOutStructure base;
    VkBool32 flags[64];
} AnyFeatures;

typedef struct Extension {
    const char *name;
    const char *spirv_name; /* Of the SPIR-V extension that needs it, or NULL. */
    uint32_t features;      /* The type of its structure of features, or 0. */
} Extension;

static const Extension extensions[] = {
    {"VK_KHR_deferred_host_operations", NULL, 0},
    {"VK_KHR_acceleration_structure", NULL, FEATURES(ACCELERATION_STRUCTURE_FEATURES_KHR)},
    {"VK_KHR_ray_query", "SPV_KHR_ray_query", FEATURES(RAY_QUERY_FEATURES_KHR)},
    {"VK_KHR_ray_tracing_pipeline", "SPV_KHR_ray_tracing", FEATURES(RAY_TRACING_PIPELINE_FEATURES_KHR)},
    {"VK_EXT_mesh_shader", "SPV_EXT_mesh_shader", FEATURES(MESH_SHADER_FEATURES_EXT)},
    {"VK_EXT_robustness2", NULL, FEATURES(ROBUSTNESS_2_FEATURES_EXT)},
    {"VK_EXT_shader_atomic_float", "SPV_EXT_shader_atomic_float_add", FEATURES(SHADER_ATOMIC_FLOAT_FEATURES_EXT)},
    {"VK_EXT_shader_atomic_float2", "SPV_EXT_shader_atomic_float_min_max",
     FEATURES(SHADER_ATOMIC_FLOAT_2_FEATURES_EXT)},
    {"VK_EXT_shader_image_atomic_int64", "SPV_EXT_shader_image_int64",
     FEATURES(SHADER_IMAGE_ATOMIC_INT64_FEATURES_EXT)},
    {"VK_EXT_fragment_shader_interlock", "SPV_EXT_fragment_shader_interlock",
     FEATURES(FRAGMENT_SHADER_INTERLOCK_FEATURES_EXT)},
    {"VK_KHR_fragment_shader_barycentric", "SPV_KHR_fragment_shader_barycentric",
     FEATURES(FRAGMENT_SHADER_BARYCENTRIC_FEATURES_KHR)},
    {"VK_KHR_fragment_shading_rate", "SPV_KHR_fragment_shading_rate", FEATURES(FRAGMENT_SHADING_RATE_FEATURES_KHR)},
    {"VK_KHR_shader_clock", "SPV_KHR_shader_clock", FEATURES(SHADER_CLOCK_FEATURES_KHR)},
    {"VK_EXT_shader_stencil_export", "SPV_EXT_shader_stencil_export", 0},
    {"VK_EXT_shader_viewport_index_layer", NULL, 0},
    {"VK_NV_shader_subgroup_partitioned", NULL, 0},
    {"VK_KHR_compute_shader_derivatives", "SPV_KHR_compute_shader_derivatives", 1000201000},
    {"VK_KHR_shader_quad_control", "SPV_KHR_quad_control", 1000235000},
    {"VK_KHR_shader_subgroup_rotate", "SPV_KHR_subgroup_rotate", 1000416000},
    {"VK_KHR_shader_maximal_reconvergence", "SPV_KHR_maximal_reconvergence", 1000434000},
    {"VK_KHR_ray_tracing_position_fetch", "SPV_KHR_ray_tracing_position_fetch", 1000481000},
    {"VK_KHR_cooperative_matrix", "SPV_KHR_cooperative_matrix", 1000506000},
    {"VK_KHR_shader_float_controls2", "SPV_KHR_float_controls2", 1000528000},
};

typedef struct Capability {
    uint32_t number;
    VkStructureType features;
    size_t offset;
    const char *feature;
} Capability;

#define VULKAN_1_0(name) FEATURES(FEATURES_2), offsetof(VkPhysicalDeviceFeatures2, features.name), #name
#define VULKAN_1_1(name) FEATURES(VULKAN_1_1_FEATURES), offsetof(VkPhysicalDeviceVulkan11Features, name), #name
#define VULKAN_1_2(name) FEATURES(VULKAN_1_2_FEATURES), offsetof(VkPhysicalDeviceVulkan12Features, name), #name

static const Capability capabilities[] = {
    {SpvCapabilityGeometry, VULKAN_1_0(geometryShader)},
    {SpvCapabilityTessellation, VULKAN_1_0(tessellationShader)},
    {SpvCapabilityFloat16, VULKAN_1_2(shaderFloat16)},
    {SpvCapabilityFloat64, VULKAN_1_0(shaderFloat64)},
    {SpvCapabilityInt64, VULKAN_1_0(shaderInt64)},
    {SpvCapabilityInt64Atomics, VULKAN_1_2(shaderBufferInt64Atomics)},
    {SpvCapabilityInt16, VULKAN_1_0(shaderInt16)},
    {SpvCapabilityInt8, VULKAN_1_2(shaderInt8)},
    {SpvCapabilitySparseResidency, VULKAN_1_0(shaderResourceResidency)},
    {SpvCapabilityMinLod, VULKAN_1_0(shaderResourceMinLod)},
    {SpvCapabilityStorageBuffer8BitAccess, VULKAN_1_2(storageBuffer8BitAccess)},
    {SpvCapabilityStorageBuffer16BitAccess, VULKAN_1_1(storageBuffer16BitAccess)},
    {SpvCapabilityUniformAndStorageBuffer16BitAccess, VULKAN_1_1(uniformAndStorageBuffer16BitAccess)},
    {SpvCapabilityStorageInputOutput16, VULKAN_1_1(storageInputOutput16)},
    {SpvCapabilityShaderNonUniform, VULKAN_1_2(descriptorIndexing)},
    {SpvCapabilityRuntimeDescriptorArray, VULKAN_1_2(runtimeDescriptorArray)},
};

static void chain_features(Device *device, uint32_t type) {
    AnyFeatures *features = NEW(device->arena, AnyFeatures);
    features->base = (VkBaseOutStructure){(VkStructureType)type, device->features.pNext};
    device->features.pNext = features;
}

static void *find_features(const Device *device, VkStructureType type) {
    VkBaseOutStructure *features = (VkBaseOutStructure *)&device->features;
    while (features && features->sType != type)
        features = features->pNext;
    return features;
}

static bool is_offered(const VkExtensionProperties *offers, uint32_t count, const char *name) {
    for (uint32_t index = 0; index < count; index++)
        if (strcmp(offers[index].extensionName, name) == 0)
            return true;
    return false;
}

void query_abilities(Device *device) {
    uint32_t count;
    VULKAN_TRY(vkEnumerateDeviceExtensionProperties, device->physical, NULL, &count, NULL);
    VkExtensionProperties *offers = NEW_ARRAY(device->arena, VkExtensionProperties, count);
    VULKAN_TRY(vkEnumerateDeviceExtensionProperties, device->physical, NULL, &count, offers);
    device->features.sType = FEATURES(FEATURES_2);
    chain_features(device, FEATURES(VULKAN_1_1_FEATURES));
    chain_features(device, FEATURES(VULKAN_1_2_FEATURES));
    chain_features(device, FEATURES(VULKAN_1_3_FEATURES));
    for (const Extension *extension = extensions; extension < extensions + COUNT_OF(extensions); extension++) {
        if (!is_offered(offers, count, extension->name))
            continue;
        ARRAY_PUSH(device->arena, device->extensions, extension->name);
        if (extension->features)
            chain_features(device, extension->features);
    }
    vkGetPhysicalDeviceFeatures2(device->physical, &device->features);
}

bool has_device_extension(const Device *device, const char *name) {
    ARRAY_EACH (index, device->extensions)
        if (strcmp(device->extensions.items[index], name) == 0)
            return true;
    return false;
}

void require_device_extension(const Device *device, const char *name) {
    device_require(device, has_device_extension(device, name), name);
}

void require_spirv_extension(const Device *device, const char *name) {
    for (const Extension *extension = extensions; extension < extensions + COUNT_OF(extensions); extension++)
        if (extension->spirv_name && strcmp(extension->spirv_name, name) == 0)
            require_device_extension(device, extension->name);
}

void require_spirv_capability(const Device *device, uint32_t capability) {
    for (const Capability *row = capabilities; row < capabilities + COUNT_OF(capabilities); row++) {
        if (row->number != capability)
            continue;
        const char *features = find_features(device, row->features);
        device_require(device, features && *(const VkBool32 *)(features + row->offset), row->feature);
    }
}
