/* Ray tracing pipelines. Each record of the shader tables gets a shader group of its own, in the order of the tables.
 */
#include "vulkan/abilities.h"
#include "vulkan/launch.h"

typedef VkPhysicalDeviceRayTracingPipelinePropertiesKHR Limits;

static uint32_t stage_index(const Pipeline *pipeline, const Shader *shader) {
    return shader ? (uint32_t)(shader - pipeline->shaders.items) : VK_SHADER_UNUSED_KHR;
}

static VkRayTracingShaderGroupCreateInfoKHR describe_group(const Pipeline *pipeline, const ShaderRecord *record) {
    HitGroup hit = record->hit_group ? *record->hit_group : (HitGroup){0};
    VkRayTracingShaderGroupTypeKHR hit_type = hit.intersection
                                                  ? VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR
                                                  : VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR;
    return (VkRayTracingShaderGroupCreateInfoKHR){
        .sType = VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR,
        .type = record->shader ? VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR : hit_type,
        .generalShader = stage_index(pipeline, record->shader),
        .closestHitShader = stage_index(pipeline, hit.closest_hit),
        .anyHitShader = stage_index(pipeline, hit.any_hit),
        .intersectionShader = stage_index(pipeline, hit.intersection),
    };
}

static VkPipeline create_pipeline(const Launch *launch) {
    const Pipeline *pipeline = launch->pipeline;
    Array(VkRayTracingShaderGroupCreateInfoKHR) groups = {0};
    for (const ShaderTable *table = pipeline->tables; table < pipeline->tables + TABLE_COUNT; table++)
        ARRAY_EACH (index, table->records)
            ARRAY_PUSH(launch->arena, groups, describe_group(pipeline, &table->records.items[index]));
    VkRayTracingPipelineCreateInfoKHR info = {.sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
                                              .stageCount = pipeline->shaders.count,
                                              .pStages = launch->stages,
                                              .groupCount = groups.count,
                                              .pGroups = groups.items,
                                              .maxPipelineRayRecursionDepth = pipeline->max_recursion,
                                              .layout = launch->layout};
    PFN_vkCreateRayTracingPipelinesKHR create_ray_tracing_pipelines =
        DEVICE_FUNCTION(launch->device, vkCreateRayTracingPipelinesKHR);
    VkPipeline handle;
    VULKAN_TRY(create_ray_tracing_pipelines, launch->device->handle, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info, NULL,
               &handle);
    return handle;
}

static VkStridedDeviceAddressRegionKHR create_table(Device *device, const Limits *limits, VkPipeline handle,
                                                    const ShaderTable *table, uint32_t first_group) {
    uint32_t handle_size = limits->shaderGroupHandleSize, data_size = 0;
    ARRAY_EACH (index, table->records)
        if (table->records.items[index].data_size > data_size)
            data_size = table->records.items[index].data_size;
    VkDeviceSize stride = round_up((VkDeviceSize)handle_size + data_size, limits->shaderGroupHandleAlignment);
    device_require(device, stride <= limits->maxShaderGroupStride, "room for so much 'LocalRootData'");
    VkDeviceSize size = stride * table->records.count;
    DeviceBuffer buffer = create_buffer(device, NULL, size + BUFFER_ALIGNMENT);
    VkDeviceAddress start = round_up(buffer.address, BUFFER_ALIGNMENT);
    PFN_vkGetRayTracingShaderGroupHandlesKHR get_shader_group_handles =
        DEVICE_FUNCTION(device, vkGetRayTracingShaderGroupHandlesKHR);
    ARRAY_EACH (index, table->records) {
        const ShaderRecord *record = &table->records.items[index];
        uint8_t *bytes = buffer.bytes + (start - buffer.address) + index * stride;
        VULKAN_TRY(get_shader_group_handles, device->handle, handle, first_group + index, 1, handle_size, bytes);
        memcpy(bytes + handle_size, record->data, record->data_size);
    }
    return (VkStridedDeviceAddressRegionKHR){start, stride, size};
}

static Limits query_limits(const Device *device) {
    Limits limits = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_PROPERTIES_KHR};
    VkPhysicalDeviceProperties2 properties = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                              .pNext = &limits};
    vkGetPhysicalDeviceProperties2(device->physical, &properties);
    return limits;
}

void record_trace(Launch *launch) {
    const Pipeline *pipeline = launch->pipeline;
    Device *device = launch->device;
    require_device_extension(device, VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME);
    Limits limits = query_limits(device);
    device_require(device, pipeline->max_recursion <= limits.maxRayRecursionDepth, "room for recursion this deep");
    require_group_counts(launch, device->properties.limits.maxComputeWorkGroupCount);
    VkPipeline handle = create_pipeline(launch);
    bind_pipeline(launch, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR, handle);
    VkStridedDeviceAddressRegionKHR tables[TABLE_COUNT];
    for (uint32_t index = 0, first_group = 0; index < TABLE_COUNT; index++) {
        tables[index] = create_table(device, &limits, handle, &pipeline->tables[index], first_group);
        first_group += pipeline->tables[index].records.count;
    }
    PFN_vkCmdTraceRaysKHR trace_rays = DEVICE_FUNCTION(device, vkCmdTraceRaysKHR);
    trace_rays(device->commands, &tables[TABLE_RAY_GENERATION], &tables[TABLE_MISS], &tables[TABLE_HIT_GROUP],
               &tables[TABLE_CALLABLE], pipeline->groups[0], pipeline->groups[1], pipeline->groups[2]);
}
