/* Conversions and initializer lists: values taken apart into leaves and put together again. */
#include "base/limits.h"
#include "front/hlsl/lower/lowering.h"
#include "front/hlsl/lower/vulkan.h"

const IrType *bit_field_word(Lowering *lowering, const Symbol *field) {
    ScalarKind scalar = component_scalar(field->type->component);
    if (scalar == SCALAR_BOOL || scalar_bits(scalar) != field->word_bits)
        scalar = scalar_kind_of(scalar_is_signed(scalar) ? CLASS_SIGNED : CLASS_UNSIGNED, field->word_bits);
    return ir_type_scalar(lowering->module, scalar);
}

/* A field narrower than its word is moved to the top and back down, which extends it by its own signedness. */
IrValue *extract_bits(Lowering *lowering, IrValue *word, const Symbol *field) {
    IrBuilder *builder = &lowering->builder;
    if (field->bit_offset >= field->word_bits)
        return ir_zero(lowering->module, lower_type(lowering, field->type));
    word = ir_convert(builder, word, bit_field_word(lowering, field)->scalar);
    uint32_t spare = scalar_bits(word->type->scalar) - field->bit_width;
    if (!scalar_is_signed(word->type->scalar)) {
        word = ir_with_number(builder, IR_SHIFT_RIGHT, word, field->bit_offset);
        word = ir_with_number(builder, IR_AND, word, UINT64_MAX >> (64 - field->bit_width));
    } else {
        word = ir_with_number(builder, IR_SHIFT_LEFT, word, spare - field->bit_offset);
        word = ir_with_number(builder, IR_SHIFT_RIGHT, word, spare);
    }
    return ir_convert(builder, word, component_scalar(field->type->component));
}

IrValue *insert_bits(Lowering *lowering, IrValue *word, const Symbol *field, IrValue *value) {
    IrBuilder *builder = &lowering->builder;
    if (field->bit_offset >= field->word_bits)
        return word;
    Number mask = UINT64_MAX >> (64 - field->bit_width) << field->bit_offset;
    value = ir_with_number(builder, IR_SHIFT_LEFT, ir_convert(builder, value, word->type->scalar), field->bit_offset);
    value = ir_with_number(builder, IR_AND, value, mask);
    return ir_binary(builder, IR_OR, ir_with_number(builder, IR_AND, word, ~mask), value);
}

IrValue *extract_leaf(Lowering *lowering, IrValue *value, uint32_t leaf) {
    if (value->type->kind != IR_TYPE_MATRIX)
        return ir_extract(&lowering->builder, value, leaf);
    uint32_t columns = value->type->element->count;
    return ir_extract(&lowering->builder, ir_extract(&lowering->builder, value, leaf / columns), leaf % columns);
}

IrValue *leading_components_of(Lowering *lowering, IrValue *vector, uint32_t count) {
    if (count == ir_type_width(vector->type))
        return vector;
    if (count <= 4)
        return ir_swizzle(&lowering->builder, vector, (const uint8_t[]){0, 1, 2, 3}, count);
    for (uint32_t i = 0; i < count; i++)
        push_value(lowering, ir_extract(&lowering->builder, vector, i));
    return pop_composite(lowering, ir_type_vector(lowering->module, vector->type->scalar, count));
}

static void push_leaves(Lowering *lowering, IrValue *value, const Type *type) {
    IrBuilder *builder = &lowering->builder;
    if (type_is_arithmetic(type)) {
        for (uint32_t i = 0; i < type->leaf_count; i++)
            push_value(lowering, extract_leaf(lowering, value, i));
    } else if (type->kind == TYPE_ARRAY) {
        for (uint32_t i = 0; i < type->count; i++)
            push_leaves(lowering, ir_extract(builder, value, i), type->element);
    } else if (type->kind == TYPE_STRUCT) {
        ARRAY_EACH (i, type->fields) {
            const Symbol *field = type->fields.items[i];
            IrValue *member = ir_extract(builder, value, field->index);
            if (!field_is_padding(field))
                push_leaves(lowering, field->bit_width ? extract_bits(lowering, member, field) : member, field->type);
        }
    } else {
        push_value(lowering, value);
    }
}

/* Reads leaves off the stack. With a step of 0, one leaf fills everything. */
typedef struct LeafReader {
    uint32_t next, step;
} LeafReader;

static IrValue *next_leaf(const Lowering *lowering, LeafReader *reader) {
    reader->next += reader->step;
    return lowering->stack.items[reader->next - reader->step];
}

static IrValue *assemble_numeric(Lowering *lowering, const IrType *type, LeafReader *reader) {
    if (ir_type_is_composite(type)) {
        for (uint32_t i = 0; i < type->count; i++) {
            IrValue *member = assemble_numeric(lowering, type->element, reader);
            push_value(lowering, member);
        }
        return pop_composite(lowering, type);
    }
    IrValue *leaf = next_leaf(lowering, reader);
    if (type->kind == IR_TYPE_SCALAR)
        return ir_convert(&lowering->builder, leaf, type->scalar);
    if (type->kind == IR_TYPE_ADDRESS && leaf->type->kind == IR_TYPE_SCALAR)
        return convert_address(lowering, leaf, type);
    if (type->kind == IR_TYPE_INLINE && leaf->type != type)
        return ir_zero(lowering->module, type);
    return leaf->type == type ? leaf : ir_undefined(lowering->module, type);
}

