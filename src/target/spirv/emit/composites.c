#include "target/spirv/emit/emitter.h"

const IrValue *spelled_vector(const IrValue *construct, uint32_t index) {
    const IrValue *first = construct->operands[index];
    if (construct->op != IR_CONSTRUCT || construct->type->kind != IR_TYPE_VECTOR || first->op != IR_EXTRACT)
        return NULL;
    const IrValue *vector = first->operands[0];
    if (vector->type->kind != IR_TYPE_VECTOR || vector->type->count >= construct->operand_count ||
        index + vector->type->count > construct->operand_count)
        return NULL;
    for (uint32_t i = 0; i < vector->type->count; i++) {
        const IrValue *component = construct->operands[index + i];
        if (component->op != IR_EXTRACT || component->operands[0] != vector || component->immediate != i)
            return NULL;
    }
    return vector;
}

static void push_members(Emitter *emitter, const IrValue *construct) {
    for (uint32_t i = 0; i < construct->operand_count;) {
        const IrValue *vector = spelled_vector(construct, i);
        push_operand(emitter, value_id(emitter, vector ? vector : construct->operands[i]));
        i += vector ? vector->type->count : 1;
    }
}

/* One instruction takes a member of a member. */
static void push_path(Emitter *emitter, const IrValue *value) {
    if (value->op != IR_EXTRACT) {
        push_operand(emitter, value_id(emitter, value));
        return;
    }
    push_path(emitter, value->operands[0]);
    push_operand(emitter, (uint32_t)value->immediate);
}

/* Pushes the operands, and returns the opcode. */
static SpvOp push_composite(Emitter *emitter, const IrValue *instruction) {
    switch (instruction->op) {
    case IR_CONSTRUCT: push_members(emitter, instruction); return SpvOpCompositeConstruct;
    case IR_EXTRACT: push_path(emitter, instruction); return SpvOpCompositeExtract;
    case IR_INSERT:
        push_operand(emitter, operand_id(emitter, instruction, 1));
        push_operand(emitter, operand_id(emitter, instruction, 0));
        push_operand(emitter, (uint32_t)instruction->immediate);
        return SpvOpCompositeInsert;
    case IR_SHUFFLE:
        push_operands_of(emitter, instruction, 0);
        for (uint32_t i = 0; i < instruction->type->count; i++)
            push_operand(emitter, (uint8_t)(instruction->immediate >> 8 * i));
        return SpvOpVectorShuffle;
    case IR_EXTRACT_DYNAMIC: push_operands_of(emitter, instruction, 0); return SpvOpVectorExtractDynamic;
    default:
        push_operand(emitter, operand_id(emitter, instruction, 0));
        push_operand(emitter, operand_id(emitter, instruction, 2));
        push_operand(emitter, operand_id(emitter, instruction, 1));
        return SpvOpVectorInsertDynamic;
    }
}

Id emit_composite(Emitter *emitter, const IrValue *instruction) {
    Id type = type_id(emitter, instruction->type);
    uint32_t first = emitter->operands.count;
    SpvOp op = push_composite(emitter, instruction);
    return compute(emitter, op, type, POPPED(emitter, first));
}
