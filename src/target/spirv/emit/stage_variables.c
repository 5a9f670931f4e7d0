/* The decorations of an entry point's inputs and outputs. */
#include "target/spirv/built_ins.h"
#include "target/spirv/emit/emitter.h"

SpvStorageClass stage_storage_of(const IrGlobal *global) {
    switch (global->role) {
    case ROLE_MESH_PAYLOAD: return SpvStorageClassTaskPayloadWorkgroupEXT;
    case ROLE_RAY_PAYLOAD: return SpvStorageClassIncomingRayPayloadKHR;
    case ROLE_CALLABLE_DATA: return SpvStorageClassIncomingCallableDataKHR;
    case ROLE_HIT_ATTRIBUTES: return SpvStorageClassHitAttributeKHR;
    default: return role_is_output(global->role) ? SpvStorageClassOutput : SpvStorageClassInput;
    }
}

bool is_volatile_built_in(const Emitter *emitter, SystemValue system) {
    Stage stage = emitter->entry_point->stage;
    if (system == SYSTEM_IS_HELPER_LANE)
        return emitter->version >= SPIRV_VERSION(1, 6);
    if (system == SYSTEM_RAY_T)
        return stage == STAGE_INTERSECTION;
    return (system == SYSTEM_LANE_INDEX || system == SYSTEM_LANE_COUNT) && stage_is_ray_tracing(stage);
}

static void describe_built_in(Emitter *emitter, const IrGlobal *global, Id id) {
    const IrVarying *varying = global->field.varying;
    BuiltIn built_in = built_in_of(varying, emitter->entry_point->stage, role_is_output(global->role));
    if (built_in.capability == SpvCapabilityShaderViewportIndexLayerEXT && emitter->version >= SPIRV_VERSION(1, 5))
        built_in.capability =
            built_in.number == SpvBuiltInLayer ? SpvCapabilityShaderLayer : SpvCapabilityShaderViewportIndex;
    if (built_in.capability)
        require(emitter, built_in.capability);
    DECORATE(emitter, id, SpvDecorationBuiltIn, built_in.number);
    if (is_volatile_built_in(emitter, varying->builtin) && !uses_vulkan_memory_model(emitter))
        DECORATE(emitter, id, SpvDecorationVolatile);
    if (varying->is_precise && varying->builtin == SYSTEM_POSITION && role_is_output(global->role))
        DECORATE(emitter, id, SpvDecorationInvariant);
}

static void describe_location(Emitter *emitter, const IrGlobal *global, Id id) {
    const IrVarying *varying = global->field.varying;
    give_name(emitter, id,
              format_string(emitter->arena, "%s.var.%s", role_is_output(global->role) ? "out" : "in",
                            varying->semantic->text));
    DECORATE(emitter, id, SpvDecorationLocation, (uint32_t)varying->location);
    if (varying->component != IR_UNSTATED)
        DECORATE(emitter, id, SpvDecorationComponent, (uint32_t)varying->component);
    if (varying->blend_index != IR_UNSTATED)
        DECORATE(emitter, id, SpvDecorationIndex, (uint32_t)varying->blend_index);
    if (global->role == ROLE_STREAM && global->index) {
        require(emitter, SpvCapabilityGeometryStreams);
        DECORATE(emitter, id, SpvDecorationStream, global->index);
    }
}

static void describe_interpolation(Emitter *emitter, const IrGlobal *global, Id id) {
    static const struct {
        Interpolation interpolation;
        SpvDecoration decoration;
    } decorations[] = {{INTERPOLATE_FLAT, SpvDecorationFlat},
                       {INTERPOLATE_NO_PERSPECTIVE, SpvDecorationNoPerspective},
                       {INTERPOLATE_CENTROID, SpvDecorationCentroid},
                       {INTERPOLATE_SAMPLE, SpvDecorationSample}};
    uint32_t interpolation = global->field.varying->interpolation;
    if (global->field.varying->builtin == SYSTEM_BARYCENTRICS)
        interpolation &= INTERPOLATE_CENTROID | INTERPOLATE_SAMPLE;
    for (size_t i = 0; i < COUNT_OF(decorations); i++)
        if (interpolation & decorations[i].interpolation)
            DECORATE(emitter, id, decorations[i].decoration);
    if (interpolation & INTERPOLATE_SAMPLE)
        require(emitter, SpvCapabilitySampleRateShading);
    if (map_get(&emitter->per_vertex, global->id)) {
        require(emitter, SpvCapabilityFragmentBarycentricKHR);
        DECORATE(emitter, id, SpvDecorationPerVertexKHR);
    }
}

void describe_stage_variable(Emitter *emitter, const IrGlobal *global, Id id) {
    if (global->role == ROLE_MESH_INDICES) {
        uint32_t corners = ir_type_width(global->field.type->element);
        DECORATE(emitter, id, SpvDecorationBuiltIn,
                 uses_nvidia_meshes(emitter->options) ? SpvBuiltInPrimitiveIndicesNV
                 : corners == 1                       ? SpvBuiltInPrimitivePointIndicesEXT
                 : corners == 2                       ? SpvBuiltInPrimitiveLineIndicesEXT
                                                      : SpvBuiltInPrimitiveTriangleIndicesEXT);
        return;
    }
    if (global->role > ROLE_MESH_INDICES) {
        if (global->field.name)
            give_name(emitter, id, global->field.name->text);
        return;
    }
    const IrVarying *varying = global->field.varying;
    (varying->builtin ? describe_built_in : describe_location)(emitter, global, id);
    describe_interpolation(emitter, global, id);
    if (global->role == ROLE_PATCH_INPUT || global->role == ROLE_PATCH_OUTPUT)
        DECORATE(emitter, id, SpvDecorationPatch);
    else if (global->role == ROLE_MESH_PRIMITIVES)
        DECORATE(emitter, id, SpvDecorationPerPrimitiveEXT);
    if (emitter->options->vulkan.adds_reflection && varying->semantic)
        decorate_with_text(emitter, id, SpvDecorationUserSemantic, varying->semantic->text);
}
