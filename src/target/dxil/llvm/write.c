/* A module as bitcode: everything but the functions' instructions. */
#include "target/dxil/llvm/writer.h"

/* clang-format off */
enum { MODULE_VERSION = 1, MODULE_TRIPLE, MODULE_DATA_LAYOUT, MODULE_VARIABLE = 7, MODULE_FUNCTION };
enum { ATTRIBUTES_ENTRY = 2, ATTRIBUTES_GROUP, SYMBOL_ENTRY = 1 };
enum {
    TYPE_COUNT = 1, TYPE_VOID, TYPE_FLOAT, TYPE_DOUBLE, TYPE_INTEGER = 7, TYPE_POINTER, TYPE_HALF = 10, TYPE_ARRAY,
    TYPE_VECTOR, TYPE_UNNAMED_STRUCT = 18, TYPE_NAME, TYPE_NAMED_STRUCT, TYPE_SIGNATURE
};
enum {
    CONSTANT_TYPE = 1, CONSTANT_ZERO, CONSTANT_UNDEFINED, CONSTANT_INTEGER, CONSTANT_FLOAT = 6, CONSTANT_AGGREGATE,
    CONSTANT_CAST = 11, CONSTANT_DATA = 22
};
enum { NODE_STRING = 1, NODE_CONSTANT, NODE_NAME = 4, NODE_KIND = 6, NODE_NAMED = 10 };
/* clang-format on */

typedef struct Writer {
    LlvmModule *module;
    Bitstream stream;
    bool has_bodies;
    Array(const LlvmGlobal *) attribute_sets; /* A function that has each. */
} Writer;

/* For a record of bytes, whatever its code. */
static const BitAbbreviation text_form = {3, {{BITS_VARIABLE, 6}, {BITS_ARRAY, 0}, {BITS_FIXED, 8}}};
static const BitAbbreviation symbol_form = {
    4, {{BITS_LITERAL, SYMBOL_ENTRY}, {BITS_VARIABLE, 6}, {BITS_ARRAY, 0}, {BITS_FIXED, 8}}};

static void push_text(Bitstream *stream, const char *text) {
    for (; *text; text++)
        bitstream_push(stream, (uint8_t)*text);
}

static void list_type(Writer *writer, LlvmType *type) {
    if (type->number)
        return;
    for (uint32_t i = 0; i < type->member_count; i++)
        list_type(writer, type->members[i]);
    ARRAY_PUSH(writer->module->arena, writer->module->written_types, type);
    type->number = writer->module->written_types.count;
}

/* An array whose numbers are in its own record. */
static bool is_data(const LlvmValue *constant) {
    for (uint32_t i = 0; i < constant->operand_count; i++)
        if (constant->operands[i]->op != LLVM_NUMBER)
            return false;
    const LlvmType *type = constant->type;
    return type->kind == LLVM_ARRAY && type->members[0]->kind <= LLVM_FLOAT && type->members[0]->size >= 32;
}

static void list_constant(Writer *writer, LlvmValue *constant) {
    if (constant->is_live)
        return;
    constant->is_live = true;
    list_type(writer, constant->type);
    if (constant->op == LLVM_GLOBAL) {
        if (constant->global->initializer)
            list_constant(writer, constant->global->initializer);
        return;
    }
    uint32_t count = is_data(constant) ? 0 : constant->operand_count;
    for (uint32_t i = 0; i < count; i++)
        list_constant(writer, constant->operands[i]);
    ARRAY_PUSH(writer->module->arena, writer->module->written_constants, constant);
}

static void mark_node(LlvmNode *node) {
    if (!node || node->number)
        return;
    node->number = 1;
    for (uint32_t i = 0; i < node->count; i++)
        mark_node(node->members[i]);
}

static bool is_defined(const Writer *writer, const LlvmGlobal *function) {
    return writer->has_bodies && function->body.count;
}

static void list_body(Writer *writer, const LlvmGlobal *function) {
    ARRAY_EACH (i, function->body) {
        const LlvmValue *instruction = function->body.items[i];
        mark_node(instruction->node);
        mark_node(function->places ? function->places[i].scope : NULL);
        list_type(writer, instruction->type);
        for (uint32_t j = 0; j < llvm_operand_count(instruction); j++)
            if (llvm_is_constant(llvm_operand(instruction, j)))
                list_constant(writer, llvm_operand(instruction, j));
    }
}

/* Each change of type takes a record, so those of one type go together. Members still come before their aggregate, as
 * their types do. */
