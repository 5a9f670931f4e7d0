/* Operations in terms of others, for targets that lack them. */
#include "pass/legalize/legalize.h"

typedef IrValue *Expansion(IrBuilder *builder, IrValue *instruction);

static IrValue *by_component(IrBuilder *builder, IrValue *instruction) {
    const IrType *type = instruction->type;
    IrValue **components = NEW_ARRAY(&builder->module->context->scratch, IrValue *, ir_type_width(type));
    for (uint32_t i = 0; i < ir_type_width(type); i++)
        components[i] = IR_BUILD(builder, instruction->op, ir_type_scalar(builder->module, type->scalar),
                                 instruction->immediate, ir_extract(builder, instruction->operands[0], i));
    return ir_construct(builder, type, components);
}

static IrValue *in_single_precision(IrBuilder *builder, IrValue *instruction) {
    IrValue *operands[2];
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        operands[i] = ir_convert(builder, instruction->operands[i], SCALAR_F32);
    const IrType *type = ir_type_with_scalar(builder->module, instruction->type, SCALAR_F32);
    IrValue *result =
        ir_build(builder, instruction->op, type, instruction->immediate, operands, instruction->operand_count);
    return ir_convert(builder, result, instruction->type->scalar);
}

static IrValue *narrow_bits(IrBuilder *builder, IrOp op, IrValue *value) {
    ScalarKind scalar = value->type->scalar;
    if (op == IR_HIGHEST_BIT && scalar_is_signed(scalar))
        return ir_unary(builder, op, ir_convert(builder, value, SCALAR_I32));
    value = ir_convert(builder, value, scalar_kind_of(CLASS_UNSIGNED, scalar_bits(scalar)));
    IrValue *result = ir_unary(builder, op, ir_convert(builder, value, SCALAR_U32));
    return op == IR_REVERSE_BITS ? ir_with_number(builder, IR_SHIFT_RIGHT, result, 32 - scalar_bits(scalar)) : result;
}

static IrValue *wide_bits(IrBuilder *builder, IrOp op, IrValue *value) {
    if (op == IR_HIGHEST_BIT && scalar_is_signed(value->type->scalar))
        value = ir_binary(builder, IR_XOR, value, ir_with_number(builder, IR_SHIFT_RIGHT, value, 63));
    IrValue *low = ir_unary(builder, op, ir_convert(builder, value, SCALAR_U32));
    IrValue *high =
        ir_unary(builder, op, ir_convert(builder, ir_with_number(builder, IR_SHIFT_RIGHT, value, 32), SCALAR_U32));
    if (op == IR_COUNT_BITS)
        return ir_binary(builder, IR_ADD, low, high);
    if (op == IR_REVERSE_BITS) {
        low = ir_with_number(builder, IR_SHIFT_LEFT, ir_convert(builder, low, SCALAR_U64), 32);
        return ir_binary(builder, IR_OR, low, ir_convert(builder, high, SCALAR_U64));
    }
    /* "None" stays all ones: the greatest unsigned position, and the least signed one. */
    high = ir_with_number(builder, IR_OR, high, 32);
    if (op == IR_LOWEST_BIT)
        return ir_convert(builder, ir_binary(builder, IR_MINIMUM, low, high), SCALAR_I32);
    low = ir_convert(builder, low, SCALAR_I32);
    return ir_binary(builder, IR_MAXIMUM, low, ir_convert(builder, high, SCALAR_I32));
}

static IrValue *in_32_bits(IrBuilder *builder, IrValue *instruction) {
    ScalarKind scalar = instruction->type->scalar;
    IrValue *result =
        (scalar_bits(scalar) == 64 ? wide_bits : narrow_bits)(builder, instruction->op, instruction->operands[0]);
    return ir_convert(builder, result, scalar);
}

static IrValue *multiply_then_add(IrBuilder *builder, IrValue *instruction) {
    IrValue *const *operands = instruction->operands;
    return ir_binary(builder, IR_ADD, ir_binary(builder, IR_MULTIPLY, operands[0], operands[1]), operands[2]);
}

static IrValue *identity_of(IrModule *module, const IrType *type, IrCombine combine) {
    if (combine == COMBINE_AND)
        return ir_constant_splat(module, type, type->scalar == SCALAR_BOOL ? 1 : UINT64_MAX);
    return ir_constant_real(module, type, combine == COMBINE_MULTIPLY);
}

/* Floats are compared by their bits, so that a NaN matches itself. */
static IrValue *matches_first_lane(IrBuilder *builder, IrValue *key) {
    IrModule *module = builder->module;
    ScalarKind scalar = key->type->scalar;
    if (scalar_is_float(scalar))
        key = ir_bitcast(builder, key,
                         ir_type_with_scalar(module, key->type, scalar_kind_of(CLASS_UNSIGNED, scalar_bits(scalar))));
    IrValue *equal = ir_compare(builder, IR_EQUAL, key, ir_unary(builder, IR_WAVE_READ_FIRST, key));
    return key->type->kind == IR_TYPE_VECTOR ? IR_BUILD(builder, IR_ALL, equal->type->element, 0, equal) : equal;
}

