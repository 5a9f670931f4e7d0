/* HLSL as a dialect of the shared printer, and the order of what is printed. */
#include "ir/walk.h"
#include "target/hlsl/writer.h"

const char *hlsl_helper_name(Printer *printer, const char *wanted, bool *is_new) {
    Map *names = &((Writer *)printer->state)->helper_names;
    uint64_t key = (uintptr_t)name_from(&printer->module->context->names, wanted);
    *is_new = !map_get(names, key);
    if (*is_new)
        map_put(printer->arena, names, key, (void *)printer_unique_name(printer, wanted));
    return map_get(names, key);
}

static const char *declaration(Printer *printer, const IrValue *value, const IrType *type, const char *name) {
    const char *modifier = type->kind == IR_TYPE_POINTER ? "inout " : value->op == IR_PRECISE ? "precise " : "";
    return format_string(printer->arena, "%s%s", modifier,
                         hlsl_declarator(printer, type->kind == IR_TYPE_POINTER ? type->element : type, name));
}

static const char *heading(Printer *printer, const IrFunction *function) {
    const IrEntryPoint *entry_point = map_get(&((Writer *)printer->state)->entry_points, function->id);
    if (entry_point)
        return hlsl_entry_point_heading(printer, entry_point, function);
    const char *result = printer_type(printer, function->result);
    return format_string(printer->arena, "%s%s %s(%s)", function->is_exported ? "export " : "", result,
                         printer_function_name(printer, function), printer_parameters(printer, function));
}

static const char *hint(Printer *printer, const IrValue *control) {
    uint32_t count = control->control->unroll_count;
    if (control->flags & IR_FLAG_UNROLL)
        return count ? format_string(printer->arena, "[unroll(%u)]", count) : "[unroll]";
    if (control->flags & IR_FLAG_KEEP_LOOP)
        return "[loop]";
    return control->flags & IR_FLAG_FLATTEN ? "[flatten]" : control->flags & IR_FLAG_KEEP_BRANCH ? "[branch]" : NULL;
}

static const Dialect dialect = {.name = "HLSL",
                                .reserved_words = hlsl_reserved_words,
                                .type = hlsl_type,
                                .form = hlsl_form,
                                .heading = heading,
                                .is_reserved = hlsl_is_reserved,
                                .declaration = declaration,
                                .placement = hlsl_placement,
                                .hint = hint};

/* What must be known before the first name is given out. */
typedef struct Survey {
    Writer *writer;
    Arena *arena;
    bool has_operation[IR_OP_COUNT];
} Survey;

static void note_instruction(void *state, IrValue *instruction) {
    Survey *survey = state;
    survey->has_operation[instruction->op] = true;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i]->op == IR_GLOBAL)
            survey->writer->is_used[instruction->operands[i]->global->id] = true;
}

static void note_entry_point(const Survey *survey, IrEntryPoint *entry_point) {
    map_put(survey->arena, &survey->writer->entry_points, entry_point->function->id, entry_point);
    if (entry_point->patch_function)
        map_put(survey->arena, &survey->writer->entry_points, entry_point->patch_function->id, entry_point);
}

/* The user's names give way only to the built-in functions that the code may call. */
static void give_names(Printer *printer, const Survey *survey) {
    static const char *const always_taken[] = {"asint",   "asuint",   "asfloat",   "asdouble",
                                               "asint16", "asuint16", "asfloat16", "fma"};
    IrModule *module = printer->module;
    ARRAY_EACH (i, module->entry_points)
        printer_function_name(printer, module->entry_points.items[i]->function);
    for (size_t i = 0; i < COUNT_OF(always_taken); i++)
        printer_unique_name(printer, always_taken[i]);
    for (IrOp op = 0; op < IR_OP_COUNT; op++)
        if (survey->has_operation[op] && hlsl_function_of(op))
            printer_unique_name(printer, hlsl_function_of(op));
    if (module->has_subgroup_matrices) {
        printer_unique_name(printer, "dx");
        printer_unique_name(printer, "hlsl");
    }
    hlsl_name_globals(printer);
    ARRAY_EACH (i, module->functions) {
        const IrFunction *function = module->functions.items[i];
        if (!function->is_exported && !function->is_imported && hlsl_is_built_in_function(function->name))
            printer_unique_name(printer, function->name->text);
        printer_function_name(printer, function);
    }
}

Text hlsl_print_module(IrModule *module, const Options *options) {
    Writer writer = {.is_used = NEW_ARRAY(module->arena, bool, module->global_count)};
    Survey survey = {.writer = &writer, .arena = module->arena};
    ARRAY_EACH (i, module->functions)
        ir_walk(&module->functions.items[i]->body, note_instruction, &survey);
    ARRAY_EACH (i, module->entry_points)
        note_entry_point(&survey, module->entry_points.items[i]);
    Printer printer;
    printer_start(&printer, &dialect, &writer, module, options);
    give_names(&printer, &survey);
    hlsl_print_globals(&printer);
    ARRAY_EACH (i, module->functions)
        printer_function(&printer, module->functions.items[i]);
    Text text = {.arena = module->arena}, body = printer_finish(&printer);
    text_append(&text, "// HLSL 2021, written by Refract.\n");
    if (writer.has_vulkan_attributes) /* They mean nothing to Direct3D, and DXC would warn of each. */
        text_append(&text, "#pragma dxc diagnostic ignored \"-Wignored-attributes\"\n");
    if (writer.has_matrices)
        text_append(&text, "#pragma pack_matrix(column_major)\n");
    text_format(&text, "\n%s", text_string(&body));
    return text;
}