static IrValue *assemble(Lowering *lowering, const Type *type, LeafReader *reader) {
    const IrType *lowered = lower_type(lowering, type);
    /* A patch or a stream is one leaf, though it has members in the IR. */
    if (type_is_patch(type) || type_is_object(type, BUILTIN_STREAM)) {
        IrValue *leaf = next_leaf(lowering, reader);
        return leaf->type == lowered ? leaf : ir_undefined(lowering->module, lowered);
    }
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_STRUCT)
        return assemble_numeric(lowering, lowered, reader);
    if (type->kind == TYPE_ARRAY && !type->leaf_count)
        return ir_zero(lowering->module, lowered);
    if (type->leaf_count > LIMIT_INSTRUCTIONS)
        report_fatal(lowering->context, lowering->builder.location,
                     "a value that is built from its scalars has more than the limit of %d", LIMIT_INSTRUCTIONS);
    for (uint32_t i = 0; i < type->count; i++)
        push_value(lowering, assemble(lowering, type->element, reader));
    ARRAY_EACH (i, type->fields) {
        const Symbol *field = type->fields.items[i];
        IrValue *zero = field->bit_width ? ir_zero(lowering->module, bit_field_word(lowering, field)) : NULL;
        IrValue *member = field_is_padding(field) ? zero : assemble(lowering, field->type, reader);
        if (field->bit_width)
            member = insert_bits(lowering, field->bit_offset ? ARRAY_POP(lowering->stack) : zero, field, member);
        push_value(lowering, member);
    }
    return pop_composite(lowering, lowered);
}

/* From the leaves that were pushed since `start`, which it pops. */
static IrValue *assemble_from(Lowering *lowering, const Type *type, uint32_t start) {
    LeafReader reader = {start, lowering->stack.count - start > 1};
    IrValue *result = assemble(lowering, type, &reader);
    lowering->stack.count = start;
    return result;
}

IrValue *lower_zero(Lowering *lowering, const Type *type) {
    const IrType *lowered = lower_type(lowering, type);
    if (!lowered->holds_address)
        return ir_zero(lowering->module, lowered);
    push_value(lowering, ir_constant_u32(lowering->module, 0));
    return assemble_from(lowering, type, lowering->stack.count - 1);
}

IrValue *lower_list(Lowering *lowering, const Expression *list) {
    uint32_t start = lowering->stack.count;
    const IrType *type = lower_type(lowering, list->type);
    for (uint32_t i = 0; i < list->count; i++) {
        IrValue *value = lower_value(lowering, list->operands[i]);
        /* One conversion of a vector is shorter than one of each leaf. */
        if (value->type->kind == IR_TYPE_VECTOR && ir_type_is_numeric(type))
            value = ir_convert(&lowering->builder, value, type->scalar);
        push_leaves(lowering, value, list->operands[i]->type);
    }
    lowering->builder.location = list->location;
    return assemble_from(lowering, list->type, start);
}

static IrValue *convert_numeric(Lowering *lowering, IrValue *value, const Type *from, const Type *to) {
    IrBuilder *builder = &lowering->builder;
    const IrType *type = lower_type(lowering, to);
    if (from->leaf_count == 1)
        return ir_splat(builder, type, ir_convert(builder, value, type->scalar));
    bool are_matrices = value->type->kind == IR_TYPE_MATRIX && type->kind == IR_TYPE_MATRIX;
    if (value->type->kind == IR_TYPE_VECTOR && type->kind != IR_TYPE_MATRIX)
        return ir_convert(builder, leading_components_of(lowering, value, to->leaf_count), type->scalar);
    uint32_t start = lowering->stack.count;
    for (uint32_t row = 0; are_matrices && row < to->rows; row++)
        push_value(lowering,
                   ir_convert(builder, leading_components_of(lowering, ir_extract(builder, value, row), to->columns),
                              type->scalar));
    if (are_matrices)
        return pop_composite(lowering, type);
    for (uint32_t leaf = 0; leaf < to->leaf_count; leaf++)
        push_value(lowering, extract_leaf(lowering, value, converted_leaf(from, to, leaf)));
    return assemble_from(lowering, to, start);
}

IrValue *convert_value(Lowering *lowering, IrValue *value, const Type *from, const Type *to) {
    const IrType *type = lower_type(lowering, to);
    if (value->type == type)
        return value;
    if (to->kind == TYPE_VOID)
        return lowering->module->absent;
    if (type_is_arithmetic(from) && type_is_arithmetic(to))
        return convert_numeric(lowering, value, from, to);
    if (type_is_object(from, BUILTIN_HEAP_ITEM) && is_compound_resource(lowering, to))
        report_fatal(lowering->context, lowering->builder.location,
                     "'%s' is more than one descriptor in %s, so it cannot come from a heap",
                     type_name(lowering->module->arena, to), target_title(lowering->options->target));
    if (type_is_object(from, BUILTIN_HEAP_ITEM))
        return IR_BUILD(&lowering->builder, IR_HEAP_HANDLE, type, 0, value);
    if (type_is_buffer_pointer(to) || (type_is_buffer_pointer(from) && to->kind == TYPE_SCALAR))
        return convert_address(lowering, value, type);
    if (value->op == IR_CONSTANT && value->type->kind == IR_TYPE_SCALAR && !value->number && !to->holds_object)
        return lower_zero(lowering, to);
    uint32_t start = lowering->stack.count;
    push_leaves(lowering, value, from);
    return assemble_from(lowering, to, start);
}
