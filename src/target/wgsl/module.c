/* WGSL as a dialect of the shared printer: declarations, and the order of what is printed. */
#include "analysis/memory.h"
#include "ir/walk.h"
#include "shader/wgsl_words.h"
#include "target/wgsl/writer.h"

const char *wgsl_stage_name(Stage stage) {
    return stage == STAGE_PIXEL                              ? "fragment"
           : stage == STAGE_VERTEX || stage == STAGE_COMPUTE ? stage_name(stage)
                                                             : NULL;
}

static const char *built_in_attributes(Printer *printer, const IrField *field, Stage stage, bool is_output) {
    SystemValue system = field->varying->builtin;
    const WgslBuiltIn *built_in = wgsl_built_in(system);
    if (!((is_output ? built_in->output_stages : built_in->input_stages) & STAGE_BIT(stage))) {
        const char *name =
            system_value_semantic(system) ? system_value_semantic(system) : system_value_vulkan_name(system);
        wgsl_refuse(printer->module, field->location,
                    format_string(printer->arena, "'%s' %s a %s shader", name ? name : system_value_name(system),
                                  is_output ? "output from" : "input to", wgsl_stage_name(stage)));
    }
    ((Writer *)printer->state)->extensions |= built_in->extension;
    return format_string(printer->arena, "@builtin(%s) %s", built_in->name,
                         system == SYSTEM_POSITION && field->varying->is_precise ? "@invariant " : "");
}

static const char *interpolation_attribute(Printer *printer, const IrField *field) {
    unsigned mode = field->varying->interpolation;
    if (mode & INTERPOLATE_FLAT || !scalar_is_float(field->type->scalar))
        return "@interpolate(flat) ";
    if (!(mode & ~(unsigned)INTERPOLATE_LINEAR))
        return "";
    return format_string(printer->arena, "@interpolate(%s%s) ",
                         mode & INTERPOLATE_NO_PERSPECTIVE ? "linear" : "perspective",
                         mode & INTERPOLATE_SAMPLE     ? ", sample"
                         : mode & INTERPOLATE_CENTROID ? ", centroid"
                                                       : "");
}

const char *wgsl_varying_attributes(Printer *printer, const IrField *field, Stage stage, bool is_output) {
    const IrVarying *varying = field->varying;
    printer->location = field->location;
    if (varying->builtin)
        return built_in_attributes(printer, field, stage, is_output);
    const char *rest = (stage == STAGE_VERTEX) == is_output ? interpolation_attribute(printer, field) : "";
    if (stage == STAGE_PIXEL && is_output && varying->blend_index != IR_UNSTATED) {
        ((Writer *)printer->state)->extensions |= EXTENSION_DUAL_SOURCE_BLENDING;
        rest = format_string(printer->arena, "@blend_src(%d) ", varying->blend_index);
    }
    return format_string(printer->arena, "@location(%d) %s", varying->location, rest);
}

static const char *stage_attributes(Printer *printer, const IrEntryPoint *entry_point) {
    const uint32_t *size = entry_point->attributes.group_size, *waves = entry_point->attributes.wave_size;
    Text text = {.arena = printer->arena};
    text_format(&text, "@%s", wgsl_stage_name(entry_point->stage));
    if (entry_point->stage == STAGE_COMPUTE)
        text_format(&text, " @workgroup_size(%u, %u, %u)", size[0], size[1], size[2]);
    if (waves[0]) {
        uint32_t wanted = waves[2] ? waves[2] : waves[0];
        if (size[0] % wanted)
            wgsl_refuse(printer->module, printer->location, "wave size that does not divide the width of the group");
        ((Writer *)printer->state)->extensions |= EXTENSION_SUBGROUPS | EXTENSION_SUBGROUP_SIZE_CONTROL;
        text_format(&text, " @subgroup_size(%u)", wanted);
    }
    return format_string(printer->arena, "%s\n", text_string(&text));
}

/* An input that is not read is left out, unless it makes the shader run for each sample. */
static const char *entry_parameters(Printer *printer, const IrEntryPoint *entry_point) {
    Text text = {.arena = printer->arena};
    ARRAY_EACH (i, entry_point->stage_globals) {
        const IrGlobal *input = entry_point->stage_globals.items[i];
        const IrVarying *varying = input->field.varying;
        if (!wgsl_use_of(printer, input)->is_used && varying->builtin != SYSTEM_SAMPLE_INDEX &&
            !(varying->interpolation & INTERPOLATE_SAMPLE))
            continue;
        const char *attributes = wgsl_varying_attributes(printer, &input->field, entry_point->stage, false);
        const char *type = printer_type(printer, input->field.type);
        text_format(&text, "%s\n    %s%s: %s", text.length ? "," : "", attributes,
                    printer_parameter_name(printer, input), type);
    }
    text_append(&text, text.length ? "\n" : "");
    return text_string(&text);
}

