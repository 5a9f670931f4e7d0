/* Needs hlsl_inline_references.
 * Establishes that a BYTE_POINTER is used as it is, and not for what Load<T> and Store<T> would lay out in a way that
 * depends on flags: matrices, and bools. For a subgroup matrix it points to the start, and the stride is in bytes. */
#include "ir/rewrite.h"
#include "pass/legalize/byte_places.h"
#include "target/hlsl/passes.h"

static IrValue *byte_pointer(IrBuilder *builder, BytePlace place, const IrType *type) {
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

static IrValue *read(IrBuilder *builder, BytePlace place) {
    const IrType *type = place.layout->type, *stored = stored_type(builder->module, place.layout);
    if (stored)
        return convert(builder, ir_load(builder, byte_pointer(builder, place, stored)), type);
    IrValue **members = NEW_ARRAY(&builder->module->context->scratch, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = read(builder, byte_place_member(place, i));
    return ir_construct(builder, type, members);
}

static void write(IrBuilder *builder, BytePlace place, IrValue *value) {
    const IrType *stored = stored_type(builder->module, place.layout);
    if (stored) {
        value = convert(builder, value, stored);
        ir_store(builder, byte_pointer(builder, place, stored), value);
        return;
    }
    for (uint32_t i = 0; i < value->type->count; i++)
        write(builder, byte_place_member(place, i), ir_extract(builder, value, i));
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    IrBuilder *builder = &rewriter->builder;
    IrValue **operands = instruction->operands;
    if ((!ir_accesses_memory(instruction) && !ir_transfers_subgroup_matrix(instruction)) ||
        ir_pointer_root(operands[0])->op != IR_BYTE_POINTER)
        return instruction;
    BytePlace place = byte_place_of(rewriter->state, builder, operands[0], false);
    switch (instruction->op) {
    case IR_LOAD: return read(builder, place);
    case IR_STORE: write(builder, place, operands[1]); return NULL;
    case IR_ATOMIC:
    case IR_COMPARE_EXCHANGE: operands[0] = byte_pointer(builder, place, instruction->type); return instruction;
    default:
        operands[0] = byte_pointer(builder, byte_place_element(builder, place, operands[1]), place.layout->type);
        operands[1] = ir_constant_u32(builder->module, 0);
        operands[2] = byte_place_span(builder, place, operands[2]);
        return instruction;
    }
}

static void run(IrModule *module, const Options *options) {
    (void)options;
    ir_rewrite_module(module, visit, &(Layouts){.module = module});
}

const Pass hlsl_split_byte_accesses = {"hlsl_split_byte_accesses", .run = run};
