#include "ir/parse.h"

#include "base/limits.h"
#include "ir/builder.h"
#include "ir/derivative.h"
#include "ir/print.h"
#include "num/float_text.h"

typedef struct Parser {
    Context *context;
    IrModule *module;
    const SourceFile *file;
    const char *cursor;
    Map structs, globals, functions, values; /* By name. */
    uint32_t depth;
} Parser;

/* Words and numbers. A line break is a token; other space is not. */

static Location here(const Parser *parser) {
    return parser->file->start + (Location)(parser->cursor - parser->file->text);
}

static _Noreturn void fail(const Parser *parser, const char *wanted) {
    report_fatal(parser->context, here(parser), "expected %s", wanted);
}

static char peek(Parser *parser) {
    parser->cursor += strspn(parser->cursor, " \t\r");
    if (after_prefix(parser->cursor, "//"))
        parser->cursor += strcspn(parser->cursor, "\n");
    return *parser->cursor;
}

static bool accept(Parser *parser, char character) {
    bool is_there = peek(parser) == character;
    parser->cursor += is_there;
    return is_there;
}

static void expect(Parser *parser, char character) {
    if (!accept(parser, character))
        fail(parser, format_string(&parser->context->arena, "'%c'", character));
}

static void skip_line_breaks(Parser *parser) {
    while (accept(parser, '\n') || accept(parser, ';'))
        continue;
}

static void descend(Parser *parser) {
    if (++parser->depth > LIMIT_REGION_DEPTH)
        report_fatal(parser->context, here(parser), "nested more than %d deep", LIMIT_REGION_DEPTH);
}

static bool accept_word(Parser *parser, const char *word) {
    peek(parser);
    const char *rest = after_prefix_ignoring_case(parser->cursor, word);
    if (!rest || ir_is_word_character(*rest))
        return false;
    parser->cursor = rest;
    return true;
}

/* The index of the word that comes next, or -1. */
static int accept_one_of(Parser *parser, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (accept_word(parser, words[i]))
            return i;
    return -1;
}

static uint32_t expect_one_of(Parser *parser, const char *const *words, const char *wanted) {
    int index = accept_one_of(parser, words);
    if (index < 0)
        fail(parser, wanted);
    return (uint32_t)index;
}

static uint32_t read_flags(Parser *parser, const char *const *words) {
    uint32_t flags = 0;
    while (accept(parser, '!'))
        flags |= 1u << expect_one_of(parser, words, "a flag");
    return flags;
}

static Name *read_name(Parser *parser) {
    peek(parser);
    const char *start = parser->cursor;
    while (ir_is_word_character(*parser->cursor))
        parser->cursor++;
    if (parser->cursor == start)
        fail(parser, "a name");
    return name_intern(&parser->context->names, start, (size_t)(parser->cursor - start));
}

static void *look_up(Parser *parser, const Map *map) {
    Name *name = read_name(parser);
    void *found = map_get(map, (uintptr_t)name);
    if (!found)
        report_fatal(parser->context, here(parser) - name->length, "'%s' is not defined", name->text);
    return found;
}

static void define(Parser *parser, Map *map, const Name *name, const void *item) {
    map_put(&parser->context->arena, map, (uintptr_t)name, (void *)item);
}

static uint32_t digit_value(char character) {
    character = to_lower(character);
    return is_digit(character)                    ? (uint32_t)(character - '0')
           : character >= 'a' && character <= 'f' ? (uint32_t)(character - 'a' + 10)
                                                  : UINT32_MAX;
}

static uint64_t read_integer(Parser *parser) {
    bool is_negative = accept(parser, '-');
    uint32_t base = after_prefix(parser->cursor, "0x") ? 16 : 10;
    parser->cursor += base == 16 ? 2 : 0;
    if (digit_value(*parser->cursor) >= base)
        fail(parser, "a number");
    uint64_t value = 0;
    while (digit_value(*parser->cursor) < base)
        value = value * base + digit_value(*parser->cursor++);
    return is_negative ? 0 - value : value;
}

