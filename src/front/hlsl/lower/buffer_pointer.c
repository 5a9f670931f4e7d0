/* vk::BufferPointer and Slang's pointers. Each is an address in the IR for SPIR-V, and a u64 for the other targets. */
#include "front/hlsl/lower/intrinsic.h"
#include "front/hlsl/lower/vulkan.h"
#include "layout/offsets.h"

static bool has_address_types(const Lowering *lowering) {
    return lowering->options->target == TARGET_SPIRV;
}

const IrType *lower_address_type(Lowering *lowering, const Type *pointer) {
    if (!has_address_types(lowering))
        return ir_type_scalar(lowering->module, SCALAR_U64);
    IrType *address = ir_type_address(lowering->module, stored_order(pointer->element, pointer->order));
    if (lowering->options->language == LANGUAGE_SLANG)
        address->resource.flags = (3 << 12);
    ARRAY_PUSH(lowering->module->arena, lowering->open_addresses, (OpenAddress){address, pointer->element});
    return address;
}

void complete_address_types(Lowering *lowering) {
    while (lowering->open_addresses.count) {
        OpenAddress open = ARRAY_POP(lowering->open_addresses);
        open.type->element = type_has_no_size(open.pointee) ? ir_type_scalar(lowering->module, SCALAR_U32)
                                                            : lower_data_type(lowering, open.pointee);
    }
}

static IrValue *as_number(Lowering *lowering, IrValue *value) {
    if (value->type->kind == IR_TYPE_SCALAR)
        return ir_convert(&lowering->builder, value, SCALAR_U64);
    return IR_BUILD(&lowering->builder, IR_ADDRESS_CAST, ir_type_scalar(lowering->module, SCALAR_U64), 0, value);
}

IrValue *convert_address(Lowering *lowering, IrValue *value, const IrType *to) {
    if (to->kind == IR_TYPE_SCALAR)
        return ir_convert(&lowering->builder, as_number(lowering, value), to->scalar);
    if (value->type->kind == IR_TYPE_SCALAR)
        value = as_number(lowering, value);
    return IR_BUILD(&lowering->builder, IR_ADDRESS_CAST, to, 0, value);
}

static IrValue *skip_elements(Lowering *lowering, IrValue *number, const Layout *array, const Expression *index) {
    IrBuilder *builder = &lowering->builder;
    IrValue *count = ir_convert(builder, lower_value(lowering, index), SCALAR_U64);
    return ir_binary(builder, IR_ADD, number, ir_with_number(builder, IR_MULTIPLY, count, array->stride));
}

/* As a u64. It also gives the layout of what lies there. Only Slang reckons with addresses, so the rules are its. */
static IrValue *locate(Lowering *lowering, const Expression *place, const Layout **layout) {
    const Expression *whole = place->operands[0];
    if (place->kind == EXPRESSION_CONTENT) {
        const IrType *elements = ir_type_array(lowering->module, lower_type(lowering, place->type), 0);
        const Layout *array =
            layout_of(&(Layouts){.module = lowering->module}, elements, stored_order(place->type, whole->type->order),
                      has_address_types(lowering) ? RULE_C : RULE_CUDA);
        IrValue *number = as_number(lowering, lower_value(lowering, whole));
        *layout = array->element;
        return place->count > 1 ? skip_elements(lowering, number, array, place->operands[1]) : number;
    }
    IrValue *number = locate(lowering, whole, layout);
    if (place->kind == EXPRESSION_INDEX)
        number = skip_elements(lowering, number, *layout, place->operands[1]);
    MemberLayout member = layout_member(*layout, place->kind == EXPRESSION_FIELD     ? place->symbol->index
                                                 : place->kind == EXPRESSION_SWIZZLE ? place->leaves[0]
                                                                                     : 0);
    *layout = member.layout;
    return ir_with_number(&lowering->builder, IR_ADD, number, member.offset);
}

static IrValue *address_of_place(Lowering *lowering, const Expression *place, const Type *pointer) {
    const Layout *layout;
    IrValue *number = locate(lowering, place, &layout);
    return convert_address(lowering, number, lower_type(lowering, pointer));
}

IrValue *lower_address(Lowering *lowering, const Expression *expression) {
    if (!has_address(expression->operands[0]))
        report_fatal(lowering->context, expression->location,
                     "this has no address, so a pointer to it can only be followed, and not passed, stored or moved");
    return address_of_place(lowering, expression->operands[0], expression->type);
}

IrValue *lower_pointee(Lowering *lowering, const Expression *content) {
    const Type *pointer = content->operands[0]->type;
    IrValue *address =
        content->count > 1 ? address_of_place(lowering, content, pointer) : lower_value(lowering, content->operands[0]);
    const IrType *type = ir_type_pointer(lowering->module, lower_type(lowering, content->type));
    lowering->builder.location = content->location;
    if (has_address_types(lowering))
        return IR_BUILD(&lowering->builder, IR_ADDRESS_POINTER, type, pointer->count, address);

    if (!target_runs_natively(lowering->options->target))
        report_fatal(lowering->context, content->location, "following a pointer needs the SPIR-V, CUDA or C target");
    return IR_BUILD(&lowering->builder, IR_HOST_POINTER, type, stored_order(content->type, pointer->order), address);
}

IrValue *lower_raw_store(IntrinsicCall *call) {
    ir_store(call->builder, call->operands[0], call->operands[1]);
    return NULL;
}
