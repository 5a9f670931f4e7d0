/* GLSL as a dialect of the shared printer, its globals, and the order of what is printed. */
#include "layout/texels.h"
#include "target/glsl/target.h"

static bool has_invariant_position(const Glsl *glsl) {
    ARRAY_EACH (i, glsl->entry_point->stage_globals) {
        const IrGlobal *global = glsl->entry_point->stage_globals.items[i];
        if (global->field.varying->builtin == SYSTEM_POSITION && global->field.varying->is_precise &&
            global->role != ROLE_INPUT)
            return true;
    }
    return false;
}

/* Where `precise` is lacking, `invariant` serves its usual purpose. */
static const char *precise_qualifier(Glsl *glsl, Location location) {
    if (!glsl_has(glsl, FEATURE_PRECISE) && has_invariant_position(glsl))
        return "";
    glsl_require(glsl, FEATURE_PRECISE, location);
    return "precise ";
}

static const char *declaration(Printer *printer, const IrValue *value, const IrType *type, const char *name) {
    bool is_reference = type->kind == IR_TYPE_POINTER;
    type = is_reference ? type->element : type;
    const char *qualifier = is_reference              ? "inout "
                            : value->op == IR_PRECISE ? precise_qualifier(printer->state, printer->location)
                                                      : "";
    bool is_short =
        glsl_is_embedded(printer->state) && scalar_is_minimum_precision(ir_type_without_arrays(type)->scalar);
    const char *declarator = glsl_declarator(printer, type, name);
    return *qualifier || is_short
               ? format_string(printer->arena, "%s%s%s", qualifier, is_short ? "mediump " : "", declarator)
               : declarator;
}

static const char *heading(Printer *printer, const IrFunction *function) {
    Glsl *glsl = printer->state;
    if (function->is_imported)
        glsl_refuse(glsl, function->location, "imported functions");
    if (function != glsl->entry_point->function) {
        const char *result = printer_type(printer, function->result), *name = printer_function_name(printer, function);
        return format_string(printer->arena, "%s %s(%s)", result, name, printer_parameters(printer, function));
    }
    if (!printer->options->vulkan.reconverges_maximally)
        return "void main()";
    glsl_require(glsl, FEATURE_RECONVERGENCE, function->location);
    return "void main() [[maximally_reconverges]]";
}

static const char *hint(Printer *printer, const IrValue *control) {
    const char *text = control->flags & IR_FLAG_UNROLL        ? "[[unroll]]"
                       : control->flags & IR_FLAG_KEEP_LOOP   ? "[[dont_unroll]]"
                       : control->flags & IR_FLAG_FLATTEN     ? "[[flatten]]"
                       : control->flags & IR_FLAG_KEEP_BRANCH ? "[[dont_flatten]]"
                                                              : NULL;
    if (!text || !glsl_has(printer->state, FEATURE_HINTS))
        return NULL;
    glsl_require(printer->state, FEATURE_HINTS, control->location);
    return text;
}

static const Dialect dialect = {.name = "GLSL",
                                .reserved_words = glsl_reserved_words,
                                .type = glsl_type,
                                .form = glsl_form,
                                .heading = heading,
                                .numbers_files = true,
                                .longest_name = 1000, /* A token has at most 1,024 characters. */
                                .is_reserved = glsl_is_reserved,
                                .declaration = declaration,
                                .placement = glsl_placement,
                                .hint = hint};

/* Its layout qualifiers, which may be none. */
static const char *binding_of(Printer *printer, const IrGlobal *resource) {
    const IrBinding *binding = &resource->binding;
    if (binding->flags & BINDING_PUSH_CONSTANT)
        return "push_constant";
    if (!glsl_has(printer->state, FEATURE_BINDINGS))
        return "";
    Text text = {.arena = printer->arena};
    if (glsl_is_vulkan(printer->state))
        text_format(&text, "set = %d, ", binding->vulkan_set);
    text_format(&text, "binding = %d", binding->vulkan_binding);
    if (resource_of(resource).shape == SHAPE_SUBPASS)
        text_format(&text, ", input_attachment_index = %d", binding->input_attachment);
    return text_string(&text);
}

static const char *format_qualifier(Printer *printer, ImageFormat format) {
    const char *name = image_format_name(format), *signed_part = strstr(name, "snorm");
    if (signed_part)
        return format_string(printer->arena, "%.*s_snorm", (int)(signed_part - name), name);
    return format == FORMAT_R11G11B10F  ? "r11f_g11f_b10f"
           : format == FORMAT_RGB10A2   ? "rgb10_a2"
           : format == FORMAT_RGB10A2UI ? "rgb10_a2ui"
                                        : name;
}

static void append_image_qualifiers(Printer *printer, Text *text, const IrGlobal *image) {
    Glsl *glsl = printer->state;
    const GlobalUse *use = glsl_use(glsl, image);
    ImageFormat format = image_format_of(printer->options, image);
    bool is_word = format == FORMAT_R32F || format == FORMAT_R32I || format == FORMAT_R32UI;
    bool is_basic = is_word || (format >= FORMAT_RGBA32F && format <= FORMAT_RGBA8SNORM) ||
                    (format >= FORMAT_RGBA32I && format <= FORMAT_RGBA8I) ||
                    (format >= FORMAT_RGBA32UI && format <= FORMAT_RGBA8UI);
    glsl_require(glsl,
                 is_basic                         ? FEATURE_IMAGES
                 : glsl_has(glsl, FEATURE_IMAGES) ? FEATURE_IMAGE_FORMATS
                                                  : FEATURE_IMAGES,
                 printer->location);
    if (use->is_read && use->is_written && !is_word && glsl_has(glsl, FEATURE_IMAGES))
        glsl_require(glsl, FEATURE_IMAGE_UPDATES, printer->location);
    if (format == FORMAT_UNKNOWN && use->is_read)
        glsl_require(glsl, FEATURE_UNFORMATTED_READS, printer->location);
    if (format != FORMAT_UNKNOWN)
        text_format(text, "layout(%s) ", format_qualifier(printer, format));
    text_append(text, image->binding.flags & BINDING_COHERENT ? "coherent " : "");
    text_append(text, !use->is_read ? "writeonly " : !use->is_written ? "readonly " : "");
}

