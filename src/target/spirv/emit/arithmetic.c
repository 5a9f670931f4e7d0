#include "target/spirv/emit/emitter.h"

/* Marks a number in GLSL.std.450. */
enum { EXTENDED = 0x8000, IDENTITY = 0x7FFF };

#define FLOAT(code) \
    { [CLASS_FLOAT] = (code) }
#define GLSL_FLOAT(code) FLOAT(EXTENDED | (code))
#define GLSL_NUMBER(on_signed, on_unsigned, on_float) \
    { 0, EXTENDED | (on_signed), EXTENDED | (on_unsigned), EXTENDED | (on_float) }

/* By the ScalarClass of the first operand: bool, signed, unsigned, float. */
static const uint16_t opcodes[IR_OP_COUNT][4] = {
    [IR_SELECT] = {SpvOpSelect},
    [IR_NEGATE] = {0, SpvOpSNegate, SpvOpSNegate, SpvOpFNegate},
    [IR_ADD] = {0, SpvOpIAdd, SpvOpIAdd, SpvOpFAdd},
    [IR_SUBTRACT] = {0, SpvOpISub, SpvOpISub, SpvOpFSub},
    [IR_MULTIPLY] = {0, SpvOpIMul, SpvOpIMul, SpvOpFMul},
    [IR_DIVIDE] = {0, SpvOpSDiv, SpvOpUDiv, SpvOpFDiv},
    [IR_REMAINDER] = {0, SpvOpSRem, SpvOpUMod, SpvOpFRem},
    [IR_NOT] = {SpvOpLogicalNot, SpvOpNot, SpvOpNot},
    [IR_AND] = {SpvOpLogicalAnd, SpvOpBitwiseAnd, SpvOpBitwiseAnd},
    [IR_OR] = {SpvOpLogicalOr, SpvOpBitwiseOr, SpvOpBitwiseOr},
    [IR_XOR] = {SpvOpLogicalNotEqual, SpvOpBitwiseXor, SpvOpBitwiseXor},
    [IR_SHIFT_LEFT] = {0, SpvOpShiftLeftLogical, SpvOpShiftLeftLogical},
    [IR_SHIFT_RIGHT] = {0, SpvOpShiftRightArithmetic, SpvOpShiftRightLogical},
    [IR_ABSOLUTE] = {IDENTITY, EXTENDED | SpvGlslSAbs, IDENTITY, EXTENDED | SpvGlslFAbs},
    [IR_SIGN] = {IDENTITY, EXTENDED | SpvGlslSSign, 0, EXTENDED | SpvGlslFSign},
    [IR_MINIMUM] = GLSL_NUMBER(SpvGlslSMin, SpvGlslUMin, SpvGlslNMin),
    [IR_MAXIMUM] = GLSL_NUMBER(SpvGlslSMax, SpvGlslUMax, SpvGlslNMax),
    [IR_CLAMP] = GLSL_NUMBER(SpvGlslSClamp, SpvGlslUClamp, SpvGlslNClamp),
    [IR_EQUAL] = {SpvOpLogicalEqual, SpvOpIEqual, SpvOpIEqual, SpvOpFOrdEqual},
    [IR_NOT_EQUAL] = {SpvOpLogicalNotEqual, SpvOpINotEqual, SpvOpINotEqual, SpvOpFUnordNotEqual},
    [IR_LESS] = {0, SpvOpSLessThan, SpvOpULessThan, SpvOpFOrdLessThan},
    [IR_LESS_EQUAL] = {0, SpvOpSLessThanEqual, SpvOpULessThanEqual, SpvOpFOrdLessThanEqual},
    [IR_GREATER] = {0, SpvOpSGreaterThan, SpvOpUGreaterThan, SpvOpFOrdGreaterThan},
    [IR_GREATER_EQUAL] = {0, SpvOpSGreaterThanEqual, SpvOpUGreaterThanEqual, SpvOpFOrdGreaterThanEqual},
    [IR_IS_NAN] = FLOAT(SpvOpIsNan),
    [IR_IS_INFINITE] = FLOAT(SpvOpIsInf),
    [IR_ANY] = {SpvOpAny},
    [IR_ALL] = {SpvOpAll},
    [IR_COUNT_BITS] = {0, SpvOpBitCount, SpvOpBitCount},
    [IR_REVERSE_BITS] = {0, SpvOpBitReverse, SpvOpBitReverse},
    [IR_LOWEST_BIT] = {0, EXTENDED | SpvGlslFindILsb, EXTENDED | SpvGlslFindILsb},
    [IR_HIGHEST_BIT] = {0, EXTENDED | SpvGlslFindSMsb, EXTENDED | SpvGlslFindUMsb},
    [IR_FLOOR] = GLSL_FLOAT(SpvGlslFloor),
    [IR_CEILING] = GLSL_FLOAT(SpvGlslCeil),
    [IR_TRUNCATE] = GLSL_FLOAT(SpvGlslTrunc),
    [IR_ROUND] = GLSL_FLOAT(SpvGlslRoundEven),
    [IR_FRACTION] = GLSL_FLOAT(SpvGlslFract),
    [IR_SQRT] = GLSL_FLOAT(SpvGlslSqrt),
    [IR_INVERSE_SQRT] = GLSL_FLOAT(SpvGlslInverseSqrt),
    [IR_EXP] = GLSL_FLOAT(SpvGlslExp),
    [IR_EXP2] = GLSL_FLOAT(SpvGlslExp2),
    [IR_LOG] = GLSL_FLOAT(SpvGlslLog),
    [IR_LOG2] = GLSL_FLOAT(SpvGlslLog2),
    [IR_POWER] = GLSL_FLOAT(SpvGlslPow),
    [IR_SIN] = GLSL_FLOAT(SpvGlslSin),
    [IR_COS] = GLSL_FLOAT(SpvGlslCos),
    [IR_TAN] = GLSL_FLOAT(SpvGlslTan),
    [IR_ASIN] = GLSL_FLOAT(SpvGlslAsin),
    [IR_ACOS] = GLSL_FLOAT(SpvGlslAcos),
    [IR_ATAN] = GLSL_FLOAT(SpvGlslAtan),
    [IR_ATAN2] = GLSL_FLOAT(SpvGlslAtan2),
    [IR_SINH] = GLSL_FLOAT(SpvGlslSinh),
    [IR_COSH] = GLSL_FLOAT(SpvGlslCosh),
    [IR_TANH] = GLSL_FLOAT(SpvGlslTanh),
    [IR_MULTIPLY_ADD] = GLSL_FLOAT(SpvGlslFma),
    [IR_FUSED_MULTIPLY_ADD] = GLSL_FLOAT(SpvGlslFma),
    [IR_MIX] = GLSL_FLOAT(SpvGlslFMix),
    [IR_STEP] = GLSL_FLOAT(SpvGlslStep),
    [IR_SMOOTH_STEP] = GLSL_FLOAT(SpvGlslSmoothStep),
    [IR_DOT] = FLOAT(SpvOpDot),
    [IR_CROSS] = GLSL_FLOAT(SpvGlslCross),
    [IR_LENGTH] = GLSL_FLOAT(SpvGlslLength),
    [IR_DISTANCE] = GLSL_FLOAT(SpvGlslDistance),
    [IR_NORMALIZE] = GLSL_FLOAT(SpvGlslNormalize),
    [IR_REFLECT] = GLSL_FLOAT(SpvGlslReflect),
    [IR_REFRACT] = GLSL_FLOAT(SpvGlslRefract),
    [IR_FACE_FORWARD] = GLSL_FLOAT(SpvGlslFaceForward),
    [IR_TRANSPOSE] = FLOAT(SpvOpTranspose),
    [IR_DETERMINANT] = GLSL_FLOAT(SpvGlslDeterminant),
};

