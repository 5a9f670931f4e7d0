#include "target/dxil/llvm/module.h"

static uint64_t hash_pointers(uint64_t hash, const void *pointers, uint32_t count) {
    return count ? hash_combine(hash, hash_bytes(pointers, count * sizeof(void *))) : hash_combine(hash, 0);
}

static bool are_same_pointers(const void *left, const void *right, uint32_t count) {
    return !count || memcmp(left, right, count * sizeof(void *)) == 0;
}

static bool is_same_type(const void *item, const void *wanted) {
    const LlvmType *left = item, *right = wanted;
    if (left->name || right->name)
        return left->name && right->name && strcmp(left->name, right->name) == 0;
    return left->kind == right->kind && left->size == right->size && left->member_count == right->member_count &&
           are_same_pointers(left->members, right->members, left->member_count);
}

static LlvmType *intern_type(LlvmModule *module, LlvmType wanted, LlvmType *const *members) {
    wanted.members = (LlvmType **)members;
    uint64_t hash = wanted.name ? hash_bytes(wanted.name, strlen(wanted.name))
                                : hash_pointers((uint64_t)wanted.size << 8 | wanted.kind, members, wanted.member_count);
    LlvmType *type = set_find(&module->types, hash, is_same_type, &wanted);
    if (type)
        return type;
    type = arena_copy(module->arena, &wanted, sizeof wanted);
    if (wanted.member_count)
        type->members = arena_copy(module->arena, members, wanted.member_count * sizeof(LlvmType *));
    set_add(module->arena, &module->types, hash, type);
    return type;
}

LlvmType *llvm_type(LlvmModule *module, LlvmTypeKind kind, uint32_t size, LlvmType *element) {
    return intern_type(module, (LlvmType){.kind = kind, .size = size, .member_count = element != NULL}, &element);
}

LlvmType *llvm_struct(LlvmModule *module, const char *name, LlvmType *const *members, uint32_t count) {
    return intern_type(module, (LlvmType){.kind = LLVM_STRUCT, .member_count = count, .name = name}, members);
}

LlvmType *llvm_signature(LlvmModule *module, LlvmType *const *result_and_parameters, uint32_t count) {
    return intern_type(module, (LlvmType){.kind = LLVM_SIGNATURE, .member_count = count}, result_and_parameters);
}

LlvmValue *llvm_value_create(LlvmModule *module, LlvmOp op, LlvmType *type, LlvmValue *const *operands,
                             uint32_t count) {
    LlvmValue *value = arena_allocate(module->arena, sizeof *value + count * sizeof(LlvmValue *));
    *value = (LlvmValue){.op = (uint8_t)op, .type = type, .operand_count = count};
    for (uint32_t i = 0; i < count; i++)
        value->operands[i] = operands[i];
    return value;
}

typedef struct WantedConstant {
    LlvmOp op;
    LlvmType *type;
    uint64_t bits;
    LlvmValue *const *operands;
    uint32_t count;
} WantedConstant;

static bool is_same_constant(const void *item, const void *wanted) {
    const LlvmValue *left = item;
    const WantedConstant *right = wanted;
    return left->op == right->op && left->type == right->type && left->bits == right->bits &&
           are_same_pointers(left->operands, right->operands, right->count);
}

static LlvmValue *intern_constant(LlvmModule *module, const WantedConstant *wanted) {
    uint64_t hash = hash_combine(hash_pointer(wanted->op, wanted->type), wanted->bits);
    hash = hash_pointers(hash, wanted->operands, wanted->count);
    LlvmValue *constant = set_find(&module->constants, hash, is_same_constant, wanted);
    if (!constant) {
        constant = llvm_value_create(module, wanted->op, wanted->type, wanted->operands, wanted->count);
        constant->bits = wanted->bits;
        set_add(module->arena, &module->constants, hash, constant);
    }
    return constant;
}

