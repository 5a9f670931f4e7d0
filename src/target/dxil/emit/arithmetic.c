/* Operations on numbers, a scalar at a time. */
#include "target/dxil/emit/emitter.h"

/* Each has a number for signed integers, unsigned ones and bools, and floats. */
typedef struct Variants {
    uint8_t op; /* LLVM_BINARY, LLVM_COMPARE or LLVM_CALL */
    uint8_t codes[3];
} Variants;

#define SAME(op, code)       \
    {                        \
        op, {                \
            code, code, code \
        }                    \
    }

static const Variants variants[IR_OP_COUNT] = {
    [IR_ADD] = SAME(LLVM_BINARY, LLVM_ADD),
    [IR_SUBTRACT] = SAME(LLVM_BINARY, LLVM_SUBTRACT),
    [IR_MULTIPLY] = SAME(LLVM_BINARY, LLVM_MULTIPLY),
    [IR_DIVIDE] = {LLVM_BINARY, {LLVM_DIVIDE, LLVM_DIVIDE_UNSIGNED, LLVM_DIVIDE}},
    [IR_REMAINDER] = {LLVM_BINARY, {LLVM_REMAINDER, LLVM_REMAINDER_UNSIGNED, LLVM_REMAINDER}},
    [IR_AND] = SAME(LLVM_BINARY, LLVM_AND),
    [IR_OR] = SAME(LLVM_BINARY, LLVM_OR),
    [IR_XOR] = SAME(LLVM_BINARY, LLVM_XOR),
    [IR_SHIFT_LEFT] = SAME(LLVM_BINARY, LLVM_SHIFT_LEFT),
    [IR_SHIFT_RIGHT] = {LLVM_BINARY, {LLVM_SHIFT_RIGHT, LLVM_SHIFT_RIGHT_UNSIGNED}},
    [IR_EQUAL] = {LLVM_COMPARE, {LLVM_EQUAL, LLVM_EQUAL, LLVM_FLOAT_EQUAL}},
    [IR_NOT_EQUAL] = {LLVM_COMPARE, {LLVM_NOT_EQUAL, LLVM_NOT_EQUAL, LLVM_FLOAT_NOT_EQUAL}},
    [IR_LESS] = {LLVM_COMPARE, {LLVM_LESS, LLVM_BELOW, LLVM_FLOAT_LESS}},
    [IR_LESS_EQUAL] = {LLVM_COMPARE, {LLVM_LESS_EQUAL, LLVM_BELOW_EQUAL, LLVM_FLOAT_LESS_EQUAL}},
    [IR_GREATER] = {LLVM_COMPARE, {LLVM_GREATER, LLVM_ABOVE, LLVM_FLOAT_GREATER}},
    [IR_GREATER_EQUAL] = {LLVM_COMPARE, {LLVM_GREATER_EQUAL, LLVM_ABOVE_EQUAL, LLVM_FLOAT_GREATER_EQUAL}},
    [IR_MINIMUM] = {LLVM_CALL, {DX_SIGNED_MINIMUM, DX_UNSIGNED_MINIMUM, DX_FLOAT_MINIMUM}},
    [IR_MAXIMUM] = {LLVM_CALL, {DX_SIGNED_MAXIMUM, DX_UNSIGNED_MAXIMUM, DX_FLOAT_MAXIMUM}},
    [IR_MULTIPLY_ADD] = {LLVM_CALL, {DX_SIGNED_MULTIPLY_ADD, DX_UNSIGNED_MULTIPLY_ADD, DX_FLOAT_MULTIPLY_ADD}},
    [IR_HIGHEST_BIT] = {LLVM_CALL, {DX_HIGHEST_SIGNED_BIT, DX_HIGHEST_BIT}},
#define CALL(name) [IR_##name] = SAME(LLVM_CALL, DX_##name)
    CALL(ABSOLUTE),
    CALL(IS_NAN),
    CALL(IS_INFINITE),
    CALL(COUNT_BITS),
    CALL(REVERSE_BITS),
    CALL(LOWEST_BIT),
    CALL(PACK_HALF),
    CALL(UNPACK_HALF),
    CALL(FLOOR),
    CALL(CEILING),
    CALL(TRUNCATE),
    CALL(ROUND),
    CALL(FRACTION),
    CALL(SATURATE),
    CALL(SQRT),
    CALL(INVERSE_SQRT),
    CALL(EXP2),
    CALL(LOG2),
    CALL(SIN),
    CALL(COS),
    CALL(TAN),
    CALL(ASIN),
    CALL(ACOS),
    CALL(ATAN),
    CALL(SINH),
    CALL(COSH),
    CALL(TANH),
    CALL(FUSED_MULTIPLY_ADD),
#undef CALL
};

