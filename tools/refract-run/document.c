#include "document.h"

#include "base/array.h"
#include "files.h"

#include <yaml.h>

enum { MAX_DEPTH = 96 };

typedef struct Loader {
    Arena *arena;
    const char *path, *text;
    yaml_parser_t parser;
    yaml_event_t event;
} Loader;

static Place place_of(const Loader *loader, yaml_mark_t mark) {
    return (Place){loader->path, (uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

/* For a byte that is not text, libyaml gives only an offset. */
static Place place_of_problem(const Loader *loader) {
    if (loader->parser.error != YAML_READER_ERROR)
        return place_of(loader, loader->parser.problem_mark);
    yaml_mark_t mark = {0};
    for (size_t offset = 0; offset < loader->parser.problem_offset; offset++) {
        bool ends_line = loader->text[offset] == '\n';
        mark.line += ends_line;
        mark.column = ends_line ? 0 : mark.column + 1;
    }
    return place_of(loader, mark);
}

static yaml_event_type_t advance(Loader *loader) {
    yaml_parser_t *parser = &loader->parser;
    yaml_event_delete(&loader->event);
    if (!yaml_parser_parse(parser, &loader->event))
        refuse_at(place_of_problem(loader), "malformed YAML: %s", parser->problem ? parser->problem : "out of memory");
    return loader->event.type;
}

/* Starts on the node's first event and ends on its last. */
static Node load_node(Loader *loader, uint32_t depth) {
    const yaml_event_t *event = &loader->event;
    Node node = {.place = place_of(loader, event->start_mark), .key = "pipeline"};
    if (event->type == YAML_ALIAS_EVENT)
        refuse_at(node.place, "YAML aliases are not supported");
    if (depth > MAX_DEPTH)
        refuse_at(node.place, "lists and mappings nest more than %d deep", MAX_DEPTH);
    if (event->type == YAML_SCALAR_EVENT) {
        node.kind = NODE_SCALAR;
        node.text = arena_copy_string(loader->arena, (const char *)event->data.scalar.value, event->data.scalar.length);
        return node;
    }
    node.kind = event->type == YAML_MAPPING_START_EVENT ? NODE_MAPPING : NODE_LIST;
    Array(Node) children = {0};
    while (advance(loader) != (node.kind == NODE_MAPPING ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT))
        ARRAY_PUSH(loader->arena, children, load_node(loader, depth + 1));
    node.children = children.items;
    node.count = children.count;
    return node;
}

Node load_document(Arena *arena, const char *path) {
    Text content = load_file(arena, path);
    return parse_document(arena, path, text_string(&content), content.length);
}

Node parse_document(Arena *arena, const char *path, const char *text, size_t length) {
    Loader loader = {.arena = arena, .path = path, .text = text};
    if (!yaml_parser_initialize(&loader.parser))
        fail("out of memory");
    yaml_parser_set_input_string(&loader.parser, (const unsigned char *)text, length);
    advance(&loader);
    if (advance(&loader) != YAML_DOCUMENT_START_EVENT)
        refuse_at((Place){path, 1, 1}, "the file holds no pipeline");
    advance(&loader);
    Node root = load_node(&loader, 0);
    advance(&loader);
    if (advance(&loader) != YAML_STREAM_END_EVENT)
        refuse_at(place_of(&loader, loader.event.start_mark), "the file holds more than one YAML document");
    yaml_parser_delete(&loader.parser);
    return root;
}

static void expect_kind(Node node, NodeKind kind) {
    static const char *const names[] = {
        [NODE_SCALAR] = "a single value", [NODE_LIST] = "a list", [NODE_MAPPING] = "a mapping"};
    if (is_present(node) && node.kind != kind)
        refuse_at(node.place, "expected %s for '%s', found %s", names[kind], node.key, names[node.kind]);
}

static bool has_word(const char *words, const char *word) {
    size_t length = strlen(word);
    for (; *words; words += *words == ' ') {
        size_t span = strcspn(words, " ");
        if (span == length && memcmp(words, word, length) == 0)
            return true;
        words += span;
    }
    return false;
}

void expect_keys(Node mapping, const char *keys) {
    expect_kind(mapping, NODE_MAPPING);
    for (uint32_t index = 0; index < mapping.count; index += 2) {
        Node key = mapping.children[index];
        if (!has_word(keys, read_text(key)))
            refuse_at(key.place, "unknown key '%s'; '%s' takes: %s", key.text, mapping.key, keys);
        for (uint32_t earlier = 0; earlier < index; earlier += 2)
            if (strcmp(mapping.children[earlier].text, key.text) == 0)
                refuse_at(key.place, "the key '%s' is given twice", key.text);
    }
}

Node field(Node mapping, const char *key) {
    expect_kind(mapping, NODE_MAPPING);
    Node value = {.place = mapping.place};
    for (uint32_t index = 0; index < mapping.count; index += 2)
        if (strcmp(read_text(mapping.children[index]), key) == 0)
            value = mapping.children[index + 1];
    if (value.kind == NODE_SCALAR && !*value.text)
        value.kind = NODE_ABSENT;
    value.key = key;
    return value;
}

Node required(Node node) {
    if (!is_present(node))
        refuse_at(node.place, "'%s' is missing", node.key);
    return node;
}

uint32_t list_length(Node list) {
    expect_kind(list, NODE_LIST);
    return list.count;
}

Node list_item(Node list, uint32_t index) {
    Node item = list.children[index];
    item.key = list.key;
    return item;
}

const char *read_text(Node node) {
    expect_kind(required(node), NODE_SCALAR);
    return node.text;
}

bool read_flag(Node node, bool fallback) {
    static const char *const names[] = {"false", "true"};
    return READ_CHOICE_OR(node, names, fallback);
}

uint64_t read_bits(Node node, const Format *format) {
    uint64_t bits;
    bool is_half = format == &formats[DATA_FLOAT16];
    if (!format_parse(format, read_text(node), &bits))
        refuse_at(node.place, "'%s' is not a value of the format %s%s", node.text, format->name,
                  is_half ? ", which is written as its bits" : "");
    return bits;
}

uint32_t read_number(Node node, uint32_t least, uint32_t most) {
    uint64_t number;
    if (!format_parse(&formats[DATA_UINT32], read_text(node), &number) || number < least || number > most)
        refuse_at(node.place, "'%s' must be a whole number from %u to %u", node.key, least, most);
    return (uint32_t)number;
}

uint32_t read_number_or(Node node, uint32_t least, uint32_t most, uint32_t fallback) {
    return is_present(node) ? read_number(node, least, most) : fallback;
}

float read_float_or(Node node, float fallback) {
    const Format *format = &formats[DATA_FLOAT32];
    return is_present(node) ? (float)format_value(format, read_bits(node, format)) : fallback;
}

uint32_t read_choice(Node node, const void *rows, size_t row_size, size_t count) {
    const char *text = read_text(node);
    char names[512] = "";
    for (uint32_t index = 0; index < count; index++) {
        const char *name = *(const char *const *)((const char *)rows + index * row_size);
        if (strcmp(name, text) == 0)
            return index;
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, " %s", name);
    }
    refuse_at(node.place, "unknown value '%s'; '%s' takes:%s", text, node.key, names);
}
