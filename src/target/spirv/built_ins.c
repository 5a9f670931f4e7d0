#include "target/spirv/built_ins.h"

static const BuiltIn built_ins[SYSTEM_COUNT] = {
    [SYSTEM_POSITION] = {SpvBuiltInPosition, 0},
    [SYSTEM_CLIP_DISTANCE] = {SpvBuiltInClipDistance, SpvCapabilityClipDistance},
    [SYSTEM_CULL_DISTANCE] = {SpvBuiltInCullDistance, SpvCapabilityCullDistance},
    [SYSTEM_VERTEX_ID] = {SpvBuiltInVertexIndex, 0},
    [SYSTEM_INSTANCE_ID] = {SpvBuiltInInstanceIndex, 0},
    [SYSTEM_START_VERTEX] = {SpvBuiltInBaseVertex, SpvCapabilityDrawParameters},
    [SYSTEM_START_INSTANCE] = {SpvBuiltInBaseInstance, SpvCapabilityDrawParameters},
    [SYSTEM_PRIMITIVE_ID] = {SpvBuiltInPrimitiveId, 0},
    [SYSTEM_DEPTH] = {SpvBuiltInFragDepth, 0},
    [SYSTEM_DEPTH_GREATER_EQUAL] = {SpvBuiltInFragDepth, 0},
    [SYSTEM_DEPTH_LESS_EQUAL] = {SpvBuiltInFragDepth, 0},
    [SYSTEM_STENCIL_REFERENCE] = {SpvBuiltInFragStencilRefEXT, SpvCapabilityStencilExportEXT},
    [SYSTEM_IS_FRONT_FACE] = {SpvBuiltInFrontFacing, 0},
    [SYSTEM_SAMPLE_INDEX] = {SpvBuiltInSampleId, SpvCapabilitySampleRateShading},
    [SYSTEM_COVERAGE] = {SpvBuiltInSampleMask, 0},
    [SYSTEM_INNER_COVERAGE] = {SpvBuiltInFullyCoveredEXT, SpvCapabilityFragmentFullyCoveredEXT},
    [SYSTEM_BARYCENTRICS] = {SpvBuiltInBaryCoordKHR, SpvCapabilityFragmentBarycentricKHR},
    [SYSTEM_SHADING_RATE] = {SpvBuiltInShadingRateKHR, SpvCapabilityFragmentShadingRateKHR},
    [SYSTEM_RENDER_TARGET_INDEX] = {SpvBuiltInLayer, SpvCapabilityGeometry},
    [SYSTEM_VIEWPORT_INDEX] = {SpvBuiltInViewportIndex, SpvCapabilityMultiViewport},
    [SYSTEM_VIEW_ID] = {SpvBuiltInViewIndex, SpvCapabilityMultiView},
    [SYSTEM_CULL_PRIMITIVE] = {SpvBuiltInCullPrimitiveEXT, SpvCapabilityMeshShadingEXT},
    [SYSTEM_GEOMETRY_INSTANCE_ID] = {SpvBuiltInInvocationId, 0},
    [SYSTEM_CONTROL_POINT_ID] = {SpvBuiltInInvocationId, 0},
    [SYSTEM_DOMAIN_LOCATION] = {SpvBuiltInTessCoord, 0},
    [SYSTEM_TESSELLATION_FACTOR] = {SpvBuiltInTessLevelOuter, 0},
    [SYSTEM_INSIDE_TESSELLATION_FACTOR] = {SpvBuiltInTessLevelInner, 0},
    [SYSTEM_DISPATCH_THREAD_ID] = {SpvBuiltInGlobalInvocationId, 0},
    [SYSTEM_GROUP_ID] = {SpvBuiltInWorkgroupId, 0},
    [SYSTEM_GROUP_THREAD_ID] = {SpvBuiltInLocalInvocationId, 0},
    [SYSTEM_GROUP_INDEX] = {SpvBuiltInLocalInvocationIndex, 0},
    [SYSTEM_POINT_SIZE] = {SpvBuiltInPointSize, 0},
    [SYSTEM_POINT_COORDINATE] = {SpvBuiltInPointCoord, 0},
    [SYSTEM_SAMPLE_POSITION] = {SpvBuiltInSamplePosition, SpvCapabilitySampleRateShading},
    [SYSTEM_DRAW_INDEX] = {SpvBuiltInDrawIndex, SpvCapabilityDrawParameters},
    [SYSTEM_DEVICE_INDEX] = {SpvBuiltInDeviceIndex, SpvCapabilityDeviceGroup},
    [SYSTEM_VIEWPORT_MASK] = {SpvBuiltInViewportMaskNV, SpvCapabilityShaderViewportMaskNV},
    [SYSTEM_IS_HELPER_LANE] = {SpvBuiltInHelperInvocation, 0},
    [SYSTEM_LANE_INDEX] = {SpvBuiltInSubgroupLocalInvocationId, SpvCapabilityGroupNonUniform},
    [SYSTEM_LANE_COUNT] = {SpvBuiltInSubgroupSize, SpvCapabilityGroupNonUniform},
    [SYSTEM_REMAINING_RECURSION] = {SpvBuiltInRemainingRecursionLevelsAMDX, SpvCapabilityShaderEnqueueAMDX},
    [SYSTEM_WAVE_INDEX] = {SpvBuiltInSubgroupId, SpvCapabilityGroupNonUniform},
    [SYSTEM_WAVE_COUNT] = {SpvBuiltInNumSubgroups, SpvCapabilityGroupNonUniform},
    [SYSTEM_GROUP_COUNT] = {.number = SpvBuiltInNumWorkgroups},
    [SYSTEM_LAUNCH_INDEX] = {.number = SpvBuiltInLaunchIdKHR},
    [SYSTEM_LAUNCH_SIZE] = {.number = SpvBuiltInLaunchSizeKHR},
    [SYSTEM_HIT_KIND] = {.number = SpvBuiltInHitKindKHR},
    [SYSTEM_RAY_FLAGS] = {.number = SpvBuiltInIncomingRayFlagsKHR},
    [SYSTEM_RAY_T_MINIMUM] = {.number = SpvBuiltInRayTminKHR},
    [SYSTEM_RAY_T] = {.number = SpvBuiltInRayTmaxKHR},
    [SYSTEM_WORLD_RAY_ORIGIN] = {.number = SpvBuiltInWorldRayOriginKHR},
    [SYSTEM_WORLD_RAY_DIRECTION] = {.number = SpvBuiltInWorldRayDirectionKHR},
    [SYSTEM_OBJECT_RAY_ORIGIN] = {.number = SpvBuiltInObjectRayOriginKHR},
    [SYSTEM_OBJECT_RAY_DIRECTION] = {.number = SpvBuiltInObjectRayDirectionKHR},
    [SYSTEM_OBJECT_TO_WORLD] = {.number = SpvBuiltInObjectToWorldKHR},
    [SYSTEM_WORLD_TO_OBJECT] = {.number = SpvBuiltInWorldToObjectKHR},
    [SYSTEM_HIT_INSTANCE_INDEX] = {.number = SpvBuiltInInstanceId},
    [SYSTEM_HIT_INSTANCE_ID] = {.number = SpvBuiltInInstanceCustomIndexKHR},
    [SYSTEM_HIT_GEOMETRY_INDEX] = {SpvBuiltInRayGeometryIndexKHR, SpvCapabilityRayTracingKHR},
    [SYSTEM_HIT_CLUSTER_ID] = {SpvBuiltInClusterIDNV, SpvCapabilityRayTracingClusterAccelerationStructureNV},
    [SYSTEM_HIT_TRIANGLE_POSITIONS] = {SpvBuiltInHitTriangleVertexPositionsKHR,
                                       SpvCapabilityRayTracingPositionFetchKHR},
    [SYSTEM_HIT_PRIMITIVE_INDEX] = {.number = SpvBuiltInPrimitiveId},
};

