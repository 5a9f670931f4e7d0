/* Operations on constants. A compound operation is spelled out with the builder, which folds each step in turn. */
#include "ir/fold_parts.h"

static Number component(const IrValue *constant, uint32_t index) {
    return constant->operand_count ? constant->operands[index]->number : constant->number;
}

static bool compute_component(const IrOperation *operation, uint32_t index, Number *result) {
    IrValue *const *operands = operation->operands;
    ScalarKind kind = operands[0]->type->scalar;
    Number first = component(operands[0], index);
    switch (operation->op) {
    case IR_CONVERT: *result = number_convert(kind, operation->type->scalar, first); return true;
    case IR_SELECT: *result = component(operands[first ? 1 : 2], index); return true;
    case IR_PACK_HALF: *result = number_convert(kind, SCALAR_F16, first); return true;
    case IR_UNPACK_HALF: *result = number_convert(SCALAR_F16, SCALAR_F32, first & UINT16_MAX); return true;
    default: break;
    }
    NumberOperation folding = ir_op_info[operation->op].folding;
    return folding && number_apply(folding, kind, first, component(operands[operation->count - 1], index), result);
}

static IrValue *gather_components(IrModule *module, const IrType *type, IrValue *const *components) {
    return type->kind == IR_TYPE_SCALAR ? components[0] : ir_constant_composite(module, type, components);
}

static IrValue *fold_each(IrModule *module, const IrOperation *operation) {
    const IrType *type = operation->type;
    IrValue *few[FEW_MEMBERS] = {0}, **components = member_storage(module, type, few);
    for (uint32_t i = 0; i < ir_type_width(type); i++) {
        Number number;
        if (!compute_component(operation, i, &number))
            return NULL;
        components[i] = ir_constant(module, type->scalar, number);
    }
    return gather_components(module, type, components);
}

static IrValue *fold_bitcast(IrModule *module, const IrType *type, const IrValue *source) {
    uint32_t source_bytes = scalar_bits(source->type->scalar) / 8, bytes = scalar_bits(type->scalar) / 8;
    IrValue *few[FEW_MEMBERS] = {0}, **components = member_storage(module, type, few);
    for (uint32_t i = 0; i < ir_type_width(type); i++) {
        uint64_t bits = 0;
        for (uint32_t byte = 0; byte < bytes; byte++) {
            uint32_t offset = i * bytes + byte;
            bits |= (component(source, offset / source_bytes) >> offset % source_bytes * 8 & UINT8_MAX) << byte * 8;
        }
        components[i] = ir_constant(module, type->scalar, bits);
    }
    return gather_components(module, type, components);
}

static IrValue *reduce(IrBuilder *builder, IrOp op, IrValue *vector) {
    IrValue *result = ir_extract(builder, vector, 0);
    for (uint32_t i = 1; i < ir_type_width(vector->type); i++)
        result = ir_binary(builder, op, result, ir_extract(builder, vector, i));
    return result;
}

static IrValue *dot(IrBuilder *builder, IrValue *left, IrValue *right) {
    return reduce(builder, IR_ADD, ir_binary(builder, IR_MULTIPLY, left, right));
}

static IrValue *length(IrBuilder *builder, IrValue *vector) {
    return ir_unary(builder, IR_SQRT, dot(builder, vector, vector));
}

static IrValue *cross(IrBuilder *builder, IrValue *left, IrValue *right) {
    static const uint8_t next[] = {1, 2, 0}, previous[] = {2, 0, 1};
    IrValue *right_previous = ir_swizzle(builder, right, previous, 3);
    IrValue *forward = ir_binary(builder, IR_MULTIPLY, ir_swizzle(builder, left, next, 3), right_previous);
    IrValue *right_next = ir_swizzle(builder, right, next, 3);
    IrValue *backward = ir_binary(builder, IR_MULTIPLY, ir_swizzle(builder, left, previous, 3), right_next);
    return ir_binary(builder, IR_SUBTRACT, forward, backward);
}