/* Each round of a loop serves the lanes whose last operand is that of the first lane left. */
static IrValue *by_partition(IrBuilder *builder, IrValue *instruction) {
    IrModule *module = builder->module;
    const IrType *type = instruction->type;
    IrRegion *outer = builder->region;
    IrValue *loop = ir_control(builder, IR_LOOP, 2, NULL, 0);
    builder->region = ir_region(loop, IR_BODY);
    IrValue *is_served = matches_first_lane(builder, instruction->operands[instruction->operand_count - 1]);
    IrValue *result;
    if (instruction->op == IR_WAVE_MATCH) {
        result = IR_BUILD(builder, IR_WAVE_BALLOT, type, 0, is_served);
    } else {
        IrValue *identity = identity_of(module, type, (IrCombine)instruction->immediate);
        IrValue *share = ir_select(builder, is_served, instruction->operands[0], identity);
        result = IR_BUILD(builder, IR_WAVE_PREFIX, type, instruction->immediate, share);
    }
    IrValue *branch = ir_control(builder, IR_IF, 2, &is_served, 1);
    ir_terminate(builder, IR_CONTINUE, loop, NULL, 0);
    builder->region = ir_region(branch, IR_THEN);
    ir_terminate(builder, IR_EXIT, loop, &result, 1);
    builder->region = ir_region(branch, IR_ELSE);
    ir_terminate(builder, IR_EXIT, branch, NULL, 0);
    builder->region = ir_region(loop, IR_CONTINUING);
    ir_terminate(builder, IR_REPEAT, loop, NULL, 0);
    builder->region = outer;
    return ir_add_result(module, loop, type);
}

static IrValue *by_quad_swaps(IrBuilder *builder, IrValue *instruction) {
    IrValue *value = instruction->operands[0];
    for (uint32_t direction = 1; direction <= 2; direction++)
        value = ir_binary(builder, instruction->op == IR_QUAD_ANY ? IR_OR : IR_AND, value,
                          IR_BUILD(builder, IR_QUAD_SWAP, value->type, direction, value));
    return value;
}

static IrValue *by_constant_lanes(IrBuilder *builder, IrValue *instruction) {
    IrValue *wanted = ir_convert(builder, instruction->operands[1], SCALAR_U32), *result = NULL;
    for (uint32_t i = 0; i < 4; i++) {
        IrValue *lane = ir_constant_u32(builder->module, i);
        IrValue *value = ir_binary(builder, IR_QUAD_READ_LANE, instruction->operands[0], lane);
        result = result ? ir_select(builder, ir_compare(builder, IR_EQUAL, wanted, lane), value, result) : value;
    }
    return result;
}

/* Direct3D's standard patterns, in sixteenths of a pixel. That of N samples starts at entry N. */
static IrValue *standard_sample_positions(IrModule *module) {
    static const int8_t sixteenths[32][2] = {
        {0, 0},   {0, 0},  {4, 4},   {-4, -4}, {-2, -6}, {6, -2}, {-6, 2},  {2, 6},  {1, -3}, {-1, 3},  {5, 1},
        {-3, -5}, {-5, 5}, {-7, -1}, {3, 7},   {7, -7},  {1, 1},  {-1, -3}, {-3, 2}, {4, -1}, {-5, -2}, {2, 5},
        {5, 3},   {3, -5}, {-2, 6},  {0, -7},  {-4, -6}, {-6, 4}, {-8, 0},  {7, -4}, {6, 7},  {-7, -8}};
    const IrType *pair = ir_type_vector(module, SCALAR_F32, 2);
    IrValue *positions[COUNT_OF(sixteenths)];
    for (size_t i = 0; i < COUNT_OF(sixteenths); i++) {
        IrValue *position[] = {ir_constant_real(module, pair->element, sixteenths[i][0] / 16.0),
                               ir_constant_real(module, pair->element, sixteenths[i][1] / 16.0)};
        positions[i] = ir_constant_composite(module, pair, position);
    }
    return ir_constant_composite(module, ir_type_array(module, pair, COUNT_OF(positions)), positions);
}