static const char *handle_declaration(Printer *printer, const IrGlobal *global, const char *binding) {
    const IrType *type = ir_type_without_arrays(global->field.type);
    Text text = {.arena = printer->arena};
    if (*binding)
        text_format(&text, "layout(%s) ", binding);
    if (type->resource.kind <= RESOURCE_SAMPLED_TEXTURE)
        check_texture(printer->module->context, printer->options, global);
    if (type->resource.flags & RESOURCE_WRITABLE)
        append_image_qualifiers(printer, &text, global);
    text_format(&text, "uniform %s%s", glsl_is_embedded(printer->state) ? "highp " : "", printer_type(printer, type));
    return text_string(&text);
}

static void print_resource(Printer *printer, const IrGlobal *global, const char *name) {
    const IrType *type = global->field.type;
    if (resource_of(global).flags & RESOURCE_RASTERIZER_ORDERED)
        report_fatal(printer->module->context, printer->location,
                     "rasterizer-ordered views are not supported in GLSL output");
    if (global->binding.flags & BINDING_SHADER_RECORD)
        glsl_refuse(printer->state, printer->location, "shader records in this stage");
    bool is_array = type->kind == IR_TYPE_ARRAY;
    if (is_array && !type->count)
        glsl_require(printer->state, FEATURE_UNBOUNDED, printer->location);
    const char *start = (is_buffer_kind(resource_of(global).kind) ? glsl_block : handle_declaration)(
        printer, global, binding_of(printer, global));
    printer_line(printer, NO_LOCATION,
                 !is_array     ? "%s %s;"
                 : type->count ? "%s %s[%u];"
                               : "%s %s[];",
                 start, name, type->count);
}

/* OpenGL has no specialization, so such a constant keeps its default there. */
static void print_variable(Printer *printer, const IrGlobal *global, const char *name) {
    const char *storage = global->space == SPACE_GROUP_SHARED ? "shared "
                          : global->space == SPACE_PRIVATE    ? ""
                                                              : "const ";
    if (global->space == SPACE_SPECIALIZATION && glsl_is_vulkan(printer->state)) {
        storage = format_string(printer->arena, "layout(constant_id = %u) const ", global->index);
        if (!printer_is_new(printer, storage))
            glsl_refuse(printer->state, printer->location, "specialization constants that share an ID");
    }
    const char *declarator = glsl_declarator(printer, global->field.type, name);
    printer_line(printer, NO_LOCATION, "%s%s%s%s;", storage, declarator, global->initializer ? " = " : "",
                 global->initializer ? glsl_initializer(printer, global->initializer) : "");
}

static IrGlobalList used_globals(Glsl *glsl) {
    IrGlobalList used = {0};
    ARRAY_EACH (i, glsl->module->globals) {
        IrGlobal *global = glsl->module->globals.items[i];
        if (global->space != SPACE_STAGE && glsl_use(glsl, global)->is_used)
            ARRAY_PUSH(glsl->module->arena, used, global);
    }
    return used;
}

/* What a host binds by comes first. A buffer's block has the name from the source, and its instance another. */
static void give_names(Printer *printer, IrGlobalList globals) {
    printer_unique_name(printer, "main");
    glsl_name_stage_variables(printer);
    ARRAY_EACH (i, globals)
        if (globals.items[i]->space == SPACE_RESOURCE)
            globals.items[i]->binding.symbol = printer_unique_name(printer, globals.items[i]->field.name->text);
    ARRAY_EACH (i, globals) {
        const IrGlobal *global = globals.items[i];
        bool is_handle = global->space == SPACE_RESOURCE && !is_buffer_kind(resource_of(global).kind);
        glsl_use(printer->state, global)->name =
            is_handle ? global->binding.symbol : printer_global_name(printer, global);
    }
}

Text glsl_print_module(Glsl *glsl) {
    IrModule *module = glsl->module;
    IrGlobalList globals = used_globals(glsl);
    Printer printer;
    printer_start(&printer, &dialect, glsl, module, glsl->options);
    give_names(&printer, globals);
    glsl_print_stage(&printer);
    ARRAY_EACH (i, globals) {
        const IrGlobal *global = globals.items[i];
        printer.location = global->field.location;
        if (global->space == SPACE_INLINE)
            glsl_refuse(glsl, printer.location, "inline SPIR-V");
        (global->space == SPACE_RESOURCE ? print_resource : print_variable)(&printer, global,
                                                                            glsl_use(glsl, global)->name);
    }
    printer_line(&printer, NO_LOCATION, "%s", "");
    ARRAY_EACH (i, module->functions)
        printer_function(&printer, module->functions.items[i]);
    Text text = {.arena = module->arena}, body = printer_finish(&printer);
    glsl_append_preamble(glsl, &text);
    text_append_bytes(&text, body.bytes, body.length);
    return text;
}