static Name *read_string(Parser *parser) {
    Text text = {.arena = &parser->context->arena};
    expect(parser, '"');
    for (const char *next; *(next = parser->cursor) != '"'; parser->cursor += *next == '\\' ? 3 : 1) {
        if (!*next || (*next == '\\' && (digit_value(next[1]) >= 16 || digit_value(next[2]) >= 16)))
            fail(parser, "the rest of a string");
        text_append_character(&text,
                              (char)(*next == '\\' ? (int)(digit_value(next[1]) * 16 + digit_value(next[2])) : *next));
    }
    parser->cursor++;
    return name_intern(&parser->context->names, text_string(&text), text.length);
}

/* Types. */

static uint32_t read_dimension(Parser *parser) {
    uint32_t count = 1;
    if (*parser->cursor == 'x' &&
        (parser->cursor++, !read_decimal(&parser->cursor, &count) || !count || count > LIMIT_VECTOR_LENGTH))
        fail(parser, "a count of components");
    return count;
}

static const IrType *read_numeric_type(Parser *parser) {
    for (ScalarKind kind = 0; kind < SCALAR_COUNT; kind++) {
        const char *rest = after_prefix(parser->cursor, scalar_info[kind].name);
        if (rest) {
            parser->cursor = rest;
            uint32_t rows = read_dimension(parser);
            return ir_type_matrix(parser->module, kind, rows, read_dimension(parser));
        }
    }
    fail(parser, "a type");
}

static const IrType *read_type(Parser *parser);

static MatrixOrder read_order(Parser *parser) {
    int order = accept_one_of(parser, ir_order_words);
    return order < 0 ? ORDER_NONE : (MatrixOrder)order;
}

static const IrType *read_resource_type(Parser *parser, ResourceKind kind) {
    expect(parser, '<');
    const IrType *element = peek(parser) == '>' || peek(parser) == '!' ? NULL : read_type(parser);
    int shape = accept_one_of(parser, ir_shape_words);
    IrResource resource = {.kind = (uint8_t)kind, .shape = (uint8_t)(shape < 0 ? 0 : shape)};
    resource.order = (uint8_t)read_order(parser);
    resource.flags = (uint16_t)read_flags(parser, ir_resource_flag_words);
    expect(parser, '>');
    return ir_type_resource(parser->module, resource, element);
}

static const IrType *read_subgroup_matrix_type(Parser *parser, MatrixUse use) {
    expect(parser, '<');
    peek(parser);
    ScalarKind component = read_numeric_type(parser)->scalar;
    uint32_t rows = (uint32_t)read_integer(parser), columns = (uint32_t)read_integer(parser);
    expect(parser, '>');
    return ir_type_subgroup_matrix(parser->module, use, component, rows, columns);
}

static const IrType *read_type_form(Parser *parser) {
    if (accept(parser, '*'))
        return ir_type_pointer(parser->module, read_type(parser));
    if (accept(parser, '$'))
        return look_up(parser, &parser->structs);
    if (accept(parser, '[')) {
        uint32_t count = (uint32_t)read_integer(parser);
        expect(parser, ']');
        return ir_type_array(parser->module, read_type(parser), count);
    }
    if (accept_word(parser, "void"))
        return ir_type_void(parser->module);
    if (accept_word(parser, "hit_object"))
        return ir_type_hit_object(parser->module);
    if (accept_word(parser, "ray_query"))
        return ir_type_ray_query(parser->module);
    int use = accept_one_of(parser, ir_matrix_use_words);
    if (use >= 0)
        return read_subgroup_matrix_type(parser, (MatrixUse)use);
    int kind = accept_one_of(parser, ir_resource_words);
    return kind < 0 ? read_numeric_type(parser) : read_resource_type(parser, (ResourceKind)kind);
}

static const IrType *read_type(Parser *parser) {
    descend(parser);
    const IrType *type = read_type_form(parser);
    parser->depth--;
    return type;
}

/* Operands. */

static Number read_number(Parser *parser, ScalarKind kind) {
    static const char *const truths[] = {"false", "true", NULL};
    if (kind == SCALAR_BOOL)
        return expect_one_of(parser, truths, "true or false");
    peek(parser);
    if (!scalar_is_float(kind) || after_prefix(parser->cursor, "0x"))
        return read_integer(parser);
    double sign = accept(parser, '-') ? -1 : 1;
    if (!is_digit(peek(parser)))
        fail(parser, "a number");
    return number_from_double(kind, sign * float_read(&parser->cursor));
}