static LlvmValue *number_like(DxEmitter *emitter, const LlvmValue *model, uint64_t bits) {
    return llvm_number(&emitter->llvm, model->type, bits);
}

static LlvmValue *apply(DxEmitter *emitter, IrOp op, ScalarKind scalar, LlvmValue *const *operands, uint32_t count) {
    uint32_t code = variants[op].codes[scalar_is_float(scalar) ? 2 : !scalar_is_signed(scalar)];
    if (variants[op].op == LLVM_CALL)
        return dx_call(emitter, code, operands[0]->type, operands, count);
    return variants[op].op == LLVM_BINARY ? llvm_binary(&emitter->code, code, operands[0], operands[1])
                                          : llvm_compare(&emitter->code, code, operands[0], operands[1]);
}

LlvmValue *dx_convert(DxEmitter *emitter, LlvmValue *value, ScalarKind from, ScalarKind to) {
    LlvmType *type = emitter->scalar_types[to];
    if (value->type == type)
        return value;
    if (to == SCALAR_BOOL)
        return apply(emitter, IR_NOT_EQUAL, from, LLVM_LIST(LlvmValue, value, number_like(emitter, value, 0)));
    bool narrows = type->size < value->type->size;
    LlvmCast cast;
    if (scalar_is_float(from) && scalar_is_float(to))
        cast = narrows ? LLVM_FLOAT_TRUNCATE : LLVM_FLOAT_EXTEND;
    else if (scalar_is_float(from))
        cast = scalar_is_signed(to) ? LLVM_FLOAT_TO_SIGNED : LLVM_FLOAT_TO_UNSIGNED;
    else if (scalar_is_float(to))
        cast = scalar_is_signed(from) ? LLVM_SIGNED_TO_FLOAT : LLVM_UNSIGNED_TO_FLOAT;
    else
        cast = narrows ? LLVM_TRUNCATE : scalar_is_signed(from) ? LLVM_SIGN_EXTEND : LLVM_ZERO_EXTEND;
    return llvm_cast(&emitter->code, cast, value, type);
}

static LlvmValue *negate(DxEmitter *emitter, LlvmValue *value) {
    uint64_t zero = value->type->kind == LLVM_FLOAT ? UINT64_C(1) << (value->type->size - 1) : 0;
    return llvm_binary(&emitter->code, LLVM_SUBTRACT, number_like(emitter, value, zero), value);
}

/* DXIL counts from the top. */
static LlvmValue *position_from_bottom(DxEmitter *emitter, LlvmValue *from_top) {
    LlvmValue *none = dx_i32(emitter, UINT32_MAX), *is_none = llvm_compare(&emitter->code, LLVM_EQUAL, from_top, none);
    return llvm_select(&emitter->code, is_none, none,
                       llvm_binary(&emitter->code, LLVM_SUBTRACT, dx_i32(emitter, 31), from_top));
}

static LlvmValue *derivative(DxEmitter *emitter, const IrValue *instruction, LlvmValue *value) {
    DxOp along_x = instruction->immediate == DERIVATIVE_FINE ? DX_FINE_DERIVATIVE_X : DX_COARSE_DERIVATIVE_X;
    return DX_CALL(emitter, along_x + (instruction->op == IR_DERIVATIVE_Y), value->type, value);
}

/* The kind that has the scalar's bits in DXIL. */
static ScalarKind computed_kind(ScalarKind scalar) {
    return scalar_is_minimum_precision(scalar) ? scalar_kind_of(scalar_info[scalar].class, 16) : scalar;
}

