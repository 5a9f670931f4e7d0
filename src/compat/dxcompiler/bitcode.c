#include "compat/dxcompiler/bitcode.h"

/* The format's numbers. */
/* clang-format off */
enum { END_BLOCK, ENTER_BLOCK, DEFINE_ABBREVIATION, PLAIN_RECORD, FIRST_ABBREVIATION };
enum { FIELD_LITERAL, FIELD_FIXED, FIELD_VARIABLE, FIELD_ARRAY, FIELD_CHARACTER, FIELD_BLOB };
enum { BLOCK_SHARED, BLOCK_MODULE = 8, BLOCK_CONSTANTS = 11, BLOCK_METADATA = 15, BLOCK_TYPES = 17, BLOCK_COUNT };
enum { MODULE_VARIABLE = 7, MODULE_FUNCTION, MODULE_ALIAS, MODULE_TYPED_ALIAS = 14 };
enum {
    TYPE_COUNT = 1, TYPE_FLOAT = 3, TYPE_DOUBLE, TYPE_INTEGER = 7, TYPE_POINTER, TYPE_HALF = 10, TYPE_ARRAY, TYPE_VECTOR,
    TYPE_UNNAMED_STRUCT = 18, TYPE_NAME, TYPE_NAMED_STRUCT
};
enum { CONSTANT_TYPE = 1, CONSTANT_INTEGER = 4 };
enum { NODE_STRING = 1, NODE_CONSTANT, NODE_LIST, NODE_NAME, NODE_DISTINCT_LIST, NODE_KIND, NODE_NAMED = 10 };
/* clang-format on */

typedef struct Field {
    uint32_t encoding;
    uint64_t value; /* The literal, or a width. */
} Field;

typedef Array(Field) Abbreviation;
typedef Array(Abbreviation) Abbreviations;

typedef struct Reader {
    Context *context;
    const uint8_t *bytes;
    uint64_t position, end; /* In bits. */
    Abbreviations shared[BLOCK_COUNT];
    uint64_t sharing_block;
    Array(uint64_t) record; /* Its code, then its operands. */
    const char *name;       /* For the next struct or named list. */
    Array(const Shape *) shapes;
    Array(uint64_t) values;
    Bitcode bitcode;
} Reader;

static void require(const Reader *reader, bool holds) {
    if (!holds)
        report_fatal(reader->context, NO_LOCATION, "the bitcode is not well formed");
}

static uint64_t read_bits(Reader *reader, uint64_t width) {
    require(reader, width <= 64 && width <= reader->end - reader->position);
    uint64_t bits = 0;
    for (uint64_t i = 0; i < width; i++, reader->position++)
        bits |= (uint64_t)(reader->bytes[reader->position / 8] >> reader->position % 8 & 1) << i;
    return bits;
}

static uint64_t read_variable(Reader *reader, uint64_t width) {
    require(reader, width >= 2 && width <= 32);
    uint64_t number = 0, has_more = UINT64_C(1) << (width - 1), chunk = has_more;
    for (uint64_t shift = 0; chunk & has_more; shift += width - 1) {
        require(reader, shift < 64);
        chunk = read_bits(reader, width);
        number |= (chunk & (has_more - 1)) << shift;
    }
    return number;
}

static uint64_t read_length(Reader *reader, uint64_t width) {
    uint64_t length = read_variable(reader, width);
    require(reader, length <= reader->end - reader->position);
    return length;
}

static void skip_to_word(Reader *reader) {
    read_bits(reader, -reader->position % 32);
}

static void read_scalar(Reader *reader, Field field) {
    static const char characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
    uint64_t value = field.encoding == FIELD_LITERAL     ? field.value
                     : field.encoding == FIELD_FIXED     ? read_bits(reader, field.value)
                     : field.encoding == FIELD_CHARACTER ? (uint64_t)characters[read_bits(reader, 6)]
                                                         : read_variable(reader, field.value);
    ARRAY_PUSH(&reader->context->arena, reader->record, value);
}

static void read_abbreviated(Reader *reader, Abbreviation fields) {
    ARRAY_EACH (i, fields) {
        require(reader, fields.items[i].encoding != FIELD_BLOB);
        uint64_t count = 1;
        if (fields.items[i].encoding == FIELD_ARRAY) {
            count = read_length(reader, 6);
            require(reader, ++i < fields.count && fields.items[i].encoding != FIELD_LITERAL &&
                                (fields.items[i].encoding != FIELD_FIXED || fields.items[i].value));
        }
        while (count--)
            read_scalar(reader, fields.items[i]);
    }
}

