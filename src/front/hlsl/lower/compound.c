/* Resources in several parts. A block is what it holds with the data left as zeros, and a buffer for that data. */
#include "front/hlsl/lower/intrinsic.h"

static bool is_block_with_resources(const Type *type) {
    return type_is_resource(type, RESOURCE_CONSTANT_BUFFER) && type->element->holds_object;
}

bool is_compound_resource(const Lowering *lowering, const Type *type) {
    return is_block_with_resources(type) ||
           (type_is_resource(type, RESOURCE_SAMPLED_TEXTURE) && lowering->options->language == LANGUAGE_SLANG &&
            target_is_direct3d(lowering->options->target));
}

static IrField part_named(Lowering *lowering, const char *name, const IrType *type) {
    return ir_field(name_from(&lowering->context->names, name), type, NO_LOCATION);
}

static const IrType *struct_of(Lowering *lowering, const char *name, Compound compound, const IrField *fields,
                               uint32_t count) {
    IrType *type = (IrType *)ir_type_struct(lowering->module, name_from(&lowering->context->names, name),
                                            arena_copy(lowering->module->arena, fields, count * sizeof *fields), count);
    type->compound = compound;
    return type;
}

const IrType *lower_content_type(Lowering *lowering, const Type *type, MatrixOrder order) {
    const IrType *data = lower_data_type(lowering, type);
    if (data->kind == IR_TYPE_STRUCT)
        return data;
    IrField only = part_named(lowering, "value", data);
    only.order = stored_order(type, order);
    return struct_of(lowering, "Constants", COMPOUND_WRAPPER, &only, 1);
}

IrValue *unwrapped(Lowering *lowering, IrValue *pointer) {
    return pointer->type->element->compound == COMPOUND_WRAPPER ? ir_access_member(&lowering->builder, pointer, 0)
                                                                : pointer;
}

const IrType *lower_data_buffer(Lowering *lowering, const Type *buffer) {
    const IrType *known = map_get(&lowering->data_buffers, buffer->id);
    if (known)
        return known;
    const IrType *content = lower_content_type(lowering, buffer->element, buffer->order);
    IrResource resource = buffer->object->resource;
    resource.flags |= target_states_layout(lowering->options->target) ? (uint16_t)buffer->count : 0;
    const IrType *handle = ir_type_resource(lowering->module, resource, content);
    map_put(lowering->module->arena, &lowering->data_buffers, buffer->id, (void *)handle);
    return handle;
}

static const IrType *lower_combined_type(Lowering *lowering, const Type *type) {
    IrResource texture = type->object->resource;
    IrResource sampler = {.kind = RESOURCE_SAMPLER, .flags = texture.flags & RESOURCE_COMPARISON};
    texture.kind = RESOURCE_TEXTURE;
    texture.flags &= (uint16_t)~RESOURCE_COMPARISON;
    IrField parts[] = {part_named(lowering, "texture",
                                  ir_type_resource(lowering->module, texture, lower_type(lowering, type->element))),
                       part_named(lowering, "sampler", ir_type_resource(lowering->module, sampler, NULL))};
    return struct_of(lowering, "CombinedSampler", COMPOUND_SAMPLER, parts, COUNT_OF(parts));
}

/* DXC crashes on a ConstantBuffer that is read through a struct, so HLSL's block holds the buffer's content. */
static bool holds_content(const Lowering *lowering) {
    return lowering->options->target == TARGET_HLSL;
}

IrValue *block_data(Lowering *lowering, IrValue *buffer) {
    return holds_content(lowering) ? ir_load(&lowering->builder, buffer_pointer(lowering, buffer)) : buffer;
}

