/* Entry points and their execution modes. */
#include "layout/descriptors.h"
#include "target/spirv/built_ins.h"
#include "target/spirv/emit/emitter.h"

#define MODE(emitter, ...) \
    PUT(emitter, SECTION_MODES, SpvOpExecutionMode, function_id(emitter, (emitter)->function), __VA_ARGS__)

typedef struct Model {
    SpvExecutionModel model;
    SpvCapability capability;
} Model;

static const Model models[STAGE_COUNT] = {
    [STAGE_PIXEL] = {SpvExecutionModelFragment, SpvCapabilityShader},
    [STAGE_VERTEX] = {SpvExecutionModelVertex, SpvCapabilityShader},
    [STAGE_GEOMETRY] = {SpvExecutionModelGeometry, SpvCapabilityGeometry},
    [STAGE_HULL] = {SpvExecutionModelTessellationControl, SpvCapabilityTessellation},
    [STAGE_DOMAIN] = {SpvExecutionModelTessellationEvaluation, SpvCapabilityTessellation},
    [STAGE_COMPUTE] = {SpvExecutionModelGLCompute, SpvCapabilityShader},
    [STAGE_RAY_GENERATION] = {SpvExecutionModelRayGenerationKHR, SpvCapabilityRayTracingKHR},
    [STAGE_INTERSECTION] = {SpvExecutionModelIntersectionKHR, SpvCapabilityRayTracingKHR},
    [STAGE_ANY_HIT] = {SpvExecutionModelAnyHitKHR, SpvCapabilityRayTracingKHR},
    [STAGE_CLOSEST_HIT] = {SpvExecutionModelClosestHitKHR, SpvCapabilityRayTracingKHR},
    [STAGE_MISS] = {SpvExecutionModelMissKHR, SpvCapabilityRayTracingKHR},
    [STAGE_CALLABLE] = {SpvExecutionModelCallableKHR, SpvCapabilityRayTracingKHR},
    [STAGE_MESH] = {SpvExecutionModelMeshEXT, SpvCapabilityMeshShadingEXT},
    [STAGE_AMPLIFICATION] = {SpvExecutionModelTaskEXT, SpvCapabilityMeshShadingEXT},
    [STAGE_NODE] = {SpvExecutionModelGLCompute, SpvCapabilityShaderEnqueueAMDX},
};

#define AMD_TESTS "SPV_AMD_shader_early_and_late_fragment_tests"

static const struct {
    StageFlag flag;
    SpvExecutionMode mode;
    SpvCapability capability;
    const char *extension;
} pixel_flags[] = {
    {STAGE_EARLY_DEPTH_STENCIL, SpvExecutionModeEarlyFragmentTests, SpvCapabilityShader, NULL},
    {STAGE_WAVES_INCLUDE_HELPER_LANES, SpvExecutionModeRequireFullQuadsKHR, SpvCapabilityQuadControlKHR, NULL},
    {STAGE_POST_DEPTH_COVERAGE, SpvExecutionModePostDepthCoverage, SpvCapabilitySampleMaskPostDepthCoverage, NULL},
    {STAGE_EARLY_AND_LATE_TESTS, SpvExecutionModeEarlyAndLateFragmentTestsAMD, SpvCapabilityShader, AMD_TESTS},
    {STAGE_DEPTH_UNCHANGED, SpvExecutionModeDepthUnchanged, SpvCapabilityShader, NULL},
    {STAGE_STENCIL_UNCHANGED_FRONT, SpvExecutionModeStencilRefUnchangedFrontAMD, SpvCapabilityStencilExportEXT,
     AMD_TESTS},
    {STAGE_STENCIL_GREATER_EQUAL_FRONT, SpvExecutionModeStencilRefGreaterFrontAMD, SpvCapabilityStencilExportEXT,
     AMD_TESTS},
    {STAGE_STENCIL_LESS_EQUAL_FRONT, SpvExecutionModeStencilRefLessFrontAMD, SpvCapabilityStencilExportEXT, AMD_TESTS},
    {STAGE_STENCIL_UNCHANGED_BACK, SpvExecutionModeStencilRefUnchangedBackAMD, SpvCapabilityStencilExportEXT,
     AMD_TESTS},
    {STAGE_STENCIL_GREATER_EQUAL_BACK, SpvExecutionModeStencilRefGreaterBackAMD, SpvCapabilityStencilExportEXT,
     AMD_TESTS},
    {STAGE_STENCIL_LESS_EQUAL_BACK, SpvExecutionModeStencilRefLessBackAMD, SpvCapabilityStencilExportEXT, AMD_TESTS},
};

