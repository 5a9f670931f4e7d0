/* Wave and quad operations in terms of CUDA's votes and shuffles, which take scalars of 32 or 64 bits. */
#include "target/cuda/target.h"

bool cuda_is_wave_operation(const IrValue *instruction) {
    return (instruction->op >= IR_WAVE_IS_FIRST_LANE && instruction->op <= IR_QUAD_ALL) ||
           instruction->op == IR_DERIVATIVE_X || instruction->op == IR_DERIVATIVE_Y;
}

static IrValue *own_lane(IrBuilder *builder) {
    return native_value(builder, "lane_index()", IR_TRAIT_READS, word_type(builder));
}

static IrValue *lower_lanes(IrBuilder *builder, IrValue *mask) {
    return NATIVE(builder, "lanes_below($0)", IR_TRAIT_READS, mask->type, mask);
}

static IrValue *first_lane(IrBuilder *builder, IrValue *mask) {
    return ir_unary(builder, IR_LOWEST_BIT, mask);
}

static IrValue *widen(IrBuilder *builder, IrValue *value) {
    ScalarKind scalar = value->type->scalar;
    if (scalar == SCALAR_BOOL)
        return ir_convert(builder, value, SCALAR_U32);
    return scalar_bits(scalar) < 32 ? ir_convert(builder, value, scalar_kind_of(scalar_info[scalar].class, 32)) : value;
}

static IrValue *shuffle(IrBuilder *builder, IrValue *mask, IrValue *value, IrValue *lane) {
    return NATIVE(builder, "__shfl_sync($*)", EFFECT, value->type, mask, value, lane);
}

static IrValue *read_in_quad(IrBuilder *builder, IrValue *mask, IrValue *value, uint32_t kept_bits, IrValue *index) {
    IrValue *base = ir_with_number(builder, IR_AND, own_lane(builder), (LANE_COUNT - 4) | kept_bits);
    return shuffle(builder, mask, value, ir_binary(builder, IR_OR, base, ir_convert(builder, index, SCALAR_U32)));
}

static IrValue *swap(IrBuilder *builder, IrValue *mask, IrValue *value, uint32_t direction) {
    return NATIVE(builder, "__shfl_xor_sync($*)", EFFECT, value->type, mask, value,
                  ir_constant_u32(builder->module, direction));
}

static IrValue *derivative(IrBuilder *builder, const IrValue *instruction, IrValue *mask, IrValue *value) {
    uint32_t direction = instruction->op == IR_DERIVATIVE_X ? 1 : 2;
    uint32_t kept_bits = instruction->immediate == DERIVATIVE_FINE ? 3 - direction : 0;
    IrValue *far = read_in_quad(builder, mask, value, kept_bits, ir_constant_u32(builder->module, direction));
    IrValue *near = read_in_quad(builder, mask, value, kept_bits, ir_constant_u32(builder->module, 0));
    return ir_binary(builder, IR_SUBTRACT, far, near);
}

static IrValue *combine(IrBuilder *builder, const IrValue *instruction, IrValue *mask, IrValue *value) {
    static const char *const names[] = {"Sum", "Product", "Least", "Greatest", "BitAnd", "BitOr", "BitXor"};
    IrModule *module = builder->module;
    const char *name = names[instruction->immediate];
    if (instruction->op == IR_WAVE_REDUCE)
        return NATIVE(builder, format_string(module->arena, "wave_reduce<Wave%s>($*)", name), EFFECT, value->type, mask,
                      value);
    IrValue *partners = instruction->op == IR_WAVE_PREFIX
                            ? mask
                            : ir_convert(builder, ir_extract(builder, instruction->operands[1], 0), SCALAR_U32);
    IrValue *identity =
        instruction->immediate == COMBINE_AND
            ? ir_constant(module, value->type->scalar, number_from_bits(value->type->scalar, UINT64_MAX))
            : ir_constant_real(module, value->type, instruction->immediate == COMBINE_MULTIPLY);
    return NATIVE(builder, format_string(module->arena, "wave_combine<Wave%s>($*)", name), EFFECT, value->type, mask,
                  lower_lanes(builder, partners), identity, value);
}

static IrValue *vote(IrBuilder *builder, const char *pattern, IrValue *mask, IrValue *condition) {
    return ir_convert(builder, NATIVE(builder, pattern, EFFECT, mask->type, mask, condition), SCALAR_BOOL);
}

