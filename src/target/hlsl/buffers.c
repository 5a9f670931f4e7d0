/* Needs hlsl_inline_references and printer_prepare.
 * Establishes that a BYTE_POINTER is used as it is, and leads to a scalar, a vector without gaps or a subgroup matrix's
 * place. A buffer with a foreign layout becomes a byte buffer or, if it holds constants, rows of four words. */
#include "analysis/memory.h"
#include "ir/rewrite.h"
#include "layout/offsets.h"
#include "target/hlsl/passes.h"

enum { ROW_SIZE = 16, WORD_SIZE = 4, LONGEST_UNROLLED_COPY = 8 };

typedef struct Lowerer {
    Layouts layouts;
    const Layout **foreign; /* By global id: how a buffer that has been given a new type lies. */
} Lowerer;

/* The address is kept in two parts, so that a row's word is known wherever `base` counts whole rows. */
typedef struct Place {
    IrValue *buffer;
    IrValue *base;
    uint32_t offset;
    bool is_base_in_rows; /* It is a multiple of ROW_SIZE. */
    const Layout *layout;
} Place;

static Place member_of(Place place, uint32_t index) {
    MemberLayout member = layout_member(place.layout, index);
    place.offset += member.offset;
    place.layout = member.layout;
    return place;
}

static Place element_of(IrBuilder *builder, Place place, IrValue *index) {
    if (index->op == IR_CONSTANT)
        return member_of(place, (uint32_t)index->number);
    IrValue *distance =
        ir_with_number(builder, IR_MULTIPLY, ir_convert(builder, index, SCALAR_U32), place.layout->stride);
    place.base = ir_binary(builder, IR_ADD, place.base, distance);
    place.is_base_in_rows &= place.layout->stride % ROW_SIZE == 0;
    return member_of(place, 0);
}

static const Layout *foreign_layout(const Lowerer *lowerer, const IrValue *handle) {
    return handle_global(handle) ? lowerer->foreign[handle_global(handle)->id] : NULL;
}

static Place whole_buffer(const Lowerer *lowerer, IrBuilder *builder, const IrValue *handle) {
    return (Place){ir_load(builder, handle_global(handle)->pointer), ir_constant_u32(builder->module, 0), 0, true,
                   foreign_layout(lowerer, handle)};
}

static Place locate(Lowerer *lowerer, IrBuilder *builder, const IrValue *pointer) {
    if (pointer->op == IR_ACCESS)
        return element_of(builder, locate(lowerer, builder, pointer->operands[0]), pointer->operands[1]);
    if (pointer->op == IR_BUFFER_POINTER)
        return whole_buffer(lowerer, builder, pointer->operands[0]);
    return (Place){pointer->operands[0], ir_convert(builder, pointer->operands[1], SCALAR_U32), 0, false,
                   layout_of(&lowerer->layouts, pointer->type->element, (MatrixOrder)pointer->immediate, RULE_C)};
}

static IrValue *address_of(IrBuilder *builder, Place place) {
    return ir_with_number(builder, IR_ADD, place.base, place.offset);
}

static IrValue *byte_pointer(IrBuilder *builder, Place place, const IrType *type) {
    return IR_BUILD(builder, IR_BYTE_POINTER, ir_type_pointer(builder->module, type), 0, place.buffer,
                    address_of(builder, place));
}

/* Rows. */

static bool is_in_rows(Place place) {
    return place.buffer->type->resource.kind == RESOURCE_CONSTANT_BUFFER;
}

/* Which piece of its row the place is, for pieces of that size. */
static IrValue *piece_in_row(IrBuilder *builder, Place place, uint32_t size) {
    if (place.is_base_in_rows)
        return ir_constant_u32(builder->module, place.offset % ROW_SIZE / size);
    return ir_with_number(builder, IR_DIVIDE,
                          ir_with_number(builder, IR_REMAINDER, address_of(builder, place), ROW_SIZE), size);
}

static IrValue *row_pointer(IrBuilder *builder, Place place) {
    const IrType *type = ir_type_pointer(builder->module, place.buffer->type->element);
    IrValue *rows = ir_access_member(builder, IR_BUILD(builder, IR_BUFFER_POINTER, type, 0, place.buffer), 0);
    return ir_access(builder, rows, ir_with_number(builder, IR_DIVIDE, address_of(builder, place), ROW_SIZE));
}

