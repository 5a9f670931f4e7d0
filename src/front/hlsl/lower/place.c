/* Places: what an expression designates, and reading and writing it. */
#include "front/hlsl/lower/derivative.h"
#include "front/hlsl/lower/direct3d.h"
#include "front/hlsl/lower/intrinsic.h"
#include "front/hlsl/lower/vulkan.h"

IrValue *copy_to_variable(Lowering *lowering, IrValue *value, Name *name) {
    IrValue *variable = ir_variable(&lowering->builder, value->type, name);
    ir_store(&lowering->builder, variable, value);
    return variable;
}

static Place place_of(IrValue *pointer_or_value) {
    return (Place){.kind = pointer_or_value->type->kind == IR_TYPE_POINTER ? PLACE_MEMORY : PLACE_VALUE,
                   .base = pointer_or_value};
}

/* Only memory can be indexed at run time. A table is put there once, however often it is read. */
static IrValue *put_in_memory(Lowering *lowering, IrValue *value, const Expression *origin) {
    const Expression *root = place_root(origin);
    Name *name = root->kind == EXPRESSION_VARIABLE ? root->symbol->name : name_from(&lowering->context->names, "table");
    if (!ir_is_constant(value) || value->type->holds_hit_object)
        return copy_to_variable(lowering, value, name);
    IrValue *pointer = map_get(&lowering->constant_globals, value->id);
    if (!pointer) {
        IrGlobal *global =
            ir_global_create(lowering->module, ir_field(name, value->type, origin->location), SPACE_CONSTANT);
        global->initializer = value;
        map_put(lowering->module->arena, &lowering->constant_globals, value->id, pointer = global->pointer);
    }
    return pointer;
}

static IrValue *leaf_pointer(Lowering *lowering, IrValue *pointer, IrValue *leaf) {
    IrBuilder *builder = &lowering->builder;
    const IrType *type = pointer->type->element;
    if (type->kind == IR_TYPE_MATRIX) {
        pointer = ir_access(builder, pointer, ir_with_number(builder, IR_DIVIDE, leaf, type->element->count));
        leaf = ir_with_number(builder, IR_REMAINDER, leaf, type->element->count);
    }
    return type->kind == IR_TYPE_SCALAR ? pointer : ir_access(builder, pointer, leaf);
}

static IrValue *swizzle_value(Lowering *lowering, IrValue *whole, const uint8_t *leaves, uint32_t count) {
    if (whole->type->kind != IR_TYPE_MATRIX)
        return ir_swizzle(&lowering->builder, whole, leaves, count);
    for (uint32_t i = 0; i < count; i++)
        push_value(lowering, extract_leaf(lowering, whole, leaves[i]));
    return pop_composite(lowering, ir_type_vector(lowering->module, whole->type->scalar, count));
}

/* Narrows a place to one leaf of the whole that it lies in. */
static void pick_leaf(Lowering *lowering, Place *place, IrValue *leaf) {
    place->leaf_count = 0;
    if (place->kind == PLACE_MEMORY)
        place->base = leaf_pointer(lowering, place->base, leaf);
    else if (place->base->type->element->kind == IR_TYPE_VECTOR)
        place->texel_component = leaf;
}

static void apply_swizzle(Lowering *lowering, Place *place, const uint8_t *leaves, uint32_t count) {
    if (place->bit_field || place->texel_component) {
        if (count == 1)
            return;
        *place = place_of(load_place(lowering, place));
    }
    if (place->kind == PLACE_VALUE) {
        place->base = swizzle_value(lowering, place->base, leaves, count);
        return;
    }
    uint8_t composed[COUNT_OF(place->leaves)] = {0};
    for (uint32_t i = 0; i < count; i++)
        composed[i] = place->leaf_count ? place->leaves[leaves[i]] : leaves[i];
    memcpy(place->leaves, composed, sizeof composed);
    place->leaf_count = count;
    if (count == 1)
        pick_leaf(lowering, place, ir_constant_u32(lowering->module, composed[0]));
}

static IrValue *extract_component(Lowering *lowering, IrValue *vector, IrValue *index) {
    return IR_BUILD(&lowering->builder, IR_EXTRACT_DYNAMIC, vector->type->element, 0, vector, index);
}

