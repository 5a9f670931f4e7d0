/* Addresses are pointers in the PhysicalStorageBuffer storage class. */
#include "target/spirv/emit/emitter.h"

bool is_wrapped_pointee(const Layout *pointee) {
    return pointee->type->kind == IR_TYPE_ARRAY || pointee->type->kind == IR_TYPE_MATRIX;
}

const Layout *pointee_layout(Emitter *emitter, const IrType *address) {
    return layout_at_address(&emitter->layouts, address, emitter->options->vulkan.layout);
}

void decorate_address_holder(Emitter *emitter, Id id, const IrType *held) {
    if (ir_type_without_arrays(held)->kind == IR_TYPE_ADDRESS)
        DECORATE(emitter, id, SpvDecorationAliasedPointer);
}

static uint32_t aligned_also_to(uint32_t alignment, uint32_t offset) {
    uint32_t bits = alignment | offset;
    return bits & (0 - bits);
}

/* The place's layout, and the greatest power of two that its address is known to be a multiple of. */
static const Layout *follow(Emitter *emitter, const IrValue *pointer, uint32_t *alignment) {
    if (pointer->op == IR_ADDRESS_POINTER) {
        const Layout *layout = pointee_layout(emitter, pointer->operands[0]->type);
        *alignment = pointer->immediate ? (uint32_t)pointer->immediate : layout->alignment;
        return layout;
    }
    const Layout *outer = follow(emitter, pointer->operands[0], alignment);
    const IrValue *index = pointer->operands[1];
    MemberLayout member = layout_member(outer, index->op == IR_CONSTANT ? (uint32_t)index->number : 1);
    *alignment = aligned_also_to(*alignment, member.offset);
    return member.layout;
}

uint32_t prepare_address_access(Emitter *emitter, const IrValue *pointer) {
    uint32_t alignment;
    const Layout *part = follow(emitter, pointer, &alignment);
    while (part->element)
        part = part->element;
    if (part->type->kind == IR_TYPE_SCALAR && part->size < 4)
        require(emitter,
                part->size == 1 ? SpvCapabilityStorageBuffer8BitAccess : SpvCapabilityStorageBuffer16BitAccess);
    /* Vulkan takes no scalar to be less aligned than its size. */
    return part->members || alignment > part->alignment ? alignment : part->alignment;
}

Id emit_address_cast(Emitter *emitter, const IrValue *cast) {
    const IrType *from = cast->operands[0]->type;
    Id type = type_id(emitter, cast->type), value = operand_id(emitter, cast, 0);
    SpvOp op = from->kind == IR_TYPE_SCALAR         ? SpvOpConvertUToPtr
               : cast->type->kind == IR_TYPE_SCALAR ? SpvOpConvertPtrToU
                                                    : SpvOpBitcast;
    return type == type_id(emitter, from) ? value : COMPUTE(emitter, op, type, value);
}