static IrValue *read_scalar_from_row(IrBuilder *builder, Place place) {
    const IrType *type = place.layout->type;
    IrValue *word =
        ir_load(builder, ir_access(builder, row_pointer(builder, place), piece_in_row(builder, place, WORD_SIZE)));
    if (place.layout->size == WORD_SIZE)
        return ir_bitcast(builder, word, type);
    IrValue *half = ir_with_number(builder, IR_AND, piece_in_row(builder, place, 2), 1);
    word = ir_binary(builder, IR_SHIFT_RIGHT, word, ir_with_number(builder, IR_MULTIPLY, half, 16));
    return ir_bitcast(builder, ir_convert(builder, word, SCALAR_U16), type);
}

static IrValue *read_from_row(IrBuilder *builder, Place place) {
    static const uint8_t words[] = {0, 1, 2, 3};
    const IrType *type = place.layout->type;
    if (type->kind == IR_TYPE_SCALAR)
        return read_scalar_from_row(builder, place);
    IrValue *row = ir_load(builder, row_pointer(builder, place));
    return ir_bitcast(builder, ir_swizzle(builder, row, words + place.offset % ROW_SIZE / WORD_SIZE, type->count),
                      type);
}

/* Copying. */

static bool is_accessed_whole(Place place) {
    const Layout *layout = place.layout;
    if (layout->type->kind != IR_TYPE_VECTOR || layout_is_spread(layout))
        return layout->type->kind == IR_TYPE_SCALAR;
    return !is_in_rows(place) ||
           (place.is_base_in_rows && layout->stride == WORD_SIZE && place.offset % ROW_SIZE + layout->size <= ROW_SIZE);
}

static bool is_copied_by_loop(const IrType *type) {
    return type->kind == IR_TYPE_ARRAY &&
           (type->count > LONGEST_UNROLLED_COPY || type->leaf_count > LONGEST_UNROLLED_COPY * 4);
}

static IrValue *read(IrBuilder *builder, Place place);
static void write(IrBuilder *builder, Place place, IrValue *value);

/* Between the array in the buffer and a variable. */
static void copy_by_loop(IrBuilder *builder, Place place, IrValue *variable, bool writes) {
    IrRegion *outer = builder->region;
    IrValue *end = ir_constant_u32(builder->module, place.layout->type->count);
    IrValue *counter = hlsl_variable(builder, end->type, "i");
    ir_store(builder, counter, ir_zero(builder->module, end->type));
    IrValue *loop = ir_control(builder, IR_LOOP, 2, NULL, 0);
    builder->region = ir_region(loop, IR_BODY);
    IrValue *has_more = ir_compare(builder, IR_LESS, ir_load(builder, counter), end);
    IrValue *test = ir_control(builder, IR_IF, 2, &has_more, 1);
    for (uint32_t arm = IR_THEN; arm <= IR_ELSE; arm++) {
        builder->region = ir_region(test, arm);
        ir_terminate(builder, IR_EXIT, arm == IR_THEN ? test : loop, NULL, 0);
    }
    builder->region = ir_region(loop, IR_BODY);
    IrValue *index = ir_load(builder, counter), *element = ir_access(builder, variable, index);
    place = element_of(builder, place, index);
    if (writes)
        write(builder, place, ir_load(builder, element));
    else
        ir_store(builder, element, read(builder, place));
    ir_terminate(builder, IR_CONTINUE, loop, NULL, 0);
    builder->region = ir_region(loop, IR_CONTINUING);
    ir_store(builder, counter, ir_with_number(builder, IR_ADD, ir_load(builder, counter), 1));
    ir_terminate(builder, IR_REPEAT, loop, NULL, 0);
    builder->region = outer;
}

/* A bool is a word in memory. */
static const IrType *stored_type(IrModule *module, const IrType *type) {
    return type->scalar == SCALAR_BOOL ? ir_type_with_scalar(module, type, SCALAR_U32) : type;
}

