/* References and pointers. */
#include "front/wgsl/lower/lowering.h"

Place wgsl_new_variable(Lowering *lowering, const Type *type, Name *name, IrValue *value) {
    Place place = {.base = ir_variable(&lowering->builder, wgsl_lower_type(lowering, type), name), .type = type};
    if (value)
        ir_store(&lowering->builder, place.base, value);
    return place;
}

Place wgsl_element_place(Lowering *lowering, Place place, IrValue *index) {
    IrBuilder *builder = &lowering->builder;
    if (place.offset)
        place.offset = ir_binary(builder, IR_ADD, place.offset,
                                 ir_with_number(builder, IR_MULTIPLY, index, stride_of(place.type)));
    else
        place.base = ir_access(builder, place.base, index);
    place.type = place.type->element;
    return place;
}

Place wgsl_member_place(Lowering *lowering, Place place, uint32_t index) {
    if (place.type->kind != TYPE_STRUCT)
        return wgsl_element_place(lowering, place, u32_constant(lowering, index));
    const Symbol *member = place.type->members[index];
    if (place.offset)
        place.offset = ir_with_number(&lowering->builder, IR_ADD, place.offset, member->offset);
    else
        place.base = ir_access_member(&lowering->builder, place.base, index);
    place.type = member->type;
    return place;
}

IrValue *wgsl_keep_in_bounds(Lowering *lowering, IrValue *index, IrValue *count) {
    IrBuilder *builder = &lowering->builder;
    index = ir_convert(builder, index, SCALAR_U32);
    if (lowering->options->skips_bounds_checks)
        return index;
    return ir_binary(builder, IR_MINIMUM, index, ir_with_number(builder, IR_SUBTRACT, count, 1));
}

IrValue *wgsl_length_of(Lowering *lowering, Place array) {
    return array.type->holds & HOLDS_RUN_TIME_ARRAY ? array.length : u32_constant(lowering, element_count(array.type));
}

/* An index into a swizzle picks one of the components that it names. */
static Place index_swizzle(Lowering *lowering, const Expression *access) {
    const Expression *swizzle = access->operands[0];
    Place vector = wgsl_lower_place(lowering, swizzle->operands[0]);
    IrValue *index = wgsl_keep_in_bounds(lowering, wgsl_lower_value(lowering, access->operands[1]),
                                         u32_constant(lowering, swizzle->type->count));
    IrBuilder *builder = &lowering->builder;
    IrValue *picks = ir_binary(builder, IR_SHIFT_RIGHT, u32_constant(lowering, swizzle->operation),
                               ir_with_number(builder, IR_MULTIPLY, index, 2));
    return wgsl_element_place(lowering, vector, ir_with_number(builder, IR_AND, picks, 3));
}

static Place index_place(Lowering *lowering, const Expression *access) {
    if (access->space && access->operands[0]->kind == EXPRESSION_SWIZZLE)
        return index_swizzle(lowering, access);
    Place base = wgsl_lower_place(lowering, access->operands[0]);
    IrValue *index = wgsl_lower_value(lowering, access->operands[1]);
    return wgsl_element_place(lowering, base, wgsl_keep_in_bounds(lowering, index, wgsl_length_of(lowering, base)));
}

static Place copy_of_value(Lowering *lowering, const Expression *expression) {
    IrValue *value = wgsl_lower_value(lowering, expression);
    Name *name = expression->kind == EXPRESSION_NAME ? expression->name : NULL;
    if (!ir_is_constant(value))
        return wgsl_new_variable(lowering, expression->type, name, value);
    IrGlobal *table = map_get(&lowering->tables, value->id);
    if (!table) {
        name = name ? name : name_from(&lowering->module->context->names, "table");
        table = ir_global_create(lowering->module, ir_field(name, value->type, expression->location), SPACE_CONSTANT);
        table->initializer = value;
        map_put(lowering->module->arena, &lowering->tables, value->id, table);
    }
    return (Place){.base = table->pointer, .type = expression->type};
}

Place wgsl_lower_place(Lowering *lowering, const Expression *expression) {
    const Symbol *symbol = expression->symbol;
    if (expression->phase == PHASE_CONSTANT)
        return copy_of_value(lowering, expression);
    switch (expression->kind) {
    case EXPRESSION_NAME:
        if (symbol->space >= ADDRESS_UNIFORM && symbol->space != ADDRESS_HANDLE)
            return wgsl_buffer_place(lowering, symbol);
        if (lowering->symbols[symbol->id].place.base)
            return lowering->symbols[symbol->id].place;
        return copy_of_value(lowering, expression);
    case EXPRESSION_ADDRESS:
    case EXPRESSION_INDIRECTION: return wgsl_lower_place(lowering, expression->operands[0]);
    case EXPRESSION_INDEX: return index_place(lowering, expression);
    case EXPRESSION_MEMBER:
        return wgsl_member_place(lowering, wgsl_lower_place(lowering, expression->operands[0]), expression->operation);
    default: return copy_of_value(lowering, expression);
    }
}

IrValue *wgsl_load(Lowering *lowering, Place place) {
    return place.is_in_buffer ? wgsl_load_from_buffer(lowering, place) : ir_load(&lowering->builder, place.base);
}

void wgsl_store(Lowering *lowering, Place place, IrValue *value) {
    if (place.is_in_buffer)
        wgsl_store_to_buffer(lowering, place, value);
    else
        ir_store(&lowering->builder, place.base, value);
}