/* Some components of a vector may be constants, and the validator refuses a few operations on those. Or NULL. */
static LlvmValue *fold(DxEmitter *emitter, const IrValue *instruction, LlvmValue *const *operands) {
    NumberOperation operation = ir_op_info[instruction->op].folding;
    ScalarKind scalar = computed_kind(instruction->operands[0]->type->scalar);
    if (operands[0]->op != LLVM_NUMBER || operands[1]->op != LLVM_NUMBER)
        return NULL;
    Number first = number_from_bits(scalar, operands[0]->bits), result;
    if (instruction->op == IR_CONVERT)
        result = number_convert(scalar, computed_kind(instruction->type->scalar), first);
    else if (operation == NUMBER_NONE ||
             !number_apply(operation, scalar, first, number_from_bits(scalar, operands[1]->bits), &result))
        return NULL;
    return llvm_number(&emitter->llvm, emitter->scalar_types[instruction->type->scalar], result);
}

/* A constant matrix has many factors that need no multiplying. */
static LlvmValue *multiply_add(DxEmitter *emitter, ScalarKind scalar, LlvmValue *const *operands) {
    LlvmValue *zero = number_like(emitter, operands[0], 0);
    LlvmValue *one = number_like(emitter, zero, number_from_double(computed_kind(scalar), 1));
    bool is_trivial =
        operands[0] == zero || operands[0] == one || operands[1] == zero || operands[1] == one || operands[2] == zero;
    if (!is_trivial || !emitter->code.is_fast || !emitter->code.folds_inexactly)
        return apply(emitter, IR_MULTIPLY_ADD, scalar, operands, 3);
    return llvm_binary(&emitter->code, LLVM_ADD, llvm_binary(&emitter->code, LLVM_MULTIPLY, operands[0], operands[1]),
                       operands[2]);
}

static LlvmValue *emit_one(DxEmitter *emitter, const IrValue *instruction, LlvmValue *const *operands) {
    ScalarKind scalar = instruction->operands[0]->type->scalar;
    LlvmValue *first = operands[0];
    switch (instruction->op) {
    case IR_CONVERT: return dx_convert(emitter, first, scalar, instruction->type->scalar);
    case IR_SELECT: return llvm_select(&emitter->code, first, operands[1], operands[2]);
    case IR_NEGATE: return negate(emitter, first);
    case IR_NOT: return llvm_binary(&emitter->code, LLVM_XOR, first, number_like(emitter, first, UINT64_MAX));
    case IR_HIGHEST_BIT: return position_from_bottom(emitter, apply(emitter, IR_HIGHEST_BIT, scalar, operands, 1));
    case IR_DERIVATIVE_X:
    case IR_DERIVATIVE_Y: return derivative(emitter, instruction, first);
    case IR_IS_RESIDENT: return dx_convert(emitter, first, scalar, SCALAR_BOOL);
    case IR_MASKED_DIFFERENCE: return dx_call(emitter, DX_MASKED_DIFFERENCE, first->type, operands, 3);
    case IR_PACKED_DOT:
        return dx_call(emitter, scalar_is_signed(scalar) ? DX_SIGNED_PACKED_DOT : DX_UNSIGNED_PACKED_DOT, first->type,
                       operands, 3);
    case IR_MULTIPLY_ADD: return multiply_add(emitter, scalar, operands);
    case IR_ABSOLUTE:
        if (scalar_is_signed(scalar))
            return apply(emitter, IR_MAXIMUM, scalar, LLVM_LIST(LlvmValue, first, negate(emitter, first)));
        return scalar_is_float(scalar) ? apply(emitter, IR_ABSOLUTE, scalar, operands, 1) : first;
    case IR_DIVIDE:
    case IR_REMAINDER:
        /* The validator refuses to see it done, so this is what Direct3D would give. */
        if (!scalar_is_float(scalar) && operands[1] == number_like(emitter, first, 0))
            return number_like(emitter, first, UINT64_MAX);
        break;
    default: break;
    }
    return apply(emitter, instruction->op, scalar, operands, instruction->operand_count);
}

LlvmValue **dx_emit_each(DxEmitter *emitter, IrValue *instruction) {
    LlvmValue **results = dx_new_scalars(emitter, instruction->type);
    for (uint32_t i = 0; i < ir_type_width(instruction->type); i++) {
        LlvmValue *operands[3];
        for (uint32_t j = 0; j < COUNT_OF(operands); j++)
            operands[j] = dx_scalars(emitter, instruction->operands[j < instruction->operand_count ? j : 0])[i];
        LlvmValue *folded = fold(emitter, instruction, operands);
        results[i] = folded ? folded : emit_one(emitter, instruction, operands);
    }
    return results;
}

