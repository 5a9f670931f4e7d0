/* A function's instructions as bitcode. */
#include "target/dxil/llvm/writer.h"

enum { RECORD_BLOCK_COUNT = 1, RECORD_ATTACHMENT = 11, RECORD_SAME_PLACE = 33, RECORD_PLACE = 35 };

static const uint8_t record_codes[] = {
    [LLVM_BINARY] = 2,
    [LLVM_CAST] = 3,
    [LLVM_COMPARE] = 28,
    [LLVM_SELECT] = 29,
    [LLVM_EXTRACT_VALUE] = 26,
    [LLVM_EXTRACT_ELEMENT] = 6,
    [LLVM_INSERT_ELEMENT] = 7,
    [LLVM_ELEMENT_POINTER] = 43,
    [LLVM_ALLOCATE] = 19,
    [LLVM_LOAD] = 20,
    [LLVM_PHI] = 16,
    [LLVM_CALL] = 34,
    [LLVM_STORE] = 44,
    [LLVM_ATOMIC] = 38,
    [LLVM_COMPARE_EXCHANGE] = 46,
    [LLVM_RETURN] = 10,
    [LLVM_BRANCH] = 11,
    [LLVM_SWITCH] = 12,
    [LLVM_UNREACHABLE] = 15,
};

enum { ALL_FAST_FLAGS = 31, SEQUENTIALLY_CONSISTENT = 6, ACROSS_THREADS = 1 };
enum { CALL_STATES_TYPE = 1 << 15, ALLOCATION_STATES_TYPE = 1 << 6 };

enum { SHORT_BINARY, SHORT_FAST_BINARY, SHORT_EXTRACT, SHORT_CAST, SHORT_COUNT };

static const BitAbbreviation abbreviations[SHORT_COUNT] = {
    {4, {{BITS_LITERAL, 2}, {BITS_VARIABLE, 6}, {BITS_VARIABLE, 6}, {BITS_FIXED, 4}}},
    {5, {{BITS_LITERAL, 2}, {BITS_VARIABLE, 6}, {BITS_VARIABLE, 6}, {BITS_FIXED, 4}, {BITS_LITERAL, ALL_FAST_FLAGS}}},
    {3, {{BITS_LITERAL, 26}, {BITS_VARIABLE, 6}, {BITS_VARIABLE, 4}}},
    {4, {{BITS_LITERAL, 3}, {BITS_VARIABLE, 6}, {BITS_VARIABLE, 6}, {BITS_FIXED, 4}}},
};

uint32_t llvm_alignment_code(const LlvmType *type) {
    if (type->kind == LLVM_INTEGER || type->kind == LLVM_FLOAT)
        return type->size == 64 ? 4 : type->size == 16 ? 2 : 3;
    uint32_t greatest = type->member_count ? 0 : 3;
    for (uint32_t i = 0; i < type->member_count; i++) {
        uint32_t code = type->kind == LLVM_POINTER ? 3 : llvm_alignment_code(type->members[i]);
        greatest = code > greatest ? code : greatest;
    }
    return greatest;
}

/* Operands count back from the instruction. Only a phi's may lie ahead, so no other needs its type stated. */
static void push_operands(Bitstream *stream, const LlvmValue *instruction, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        bitstream_push(stream, instruction->number - instruction->operands[i]->number);
}

static void push_before_operands(Bitstream *stream, const LlvmValue *instruction) {
    LlvmValue *const *operands = instruction->operands;
    if (instruction->op == LLVM_CALL) {
        bitstream_push(stream, 0); /* The callee's attributes say it all. */
        bitstream_push(stream, CALL_STATES_TYPE);
        push_type(stream, llvm_pointee(operands[0]));
    } else if (instruction->op == LLVM_ELEMENT_POINTER) {
        bitstream_push(stream, 0); /* It need not be in bounds. */
        push_type(stream, llvm_pointee(operands[0]));
    } else if (instruction->op == LLVM_BRANCH) {
        for (uint32_t i = 0; i < llvm_target_count(instruction); i++)
            bitstream_push(stream, instruction->targets[i]->number);
    }
}

static void push_numbers(Bitstream *stream, const uint32_t *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        bitstream_push(stream, numbers[i]);
}