static Abbreviation read_abbreviation(Reader *reader) {
    enum { MOST_FIELDS = 64 };
    Abbreviation fields = {0};
    uint64_t count = read_length(reader, 5);
    require(reader, count && count <= MOST_FIELDS);
    while (count--) {
        Field field = {read_bits(reader, 1) ? FIELD_LITERAL : (uint32_t)read_bits(reader, 3), 0};
        if (field.encoding <= FIELD_VARIABLE)
            field.value = read_variable(reader, field.encoding == FIELD_LITERAL ? 8 : 5);
        ARRAY_PUSH(&reader->context->arena, fields, field);
    }
    return fields;
}

static uint64_t operand(const Reader *reader, uint32_t index) {
    return index + 1 < reader->record.count ? reader->record.items[index + 1] : 0;
}

static const char *record_text(const Reader *reader) {
    char *text = arena_allocate_zeroed(&reader->context->arena, reader->record.count);
    for (uint32_t i = 0; i + 1 < reader->record.count; i++)
        text[i] = (char)operand(reader, i);
    return text;
}

static const Shape *shape_at(const Reader *reader, uint32_t index) {
    static const Shape unknown = {.name = ""};
    return operand(reader, index) < reader->shapes.count ? reader->shapes.items[operand(reader, index)] : &unknown;
}

static Shape record_shape(Reader *reader, uint64_t code) {
    uint32_t count = (uint32_t)operand(reader, 0);
    switch (code) {
    case TYPE_HALF: return (Shape){SHAPE_SCALAR, 16, .name = ""};
    case TYPE_FLOAT: return (Shape){SHAPE_SCALAR, 32, .name = ""};
    case TYPE_DOUBLE: return (Shape){SHAPE_SCALAR, 64, .name = ""};
    case TYPE_INTEGER: return (Shape){SHAPE_SCALAR, count, .name = ""};
    case TYPE_POINTER: return (Shape){SHAPE_POINTER, 0, "", .element = shape_at(reader, 0)};
    case TYPE_ARRAY: return (Shape){SHAPE_ARRAY, count, "", .element = shape_at(reader, 1)};
    case TYPE_VECTOR: return (Shape){SHAPE_VECTOR, count, "", .element = shape_at(reader, 1)};
    case TYPE_UNNAMED_STRUCT:
    case TYPE_NAMED_STRUCT: break;
    default: return (Shape){.name = ""};
    }
    require(reader, reader->record.count >= 2);
    Shape shape = {SHAPE_STRUCT, reader->record.count - 2, .name = code == TYPE_NAMED_STRUCT ? reader->name : ""};
    shape.members = NEW_ARRAY(&reader->context->arena, const Shape *, shape.count);
    for (uint32_t i = 0; i < shape.count; i++)
        shape.members[i] = shape_at(reader, i + 1);
    return shape;
}

static Metadata record_list(const Reader *reader, uint64_t bias) {
    uint32_t count = reader->record.count - 1;
    uint64_t *operands = NEW_ARRAY(&reader->context->arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++)
        operands[i] = operand(reader, i) + bias;
    return (Metadata){.count = count, .operands = operands};
}

static Metadata record_node(const Reader *reader, uint64_t code) {
    if (code == NODE_STRING)
        return (Metadata){.text = record_text(reader)};
    if (code == NODE_CONSTANT)
        return (Metadata){.shape = shape_at(reader, 0),
                          .number =
                              operand(reader, 1) < reader->values.count ? reader->values.items[operand(reader, 1)] : 0};
    return code == NODE_LIST || code == NODE_DISTINCT_LIST ? record_list(reader, 0) : (Metadata){0};
}