static IrValue *read(IrBuilder *builder, Place place) {
    const IrType *type = place.layout->type;
    if (is_accessed_whole(place) && is_in_rows(place))
        return read_from_row(builder, place);
    if (is_accessed_whole(place))
        return ir_convert(builder, ir_load(builder, byte_pointer(builder, place, stored_type(builder->module, type))),
                          type->scalar);
    if (is_copied_by_loop(type)) {
        IrValue *variable = hlsl_variable(builder, type, "elements");
        copy_by_loop(builder, place, variable, false);
        return ir_load(builder, variable);
    }
    IrValue **members = NEW_ARRAY(&builder->module->context->scratch, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = read(builder, member_of(place, i));
    return ir_construct(builder, type, members);
}

static void write(IrBuilder *builder, Place place, IrValue *value) {
    if (is_accessed_whole(place)) {
        const IrType *type = stored_type(builder->module, value->type);
        ir_store(builder, byte_pointer(builder, place, type), ir_convert(builder, value, type->scalar));
    } else if (is_copied_by_loop(value->type)) {
        IrValue *variable = hlsl_variable(builder, value->type, "elements");
        ir_store(builder, variable, value);
        copy_by_loop(builder, place, variable, true);
    } else {
        for (uint32_t i = 0; i < value->type->count; i++)
            write(builder, member_of(place, i), ir_extract(builder, value, i));
    }
}

/* The number of elements in the array that the buffer is, or ends in. */
static IrValue *count_elements(IrBuilder *builder, Place place) {
    while (place.layout->members)
        place = member_of(place, place.layout->type->count - 1);
    IrValue *size = IR_BUILD(builder, IR_BUFFER_LENGTH, place.base->type, 0, place.buffer);
    return ir_with_number(builder, IR_DIVIDE, ir_with_number(builder, IR_SUBTRACT, size, place.offset),
                          place.layout->stride);
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    Lowerer *lowerer = rewriter->state;
    IrBuilder *builder = &rewriter->builder;
    IrValue **operands = instruction->operands;
    if (instruction->op == IR_BUFFER_LENGTH && foreign_layout(lowerer, operands[0]))
        return count_elements(builder, whole_buffer(lowerer, builder, operands[0]));
    if (instruction->op == IR_LOAD && foreign_layout(lowerer, instruction))
        instruction->type = operands[0]->type->element;
    if (!ir_accesses_memory(instruction) && !ir_transfers_subgroup_matrix(instruction))
        return instruction;
    const IrValue *root = ir_pointer_root(operands[0]);
    if (root->op != IR_BYTE_POINTER && (root->op != IR_BUFFER_POINTER || !foreign_layout(lowerer, root->operands[0])))
        return instruction;
    Place place = locate(lowerer, builder, operands[0]);
    switch (instruction->op) {
    case IR_LOAD: return read(builder, place);
    case IR_STORE: write(builder, place, operands[1]); return NULL;
    case IR_ATOMIC:
    case IR_COMPARE_EXCHANGE: operands[0] = byte_pointer(builder, place, instruction->type); return instruction;
    default: /* The pointer takes over the offset, and the stride is in bytes. */
        operands[0] = byte_pointer(builder, element_of(builder, place, operands[1]), place.layout->type);
        operands[1] = ir_constant_u32(builder->module, 0);
        operands[2] =
            ir_with_number(builder, IR_MULTIPLY, ir_convert(builder, operands[2], SCALAR_U32), place.layout->stride);
        return instruction;
    }
}

static const IrType *type_of_rows(IrModule *module, const IrGlobal *buffer, uint32_t size) {
    NameTable *names = &module->context->names;
    const IrType *rows = ir_type_array(module, ir_type_vector(module, SCALAR_U32, 4), (size + ROW_SIZE - 1) / ROW_SIZE);
    IrField field = ir_field(buffer->field.name, rows, buffer->field.location);
    Name *name = name_from(names, format_string(module->arena, "%s_rows", buffer->field.name->text));
    return ir_type_resource(module, (IrResource){.kind = RESOURCE_CONSTANT_BUFFER},
                            ir_type_struct(module, name, arena_copy(module->arena, &field, sizeof field), 1));
}

static void retype(Lowerer *lowerer, IrModule *module, IrGlobal *buffer) {
    IrResource resource = buffer->field.type->resource;
    if (resource.kind != RESOURCE_CONSTANT_BUFFER && resource.kind != RESOURCE_STRUCTURED_BUFFER)
        return;
    const Layout *layout = lowerer->foreign[buffer->id] = layout_of_buffer(&lowerer->layouts, buffer, LAYOUT_DEFAULT);
    IrResource bytes = {.kind = RESOURCE_BYTE_BUFFER, .flags = resource.flags & RESOURCE_WRITABLE};
    buffer->field.type = resource.kind == RESOURCE_CONSTANT_BUFFER ? type_of_rows(module, buffer, layout->size)
                                                                   : ir_type_resource(module, bytes, NULL);
    buffer->pointer->type = ir_type_pointer(module, buffer->field.type);
    if (resource.kind == RESOURCE_CONSTANT_BUFFER) /* That makes it a cbuffer, whose member has the source's name. */
        buffer->field.name = buffer->field.type->element->name;
}

static void run(IrModule *module, const Options *options) {
    Lowerer lowerer = {{.module = module}, NEW_ARRAY(&module->context->scratch, const Layout *, module->global_count)};
    for (uint32_t i = 0; hlsl_has_foreign_layout(options) && i < module->globals.count; i++)
        retype(&lowerer, module, module->globals.items[i]);
    ir_rewrite_module(module, visit, &lowerer);
}

const Pass hlsl_lower_buffers = {"hlsl_lower_buffers", .run = run};
