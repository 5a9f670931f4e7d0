/* The counts of instructions that Direct3D's reflection reports. */
#include "target/dxil/emit/nodes.h"

/* clang-format off */
typedef enum Counter {
    UNCOUNTED, ARRAY_BYTES, ARRAY_ACCESSES, SHARED_BYTES, ATOMICS, BARRIERS, BRANCHES, FLOATS, CUTS, EMITS, INSTRUCTIONS,
    INTEGERS, BIASES, COMPARISONS, GRADIENTS, LOADS, SAMPLES, STORES, UNSIGNED, COUNTER_COUNT
} Counter;

static const char *const counter_names[COUNTER_COUNT] = {
    NULL, "array_local_bytes", "array_local_ldst", "array_tgsm_bytes", "atomic", "barrier", "branches", "floats", "gs_cut",
    "gs_emit", "insts", "ints", "tex_bias", "tex_cmp", "tex_grad", "tex_load", "tex_norm", "tex_store", "uints"};

/* Ranges of dx.op numbers. */
static const struct {
    uint16_t first, last;
    uint8_t counter;
} operations[] = {
    {6, 29, FLOATS}, {30, 34, UNSIGNED}, {35, 36, FLOATS}, {37, 38, INTEGERS}, {39, 40, UNSIGNED}, {47, 47, FLOATS},
    {48, 48, INTEGERS}, {49, 50, UNSIGNED}, {54, 56, FLOATS}, {60, 60, SAMPLES}, {61, 61, BIASES}, {62, 62, SAMPLES},
    {63, 63, GRADIENTS}, {64, 65, COMPARISONS}, {66, 66, LOADS}, {67, 67, STORES}, {68, 68, LOADS}, {69, 69, STORES},
    {70, 70, ATOMICS}, {73, 73, SAMPLES}, {74, 74, COMPARISONS}, {78, 79, ATOMICS}, {80, 80, BARRIERS}, {97, 97, EMITS},
    {98, 98, CUTS}, {139, 139, LOADS}, {140, 140, STORES}, {163, 163, INTEGERS}, {164, 164, UNSIGNED},
    {174, 177, STORES}, {223, 223, SAMPLES},
    {224, 224, COMPARISONS}, {225, 225, STORES}, {244, 246, BARRIERS}, {254, 255, COMPARISONS}, {303, 303, LOADS},
    {304, 304, STORES}};
/* clang-format on */

static Counter counter_of_operation(uint32_t number) {
    for (size_t i = 0; i < COUNT_OF(operations); i++)
        if (number >= operations[i].first && number <= operations[i].last)
            return operations[i].counter;
    return UNCOUNTED;
}

static Counter counter_of(const LlvmValue *instruction) {
    enum {
        SIGNED_OPERATIONS = 1 << LLVM_ADD | 1 << LLVM_SUBTRACT | 1 << LLVM_MULTIPLY | 1 << LLVM_DIVIDE |
                            1 << LLVM_REMAINDER | 1 << LLVM_SHIFT_RIGHT
    };
    uint32_t code = instruction->code;
    switch (instruction->op) {
    case LLVM_BINARY:
        return instruction->type->kind == LLVM_FLOAT ? FLOATS : SIGNED_OPERATIONS >> code & 1 ? INTEGERS : UNSIGNED;
    case LLVM_COMPARE: return code < LLVM_EQUAL ? FLOATS : INTEGERS;
    case LLVM_CAST:
        if (code <= LLVM_SIGN_EXTEND)
            return code == LLVM_ZERO_EXTEND ? UNSIGNED : INTEGERS;
        return code == LLVM_BITCAST ? UNCOUNTED : FLOATS;
    case LLVM_LOAD:
    case LLVM_STORE: return instruction->operands[0]->op == LLVM_ELEMENT_POINTER ? ARRAY_ACCESSES : UNCOUNTED;
    case LLVM_ATOMIC:
    case LLVM_COMPARE_EXCHANGE: return ATOMICS;
    case LLVM_BRANCH: return instruction->operand_count ? BRANCHES : UNCOUNTED;
    default: return UNCOUNTED;
    }
}

static void count_body(const LlvmGlobal *function, uint32_t *counts) {
    uint32_t calls[DX_OP_COUNT] = {0};
    counts[INSTRUCTIONS] += function->body.count;
    ARRAY_EACH (i, function->body) {
        const LlvmValue *instruction = function->body.items[i];
        if (instruction->op == LLVM_CALL)
            calls[instruction->code]++;
        else if (instruction->op == LLVM_ALLOCATE && llvm_pointee(instruction)->kind == LLVM_ARRAY)
            counts[ARRAY_BYTES] += llvm_pointee(instruction)->size * (llvm_pointee(instruction)->members[0]->size / 8);
        else
            counts[counter_of(instruction)]++;
    }
    for (DxOp op = DX_NONE + 1; op < DX_OP_COUNT; op++)
        if (calls[op])
            counts[counter_of_operation(dx_op_info[op].number)] += calls[op];
}

void dx_emit_statistics(DxEmitter *emitter) {
    uint32_t counts[COUNTER_COUNT] = {[SHARED_BYTES] = emitter->summary->group_shared_size};
    ARRAY_EACH (i, emitter->llvm.globals)
        if (emitter->llvm.globals.items[i]->body.count)
            count_body(emitter->llvm.globals.items[i], counts);
    Nodes nodes = {0};
    for (Counter counter = UNCOUNTED + 1; counter < COUNTER_COUNT; counter++)
        if (counts[counter]) {
            push(emitter, &nodes, string_node(emitter, counter_names[counter]));
            PUSH_WORDS(emitter, &nodes, counts[counter]);
        }
    name_node(emitter, "dx.counters", list(emitter, nodes));
}
