/* Intrinsics that only Direct3D has. */
#include "front/hlsl/lower/direct3d.h"
#include "front/hlsl/lower/intrinsic.h"
#include "ir/linear_algebra.h"
#include "shader/residency.h"

bool require_direct3d(Lowering *lowering, const char *subject) {
    if (!target_is_direct3d(lowering->options->target))
        report_error(lowering->context, lowering->builder.location, "%s is supported only for DXIL and HLSL", subject);
    return target_is_direct3d(lowering->options->target);
}

void require_dxil(Lowering *lowering, const char *subject) {
    if (lowering->options->target != TARGET_DXIL)
        report_error(lowering->context, lowering->builder.location, "%s is supported only for DXIL", subject);
}

void require_dxil_or_spirv(Lowering *lowering, Location location, const char *subject) {
    if (lowering->options->target != TARGET_DXIL && lowering->options->target != TARGET_SPIRV)
        report_error(lowering->context, location, "%s is supported only for DXIL and SPIR-V", subject);
}

IrValue *lower_dxil_or_spirv(IntrinsicCall *call) {
    require_dxil_or_spirv(call->lowering, call->builder->location,
                          format_string(call->builder->module->arena, "'%s'", call->expression->intrinsic->name));
    return lower_direct(call);
}

IrValue *lower_dxil(IntrinsicCall *call) {
    require_dxil(call->lowering,
                 format_string(call->builder->module->arena, "'%s'", call->expression->intrinsic->name));
    return lower_direct(call);
}

const IrType *lower_algebra_matrix(Lowering *lowering, const Type *type) {
    static const uint8_t scopes[] = {MATRIX_OF_THREAD, MATRIX_OF_WAVE, MATRIX_OF_GROUP};
    if (!type->rows) /* Without its attributes, nothing can be done with it. */
        return ir_type_struct(lowering->module, NULL, NULL, 0);
    uint32_t encoding = type->count & 0xFF;
    if (algebra_scalar_of(encoding) == SCALAR_BOOL)
        report_fatal(lowering->context, lowering->builder.location, "no matrix has the component type %u", encoding);
    const IrType *matrix = ir_type_subgroup_matrix(lowering->module, type->count >> 8 & 0xFF,
                                                   algebra_scalar_of(encoding), type->rows, type->columns);
    return ir_type_matrix_in_scope(lowering->module, matrix, scopes[type->count >> 16],
                                   encoding > ENCODING_U8 ? encoding : 0);
}

IrValue *lower_linear_algebra(IntrinsicCall *call) {
    call->builder->module->has_subgroup_matrices = true; /* Even for an operation on vectors alone. */
    if (!call->count || call->expression->operands[0]->kind != EXPRESSION_OUTPUT)
        return lower_direct(call);
    IntrinsicCall making = *call;
    making.type = call->operands[0]->type;
    memcpy(making.operands, call->operands + 1, --making.count * sizeof(IrValue *));
    call->operands[0] = lower_direct(&making);
    return NULL;
}

static void require_for_call(const IntrinsicCall *call) {
    require_direct3d(call->lowering,
                     format_string(call->builder->module->arena, "'%s'", call->expression->intrinsic->name));
}

IrValue *lower_direct3d(IntrinsicCall *call) {
    require_for_call(call);
    return lower_direct(call);
}

IrValue *lower_float_comparison(IntrinsicCall *call) {
    require_for_call(call);
    call->immediate = 0;
    return lower_atomic(call);
}

IrValue *lower_raw_gather(IntrinsicCall *call) {
    require_for_call(call);
    const IrType *texel = call->operands[0]->type->element;
    if (texel->kind != IR_TYPE_SCALAR || scalar_info[texel->scalar].class != CLASS_UNSIGNED)
        report_error(call->lowering->context, call->builder->location,
                     "'GatherRaw' needs a texture of unsigned scalars");
    return lower_texture(call);
}

IrValue *lower_feedback(IntrinsicCall *call) {
    IrValue *operands[TEXTURE_OPERAND_COUNT + 1];
    for (size_t slot = 0; slot < TEXTURE_OPERAND_COUNT; slot++)
        operands[slot] = call->builder->module->absent;
    for (uint32_t i = 1; i < call->count; i++)
        operands[pattern_slot(call->expression->intrinsic->patterns[i])] = call->operands[i];
    operands[TEXTURE_OPERAND_COUNT] = call->operands[0];
    IrResource sampled = operands[TEXTURE_HANDLE]->type->resource;
    uint32_t arrayed = call->operands[0]->type->resource.flags & RESOURCE_ARRAYED;
    if (sampled.kind != RESOURCE_TEXTURE || sampled.shape != SHAPE_2D ||
        (sampled.flags & ~RESOURCE_HALF_TEXELS) != arrayed)
        report_error(call->lowering->context, call->builder->location, "this feedback must be about a Texture2D%s",
                     arrayed ? "Array" : "");
    return ir_build(call->builder, IR_WRITE_FEEDBACK, call->type, 0, operands, COUNT_OF(operands));
}

IrValue *load_with_status(IntrinsicCall *call, IrValue *pointer) {
    if (call->count > 2 && call->lowering->options->target == TARGET_SPIRV)
        call->operands[2] = ir_constant_u32(call->builder->module, STATUS_ALWAYS_RESIDENT);
    else if (call->count > 2 && require_direct3d(call->lowering, "the status of a load from this buffer"))
        call->operands[2] = IR_BUILD(call->builder, IR_RESIDENCY, call->operands[2]->type, 0, pointer);
    return ir_load(call->builder, pointer);
}
