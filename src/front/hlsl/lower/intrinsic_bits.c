/* Intrinsics that take words apart and put them together. */
#include "front/hlsl/lower/intrinsic.h"

static const IrType *words(const IntrinsicCall *call, uint32_t count) {
    return ir_type_vector(call->builder->module, SCALAR_U32, count);
}

IrValue *lower_split_double(IntrinsicCall *call) {
    IrBuilder *builder = call->builder;
    for (uint32_t half = 0; half < 2; half++) {
        for (uint32_t i = 0; i < ir_type_width(call->operands[0]->type); i++) {
            IrValue *pair = ir_bitcast(builder, ir_extract(builder, call->operands[0], i), words(call, 2));
            push_value(call->lowering, ir_extract(builder, pair, half));
        }
        call->operands[1 + half] = pop_composite(call->lowering, call->operands[1 + half]->type);
    }
    return NULL;
}

IrValue *lower_join_double(IntrinsicCall *call) {
    Lowering *lowering = call->lowering;
    for (uint32_t i = 0; i < ir_type_width(call->type); i++) {
        push_value(lowering, ir_extract(call->builder, call->operands[0], i));
        push_value(lowering, ir_extract(call->builder, call->operands[1], i));
        push_value(lowering, ir_bitcast(call->builder, pop_composite(lowering, words(call, 2)),
                                        ir_type_scalar(lowering->module, SCALAR_F64)));
    }
    return pop_composite(lowering, call->type);
}

/* "None" must stay all ones when it widens. */
IrValue *lower_bit_position(IntrinsicCall *call) {
    IrValue *position = ir_unary(call->builder, call->op, call->operands[0]);
    uint32_t bits = scalar_bits(position->type->scalar);
    if (bits < 32)
        position = ir_convert(call->builder, position, scalar_kind_of(CLASS_SIGNED, bits));
    return ir_convert(call->builder, position, SCALAR_U32);
}

IrValue *lower_add_pairs(IntrinsicCall *call) {
    IrBuilder *builder = call->builder;
    IrValue *sum = ir_binary(builder, IR_ADD, call->operands[0], call->operands[1]);
    IrValue *carries = ir_convert(builder, ir_compare(builder, IR_LESS, sum, call->operands[0]), SCALAR_U32);
    for (uint32_t low = 0; low < call->type->count; low += 2) {
        push_value(call->lowering, ir_constant_u32(builder->module, 0));
        push_value(call->lowering, ir_extract(builder, carries, low));
    }
    return ir_binary(builder, IR_ADD, sum, pop_composite(call->lowering, call->type));
}

/* 0, 8, 16 and 24, or the other way round. */
static IrValue *byte_shifts(const IntrinsicCall *call, ScalarKind scalar, bool is_descending) {
    IrModule *module = call->builder->module;
    for (uint32_t i = 0; i < 4; i++)
        push_value(call->lowering, ir_constant(module, scalar, (Number)8 * (is_descending ? 3 - i : i)));
    return pop_composite(call->lowering, ir_type_vector(module, scalar, 4));
}

/* The word's four bytes, extended to a 32-bit scalar by its signedness. */
static IrValue *bytes_of(const IntrinsicCall *call, IrValue *word, ScalarKind scalar) {
    IrBuilder *builder = call->builder;
    IrValue *copies = ir_splat(builder, ir_type_vector(builder->module, scalar, 4), ir_convert(builder, word, scalar));
    return ir_with_number(builder, IR_SHIFT_RIGHT,
                          ir_binary(builder, IR_SHIFT_LEFT, copies, byte_shifts(call, scalar, true)), 24);
}

IrValue *lower_unpack(IntrinsicCall *call) {
    ScalarKind scalar = call->type->scalar;
    return ir_convert(call->builder,
                      bytes_of(call, call->operands[0], scalar_is_signed(scalar) ? SCALAR_I32 : SCALAR_U32), scalar);
}

/* Whether DXIL has an operation for the call. Its first two operands may be constants, which fold only if it is spelled
 * out. */