static IrValue *swizzled_index(Lowering *lowering, const Place *place, IrValue *index) {
    for (uint32_t i = 0; i < place->leaf_count; i++)
        push_value(lowering, ir_constant_u32(lowering->module, place->leaves[i]));
    return extract_component(
        lowering, pop_composite(lowering, ir_type_vector(lowering->module, SCALAR_U32, place->leaf_count)), index);
}

static Place lower_index(Lowering *lowering, const Expression *expression) {
    const Type *whole = expression->operands[0]->type;
    Place place = lower_place(lowering, expression->operands[0]);
    IrValue *index = lower_value(lowering, expression->operands[1]);
    lowering->builder.location = expression->location;
    /* The IR has no level for a dimension of one. */
    if (type_is_numeric(whole) && (whole->kind == TYPE_MATRIX ? whole->rows : whole->columns) == 1)
        return place;
    /* Out of bounds the result is undefined, but the code must stay valid. */
    uint32_t count = lower_type(lowering, whole)->count;
    if (index->op == IR_CONSTANT && count && index->number >= count)
        index = ir_constant_u32(lowering->module, count - 1);
    if (place.leaf_count || place.kind == PLACE_TEXEL) {
        pick_leaf(lowering, &place, place.leaf_count ? swizzled_index(lowering, &place, index) : index);
    } else if (place.kind == PLACE_MEMORY) {
        place.base = ir_access(&lowering->builder, place.base, index);
    } else if (index->op == IR_CONSTANT) {
        place.base = ir_extract(&lowering->builder, place.base, (uint32_t)index->number);
    } else if (place.base->type->kind == IR_TYPE_VECTOR) {
        place.base = extract_component(lowering, place.base, index);
    } else {
        place = place_of(ir_access(&lowering->builder, put_in_memory(lowering, place.base, expression), index));
    }
    return place;
}

static Place lower_field_access(Lowering *lowering, const Expression *expression) {
    const Symbol *field = expression->symbol;
    Place place = lower_place(lowering, expression->operands[0]);
    place.is_precise |= (field->modifiers & MODIFIER(PRECISE)) != 0;
    if (place.kind == PLACE_MEMORY) {
        place.base = ir_access_member(&lowering->builder, place.base, field->index);
        place.bit_field = field->bit_width ? field : NULL;
    } else {
        place.base = ir_extract(&lowering->builder, place.base, field->index);
        place.base = field->bit_width ? extract_bits(lowering, place.base, field) : place.base;
    }
    return place;
}

static Place lower_texel(Lowering *lowering, const Expression *expression) {
    Place place = {.kind = PLACE_TEXEL};
    place.base = lower_value(lowering, expression->operands[0]);
    place.level_or_sample =
        expression->operands[2] ? lower_value(lowering, expression->operands[2]) : ir_constant_u32(lowering->module, 0);
    place.coordinate = lower_value(lowering, expression->operands[1]);
    lowering->builder.location = expression->location;
    return place;
}

Place lower_place(Lowering *lowering, const Expression *expression) {
    Place place;
    lowering->builder.location = expression->location;
    switch (expression->kind) {
    case EXPRESSION_VARIABLE:
        place = place_of(variable_value(lowering, expression->symbol));
        place.variable = expression->symbol;
        place.is_precise = expression->symbol->modifiers & MODIFIER(PRECISE);
        return place;
    case EXPRESSION_SWIZZLE:
        place = lower_place(lowering, expression->operands[0]);
        apply_swizzle(lowering, &place, expression->leaves, expression->type->leaf_count);
        return place;
    case EXPRESSION_ASSIGN:
    case EXPRESSION_UPDATE:
        if (!expression->is_writable)
            return place_of(lower_value(lowering, expression));
        lower_assignment(lowering, expression, &place);
        return place;
    case EXPRESSION_THIS: return place_of(lowering->self);
    case EXPRESSION_FIELD:
        return is_part_of_block(expression) ? place_of(lower_block_part(lowering, expression))
                                            : lower_field_access(lowering, expression);
    case EXPRESSION_INDEX: return lower_index(lowering, expression);
    case EXPRESSION_CONTENT:
        if (type_is_object(expression->operands[0]->type, BUILTIN_NODE))
            return place_of(lower_node_record(lowering, expression));
        if (type_is_buffer_pointer(expression->operands[0]->type))
            return place_of(lower_pointee(lowering, expression));
        return place_of(lower_buffer_content(lowering, expression));
    case EXPRESSION_TEXEL: return lower_texel(lowering, expression);
    default: return place_of(lower_value(lowering, expression));
    }
}