static Model model_of(Stage stage, const Options *options) {
    Model model = models[stage];
    if (model.capability == SpvCapabilityRayTracingKHR && uses_nvidia_rays(options))
        model.capability = SpvCapabilityRayTracingNV;
    if (model.capability == SpvCapabilityMeshShadingEXT && uses_nvidia_meshes(options))
        model = (Model){stage == STAGE_MESH ? SpvExecutionModelMeshNV : SpvExecutionModelTaskNV,
                        SpvCapabilityMeshShadingNV};
    return model;
}

static bool declares(const IrEntryPoint *entry_point, SystemValue system) {
    ARRAY_EACH (i, entry_point->stage_globals) {
        const IrVarying *varying = entry_point->stage_globals.items[i]->field.varying;
        if (varying && varying->builtin == system)
            return true;
    }
    return false;
}

static void put_interlock_mode(Emitter *emitter, const IrEntryPoint *entry_point) {
    if (declares(entry_point, SYSTEM_SAMPLE_INDEX)) {
        require(emitter, SpvCapabilityFragmentShaderSampleInterlockEXT);
        MODE(emitter, SpvExecutionModeSampleInterlockOrderedEXT);
    } else if (declares(entry_point, SYSTEM_SHADING_RATE)) {
        require(emitter, SpvCapabilityFragmentShaderShadingRateInterlockEXT);
        MODE(emitter, SpvExecutionModeShadingRateInterlockOrderedEXT);
    } else {
        require(emitter, SpvCapabilityFragmentShaderPixelInterlockEXT);
        MODE(emitter, SpvExecutionModePixelInterlockOrderedEXT);
    }
}

void require_for_mode(Emitter *emitter, SpvExecutionMode mode) {
    for (size_t i = 0; i < COUNT_OF(pixel_flags); i++) {
        if (pixel_flags[i].mode != mode)
            continue;
        require(emitter, pixel_flags[i].capability);
        if (pixel_flags[i].extension)
            require_extension(emitter, pixel_flags[i].extension);
    }
    if (mode == SpvExecutionModeMaximallyReconvergesKHR)
        declare_extension(emitter, "SPV_KHR_maximal_reconvergence");
    if (mode == SpvExecutionModeQuadDerivativesKHR)
        require(emitter, SpvCapabilityQuadControlKHR);
    if (mode == SpvExecutionModeDenormPreserve || mode == SpvExecutionModeDenormFlushToZero)
        require(emitter,
                mode == SpvExecutionModeDenormPreserve ? SpvCapabilityDenormPreserve : SpvCapabilityDenormFlushToZero);
}

static void put_pixel_modes(Emitter *emitter, const IrEntryPoint *entry_point) {
    MODE(emitter, SpvExecutionModeOriginUpperLeft);
    for (size_t i = 0; i < COUNT_OF(pixel_flags); i++) {
        if (entry_point->attributes.flags & pixel_flags[i].flag) {
            require_for_mode(emitter, pixel_flags[i].mode);
            MODE(emitter, pixel_flags[i].mode);
        }
    }
    bool is_greater = declares(entry_point, SYSTEM_DEPTH_GREATER_EQUAL),
         is_less = declares(entry_point, SYSTEM_DEPTH_LESS_EQUAL);
    if (is_greater || is_less || declares(entry_point, SYSTEM_DEPTH))
        MODE(emitter, SpvExecutionModeDepthReplacing);
    if (is_greater || is_less)
        MODE(emitter, is_greater ? SpvExecutionModeDepthGreater : SpvExecutionModeDepthLess);
    if (emitter->usage.is_rasterizer_ordered)
        put_interlock_mode(emitter, entry_point);
}

static void put_geometry_modes(Emitter *emitter, const StageAttributes *attributes) {
    static const SpvExecutionMode inputs[] = {[PRIMITIVE_POINT] = SpvExecutionModeInputPoints,
                                              [PRIMITIVE_LINE] = SpvExecutionModeInputLines,
                                              [PRIMITIVE_TRIANGLE] = SpvExecutionModeTriangles,
                                              [PRIMITIVE_LINE_ADJACENT] = SpvExecutionModeInputLinesAdjacency,
                                              [PRIMITIVE_TRIANGLE_ADJACENT] = SpvExecutionModeInputTrianglesAdjacency};
    Primitive output = attributes->output_primitive;
    MODE(emitter, SpvExecutionModeOutputVertices, attributes->output_vertices);
    MODE(emitter, SpvExecutionModeInvocations, attributes->instances ? attributes->instances : 1);
    MODE(emitter, inputs[attributes->input_primitive ? attributes->input_primitive : PRIMITIVE_POINT]);
    MODE(emitter, output == PRIMITIVE_TRIANGLE ? SpvExecutionModeOutputTriangleStrip
                  : output == PRIMITIVE_LINE   ? SpvExecutionModeOutputLineStrip
                                               : SpvExecutionModeOutputPoints);
}