static bool is_native(const IntrinsicCall *call, uint32_t least_model) {
    const Options *options = call->lowering->options;
    return options->target == TARGET_DXIL && options->shader_model >= least_model &&
           !(ir_is_constant(call->operands[0]) && ir_is_constant(call->operands[1]));
}

IrValue *lower_packed_dot(IntrinsicCall *call) {
    if (is_native(call, SHADER_MODEL(6, 4)))
        return IR_BUILD(call->builder, IR_PACKED_DOT, call->type, 0, call->operands[2],
                        ir_bitcast(call->builder, call->operands[0], call->type),
                        ir_bitcast(call->builder, call->operands[1], call->type));
    IrValue *left = bytes_of(call, call->operands[0], call->type->scalar),
            *right = bytes_of(call, call->operands[1], call->type->scalar);
    return ir_binary(call->builder, IR_ADD, dot_product(call->lowering, left, right), call->operands[2]);
}

/* To clamp, the immediate is the greatest value of a byte. */
IrValue *lower_pack(IntrinsicCall *call) {
    IrBuilder *builder = call->builder;
    IrValue *values = ir_convert(builder, call->operands[0], SCALAR_I32);
    if (call->op == IR_CLAMP) {
        IrValue *least = ir_constant_splat(builder->module, values->type, (Number)call->immediate - UINT8_MAX);
        values = IR_BUILD(builder, IR_CLAMP, values->type, 0, values, least,
                          ir_constant_splat(builder->module, values->type, call->immediate));
    }
    values = ir_with_number(builder, IR_AND, ir_convert(builder, values, SCALAR_U32), UINT8_MAX);
    values = ir_binary(builder, IR_SHIFT_LEFT, values, byte_shifts(call, SCALAR_U32, false));
    IrValue *word = ir_extract(builder, values, 0);
    for (uint32_t i = 1; i < 4; i++)
        word = ir_binary(builder, IR_OR, word, ir_extract(builder, values, i));
    return word;
}

/* The four words that start at the first four bytes of a pair. */
static IrValue *windows_of(const IntrinsicCall *call, IrValue *pair) {
    IrBuilder *builder = call->builder;
    IrValue *low = ir_extract(builder, pair, 0), *high = ir_extract(builder, pair, 1), *windows[4] = {low};
    for (Number start = 1; start < 4; start++) {
        IrValue *upper = ir_with_number(builder, IR_SHIFT_LEFT, high, 32 - 8 * start);
        windows[start] = ir_binary(builder, IR_OR, ir_with_number(builder, IR_SHIFT_RIGHT, low, 8 * start), upper);
    }
    return ir_construct(builder, call->type, windows);
}

/* Sums of absolute differences between the reference's bytes and four windows of the source's. Zero bytes are masked.
 */
IrValue *lower_masked_differences(IntrinsicCall *call) {
    IrBuilder *builder = call->builder;
    if (is_native(call, SHADER_MODEL(6, 0)))
        return IR_BUILD(builder, IR_MASKED_DIFFERENCE, call->type, 0, ir_splat(builder, call->type, call->operands[0]),
                        windows_of(call, call->operands[1]), call->operands[2]);
    IrValue *reference = bytes_of(call, call->operands[0], SCALAR_U32);
    IrValue *counts = ir_convert(builder, ir_convert(builder, reference, SCALAR_BOOL), SCALAR_U32);
    IrValue *low = bytes_of(call, ir_extract(builder, call->operands[1], 0), SCALAR_U32);
    IrValue *high = bytes_of(call, ir_extract(builder, call->operands[1], 1), SCALAR_U32);
    for (uint64_t start = 0; start < 4; start++) {
        IrValue *window = IR_BUILD(builder, IR_SHUFFLE, call->type, 0x03020100 + start * 0x01010101, low, high);
        IrValue *larger = ir_binary(builder, IR_MAXIMUM, reference, window);
        IrValue *differences =
            ir_binary(builder, IR_SUBTRACT, larger, ir_binary(builder, IR_MINIMUM, reference, window));
        push_value(call->lowering, dot_product(call->lowering, differences, counts));
    }
    return ir_binary(builder, IR_ADD, call->operands[2], pop_composite(call->lowering, call->type));
}
