/* The attributes and parameters of entry points. */
#include "target/hlsl/writer.h"

static const struct {
    const char *input, *topology, *stream;
} primitives[] = {
    [PRIMITIVE_POINT] = {"point", "point", "PointStream"},
    [PRIMITIVE_LINE] = {"line", "line", "LineStream"},
    [PRIMITIVE_TRIANGLE] = {"triangle", "triangle", "TriangleStream"},
    [PRIMITIVE_LINE_ADJACENT] = {"lineadj", NULL, NULL},
    [PRIMITIVE_TRIANGLE_ADJACENT] = {"triangleadj", NULL, NULL},
    [PRIMITIVE_TRIANGLE_CLOCKWISE] = {NULL, "triangle_cw", NULL},
    [PRIMITIVE_TRIANGLE_COUNTERCLOCKWISE] = {NULL, "triangle_ccw", NULL},
};

/* DXC takes those in double brackets only before the others. */
static void append_flags(Printer *printer, Text *text, uint32_t flags) {
    static const char *const names[] = {"earlydepthstencil",
                                        "WaveOpsIncludeHelperLanes",
                                        "post_depth_coverage",
                                        "early_and_late_tests",
                                        "depth_unchanged",
                                        "stencil_ref_unchanged_front",
                                        "stencil_ref_greater_equal_front",
                                        "stencil_ref_less_equal_front",
                                        "stencil_ref_unchanged_back",
                                        "stencil_ref_greater_equal_back",
                                        "stencil_ref_less_equal_back"};
    for (size_t bit = COUNT_OF(names); bit--;) {
        if (!(flags >> bit & 1))
            continue;
        if (1u << bit < STAGE_POST_DEPTH_COVERAGE)
            text_format(text, "[%s]\n", names[bit]);
        else
            text_append(text, hlsl_vulkan_attribute(printer, "%s", names[bit]));
    }
}

static void append_group_attributes(Text *text, const StageAttributes *attributes) {
    const uint32_t *size = attributes->group_size, *wave = attributes->wave_size;
    text_format(text, "[numthreads(%u, %u, %u)]\n", size[0], size[1], size[2]);
    if (wave[0] && (!wave[1] || wave[1] == wave[0]))
        text_format(text, "[WaveSize(%u)]\n", wave[0]);
    else if (wave[0])
        text_format(text, wave[2] ? "[WaveSize(%u, %u, %u)]\n" : "[WaveSize(%u, %u)]\n", wave[0], wave[1], wave[2]);
}

static void append_hull_attributes(Printer *printer, Text *text, const IrEntryPoint *entry_point) {
    static const char *const partitionings[] = {NULL, "integer", "pow2", "fractional_odd", "fractional_even"};
    const StageAttributes *attributes = &entry_point->attributes;
    if (attributes->partitioning)
        text_format(text, "[partitioning(\"%s\")]\n", partitionings[attributes->partitioning]);
    text_format(text, "[outputcontrolpoints(%u)]\n", attributes->output_vertices);
    if (entry_point->patch_function)
        text_format(text, "[patchconstantfunc(\"%s\")]\n", printer_function_name(printer, entry_point->patch_function));
    Number factor = number_from_double(SCALAR_F32, attributes->maximum_tessellation);
    if (factor)
        text_format(text, "[maxtessfactor(%s)]\n", printer_number(printer, SCALAR_F32, factor, "").pattern);
}

static void append_attributes(Printer *printer, Text *text, const IrEntryPoint *entry_point) {
    static const char *const domains[] = {NULL, "isoline", "tri", "quad"};
    const StageAttributes *attributes = &entry_point->attributes;
    Stage stage = entry_point->stage;
    append_flags(printer, text, attributes->flags);
    if (!printer->options->entry || stage_is_ray_tracing(stage))
        text_format(text, "[shader(\"%s\")]\n", stage_name(stage));
    if (stage_has_thread_groups(stage))
        append_group_attributes(text, attributes);
    if (attributes->domain)
        text_format(text, "[domain(\"%s\")]\n", domains[attributes->domain]);
    if (stage == STAGE_HULL)
        append_hull_attributes(printer, text, entry_point);
    if (stage != STAGE_GEOMETRY && attributes->output_primitive)
        text_format(text, "[outputtopology(\"%s\")]\n", primitives[attributes->output_primitive].topology);
    if (stage == STAGE_GEOMETRY)
        text_format(text, "[maxvertexcount(%u)]\n", attributes->output_vertices);
    if (attributes->instances > 1)
        text_format(text, "[instance(%u)]\n", attributes->instances);
    const IrString *signature = &entry_point->root_signature;
    if (signature->text)
        text_format(text, "[RootSignature(%s)]\n", printer_quote(printer, signature->text, strlen(signature->text)));
}