static void put_tessellation_modes(Emitter *emitter, const IrEntryPoint *entry_point) {
    static const SpvExecutionMode domains[] = {[DOMAIN_ISOLINE] = SpvExecutionModeIsolines,
                                               [DOMAIN_TRIANGLE] = SpvExecutionModeTriangles,
                                               [DOMAIN_QUAD] = SpvExecutionModeQuads};
    static const SpvExecutionMode spacings[] = {[PARTITIONING_INTEGER] = SpvExecutionModeSpacingEqual,
                                                [PARTITIONING_FRACTIONAL_ODD] = SpvExecutionModeSpacingFractionalOdd,
                                                [PARTITIONING_FRACTIONAL_EVEN] = SpvExecutionModeSpacingFractionalEven};
    static const SpvExecutionMode outputs[] = {[PRIMITIVE_POINT] = SpvExecutionModePointMode,
                                               [PRIMITIVE_TRIANGLE_CLOCKWISE] = SpvExecutionModeVertexOrderCw,
                                               [PRIMITIVE_TRIANGLE_COUNTERCLOCKWISE] = SpvExecutionModeVertexOrderCcw};
    const StageAttributes *attributes = &entry_point->attributes;
    if (attributes->domain)
        MODE(emitter, domains[attributes->domain]);
    if (entry_point->stage == STAGE_DOMAIN)
        return;
    if (attributes->partitioning == PARTITIONING_POWER_OF_TWO)
        report_error(emitter->context, emitter->location, "Vulkan has no 'pow2' partitioning");
    else if (attributes->partitioning)
        MODE(emitter, spacings[attributes->partitioning]);
    if (outputs[attributes->output_primitive])
        MODE(emitter, outputs[attributes->output_primitive]);
    MODE(emitter, SpvExecutionModeOutputVertices, attributes->output_vertices);
}

/* Says which threads of a group make a quad. Without it, quad operations still have the wave's own quads. */
static void put_derivative_mode(Emitter *emitter, const IrEntryPoint *entry_point) {
    Stage stage = entry_point->stage;
    const uint32_t *size = entry_point->attributes.group_size;
    bool is_linear = (size[1] == 1 && size[2] == 1) || entry_point->attributes.flags & STAGE_LINEAR_DERIVATIVES;
    bool has_mode = stage == STAGE_COMPUTE || stage == STAGE_NODE || !uses_nvidia_meshes(emitter->options);
    if (!emitter->usage.takes_derivatives && !(group_has_quads(size) && has_mode))
        return;
    if (!has_mode)
        report_error(emitter->context, emitter->location, "derivatives in this stage need 'SPV_EXT_mesh_shader'");
    const char *nvidia = "SPV_NV_compute_shader_derivatives";
    require_extension(emitter,
                      is_extension_named(emitter->options, nvidia) ? nvidia : "SPV_KHR_compute_shader_derivatives");
    require(emitter,
            is_linear ? SpvCapabilityComputeDerivativeGroupLinearKHR : SpvCapabilityComputeDerivativeGroupQuadsKHR);
    MODE(emitter, is_linear ? SpvExecutionModeDerivativeGroupLinearKHR : SpvExecutionModeDerivativeGroupQuadsKHR);
}

static void put_group_modes(Emitter *emitter, const IrEntryPoint *entry_point) {
    const StageAttributes *attributes = &entry_point->attributes;
    const uint32_t *size = attributes->group_size;
    MODE(emitter, SpvExecutionModeLocalSize, size[0], size[1], size[2]);
    if (emitter->usage.takes_derivatives || emitter->usage.reads_quads)
        put_derivative_mode(emitter, entry_point);
    if (entry_point->stage != STAGE_MESH)
        return;
    MODE(emitter, attributes->output_primitive == PRIMITIVE_POINT  ? SpvExecutionModeOutputPoints
                  : attributes->output_primitive == PRIMITIVE_LINE ? SpvExecutionModeOutputLinesEXT
                                                                   : SpvExecutionModeOutputTrianglesEXT);
    MODE(emitter, SpvExecutionModeOutputVertices, attributes->output_vertices ? attributes->output_vertices : 1);
    MODE(emitter, SpvExecutionModeOutputPrimitivesEXT,
         attributes->output_primitives ? attributes->output_primitives : 1);
}