static IrValue *read_constant(Parser *parser, const IrType *type) {
    if (accept_word(parser, "zero"))
        return ir_zero(parser->module, type);
    if (accept_word(parser, "undefined"))
        return ir_undefined(parser->module, type);
    if (type->kind == IR_TYPE_SCALAR)
        return ir_constant(parser->module, type->scalar, read_number(parser, type->scalar));
    if (!ir_type_is_composite(type))
        fail(parser, "'undefined'");
    IrValueList members = {0};
    expect(parser, '(');
    for (uint32_t i = 0; i < type->count; i++) {
        if (i)
            expect(parser, ',');
        IrValue *member = read_constant(parser, ir_type_member(type, i));
        ARRAY_PUSH(parser->module->arena, members, member);
    }
    expect(parser, ')');
    return ir_constant_composite(parser->module, type, members.items);
}

static IrValue *read_operand(Parser *parser) {
    if (accept(parser, '%'))
        return look_up(parser, &parser->values);
    if (accept(parser, '@'))
        return ((IrGlobal *)look_up(parser, &parser->globals))->pointer;
    if (accept(parser, '_'))
        return parser->module->absent;
    const char *text = parser->cursor;
    if (after_prefix(text, "true") || after_prefix(text, "false"))
        return read_constant(parser, ir_type_scalar(parser->module, SCALAR_BOOL));
    if (is_digit(*text) || *text == '-') {
        char after_digits = text[strspn(text, "-0123456789")];
        ScalarKind kind = after_digits == '.' || after_digits == 'e' ? SCALAR_F32 : SCALAR_U32;
        return read_constant(parser, ir_type_scalar(parser->module, kind));
    }
    const IrType *type = read_type(parser);
    expect(parser, ':');
    return read_constant(parser, type);
}

static bool starts_region(Parser *parser) {
    return peek(parser) == '{' || peek(parser) == '(' || after_prefix(parser->cursor, "case") ||
           after_prefix(parser->cursor, "default");
}

static void read_operands(Parser *parser, IrValue *instruction) {
    if (strchr("\n;}", peek(parser)) || starts_region(parser))
        return;
    IrValueList operands = {0};
    do {
        IrValue *operand = read_operand(parser);
        ARRAY_PUSH(parser->module->arena, operands, operand);
    } while (accept(parser, ','));
    ir_add_operands(parser->module, instruction, operands.items, operands.count);
}

/* Instructions. */

static IrValueList read_definitions(Parser *parser, IrOp op) {
    IrValueList values = {0};
    do {
        expect(parser, '%');
        Name *name = read_name(parser);
        expect(parser, ':');
        IrValue *value = ir_value_create(parser->module, op, read_type(parser), 0);
        define(parser, &parser->values, name, value);
        ARRAY_PUSH(parser->module->arena, values, value);
    } while (accept(parser, ','));
    return values;
}

static void read_region_head(Parser *parser, IrRegion *region) {
    while (accept_word(parser, "case")) {
        Number label = read_integer(parser);
        ARRAY_PUSH(parser->module->arena, region->labels, label);
    }
    region->is_default = accept_word(parser, "default");
    if (accept(parser, '(')) {
        region->parameters = read_definitions(parser, IR_PARAMETER);
        expect(parser, ')');
    }
}

static void read_instruction(Parser *parser, IrRegion *region);

static void read_region_body(Parser *parser, IrRegion *region) {
    descend(parser);
    expect(parser, '{');
    for (skip_line_breaks(parser); !accept(parser, '}'); skip_line_breaks(parser))
        read_instruction(parser, region);
    parser->depth--;
}

static void read_control(Parser *parser, IrValue *control, IrValueList results) {
    expect(parser, '^');
    define(parser, &parser->values, read_name(parser), control);
    IrControl parts = {.results = results, .unroll_count = accept(parser, '#') ? (uint32_t)read_integer(parser) : 0};
    parts.most_iterations = accept_word(parser, "at_most") ? (uint32_t)read_integer(parser) : 0;
    read_operands(parser, control);
    Array(IrRegion) regions = {0};
    do {
        IrRegion region = {0};
        read_region_head(parser, &region);
        read_region_body(parser, &region);
        ARRAY_PUSH(parser->module->arena, regions, region);
    } while (starts_region(parser));
    parts.region_count = regions.count;
    control->control = arena_allocate(parser->module->arena, sizeof parts + regions.count * sizeof(IrRegion));
    *control->control = parts;
    memcpy(control->control->regions, regions.items, regions.count * sizeof(IrRegion));
    ARRAY_EACH (i, results)
        results.items[i]->target = control;
}

