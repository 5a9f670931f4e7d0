/* IR values as lists of scalars, and the operations that only rearrange them. */
#include "base/limits.h"
#include "target/dxil/emit/emitter.h"

DxBank dx_bank_of(const DxEmitter *emitter, const IrType *leaf) {
    const LlvmType *type = leaf->kind == IR_TYPE_SCALAR ? emitter->scalar_types[leaf->scalar] : emitter->i32;
    return (type->kind == LLVM_FLOAT ? BANK_F16 : BANK_I16) + (type->size == 16 ? 0 : type->size == 64 ? 2 : 1);
}

LlvmType *dx_leaf_type(DxEmitter *emitter, const IrType *leaf) {
    switch (leaf->kind) {
    case IR_TYPE_HIT_OBJECT: return dx_type(emitter, 'H', NULL);
    case IR_TYPE_SUBGROUP_MATRIX: return dx_matrix_type(emitter, leaf);
    case IR_TYPE_NODE: return dx_type(emitter, leaf->count & (NODE_INPUT | NODE_GRANULARITY) ? 'r' : 'n', NULL);
    default: return emitter->scalar_types[leaf->scalar];
    }
}

static void add_contents(DxContents *sum, const DxContents *part, uint32_t times) {
    sum->count += part->count * times;
    sum->has_opaque |= part->has_opaque;
    for (DxBank bank = 0; bank < BANK_COUNT; bank++)
        sum->in_bank[bank] += part->in_bank[bank] * times;
}

const DxContents *dx_contents(DxEmitter *emitter, const IrType *type) {
    DxContents *contents = map_get(&emitter->type_contents, type->id);
    if (contents)
        return contents;
    contents = NEW(emitter->arena, DxContents);
    if (type->kind == IR_TYPE_STRUCT)
        for (uint32_t i = 0; i < type->count; i++)
            add_contents(contents, dx_contents(emitter, type->fields[i].type), 1);
    else if (ir_type_is_composite(type))
        add_contents(contents, dx_contents(emitter, type->element), type->count);
    else if (dx_is_opaque(type))
        *contents = (DxContents){.count = 1, .has_opaque = true};
    else if (type->kind != IR_TYPE_VOID)
        contents->count = contents->in_bank[dx_bank_of(emitter, type)] = 1;
    map_put(emitter->arena, &emitter->type_contents, type->id, contents);
    return contents;
}

static uint32_t scalar_count(DxEmitter *emitter, const IrType *type) {
    return type->kind == IR_TYPE_SCALAR || type->kind == IR_TYPE_VECTOR ? ir_type_width(type)
                                                                        : dx_contents(emitter, type)->count;
}

LlvmValue **dx_new_scalars(DxEmitter *emitter, const IrType *type) {
    uint32_t count = scalar_count(emitter, type);
    if (count > LIMIT_EXPANSION)
        report_fatal(emitter->context, emitter->code.location,
                     "a value that is copied whole has more than the limit of %d scalars", LIMIT_EXPANSION);
    return NEW_ARRAY(emitter->arena, LlvmValue *, count);
}

LlvmValue **dx_single(DxEmitter *emitter, LlvmValue *scalar) {
    return arena_copy(emitter->arena, &scalar, sizeof(LlvmValue *));
}

/* No constant has such a type, so an instruction at the start of the function makes its zero, if any can. */
static LlvmValue *opaque_zero(DxEmitter *emitter, const IrType *leaf) {
    LlvmType *type = dx_leaf_type(emitter, leaf);
    if (leaf->kind == IR_TYPE_NODE || leaf->scope == MATRIX_OF_THREAD)
        return llvm_constant(&emitter->llvm, LLVM_UNDEFINED, type, NULL, 0);
    bool was_in_prologue = emitter->code.is_in_prologue;
    emitter->code.is_in_prologue = true;
    LlvmValue *zero = leaf->kind == IR_TYPE_HIT_OBJECT
                          ? dx_call(emitter, DX_NO_HIT, NULL, NULL, 0)
                          : dx_call_as(emitter, DX_MATRIX_FILL, type, LLVM_LIST(LlvmValue, dx_i32(emitter, 0)));
    emitter->code.is_in_prologue = was_in_prologue;
    return zero;
}

