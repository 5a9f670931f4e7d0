/* Debug information in NonSemantic.Shader.DebugInfo.100, which also has variables. Calls have been inlined, so each
 * function of the module is one scope. Lines are those of the embedded text, whatever #line says. */
#include "target/spirv/emit/emitter.h"

enum { SET_VERSION = 100, DWARF_VERSION = 4, NO_FLAGS = 0, NO_COLUMN = 0 };

/* Every number is passed as the id of a constant. */
#define DESCRIBE(emitter, section, ...) describe(emitter, section, WORDS(__VA_ARGS__))

static Id describe(Emitter *emitter, Section section, const uint32_t *words, size_t count) {
    Id type = type_id(emitter, ir_type_void(emitter->module)), id = new_id(emitter);
    uint32_t start = emitter->sections[section].count;
    PUT(emitter, section, SpvOpExtInst, type, id, emitter->debug.set);
    extend(emitter, section, start, words, count);
    return id;
}

static Id string_id(Emitter *emitter, const char *text) {
    Id id = new_id(emitter);
    put_with_text(emitter, SECTION_STRINGS, SpvOpString, &id, 1, text);
    return id;
}

static Id describe_file(Emitter *emitter, const SourceFile *file) {
    Id *id = debug_file_slot(emitter, file->path);
    if (*id)
        return *id;
    const char *text = file->text;
    Id path = string_id(emitter, file->path);
    *id = DESCRIBE(emitter, SECTION_GLOBALS, SpvDebugSource, path, string_id(emitter, take_piece(emitter, &text)));
    while (*text)
        DESCRIBE(emitter, SECTION_GLOBALS, SpvDebugSourceContinued, string_id(emitter, take_piece(emitter, &text)));
    return *id;
}

typedef struct Line {
    Id file, number;
} Line;

static Line line_of(Emitter *emitter, Location location) {
    const SourceFile *file;
    uint32_t number = sources_line_in_file(&emitter->context->sources, location, &file);
    Id source = describe_file(emitter, file);
    return (Line){source, u32_id(emitter, number)};
}

void describe_sources(Emitter *emitter) {
    const Sources *sources = &emitter->context->sources;
    emitter->debug.set =
        instruction_set(emitter, name_from(&emitter->context->names, "NonSemantic.Shader.DebugInfo.100"));
    Id main_file = 0;
    ARRAY_EACH (i, sources->files) {
        Id file = is_real_file(sources->files.items[i]) ? describe_file(emitter, sources->files.items[i]) : 0;
        main_file = main_file ? main_file : file;
    }
    Id version = u32_id(emitter, SET_VERSION), dwarf = u32_id(emitter, DWARF_VERSION);
    emitter->debug.unit = DESCRIBE(emitter, SECTION_GLOBALS, SpvDebugCompilationUnit, version, dwarf, main_file,
                                   u32_id(emitter, SpvSourceLanguageHLSL));
    emitter->debug.expression = DESCRIBE(emitter, SECTION_GLOBALS, SpvDebugExpression);
}

static Id describe_scalar(Emitter *emitter, ScalarKind scalar) {
    static const struct {
        const char *stem;
        uint32_t encoding;
    } classes[] = {[CLASS_BOOL] = {"bool", 2},
                   [CLASS_FLOAT] = {"float", 3},
                   [CLASS_SIGNED] = {"int", 4},
                   [CLASS_UNSIGNED] = {"uint", 6}};
    const char *stem = classes[scalar_info[scalar].class].stem;
    uint32_t bits = scalar_bits(scalar);
    Id name = string_id(emitter, bits == 32 ? stem : format_string(emitter->arena, "%s%u_t", stem, bits));
    Id size = u32_id(emitter, bits), encoding = u32_id(emitter, classes[scalar_info[scalar].class].encoding);
    return DESCRIBE(emitter, SECTION_GLOBALS, SpvDebugTypeBasic, name, size, encoding, u32_id(emitter, NO_FLAGS));
}