LlvmValue *llvm_number(LlvmModule *module, LlvmType *type, uint64_t bits) {
    bits &= UINT64_MAX >> (64 - type->size);
    bool is_small_word = bits < COUNT_OF(module->small_words) && type->size == 32 && type->kind == LLVM_INTEGER;
    if (is_small_word && module->small_words[bits])
        return module->small_words[bits];
    LlvmValue *number = intern_constant(module, &(WantedConstant){.op = LLVM_NUMBER, .type = type, .bits = bits});
    return is_small_word ? module->small_words[bits] = number : number;
}

LlvmValue *llvm_constant(LlvmModule *module, LlvmOp op, LlvmType *type, LlvmValue *const *operands, uint32_t count) {
    return intern_constant(module, &(WantedConstant){op, type, 0, operands, count});
}

LlvmGlobal *llvm_global(LlvmModule *module, const char *name, LlvmType *type, uint32_t address_space) {
    LlvmGlobal *global = NEW(module->arena, LlvmGlobal);
    global->name = name;
    global->effects = LLVM_WRITES;
    global->value =
        llvm_value_create(module, LLVM_GLOBAL, llvm_type(module, LLVM_POINTER, address_space, type), NULL, 0);
    global->value->global = global;
    ARRAY_PUSH(module->arena, module->globals, global);
    return global;
}

static LlvmNode *create_node(LlvmModule *module, uint32_t count) {
    LlvmNode *node = arena_allocate_zeroed(module->arena, sizeof *node + count * sizeof(LlvmNode *));
    ARRAY_PUSH(module->arena, module->nodes, node);
    node->kind = LLVM_NODE_LIST;
    node->count = count;
    return node;
}

LlvmNode *llvm_constant_node(LlvmModule *module, LlvmValue *constant) {
    if (!constant->node) {
        constant->node = create_node(module, 0);
        constant->node->constant = constant;
    }
    return constant->node;
}

LlvmNode *llvm_string_node(LlvmModule *module, const char *string) {
    LlvmNode *node = create_node(module, 0);
    node->string = string;
    return node;
}

typedef struct WantedList {
    LlvmNode *const *members;
    uint32_t count;
} WantedList;

static bool is_same_list(const void *item, const void *wanted) {
    const LlvmNode *left = item;
    const WantedList *right = wanted;
    return left->count == right->count && are_same_pointers(left->members, right->members, left->count);
}

LlvmNode *llvm_list_node(LlvmModule *module, LlvmNode *const *members, uint32_t count) {
    uint64_t hash = hash_pointers(0, members, count);
    LlvmNode *node = set_find(&module->lists, hash, is_same_list, &(WantedList){members, count});
    if (node)
        return node;
    node = create_node(module, count);
    for (uint32_t i = 0; i < count; i++)
        node->members[i] = members[i];
    set_add(module->arena, &module->lists, hash, node);
    return node;
}

LlvmNode *llvm_distinct_node(LlvmModule *module, LlvmNode *const *members, uint32_t count) {
    LlvmNode *node = create_node(module, 1 + count);
    node->kind = LLVM_NODE_DISTINCT;
    node->members[0] = node;
    for (uint32_t i = 0; i < count; i++)
        node->members[1 + i] = members[i];
    return node;
}

LlvmNode *llvm_debug_node(LlvmModule *module, LlvmNodeKind kind, const LlvmField *fields, uint32_t count) {
    LlvmNode *node = create_node(module, count);
    node->kind = (uint8_t)kind;
    node->fields = arena_copy(module->arena, fields, count * sizeof *fields);
    for (uint32_t i = 0; i < count; i++)
        node->members[i] = fields[i].node;
    return node;
}

void llvm_name_nodes(LlvmModule *module, const char *name, LlvmNode *const *nodes, uint32_t count) {
    uint32_t place = 0;
    while (place < module->named_nodes.count && strcmp(module->named_nodes.items[place].name, name) != 0)
        place++;
    if (place == module->named_nodes.count)
        ARRAY_PUSH(module->arena, module->named_nodes, (LlvmNamedNodes){.name = name});
    for (uint32_t i = 0; i < count; i++)
        ARRAY_PUSH(module->arena, module->named_nodes.items[place].nodes, nodes[i]);
}
