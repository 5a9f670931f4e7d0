/* A YAML file as a tree, and ways to read it that fail with a place when it does not have the wanted shape.
 *
 * A key that is left out gives a node of the kind NODE_ABSENT. It reads as an empty list or mapping, and as the
 * fallback where there is one. Anything else fails, saying which key is missing. */
#ifndef RUN_DOCUMENT_H
#define RUN_DOCUMENT_H

#include "fail.h"
#include "format.h"

typedef enum NodeKind { NODE_ABSENT, NODE_SCALAR, NODE_LIST, NODE_MAPPING } NodeKind;

typedef struct Node {
    NodeKind kind;
    Place place;
    const char *key;  /* Under which it, or the list that it is in, was found. */
    const char *text; /* Of a scalar. */
    uint32_t count;
    struct Node *children; /* Those of a mapping are keys and values in turn. */
} Node;

Node load_document(Arena *arena, const char *path);
Node parse_document(Arena *arena, const char *path, const char *text, size_t length);

static inline bool is_present(Node node) {
    return node.kind != NODE_ABSENT;
}

/* Fails unless the node is a mapping whose keys are distinct and among `keys`, which has spaces between them. */
void expect_keys(Node mapping, const char *keys);
Node field(Node mapping, const char *key);
Node required(Node node);

uint32_t list_length(Node list);
Node list_item(Node list, uint32_t index);

const char *read_text(Node node);
bool read_flag(Node node, bool fallback);
uint64_t read_bits(Node node, const Format *format);
uint32_t read_number(Node node, uint32_t least, uint32_t most);
uint32_t read_number_or(Node node, uint32_t least, uint32_t most, uint32_t fallback);
float read_float_or(Node node, float fallback);

/* The index of the row that the node names, in a table whose rows start with a name. */
#define READ_CHOICE(node, table) read_choice(node, table, sizeof((table)[0]), COUNT_OF(table))
#define READ_CHOICE_OR(node, table, fallback) (is_present(node) ? READ_CHOICE(node, table) : (uint32_t)(fallback))
uint32_t read_choice(Node node, const void *rows, size_t row_size, size_t count);

#endif