LlvmValue **dx_emit_dot(DxEmitter *emitter, IrValue *instruction) {
    LlvmValues arguments = {0};
    dx_append_scalars(emitter, &arguments, instruction->operands, 2);
    return dx_single(emitter,
                     dx_call(emitter, DX_DOT_2 + arguments.count / 2 - 2,
                             emitter->scalar_types[instruction->type->scalar], arguments.items, arguments.count));
}

static LlvmValue *as_integer(DxEmitter *emitter, LlvmValue *value) {
    return llvm_cast(&emitter->code, LLVM_BITCAST, value,
                     llvm_type(&emitter->llvm, LLVM_INTEGER, value->type->size, NULL));
}

/* Low bits first. */
static void split(DxEmitter *emitter, LlvmValue *wide, LlvmValue **parts, LlvmType *type) {
    LlvmBuilder *code = &emitter->code;
    LlvmType *integer = llvm_type(&emitter->llvm, LLVM_INTEGER, type->size, NULL);
    /* A double has operations of its own, which need no 64-bit integers. */
    LlvmValue *pair =
        wide->type->kind == LLVM_FLOAT && type->size == 32 ? DX_CALL(emitter, DX_SPLIT_DOUBLE, wide->type, wide) : NULL;
    LlvmValue *bits = as_integer(emitter, wide);
    for (uint32_t i = 0; i < wide->type->size / type->size; i++) {
        LlvmValue *part = pair ? llvm_extract(code, pair, i)
                               : llvm_binary(code, LLVM_SHIFT_RIGHT_UNSIGNED, bits,
                                             number_like(emitter, bits, (uint64_t)i * type->size));
        parts[i] = llvm_cast(code, LLVM_BITCAST, llvm_cast(code, LLVM_TRUNCATE, part, integer), type);
    }
}

void dx_split_words(DxEmitter *emitter, LlvmValue *wide, LlvmValue **words) {
    split(emitter, wide, words, emitter->i32);
}

LlvmValue *dx_join_words(DxEmitter *emitter, LlvmValue *const *words, LlvmType *type) {
    LlvmBuilder *code = &emitter->code;
    uint32_t width = words[0]->type->size;
    if (type->kind == LLVM_FLOAT && type->size == 64 && width == 32) {
        LlvmValue *low = as_integer(emitter, words[0]);
        return DX_CALL(emitter, DX_MAKE_DOUBLE, type, low, as_integer(emitter, words[1]));
    }
    LlvmValue *bits = llvm_number(&emitter->llvm, llvm_type(&emitter->llvm, LLVM_INTEGER, type->size, NULL), 0);
    for (uint32_t i = 0; i < type->size / width; i++) {
        LlvmValue *part = llvm_cast(code, LLVM_ZERO_EXTEND, as_integer(emitter, words[i]), bits->type);
        part = llvm_binary(code, LLVM_SHIFT_LEFT, part, number_like(emitter, bits, (uint64_t)i * width));
        bits = llvm_binary(code, LLVM_OR, bits, part);
    }
    return llvm_cast(code, LLVM_BITCAST, bits, type);
}

LlvmValue **dx_emit_bitcast(DxEmitter *emitter, IrValue *instruction) {
    const IrType *from = instruction->operands[0]->type, *to = instruction->type;
    uint32_t from_count = ir_type_width(from), to_count = ir_type_width(to);
    LlvmType *type = emitter->scalar_types[dx_stored_kind(to->scalar)];
    LlvmValue **sources = dx_new_scalars(emitter, from), **results = dx_new_scalars(emitter, to);
    for (uint32_t i = 0; i < from_count; i++)
        sources[i] = dx_convert(emitter, dx_scalars(emitter, instruction->operands[0])[i], from->scalar,
                                dx_stored_kind(from->scalar));
    for (uint32_t i = 0; i < to_count; i++) {
        uint32_t source = i * from_count / to_count;
        if (from_count > to_count)
            results[i] = dx_join_words(emitter, sources + source, type);
        else if (from_count == to_count)
            results[i] = llvm_cast(&emitter->code, LLVM_BITCAST, sources[i], type);
        else if (!results[i])
            split(emitter, sources[source], results + i, type);
        results[i] = dx_convert(emitter, results[i], dx_stored_kind(to->scalar), to->scalar);
    }
    return results;
}
