/* Needs hlsl_inline_references.
 * Establishes that a BYTE_POINTER is used as it is, and not for what Load<T> and Store<T> would lay out in a way that
 * depends on flags: matrices, and bools. For a subgroup matrix it points to the start, and the stride is in bytes. */
#include "ir/rewrite.h"
#include "layout/offsets.h"
#include "target/hlsl/passes.h"

typedef struct Place {
    IrValue *buffer;
    IrValue *base;
    uint32_t offset;
    const Layout *layout;
} Place;

static Place member_of(Place place, uint32_t index) {
    MemberLayout member = layout_member(place.layout, index);
    return (Place){place.buffer, place.base, place.offset + member.offset, member.layout};
}

static IrValue *in_bytes(IrBuilder *builder, Place array, IrValue *count) {
    return ir_with_number(builder, IR_MULTIPLY, ir_convert(builder, count, SCALAR_U32), array.layout->stride);
}

static Place element_of(IrBuilder *builder, Place place, IrValue *index) {
    if (index->op == IR_CONSTANT)
        return member_of(place, (uint32_t)index->number);
    place.base = ir_binary(builder, IR_ADD, place.base, in_bytes(builder, place, index));
    return member_of(place, 0);
}

static Place locate(Layouts *layouts, IrBuilder *builder, const IrValue *pointer) {
    if (pointer->op == IR_ACCESS)
        return element_of(builder, locate(layouts, builder, pointer->operands[0]), pointer->operands[1]);
    return (Place){pointer->operands[0], ir_convert(builder, pointer->operands[1], SCALAR_U32), 0,
                   layout_of(layouts, pointer->type->element, (MatrixOrder)pointer->immediate, RULE_C)};
}

static IrValue *byte_pointer(IrBuilder *builder, Place place, const IrType *type) {
    return IR_BUILD(builder, IR_BYTE_POINTER, ir_type_pointer(builder->module, type), 0, place.buffer,
                    ir_with_number(builder, IR_ADD, place.base, place.offset));
}

static bool is_plain(const IrType *type) {
    type = ir_type_without_arrays(type);
    if (type->kind != IR_TYPE_STRUCT)
        return type->kind != IR_TYPE_MATRIX && type->scalar != SCALAR_BOOL;
    for (uint32_t i = 0; i < type->count; i++)
        if (type->fields[i].offset != IR_UNSTATED || type->fields[i].order || !is_plain(type->fields[i].type))
            return false;
    return type->count != 0;
}

/* What is loaded or stored for the place, or NULL if that is done member by member. */
static const IrType *stored_type(IrModule *module, const Layout *layout) {
    const IrType *type = layout->type;
    if (type->kind > IR_TYPE_VECTOR || layout_is_spread(layout))
        return type->kind != IR_TYPE_VECTOR && is_plain(type) ? type : NULL;
    return type->scalar == SCALAR_BOOL ? ir_type_with_scalar(module, type, SCALAR_U32) : type;
}

static IrValue *convert(IrBuilder *builder, IrValue *value, const IrType *type) {
    return value->type == type ? value : ir_convert(builder, value, type->scalar);
}

static IrValue *read(IrBuilder *builder, Place place) {
    const IrType *type = place.layout->type, *stored = stored_type(builder->module, place.layout);
    if (stored)
        return convert(builder, ir_load(builder, byte_pointer(builder, place, stored)), type);
    IrValue **members = NEW_ARRAY(&builder->module->context->scratch, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = read(builder, member_of(place, i));
    return ir_construct(builder, type, members);
}

static void write(IrBuilder *builder, Place place, IrValue *value) {
    const IrType *stored = stored_type(builder->module, place.layout);
    if (stored) {
        value = convert(builder, value, stored);
        ir_store(builder, byte_pointer(builder, place, stored), value);
        return;
    }
    for (uint32_t i = 0; i < value->type->count; i++)
        write(builder, member_of(place, i), ir_extract(builder, value, i));
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    IrBuilder *builder = &rewriter->builder;
    IrValue **operands = instruction->operands;
    if ((!ir_accesses_memory(instruction) && !ir_transfers_subgroup_matrix(instruction)) ||
        ir_pointer_root(operands[0])->op != IR_BYTE_POINTER)
        return instruction;
    Place place = locate(rewriter->state, builder, operands[0]);
    switch (instruction->op) {
    case IR_LOAD: return read(builder, place);
    case IR_STORE: write(builder, place, operands[1]); return NULL;
    case IR_ATOMIC:
    case IR_COMPARE_EXCHANGE: operands[0] = byte_pointer(builder, place, instruction->type); return instruction;
    default:
        operands[0] = byte_pointer(builder, element_of(builder, place, operands[1]), place.layout->type);
        operands[1] = ir_constant_u32(builder->module, 0);
        operands[2] = in_bytes(builder, place, operands[2]);
        return instruction;
    }
}

static void run(IrModule *module, const Options *options) {
    (void)options;
    ir_rewrite_module(module, visit, &(Layouts){.module = module});
}

const Pass hlsl_split_byte_accesses = {"hlsl_split_byte_accesses", .run = run};
