/* HLSL reinterprets only between kinds of 16 or of 32 bits, and a double as two words. The rest is shifts. */
#include "target/hlsl/passes.h"
#include "target/text/pipeline.h"

/* The scalars' bits as unsigned integers, the lowest first. */
typedef struct Pieces {
    IrValueList values;
    uint32_t bits;
} Pieces;

static const IrType *unsigned_type(IrBuilder *builder, uint32_t bits) {
    return ir_type_scalar(builder->module, scalar_kind_of(CLASS_UNSIGNED, bits));
}

static void add_piece(IrBuilder *builder, Pieces *pieces, IrValue *piece) {
    ARRAY_PUSH(&builder->module->context->scratch, pieces->values, piece);
}

static uint32_t piece_bits(ScalarKind scalar) {
    return scalar == SCALAR_F64 ? 32 : scalar_bits(scalar);
}

/* Between two types of one shape and size. It is not folded, as that could make a cast which HLSL lacks again. */
static IrValue *reinterpret(IrBuilder *builder, IrValue *value, const IrType *type) {
    if (scalar_is_float(type->scalar) == scalar_is_float(value->type->scalar))
        return ir_convert(builder, value, type->scalar);
    IrValue *cast = ir_value_create(builder->module, IR_BITCAST, type, 1);
    cast->operands[0] = value;
    cast->location = builder->location;
    return ir_append(builder, cast);
}

static Pieces take_apart(IrBuilder *builder, IrValue *value) {
    Pieces pieces = {.bits = piece_bits(value->type->scalar)};
    for (uint32_t i = 0; i < ir_type_width(value->type); i++) {
        IrValue *scalar = ir_extract(builder, value, i);
        if (scalar->type->scalar != SCALAR_F64) {
            add_piece(builder, &pieces, reinterpret(builder, scalar, unsigned_type(builder, pieces.bits)));
            continue;
        }
        IrValue *low = hlsl_variable(builder, unsigned_type(builder, 32), "low");
        IrValue *high = hlsl_variable(builder, unsigned_type(builder, 32), "high");
        HLSL_PERFORM(builder, "asuint($*)", scalar, low, high);
        add_piece(builder, &pieces, ir_load(builder, low));
        add_piece(builder, &pieces, ir_load(builder, high));
    }
    return pieces;
}

static Pieces regroup(IrBuilder *builder, Pieces from, uint32_t bits) {
    Pieces to = {.bits = bits};
    ScalarKind scalar = unsigned_type(builder, bits)->scalar;
    for (uint32_t bit = 0; bit < from.bits * from.values.count; bit += bits < from.bits ? bits : from.bits) {
        IrValue *piece = ir_with_number(builder, IR_SHIFT_RIGHT, from.values.items[bit / from.bits], bit % from.bits);
        piece = ir_with_number(builder, IR_SHIFT_LEFT, ir_convert(builder, piece, scalar), bit % bits);
        if (bit % bits)
            ARRAY_LAST(to.values) = ir_binary(builder, IR_OR, ARRAY_LAST(to.values), piece);
        else
            add_piece(builder, &to, piece);
    }
    return to;
}

IrValue *hlsl_expand_bit_cast(IrBuilder *builder, IrValue *cast) {
    IrValue *value = cast->operands[0];
    const IrType *type = cast->type, *component = ir_type_scalar(builder->module, type->scalar);
    ScalarKind from = value->type->scalar;
    if (scalar_bits(from) == scalar_bits(type->scalar) && from != SCALAR_F64 && type->scalar != SCALAR_F64)
        return reinterpret(builder, value, type);
    IrValue **pieces = regroup(builder, take_apart(builder, value), piece_bits(type->scalar)).values.items;
    for (size_t i = 0; i < ir_type_width(type); i++)
        pieces[i] = type->scalar == SCALAR_F64
                        ? BUILD_NATIVE(builder, "asdouble($*)", 0, component, pieces[2 * i], pieces[2 * i + 1])
                        : reinterpret(builder, pieces[i], component);
    return ir_construct(builder, type, pieces);
}