static Id describe_type(Emitter *emitter, const IrType *type) {
    Id *id = map_get(&emitter->debug.types, (uintptr_t)type);
    if (id)
        return *id;
    map_put(emitter->arena, &emitter->debug.types, (uintptr_t)type, id = NEW(emitter->arena, Id));
    if (type->kind != IR_TYPE_SCALAR) {
        Id element = describe_type(emitter, type->element), count = u32_id(emitter, type->count);
        if (type->kind == IR_TYPE_VECTOR || !scalar_is_float(type->scalar))
            return *id =
                       DESCRIBE(emitter, SECTION_GLOBALS,
                                type->kind == IR_TYPE_VECTOR ? SpvDebugTypeVector : SpvDebugTypeArray, element, count);
        Id is_by_column = number_id(emitter, ir_type_scalar(emitter->module, SCALAR_BOOL), true);
        return *id = DESCRIBE(emitter, SECTION_GLOBALS, SpvDebugTypeMatrix, element, count, is_by_column);
    }
    return *id = describe_scalar(emitter, type->scalar);
}

void describe_function(Emitter *emitter) {
    Debug *debug = &emitter->debug;
    const IrFunction *function = emitter->function;
    Line line = line_of(emitter, function->location);
    Id name = string_id(emitter, function->name->text), none = u32_id(emitter, NO_FLAGS);
    Id type =
        DESCRIBE(emitter, SECTION_GLOBALS, SpvDebugTypeFunction, none, type_id(emitter, ir_type_void(emitter->module)));
    debug->variables = (Map){0};
    debug->scope = DESCRIBE(emitter, SECTION_GLOBALS, SpvDebugFunction, name, type, line.file, line.number, none,
                            debug->unit, name, none, line.number);
    if (emitter->entry_point) {
        Id compiler = string_id(emitter, "Refract");
        DESCRIBE(emitter, SECTION_GLOBALS, SpvDebugEntryPoint, debug->scope, debug->unit, compiler,
                 string_id(emitter, ""));
    }
    DESCRIBE(emitter, SECTION_BODY, SpvDebugFunctionDefinition, debug->scope, function_id(emitter, function));
}

void describe_line(Emitter *emitter) {
    Debug *debug = &emitter->debug;
    if (debug->block != emitter->block) {
        DESCRIBE(emitter, SECTION_BODY, SpvDebugScope, debug->scope);
        debug->block = emitter->block;
        debug->line = 0;
    }
    if (!emitter->location)
        return;
    Line line = line_of(emitter, emitter->location);
    Id column = u32_id(emitter, NO_COLUMN);
    if (line.file != debug->file || line.number != debug->line)
        DESCRIBE(emitter, SECTION_BODY, SpvDebugLine, line.file, line.number, line.number, column, column);
    debug->file = line.file;
    debug->line = line.number;
}

static Id describe_local(Emitter *emitter, const IrDebugVariable *variable, const IrType *type) {
    uint64_t key = hash_pointer(hash_pointer(hash_combine(0, variable->location), variable->name), type);
    Id *id = map_get(&emitter->debug.variables, key);
    if (id)
        return *id;
    map_put(emitter->arena, &emitter->debug.variables, key, id = NEW(emitter->arena, Id));
    const char *text = variable->name->text;
    if (variable->function != emitter->function->name)
        text = format_string(emitter->arena, "%s::%s", variable->function->text, text);
    Line line = line_of(emitter, variable->location);
    Id name = string_id(emitter, text), described_type = describe_type(emitter, type), none = u32_id(emitter, NO_FLAGS);
    return *id = DESCRIBE(emitter, SECTION_GLOBALS, SpvDebugLocalVariable, name, described_type, line.file, line.number,
                          none, emitter->debug.scope, none);
}

Id emit_debug_value(Emitter *emitter, const IrValue *instruction) {
    Id variable = describe_local(emitter, instruction->variable, instruction->operands[0]->type);
    DESCRIBE(emitter, SECTION_BODY, SpvDebugValue, variable, operand_id(emitter, instruction, 0),
             emitter->debug.expression);
    return 0;
}
