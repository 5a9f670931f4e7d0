/* Builds acceleration structures. */
#include "vulkan/abilities.h"
#include "vulkan/launch.h"

typedef VkAccelerationStructureGeometryKHR VulkanGeometry;

/* `counts` has the number of primitives in each geometry. */
static VkAccelerationStructureKHR build(Device *device, VkAccelerationStructureTypeKHR type, uint32_t geometry_count,
                                        const VulkanGeometry *geometries, const uint32_t *counts) {
    require_device_extension(device, VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME);
    VkAccelerationStructureBuildGeometryInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = type,
        .geometryCount = geometry_count,
        .pGeometries = geometries};
    VkAccelerationStructureBuildSizesInfoKHR sizes = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    PFN_vkGetAccelerationStructureBuildSizesKHR get_sizes =
        DEVICE_FUNCTION(device, vkGetAccelerationStructureBuildSizesKHR);
    get_sizes(device->handle, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &info, counts, &sizes);

    VkAccelerationStructureCreateInfoKHR storage = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
        .buffer = create_buffer(device, NULL, sizes.accelerationStructureSize).handle,
        .size = sizes.accelerationStructureSize,
        .type = type};
    PFN_vkCreateAccelerationStructureKHR create_acceleration_structure =
        DEVICE_FUNCTION(device, vkCreateAccelerationStructureKHR);
    VULKAN_TRY(create_acceleration_structure, device->handle, &storage, NULL, &info.dstAccelerationStructure);
    device_own(device, VK_OBJECT_TYPE_ACCELERATION_STRUCTURE_KHR, info.dstAccelerationStructure);

    DeviceBuffer scratch = create_buffer(device, NULL, sizes.buildScratchSize + BUFFER_ALIGNMENT);
    info.scratchData.deviceAddress = round_up(scratch.address, BUFFER_ALIGNMENT);
    VkAccelerationStructureBuildRangeInfoKHR *ranges =
        NEW_ARRAY(device->arena, VkAccelerationStructureBuildRangeInfoKHR, geometry_count);
    for (uint32_t index = 0; index < geometry_count; index++)
        ranges[index].primitiveCount = counts[index];
    const VkAccelerationStructureBuildRangeInfoKHR *range_lists[] = {ranges};
    DEVICE_FUNCTION(device, vkCmdBuildAccelerationStructuresKHR)(device->commands, 1, &info, range_lists);
    device_barrier(device);
    return info.dstAccelerationStructure;
}

static VkAccelerationStructureGeometryTrianglesDataKHR describe_triangles(Launch *launch, const Geometry *geometry) {
    VkAccelerationStructureGeometryTrianglesDataKHR triangles = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
        .vertexFormat = geometry->vertex_channels == 2 ? VK_FORMAT_R32G32_SFLOAT : VK_FORMAT_R32G32B32_SFLOAT,
        .vertexData.deviceAddress = launch_buffer(launch, geometry->buffer)->address,
        .vertexStride = geometry->stride,
        .maxVertex = geometry->count - 1,
        .indexType = VK_INDEX_TYPE_NONE_KHR,
        .transformData.deviceAddress = create_buffer(launch->device, &geometry->transform, sizeof(Transform)).address,
    };
    if (geometry->indices) {
        triangles.indexType = geometry->index_size == 2 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32;
        triangles.indexData.deviceAddress = launch_buffer(launch, geometry->indices)->address;
    }
    return triangles;
}

static VulkanGeometry describe_geometry(Launch *launch, const Geometry *geometry, bool has_boxes) {
    /* An any-hit shader that ran twice for one primitive would make results depend on the device. */
    VulkanGeometry description = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
        .geometryType = has_boxes ? VK_GEOMETRY_TYPE_AABBS_KHR : VK_GEOMETRY_TYPE_TRIANGLES_KHR,
        .flags = geometry->is_opaque ? VK_GEOMETRY_OPAQUE_BIT_KHR : VK_GEOMETRY_NO_DUPLICATE_ANY_HIT_INVOCATION_BIT_KHR,
    };
    if (has_boxes)
        description.geometry.aabbs = (VkAccelerationStructureGeometryAabbsDataKHR){
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR,
            .data.deviceAddress = launch_buffer(launch, geometry->buffer)->address,
            .stride = geometry->stride};
    else
        description.geometry.triangles = describe_triangles(launch, geometry);
    return description;
}

static VkDeviceAddress build_bottom_level(Launch *launch, const BottomLevel *level) {
    Device *device = launch->device;
    VulkanGeometry *geometries = NEW_ARRAY(launch->arena, VulkanGeometry, level->geometries.count);
    uint32_t *counts = NEW_ARRAY(launch->arena, uint32_t, level->geometries.count);
    ARRAY_EACH (index, level->geometries) {
        const Geometry *geometry = &level->geometries.items[index];
        uint32_t corners = geometry->indices ? geometry->index_count : geometry->count;
        geometries[index] = describe_geometry(launch, geometry, level->has_boxes);
        counts[index] = level->has_boxes ? geometry->count : corners / 3;
    }
    VkAccelerationStructureDeviceAddressInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
        .accelerationStructure = build(device, VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR, level->geometries.count,
                                       geometries, counts)};
    return DEVICE_FUNCTION(device, vkGetAccelerationStructureDeviceAddressKHR)(device->handle, &info);
}

void build_bottom_levels(Launch *launch) {
    const Pipeline *pipeline = launch->pipeline;
    launch->bottom_levels = NEW_ARRAY(launch->arena, VkDeviceAddress, pipeline->bottom_levels.count);
    ARRAY_EACH (index, pipeline->bottom_levels)
        launch->bottom_levels[index] = build_bottom_level(launch, &pipeline->bottom_levels.items[index]);
}

VkAccelerationStructureKHR build_scene(Launch *launch, const Scene *scene) {
    VkAccelerationStructureInstanceKHR record;
    DeviceBuffer records = create_buffer(launch->device, NULL, scene->instances.count * sizeof record);
    ARRAY_EACH (index, scene->instances) {
        const Instance *instance = &scene->instances.items[index];
        record = (VkAccelerationStructureInstanceKHR){
            .instanceCustomIndex = instance->id,
            .mask = instance->mask,
            .instanceShaderBindingTableRecordOffset = instance->hit_group_offset,
            .flags = instance->flags,
            .accelerationStructureReference =
                launch->bottom_levels[instance->bottom_level - launch->pipeline->bottom_levels.items],
        };
        memcpy(&record.transform, &instance->transform, sizeof record.transform);
        memcpy(records.bytes + index * sizeof record, &record, sizeof record);
    }
    VulkanGeometry geometry = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
        .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
        .geometry.instances = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
                               .data.deviceAddress = records.address},
    };
    return build(launch->device, VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR, 1, &geometry, &scene->instances.count);
}