const IrType *lower_compound_type(Lowering *lowering, const Type *type) {
    if (type_is_texture(type))
        return lower_combined_type(lowering, type);
    IrField parts[2] = {part_named(lowering, "resources", lower_type(lowering, type->element))};
    if (type->element->holds_data) {
        const IrType *buffer = lower_data_buffer(lowering, type);
        parts[BLOCK_DATA] = part_named(lowering, "data", holds_content(lowering) ? buffer->element : buffer);
    }
    return struct_of(lowering, "Block",
                     type->object == &parameter_block_type ? COMPOUND_PARAMETER_BLOCK : COMPOUND_CONSTANT_BUFFER, parts,
                     1 + type->element->holds_data);
}

IrValue *texture_part(Lowering *lowering, IrValue *value) {
    return value->type->kind == IR_TYPE_STRUCT ? ir_extract(&lowering->builder, value, COMBINED_TEXTURE) : value;
}

static IrValue *data_pointer(Lowering *lowering, IrValue *data) {
    IrValue *pointer =
        data->type->kind == IR_TYPE_STRUCT ? copy_to_variable(lowering, data, NULL) : buffer_pointer(lowering, data);
    return unwrapped(lowering, pointer);
}

/* Something in a block. */
typedef struct Halves {
    const Type *type;
    IrValue *resources;
    IrValue *data; /* A pointer, or NULL. */
} Halves;

static Halves field_halves(Lowering *lowering, Halves whole, const Symbol *field) {
    uint32_t data_index = 0;
    for (Symbol *const *earlier = whole.type->fields.items; (*earlier)->index != field->index; earlier++)
        data_index += !(*earlier)->bit_offset && !type_is_only_objects((*earlier)->type);
    bool has_data = whole.data && !type_is_only_objects(field->type);
    return (Halves){field->type, ir_extract(&lowering->builder, whole.resources, field->index),
                    has_data ? ir_access_member(&lowering->builder, whole.data, data_index) : NULL};
}

static IrValue *join(Lowering *lowering, Halves halves) {
    IrBuilder *builder = &lowering->builder;
    const Type *type = halves.type;
    if (!halves.data)
        return halves.resources;
    if (!type->holds_object)
        return ir_load(builder, halves.data);
    for (uint32_t i = 0; i < type->count; i++)
        push_value(lowering, join(lowering, (Halves){type->element, ir_extract(builder, halves.resources, i),
                                                     ir_access_member(builder, halves.data, i)}));
    ARRAY_EACH (i, type->fields)
        if (!type->fields.items[i]->bit_offset)
            push_value(lowering, join(lowering, field_halves(lowering, halves, type->fields.items[i])));
    return pop_composite(lowering, lower_type(lowering, type));
}

IrValue *join_data(Lowering *lowering, const Type *type, IrValue *resources, IrValue *data) {
    return join(lowering, (Halves){type, resources, data});
}

static Halves halves_of(Lowering *lowering, const Expression *expression) {
    const Expression *outer = expression->operands[0];
    if (expression->kind == EXPRESSION_FIELD)
        return field_halves(lowering, halves_of(lowering, outer), expression->symbol);
    IrValue *block = lower_value(lowering, outer);
    return (Halves){expression->type, ir_extract(&lowering->builder, block, BLOCK_RESOURCES),
                    expression->type->holds_data
                        ? data_pointer(lowering, ir_extract(&lowering->builder, block, BLOCK_DATA))
                        : NULL};
}

bool is_part_of_block(const Expression *expression) {
    while (expression->kind == EXPRESSION_FIELD && expression->operands[0]->type->holds_object &&
           !expression->symbol->bit_width)
        expression = expression->operands[0];
    return expression->kind == EXPRESSION_CONTENT && is_block_with_resources(expression->operands[0]->type);
}

IrValue *lower_block_part(Lowering *lowering, const Expression *expression) {
    Halves halves = halves_of(lowering, expression);
    return halves.data && !halves.type->holds_object ? halves.data : join(lowering, halves);
}

IrValue *lower_buffer_content(Lowering *lowering, const Expression *content) {
    const Expression *buffer = content->operands[0];
    return is_block_with_resources(buffer->type) ? lower_block_part(lowering, content)
                                                 : data_pointer(lowering, lower_value(lowering, buffer));
}
