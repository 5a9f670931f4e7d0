/* The Process...TessFactors functions, which round factors as the tessellator will. The row's operation combines the
 * edges' factors into the inside's: MINIMUM, MAXIMUM, or ADD for their average. */
#include "front/hlsl/lower/intrinsic.h"

typedef struct Tessellator {
    IrBuilder *builder;
    Partitioning partitioning;
} Tessellator;

static Tessellator tessellator_for(const IntrinsicCall *call) {
    Partitioning partitioning = PARTITIONING_NONE;
    bool is_agreed = true;
    ARRAY_EACH (i, call->lowering->program->entry_points) {
        Partitioning own = call->lowering->program->entry_points.items[i].attributes.partitioning;
        is_agreed &= !own || !partitioning || own == partitioning;
        partitioning = own ? own : partitioning;
    }
    if (!partitioning || !is_agreed)
        report_error(call->lowering->context, call->builder->location,
                     "'%s' needs a hull shader, and that all those compiled together have one partitioning",
                     call->expression->intrinsic->name);
    return (Tessellator){call->builder, partitioning};
}

static IrValue *with_real(Tessellator tessellator, IrOp op, IrValue *factors, double number) {
    return ir_binary(tessellator.builder, op, factors,
                     ir_constant_real(tessellator.builder->module, factors->type, number));
}

static IrValue *clamped(Tessellator tessellator, IrValue *factors) {
    factors =
        with_real(tessellator, IR_MAXIMUM, factors, tessellator.partitioning == PARTITIONING_FRACTIONAL_EVEN ? 2 : 1);
    return with_real(tessellator, IR_MINIMUM, factors,
                     tessellator.partitioning == PARTITIONING_FRACTIONAL_ODD ? 63 : 64);
}

static IrValue *rounded(Tessellator tessellator, IrValue *factors) {
    enum { MANTISSA = 0x7FFFFF, EXPONENT = 0x7F800000 };
    IrBuilder *builder = tessellator.builder;
    if (tessellator.partitioning != PARTITIONING_POWER_OF_TWO)
        return tessellator.partitioning == PARTITIONING_INTEGER ? ir_unary(builder, IR_CEILING, factors) : factors;
    IrValue *bits = ir_bitcast(builder, factors, ir_type_with_scalar(builder->module, factors->type, SCALAR_U32));
    return ir_bitcast(builder,
                      ir_with_number(builder, IR_AND, ir_with_number(builder, IR_ADD, bits, MANTISSA), EXPONENT),
                      factors->type);
}

/* One for each of the inside's factors: from all the edges, or from a pair of them if the axes are apart. */
static IrValue *combined(Tessellator tessellator, IrOp op, IrValue *edges, const IrType *type, bool are_axes_apart) {
    IrBuilder *builder = tessellator.builder;
    uint32_t count = are_axes_apart ? 2 : edges->type->count;
    IrValue *axes[2];
    for (uint32_t axis = 0; axis < ir_type_width(type); axis++) {
        uint32_t first = are_axes_apart * 2 * axis;
        axes[axis] = ir_extract(builder, edges, first);
        for (uint32_t i = 1; i < count; i++)
            axes[axis] = ir_binary(builder, op, axes[axis], ir_extract(builder, edges, first + i));
    }
    IrValue *result = ir_construct(builder, type, axes);
    return op == IR_ADD ? with_real(tessellator, IR_MULTIPLY, result, 1.0 / count) : result;
}

/* With odd partitioning, an inside that is hardly divided pops into view. So scaling takes it no lower than 3, or than
 * the edges, and neither axis of a quad is left far below the other. */
static IrValue *without_popping(Tessellator tessellator, IrValue *inside, IrValue *unscaled) {
    enum { SMALL = 3 };
    IrBuilder *builder = tessellator.builder;
    IrValue *is_small = ir_compare(builder, IR_LESS, inside, ir_constant_real(builder->module, inside->type, SMALL));
    inside =
        ir_select(builder, is_small, with_real(tessellator, IR_MINIMUM, clamped(tessellator, unscaled), SMALL), inside);
    if (inside->type->kind == IR_TYPE_SCALAR)
        return inside;
    IrValue *other = ir_swizzle(builder, inside, (const uint8_t[]){1, 0}, 2);
    return ir_binary(builder, IR_MAXIMUM, inside, with_real(tessellator, IR_MINIMUM, other, SMALL));
}

IrValue *lower_patch_factors(IntrinsicCall *call) {
    Tessellator tessellator = tessellator_for(call);
    IrValue **operands = call->operands, *edges = with_real(tessellator, IR_MAXIMUM, operands[0], 1);
    const IrType *type = operands[3]->type;
    bool are_axes_apart = operands[1]->type->kind == IR_TYPE_VECTOR;
    IrValue *scale =
        ir_unary(call->builder, IR_SATURATE, are_axes_apart ? operands[1] : ir_splat(call->builder, type, operands[1]));
    IrValue *inside = combined(tessellator, call->op, edges, type, are_axes_apart);
    inside = clamped(tessellator, ir_binary(call->builder, IR_MULTIPLY, inside, scale));
    if (tessellator.partitioning == PARTITIONING_FRACTIONAL_ODD)
        inside = without_popping(
            tessellator, inside,
            combined(tessellator, call->op == IR_MAXIMUM ? IR_MAXIMUM : IR_ADD, edges, type, are_axes_apart));
    operands[2] = rounded(tessellator, clamped(tessellator, operands[0]));
    operands[3] = rounded(tessellator, inside);
    operands[4] = inside;
    return NULL;
}

IrValue *lower_line_factors(IntrinsicCall *call) {
    Tessellator tessellator = tessellator_for(call);
    for (uint32_t i = 0; i < 2; i++)
        call->operands[2 + i] = rounded(tessellator, clamped(tessellator, call->operands[i]));
    return NULL;
}