static IrValue *mix(IrBuilder *builder, IrValue *from, IrValue *to, IrValue *amount) {
    IrValue *rest = ir_binary(builder, IR_SUBTRACT, ir_constant_real(builder->module, amount->type, 1), amount);
    IrValue *share = ir_binary(builder, IR_MULTIPLY, to, amount);
    return ir_binary(builder, IR_ADD, ir_binary(builder, IR_MULTIPLY, from, rest), share);
}

static IrValue *smooth_step(IrBuilder *builder, IrValue *low, IrValue *high, IrValue *x) {
    IrValue *range = ir_binary(builder, IR_SUBTRACT, high, low);
    IrValue *ratio = ir_binary(builder, IR_DIVIDE, ir_binary(builder, IR_SUBTRACT, x, low), range);
    IrValue *t = ir_unary(builder, IR_SATURATE, ratio);
    IrValue *slope = ir_binary(builder, IR_SUBTRACT, ir_constant_real(builder->module, x->type, 3),
                               ir_binary(builder, IR_ADD, t, t));
    return ir_binary(builder, IR_MULTIPLY, ir_binary(builder, IR_MULTIPLY, t, t), slope);
}

static IrValue *column(IrModule *module, const IrValue *matrix, uint32_t index) {
    const IrType *type = ir_type_vector(module, matrix->type->scalar, matrix->type->count);
    IrValue *few[FEW_MEMBERS], **components = member_storage(module, type, few);
    for (uint32_t row = 0; row < type->count; row++)
        components[row] = matrix->operands[row]->operands[index];
    return ir_constant_composite(module, type, components);
}

static IrValue *transpose(IrModule *module, const IrType *type, const IrValue *matrix) {
    IrValue *few[FEW_MEMBERS], **rows = member_storage(module, type, few);
    for (uint32_t i = 0; i < type->count; i++)
        rows[i] = column(module, matrix, i);
    return ir_constant_composite(module, type, rows);
}

static IrValue *product(IrBuilder *builder, const IrType *type, IrValue *left, IrValue *right) {
    if (type->kind == IR_TYPE_SCALAR)
        return dot(builder, left, right);
    IrValue *few[FEW_MEMBERS], **members = member_storage(builder->module, type, few);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = left->type->kind == IR_TYPE_MATRIX ? product(builder, type->element, left->operands[i], right)
                                                        : dot(builder, left, column(builder->module, right, i));
    return ir_constant_composite(builder->module, type, members);
}

IrValue *fold_constants(IrBuilder *builder, const IrOperation *operation) {
    IrValue *const *operands = operation->operands, *first = operands[0];
    const IrType *type = operation->type;
    switch (operation->op) {
    case IR_BITCAST: return fold_bitcast(builder->module, type, first);
    case IR_ANY: return reduce(builder, IR_OR, first);
    case IR_ALL: return reduce(builder, IR_AND, first);
    case IR_CLAMP:
        return ir_binary(builder, IR_MINIMUM, ir_binary(builder, IR_MAXIMUM, first, operands[1]), operands[2]);
    case IR_MULTIPLY_ADD:
        return ir_binary(builder, IR_ADD, ir_binary(builder, IR_MULTIPLY, first, operands[1]), operands[2]);
    case IR_MIX: return mix(builder, first, operands[1], operands[2]);
    case IR_SMOOTH_STEP: return smooth_step(builder, first, operands[1], operands[2]);
    case IR_DOT: return dot(builder, first, operands[1]);
    case IR_CROSS: return cross(builder, first, operands[1]);
    case IR_LENGTH: return length(builder, first);
    case IR_DISTANCE: return length(builder, ir_binary(builder, IR_SUBTRACT, first, operands[1]));
    case IR_NORMALIZE: return ir_binary(builder, IR_DIVIDE, first, ir_splat(builder, type, length(builder, first)));
    case IR_MATRIX_PRODUCT: return product(builder, type, first, operands[1]);
    case IR_TRANSPOSE: return transpose(builder->module, type, first);
    default: return ir_op_info[operation->op].traits & IR_TRAIT_EACH ? fold_each(builder->module, operation) : NULL;
    }
}