static IrValue *by_standard_pattern(IrBuilder *builder, IrValue *instruction) {
    IrModule *module = builder->module;
    IrValue *positions = standard_sample_positions(module);
    Name *name = name_from(&module->context->names, "sample.positions");
    IrGlobal *table = ir_global_create(module, ir_field(name, positions->type, instruction->location), SPACE_CONSTANT);
    table->initializer = positions;

    IrValue *index = ir_convert(builder, instruction->operands[1], SCALAR_U32);
    IrValue *count = IR_BUILD(builder, IR_TEXTURE_SAMPLE_COUNT, index->type, 0, instruction->operands[0]);
    IrValue *entry = ir_binary(builder, IR_ADD, count, index);
    IrValue *is_known = ir_compare(builder, IR_LESS, index, count);
    is_known =
        ir_binary(builder, IR_AND, is_known, ir_compare(builder, IR_LESS_EQUAL, count, ir_constant_u32(module, 16)));
    return ir_load(builder,
                   ir_access(builder, table->pointer, ir_select(builder, is_known, entry, ir_constant_u32(module, 0))));
}

static IrValue *with_offset_in_coordinate(IrBuilder *builder, IrValue *instruction) {
    IrValue **operands = instruction->operands;
    IrValue *coordinate = operands[TEXTURE_COORDINATE];
    IrValue *offset = ir_convert(builder, operands[TEXTURE_OFFSET], coordinate->type->scalar);
    IrValue *steps[4];
    for (uint32_t i = 0; i < ir_type_width(coordinate->type); i++)
        steps[i] = i < ir_type_width(offset->type) ? ir_extract(builder, offset, i)
                                                   : ir_constant(builder->module, coordinate->type->scalar, 0);
    operands[TEXTURE_COORDINATE] =
        ir_binary(builder, IR_ADD, coordinate, ir_construct(builder, coordinate->type, steps));
    operands[TEXTURE_OFFSET] = builder->module->absent;
    return instruction;
}

/* A gather with four offsets takes, at each, the texel that an ordinary gather gives last. */
static IrValue *by_four_gathers(IrBuilder *builder, IrValue *instruction) {
    bool is_sparse = instruction->flags & IR_FLAG_SPARSE;
    IrValue *operands[TEXTURE_OPERAND_COUNT], *texels[4], *gathered = NULL;
    memcpy(operands, instruction->operands, sizeof operands);
    for (uint32_t i = 0; i < 4; i++) {
        operands[TEXTURE_OFFSET] = ir_extract(builder, instruction->operands[TEXTURE_OFFSET], i);
        gathered =
            ir_build(builder, IR_GATHER, instruction->type, instruction->immediate, operands, COUNT_OF(operands));
        gathered->flags = instruction->flags;
        texels[i] = ir_extract(builder, is_sparse ? ir_extract(builder, gathered, 0) : gathered, 3);
    }
    IrValue *result = ir_construct(builder, is_sparse ? instruction->type->fields[0].type : instruction->type, texels);
    return is_sparse ? ir_insert(builder, gathered, 0, result) : result;
}

static Expansion *const expansions[IR_OP_COUNT] = {
    [IR_PACK_HALF] = by_component,
    [IR_UNPACK_HALF] = by_component,
    [IR_WAVE_ALL_EQUAL] = by_component,
    [IR_COUNT_BITS] = in_32_bits,
    [IR_REVERSE_BITS] = in_32_bits,
    [IR_LOWEST_BIT] = in_32_bits,
    [IR_HIGHEST_BIT] = in_32_bits,
    [IR_EXP] = in_single_precision,
    [IR_EXP2] = in_single_precision,
    [IR_LOG] = in_single_precision,
    [IR_LOG2] = in_single_precision,
    [IR_POWER] = in_single_precision,
    [IR_SIN] = in_single_precision,
    [IR_COS] = in_single_precision,
    [IR_TAN] = in_single_precision,
    [IR_ASIN] = in_single_precision,
    [IR_ACOS] = in_single_precision,
    [IR_ATAN] = in_single_precision,
    [IR_ATAN2] = in_single_precision,
    [IR_SINH] = in_single_precision,
    [IR_COSH] = in_single_precision,
    [IR_TANH] = in_single_precision,
    [IR_DERIVATIVE_X] = in_single_precision,
    [IR_DERIVATIVE_Y] = in_single_precision,
    [IR_MULTIPLY_ADD] = multiply_then_add,
    [IR_WAVE_MATCH] = by_partition,
    [IR_WAVE_MULTI_PREFIX] = by_partition,
    [IR_QUAD_ANY] = by_quad_swaps,
    [IR_QUAD_ALL] = by_quad_swaps,
    [IR_QUAD_READ_LANE] = by_constant_lanes,
    [IR_SAMPLE_POSITION] = by_standard_pattern,
    [IR_TEXTURE_LOAD] = with_offset_in_coordinate,
    [IR_GATHER] = by_four_gathers,
};

IrValue *expand_operation(IrBuilder *builder, IrValue *instruction) {
    return expansions[instruction->op] ? expansions[instruction->op](builder, instruction) : instruction;
}