static void sort_constants(Writer *writer) {
    Arena *arena = writer->module->arena;
    uint32_t *starts = NEW_ARRAY(arena, uint32_t, writer->module->written_types.count + 2);
    LlvmValue **sorted = NEW_ARRAY(arena, LlvmValue *, writer->module->written_constants.count);
    ARRAY_EACH (i, writer->module->written_constants)
        starts[writer->module->written_constants.items[i]->type->number + 1]++;
    for (uint32_t number = 1; number <= writer->module->written_types.count; number++)
        starts[number + 1] += starts[number];
    ARRAY_EACH (i, writer->module->written_constants) {
        LlvmValue *constant = writer->module->written_constants.items[i];
        uint32_t place = starts[constant->type->number]++;
        sorted[place] = constant;
        constant->number = writer->module->written_globals.count + place;
    }
    writer->module->written_constants.items = sorted;
    writer->module->written_constants.capacity = writer->module->written_constants.count;
}

static void list_globals(Writer *writer, bool wants_functions) {
    ARRAY_EACH (i, writer->module->globals) {
        const LlvmGlobal *global = writer->module->globals.items[i];
        if (global->value->is_live && llvm_is_function(global) == wants_functions) {
            global->value->number = writer->module->written_globals.count;
            ARRAY_PUSH(writer->module->arena, writer->module->written_globals, global->value);
        }
    }
}

static void forget_numbers(LlvmModule *module) {
    while (module->written_types.count)
        ARRAY_POP(module->written_types)->number = 0;
    while (module->written_globals.count)
        ARRAY_POP(module->written_globals)->is_live = false;
    while (module->written_constants.count)
        ARRAY_POP(module->written_constants)->is_live = false;
    ARRAY_EACH (i, module->nodes)
        module->nodes.items[i]->number = 0;
}

/* In the order in which they were made, which puts members first. */
static void list_nodes(Writer *writer) {
    const LlvmModule *module = writer->module;
    ARRAY_EACH (i, module->named_nodes)
        ARRAY_EACH (j, module->named_nodes.items[i].nodes)
            mark_node(module->named_nodes.items[i].nodes.items[j]);
    uint32_t count = 0;
    ARRAY_EACH (i, module->nodes) {
        LlvmNode *node = module->nodes.items[i];
        if (!node->number)
            continue;
        node->number = ++count;
        if (node->constant)
            list_constant(writer, node->constant);
    }
}

static void list_contents(Writer *writer) {
    forget_numbers(writer->module);
    ARRAY_EACH (i, writer->module->globals) {
        const LlvmGlobal *global = writer->module->globals.items[i];
        if (global->body.count)
            list_constant(writer, global->value);
        if (is_defined(writer, global))
            list_body(writer, global);
    }
    list_nodes(writer);
    list_globals(writer, false);
    list_globals(writer, true);
    sort_constants(writer);
}

/* Counted from 1. */
static uint32_t attribute_set_of(Writer *writer, const LlvmGlobal *function) {
    ARRAY_EACH (i, writer->attribute_sets) {
        const LlvmGlobal *other = writer->attribute_sets.items[i];
        if (other->effects == function->effects &&
            memcmp(other->attributes, function->attributes, sizeof other->attributes) == 0)
            return i + 1;
    }
    ARRAY_PUSH(writer->module->arena, writer->attribute_sets, function);
    return writer->attribute_sets.count;
}

static void write_attribute_group(Writer *writer, uint32_t number, const LlvmGlobal *function) {
    Bitstream *stream = &writer->stream;
    enum { KEYWORD, STRING = 3, STRING_PAIR, NO_UNWIND = 18 };
    static const uint8_t keywords[LLVM_EFFECTS_COUNT] = {
        [LLVM_PURE] = 20, [LLVM_READS] = 21, [LLVM_NOT_DUPLICATED] = 12, [LLVM_NEVER_RETURNS] = 17};
    bitstream_push(stream, number);
    bitstream_push(stream, UINT32_MAX); /* Of the function, not of a parameter. */
    bitstream_push(stream, KEYWORD);
    bitstream_push(stream, NO_UNWIND);
    if (keywords[function->effects]) {
        bitstream_push(stream, KEYWORD);
        bitstream_push(stream, keywords[function->effects]);
    }
    for (LlvmAttribute attribute = 0; attribute < LLVM_ATTRIBUTE_COUNT; attribute++) {
        const char *value = function->attributes[attribute];
        if (!value)
            continue;
        bitstream_push(stream, *value ? STRING_PAIR : STRING);
        push_text(stream, writer->module->attribute_names[attribute]);
        if (*value)
            bitstream_push(stream, 0);
        push_text(stream, value);
        bitstream_push(stream, 0);
    }
    bitstream_record(stream, ATTRIBUTES_GROUP);
}

