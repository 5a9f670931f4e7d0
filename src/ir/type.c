#include "ir/ir.h"

static bool is_same_type(const void *item, const void *wanted) {
    const IrType *left = item, *right = wanted;
    return left->kind == right->kind && left->scalar == right->scalar && left->count == right->count &&
           left->element == right->element && left->resource.kind == right->resource.kind &&
           left->resource.shape == right->resource.shape && left->resource.order == right->resource.order &&
           left->resource.flags == right->resource.flags && left->use == right->use &&
           left->column_count == right->column_count && left->scope == right->scope &&
           left->encoding == right->encoding;
}

static IrType *add_type(IrModule *module, IrType type) {
    type.id = module->type_count++;
    type.pointer = NULL;
    return arena_copy(module->arena, &type, sizeof type);
}

static const IrType *intern(IrModule *module, IrType wanted) {
    uint64_t shape =
        (uint64_t)wanted.count << 32 | (uint32_t)wanted.resource.flags << 16 | wanted.scalar << 8 | wanted.kind;
    uint64_t hash = hash_pointer(hash_combine(0, shape), wanted.element);
    IrType *type = set_find(&module->types, hash, is_same_type, &wanted);
    if (!type) {
        type = add_type(module, wanted);
        set_add(module->arena, &module->types, hash, type);
    }
    return type;
}

const IrType *ir_type_void(IrModule *module) {
    if (!module->void_type)
        module->void_type = add_type(module, (IrType){.kind = IR_TYPE_VOID});
    return module->void_type;
}

const IrType *ir_type_scalar(IrModule *module, ScalarKind scalar) {
    if (!module->scalar_types[scalar])
        module->scalar_types[scalar] = add_type(module, (IrType){.kind = IR_TYPE_SCALAR, .scalar = scalar});
    return module->scalar_types[scalar];
}

const IrType *ir_type_vector(IrModule *module, ScalarKind scalar, uint32_t count) {
    const IrType *component = ir_type_scalar(module, scalar);
    if (count == 1)
        return component;
    return intern(module, (IrType){.kind = IR_TYPE_VECTOR, .scalar = scalar, .count = count, .element = component});
}

const IrType *ir_type_matrix(IrModule *module, ScalarKind scalar, uint32_t rows, uint32_t columns) {
    if (rows == 1 || columns == 1)
        return ir_type_vector(module, scalar, rows * columns);
    const IrType *row = ir_type_vector(module, scalar, columns);
    return intern(module, (IrType){.kind = IR_TYPE_MATRIX, .scalar = scalar, .count = rows, .element = row});
}

static uint64_t count_leaves(const IrType *type) {
    return ir_type_is_aggregate(type) ? type->leaf_count : 1;
}

static uint32_t saturate(uint64_t count) {
    return count < UINT32_MAX ? (uint32_t)count : UINT32_MAX;
}

const IrType *ir_type_array(IrModule *module, const IrType *element, uint32_t count) {
    return intern(module, (IrType){.kind = IR_TYPE_ARRAY,
                                   .count = count,
                                   .leaf_count = count ? saturate(count * count_leaves(element)) : UINT32_MAX,
                                   .element = element,
                                   .holds_resource = element->holds_resource,
                                   .holds_subgroup_matrix = element->holds_subgroup_matrix,
                                   .holds_address = element->holds_address,
                                   .holds_hit_object = element->holds_hit_object,
                                   .holds_array = true});
}

const IrType *ir_type_struct(IrModule *module, Name *name, const IrField *fields, uint32_t count) {
    return ir_type_sized_struct(module, name, fields, count, 0);
}

const IrType *ir_type_sized_struct(IrModule *module, Name *name, const IrField *fields, uint32_t count, uint32_t size) {
    IrType type = {.kind = IR_TYPE_STRUCT, .count = count, .stated_size = size, .fields = fields, .name = name};
    for (uint32_t i = 0; i < count; i++) {
        type.leaf_count = saturate(type.leaf_count + count_leaves(fields[i].type));
        type.holds_resource |= fields[i].type->holds_resource;
        type.holds_subgroup_matrix |= fields[i].type->holds_subgroup_matrix;
        type.holds_address |= fields[i].type->holds_address;
        type.holds_hit_object |= fields[i].type->holds_hit_object;
        type.holds_array |= fields[i].type->holds_array;
    }
    return add_type(module, type);
}

const IrType *ir_type_pointer(IrModule *module, const IrType *pointee) {
    if (!pointee->pointer)
        ((IrType *)pointee)->pointer = add_type(module, (IrType){.kind = IR_TYPE_POINTER, .element = pointee});
    return pointee->pointer;
}

const IrType *ir_type_resource(IrModule *module, IrResource resource, const IrType *element) {
    return intern(module,
                  (IrType){.kind = IR_TYPE_RESOURCE, .element = element, .resource = resource, .holds_resource = true});
}

const IrType *ir_type_ray_query(IrModule *module) {
    return intern(module, (IrType){.kind = IR_TYPE_RAY_QUERY});
}

const IrType *ir_type_micromap_query(IrModule *module, uint32_t ray_flags) {
    return intern(module, (IrType){.kind = IR_TYPE_RAY_QUERY, .count = ray_flags, .column_count = 1});
}

const IrType *ir_type_hit_object(IrModule *module) {
    module->has_hit_objects = true;
    return intern(module, (IrType){.kind = IR_TYPE_HIT_OBJECT, .holds_hit_object = true});
}

const IrType *ir_type_node(IrModule *module, uint32_t flags, const IrType *record) {
    return intern(module, (IrType){.kind = IR_TYPE_NODE, .count = flags, .element = record});
}

IrType *ir_type_address(IrModule *module, MatrixOrder order) {
    return add_type(module, (IrType){.kind = IR_TYPE_ADDRESS, .resource.order = (uint8_t)order, .holds_address = true});
}

const IrType *ir_type_inline(IrModule *module, const IrInline *definition) {
    return add_type(module, (IrType){.kind = IR_TYPE_INLINE, .definition = definition});
}

const IrType *ir_type_subgroup_matrix(IrModule *module, MatrixUse use, ScalarKind component, uint32_t rows,
                                      uint32_t columns) {
    ScalarKind operand = scalar_bits(component) == 8 ? scalar_kind_of(scalar_info[component].class, 32) : component;
    module->has_subgroup_matrices = true;
    return intern(module, (IrType){.kind = IR_TYPE_SUBGROUP_MATRIX,
                                   .scalar = component,
                                   .count = rows,
                                   .column_count = columns,
                                   .use = (uint8_t)use,
                                   .element = ir_type_scalar(module, operand),
                                   .holds_subgroup_matrix = true});
}

const IrType *ir_type_matrix_in_scope(IrModule *module, const IrType *matrix, MatrixScope scope, uint32_t encoding) {
    IrType wanted = *matrix;
    wanted.scope = (uint8_t)scope;
    wanted.encoding = (uint8_t)encoding;
    return intern(module, wanted);
}

const IrType *ir_type_with_scalar(IrModule *module, const IrType *type, ScalarKind scalar) {
    if (type->kind == IR_TYPE_MATRIX)
        return ir_type_matrix(module, scalar, type->count, type->element->count);
    return ir_type_vector(module, scalar, ir_type_width(type));
}