static void take_record(Reader *reader, uint64_t block) {
    Arena *arena = &reader->context->arena;
    uint64_t code = reader->record.items[0], first = operand(reader, 0);
    if (block == BLOCK_SHARED && code == 1) {
        reader->sharing_block = first;
    } else if (block == BLOCK_MODULE &&
               ((code >= MODULE_VARIABLE && code <= MODULE_ALIAS) || code == MODULE_TYPED_ALIAS)) {
        ARRAY_PUSH(arena, reader->values, 0);
    } else if (block == BLOCK_CONSTANTS && code != CONSTANT_TYPE) {
        ARRAY_PUSH(arena, reader->values, code != CONSTANT_INTEGER ? 0 : first & 1 ? -(first >> 1) : first >> 1);
    } else if ((block == BLOCK_TYPES && code == TYPE_NAME) || (block == BLOCK_METADATA && code == NODE_NAME)) {
        reader->name = record_text(reader);
    } else if (block == BLOCK_TYPES && code != TYPE_COUNT) {
        Shape shape = record_shape(reader, code);
        ARRAY_PUSH(arena, reader->shapes, arena_copy(arena, &shape, sizeof shape));
    } else if (block == BLOCK_METADATA && code == NODE_NAMED) {
        ARRAY_PUSH(arena, reader->bitcode.named, (NamedMetadata){reader->name, record_list(reader, 1)});
    } else if (block == BLOCK_METADATA && code != NODE_KIND) {
        ARRAY_PUSH(arena, reader->bitcode.nodes, record_node(reader, code));
    }
}

static void read_record(Reader *reader, uint64_t id, const Abbreviations *shared, const Abbreviations *own) {
    reader->record.count = 0;
    if (id == PLAIN_RECORD) {
        read_scalar(reader, (Field){FIELD_VARIABLE, 6});
        for (uint64_t count = read_length(reader, 6); count; count--)
            read_scalar(reader, (Field){FIELD_VARIABLE, 6});
        return;
    }
    id -= FIRST_ABBREVIATION;
    require(reader, id < (uint64_t)shared->count + own->count);
    read_abbreviated(reader, id < shared->count ? shared->items[id] : own->items[id - shared->count]);
    require(reader, reader->record.count > 0);
}

static bool is_wanted(uint64_t block, int depth) {
    return depth == 0 ? block == BLOCK_MODULE
                      : depth == 1 && (block == BLOCK_SHARED || block == BLOCK_CONSTANTS || block == BLOCK_METADATA ||
                                       block == BLOCK_TYPES);
}

/* From just after ENTER_BLOCK. */
static void read_block(Reader *reader, int depth) {
    uint64_t block = read_variable(reader, 8), width = read_variable(reader, 4);
    skip_to_word(reader);
    uint64_t length = read_bits(reader, 32) * 32;
    require(reader, length <= reader->end - reader->position);
    if (!is_wanted(block, depth)) {
        reader->position += length;
        return;
    }
    Abbreviations own = {0};
    for (uint64_t id; (id = read_bits(reader, width)) != END_BLOCK;) {
        if (id == ENTER_BLOCK) {
            read_block(reader, depth + 1);
        } else if (id == DEFINE_ABBREVIATION) {
            Abbreviation abbreviation = read_abbreviation(reader);
            Abbreviations *list = block == BLOCK_SHARED && reader->sharing_block < BLOCK_COUNT
                                      ? &reader->shared[reader->sharing_block]
                                      : &own;
            ARRAY_PUSH(&reader->context->arena, *list, abbreviation);
        } else {
            read_record(reader, id, &reader->shared[block], &own);
            take_record(reader, block);
        }
    }
    skip_to_word(reader);
}

Bitcode read_bitcode(Context *context, const void *bytes, size_t size) {
    Reader reader = {.context = context, .bytes = bytes, .end = (uint64_t)size * 8, .name = ""};
    require(&reader, read_bits(&reader, 32) == 0xDEC04342 && read_bits(&reader, 2) == ENTER_BLOCK);
    read_block(&reader, 0);
    return reader.bitcode;
}

static const Metadata absent;

const Metadata *named_metadata(const Bitcode *bitcode, const char *name) {
    ARRAY_EACH (i, bitcode->named)
        if (strcmp(bitcode->named.items[i].name, name) == 0)
            return &bitcode->named.items[i].list;
    return &absent;
}

const Metadata *metadata_operand(const Bitcode *bitcode, const Metadata *list, uint32_t index) {
    return index < list->count && list->operands[index] - 1 < bitcode->nodes.count
               ? &bitcode->nodes.items[list->operands[index] - 1]
               : &absent;
}

const Metadata *tagged_metadata(const Bitcode *bitcode, const Metadata *list, uint64_t tag) {
    for (uint32_t i = 0; i + 1 < list->count; i += 2)
        if (metadata_operand(bitcode, list, i)->number == tag)
            return metadata_operand(bitcode, list, i + 1);
    return &absent;
}
