/* The entry point's stage, and its inputs and outputs. */
#include "layout/signature.h"
#include "target/glsl/target.h"

static const struct {
    const char *name;
    bool is_signed;
    uint8_t feature;
} built_ins[SYSTEM_COUNT] = {
    [SYSTEM_POSITION] = {"gl_Position", false, FEATURE_CORE},
    [SYSTEM_POINT_SIZE] = {"gl_PointSize", false, FEATURE_CORE},
    [SYSTEM_CLIP_DISTANCE] = {"gl_ClipDistance", false, FEATURE_CLIP_DISTANCES},
    [SYSTEM_CULL_DISTANCE] = {"gl_CullDistance", false, FEATURE_CULL_DISTANCES},
    [SYSTEM_VERTEX_ID] = {"gl_VertexIndex", true, FEATURE_CORE},
    [SYSTEM_INSTANCE_ID] = {"gl_InstanceIndex", true, FEATURE_CORE},
    [SYSTEM_START_VERTEX] = {"gl_BaseVertex", true, FEATURE_DRAW_PARAMETERS},
    [SYSTEM_START_INSTANCE] = {"gl_BaseInstance", true, FEATURE_DRAW_PARAMETERS},
    [SYSTEM_DRAW_INDEX] = {"gl_DrawID", true, FEATURE_DRAW_PARAMETERS},
    [SYSTEM_PRIMITIVE_ID] = {"gl_PrimitiveID", true, FEATURE_PRIMITIVE_IDS},
    [SYSTEM_DEPTH] = {"gl_FragDepth", false, FEATURE_CORE},
    [SYSTEM_DEPTH_GREATER_EQUAL] = {"gl_FragDepth", false, FEATURE_CORE},
    [SYSTEM_DEPTH_LESS_EQUAL] = {"gl_FragDepth", false, FEATURE_CORE},
    [SYSTEM_STENCIL_REFERENCE] = {"gl_FragStencilRefARB", true, FEATURE_STENCIL_EXPORT},
    [SYSTEM_IS_FRONT_FACE] = {"gl_FrontFacing", false, FEATURE_CORE},
    [SYSTEM_SAMPLE_INDEX] = {"gl_SampleID", true, FEATURE_SAMPLE_SHADING},
    [SYSTEM_COVERAGE] = {"gl_SampleMask", true, FEATURE_SAMPLE_SHADING},
    [SYSTEM_INNER_COVERAGE] = {"gl_FragFullyCoveredNV", false, FEATURE_INNER_COVERAGE},
    [SYSTEM_BARYCENTRICS] = {"gl_BaryCoordEXT", false, FEATURE_BARYCENTRICS},
    [SYSTEM_SHADING_RATE] = {"gl_ShadingRateEXT", true, FEATURE_SHADING_RATES},
    [SYSTEM_RENDER_TARGET_INDEX] = {"gl_Layer", true, FEATURE_LAYERS},
    [SYSTEM_VIEWPORT_INDEX] = {"gl_ViewportIndex", true, FEATURE_LAYERS},
    [SYSTEM_VIEW_ID] = {"gl_ViewIndex", true, FEATURE_VIEWS},
    [SYSTEM_POINT_COORDINATE] = {"gl_PointCoord", false, FEATURE_CORE},
    [SYSTEM_DEVICE_INDEX] = {"gl_DeviceIndex", true, FEATURE_DEVICE_GROUPS},
    [SYSTEM_GEOMETRY_INSTANCE_ID] = {"gl_InvocationID", true, FEATURE_CORE},
    [SYSTEM_DISPATCH_THREAD_ID] = {"gl_GlobalInvocationID", false, FEATURE_CORE},
    [SYSTEM_GROUP_ID] = {"gl_WorkGroupID", false, FEATURE_CORE},
    [SYSTEM_GROUP_THREAD_ID] = {"gl_LocalInvocationID", false, FEATURE_CORE},
    [SYSTEM_GROUP_INDEX] = {"gl_LocalInvocationIndex", false, FEATURE_CORE},
    [SYSTEM_GROUP_COUNT] = {"gl_NumWorkGroups", false, FEATURE_CORE},
    [SYSTEM_IS_HELPER_LANE] = {"gl_HelperInvocation", false, FEATURE_HELPER_LANES},
    [SYSTEM_LANE_INDEX] = {"gl_SubgroupInvocationID", false, FEATURE_WAVES},
    [SYSTEM_LANE_COUNT] = {"gl_SubgroupSize", false, FEATURE_WAVES},
    [SYSTEM_WAVE_INDEX] = {"gl_SubgroupID", false, FEATURE_WAVES},
    [SYSTEM_WAVE_COUNT] = {"gl_NumSubgroups", false, FEATURE_WAVES},
};

