/* Capabilities, and the extensions and versions that they need. */
#include "target/spirv/emit/emitter.h"

enum { NEVER = 0xFF };

/* Those that are not listed are in every version. Versions are the N of SPIR-V 1.N. */
static const struct {
    SpvCapability capability;
    uint8_t least_version, core_version;
    const char *extension;
    const char *subject; /* Where there is a least version. */
} features[] = {
    {SpvCapabilityGroupNonUniform, 3, 3, NULL, "wave operations"},
    {SpvCapabilityRayTracingKHR, 4, NEVER, "SPV_KHR_ray_tracing", "ray tracing stages"},
    {SpvCapabilityMeshShadingEXT, 4, NEVER, "SPV_EXT_mesh_shader", "mesh and amplification shaders"},
    {SpvCapabilityCooperativeMatrixKHR, 3, NEVER, "SPV_KHR_cooperative_matrix", "subgroup matrices"},
    {SpvCapabilityUntypedPointersKHR, 0, NEVER, "SPV_KHR_untyped_pointers", NULL},
    {SpvCapabilityDescriptorHeapEXT, 4, NEVER, "SPV_EXT_descriptor_heap", "descriptor heaps"},
    {SpvCapabilityShaderEnqueueAMDX, 4, NEVER, "SPV_AMDX_shader_enqueue", "nodes"},
    {SpvCapabilityVulkanMemoryModel, 3, 5, "SPV_KHR_vulkan_memory_model", "modules with Vulkan's memory model"},
    {SpvCapabilityPhysicalStorageBufferAddresses, 0, 5, "SPV_KHR_physical_storage_buffer", NULL},
    {SpvCapabilityQuadControlKHR, 0, NEVER, "SPV_KHR_quad_control", NULL},
    {SpvCapabilityMeshShadingNV, 0, NEVER, "SPV_NV_mesh_shader", NULL},
    {SpvCapabilityRayTracingNV, 0, NEVER, "SPV_NV_ray_tracing", NULL},
    {SpvCapabilityRayQueryKHR, 0, NEVER, "SPV_KHR_ray_query", NULL},
    {SpvCapabilityRayTracingOpacityMicromapEXT, 0, NEVER, "SPV_EXT_opacity_micromap", NULL},
    {SpvCapabilityRayTracingPositionFetchKHR, 0, NEVER, "SPV_KHR_ray_tracing_position_fetch", NULL},
    {SpvCapabilityRayQueryPositionFetchKHR, 0, NEVER, "SPV_KHR_ray_tracing_position_fetch", NULL},
    {SpvCapabilityRayTracingClusterAccelerationStructureNV, 0, NEVER, "SPV_NV_cluster_acceleration_structure", NULL},
    {SpvCapabilityShaderInvocationReorderEXT, 0, NEVER, "SPV_EXT_shader_invocation_reorder", NULL},
    {SpvCapabilityShaderInvocationReorderNV, 0, NEVER, "SPV_NV_shader_invocation_reorder", NULL},
    {SpvCapabilityDrawParameters, 0, 3, "SPV_KHR_shader_draw_parameters", NULL},
    {SpvCapabilityMultiView, 0, 3, "SPV_KHR_multiview", NULL},
    {SpvCapabilityDeviceGroup, 0, 3, "SPV_KHR_device_group", NULL},
    {SpvCapabilityStorageBuffer8BitAccess, 0, 5, "SPV_KHR_8bit_storage", NULL},
    {SpvCapabilityUniformAndStorageBuffer8BitAccess, 0, 5, "SPV_KHR_8bit_storage", NULL},
    {SpvCapabilityStoragePushConstant8, 0, 5, "SPV_KHR_8bit_storage", NULL},
    {SpvCapabilityStorageBuffer16BitAccess, 0, 3, "SPV_KHR_16bit_storage", NULL},
    {SpvCapabilityUniformAndStorageBuffer16BitAccess, 0, 3, "SPV_KHR_16bit_storage", NULL},
    {SpvCapabilityStoragePushConstant16, 0, 3, "SPV_KHR_16bit_storage", NULL},
    {SpvCapabilityStorageInputOutput16, 0, 3, "SPV_KHR_16bit_storage", NULL},
    {SpvCapabilitySignedZeroInfNanPreserve, 0, 4, "SPV_KHR_float_controls", NULL},
    {SpvCapabilityDenormPreserve, 0, 4, "SPV_KHR_float_controls", NULL},
    {SpvCapabilityDenormFlushToZero, 0, 4, "SPV_KHR_float_controls", NULL},
    {SpvCapabilityShaderNonUniform, 0, 5, "SPV_EXT_descriptor_indexing", NULL},
    {SpvCapabilityRuntimeDescriptorArray, 0, 5, "SPV_EXT_descriptor_indexing", NULL},
    {SpvCapabilityDemoteToHelperInvocation, 0, 6, "SPV_EXT_demote_to_helper_invocation", NULL},
    {SpvCapabilityShaderViewportIndexLayerEXT, 0, NEVER, "SPV_EXT_shader_viewport_index_layer", NULL},
    {SpvCapabilityShaderViewportMaskNV, 0, NEVER, "SPV_NV_viewport_array2", NULL},
    {SpvCapabilityStencilExportEXT, 0, NEVER, "SPV_EXT_shader_stencil_export", NULL},
    {SpvCapabilityFragmentFullyCoveredEXT, 0, NEVER, "SPV_EXT_fragment_fully_covered", NULL},
    {SpvCapabilityFragmentBarycentricKHR, 0, NEVER, "SPV_KHR_fragment_shader_barycentric", NULL},
    {SpvCapabilityFragmentShadingRateKHR, 0, NEVER, "SPV_KHR_fragment_shading_rate", NULL},
    {SpvCapabilitySampleMaskPostDepthCoverage, 0, NEVER, "SPV_KHR_post_depth_coverage", NULL},
    {SpvCapabilityFragmentShaderPixelInterlockEXT, 0, NEVER, "SPV_EXT_fragment_shader_interlock", NULL},
    {SpvCapabilityFragmentShaderSampleInterlockEXT, 0, NEVER, "SPV_EXT_fragment_shader_interlock", NULL},
    {SpvCapabilityFragmentShaderShadingRateInterlockEXT, 0, NEVER, "SPV_EXT_fragment_shader_interlock", NULL},
    {SpvCapabilityInt64ImageEXT, 0, NEVER, "SPV_EXT_shader_image_int64", NULL},
    {SpvCapabilityAtomicFloat32AddEXT, 0, NEVER, "SPV_EXT_shader_atomic_float_add", NULL},
    {SpvCapabilityAtomicFloat64AddEXT, 0, NEVER, "SPV_EXT_shader_atomic_float_add", NULL},
    {SpvCapabilityAtomicFloat32MinMaxEXT, 0, NEVER, "SPV_EXT_shader_atomic_float_min_max", NULL},
    {SpvCapabilityAtomicFloat64MinMaxEXT, 0, NEVER, "SPV_EXT_shader_atomic_float_min_max", NULL},
    {SpvCapabilityShaderClockKHR, 0, NEVER, "SPV_KHR_shader_clock", NULL},
};

