/* Operations across the lanes of a wave or a quad. */
#include "target/dxil/emit/emitter.h"

static const uint8_t operations[IR_OP_COUNT] = {
    [IR_WAVE_IS_FIRST_LANE] = DX_IS_FIRST_LANE,
    [IR_WAVE_ANY] = DX_WAVE_ANY,
    [IR_WAVE_ALL] = DX_WAVE_ALL,
    [IR_WAVE_ALL_EQUAL] = DX_WAVE_ALL_EQUAL,
    [IR_WAVE_BALLOT] = DX_WAVE_BALLOT,
    [IR_WAVE_COUNT_BITS] = DX_WAVE_COUNT_BITS,
    [IR_WAVE_PREFIX_COUNT_BITS] = DX_WAVE_PREFIX_COUNT_BITS,
    [IR_WAVE_REDUCE] = DX_WAVE_REDUCE,
    [IR_WAVE_PREFIX] = DX_WAVE_PREFIX,
    [IR_WAVE_MULTI_PREFIX] = DX_WAVE_MULTI_PREFIX,
    [IR_WAVE_MATCH] = DX_WAVE_MATCH,
    [IR_WAVE_READ_FIRST] = DX_WAVE_READ_FIRST,
    [IR_WAVE_READ_LANE] = DX_WAVE_READ_LANE,
    [IR_QUAD_READ_LANE] = DX_QUAD_READ_LANE,
    [IR_QUAD_SWAP] = DX_QUAD_SWAP,
    [IR_QUAD_ANY] = DX_QUAD_VOTE,
    [IR_QUAD_ALL] = DX_QUAD_VOTE,
};

/* Sets those after the value, and returns the operation. */
static DxOp choose_arguments(DxEmitter *emitter, const IrValue *instruction, LlvmValue **arguments) {
    static const uint8_t partitioned[] = {
        [COMBINE_ADD] = 0, [COMBINE_AND] = 1, [COMBINE_OR] = 2, [COMBINE_XOR] = 3, [COMBINE_MULTIPLY] = 4};
    uint32_t immediate = (uint32_t)instruction->immediate;
    LlvmValue *is_unsigned = dx_i8(emitter, scalar_info[instruction->type->scalar].class == CLASS_UNSIGNED);
    switch (instruction->op) {
    case IR_WAVE_REDUCE:
    case IR_WAVE_PREFIX:
        arguments[1] = dx_i8(emitter, immediate >= COMBINE_AND ? immediate - COMBINE_AND : immediate);
        arguments[2] = is_unsigned;
        return immediate >= COMBINE_AND ? DX_WAVE_REDUCE_BITS : operations[instruction->op];
    case IR_WAVE_MULTI_PREFIX:
        memcpy(arguments + 1, dx_scalars(emitter, instruction->operands[1]), 4 * sizeof(LlvmValue *));
        arguments[5] = dx_i8(emitter, partitioned[immediate]);
        arguments[6] = is_unsigned;
        break;
    case IR_WAVE_READ_LANE:
    case IR_QUAD_READ_LANE: arguments[1] = dx_index(emitter, instruction->operands[1]); break;
    case IR_QUAD_SWAP: arguments[1] = dx_i8(emitter, immediate - 1); break;
    default: arguments[1] = dx_i8(emitter, instruction->op == IR_QUAD_ALL);
    }
    return operations[instruction->op];
}

/* A vector's lanes match where all its components do. */
static void narrow_mask(DxEmitter *emitter, LlvmValue **mask, LlvmValue *call) {
    for (uint32_t i = 0; i < 4; i++) {
        LlvmValue *word = llvm_extract(&emitter->code, call, i);
        mask[i] = mask[i] ? llvm_binary(&emitter->code, LLVM_AND, mask[i], word) : word;
    }
}

LlvmValue **dx_emit_wave(DxEmitter *emitter, IrValue *instruction) {
    LlvmValue *arguments[7] = {0}, **results = dx_new_scalars(emitter, instruction->type);
    DxOp op = choose_arguments(emitter, instruction, arguments);
    dx_note_wave_operation(emitter);
    if (!instruction->operand_count)
        return dx_single(emitter, dx_call(emitter, op, NULL, NULL, 0));
    const IrValue *value = instruction->operands[0];
    ScalarKind scalar = value->type->scalar;
    bool takes_bools = op <= DX_WAVE_READ_FIRST || op == DX_QUAD_VOTE || dx_op_info[op].types[1] == 'b';
    ScalarKind passed = scalar == SCALAR_BOOL && !takes_bools ? SCALAR_U32 : scalar;
    for (uint32_t i = 0; i < ir_type_width(value->type); i++) {
        arguments[0] = dx_convert(emitter, dx_scalars(emitter, value)[i], scalar, passed);
        LlvmValue *call = dx_call(emitter, op, arguments[0]->type, arguments, COUNT_OF(arguments));
        if (call->type->kind == LLVM_STRUCT)
            narrow_mask(emitter, results, call);
        else
            results[i] = passed == scalar ? call : dx_convert(emitter, call, passed, scalar);
    }
    return results;
}