/* Where the name depends on the stage, the direction or the API. */
static const char *special_name(const Glsl *glsl, const IrVarying *varying, bool is_output) {
    Stage stage = glsl->entry_point->stage;
    switch (varying->builtin) {
    case SYSTEM_POSITION: return stage == STAGE_PIXEL ? "gl_FragCoord" : NULL;
    case SYSTEM_VERTEX_ID: return glsl_is_vulkan(glsl) ? NULL : "gl_VertexID";
    case SYSTEM_INSTANCE_ID: return glsl_is_vulkan(glsl) ? NULL : "gl_InstanceID";
    case SYSTEM_PRIMITIVE_ID: return stage == STAGE_GEOMETRY && !is_output ? "gl_PrimitiveIDIn" : NULL;
    case SYSTEM_COVERAGE: return is_output ? NULL : "gl_SampleMaskIn";
    case SYSTEM_SHADING_RATE: return is_output ? "gl_PrimitiveShadingRateEXT" : NULL;
    case SYSTEM_BARYCENTRICS:
        return varying->interpolation & INTERPOLATE_NO_PERSPECTIVE ? "gl_BaryCoordNoPerspEXT" : NULL;
    default: return NULL;
    }
}

static const char *built_in_name(Glsl *glsl, const IrVarying *varying, bool is_output, Location location) {
    GlslFeature feature = built_ins[varying->builtin].feature;
    const char *name = special_name(glsl, varying, is_output);
    if (!built_ins[varying->builtin].name)
        glsl_refuse(glsl, location,
                    format_string(glsl->module->arena, "system value %s", system_value_name(varying->builtin)));
    glsl_require(
        glsl, feature == FEATURE_LAYERS && glsl->entry_point->stage == STAGE_VERTEX ? FEATURE_VERTEX_LAYERS : feature,
        location);
    return name ? name : built_ins[varying->builtin].name;
}

static bool differs_in_sign(SystemValue system, const IrType *type) {
    return scalar_is_integer(type->scalar) && scalar_is_signed(type->scalar) != built_ins[system].is_signed;
}

static Form system_value_form(Printer *printer, const IrValue *value) {
    Glsl *glsl = printer->state;
    SystemValue system = (SystemValue)value->immediate;
    if (system == SYSTEM_IS_HELPER_LANE && glsl->entry_point->stage != STAGE_PIXEL)
        return postfix_form("false");
    if (system == SYSTEM_IS_HELPER_LANE && glsl_is_vulkan(glsl)) {
        glsl_require(glsl, FEATURE_DEMOTION, value->location);
        return postfix_form("helperInvocationEXT()");
    }
    const char *name = built_in_name(glsl, &(IrVarying){.builtin = system}, false, value->location);
    return postfix_form(differs_in_sign(system, value->type) ? format_string(printer->arena, "$T(%s)", name) : name);
}

Form glsl_built_in_form(Printer *printer, const IrValue *value) {
    if (value->op == IR_SYSTEM_VALUE)
        return system_value_form(printer, value);
    const IrValue *root = only_follows_pointer(value) ? ir_pointer_root(value->operands[0]) : NULL;
    if (!root || root->op != IR_GLOBAL || root->global->space != SPACE_STAGE || !root->global->field.varying->builtin)
        return (Form){0};
    const IrGlobal *global = root->global;
    if (value->op == IR_ACCESS && value->operands[0] == root && global->role == ROLE_VERTEX_INPUTS)
        return postfix_form(format_string(printer->arena, "gl_in[$1].%s", glsl_use(printer->state, global)->name));
    if (value->op == IR_ACCESS || !differs_in_sign(global->field.varying->builtin, value->operands[0]->type->element))
        return (Form){0};
    return value->op == IR_LOAD ? postfix_form("$T($0)") : (Form){"$0 = int($1)", PRECEDENCE_ANY, false};
}

/* Whether it passes between two shaders. */
static bool is_linked(const Glsl *glsl, bool is_output) {
    return glsl->entry_point->stage != (is_output ? STAGE_PIXEL : STAGE_VERTEX);
}

