#include "ir/builder.h"

IrValue *ir_append(IrBuilder *builder, IrValue *instruction) {
    IrRegion *region = builder->region;
    instruction->next = NULL;
    if (!ir_is_open(builder))
        return instruction;
    *(region->last ? &region->last->next : &region->first) = instruction;
    region->last = instruction;
    return instruction;
}

static IrValue *append_new(IrBuilder *builder, IrOp op, const IrType *type, IrValue *const *operands, uint32_t count) {
    IrValue *instruction = ir_value_create(builder->module, op, type, count);
    instruction->location = builder->location;
    for (uint32_t i = 0; i < count; i++)
        instruction->operands[i] = operands[i];
    return ir_append(builder, instruction);
}

IrValue *ir_build(IrBuilder *builder, IrOp op, const IrType *type, uint64_t immediate, IrValue *const *operands,
                  uint32_t count) {
    IrValue *instruction = append_new(builder, op, type, operands, count);
    instruction->immediate = immediate;
    return instruction;
}

IrValue *ir_unary(IrBuilder *builder, IrOp op, IrValue *operand) {
    return IR_BUILD(builder, op, operand->type, 0, operand);
}

IrValue *ir_binary(IrBuilder *builder, IrOp op, IrValue *left, IrValue *right) {
    return IR_BUILD(builder, op, left->type, 0, left, right);
}

IrValue *ir_compare(IrBuilder *builder, IrOp op, IrValue *left, IrValue *right) {
    return IR_BUILD(builder, op, ir_type_with_scalar(builder->module, left->type, SCALAR_BOOL), 0, left, right);
}

IrValue *ir_select(IrBuilder *builder, IrValue *condition, IrValue *if_true, IrValue *if_false) {
    if (condition->type->kind == IR_TYPE_SCALAR)
        condition = ir_splat(builder, ir_type_with_scalar(builder->module, if_true->type, SCALAR_BOOL), condition);
    return IR_BUILD(builder, IR_SELECT, if_true->type, 0, condition, if_true, if_false);
}

IrValue *ir_convert(IrBuilder *builder, IrValue *value, ScalarKind scalar) {
    if (value->type->scalar == scalar)
        return value;
    return IR_BUILD(builder, IR_CONVERT, ir_type_with_scalar(builder->module, value->type, scalar), 0, value);
}

IrValue *ir_bitcast(IrBuilder *builder, IrValue *value, const IrType *type) {
    return value->type == type ? value : IR_BUILD(builder, IR_BITCAST, type, 0, value);
}

IrValue *ir_construct(IrBuilder *builder, const IrType *type, IrValue *const *members) {
    return type->kind == IR_TYPE_SCALAR ? members[0] : ir_build(builder, IR_CONSTRUCT, type, 0, members, type->count);
}

IrValue *ir_extract(IrBuilder *builder, IrValue *composite, uint32_t index) {
    if (composite->type->kind == IR_TYPE_SCALAR)
        return composite;
    return IR_BUILD(builder, IR_EXTRACT, ir_type_member(composite->type, index), index, composite);
}

IrValue *ir_insert(IrBuilder *builder, IrValue *composite, uint32_t index, IrValue *member) {
    if (composite->type->kind == IR_TYPE_SCALAR)
        return member;
    return IR_BUILD(builder, IR_INSERT, composite->type, index, composite, member);
}

IrValue *ir_swizzle(IrBuilder *builder, IrValue *vector, const uint8_t *components, uint32_t count) {
    if (count == 1)
        return ir_extract(builder, vector, components[0]);
    const IrType *type = ir_type_vector(builder->module, vector->type->scalar, count);
    if (vector->type->kind == IR_TYPE_SCALAR)
        return ir_splat(builder, type, vector);
    uint64_t picks = 0;
    for (uint32_t i = 0; i < count; i++)
        picks |= (uint64_t)components[i] << (8 * i);
    return IR_BUILD(builder, IR_SHUFFLE, type, picks, vector, vector);
}

IrValue *ir_splat(IrBuilder *builder, const IrType *type, IrValue *scalar) {
    if (type->kind == IR_TYPE_SCALAR)
        return scalar;
    IrValue *member = ir_splat(builder, type->element, scalar);
    IrValue *few[4];
    IrValue **members = type->count <= COUNT_OF(few) ? few : NEW_ARRAY(builder->module->arena, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = member;
    return ir_construct(builder, type, members);
}

IrValue *ir_variable(IrBuilder *builder, const IrType *type, Name *name) {
    IrValue *variable = append_new(builder, IR_VARIABLE, ir_type_pointer(builder->module, type), NULL, 0);
    variable->name = name;
    return variable;
}

IrValue *ir_access(IrBuilder *builder, IrValue *pointer, IrValue *index) {
    const IrType *composite = pointer->type->element;
    const IrType *member = ir_type_member(composite, composite->kind == IR_TYPE_STRUCT ? (uint32_t)index->number : 0);
    return IR_BUILD(builder, IR_ACCESS, ir_type_pointer(builder->module, member), 0, pointer, index);
}

IrValue *ir_access_member(IrBuilder *builder, IrValue *pointer, uint32_t index) {
    return ir_access(builder, pointer, ir_constant_u32(builder->module, index));
}

IrValue *ir_load(IrBuilder *builder, IrValue *pointer) {
    return IR_BUILD(builder, IR_LOAD, pointer->type->element, 0, pointer);
}

void ir_store(IrBuilder *builder, IrValue *pointer, IrValue *value) {
    IR_BUILD(builder, IR_STORE, ir_type_void(builder->module), 0, pointer, value);
}

IrValue *ir_call(IrBuilder *builder, IrFunction *callee, IrValue *const *arguments) {
    IrValue *call = append_new(builder, IR_CALL, callee->result, arguments, callee->body.parameters.count);
    call->callee = callee;
    return call;
}

IrValue *ir_control(IrBuilder *builder, IrOp op, uint32_t region_count, IrValue *const *operands, uint32_t count) {
    IrValue *control = append_new(builder, op, ir_type_void(builder->module), operands, count);
    control->control =
        arena_allocate_zeroed(builder->module->arena, sizeof(IrControl) + region_count * sizeof(IrRegion));
    control->control->region_count = region_count;
    return control;
}

void ir_terminate(IrBuilder *builder, IrOp op, IrValue *target, IrValue *const *operands, uint32_t count) {
    if (ir_is_open(builder))
        append_new(builder, op, ir_type_void(builder->module), operands, count)->target = target;
}
