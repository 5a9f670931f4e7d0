/* Hit objects, and what else shader models 6.9 and 6.10 tell about a hit. */
#include "front/hlsl/lower/direct3d.h"
#include "front/hlsl/lower/intrinsic.h"

IrValue *lower_no_hit(IntrinsicCall *call) {
    require_hit_objects(call->lowering, call->builder->location);
    return ir_zero(call->builder->module, call->type);
}

IrValue *lower_hit_miss(IntrinsicCall *call) {
    return build_with_ray(call, call->type);
}

IrValue *lower_hit_trace(IntrinsicCall *call) {
    IrModule *module = call->builder->module;
    NameTable *names = &module->context->names;
    IrValue **payload = &call->operands[call->count - 1];
    IrField fields[] = {ir_field(name_from(names, "hit"), call->type, call->builder->location),
                        ir_field(name_from(names, "payload"), (*payload)->type, call->builder->location)};
    IrValue *traced = build_with_ray(
        call, ir_type_struct(module, name_from(names, "Traced"), arena_copy(module->arena, fields, sizeof fields), 2));
    *payload = ir_extract(call->builder, traced, 1);
    return ir_extract(call->builder, traced, 0);
}

IrValue *lower_hit_attributes(IntrinsicCall *call) {
    call->operands[1] = IR_BUILD(call->builder, call->op, call->operands[1]->type, 0, call->operands[0]);
    return NULL;
}

IrValue *lower_shader_index(IntrinsicCall *call) {
    IrValue *hit = ir_load(call->builder, call->operands[0]);
    ir_store(call->builder, call->operands[0], IR_BUILD(call->builder, call->op, hit->type, 0, hit, call->operands[1]));
    return NULL;
}

/* Without a hit object it sorts as if there were no hit, and without a hint by none of its bits. */
IrValue *lower_reorder(IntrinsicCall *call) {
    IrModule *module = call->builder->module;
    IrValue *none = ir_constant_u32(module, 0), **last = &call->operands[call->count - 1];
    IrValue *hit = call->count == 2 ? ir_zero(module, ir_type_hit_object(module)) : call->operands[0];
    return IR_BUILD(call->builder, call->op, call->type, 0, hit, call->count > 1 ? last[-1] : none,
                    call->count > 1 ? *last : none);
}

/* The IR has the three corners as the rows of a matrix or, for SPIR-V, as an array. */
IrValue *lower_triangle_positions(IntrinsicCall *call) {
    const IrType *positions = call->type;
    call->type = ir_type_matrix(call->builder->module, SCALAR_F32, 3, 3);
    if (call->lowering->options->target == TARGET_SPIRV)
        call->type = ir_type_array(call->builder->module, call->type->element, 3);
    IrValue *corners = lower_dxil_or_spirv(call);
    for (uint32_t i = 0; i < positions->count; i++)
        push_value(call->lowering, ir_extract(call->builder, corners, i));
    call->type = positions;
    return pop_composite(call->lowering, positions);
}