/* A function may be named before it is defined. It is listed in the module only then. */
static IrFunction *read_function_name(Parser *parser) {
    expect(parser, '@');
    Name *name = read_name(parser);
    IrFunction *function = map_get(&parser->functions, (uintptr_t)name);
    if (!function) {
        function = ir_function_create(parser->module, name, NULL, here(parser));
        parser->module->functions.count--;
        define(parser, &parser->functions, name, function);
    }
    return function;
}

static void read_payload(Parser *parser, IrValue *instruction) {
    if (instruction->op == IR_CALL) {
        instruction->callee = read_function_name(parser);
    } else if (instruction->op == IR_VARIABLE || instruction->op == IR_PRINT) {
        instruction->name = peek(parser) == '"' ? read_string(parser) : NULL;
    } else if (ir_has_trait(instruction, IR_TRAIT_ENDS)) {
        instruction->target = accept(parser, '^') ? look_up(parser, &parser->values) : NULL;
    } else if (accept(parser, '#')) {
        instruction->immediate = read_integer(parser);
    }
}

static IrOp read_op(Parser *parser) {
    for (IrOp op = IR_BLOCK; op < IR_OP_COUNT; op++)
        if (accept_word(parser, ir_op_info[op].name))
            return op;
    fail(parser, "an operation");
}

static void read_instruction(Parser *parser, IrRegion *region) {
    Location location = here(parser);
    IrValueList results = {0};
    if (peek(parser) == '%') {
        results = read_definitions(parser, IR_RESULT);
        expect(parser, '=');
    }
    IrOp op = read_op(parser);
    bool is_control = ir_op_info[op].traits & IR_TRAIT_CONTROL;
    if (!is_control && results.count > 1)
        fail(parser, "a control instruction, for several results");
    IrValue *instruction = results.count && !is_control
                               ? results.items[0]
                               : ir_value_create(parser->module, op, ir_type_void(parser->module), 0);
    instruction->op = (uint16_t)op;
    instruction->location = location;
    instruction->flags = (uint16_t)read_flags(parser, ir_flag_words);
    if (is_control) {
        read_control(parser, instruction, results);
    } else {
        read_payload(parser, instruction);
        read_operands(parser, instruction);
    }
    *(region->last ? &region->last->next : &region->first) = instruction;
    region->last = instruction;
}

/* Declarations. */

static void read_function(Parser *parser, bool is_exported, bool is_imported) {
    IrFunction *function = read_function_name(parser);
    if (function->result)
        fail(parser, "a function that is not defined yet");
    expect(parser, ':');
    function->result = read_type(parser);
    function->is_exported = is_exported;
    function->is_imported = is_imported;
    ARRAY_PUSH(parser->module->arena, parser->module->functions, function);
    parser->values = (Map){0};
    read_region_head(parser, &function->body);
    if (!is_imported)
        read_region_body(parser, &function->body);
}

static IrField read_field(Parser *parser, Name *name) {
    expect(parser, ':');
    Location location = here(parser);
    IrField field = ir_field(name, read_type(parser), location);
    field.order = read_order(parser);
    if (accept_word(parser, "offset"))
        field.offset = (int32_t)read_integer(parser);
    if (accept_word(parser, "semantic")) {
        IrVarying varying = ir_unstated_varying();
        varying.semantic = read_string(parser);
        field.varying = arena_copy(parser->module->arena, &varying, sizeof varying);
    }
    return field;
}

static void read_struct(Parser *parser) {
    expect(parser, '$');
    Name *name = read_name(parser);
    Array(IrField) fields = {0};
    expect(parser, '{');
    while (!accept(parser, '}')) {
        if (fields.count)
            expect(parser, ',');
        IrField field = read_field(parser, read_string(parser));
        ARRAY_PUSH(parser->module->arena, fields, field);
    }
    uint32_t size = accept_word(parser, "size") ? (uint32_t)read_integer(parser) : 0;
    define(parser, &parser->structs, name,
           ir_type_sized_struct(parser->module, name, fields.items, fields.count, size));
}