static void put_option_modes(Emitter *emitter, const IrEntryPoint *entry_point) {
    const Options *options = emitter->options;
    bool has_full_quads =
        entry_point->stage == STAGE_PIXEL && entry_point->attributes.flags & STAGE_WAVES_INCLUDE_HELPER_LANES;
    if (options->vulkan.reconverges_maximally || has_full_quads) {
        require_extension(emitter, "SPV_KHR_maximal_reconvergence");
        MODE(emitter, SpvExecutionModeMaximallyReconvergesKHR);
    }
    if (options->is_ieee_strict) {
        require(emitter, SpvCapabilitySignedZeroInfNanPreserve);
        MODE(emitter, SpvExecutionModeSignedZeroInfNanPreserve, 32);
    }
    if (options->denormals != DENORMALS_ANY) {
        SpvExecutionMode mode = options->denormals == DENORMALS_PRESERVED ? SpvExecutionModeDenormPreserve
                                                                          : SpvExecutionModeDenormFlushToZero;
        require_for_mode(emitter, mode);
        MODE(emitter, mode, 32);
    }
}

static void put_modes(Emitter *emitter, const IrEntryPoint *entry_point) {
    Stage stage = entry_point->stage;
    if (stage == STAGE_PIXEL)
        put_pixel_modes(emitter, entry_point);
    else if (stage == STAGE_GEOMETRY)
        put_geometry_modes(emitter, &entry_point->attributes);
    else if (stage == STAGE_HULL || stage == STAGE_DOMAIN)
        put_tessellation_modes(emitter, entry_point);
    else if (stage_has_thread_groups(stage))
        put_group_modes(emitter, entry_point);
    if (entry_point->node)
        describe_node(emitter, entry_point->node);
    put_option_modes(emitter, entry_point);
    annotate(emitter, (Annotated){0}, entry_point->annotations);
}

static void note_chosen_vertex(void *state, IrValue *instruction) {
    if (instruction->op == IR_ACCESS && instruction->operands[0]->op == IR_GLOBAL &&
        instruction->operands[1]->op != IR_CONSTANT)
        *(bool *)state |= instruction->operands[0]->global->space == SPACE_STAGE &&
                          instruction->operands[0]->global->role == ROLE_VERTEX_INPUTS;
}

/* Outputs are declared even if they are not written, and so is SV_SampleIndex, which makes a shader run for each
 * sample. As in DXC, so is all of a vertex that a geometry shader chooses at run time. */
static void declare_unused_stage_variables(Emitter *emitter, const IrEntryPoint *entry_point) {
    bool keeps_all = emitter->options->vulkan.keeps_unused_inputs || !emitter->options->optimization_level;
    bool chooses_vertex = false;
    if (entry_point->stage == STAGE_GEOMETRY)
        ir_walk(&entry_point->function->body, note_chosen_vertex, &chooses_vertex);
    ARRAY_EACH (i, entry_point->stage_globals) {
        const IrGlobal *global = entry_point->stage_globals.items[i];
        const IrVarying *varying = global->field.varying;
        emitter->location = global->field.location;
        if (keeps_all || role_is_output(global->role) || global->role > ROLE_MESH_INDICES ||
            (chooses_vertex && global->role == ROLE_VERTEX_INPUTS) ||
            (varying && varying->builtin == SYSTEM_SAMPLE_INDEX))
            variable_of(emitter, global);
    }
}

static void declare_unused_resources(Emitter *emitter, Stage stage) {
    ARRAY_EACH (i, emitter->module->globals) {
        const IrGlobal *global = emitter->module->globals.items[i];
        if (global->space != SPACE_RESOURCE || is_combined_sampler(global) || is_empty_block(global) ||
            global->binding.flags & BINDING_WITHOUT_DESCRIPTOR)
            continue;
        if (stage == STAGE_PIXEL || ir_type_without_arrays(global->field.type)->resource.shape != SHAPE_SUBPASS)
            variable_of(emitter, global);
    }
}

void emit_entry_point(Emitter *emitter, IrEntryPoint *entry_point) {
    Stage stage = entry_point->stage;
    begin_function(emitter, entry_point->function, entry_point);
    Model model = model_of(stage, emitter->options);
    require(emitter, model.capability);
    put_modes(emitter, entry_point);
    declare_unused_stage_variables(emitter, entry_point);
    emit_function(emitter);
    if (emitter->options->vulkan.keeps_unused_bindings)
        declare_unused_resources(emitter, stage);

    const Options *options = emitter->options;
    const char *name = vulkan_entry_name(options, emitter->module->entry_points.count);
    if (name && entry_point != emitter->module->entry_points.items[0])
        report_error(emitter->context, entry_point->function->location,
                     "'-fspv-entrypoint-name' cannot rename more than one entry point");
    if (!name)
        name = entry_point->name->text;
    Id function = function_id(emitter, entry_point->function);
    give_name(emitter, function, name);
    uint32_t start = put_with_text(emitter, SECTION_ENTRY_POINTS, SpvOpEntryPoint, WORDS(model.model, function), name);
    extend(emitter, SECTION_ENTRY_POINTS, start, emitter->usage.interface.items, emitter->usage.interface.count);
}