static Id one_id(Emitter *emitter, const IrType *type) {
    return number_id(emitter, type, number_from_double(type->scalar, 1));
}

static Id convert_integer(Emitter *emitter, Id value, const IrType *from, const IrType *to) {
    uint32_t bits = scalar_bits(to->scalar);
    Id type = type_id(emitter, to);
    if (scalar_bits(from->scalar) == bits)
        return COMPUTE(emitter, SpvOpBitcast, type, value);
    if (scalar_is_signed(from->scalar) || scalar_bits(from->scalar) > bits)
        return COMPUTE(emitter, SpvOpSConvert, type, value);
    Id unsigned_type = vector_type_id(emitter, scalar_kind_of(CLASS_UNSIGNED, bits), ir_type_width(to));
    Id widened = COMPUTE(emitter, SpvOpUConvert, unsigned_type, value);
    return type == unsigned_type ? widened : COMPUTE(emitter, SpvOpBitcast, type, widened);
}

Id emit_conversion(Emitter *emitter, Id value, const IrType *from, const IrType *to) {
    Id type = type_id(emitter, to);
    if (type == type_id(emitter, from))
        return value;
    if (from->scalar == SCALAR_BOOL) {
        Id one = one_id(emitter, to);
        return COMPUTE(emitter, SpvOpSelect, type, value, one, number_id(emitter, to, 0));
    }
    if (to->scalar == SCALAR_BOOL)
        return COMPUTE(emitter, opcodes[IR_NOT_EQUAL][scalar_info[from->scalar].class], type, value,
                       number_id(emitter, from, 0));
    if (scalar_is_float(from->scalar))
        return COMPUTE(emitter,
                       scalar_is_float(to->scalar)    ? SpvOpFConvert
                       : scalar_is_signed(to->scalar) ? SpvOpConvertFToS
                                                      : SpvOpConvertFToU,
                       type, value);
    if (scalar_is_float(to->scalar))
        return COMPUTE(emitter, scalar_is_signed(from->scalar) ? SpvOpConvertSToF : SpvOpConvertUToF, type, value);
    return convert_integer(emitter, value, from, to);
}

