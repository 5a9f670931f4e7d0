/* The output, and its #line directives. */
#include "pass/legalize/legalize.h"
#include "target/text/plan.h"

/* An entry point's parameter is read from a global or a buffer's member of the same name, and needs no copy. */
static bool has_name_already(const IrValue *value, const Name *name) {
    const IrValue *pointer = value->op == IR_LOAD ? value->operands[0] : value;
    if (value->op == IR_LOAD && pointer->op == IR_GLOBAL)
        return pointer->global->field.name == name;
    if (value->op != IR_LOAD || pointer->op != IR_ACCESS || pointer->operands[0]->op != IR_BUFFER_POINTER)
        return false;
    const IrType *contents = pointer->operands[0]->type->element;
    return contents->kind == IR_TYPE_STRUCT && contents->fields[pointer->operands[1]->number].name == name;
}

void printer_start(Printer *printer, const Dialect *dialect, void *state, IrModule *module, const Options *options) {
    Arena *arena = module->arena;
    ARRAY_EACH (i, module->functions)
        run_pass_on_function(module, module->functions.items[i], &flatten_exits_to_breaks);
    *printer = (Printer){.dialect = dialect,
                         .state = state,
                         .module = module,
                         .options = options,
                         .arena = arena,
                         .definitions = {.arena = arena},
                         .code = {.arena = arena},
                         .plans = NEW_ARRAY(arena, ValuePlan, module->value_count),
                         .function_traits = NEW_ARRAY(arena, uint8_t, module->function_count),
                         .function_names = NEW_ARRAY(arena, const char *, module->function_count),
                         .global_names = NEW_ARRAY(arena, const char *, module->global_count)};
    printer_reserve_words(printer);
    ARRAY_EACH (i, module->named_values) {
        IrValue *value = ir_resolve(module->named_values.items[i].value);
        const Name *name = module->named_values.items[i].name;
        if (!plan_of(printer, value)->wanted && !has_name_already(value, name))
            plan_of(printer, value)->wanted = name;
    }
}

Text printer_finish(Printer *printer) {
    text_append(&printer->definitions, text_string(&printer->code));
    return printer->definitions;
}

bool printer_is_new(Printer *printer, const char *key) {
    Name *name = name_from(&printer->module->context->names, key);
    if (map_get(&printer->defined, (uintptr_t)name))
        return false;
    map_put(printer->arena, &printer->defined, (uintptr_t)name, name);
    return true;
}

void printer_define(Printer *printer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&printer->definitions, format, arguments);
    va_end(arguments);
    text_append(&printer->definitions, "\n\n");
}

static const char *file_of(Printer *printer, const char *path) {
    const char *quoted = printer_quote(printer, path, strlen(path));
    if (!printer->dialect->numbers_files)
        return quoted;
    uint32_t number = 0;
    while (number < printer->paths.count && strcmp(printer->paths.items[number], path) != 0)
        number++;
    if (number == printer->paths.count)
        ARRAY_PUSH(printer->arena, printer->paths, path);
    return format_string(printer->arena, "%u // %s", number, quoted);
}

static void mark_line(Printer *printer, Location location) {
    Position position = sources_position(&printer->module->context->sources, location);
    if (!printer->path || strcmp(position.path, printer->path) != 0)
        text_format(&printer->code, "#line %u %s\n", position.line, file_of(printer, position.path));
    else if (position.line != printer->line)
        text_format(&printer->code, "#line %u\n", position.line);
    printer->path = position.path;
    printer->line = position.line;
}

void printer_line(Printer *printer, Location location, const char *format, ...) {
    enum { DEEPEST_INDENT = 40 };
    if (location && !printer->options->omits_line_directives)
        mark_line(printer, location);
    for (uint32_t i = 0; i < printer->depth && i < DEEPEST_INDENT; i++)
        text_append(&printer->code, "    ");
    uint32_t start = printer->code.length;
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&printer->code, format, arguments);
    va_end(arguments);
    text_append_character(&printer->code, '\n');
    for (uint32_t i = start; i < printer->code.length; i++)
        printer->line += printer->code.bytes[i] == '\n';
}
