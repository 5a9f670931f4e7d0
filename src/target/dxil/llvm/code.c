#include "target/dxil/llvm/code.h"

void llvm_start_function(LlvmBuilder *builder, LlvmModule *module, LlvmGlobal *function) {
    *builder = (LlvmBuilder){.module = module, .function = function};
    const LlvmType *signature = llvm_pointee(function->value);
    for (uint32_t i = 1; i < signature->member_count; i++)
        ARRAY_PUSH(module->arena, function->arguments,
                   llvm_value_create(module, LLVM_ARGUMENT, signature->members[i], NULL, 0));
    llvm_open_scope(builder);
    llvm_start_block(builder, NEW(module->arena, LlvmBlock), false);
}

static bool has_effect(const LlvmValue *instruction) {
    if (instruction->op == LLVM_CALL)
        return instruction->operands[0]->global->effects >= LLVM_WRITES;
    return instruction->op >= LLVM_STORE;
}

static void mark_live(Arena *arena, LlvmValues *pending, LlvmValue *root) {
    root->is_live = true;
    ARRAY_PUSH(arena, *pending, root);
    while (pending->count) {
        const LlvmValue *user = ARRAY_POP(*pending);
        for (uint32_t i = 0; i < llvm_operand_count(user); i++) {
            LlvmValue *operand = llvm_operand(user, i);
            if (!operand->is_live && !llvm_is_constant(operand)) {
                operand->is_live = true;
                ARRAY_PUSH(arena, *pending, operand);
            }
        }
    }
}

static void mark_needed(Arena *arena, LlvmValues *pending, const LlvmValues *instructions) {
    ARRAY_EACH (i, *instructions)
        if (instructions->items[i]->is_live || has_effect(instructions->items[i]))
            mark_live(arena, pending, instructions->items[i]);
}

static void append_live(LlvmValues *kept, const LlvmValues *instructions) {
    ARRAY_EACH (i, *instructions)
        if (instructions->items[i]->is_live)
            kept->items[kept->count++] = instructions->items[i];
}

void llvm_finish_function(LlvmBuilder *builder) {
    Arena *arena = builder->module->arena;
    LlvmGlobal *function = builder->function;
    LlvmValues pending = {0}, kept = {0};
    mark_needed(arena, &pending, &function->prologue);
    mark_needed(arena, &pending, &function->body);
    ARRAY_RESERVE(arena, kept, (size_t)function->prologue.count + function->body.count);
    append_live(&kept, &function->prologue);
    append_live(&kept, &function->body);
    function->prologue.count = 0;
    function->body = kept;
    llvm_remove_empty_blocks(function);
}

uint32_t llvm_open_scope(LlvmBuilder *builder) {
    uint32_t outer = builder->scope;
    builder->scope = builder->open_scopes.count;
    ARRAY_PUSH(builder->module->arena, builder->open_scopes, true);
    return outer;
}

void llvm_close_scope(LlvmBuilder *builder, uint32_t outer) {
    builder->open_scopes.items[builder->scope] = false;
    builder->scope = outer;
}

static bool is_fast(const LlvmBuilder *builder, LlvmOp op, LlvmValue *const *operands) {
    return builder->is_fast &&
           (op == LLVM_CALL || ((op == LLVM_BINARY || op == LLVM_COMPARE) && operands[0]->type->kind == LLVM_FLOAT));
}

LlvmValue *llvm_append(LlvmBuilder *builder, LlvmOp op, uint32_t code, LlvmType *type, LlvmValue *const *operands,
                       uint32_t count) {
    LlvmValue *instruction = llvm_value_create(builder->module, op, type, operands, count);
    instruction->code = code;
    instruction->is_fast = is_fast(builder, op, operands);
    instruction->location = builder->location;
    instruction->scope = builder->is_in_prologue ? 0 : builder->scope;
    LlvmValues *list = builder->is_in_prologue ? &builder->function->prologue : &builder->function->body;
    ARRAY_PUSH(builder->module->arena, *list, instruction);
    return instruction;
}

LlvmValue *llvm_share(LlvmBuilder *builder, LlvmOp op, uint32_t code, LlvmType *type, LlvmValue *const *operands,
                      uint32_t count) {
    uint64_t hash = hash_pointer((uint64_t)code << 9 | (uint64_t)builder->is_in_prologue << 8 | op, type);
    for (uint32_t i = 0; i < count; i++)
        hash = hash_pointer(hash, operands[i]);
    /* The table keeps only the latest for each hash, so closed scopes leave nothing to search through. */
    LlvmValue *earlier = map_get(&builder->shared, hash);
    if (earlier && builder->open_scopes.items[earlier->scope] && earlier->op == op && earlier->code == code &&
        earlier->type == type && earlier->operand_count == count &&
        earlier->is_fast == is_fast(builder, op, operands) &&
        memcmp(earlier->operands, operands, count * sizeof(LlvmValue *)) == 0)
        return earlier;
    LlvmValue *instruction = llvm_append(builder, op, code, type, operands, count);
    map_put(builder->module->arena, &builder->shared, hash, instruction);
    return instruction;
}

