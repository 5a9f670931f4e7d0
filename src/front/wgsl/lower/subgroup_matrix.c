/* The built-in functions on subgroup matrices. */
#include "front/wgsl/lower/lowering.h"

/* A scalar saturates on its way into components of 8 bits. */
IrValue *wgsl_lower_matrix_scalar(Lowering *lowering, const Type *matrix, IrValue *scalar) {
    IrBuilder *builder = &lowering->builder;
    if (matrix->scalar == SCALAR_I8)
        scalar = ir_with_number(builder, IR_MAXIMUM, scalar, (Number)INT8_MIN);
    return scalar_bits(matrix->scalar) == 8 ? ir_with_number(builder, IR_MINIMUM, scalar, field_maximum(matrix->scalar))
                                            : scalar;
}

/* In a byte buffer the elements have C's layout, in which only four components take as much room as WGSL's three. */
static IrValue *pointer_to_array(Lowering *lowering, Place array) {
    if (!array.offset)
        return array.base;
    IrModule *module = lowering->module;
    const Type *element = array.type->element;
    const IrType *view =
        ir_type_array(module, ir_type_vector(module, element->scalar, element->count + (element->count == 3)), 0);
    return IR_BUILD(&lowering->builder, IR_BYTE_POINTER, ir_type_pointer(module, view), ORDER_NONE, array.base,
                    array.offset);
}

/* Whether offset + stride * (lines - 1) + line length is within the array, in steps that cannot overflow. */
static IrValue *lies_within(Lowering *lowering, MatrixExtent extent, IrValue *length, IrValue *offset,
                            IrValue *stride) {
    IrBuilder *builder = &lowering->builder;
    IrValue *line = u32_constant(lowering, (uint32_t)extent.line_length),
            *last_start = ir_binary(builder, IR_SUBTRACT, length, line);
    IrValue *holds = ir_compare(builder, IR_LESS_EQUAL, line, length);
    holds = ir_binary(builder, IR_AND, holds, ir_compare(builder, IR_LESS_EQUAL, offset, last_start));
    if (extent.line_count == 1)
        return holds;
    IrValue *greatest_stride =
        ir_with_number(builder, IR_DIVIDE, ir_binary(builder, IR_SUBTRACT, last_start, offset), extent.line_count - 1);
    return ir_binary(builder, IR_AND, holds, ir_compare(builder, IR_LESS_EQUAL, stride, greatest_stride));
}

/* Out of bounds, a store does nothing and a load gives zeros. */
static IrValue *lower_transfer(Lowering *lowering, const Expression *call) {
    IrBuilder *builder = &lowering->builder;
    Place array = wgsl_lower_place(lowering, call->operands[0]);
    IrValue *offset = ir_convert(builder, wgsl_lower_value(lowering, call->operands[1]), SCALAR_U32);
    IrValue *matrix = call->type ? NULL : wgsl_lower_value(lowering, call->operands[2]);
    IrValue *stride = ir_convert(builder, wgsl_lower_value(lowering, call->operands[call->count - 1]), SCALAR_U32);
    const IrType *type = wgsl_lower_type(lowering, call->type);
    MatrixExtent extent = wgsl_matrix_extent(call);
    Nest guard = {0};
    Place result = {0};
    builder->location = call->location;
    if (!lowering->options->skips_bounds_checks) {
        stride = ir_with_number(builder, IR_MAXIMUM, stride, extent.line_length);
        IrValue *is_inside = lies_within(lowering, extent, wgsl_length_of(lowering, array), offset, stride);
        if (is_inside->op != IR_CONSTANT || !is_inside->number) {
            result = matrix ? result : wgsl_new_variable(lowering, call->type, NULL, ir_zero(lowering->module, type));
            guard = wgsl_begin_if(lowering, is_inside);
        }
    }
    IrValue *operands[] = {pointer_to_array(lowering, array), offset, stride, matrix};
    IrValue *value = ir_build(builder, wgsl_builtins[call->operation].operation, type,
                              call->is_column_major ? ORDER_COLUMN_MAJOR : ORDER_ROW_MAJOR, operands, call->count);
    if (result.base)
        wgsl_store(lowering, result, value);
    if (guard.control)
        wgsl_end_if(lowering, guard);
    return result.base ? wgsl_load(lowering, result) : value;
}

IrValue *wgsl_lower_matrix_builtin(Lowering *lowering, const Expression *call) {
    if (call->operands[0]->type->kind == TYPE_POINTER)
        return lower_transfer(lowering, call);
    IrValue *operands[3];
    for (uint32_t i = 0; i < call->count; i++) {
        operands[i] = wgsl_lower_value(lowering, call->operands[i]);
        if (operands[i]->type->kind == IR_TYPE_SCALAR)
            operands[i] = wgsl_lower_matrix_scalar(lowering, call->type, operands[i]);
    }
    lowering->builder.location = call->location;
    return ir_build(&lowering->builder, wgsl_builtins[call->operation].operation, wgsl_lower_type(lowering, call->type),
                    0, operands, call->count);
}
