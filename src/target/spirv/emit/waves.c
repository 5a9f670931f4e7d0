#include "target/spirv/emit/emitter.h"

enum { NO_GROUP_OPERATION = 0xFF };

static const struct {
    uint16_t opcode; /* Or 0, where it follows from the IrCombine. */
    uint8_t capability, group_operation;
} operations[IR_OP_COUNT] = {
    [IR_WAVE_IS_FIRST_LANE] = {SpvOpGroupNonUniformElect, SpvCapabilityGroupNonUniform, NO_GROUP_OPERATION},
    [IR_WAVE_ANY] = {SpvOpGroupNonUniformAny, SpvCapabilityGroupNonUniformVote, NO_GROUP_OPERATION},
    [IR_WAVE_ALL] = {SpvOpGroupNonUniformAll, SpvCapabilityGroupNonUniformVote, NO_GROUP_OPERATION},
    [IR_WAVE_ALL_EQUAL] = {SpvOpGroupNonUniformAllEqual, SpvCapabilityGroupNonUniformVote, NO_GROUP_OPERATION},
    [IR_WAVE_BALLOT] = {SpvOpGroupNonUniformBallot, SpvCapabilityGroupNonUniformBallot, NO_GROUP_OPERATION},
    [IR_WAVE_COUNT_BITS] = {SpvOpGroupNonUniformBallotBitCount, SpvCapabilityGroupNonUniformBallot,
                            SpvGroupOperationReduce},
    [IR_WAVE_PREFIX_COUNT_BITS] = {SpvOpGroupNonUniformBallotBitCount, SpvCapabilityGroupNonUniformBallot,
                                   SpvGroupOperationExclusiveScan},
    [IR_WAVE_REDUCE] = {0, SpvCapabilityGroupNonUniformArithmetic, SpvGroupOperationReduce},
    [IR_WAVE_PREFIX] = {0, SpvCapabilityGroupNonUniformArithmetic, SpvGroupOperationExclusiveScan},
    [IR_WAVE_READ_FIRST] = {SpvOpGroupNonUniformBroadcastFirst, SpvCapabilityGroupNonUniformBallot, NO_GROUP_OPERATION},
    [IR_WAVE_READ_LANE] = {SpvOpGroupNonUniformShuffle, SpvCapabilityGroupNonUniformShuffle, NO_GROUP_OPERATION},
    [IR_QUAD_READ_LANE] = {SpvOpGroupNonUniformQuadBroadcast, SpvCapabilityGroupNonUniformQuad, NO_GROUP_OPERATION},
    [IR_QUAD_SWAP] = {SpvOpGroupNonUniformQuadSwap, SpvCapabilityGroupNonUniformQuad, NO_GROUP_OPERATION},
};

/* By ScalarClass. */
static const uint16_t combinations[COMBINE_EXCHANGE][4] = {
    [COMBINE_ADD] = {SpvOpGroupNonUniformLogicalOr, SpvOpGroupNonUniformIAdd, SpvOpGroupNonUniformIAdd,
                     SpvOpGroupNonUniformFAdd},
    [COMBINE_MULTIPLY] = {SpvOpGroupNonUniformLogicalAnd, SpvOpGroupNonUniformIMul, SpvOpGroupNonUniformIMul,
                          SpvOpGroupNonUniformFMul},
    [COMBINE_MINIMUM] = {SpvOpGroupNonUniformLogicalAnd, SpvOpGroupNonUniformSMin, SpvOpGroupNonUniformUMin,
                         SpvOpGroupNonUniformFMin},
    [COMBINE_MAXIMUM] = {SpvOpGroupNonUniformLogicalOr, SpvOpGroupNonUniformSMax, SpvOpGroupNonUniformUMax,
                         SpvOpGroupNonUniformFMax},
    [COMBINE_AND] = {SpvOpGroupNonUniformLogicalAnd, SpvOpGroupNonUniformBitwiseAnd, SpvOpGroupNonUniformBitwiseAnd},
    [COMBINE_OR] = {SpvOpGroupNonUniformLogicalOr, SpvOpGroupNonUniformBitwiseOr, SpvOpGroupNonUniformBitwiseOr},
    [COMBINE_XOR] = {SpvOpGroupNonUniformLogicalXor, SpvOpGroupNonUniformBitwiseXor, SpvOpGroupNonUniformBitwiseXor},
};

Id emit_wave_operation(Emitter *emitter, const IrValue *instruction) {
    require(emitter, SpvCapabilityGroupNonUniform);
    require(emitter, operations[instruction->op].capability);
    SpvOp op = operations[instruction->op].opcode;
    if (!op)
        op = combinations[instruction->immediate][scalar_info[instruction->type->scalar].class];
    Id type = type_id(emitter, instruction->type), wave = u32_id(emitter, SpvScopeSubgroup);
    uint32_t first = emitter->operands.count;
    push_operand(emitter, wave);
    if (operations[instruction->op].group_operation != NO_GROUP_OPERATION)
        push_operand(emitter, operations[instruction->op].group_operation);
    push_operands_of(emitter, instruction, 0);
    if (op == SpvOpGroupNonUniformBallotBitCount) {
        Id vote = ARRAY_POP(emitter->operands);
        push_operand(emitter,
                     COMPUTE(emitter, SpvOpGroupNonUniformBallot, vector_type_id(emitter, SCALAR_U32, 4), wave, vote));
    } else if (instruction->op == IR_QUAD_SWAP) {
        push_operand(emitter, u32_id(emitter, (uint32_t)instruction->immediate - 1));
    }
    return compute(emitter, op, type, POPPED(emitter, first));
}