static void push_after_operands(Bitstream *stream, const LlvmValue *instruction) {
    uint32_t code = instruction->code, is_volatile = 0;
    if (instruction->op == LLVM_CAST || instruction->op == LLVM_LOAD)
        push_type(stream, instruction->type);
    switch (instruction->op) {
    case LLVM_BINARY:
    case LLVM_COMPARE:
    case LLVM_CAST:
    case LLVM_EXTRACT_VALUE: push_numbers(stream, (uint32_t[]){code, ALL_FAST_FLAGS}, 1 + instruction->is_fast); break;
    case LLVM_LOAD:
    case LLVM_STORE:
        push_numbers(stream, (uint32_t[]){llvm_alignment_code(llvm_pointee(instruction->operands[0])), is_volatile}, 2);
        break;
    case LLVM_ATOMIC:
        push_numbers(stream, (uint32_t[]){code, is_volatile, SEQUENTIALLY_CONSISTENT, ACROSS_THREADS}, 4);
        break;
    case LLVM_COMPARE_EXCHANGE:
        push_numbers(stream,
                     (uint32_t[]){is_volatile, SEQUENTIALLY_CONSISTENT, ACROSS_THREADS, SEQUENTIALLY_CONSISTENT, false},
                     5);
        break;
    default: break;
    }
}

static void push_phi(Bitstream *stream, const LlvmValue *phi) {
    push_type(stream, phi->type);
    ARRAY_EACH (i, phi->block->predecessors) {
        push_signed(stream, (int64_t)phi->number - llvm_operand(phi, i)->number);
        bitstream_push(stream, phi->block->predecessors.items[i]->number);
    }
}

static void push_switch(Bitstream *stream, const LlvmValue *instruction) {
    push_type(stream, instruction->operands[0]->type);
    push_operands(stream, instruction, 1);
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        if (i)
            bitstream_push(stream, instruction->operands[i]->number);
        bitstream_push(stream, instruction->targets[i]->number);
    }
}

static void push_allocation(Bitstream *stream, const LlvmValue *instruction) {
    push_type(stream, llvm_pointee(instruction));
    push_type(stream, instruction->operands[0]->type);
    bitstream_push(stream, instruction->operands[0]->number);
    bitstream_push(stream, llvm_alignment_code(llvm_pointee(instruction)) | ALLOCATION_STATES_TYPE);
}

static void write_instruction(Bitstream *stream, const LlvmValue *instruction) {
    switch (instruction->op) {
    case LLVM_PHI: push_phi(stream, instruction); break;
    case LLVM_SWITCH: push_switch(stream, instruction); break;
    case LLVM_ALLOCATE: push_allocation(stream, instruction); break;
    default:
        push_before_operands(stream, instruction);
        push_operands(stream, instruction, instruction->operand_count);
        push_after_operands(stream, instruction);
    }
    uint32_t code = record_codes[instruction->op];
    if (instruction->op == LLVM_BINARY)
        bitstream_short_record(stream, code, instruction->is_fast ? SHORT_FAST_BINARY : SHORT_BINARY);
    else if (instruction->op == LLVM_EXTRACT_VALUE || instruction->op == LLVM_CAST)
        bitstream_short_record(stream, code, instruction->op == LLVM_CAST ? SHORT_CAST : SHORT_EXTRACT);
    else
        bitstream_record(stream, code);
}

/* Returns the place that was stated last. */
static LlvmPlace write_place(Bitstream *stream, LlvmPlace place, LlvmPlace last) {
    if (!place.line)
        return last;
    bool is_same = place.line == last.line && place.column == last.column && place.scope == last.scope;
    if (!is_same)
        push_numbers(stream, (uint32_t[]){place.line, place.column, place.scope->number, 0}, 4);
    bitstream_record(stream, is_same ? RECORD_SAME_PLACE : RECORD_PLACE);
    return place;
}

static void write_attachments(Bitstream *stream, const LlvmGlobal *function) {
    bitstream_enter(stream, BLOCK_ATTACHMENTS, NULL, 0);
    ARRAY_EACH (i, function->body) {
        const LlvmValue *instruction = function->body.items[i];
        if (instruction->node) {
            push_numbers(stream, (uint32_t[]){i, instruction->attachment, instruction->node->number - 1}, 3);
            bitstream_record(stream, RECORD_ATTACHMENT);
        }
    }
    bitstream_leave(stream);
}

void llvm_write_body(Bitstream *stream, const LlvmGlobal *function, uint32_t first_number) {
    uint32_t number = first_number;
    bool has_attachments = false;
    ARRAY_EACH (i, function->arguments)
        function->arguments.items[i]->number = number++;
    ARRAY_EACH (i, function->body) {
        LlvmValue *instruction = function->body.items[i];
        instruction->number = number;
        number += instruction->type->kind != LLVM_VOID;
        has_attachments |= instruction->node != NULL;
    }
    bitstream_enter(stream, BLOCK_FUNCTION, abbreviations, SHORT_COUNT);
    bitstream_push(stream, function->blocks.count);
    bitstream_record(stream, RECORD_BLOCK_COUNT);
    LlvmPlace last_place = {0};
    ARRAY_EACH (i, function->body) {
        write_instruction(stream, function->body.items[i]);
        if (function->places)
            last_place = write_place(stream, function->places[i], last_place);
    }
    if (has_attachments)
        write_attachments(stream, function);
    bitstream_leave(stream);
}