static const char *heading(Printer *printer, const IrFunction *function) {
    Writer *writer = printer->state;
    const IrEntryPoint *entry_point = map_get(&writer->entry_points, function->id);
    const char *attributes = entry_point ? stage_attributes(printer, entry_point) : "";
    const char *result = function->result->kind == IR_TYPE_VOID ? "" : printer_type(printer, function->result);
    writer->is_in_heading = true;
    const char *parameters =
        entry_point ? entry_parameters(printer, entry_point) : printer_parameters(printer, function);
    writer->is_in_heading = false;
    return format_string(printer->arena, "%sfn %s(%s)%s%s", attributes, printer_function_name(printer, function),
                         parameters, *result ? " -> " : "", result);
}

/* Of what is not in a buffer. */
static const char *variable_type(Printer *printer, const IrType *type) {
    for (const IrType *array = type; array->kind == IR_TYPE_ARRAY; array = array->element)
        if (array->count > UINT16_MAX)
            wgsl_refuse(printer->module, printer->location,
                        "arrays of more than 65535 elements outside storage buffers");
    return printer_type(printer, type);
}

static const char *declaration(Printer *printer, const IrValue *value, const IrType *type, const char *name) {
    IrOp op = value->op;
    bool is_parameter = ((Writer *)printer->state)->is_in_heading;
    if (op != IR_VARIABLE && op != IR_PARAMETER && op != IR_RESULT && op != IR_INSERT && op != IR_INSERT_DYNAMIC)
        return format_string(printer->arena, "let %s", name);
    if (type->kind == IR_TYPE_POINTER)
        printer_set_place(printer, value, format_string(printer->arena, "(*%s)", name));
    return format_string(printer->arena, "%s%s: %s", is_parameter ? "" : "var ", name, variable_type(printer, type));
}

/* WGSL has no hints, but this sees each control instruction. A browser need not take more than 127 levels of braces,
 * and counts some twice. */
static const char *check_depth(Printer *printer, const IrValue *control) {
    enum { DEEPEST_NESTING = 60 };
    if (printer->depth > DEEPEST_NESTING)
        wgsl_refuse(printer->module, control->location, "statements that are nested this deeply");
    return NULL;
}

static const Dialect dialect = {.name = "WGSL",
                                .reserved_words = wgsl_keywords,
                                .has_wgsl_syntax = true,
                                .type = wgsl_type,
                                .form = wgsl_form,
                                .heading = heading,
                                .is_reserved = wgsl_is_reserved,
                                .is_predeclared = wgsl_is_predeclared,
                                .declaration = declaration,
                                .placement = wgsl_placement,
                                .hint = check_depth};

static void note_handle(Writer *writer, const IrValue *user, const IrGlobal *global) {
    GlobalUse *use = &writer->uses[global->id];
    if (user->op == IR_BUFFER_POINTER)
        use->contents = user->type->element;
    use->is_compared |=
        (user->op == IR_SAMPLE || user->op == IR_GATHER) && !ir_is_absent(user->operands[TEXTURE_COMPARE]);
    use->is_read |= user->op == IR_TEXTURE_LOAD;
    use->is_written |= user->op == IR_TEXTURE_STORE;
    writer->has_texture_barriers |= use->is_read && use->is_written;
}

static void note_instruction(void *state, IrValue *instruction) {
    Writer *writer = state;
    IrOp op = instruction->op;
    writer->takes_derivatives |=
        op == IR_DERIVATIVE_X || op == IR_DERIVATIVE_Y || (op == IR_SAMPLE && ir_takes_derivatives(instruction));
    writer->has_subgroup_operations |= op >= IR_WAVE_IS_FIRST_LANE && op <= IR_QUAD_ALL;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const IrValue *operand = instruction->operands[i];
        if (operand->op == IR_GLOBAL && !writer->uses[operand->global->id].is_used) {
            writer->uses[operand->global->id].is_used = true;
            writer->uses[operand->global->id].location = instruction->location;
        }
        if (operand->type->kind == IR_TYPE_RESOURCE && handle_global(operand))
            note_handle(writer, instruction, handle_global(operand));
    }
}

static void print_binding(Printer *printer, const IrBinding *binding, int offset, const char *space, const char *name,
                          const char *type) {
    printer_line(printer, NO_LOCATION, "@group(%u) @binding(%u) var%s %s: %s;", (unsigned)binding->vulkan_set,
                 (unsigned)binding->vulkan_binding + (unsigned)offset, space, name, type);
}

/* A WGSL module states what the others leave to be seen from the code. */
static void keep_stated_uses(GlobalUse *use, const IrGlobal *global) {
    const IrType *type = global->field.type;
    use->is_compared |= type->resource.kind == RESOURCE_TEXTURE && type->element->kind == IR_TYPE_SCALAR;
    use->is_read = !(global->binding.flags & BINDING_WRITE_ONLY);
    use->is_written = !(global->binding.flags & BINDING_READ_ONLY);
}

