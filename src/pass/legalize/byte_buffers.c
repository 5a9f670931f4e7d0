#include "analysis/memory.h"
#include "ir/rewrite.h"
#include "pass/legalize/byte_places.h"
#include "pass/legalize/legalize.h"

typedef struct Expander {
    Layouts layouts;
    bool forces_row_major;
    BufferLayout choice;
    const bool *is_raw; /* Or NULL. */
} Expander;

enum { ROW_SIZE = 16 };

static bool is_whole_rows(const IrValue *size) {
    if (size->op == IR_ADD)
        return is_whole_rows(size->operands[1]) && is_whole_rows(size->operands[0]);
    return size->op == IR_MULTIPLY ? is_whole_rows(size->operands[1])
                                   : size->op == IR_CONSTANT && size->number % ROW_SIZE == 0;
}

/* A constant buffer's arrays have no elements smaller than a row. */
static IrValue *point_into_row(IrBuilder *builder, BytePlace place) {
    IrModule *module = builder->module;
    IrValue *address = ir_with_number(builder, IR_ADD, place.base, place.offset);
    IrValue *low_bits = is_whole_rows(place.base) ? ir_constant_u32(module, place.offset) : address;
    const IrType *view = ir_type_pointer(module, ir_type_array(module, ir_type_vector(module, SCALAR_U32, 4), 0));
    IrValue *index = ir_with_number(builder, IR_SHIFT_RIGHT, address, 4);
    IrValue *row = ir_access(builder, IR_BUILD(builder, IR_BUFFER_POINTER, view, 0, place.buffer), index);
    return ir_access(builder, row,
                     ir_with_number(builder, IR_AND, ir_with_number(builder, IR_SHIFT_RIGHT, low_bits, 2), 3));
}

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
    return place.buffer->type->resource.kind == RESOURCE_CONSTANT_BUFFER ? point_into_row(builder, place)
                                                                         : point_to(builder, place, SCALAR_U32);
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
    bool fits = layout->type->kind <= IR_TYPE_VECTOR && !layout_is_spread(layout) &&
                scalar_bits(layout->type->scalar) >= 32 && layout->size <= 16;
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

static bool is_raw_buffer(const Expander *expander, const IrValue *handle) {
    return expander->is_raw && expander->is_raw[handle_global(handle)->id];
}

static const Layout *layout_behind(Expander *expander, const IrValue *handle) {
    return layout_of_buffer(&expander->layouts, handle_global(handle), expander->choice);
}

static BytePlace raw_place(Expander *expander, IrBuilder *builder, const IrValue *pointer) {
    if (pointer->op == IR_ACCESS)
        return byte_place_element(builder, raw_place(expander, builder, pointer->operands[0]), pointer->operands[1]);
    return (BytePlace){pointer->operands[0], ir_constant_u32(builder->module, 0), 0,
                       layout_behind(expander, pointer->operands[0])};
}

static IrValue *count_elements(IrBuilder *builder, IrValue *handle, const Layout *contents) {
    MemberLayout array = contents->members ? contents->members[contents->type->count - 1] : (MemberLayout){0, contents};
    IrValue *size = IR_BUILD(builder, IR_BUFFER_LENGTH, ir_type_scalar(builder->module, SCALAR_U32), 0, handle);
    return ir_with_number(builder, IR_DIVIDE, ir_with_number(builder, IR_SUBTRACT, size, array.offset),
                          array.layout->stride);
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    IrBuilder *builder = &rewriter->builder;
    Expander *expander = rewriter->state;
    IrValue *const *operands = instruction->operands;
    if (instruction->op == IR_BUFFER_STRIDE && expander->is_raw)
        return ir_constant_u32(builder->module, layout_behind(expander, operands[0])->stride);
    if (instruction->op == IR_BUFFER_LENGTH && operands[0]->type->resource.kind != RESOURCE_BYTE_BUFFER &&
        is_raw_buffer(expander, operands[0]))
        return count_elements(builder, operands[0], layout_behind(expander, operands[0]));
    for (uint32_t i = 0; instruction->op == IR_INLINE_SPIRV && i < instruction->operand_count; i++)
        if (operands[i]->op == IR_BYTE_POINTER)
            instruction->operands[i] =
                point_to_word(builder, byte_place_of(&expander->layouts, builder, operands[i], false), 0);
    if (!ir_accesses_memory(instruction))
        return instruction;
    const IrValue *root = ir_pointer_root(operands[0]);
    if (root->op != IR_BYTE_POINTER && (root->op != IR_BUFFER_POINTER || !is_raw_buffer(expander, root->operands[0])))
        return instruction;
    BytePlace place = root->op == IR_BYTE_POINTER
                          ? byte_place_of(&expander->layouts, builder, operands[0], expander->forces_row_major)
                          : raw_place(expander, builder, operands[0]);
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
        ir_rewrite_module(module, visit, &(Expander){{.module = module}, forces_row_major, LAYOUT_DEFAULT, NULL});
}

void expand_raw_buffers(IrModule *module, const VulkanOptions *options, const bool *is_raw) {
    ir_rewrite_module(module, visit,
                      &(Expander){{.module = module}, options->has_row_major_byte_buffers, options->layout, is_raw});
}
