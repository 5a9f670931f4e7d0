#include "ir/rewrite.h"
#include "pass/legalize/byte_places.h"
#include "pass/legalize/legalize.h"

typedef struct Expander {
    Layouts layouts;
    bool forces_row_major;
} Expander;

/* Views the buffer as an array of a scalar of 4 or 8 bytes, and points to the one that holds the place. */
static IrValue *point_to(IrBuilder *builder, BytePlace place, ScalarKind scalar) {
    IrModule *module = builder->module;
    uint32_t shift = scalar_bits(scalar) == 64 ? 3 : 2;
    IrValue *index;
    if (place.layout->alignment >> shift)
        index = ir_with_number(builder, IR_ADD, ir_with_number(builder, IR_SHIFT_RIGHT, place.base, shift),
                               place.offset >> shift);
    else
        index =
            ir_with_number(builder, IR_SHIFT_RIGHT, ir_with_number(builder, IR_ADD, place.base, place.offset), shift);
    const IrType *view = ir_type_pointer(module, ir_type_array(module, ir_type_scalar(module, scalar), 0));
    return ir_access(builder, IR_BUILD(builder, IR_BUFFER_POINTER, view, 0, place.buffer), index);
}

static IrValue *point_to_word(IrBuilder *builder, BytePlace place, uint32_t word) {
    place.offset += 4 * word;
    return point_to(builder, place, SCALAR_U32);
}

static IrValue *first_bit_in_word(IrBuilder *builder, BytePlace place) {
    IrValue *address = ir_with_number(builder, IR_ADD, place.base, place.offset);
    return ir_with_number(builder, IR_SHIFT_LEFT, ir_with_number(builder, IR_AND, address, 3), 3);
}

static IrValue *from_words(IrBuilder *builder, IrValue *words, const IrType *type) {
    return type->scalar == SCALAR_BOOL ? ir_convert(builder, words, SCALAR_BOOL) : ir_bitcast(builder, words, type);
}

/* A scalar, or a vector without gaps, that fills up to four whole words. Otherwise 0. */
static uint32_t word_count(const Layout *layout) {
    bool fits = layout->type->kind <= IR_TYPE_VECTOR && !layout_is_spread(layout) && layout->alignment >= 4 &&
                layout->size <= 16;
    return fits ? layout->size / 4 : 0;
}

static IrValue *read(IrBuilder *builder, BytePlace place) {
    IrModule *module = builder->module;
    const IrType *type = place.layout->type;
    uint32_t count = word_count(place.layout);
    if (count) {
        IrValue *words[4];
        for (uint32_t i = 0; i < count; i++)
            words[i] = ir_load(builder, point_to_word(builder, place, i));
        return from_words(builder, ir_construct(builder, ir_type_vector(module, SCALAR_U32, count), words), type);
    }
    if (type->kind == IR_TYPE_SCALAR) {
        IrValue *word = ir_load(builder, point_to_word(builder, place, 0));
        IrValue *bits = ir_binary(builder, IR_SHIFT_RIGHT, word, first_bit_in_word(builder, place));
        return ir_bitcast(builder, ir_convert(builder, bits, scalar_kind_of(CLASS_UNSIGNED, scalar_bits(type->scalar))),
                          type);
    }
    IrValue **members = NEW_ARRAY(&module->context->scratch, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = read(builder, byte_place_member(place, i));
    return ir_construct(builder, type, members);
}

/* Another thread may be writing the rest of the word. */
static void write_part_of_word(IrBuilder *builder, BytePlace place, IrValue *value) {
    IrModule *module = builder->module;
    uint32_t width = scalar_bits(value->type->scalar);
    IrValue *word = point_to_word(builder, place, 0), *first_bit = first_bit_in_word(builder, place);
    IrValue *mask = ir_binary(builder, IR_SHIFT_LEFT, ir_constant_u32(module, (1u << width) - 1), first_bit);
    IrValue *bits = ir_bitcast(builder, value, ir_type_scalar(module, scalar_kind_of(CLASS_UNSIGNED, width)));
    bits = ir_binary(builder, IR_SHIFT_LEFT, ir_convert(builder, bits, SCALAR_U32), first_bit);
    IR_BUILD(builder, IR_ATOMIC, bits->type, COMBINE_AND, word, ir_unary(builder, IR_NOT, mask));
    IR_BUILD(builder, IR_ATOMIC, bits->type, COMBINE_OR, word, bits);
}

static void write(IrBuilder *builder, BytePlace place, IrValue *value) {
    uint32_t count = word_count(place.layout);
    if (count) {
        IrValue *words = value->type->scalar == SCALAR_BOOL
                             ? ir_convert(builder, value, SCALAR_U32)
                             : ir_bitcast(builder, value, ir_type_vector(builder->module, SCALAR_U32, count));
        for (uint32_t i = 0; i < count; i++) {
            IrValue *word = point_to_word(builder, place, i);
            ir_store(builder, word, ir_extract(builder, words, i));
        }
    } else if (value->type->kind == IR_TYPE_SCALAR) {
        write_part_of_word(builder, place, value);
    } else {
        for (uint32_t i = 0; i < value->type->count; i++)
            write(builder, byte_place_member(place, i), ir_extract(builder, value, i));
    }
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    if (!ir_accesses_memory(instruction) || ir_pointer_root(instruction->operands[0])->op != IR_BYTE_POINTER)
        return instruction;
    IrBuilder *builder = &rewriter->builder;
    Expander *expander = rewriter->state;
    BytePlace place = byte_place_of(&expander->layouts, builder, instruction->operands[0], expander->forces_row_major);
    switch (instruction->op) {
    case IR_LOAD: return read(builder, place);
    case IR_STORE: write(builder, place, instruction->operands[1]); return NULL;
    default: instruction->operands[0] = point_to(builder, place, instruction->type->scalar); return instruction;
    }
}

void expand_byte_buffers(IrModule *module, bool forces_row_major) {
    bool has_byte_buffer = false;
    ARRAY_EACH (i, module->globals)
        has_byte_buffer |=
            ir_type_without_arrays(module->globals.items[i]->field.type)->resource.kind == RESOURCE_BYTE_BUFFER;
    if (has_byte_buffer)
        ir_rewrite_module(module, visit, &(Expander){{.module = module}, forces_row_major});
}
