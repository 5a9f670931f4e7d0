/* Values: operators, constructors and accesses. */
#include "front/wgsl/lower/lowering.h"

/* Dividing by 1 gives what WGSL defines for a divisor of 0, and for the one quotient that overflows. */
static IrValue *divide_integers(IrBuilder *builder, IrOp op, IrValue *left, IrValue *right) {
    IrModule *module = builder->module;
    const IrType *type = left->type;
    bool is_signed = scalar_is_signed(type->scalar);
    IrValue *is_undefined = ir_compare(builder, IR_EQUAL, right, ir_zero(module, type));
    if (is_signed) {
        IrValue *is_least = ir_compare(builder, IR_EQUAL, left, ir_constant_real(module, type, INT32_MIN));
        IrValue *is_minus_one = ir_compare(builder, IR_EQUAL, right, ir_constant_real(module, type, -1));
        is_undefined = ir_binary(builder, IR_OR, is_undefined, ir_binary(builder, IR_AND, is_least, is_minus_one));
    }
    right = ir_select(builder, is_undefined, ir_constant_splat(module, type, 1), right);
    if (op == IR_DIVIDE || !is_signed)
        return ir_binary(builder, op, left, right);
    /* Vulkan leaves the remainder of negative numbers undefined. */
    return ir_binary(builder, IR_SUBTRACT, left,
                     ir_binary(builder, IR_MULTIPLY, ir_binary(builder, IR_DIVIDE, left, right), right));
}

/* A scalar operand stands for each component. */
static IrValue *apply_to_each(IrBuilder *builder, IrOp op, IrValue *left, IrValue *right) {
    const IrType *type = left->type->kind == IR_TYPE_SCALAR ? right->type : left->type;
    if (type->kind == IR_TYPE_MATRIX) {
        IrValue *columns[4];
        for (uint32_t i = 0; i < type->count; i++) {
            IrValue *left_part = left->type == type ? ir_extract(builder, left, i) : left;
            columns[i] =
                apply_to_each(builder, op, left_part, right->type == type ? ir_extract(builder, right, i) : right);
        }
        return ir_construct(builder, type, columns);
    }
    left = left->type == type ? left : ir_splat(builder, type, left);
    right = right->type == type ? right : ir_splat(builder, type, right);
    if (op >= IR_EQUAL && op <= IR_GREATER_EQUAL)
        return ir_compare(builder, op, left, right);
    if ((op == IR_DIVIDE || op == IR_REMAINDER) && scalar_is_integer(type->scalar))
        return divide_integers(builder, op, left, right);
    return ir_binary(builder, op, left, right);
}

IrValue *wgsl_lower_operator(Lowering *lowering, const Expression *binary, IrValue *left, IrValue *right) {
    IrBuilder *builder = &lowering->builder;
    IrOp op = wgsl_operator(binary->operation);
    builder->location = binary->location;
    if (is_linear_product(binary))
        return IR_BUILD(builder, IR_MATRIX_PRODUCT, wgsl_lower_type(lowering, binary->type), 0, right, left);
    if (op == IR_SHIFT_LEFT || op == IR_SHIFT_RIGHT)
        right = ir_convert(builder, ir_with_number(builder, IR_AND, right, 31), left->type->scalar);
    return apply_to_each(builder, op, left, right);
}

static IrValue *lower_short_circuit(Lowering *lowering, const Expression *binary, IrValue *left) {
    IrBuilder *builder = &lowering->builder;
    bool is_or = binary->operation == TOKEN_OR_OR;
    if (left->op == IR_CONSTANT)
        return left->number == is_or ? left : wgsl_lower_value(lowering, binary->operands[1]);
    Nest choice = wgsl_begin_if(lowering, left);
    IrValue *result = ir_add_result(lowering->module, choice.control, left->type);
    for (int region = IR_THEN; region <= IR_ELSE; region++) {
        builder->region = ir_region(choice.control, (uint32_t)region);
        IrValue *value = region == is_or ? wgsl_lower_value(lowering, binary->operands[1])
                                         : ir_constant(lowering->module, SCALAR_BOOL, is_or);
        ir_terminate(builder, IR_EXIT, choice.control, &value, 1);
    }
    builder->region = choice.outer;
    return result;
}

static IrValue *lower_binary(Lowering *lowering, const Expression *binary) {
    IrValue *left = wgsl_lower_value(lowering, binary->operands[0]);
    if (binary->operation >= TOKEN_AND_AND)
        return lower_short_circuit(lowering, binary, left);
    return wgsl_lower_operator(lowering, binary, left, wgsl_lower_value(lowering, binary->operands[1]));
}

/* A float saturates on its way to an integer. */
static IrValue *convert(IrBuilder *builder, IrValue *value, const IrType *type) {
    ScalarKind from = value->type->scalar, to = type->scalar;
    if (type->kind == IR_TYPE_MATRIX && from != to) {
        IrValue *columns[4];
        for (uint32_t i = 0; i < type->count; i++)
            columns[i] = ir_convert(builder, ir_extract(builder, value, i), to);
        return ir_construct(builder, type, columns);
    }
    if (scalar_is_float(from) && scalar_is_integer(to)) {
        double greatest = wgsl_greatest_convertible(from, to), least = to == SCALAR_U32     ? 0
                                                                       : from == SCALAR_F16 ? -greatest
                                                                                            : INT32_MIN;
        value =
            IR_BUILD(builder, IR_CLAMP, value->type, 0, value, ir_constant_real(builder->module, value->type, least),
                     ir_constant_real(builder->module, value->type, greatest));
    }
    return from == to ? value : ir_convert(builder, value, to);
}