static void read_global(Parser *parser) {
    IrSpace space = expect_one_of(parser, ir_space_words, "a declaration");
    IrRole role = space == SPACE_STAGE ? expect_one_of(parser, ir_role_words, "a role") : ROLE_INPUT;
    expect(parser, '@');
    IrGlobal *global = ir_global_create(parser->module, read_field(parser, read_name(parser)), space);
    global->role = role;
    global->binding.flags = read_flags(parser, ir_binding_flag_words);
    if (accept(parser, '='))
        global->initializer = read_constant(parser, global->field.type);
    define(parser, &parser->globals, global->field.name, global);
}

static void read_entry_point(Parser *parser) {
    Stage stage = stage_named(read_name(parser)->text);
    if (stage == STAGE_NONE)
        fail(parser, "a stage before this");
    Name *name = read_string(parser);
    IrEntryPoint *entry_point = ir_entry_point_create(parser->module, name, stage, read_function_name(parser));
    if (accept_word(parser, "patch"))
        entry_point->patch_function = read_function_name(parser);
    while (accept(parser, ',')) {
        expect(parser, '@');
        IrGlobal *global = look_up(parser, &parser->globals);
        ARRAY_PUSH(parser->module->arena, entry_point->stage_globals, global);
    }
}

static void read_differential(Parser *parser) {
    expect(parser, '$');
    IrDifferential differential = {.primal = look_up(parser, &parser->structs)};
    expect(parser, ':');
    expect(parser, '$');
    differential.type = look_up(parser, &parser->structs);
    int32_t *members = NEW_ARRAY(parser->module->arena, int32_t, differential.primal->count);
    for (uint32_t i = 0; i < differential.primal->count; i++)
        members[i] = (int32_t)read_integer(parser);
    differential.members = members;
    differential.is_reference = accept_word(parser, "reference");
    ir_declare_differential(parser->module, differential);
}

static void read_derivatives(Parser *parser) {
    const IrFunction *function = read_function_name(parser);
    if (!function->result)
        fail(parser, "a function that is defined");
    IrDerivatives *derivatives = ir_declare_derivatives(parser->module, function);
    derivatives->flags = (uint8_t)read_flags(parser, ir_derivative_flag_words);
    ARRAY_EACH (i, function->body.parameters) {
        expect(parser, ',');
        derivatives->parameters[i] = (uint8_t)read_flags(parser, ir_passing_words);
    }
    derivatives->has_differential_result = accept_word(parser, "result");
    for (IrDirection direction = 0; direction < DIRECTION_COUNT; direction++)
        if (accept_word(parser, ir_direction_words[direction]))
            derivatives->custom[direction] = read_function_name(parser);
    if (accept_word(parser, "substitute"))
        derivatives->substitute = read_function_name(parser);
    if (accept_word(parser, "is")) {
        derivatives->direction = expect_one_of(parser, ir_direction_words, "a direction");
        derivatives->primal = read_function_name(parser);
    }
}

IrModule *ir_parse_module(Context *context, const SourceFile *file) {
    static const char *const function_words[] = {"function", "export", "import", NULL};
    Parser parser = {.context = context, .module = ir_module_create(context), .file = file, .cursor = file->text};
    for (skip_line_breaks(&parser); peek(&parser); skip_line_breaks(&parser)) {
        int linkage = accept_one_of(&parser, function_words);
        if (linkage >= 0)
            read_function(&parser, linkage == 1, linkage == 2);
        else if (accept_word(&parser, "struct"))
            read_struct(&parser);
        else if (accept_word(&parser, "entry"))
            read_entry_point(&parser);
        else if (accept_word(&parser, "differential"))
            read_differential(&parser);
        else if (accept_word(&parser, "derivatives"))
            read_derivatives(&parser);
        else
            read_global(&parser);
    }
    if (parser.module->functions.count != parser.module->function_count)
        fail(&parser, "a definition of each function that is named");
    return parser.module;
}