/* The validator refuses most uses of an undefined value, so those are zeros too, as is a `constant` of NULL. */
static LlvmValue **fill_constant(DxEmitter *emitter, LlvmValue **next, const IrType *type, const IrValue *constant) {
    bool is_stated = constant && constant->op == IR_CONSTANT;
    if (ir_type_is_composite(type)) {
        for (uint32_t i = 0; i < type->count; i++)
            next = fill_constant(emitter, next, ir_type_member(type, i), is_stated ? constant->operands[i] : NULL);
    } else if (type->kind == IR_TYPE_SCALAR) {
        Number number = is_stated ? constant->number : 0;
        if (type->scalar == SCALAR_MINIMUM_F16)
            number = number_convert(SCALAR_F32, SCALAR_F16, number);
        *next++ = llvm_number(&emitter->llvm, emitter->scalar_types[type->scalar], number);
    } else if (type->kind != IR_TYPE_VOID) {
        *next++ = dx_is_opaque(type) ? opaque_zero(emitter, type) : dx_i32(emitter, 0);
    }
    return next;
}

LlvmValue **dx_zeros(DxEmitter *emitter, const IrType *type) {
    LlvmValue **scalars = dx_new_scalars(emitter, type);
    fill_constant(emitter, scalars, type, NULL);
    return scalars;
}

LlvmValue **dx_scalars(DxEmitter *emitter, const IrValue *value) {
    LlvmValue ***known = &emitter->scalars[value->id];
    if (*known)
        return *known;
    if (value->type->kind == IR_TYPE_RESOURCE || value->type->kind == IR_TYPE_POINTER)
        report_fatal(emitter->context, emitter->code.location, "DXIL cannot tell which resource or variable this is");
    if (!ir_type_is_numeric(value->type) && dx_contents(emitter, value->type)->has_opaque) {
        LlvmValue **scalars = dx_new_scalars(emitter, value->type); /* These belong to one function. */
        fill_constant(emitter, scalars, value->type, value);
        return scalars;
    }
    *known = dx_new_scalars(emitter, value->type);
    fill_constant(emitter, *known, value->type, value);
    return *known;
}

void dx_append_scalars(DxEmitter *emitter, LlvmValues *list, IrValue *const *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        LlvmValue **scalars = dx_scalars(emitter, values[i]);
        for (uint32_t j = 0, width = scalar_count(emitter, values[i]->type); j < width; j++)
            ARRAY_PUSH(emitter->arena, *list, scalars[j]);
    }
}

LlvmValue *dx_index(DxEmitter *emitter, const IrValue *value) {
    return dx_convert(emitter, dx_scalar(emitter, value), value->type->scalar, SCALAR_U32);
}

LlvmValue *dx_advance(DxEmitter *emitter, LlvmValue *base, LlvmValue *index, uint32_t stride) {
    LlvmValue *distance = llvm_binary(&emitter->code, LLVM_MULTIPLY, index, dx_i32(emitter, stride));
    return base ? llvm_binary(&emitter->code, LLVM_ADD, base, distance) : distance;
}

LlvmValue *dx_offset(DxEmitter *emitter, LlvmValue *base, uint32_t offset) {
    return base ? llvm_binary(&emitter->code, LLVM_ADD, base, dx_i32(emitter, offset)) : dx_i32(emitter, offset);
}

static uint32_t first_scalar_of_member(DxEmitter *emitter, const IrType *type, uint32_t member) {
    if (type->kind != IR_TYPE_STRUCT)
        return member * scalar_count(emitter, type->element);
    uint32_t first = 0;
    for (uint32_t i = 0; i < member; i++)
        first += scalar_count(emitter, type->fields[i].type);
    return first;
}

static LlvmValue **copy_scalars(DxEmitter *emitter, LlvmValue **destination, const IrValue *source) {
    uint32_t count = scalar_count(emitter, source->type);
    memcpy(destination, dx_scalars(emitter, source), count * sizeof(LlvmValue *));
    return destination + count;
}

LlvmValue **dx_emit_composite(DxEmitter *emitter, IrValue *instruction) {
    IrValue *const *operands = instruction->operands;
    uint32_t member = (uint32_t)instruction->immediate;
    if (instruction->op == IR_EXTRACT)
        return dx_scalars(emitter, operands[0]) + first_scalar_of_member(emitter, operands[0]->type, member);
    LlvmValue **scalars = dx_new_scalars(emitter, instruction->type), **next = scalars;
    if (instruction->op == IR_INSERT) {
        copy_scalars(emitter, scalars, operands[0]);
        copy_scalars(emitter, scalars + first_scalar_of_member(emitter, instruction->type, member), operands[1]);
    } else if (instruction->op == IR_SHUFFLE) {
        for (uint32_t i = 0; i < instruction->type->count; i++) {
            uint32_t pick = (uint8_t)(member >> 8 * i), split = operands[0]->type->count;
            scalars[i] = dx_scalars(emitter, operands[pick >= split])[pick < split ? pick : pick - split];
        }
    } else {
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            next = copy_scalars(emitter, next, operands[i]);
    }
    return scalars;
}