static IrValue *lower_constructor(Lowering *lowering, const Expression *call) {
    IrBuilder *builder = &lowering->builder;
    const IrType *type = wgsl_lower_type(lowering, call->type);
    if (!call->count)
        return ir_zero(lowering->module, type);
    if (is_conversion(call))
        return convert(builder, wgsl_lower_value(lowering, call->operands[0]), type);
    uint32_t height = lowering->arguments.count;
    for (uint32_t i = 0; i < call->count; i++) {
        IrValue *value = wgsl_lower_value(lowering, call->operands[i]);
        bool is_spread = type->kind == IR_TYPE_VECTOR && value->type->kind == IR_TYPE_VECTOR;
        for (uint32_t j = 0; j < (is_spread ? value->type->count : 1); j++)
            push_argument(lowering, is_spread ? ir_extract(builder, value, j) : value);
    }
    IrValue **members = pop_arguments(lowering, height);
    builder->location = call->location;
    if (type->kind == IR_TYPE_SUBGROUP_MATRIX)
        return IR_BUILD(builder, IR_SUBGROUP_MATRIX_SPLAT, type, 0,
                        wgsl_lower_matrix_scalar(lowering, call->type, members[0]));
    if (type->kind == IR_TYPE_VECTOR && call->count == 1)
        return ir_splat(builder, type, members[0]);
    for (uint32_t i = 0; type->kind == IR_TYPE_MATRIX && call->count != type->count && i < type->count; i++)
        members[i] = ir_construct(builder, type->element, members + i * type->element->count);
    return ir_construct(builder, type, members);
}

IrValue *wgsl_load_swizzle(Lowering *lowering, const Expression *swizzle, IrValue *vector) {
    uint8_t components[4];
    for (uint32_t i = 0; i < swizzle->type->count; i++)
        components[i] = (uint8_t)swizzle_component(swizzle, i);
    return ir_swizzle(&lowering->builder, vector, components, swizzle->type->count);
}

/* Of a value, only what has an array or a matrix indexed at run time on the way to it. */
static bool is_in_memory(const Expression *access) {
    if (access->space)
        return true;
    for (; access->kind == EXPRESSION_INDEX || access->kind == EXPRESSION_MEMBER; access = access->operands[0])
        if (access->kind == EXPRESSION_INDEX && access->operands[1]->phase != PHASE_CONSTANT &&
            access->operands[0]->type->kind != TYPE_VECTOR)
            return true;
    return false;
}

static IrValue *lower_access(Lowering *lowering, const Expression *access) {
    IrBuilder *builder = &lowering->builder;
    const Expression *base = access->operands[0];
    if (access->kind == EXPRESSION_SWIZZLE)
        return wgsl_load_swizzle(lowering, access,
                                 access->space ? wgsl_load(lowering, wgsl_lower_place(lowering, base))
                                               : wgsl_lower_value(lowering, base));
    if (is_in_memory(access))
        return wgsl_load(lowering, wgsl_lower_place(lowering, access));
    IrValue *composite = wgsl_lower_value(lowering, base);
    if (access->kind == EXPRESSION_MEMBER)
        return ir_extract(builder, composite, access->operation);
    if (access->operands[1]->phase == PHASE_CONSTANT)
        return ir_extract(builder, composite, (uint32_t)access->operands[1]->value.number);
    IrValue *index = wgsl_keep_in_bounds(lowering, wgsl_lower_value(lowering, access->operands[1]),
                                         u32_constant(lowering, base->type->count));
    return IR_BUILD(builder, IR_EXTRACT_DYNAMIC, composite->type->element, 0, composite, index);
}

IrValue *wgsl_lower_value(Lowering *lowering, const Expression *expression) {
    wgsl_check_copy_size(lowering, expression->type, expression->location);
    if (expression->phase == PHASE_CONSTANT)
        return wgsl_lower_constant(lowering, expression->type, expression->value);
    lowering->builder.location = expression->location;
    switch (expression->kind) {
    case EXPRESSION_NAME:
        if (expression->symbol->kind == SYMBOL_LET || expression->symbol->kind == SYMBOL_PARAMETER)
            return lowering->symbols[expression->symbol->id].value;
        /* fall through */
    case EXPRESSION_INDIRECTION: return wgsl_load(lowering, wgsl_lower_place(lowering, expression));
    case EXPRESSION_UNARY:
        return ir_unary(&lowering->builder, expression->operation == TOKEN_MINUS ? IR_NEGATE : IR_NOT,
                        wgsl_lower_value(lowering, expression->operands[0]));
    case EXPRESSION_BINARY: return lower_binary(lowering, expression);
    case EXPRESSION_CONSTRUCT: return lower_constructor(lowering, expression);
    case EXPRESSION_CALL: return wgsl_lower_call(lowering, expression);
    case EXPRESSION_BUILTIN: return wgsl_lower_builtin(lowering, expression);
    default: return lower_access(lowering, expression);
    }
}
