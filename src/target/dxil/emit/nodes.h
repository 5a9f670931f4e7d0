/* Shorthands for the files that build metadata. */
#ifndef TARGET_DXIL_EMIT_NODES_H
#define TARGET_DXIL_EMIT_NODES_H

#include "target/dxil/emit/emitter.h"

typedef LlvmNodes Nodes;

static inline LlvmNode *string_node(DxEmitter *emitter, const char *string) {
    return llvm_string_node(&emitter->llvm, string);
}

static inline LlvmNode *sized(DxEmitter *emitter, LlvmType *type, uint64_t bits) {
    return llvm_constant_node(&emitter->llvm, llvm_number(&emitter->llvm, type, bits));
}

static inline LlvmNode *word(DxEmitter *emitter, uint32_t number) {
    return sized(emitter, emitter->i32, number);
}

static inline void push(DxEmitter *emitter, Nodes *nodes, LlvmNode *node) {
    ARRAY_PUSH(emitter->arena, *nodes, node);
}

static inline void push_words(DxEmitter *emitter, Nodes *nodes, const uint32_t *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        push(emitter, nodes, word(emitter, numbers[i]));
}

#define PUSH_WORDS(emitter, nodes, ...) \
    push_words(emitter, nodes, (uint32_t[]){__VA_ARGS__}, COUNT_OF(((uint32_t[]){__VA_ARGS__})))

static inline void push_tagged(DxEmitter *emitter, Nodes *nodes, uint32_t tag, LlvmNode *node) {
    PUSH_WORDS(emitter, nodes, tag);
    push(emitter, nodes, node);
}

/* An empty list is left out. */
static inline LlvmNode *list(DxEmitter *emitter, Nodes nodes) {
    return nodes.count ? llvm_list_node(&emitter->llvm, nodes.items, nodes.count) : NULL;
}

static inline LlvmNode *words(DxEmitter *emitter, const uint32_t *numbers, uint32_t count) {
    Nodes nodes = {0};
    push_words(emitter, &nodes, numbers, count);
    return list(emitter, nodes);
}

static inline void name_node(DxEmitter *emitter, const char *name, LlvmNode *node) {
    if (node)
        llvm_name_nodes(&emitter->llvm, name, &node, 1);
}

#endif