static bool is_splat(const IrValue *value) {
    for (uint32_t i = 1; value->op == IR_CONSTRUCT && i < value->operand_count; i++)
        if (value->operands[i] != value->operands[0])
            return false;
    return value->op == IR_CONSTRUCT;
}

int scaling_operand(const IrValue *instruction) {
    if (instruction->op != IR_MULTIPLY || !scalar_is_float(instruction->type->scalar))
        return -1;
    return is_splat(instruction->operands[1]) ? 1 : is_splat(instruction->operands[0]) ? 0 : -1;
}

/* The IR's rows are SPIR-V's columns, so the operands change places. */
static Id emit_matrix_product(Emitter *emitter, const IrValue *product, Id type) {
    const IrValue *left = product->operands[0], *right = product->operands[1];
    SpvOp op = left->type->kind != IR_TYPE_MATRIX    ? SpvOpMatrixTimesVector
               : right->type->kind != IR_TYPE_MATRIX ? SpvOpVectorTimesMatrix
                                                     : SpvOpMatrixTimesMatrix;
    Id first = value_id(emitter, right);
    return COMPUTE(emitter, op, type, first, value_id(emitter, left));
}

static Id emit_from_table(Emitter *emitter, const IrValue *instruction, Id type) {
    ScalarKind scalar = instruction->operands[0]->type->scalar;
    uint32_t code = opcodes[instruction->op][scalar_info[scalar].class], first = emitter->operands.count;
    if (!code)
        report_fatal(emitter->context, instruction->location, "SPIR-V has no %s of %s",
                     ir_op_info[instruction->op].name, scalar_info[scalar].name);
    if (code == IDENTITY)
        return operand_id(emitter, instruction, 0);
    if (code & EXTENDED) {
        push_operand(emitter, glsl_set(emitter));
        push_operand(emitter, code - EXTENDED);
    }
    push_operands_of(emitter, instruction, 0);
    return compute(emitter, code & EXTENDED ? SpvOpExtInst : code, type, POPPED(emitter, first));
}

static Id emit_pack_half(Emitter *emitter, Id value, Id type) {
    Id zero = number_id(emitter, ir_type_scalar(emitter->module, SCALAR_F32), 0);
    Id pair = COMPUTE(emitter, SpvOpCompositeConstruct, vector_type_id(emitter, SCALAR_F32, 2), value, zero);
    return GLSL(emitter, type, SpvGlslPackHalf2x16, pair);
}

static Id emit_unpack_half(Emitter *emitter, Id value, Id type) {
    Id pair_type = vector_type_id(emitter, SCALAR_F32, 2);
    return COMPUTE(emitter, SpvOpCompositeExtract, type, GLSL(emitter, pair_type, SpvGlslUnpackHalf2x16, value), 0);
}

static Id emit_saturate(Emitter *emitter, Id value, const IrType *type) {
    Id zero = number_id(emitter, type, 0), one = one_id(emitter, type);
    return GLSL(emitter, type_id(emitter, type), SpvGlslNClamp, value, zero, one);
}

Id emit_arithmetic(Emitter *emitter, const IrValue *instruction) {
    Id type = type_id(emitter, instruction->type);
    int scaling = scaling_operand(instruction);
    if (scaling >= 0) {
        Id vector = operand_id(emitter, instruction, !scaling);
        return COMPUTE(emitter, SpvOpVectorTimesScalar, type, vector,
                       operand_id(emitter, instruction->operands[scaling], 0));
    }
    const IrType *from = instruction->operands[0]->type;
    Id value = operand_id(emitter, instruction, 0);
    switch (instruction->op) {
    case IR_CONVERT: return emit_conversion(emitter, value, from, instruction->type);
    case IR_BITCAST: return type == type_id(emitter, from) ? value : COMPUTE(emitter, SpvOpBitcast, type, value);
    case IR_MATRIX_PRODUCT: return emit_matrix_product(emitter, instruction, type);
    case IR_PACK_HALF: return emit_pack_half(emitter, value, type);
    case IR_UNPACK_HALF: return emit_unpack_half(emitter, value, type);
    case IR_SATURATE: return emit_saturate(emitter, value, from);
    case IR_SIGN:
        if (scalar_info[from->scalar].class == CLASS_UNSIGNED) {
            Id one = one_id(emitter, from);
            return GLSL(emitter, type, SpvGlslUMin, value, one);
        }
        break;
    default: break;
    }
    return emit_from_table(emitter, instruction, type);
}
