/* vk::BufferPointer is an address in the IR. */
#include "front/hlsl/lower/intrinsic.h"
#include "front/hlsl/lower/vulkan.h"

const IrType *lower_address_type(Lowering *lowering, const Type *pointer) {
    IrType *address = ir_type_address(lowering->module, stored_order(pointer->element, pointer->order));
    ARRAY_PUSH(lowering->module->arena, lowering->open_addresses, (OpenAddress){address, pointer->element});
    return address;
}

void complete_address_types(Lowering *lowering) {
    while (lowering->open_addresses.count) {
        OpenAddress open = ARRAY_POP(lowering->open_addresses);
        open.type->element = lower_data_type(lowering, open.pointee);
    }
}

IrValue *lower_pointee(Lowering *lowering, const Expression *content) {
    IrValue *address = lower_value(lowering, content->operands[0]);
    const IrType *type = ir_type_pointer(lowering->module, lower_type(lowering, content->type));
    lowering->builder.location = content->location;
    return IR_BUILD(&lowering->builder, IR_ADDRESS_POINTER, type, content->operands[0]->type->count, address);
}

IrValue *convert_address(Lowering *lowering, IrValue *value, const IrType *to) {
    IrBuilder *builder = &lowering->builder;
    if (to->kind == IR_TYPE_SCALAR)
        return ir_convert(builder,
                          IR_BUILD(builder, IR_ADDRESS_CAST, ir_type_scalar(lowering->module, SCALAR_U64), 0, value),
                          to->scalar);
    if (value->type->kind == IR_TYPE_SCALAR)
        value = ir_convert(builder, value, SCALAR_U64);
    return IR_BUILD(builder, IR_ADDRESS_CAST, to, 0, value);
}

IrValue *lower_raw_store(IntrinsicCall *call) {
    ir_store(call->builder, call->operands[0], call->operands[1]);
    return NULL;
}