bool glsl_check_entry_point(Glsl *glsl) {
    IrModule *module = glsl->module;
    if (module->entry_points.count != 1)
        report_fatal(module->context,
                     module->entry_points.count ? module->entry_points.items[1]->function->location : NO_LOCATION,
                     "GLSL holds exactly one entry point; choose it with '-E'");
    IrEntryPoint *entry_point = glsl->entry_point = module->entry_points.items[0];
    Stage stage = entry_point->stage;
    Location location = entry_point->function->location;
    if (stage == STAGE_COMPUTE || stage == STAGE_GEOMETRY)
        glsl_require(glsl, stage == STAGE_COMPUTE ? FEATURE_COMPUTE : FEATURE_GEOMETRY, location);
    else if (stage != STAGE_VERTEX && stage != STAGE_PIXEL)
        report_fatal(module->context, location, "%s shaders are not supported in GLSL output", stage_name(stage));
    if (glsl->options->denormals != DENORMALS_ANY)
        glsl_refuse(glsl, location, "control of denormal numbers");
    if (entry_point->attributes.flags & (STAGE_DIRECT3D_9_SEMANTICS - STAGE_EARLY_AND_LATE_TESTS))
        glsl_refuse(glsl, location, "early and late depth or stencil tests");
    Signature signature =
        glsl_has(glsl, FEATURE_VARYING_LOCATIONS) ? (Signature){0} : flatten_signature(module, entry_point);
    ARRAY_EACH (i, signature)
        glsl->states_locations |=
            is_linked(glsl, signature.items[i].is_output) && signature.items[i].varying.location != IR_UNSTATED;
    return !module->context->error_count;
}

/* Without locations, two stages are linked by these names. A semantic is the same in any case, and without its 0. */
static const char *variable_name(Printer *printer, const IrGlobal *global) {
    const Glsl *glsl = printer->state;
    const IrVarying *varying = global->field.varying;
    bool is_output = role_is_output(global->role);
    bool is_by_name = is_linked(glsl, is_output) && !glsl_has(glsl, FEATURE_VARYING_LOCATIONS);
    if (is_by_name && glsl->states_locations)
        return format_string(printer->arena, "v_location%d", varying->location);
    Text text = {.arena = printer->arena};
    text_append(&text, is_by_name ? "v_" : is_output ? "out_" : "in_");
    for (const char *letter = varying->semantic->text; *letter; letter++)
        text_append_character(&text, to_lower(*letter));
    text_append(&text, is_digit(text.bytes[text.length - 1]) ? "" : "0");
    return text_string(&text);
}

void glsl_name_stage_variables(Printer *printer) {
    Glsl *glsl = printer->state;
    ARRAY_EACH (i, glsl->entry_point->stage_globals) {
        const IrGlobal *global = glsl->entry_point->stage_globals.items[i];
        GlobalUse *use = glsl_use(glsl, global);
        if (global->role == ROLE_STREAM && global->index)
            report_fatal(glsl->module->context, global->field.location,
                         "several streams are not supported in GLSL output");
        if (!global->field.varying->builtin)
            use->name = printer_unique_name(printer, variable_name(printer, global));
        else if (use->is_used)
            use->name =
                built_in_name(glsl, global->field.varying, role_is_output(global->role), global->field.location);
    }
}

static void append_location(Glsl *glsl, Text *text, const IrGlobal *global) {
    const IrVarying *varying = global->field.varying;
    if (varying->component > 0)
        glsl_require(glsl, FEATURE_COMPONENTS, global->field.location);
    if (is_linked(glsl, role_is_output(global->role)) && !glsl_has(glsl, FEATURE_VARYING_LOCATIONS))
        return;
    text_format(text, "layout(location = %d", varying->location);
    if (varying->component > 0)
        text_format(text, ", component = %d", varying->component);
    if (varying->blend_index > 0) {
        glsl_require(glsl, FEATURE_DUAL_SOURCE, global->field.location);
        text_format(text, ", index = %d", varying->blend_index);
    }
    text_append(text, ") ");
}

static void append_interpolation(Glsl *glsl, Text *text, const IrGlobal *global) {
    unsigned interpolation = global->field.varying->interpolation;
    ScalarKind scalar = ir_type_without_arrays(global->field.type)->scalar;
    if (global->role == ROLE_VERTEX_INPUTS || !is_linked(glsl, role_is_output(global->role)))
        return;
    if (interpolation & INTERPOLATE_FLAT || !scalar_is_float(scalar) || scalar == SCALAR_F64) {
        text_append(text, "flat ");
        return;
    }
    if (interpolation & INTERPOLATE_NO_PERSPECTIVE) {
        glsl_require(glsl, FEATURE_NO_PERSPECTIVE, global->field.location);
        text_append(text, "noperspective ");
    }
    if (interpolation & INTERPOLATE_SAMPLE)
        glsl_require(glsl, FEATURE_SAMPLE_SHADING, global->field.location);
    text_append(text, interpolation & INTERPOLATE_SAMPLE     ? "sample "
                      : interpolation & INTERPOLATE_CENTROID ? "centroid "
                                                             : "");
}