BuiltIn built_in_of(const IrVarying *varying, Stage stage, bool is_output) {
    BuiltIn built_in = built_ins[varying->builtin];
    switch (varying->builtin) {
    case SYSTEM_POSITION: built_in.number = stage == STAGE_PIXEL ? SpvBuiltInFragCoord : built_in.number; break;
    case SYSTEM_SHADING_RATE: built_in.number = is_output ? SpvBuiltInPrimitiveShadingRateKHR : built_in.number; break;
    case SYSTEM_PRIMITIVE_ID: built_in.capability = stage == STAGE_PIXEL ? SpvCapabilityGeometry : 0; break;
    case SYSTEM_BARYCENTRICS:
        if (varying->interpolation & INTERPOLATE_NO_PERSPECTIVE)
            built_in.number = SpvBuiltInBaryCoordNoPerspKHR;
        break;
    case SYSTEM_RENDER_TARGET_INDEX:
    case SYSTEM_VIEWPORT_INDEX:
        if (stage == STAGE_VERTEX || stage == STAGE_DOMAIN)
            built_in.capability = SpvCapabilityShaderViewportIndexLayerEXT;
        else if (stage == STAGE_MESH)
            built_in.capability = 0;
        break;
    default: break;
    }
    return built_in;
}

SpvCapability capability_of_built_in(uint32_t number, Stage stage) {
    for (SystemValue system = SYSTEM_NONE + 1; system < SYSTEM_COUNT; system++)
        if (built_ins[system].number == number)
            return built_in_of(&(IrVarying){.builtin = system}, stage, false).capability;
    return 0;
}