static void print_resource(Printer *printer, const IrGlobal *global, const char *name) {
    GlobalUse *use = wgsl_use_of(printer, global);
    const IrType *type = global->field.type;
    if (printer->options->language == LANGUAGE_WGSL)
        keep_stated_uses(use, global);
    const char *sampler =
        use->is_compared || type->resource.flags & RESOURCE_COMPARISON ? "sampler_comparison" : "sampler";
    if (global->binding.flags & BINDING_PUSH_CONSTANT) {
        printer_line(printer, NO_LOCATION, "var<immediate> %s: %s;", name, printer_type(printer, use->contents));
    } else if (use->contents) {
        const char *space = type->resource.kind == RESOURCE_CONSTANT_BUFFER ? "<uniform>"
                            : resource_is_read_only(type)                   ? "<storage>"
                                                                            : "<storage, read_write>";
        print_binding(printer, &global->binding, 0, space, name, printer_type(printer, use->contents));
    } else {
        print_binding(printer, &global->binding, 0, "", name,
                      type->resource.kind == RESOURCE_SAMPLER ? sampler : wgsl_texture_type(printer, global));
    }
    if (type->resource.kind == RESOURCE_SAMPLED_TEXTURE) {
        use->sampler = printer_unique_name(printer, format_string(printer->arena, "%s_sampler", name));
        print_binding(printer, &global->binding, SAMPLER_BINDING_OFFSET, "", use->sampler, sampler);
    }
}

static void print_global(Printer *printer, const IrGlobal *global) {
    static const char *const keywords[] = {
        [SPACE_PRIVATE] = "var<private>", [SPACE_CONSTANT] = "const", [SPACE_GROUP_SHARED] = "var<workgroup>"};
    const char *name = printer_global_name(printer, global);
    printer->location = global->field.location ? global->field.location : wgsl_use_of(printer, global)->location;
    if (global->space == SPACE_RESOURCE) {
        print_resource(printer, global, name);
        return;
    }
    if (global->space == SPACE_INLINE)
        wgsl_refuse(printer->module, printer->location, "inline SPIR-V");
    bool is_override = global->space == SPACE_SPECIALIZATION;
    if (is_override && (global->index > UINT16_MAX || !wgsl_is_finite(global->initializer)))
        wgsl_refuse(printer->module, printer->location, "overrides that have an id above 65535 or are not finite");
    const char *type = variable_type(printer, global->field.type);
    const char *value = global->initializer ? printer_expression(printer, global->initializer, PRECEDENCE_ANY) : "";
    printer_line(printer, NO_LOCATION, "%s %s: %s%s%s;",
                 is_override ? format_string(printer->arena, "@id(%u) override", global->index)
                             : keywords[global->space],
                 name, type, *value ? " = " : "", value);
}

/* The source's language has no rule on where derivatives and wave operations may be, or has checked it already. */
static void append_directives(Text *text, const Writer *writer) {
    static const char *const extensions[] = {
        "f16", "subgroups", "clip_distances", "dual_source_blending", "primitive_index", "subgroup_size_control"};
    text_append(text, "// WGSL, written by Refract.\n");
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if ((writer->extensions | (writer->has_subgroup_operations ? EXTENSION_SUBGROUPS : 0)) >> i & 1)
            text_format(text, "enable %s;\n", extensions[i]);
    if (writer->takes_derivatives)
        text_append(text, "diagnostic(off, derivative_uniformity);\n");
    if (writer->has_subgroup_operations)
        text_append(text, "diagnostic(off, subgroup_uniformity);\n");
}

Text wgsl_print_module(IrModule *module, const Options *options) {
    Writer writer = {.uses = NEW_ARRAY(module->arena, GlobalUse, module->global_count), .layouts.module = module};
    Options without_lines = *options;
    without_lines.omits_line_directives = true;
    Printer printer;
    printer_start(&printer, &dialect, &writer, module, &without_lines);
    wgsl_check_barriers(module);
    ARRAY_EACH (i, module->entry_points) {
        IrEntryPoint *entry_point = module->entry_points.items[i];
        map_put(module->arena, &writer.entry_points, entry_point->function->id, entry_point);
        map_put(module->arena, &writer.outputs, entry_point->function->result->id, entry_point);
        entry_point->name = wgsl_name(module, printer_function_name(&printer, entry_point->function));
    }
    ARRAY_EACH (i, module->functions)
        ir_walk(&module->functions.items[i]->body, note_instruction, &writer);
    ARRAY_EACH (i, module->globals)
        if (writer.uses[module->globals.items[i]->id].is_used && module->globals.items[i]->space != SPACE_STAGE)
            print_global(&printer, module->globals.items[i]);
    if (printer.code.length)
        printer_line(&printer, NO_LOCATION, "%s", "");
    ARRAY_EACH (i, module->functions)
        printer_function_name(&printer, module->functions.items[i]);
    ARRAY_EACH (i, module->functions)
        printer_function(&printer, module->functions.items[i]);
    Text text = {.arena = module->arena}, body = printer_finish(&printer);
    append_directives(&text, &writer);
    text_format(&text, "\n%s", text_string(&body));
    return text;
}