static void write_attributes(Writer *writer) {
    Bitstream *stream = &writer->stream;
    ARRAY_EACH (i, writer->module->written_globals)
        if (llvm_is_function(writer->module->written_globals.items[i]->global))
            attribute_set_of(writer, writer->module->written_globals.items[i]->global);
    bitstream_enter(stream, BLOCK_ATTRIBUTE_GROUPS, NULL, 0);
    ARRAY_EACH (i, writer->attribute_sets)
        write_attribute_group(writer, i + 1, writer->attribute_sets.items[i]);
    bitstream_leave(stream);
    bitstream_enter(stream, BLOCK_ATTRIBUTES, NULL, 0);
    ARRAY_EACH (i, writer->attribute_sets) {
        bitstream_push(stream, i + 1);
        bitstream_record(stream, ATTRIBUTES_ENTRY);
    }
    bitstream_leave(stream);
}

static uint32_t type_code(const LlvmType *type) {
    static const uint8_t codes[] = {
        [LLVM_VOID] = TYPE_VOID,          [LLVM_INTEGER] = TYPE_INTEGER, [LLVM_POINTER] = TYPE_POINTER,
        [LLVM_ARRAY] = TYPE_ARRAY,        [LLVM_VECTOR] = TYPE_VECTOR,   [LLVM_STRUCT] = TYPE_UNNAMED_STRUCT,
        [LLVM_SIGNATURE] = TYPE_SIGNATURE};
    if (type->kind == LLVM_FLOAT)
        return type->size == 16 ? TYPE_HALF : type->size == 32 ? TYPE_FLOAT : TYPE_DOUBLE;
    return type->name ? TYPE_NAMED_STRUCT : codes[type->kind];
}

static void write_types(Writer *writer) {
    Bitstream *stream = &writer->stream;
    bitstream_enter(stream, BLOCK_TYPES, &text_form, 1);
    bitstream_push(stream, writer->module->written_types.count);
    bitstream_record(stream, TYPE_COUNT);
    ARRAY_EACH (i, writer->module->written_types) {
        const LlvmType *type = writer->module->written_types.items[i];
        if (type->name)
            bitstream_text_record(stream, TYPE_NAME, type->name);
        /* For a struct or a signature it is 0, and says that it is neither packed nor variadic. */
        if (type->kind == LLVM_INTEGER || type->kind > LLVM_POINTER)
            bitstream_push(stream, type->size);
        for (uint32_t j = 0; j < type->member_count; j++)
            push_type(stream, type->members[j]);
        if (type->kind == LLVM_POINTER)
            bitstream_push(stream, type->size);
        bitstream_record(stream, type_code(type));
    }
    bitstream_leave(stream);
}

static void write_global(Writer *writer, const LlvmGlobal *global) {
    enum { INTERNAL = 3, STATES_TYPE = 2, UNUSED_FUNCTION_FIELDS = 9 };
    Bitstream *stream = &writer->stream;
    const LlvmType *type = llvm_pointee(global->value);
    push_type(stream, type);
    if (llvm_is_function(global)) {
        bitstream_push(stream, 0); /* C's calling convention. */
        bitstream_push(stream, !is_defined(writer, global));
        bitstream_push(stream, global->is_internal && writer->has_bodies ? INTERNAL : 0);
        bitstream_push(stream, attribute_set_of(writer, global));
        for (uint32_t i = 0; i < UNUSED_FUNCTION_FIELDS; i++)
            bitstream_push(stream, 0);
        bitstream_record(stream, MODULE_FUNCTION);
    } else {
        bitstream_push(stream, global->value->type->size << 2 | STATES_TYPE | global->is_constant);
        bitstream_push(stream, global->initializer ? global->initializer->number + 1 : 0);
        bitstream_push(stream, global->is_internal ? INTERNAL : 0);
        bitstream_push(stream, llvm_alignment_code(type));
        bitstream_push(stream, 0); /* No section. */
        bitstream_record(stream, MODULE_VARIABLE);
    }
}

