#include "ir/ir.h"

typedef struct ConstantKey {
    IrOp op;
    const IrType *type;
    Number number;
    IrValue *const *members;
    uint32_t count;
} ConstantKey;

static bool is_same_constant(const void *item, const void *wanted) {
    const IrValue *value = item;
    const ConstantKey *key = wanted;
    return value->op == key->op && value->type == key->type && value->number == key->number &&
           (!key->count || memcmp(value->operands, key->members, key->count * sizeof(IrValue *)) == 0);
}

static IrValue *intern(IrModule *module, ConstantKey key) {
    uint64_t hash = hash_combine(hash_combine(key.op, (uint64_t)key.type->id << 8), key.number);
    for (uint32_t i = 0; i < key.count; i++)
        hash = hash_combine(hash, key.members[i]->id);
    IrValue *value = set_find(&module->constants, hash, is_same_constant, &key);
    if (value)
        return value;
    value = ir_value_create(module, key.op, key.type, key.count);
    value->number = key.number;
    for (uint32_t i = 0; i < key.count; i++)
        value->operands[i] = key.members[i];
    set_add(module->arena, &module->constants, hash, value);
    return value;
}

IrValue *ir_constant(IrModule *module, ScalarKind scalar, Number number) {
    return intern(module, (ConstantKey){.op = IR_CONSTANT,
                                        .type = ir_type_scalar(module, scalar),
                                        .number = number_from_bits(scalar, number)});
}

IrValue *ir_constant_u32(IrModule *module, uint32_t number) {
    return ir_constant(module, SCALAR_U32, number);
}

IrValue *ir_constant_composite(IrModule *module, const IrType *type, IrValue *const *members) {
    return intern(module, (ConstantKey){.op = IR_CONSTANT, .type = type, .members = members, .count = type->count});
}

IrValue *ir_constant_splat(IrModule *module, const IrType *type, Number number) {
    if (type->kind == IR_TYPE_SCALAR)
        return ir_constant(module, type->scalar, number);
    IrValue *member = ir_constant_splat(module, type->element, number);
    IrValue *few[4];
    IrValue **members = type->count <= COUNT_OF(few) ? few : NEW_ARRAY(module->arena, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = member;
    return ir_constant_composite(module, type, members);
}

IrValue *ir_constant_real(IrModule *module, const IrType *type, double value) {
    return ir_constant_splat(module, type, number_from_double(type->scalar, value));
}

IrValue *ir_zero(IrModule *module, const IrType *type) {
    if (ir_type_is_numeric(type))
        return ir_constant_splat(module, type, 0);
    if (type->holds_address || (!ir_type_is_composite(type) && !type->holds_subgroup_matrix &&
                                !type->holds_hit_object && type->kind != IR_TYPE_INLINE))
        return ir_undefined(module, type);
    return intern(module, (ConstantKey){.op = IR_ZERO, .type = type});
}

IrValue *ir_undefined(IrModule *module, const IrType *type) {
    return intern(module, (ConstantKey){.op = IR_UNDEFINED, .type = type});
}