static IrValue *load_whole(Lowering *lowering, const Place *place) {
    if (place->kind == PLACE_TEXEL)
        return load_texel(lowering, place->base, place->coordinate, place->level_or_sample);
    return place->kind == PLACE_MEMORY ? ir_load(&lowering->builder, place->base) : place->base;
}

IrValue *load_place(Lowering *lowering, const Place *place) {
    IrValue *whole = load_whole(lowering, place);
    if (place->variable && place->variable->modifiers & MODIFIER(NO_DIFF))
        whole = detach_value(lowering, whole);
    if (place->leaf_count)
        return swizzle_value(lowering, whole, place->leaves, place->leaf_count);
    if (place->texel_component)
        return extract_component(lowering, whole, place->texel_component);
    return place->bit_field ? extract_bits(lowering, whole, place->bit_field) : whole;
}

/* The whole vector, with the swizzle's components taken from `value`. */
static IrValue *merge_components(Lowering *lowering, const Place *place, const IrType *type, IrValue *value) {
    IrValue *old = place->leaf_count == type->count ? value : load_whole(lowering, place);
    uint64_t picks = 0;
    for (uint32_t component = 0; component < type->count; component++) {
        const uint8_t *written = memchr(place->leaves, (int)component, place->leaf_count);
        picks |= (uint64_t)(written ? type->count + (uint32_t)(written - place->leaves) : component) << (8 * component);
    }
    return IR_BUILD(&lowering->builder, IR_SHUFFLE, type, picks, old, value);
}

static void write_place(Lowering *lowering, const Place *place, IrValue *value) {
    IrBuilder *builder = &lowering->builder;
    const IrType *type = place->base->type->element;
    if (place->is_precise)
        value = ir_unary(builder, IR_PRECISE, value);
    /* Other threads may be writing the other components of what is not this invocation's own. */
    bool may_rewrite_whole = place->kind == PLACE_TEXEL || place->leaf_count == type->count ||
                             ir_pointer_root(place->base)->op == IR_VARIABLE;
    if (place->leaf_count && (type->kind != IR_TYPE_VECTOR || type->count > 4 || !may_rewrite_whole)) {
        for (uint32_t i = 0; i < place->leaf_count; i++) {
            IrValue *leaf = ir_extract(builder, value, i);
            ir_store(builder, leaf_pointer(lowering, place->base, ir_constant_u32(lowering->module, place->leaves[i])),
                     leaf);
        }
        return;
    }
    if (place->leaf_count)
        value = merge_components(lowering, place, type, value);
    else if (place->texel_component)
        value =
            IR_BUILD(builder, IR_INSERT_DYNAMIC, type, 0, load_whole(lowering, place), place->texel_component, value);
    else if (place->bit_field)
        value = insert_bits(lowering, load_whole(lowering, place), place->bit_field, value);
    if (place->kind == PLACE_MEMORY)
        ir_store(builder, place->base, value);
    else if (!(place->base->type->resource.flags & RESOURCE_MULTISAMPLED))
        IR_BUILD(builder, IR_TEXTURE_STORE, void_type(lowering), 0, place->base, place->coordinate, value);
    else if (require_direct3d(lowering, "writing to a multisampled texture"))
        IR_BUILD(builder, IR_SAMPLE_STORE, void_type(lowering), 0, place->base, place->coordinate, value,
                 place->level_or_sample);
}

void store_place(Lowering *lowering, const Place *place, IrValue *value) {
    write_place(lowering, place, value);
    note_new_value(lowering, place->variable);
}

IrValue *place_pointer(Lowering *lowering, const Place *place) {
    if (place->kind == PLACE_TEXEL && place->base->type->element->kind == IR_TYPE_SCALAR)
        return IR_BUILD(&lowering->builder, IR_TEXEL_POINTER,
                        ir_type_pointer(lowering->module, place->base->type->element), 0, place->base,
                        place->coordinate);
    return is_plain_memory(place) ? place->base : copy_to_variable(lowering, load_place(lowering, place), NULL);
}