LlvmValue *llvm_compare(LlvmBuilder *builder, LlvmPredicate code, LlvmValue *left, LlvmValue *right) {
    LlvmType *type = llvm_type(builder->module, LLVM_INTEGER, 1, NULL);
    return llvm_share(builder, LLVM_COMPARE, code, type, LLVM_LIST(LlvmValue, left, right));
}

LlvmValue *llvm_extract(LlvmBuilder *builder, LlvmValue *aggregate, uint32_t index) {
    return llvm_share(builder, LLVM_EXTRACT_VALUE, index, aggregate->type->members[index], &aggregate, 1);
}

LlvmValue *llvm_element_pointer(LlvmBuilder *builder, LlvmValue *const *operands, uint32_t count) {
    if (count == 2)
        return operands[0];
    LlvmType *type = llvm_pointee(operands[0]);
    for (uint32_t i = 2; i < count; i++)
        type = type->members[type->kind == LLVM_STRUCT ? operands[i]->bits : 0];
    type = llvm_type(builder->module, LLVM_POINTER, operands[0]->type->size, type);
    return llvm_share(builder, LLVM_ELEMENT_POINTER, 0, type, operands, count);
}

LlvmValue *llvm_allocate(LlvmBuilder *builder, LlvmType *type) {
    LlvmModule *module = builder->module;
    LlvmValue *one = llvm_number(module, llvm_type(module, LLVM_INTEGER, 32, NULL), 1);
    builder->is_in_prologue = true;
    LlvmValue *pointer = llvm_append(builder, LLVM_ALLOCATE, 0, llvm_type(module, LLVM_POINTER, 0, type), &one, 1);
    builder->is_in_prologue = false;
    return pointer;
}

LlvmValue *llvm_load(LlvmBuilder *builder, LlvmValue *pointer) {
    return llvm_append(builder, LLVM_LOAD, 0, llvm_pointee(pointer), &pointer, 1);
}

void llvm_store(LlvmBuilder *builder, LlvmValue *pointer, LlvmValue *value) {
    llvm_append(builder, LLVM_STORE, 0, llvm_type(builder->module, LLVM_VOID, 0, NULL),
                LLVM_LIST(LlvmValue, pointer, value));
}

void llvm_add_edge(LlvmBuilder *builder, LlvmBlock *target, LlvmValue *const *values, uint32_t count) {
    target->phi_count = count;
    ARRAY_PUSH(builder->module->arena, target->predecessors, builder->block);
    for (uint32_t i = 0; i < count; i++)
        ARRAY_PUSH(builder->module->arena, target->incoming, values[i]);
}

LlvmValue *llvm_terminate(LlvmBuilder *builder, LlvmOp op, LlvmValue *const *operands, uint32_t count,
                          LlvmBlock *const *targets) {
    LlvmValue *terminator =
        llvm_append(builder, op, 0, llvm_type(builder->module, LLVM_VOID, 0, NULL), operands, count);
    if (targets)
        terminator->targets =
            arena_copy(builder->module->arena, targets, llvm_target_count(terminator) * sizeof(LlvmBlock *));
    builder->block->terminator = terminator;
    builder->block = NULL;
    return terminator;
}

static bool edges_agree(const LlvmBlock *block, uint32_t phi) {
    for (uint32_t i = phi + block->phi_count; i < block->incoming.count; i += block->phi_count)
        if (block->incoming.items[i] != block->incoming.items[phi])
            return false;
    return true;
}

static bool only_continues_last(const LlvmGlobal *function, const LlvmBlock *block) {
    return !block->is_loop_header && block->predecessors.count == 1 &&
           block->predecessors.items[0] == ARRAY_LAST(function->blocks) &&
           ARRAY_LAST(function->body)->op == LLVM_BRANCH && !ARRAY_LAST(function->body)->operand_count;
}

LlvmValue **llvm_start_block(LlvmBuilder *builder, LlvmBlock *block, bool awaits_edges) {
    LlvmGlobal *function = builder->function;
    block->is_loop_header = awaits_edges;
    if (only_continues_last(function, block)) {
        function->body.count--;
        builder->block = ARRAY_LAST(function->blocks);
    } else {
        builder->block = block;
        ARRAY_PUSH(builder->module->arena, function->blocks, block);
    }
    LlvmValue **values = NEW_ARRAY(builder->module->arena, LlvmValue *, block->phi_count);
    for (uint32_t i = 0; i < block->phi_count; i++) {
        values[i] = block->incoming.items[i];
        if (awaits_edges || !edges_agree(block, i)) {
            values[i] = llvm_append(builder, LLVM_PHI, i, values[i]->type, NULL, 0);
            values[i]->block = block;
        }
    }
    return values;
}
