/* Types and constants. */
#include "base/limits.h"
#include "front/wgsl/lower/lowering.h"

static const IrType *lower_struct(Lowering *lowering, const Type *type) {
    IrModule *module = lowering->module;
    bool states_layout = target_states_layout(lowering->options->target) && type->size <= INT32_MAX;
    IrField *fields = NEW_ARRAY(module->arena, IrField, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        const Symbol *member = type->members[i];
        fields[i] = ir_field(member->name, wgsl_lower_type(lowering, member->type), member->location);
        fields[i].offset = states_layout ? (int32_t)member->offset : IR_UNSTATED;
        fields[i].order = ir_type_without_arrays(fields[i].type)->kind == IR_TYPE_MATRIX ? ORDER_ROW_MAJOR : ORDER_NONE;
    }
    /* Names that start with two underscores are reserved in the languages of the source targets. */
    Name *name = name_from(&module->context->names, type->name + (type->variety ? 2 : 0));
    return ir_type_sized_struct(module, name, fields, type->count, states_layout ? type->size : 0);
}

static const IrType *lower_texture(Lowering *lowering, const Type *type) {
    IrResource texture = {.kind = RESOURCE_TEXTURE,
                          .shape = type->shape,
                          .flags = (type->variety == VARIETY_STORAGE ? RESOURCE_WRITABLE : 0) |
                                   (type->is_arrayed ? RESOURCE_ARRAYED : 0) |
                                   (is_multisampled(type) ? RESOURCE_MULTISAMPLED : 0)};
    return ir_type_resource(lowering->module, texture,
                            ir_type_vector(lowering->module, type->scalar, is_depth_texture(type) ? 1 : 4));
}

static const IrType *lower_new_type(Lowering *lowering, const Type *type) {
    IrModule *module = lowering->module;
    switch (type->kind) {
    case TYPE_SCALAR:
    case TYPE_VECTOR: return ir_type_vector(module, type->scalar, type->count);
    case TYPE_MATRIX: return ir_type_matrix(module, type->scalar, type->count, type->element->count);
    case TYPE_ARRAY: return ir_type_array(module, wgsl_lower_type(lowering, type->element), element_count(type));
    case TYPE_STRUCT: return lower_struct(lowering, type);
    case TYPE_ATOMIC: return ir_type_scalar(module, type->scalar);
    case TYPE_SUBGROUP_MATRIX:
        return ir_type_subgroup_matrix(module, (MatrixUse)(type->variety - VARIETY_LEFT), type->scalar, type->rows,
                                       type->count);
    case TYPE_POINTER: return ir_type_pointer(module, wgsl_lower_type(lowering, type->element));
    case TYPE_SAMPLER:
        return ir_type_resource(
            module, (IrResource){.kind = RESOURCE_SAMPLER, .flags = type->variety ? RESOURCE_COMPARISON : 0}, NULL);
    default: return lower_texture(lowering, type);
    }
}

const IrType *wgsl_lower_type(Lowering *lowering, const Type *type) {
    if (!type)
        return ir_type_void(lowering->module);
    if (!lowering->types[type->id])
        lowering->types[type->id] = lower_new_type(lowering, type);
    return lowering->types[type->id];
}

void wgsl_check_copy_size(Lowering *lowering, const Type *type, Location location) {
    Context *context = lowering->module->context;
    if (type && type->size > 4 * LIMIT_EXPANSION)
        report_fatal(context, location, "outside a buffer, '%s' is larger than the limit of %d MiB",
                     wgsl_type_name(&context->arena, type), 4 * LIMIT_EXPANSION >> 20);
}

IrValue *wgsl_lower_constant(Lowering *lowering, const Type *type, Value value) {
    if (type->kind == TYPE_SCALAR)
        return ir_constant(lowering->module, type->scalar, value.number);
    const IrType *lowered = wgsl_lower_type(lowering, type);
    if (!value.members)
        return ir_zero(lowering->module, lowered);
    bool is_aggregate = ir_type_is_aggregate(lowered);
    IrValue *constant = is_aggregate ? map_get(&lowering->constants, (uintptr_t)value.members) : NULL;
    if (constant)
        return constant;
    uint32_t height = lowering->arguments.count;
    for (uint32_t i = 0; i < type->count; i++)
        push_argument(lowering, wgsl_lower_constant(lowering, member_type(type, i), value.members[i]));
    constant = ir_constant_composite(lowering->module, lowered, pop_arguments(lowering, height));
    if (is_aggregate)
        map_put(lowering->module->arena, &lowering->constants, (uintptr_t)value.members, constant);
    return constant;
}