static const char *const environments[] = {[3] = "vulkan1.1", [4] = "vulkan1.1spirv1.4 or vulkan1.2"};

void declare_extension(Emitter *emitter, const char *name) {
    if (is_listed(emitter->extensions, name))
        return;
    ARRAY_PUSH(emitter->arena, emitter->extensions, name);
    put_with_text(emitter, SECTION_EXTENSIONS, SpvOpExtension, NULL, 0, name);
}

void require_extension(Emitter *emitter, const char *name) {
    if (is_listed(emitter->extensions, name))
        return;
    declare_extension(emitter, name);
    if (emitter->options->vulkan.extensions.count && !is_extension_named(emitter->options, name) &&
        !(after_prefix(name, "SPV_KHR_") && is_extension_named(emitter->options, "KHR")))
        report_error(emitter->context, emitter->location,
                     "this needs the extension '%s', which '-fspv-extension' leaves out", name);
}

bool has_capability(const Emitter *emitter, SpvCapability capability) {
    const SpirvWords *declared = &emitter->sections[SECTION_CAPABILITIES];
    for (uint32_t i = 1; i < declared->count; i += 2)
        if (declared->items[i] == capability)
            return true;
    return false;
}

void require(Emitter *emitter, SpvCapability capability) {
    if (has_capability(emitter, capability))
        return;
    PUT(emitter, SECTION_CAPABILITIES, SpvOpCapability, capability);
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        if (features[i].capability != capability)
            continue;
        if (emitter->version < SPIRV_VERSION(1, features[i].least_version))
            report_error(emitter->context, emitter->location, "%s need '-fspv-target-env=' of %s, or later",
                         features[i].subject, environments[features[i].least_version]);
        else if (emitter->version < SPIRV_VERSION(1, features[i].core_version))
            require_extension(emitter, features[i].extension);
    }
}