static const char *typed_parameter(Printer *printer, const IrEntryPoint *entry_point, const IrGlobal *global) {
    static const char *const directions[] = {[ROLE_INPUT] = "",
                                             [ROLE_OUTPUT] = "out ",
                                             [ROLE_PATCH_INPUT] = "",
                                             [ROLE_PATCH_OUTPUT] = "out ",
                                             [ROLE_MESH_VERTICES] = "out vertices ",
                                             [ROLE_MESH_PRIMITIVES] = "out primitives ",
                                             [ROLE_MESH_INDICES] = "out indices ",
                                             [ROLE_MESH_PAYLOAD] = "in payload ",
                                             [ROLE_RAY_PAYLOAD] = "inout ",
                                             [ROLE_CALLABLE_DATA] = "inout ",
                                             [ROLE_HIT_ATTRIBUTES] = ""};
    const IrType *type = global->field.type;
    const char *name = printer_parameter_name(printer, global);
    if (global->role == ROLE_STREAM)
        return format_string(printer->arena, "inout %s<%s> %s",
                             primitives[entry_point->attributes.output_primitive].stream, printer_type(printer, type),
                             name);
    if (directions[global->role])
        return format_string(printer->arena, "%s%s", directions[global->role],
                             hlsl_field_declaration(printer, &global->field, name));
    if (entry_point->stage == STAGE_GEOMETRY)
        return format_string(printer->arena, "%s %s", primitives[entry_point->attributes.input_primitive].input,
                             hlsl_field_declaration(printer, &global->field, name));
    bool is_input = entry_point->stage == STAGE_HULL && global->role == ROLE_VERTEX_INPUTS;
    return format_string(printer->arena, "%sPatch<%s, %u> %s", is_input ? "Input" : "const Output",
                         printer_type(printer, type->element), type->count, name);
}

/* A hull shader's list has its own globals first, and each of its functions may see the input patch. */
static uint32_t count_own_globals(const IrEntryPoint *entry_point) {
    bool has_patch = false;
    for (uint32_t i = 0; entry_point->patch_function && i < entry_point->stage_globals.count; i++) {
        const IrGlobal *global = entry_point->stage_globals.items[i];
        if (global->role > ROLE_VERTEX_INPUTS || (global->role == ROLE_VERTEX_INPUTS && has_patch))
            return i;
        if (global->is_result)
            return i + 1;
        has_patch |= global->role == ROLE_VERTEX_INPUTS;
    }
    return entry_point->stage_globals.count;
}

const char *hlsl_entry_point_heading(Printer *printer, const IrEntryPoint *entry_point, const IrFunction *function) {
    Text text = {.arena = printer->arena}, parameters = {.arena = printer->arena};
    bool is_own = function == entry_point->function;
    uint32_t own_count = count_own_globals(entry_point);
    const IrField *result = NULL;
    for (uint32_t i = is_own ? 0 : own_count; i < (is_own ? own_count : entry_point->stage_globals.count); i++) {
        const IrGlobal *global = entry_point->stage_globals.items[i];
        if (global->is_result)
            result = &global->field;
        else
            text_format(&parameters, "%s%s%s%s%s", parameters.length ? ", " : "",
                        hlsl_varying_attributes(printer, &global->field),
                        hlsl_varying_modifiers(printer, &global->field), typed_parameter(printer, entry_point, global),
                        hlsl_semantic(printer, &global->field));
    }
    text_append(&text, result ? hlsl_varying_attributes(printer, result) : "");
    if (is_own)
        append_attributes(printer, &text, entry_point);
    bool is_row_major = result && result->type->kind == IR_TYPE_MATRIX && result->order == ORDER_ROW_MAJOR;
    text_format(&text, "%s%s%s %s(%s)%s", result ? hlsl_varying_modifiers(printer, result) : "",
                is_row_major ? "row_major " : "", printer_type(printer, function->result),
                printer_function_name(printer, function), text_string(&parameters),
                result ? hlsl_semantic(printer, result) : "");
    return text_string(&text);
}