static IrValue *on_scalar(IrBuilder *builder, const IrValue *instruction, IrValue *mask, IrValue *value) {
    switch (instruction->op) {
    case IR_WAVE_ALL_EQUAL:
        return vote(builder, "__all_sync($*)", mask,
                    ir_compare(builder, IR_EQUAL, value, shuffle(builder, mask, value, first_lane(builder, mask))));
    case IR_WAVE_READ_FIRST: return shuffle(builder, mask, value, first_lane(builder, mask));
    case IR_WAVE_READ_LANE: return shuffle(builder, mask, value, instruction->operands[1]);
    case IR_QUAD_READ_LANE: return read_in_quad(builder, mask, value, 0, instruction->operands[1]);
    case IR_QUAD_SWAP: return swap(builder, mask, value, (uint32_t)instruction->immediate);
    case IR_QUAD_ANY:
    case IR_QUAD_ALL:
        for (uint32_t direction = 1; direction <= 2; direction++)
            value = ir_binary(builder, instruction->op == IR_QUAD_ANY ? IR_OR : IR_AND, value,
                              swap(builder, mask, value, direction));
        return value;
    case IR_DERIVATIVE_X:
    case IR_DERIVATIVE_Y: return derivative(builder, instruction, mask, value);
    default: return combine(builder, instruction, mask, value);
    }
}

static IrValue *by_component(IrBuilder *builder, const IrValue *instruction, IrValue *mask) {
    const IrType *type = instruction->type;
    IrValue **components = NEW_ARRAY(&builder->module->context->scratch, IrValue *, ir_type_width(type));
    for (uint32_t i = 0; i < ir_type_width(type); i++) {
        IrValue *value = widen(builder, ir_extract(builder, instruction->operands[0], i));
        components[i] = ir_convert(builder, on_scalar(builder, instruction, mask, value), type->scalar);
    }
    return ir_construct(builder, type, components);
}

static IrValue *matching_lanes(IrBuilder *builder, IrValue *mask, IrValue *key) {
    IrValue *lanes = NULL;
    for (uint32_t i = 0; i < ir_type_width(key->type); i++) {
        IrValue *part = widen(builder, ir_extract(builder, key, i));
        part = ir_bitcast(
            builder, part,
            ir_type_scalar(builder->module, scalar_kind_of(CLASS_UNSIGNED, scalar_bits(part->type->scalar))));
        IrValue *matches = NATIVE(builder, "__match_any_sync($*)", EFFECT, mask->type, mask, part);
        lanes = lanes ? ir_binary(builder, IR_AND, lanes, matches) : matches;
    }
    return lanes;
}

static IrValue *as_four_words(IrBuilder *builder, const IrType *type, IrValue *lanes) {
    IrValue *zero = ir_constant_u32(builder->module, 0);
    return ir_construct(builder, type, (IrValue *[]){lanes, zero, zero, zero});
}

static IrValue *ballot(IrBuilder *builder, const IrValue *instruction, IrValue *mask) {
    return NATIVE(builder, "__ballot_sync($*)", EFFECT, mask->type, mask, instruction->operands[0]);
}

IrValue *cuda_build_wave_operation(IrBuilder *builder, IrValue *instruction, IrValue *mask) {
    switch (instruction->op) {
    case IR_WAVE_IS_FIRST_LANE:
        return ir_compare(builder, IR_EQUAL, lower_lanes(builder, mask), ir_constant_u32(builder->module, 0));
    case IR_WAVE_ANY: return vote(builder, "__any_sync($*)", mask, instruction->operands[0]);
    case IR_WAVE_ALL: return vote(builder, "__all_sync($*)", mask, instruction->operands[0]);
    case IR_WAVE_BALLOT: return as_four_words(builder, instruction->type, ballot(builder, instruction, mask));
    case IR_WAVE_MATCH:
        return as_four_words(builder, instruction->type, matching_lanes(builder, mask, instruction->operands[0]));
    case IR_WAVE_COUNT_BITS: return ir_unary(builder, IR_COUNT_BITS, ballot(builder, instruction, mask));
    case IR_WAVE_PREFIX_COUNT_BITS:
        return ir_unary(builder, IR_COUNT_BITS, lower_lanes(builder, ballot(builder, instruction, mask)));
    default: return by_component(builder, instruction, mask);
    }
}
