/* Values that Slang puts together member by member, or byte by byte. */
#include "front/hlsl/lower/derivative.h"
#include "front/hlsl/lower/lowering.h"

IrValue *lower_composite(Lowering *lowering, const Expression *composite) {
    const Type *type = composite->type;
    if (!composite->count)
        return lower_zero(lowering, type);
    for (uint32_t i = 0; i < composite->count; i++) {
        IrValue *member = detach_unless_member(lowering, type, i, lower_value(lowering, composite->operands[i]));
        const Symbol *field = type->kind == TYPE_STRUCT ? type->fields.items[i] : NULL;
        if (field && field->bit_width)
            member = insert_bits(lowering,
                                 field->bit_offset ? ARRAY_POP(lowering->stack)
                                                   : ir_zero(lowering->module, bit_field_word(lowering, field)),
                                 field, member);
        push_value(lowering, member);
    }
    lowering->builder.location = composite->location;
    return pop_composite(lowering, lower_type(lowering, type));
}

IrValue *lower_box(Lowering *lowering, const Expression *box) {
    IrValue *value = lower_value(lowering, box->operands[0]);
    const Type *type = box->type;
    push_value(lowering, ir_constant_u32(lowering->module, box->symbol->index));
    for (uint32_t i = 1; i < type->fields.count; i++)
        push_value(lowering, i == box->symbol->index ? value : lower_zero(lowering, type->fields.items[i]->type));
    return pop_composite(lowering, lower_type(lowering, type));
}

/* Bytes, as 32-bit words. Each scalar is aligned to its size, so it lies in one word, or in two whole ones. */
typedef struct Words {
    Lowering *lowering;
    IrValueList words;
} Words;

static IrValue **word_at(Words *words, uint64_t offset) {
    IrModule *module = words->lowering->module;
    while (words->words.count <= offset / 4) {
        IrValue *zero = ir_constant_u32(module, 0);
        ARRAY_PUSH(module->arena, words->words, zero);
    }
    return &words->words.items[offset / 4];
}

static const IrType *unsigned_like(IrModule *module, ScalarKind scalar) {
    return ir_type_scalar(module, scalar_kind_of(CLASS_UNSIGNED, scalar == SCALAR_BOOL ? 32 : scalar_bits(scalar)));
}

static void write_scalar(Words *words, uint64_t offset, IrValue *value) {
    IrBuilder *builder = &words->lowering->builder;
    if (value->type->kind == IR_TYPE_ADDRESS)
        value = IR_BUILD(builder, IR_ADDRESS_CAST, ir_type_scalar(builder->module, SCALAR_U64), 0, value);
    ScalarKind scalar = value->type->scalar;
    if (scalar_bits(scalar) == 64) {
        IrValue *halves = ir_bitcast(builder, value, ir_type_vector(builder->module, SCALAR_U32, 2));
        *word_at(words, offset) = ir_extract(builder, halves, 0);
        *word_at(words, offset + 4) = ir_extract(builder, halves, 1);
        return;
    }
    value = ir_convert(
        builder, scalar == SCALAR_BOOL ? value : ir_bitcast(builder, value, unsigned_like(builder->module, scalar)),
        SCALAR_U32);
    IrValue **word = word_at(words, offset);
    *word = ir_binary(builder, IR_OR, *word, ir_with_number(builder, IR_SHIFT_LEFT, value, offset % 4 * 8));
}

static IrValue *read_scalar(Words *words, uint64_t offset, const IrType *type) {
    IrBuilder *builder = &words->lowering->builder;
    if (type->kind == IR_TYPE_ADDRESS)
        return IR_BUILD(builder, IR_ADDRESS_CAST, type, 0,
                        read_scalar(words, offset, ir_type_scalar(builder->module, SCALAR_U64)));
    IrValue *word = *word_at(words, offset);
    if (scalar_bits(type->scalar) == 64) {
        IrValue *halves[] = {word, *word_at(words, offset + 4)};
        return ir_bitcast(builder, ir_construct(builder, ir_type_vector(builder->module, SCALAR_U32, 2), halves), type);
    }
    word = ir_with_number(builder, IR_SHIFT_RIGHT, word, offset % 4 * 8);
    if (type->scalar == SCALAR_BOOL)
        return ir_convert(builder, ir_with_number(builder, IR_AND, word, UINT8_MAX), SCALAR_BOOL);
    return ir_bitcast(builder, ir_convert(builder, word, unsigned_like(builder->module, type->scalar)->scalar), type);
}

/* Each of these writes `value` into the words, or with NULL reads a value from them. */

static IrValue *transfer_numeric(Words *words, uint64_t offset, uint64_t size, const IrType *type, IrValue *value) {
    Lowering *lowering = words->lowering;
    if (!ir_type_is_composite(type)) {
        if (value)
            write_scalar(words, offset, value);
        return value ? value : read_scalar(words, offset, type);
    }
    for (uint32_t i = 0; i < type->count; i++)
        push_value(lowering, transfer_numeric(words, offset + size / type->count * i, size / type->count, type->element,
                                              value ? ir_extract(&lowering->builder, value, i) : NULL));
    return pop_composite(lowering, type);
}

static IrValue *transfer(Words *words, uint64_t offset, const Type *type, IrValue *value) {
    Lowering *lowering = words->lowering;
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_STRUCT)
        return transfer_numeric(words, offset, type_natural_extent(type).size, lower_type(lowering, type), value);
    uint64_t end = 0;
    for (uint32_t i = 0; i < type->count + type->fields.count; i++) {
        const Symbol *field = type->count ? NULL : type->fields.items[i];
        const Type *member = field ? field->type : type->element;
        bool is_word = field && field->bit_width;
        if (field && field->bit_offset)
            continue;
        Extent extent = is_word ? word_extent(field) : type_natural_extent(member);
        uint64_t start = round_up(end, extent.alignment);
        IrValue *part = value ? ir_extract(&lowering->builder, value, field ? field->index : i) : NULL;
        push_value(lowering,
                   is_word ? transfer_numeric(words, offset + start, extent.size, bit_field_word(lowering, field), part)
                           : transfer(words, offset + start, member, part));
        end = start + extent.size;
    }
    return pop_composite(lowering, lower_type(lowering, type));
}

IrValue *lower_reinterpretation(Lowering *lowering, const Expression *expression) {
    const Type *from = expression->operands[0]->type, *to = expression->type;
    IrValue *value = lower_value(lowering, expression->operands[0]);
    lowering->builder.location = expression->location;
    bool are_alike = type_is_arithmetic(from) && type_is_arithmetic(to) && from->rows == 1 && to->rows == 1 &&
                     from->component != COMPONENT_BOOL && to->component != COMPONENT_BOOL;
    if (are_alike && from->columns == to->columns && type_natural_extent(from).size == type_natural_extent(to).size)
        return ir_bitcast(&lowering->builder, value, lower_type(lowering, to));
    Words words = {lowering, {0}};
    transfer(&words, 0, from, value);
    return transfer(&words, 0, to, NULL);
}