/* Returns the record's code. */
static uint32_t push_constant(Bitstream *stream, const LlvmValue *constant) {
    if (constant->op == LLVM_UNDEFINED)
        return CONSTANT_UNDEFINED;
    if (constant->op == LLVM_RETYPED) {
        bitstream_push(stream, LLVM_BITCAST);
        push_type(stream, constant->operands[0]->type);
        bitstream_push(stream, constant->operands[0]->number);
        return CONSTANT_CAST;
    }
    if (constant->op == LLVM_AGGREGATE) {
        bool holds_numbers = is_data(constant);
        ARRAY_RESERVE(stream->arena, stream->record, constant->operand_count);
        for (uint32_t i = 0; i < constant->operand_count; i++)
            bitstream_push(stream, holds_numbers ? constant->operands[i]->bits : constant->operands[i]->number);
        return holds_numbers ? CONSTANT_DATA : CONSTANT_AGGREGATE;
    }
    if (!constant->bits)
        return CONSTANT_ZERO;
    if (constant->type->kind == LLVM_FLOAT) {
        bitstream_push(stream, constant->bits);
        return CONSTANT_FLOAT;
    }
    uint64_t sign = UINT64_C(1) << (constant->type->size - 1);
    push_signed(stream, (int64_t)((constant->bits ^ sign) - sign));
    return CONSTANT_INTEGER;
}

static void write_constants(Writer *writer) {
    Bitstream *stream = &writer->stream;
    bitstream_enter(stream, BLOCK_CONSTANTS, NULL, 0);
    ARRAY_EACH (i, writer->module->written_constants) {
        const LlvmValue *constant = writer->module->written_constants.items[i];
        if (!i || constant->type != writer->module->written_constants.items[i - 1]->type) {
            push_type(stream, constant->type);
            bitstream_record(stream, CONSTANT_TYPE);
        }
        bitstream_record(stream, push_constant(stream, constant));
    }
    bitstream_leave(stream);
}

static void write_node(Bitstream *stream, const LlvmNode *node) {
    if (node->string) {
        bitstream_text_record(stream, NODE_STRING, node->string);
    } else if (node->constant) {
        push_type(stream, node->constant->type);
        bitstream_push(stream, node->constant->number);
        bitstream_record(stream, NODE_CONSTANT);
    } else {
        for (uint32_t i = 0; i < node->count; i++)
            bitstream_push(stream, node->members[i] ? node->members[i]->number
                                   : node->fields   ? node->fields[i].number
                                                    : 0);
        bitstream_record(stream, node->kind);
    }
}

static void write_metadata(Bitstream *stream, const LlvmModule *module) {
    bitstream_enter(stream, BLOCK_METADATA, &text_form, 1);
    ARRAY_EACH (i, module->nodes)
        if (module->nodes.items[i]->number)
            write_node(stream, module->nodes.items[i]);
    ARRAY_EACH (i, module->named_nodes) {
        const LlvmNamedNodes *named = &module->named_nodes.items[i];
        bitstream_text_record(stream, NODE_NAME, named->name);
        ARRAY_EACH (j, named->nodes)
            bitstream_push(stream, named->nodes.items[j]->number - 1);
        bitstream_record(stream, NODE_NAMED);
    }
    for (uint32_t kind = 0; kind < LLVM_ATTACHMENT_COUNT; kind++) {
        bitstream_push(stream, kind);
        bitstream_text_record(stream, NODE_KIND, module->attachment_names[kind]);
    }
    bitstream_leave(stream);
}

static void write_symbols(Writer *writer) {
    bitstream_enter(&writer->stream, BLOCK_SYMBOLS, &symbol_form, 1);
    ARRAY_EACH (i, writer->module->written_globals) {
        bitstream_push(&writer->stream, i);
        bitstream_text_record(&writer->stream, SYMBOL_ENTRY, writer->module->written_globals.items[i]->global->name);
    }
    bitstream_leave(&writer->stream);
}

void llvm_write(LlvmModule *module, bool has_bodies, Text *bitcode) {
    Writer writer = {.module = module, .has_bodies = has_bodies, .stream.arena = module->arena};
    Bitstream *stream = &writer.stream;
    list_contents(&writer);
    bitstream_write(stream, 0xDEC04342, 32);
    bitstream_enter(stream, BLOCK_MODULE, &text_form, 1);
    bitstream_push(stream, 1); /* Operands are relative. */
    bitstream_record(stream, MODULE_VERSION);
    write_attributes(&writer);
    write_types(&writer);
    bitstream_text_record(stream, MODULE_TRIPLE, module->triple);
    bitstream_text_record(stream, MODULE_DATA_LAYOUT, module->data_layout);
    ARRAY_EACH (i, module->written_globals)
        write_global(&writer, module->written_globals.items[i]->global);
    write_constants(&writer);
    write_metadata(stream, module);
    write_symbols(&writer);
    ARRAY_EACH (i, module->written_globals)
        if (is_defined(&writer, module->written_globals.items[i]->global))
            llvm_write_body(stream, module->written_globals.items[i]->global,
                            module->written_globals.count + module->written_constants.count);
    bitstream_leave(stream);
    text_append_bytes(bitcode, stream->bytes.items, stream->bytes.count);
}