static void print_variable(Printer *printer, const IrGlobal *global, const GlobalUse *use) {
    Glsl *glsl = printer->state;
    const IrType *type = global->field.type;
    Text qualifiers = {.arena = printer->arena};
    append_location(glsl, &qualifiers, global);
    if (use->is_per_vertex) {
        glsl_require(glsl, FEATURE_BARYCENTRICS, printer->location);
        text_append(&qualifiers, "pervertexEXT ");
        type = ir_type_array(printer->module, type, 3);
    } else {
        append_interpolation(glsl, &qualifiers, global);
    }
    if (type->kind == IR_TYPE_ARRAY && global->role == ROLE_INPUT && !is_linked(glsl, false))
        glsl_require(glsl, FEATURE_INPUT_ARRAYS, printer->location);
    if (role_is_output(global->role) && !is_linked(glsl, true) &&
        scalar_bits(ir_type_without_arrays(type)->scalar) == 64)
        glsl_refuse(glsl, printer->location, "64-bit colour outputs");
    text_append(&qualifiers, role_is_output(global->role) ? "out" : "in");
    printer_line(printer, NO_LOCATION, "%s %s;", text_string(&qualifiers), glsl_declarator(printer, type, use->name));
}

static void redeclare_built_in(Printer *printer, const IrGlobal *global, const char *name) {
    const IrVarying *varying = global->field.varying;
    SystemValue system = varying->builtin;
    bool is_output = role_is_output(global->role);
    if (system == SYSTEM_POSITION && is_output && varying->is_precise)
        printer_line(printer, NO_LOCATION, "invariant gl_Position;");
    if ((system == SYSTEM_CLIP_DISTANCE || system == SYSTEM_CULL_DISTANCE) && global->role != ROLE_VERTEX_INPUTS)
        printer_line(printer, NO_LOCATION, "%s %s;", is_output ? "out" : "in",
                     glsl_declarator(printer, global->field.type, name));
    if ((system == SYSTEM_DEPTH_GREATER_EQUAL || system == SYSTEM_DEPTH_LESS_EQUAL) &&
        glsl_has(printer->state, FEATURE_DEPTH_LAYOUT))
        printer_line(printer, NO_LOCATION, "layout(depth_%s) out float gl_FragDepth;",
                     system == SYSTEM_DEPTH_LESS_EQUAL ? "less" : "greater");
}

static void print_geometry_modes(Printer *printer, const StageAttributes *attributes) {
    static const char *const inputs[] = {"", "points", "lines", "triangles", "lines_adjacency", "triangles_adjacency"};
    static const char *const outputs[] = {"points", "points", "line_strip", "triangle_strip"};
    printer_line(printer, NO_LOCATION, "layout(%s, invocations = %u) in;\nlayout(%s, max_vertices = %u) out;",
                 inputs[attributes->input_primitive], attributes->instances ? attributes->instances : 1,
                 outputs[attributes->output_primitive], attributes->output_vertices);
}

static void print_modes(Printer *printer) {
    Glsl *glsl = printer->state;
    const StageAttributes *attributes = &glsl->entry_point->attributes;
    const uint32_t *size = attributes->group_size;
    Location location = glsl->entry_point->function->location;
    if (glsl->entry_point->stage == STAGE_GEOMETRY)
        print_geometry_modes(printer, attributes);
    if (glsl->entry_point->stage == STAGE_COMPUTE)
        printer_line(printer, NO_LOCATION, "layout(local_size_x = %u, local_size_y = %u, local_size_z = %u) in;",
                     size[0], size[1], size[2]);
    if (glsl->is_required[FEATURE_COMPUTE_DERIVATIVES])
        printer_line(printer, NO_LOCATION, "layout(derivative_group_%sNV) in;", size[1] % 2 ? "linear" : "quads");
    if (attributes->flags & STAGE_EARLY_DEPTH_STENCIL) {
        glsl_require(glsl, FEATURE_EARLY_TESTS, location);
        printer_line(printer, NO_LOCATION, "layout(early_fragment_tests) in;");
    }
    if (attributes->flags & STAGE_POST_DEPTH_COVERAGE) {
        glsl_require(glsl, FEATURE_POST_DEPTH_COVERAGE, location);
        printer_line(printer, NO_LOCATION, "layout(post_depth_coverage) in;");
    }
}

void glsl_print_stage(Printer *printer) {
    Glsl *glsl = printer->state;
    print_modes(printer);
    ARRAY_EACH (i, glsl->entry_point->stage_globals) {
        const IrGlobal *global = glsl->entry_point->stage_globals.items[i];
        const GlobalUse *use = glsl_use(glsl, global);
        printer->location = global->field.location;
        if (global->field.varying->builtin && use->is_used)
            redeclare_built_in(printer, global, use->name);
        else if (!global->field.varying->builtin && (use->is_used || role_is_output(global->role)))
            print_variable(printer, global, use);
    }
}
