/* Operations on textures. */
#include "shader/residency.h"
#include "target/spirv/emit/emitter.h"

static bool has(const IrValue *instruction, IrTextureOperand slot) {
    return !ir_is_absent(instruction->operands[slot]);
}

static Id image_of(Emitter *emitter, const IrValue *handle) {
    const IrGlobal *texture = handle_global(handle);
    if (!has_own_sampler(texture))
        return value_id(emitter, handle);
    Id image = COMPUTE(emitter, SpvOpImage, image_type_id(emitter, texture), value_id(emitter, handle));
    note_non_uniform(emitter, handle, image);
    return image;
}

static Id sampled_image_of(Emitter *emitter, const IrValue *instruction) {
    const IrValue *handle = instruction->operands[TEXTURE_HANDLE], *sampler = instruction->operands[TEXTURE_SAMPLER];
    const IrGlobal *texture = handle_global(handle);
    if (!has(instruction, TEXTURE_SAMPLER))
        return value_id(emitter, handle);
    const IrGlobal *sampler_global = handle_global(sampler);
    if (is_combined_sampler(sampler_global)) {
        if (!has_own_sampler(texture) || texture->binding.vulkan_set != sampler_global->binding.vulkan_set ||
            texture->binding.vulkan_binding != sampler_global->binding.vulkan_binding)
            report_error(emitter->context, instruction->location,
                         "'%s' is not the combined texture at the binding of '%s'", texture->field.name->text,
                         sampler_global->field.name->text);
        return value_id(emitter, handle);
    }
    Id type = DECLARE(emitter, SpvOpTypeSampledImage, image_type_id(emitter, texture));
    Id id = COMPUTE(emitter, SpvOpSampledImage, type, image_of(emitter, handle), value_id(emitter, sampler));
    note_non_uniform(emitter, handle->flags & IR_FLAG_NON_UNIFORM ? handle : sampler, id);
    return id;
}

static SpvImageOperands offset_kind(Emitter *emitter, const IrValue *instruction) {
    const IrValue *offset = instruction->operands[TEXTURE_OFFSET];
    bool is_list = offset->type->kind == IR_TYPE_ARRAY;
    if (ir_is_constant(offset) && !is_list)
        return SpvImageOperandsConstOffset;
    if (instruction->op != IR_GATHER)
        report_error(emitter->context, instruction->location, "the offset of a sample must be a constant");
    require(emitter, SpvCapabilityImageGatherExtended);
    return is_list ? SpvImageOperandsConstOffsets : SpvImageOperandsOffset;
}

/* Under Vulkan's memory model, the last bits of an access's mask. It pushes the operand that they may take. */
static uint32_t push_sharing(Emitter *emitter, const IrValue *handle, SpvImageOperands if_coherent) {
    if (!uses_vulkan_memory_model(emitter) || !(handle->type->resource.flags & RESOURCE_WRITABLE))
        return 0;
    if (!has_coherent_accesses(emitter, handle))
        return SpvImageOperandsNonPrivateTexel;
    push_operand(emitter, u32_id(emitter, SpvScopeQueueFamily));
    return SpvImageOperandsNonPrivateTexel | if_coherent;
}

/* The mask of optional operands, and then those that are there. */
static void push_image_operands(Emitter *emitter, const IrValue *instruction) {
    static const struct {
        IrTextureOperand slot;
        SpvImageOperands bit;
    } optional[] = {{TEXTURE_BIAS, SpvImageOperandsBias},         {TEXTURE_LEVEL, SpvImageOperandsLod},
                    {TEXTURE_GRADIENT_X, SpvImageOperandsGrad},   {TEXTURE_GRADIENT_Y, SpvImageOperandsGrad},
                    {TEXTURE_OFFSET, SpvImageOperandsOffset},     {TEXTURE_SAMPLE, SpvImageOperandsSample},
                    {TEXTURE_LEAST_LEVEL, SpvImageOperandsMinLod}};
    uint32_t mask_index = emitter->operands.count, mask = 0;
    push_operand(emitter, 0);
    for (size_t i = 0; i < COUNT_OF(optional); i++) {
        if (has(instruction, optional[i].slot)) {
            mask |= optional[i].slot == TEXTURE_OFFSET ? offset_kind(emitter, instruction) : optional[i].bit;
            push_operand(emitter, operand_id(emitter, instruction, optional[i].slot));
        }
    }
    mask |= push_sharing(emitter, instruction->operands[TEXTURE_HANDLE], SpvImageOperandsMakeTexelVisible);
    if (mask & SpvImageOperandsMinLod)
        require(emitter, SpvCapabilityMinLod);
    emitter->operands.items[mask_index] = mask;
    emitter->operands.count -= !mask;
}

typedef struct ReadOpcodes {
    SpvOp plain, sparse;
} ReadOpcodes;

static ReadOpcodes opcodes_of(const IrValue *instruction) {
    static const ReadOpcodes samples[2][2] = {
        {{SpvOpImageSampleExplicitLod, SpvOpImageSparseSampleExplicitLod},
         {SpvOpImageSampleImplicitLod, SpvOpImageSparseSampleImplicitLod}},
        {{SpvOpImageSampleDrefExplicitLod, SpvOpImageSparseSampleDrefExplicitLod},
         {SpvOpImageSampleDrefImplicitLod, SpvOpImageSparseSampleDrefImplicitLod}}};
    static const ReadOpcodes gathers[2] = {{SpvOpImageGather, SpvOpImageSparseGather},
                                           {SpvOpImageDrefGather, SpvOpImageSparseDrefGather}};
    static const ReadOpcodes loads[2] = {{SpvOpImageFetch, SpvOpImageSparseFetch},
                                         {SpvOpImageRead, SpvOpImageSparseRead}};
    IrResource resource = instruction->operands[TEXTURE_HANDLE]->type->resource;
    switch (instruction->op) {
    case IR_SAMPLE: return samples[has(instruction, TEXTURE_COMPARE)][ir_takes_derivatives(instruction)];
    case IR_GATHER: return gathers[has(instruction, TEXTURE_COMPARE)];
    default: return loads[resource.flags & RESOURCE_WRITABLE || resource.shape == SHAPE_SUBPASS];
    }
}

static void push_read_operands(Emitter *emitter, const IrValue *instruction) {
    const IrValue *handle = instruction->operands[TEXTURE_HANDLE];
    push_operand(emitter, instruction->op == IR_TEXTURE_LOAD ? image_of(emitter, handle)
                                                             : sampled_image_of(emitter, instruction));
    if (has(instruction, TEXTURE_COORDINATE))
        push_operand(emitter, operand_id(emitter, instruction, TEXTURE_COORDINATE));
    else
        push_operand(emitter, number_id(emitter, ir_type_vector(emitter->module, SCALAR_I32, 2), 0));
    if (has(instruction, TEXTURE_COMPARE))
        push_operand(emitter, operand_id(emitter, instruction, TEXTURE_COMPARE));
    else if (instruction->op == IR_GATHER)
        push_operand(emitter, u32_id(emitter, (uint32_t)instruction->immediate));
    push_image_operands(emitter, instruction);
}

void require_format(Emitter *emitter, const IrValue *handle, SpvCapability otherwise) {
    if (handle->type->resource.flags & RESOURCE_WRITABLE &&
        image_format_of(emitter->options, handle_global(handle)) == FORMAT_UNKNOWN)
        require(emitter, otherwise);
}

static Id from_texel(Emitter *emitter, Id texel, const IrType *texture, const IrType *wanted) {
    if (!has_texels_of_words(texture))
        return emit_conversion(emitter, texel, ir_type_with_scalar(emitter->module, wanted, sampled_scalar(texture)),
                               wanted);
    Id pair = COMPUTE(emitter, SpvOpBitcast, vector_type_id(emitter, wanted->scalar, 2), texel);
    return COMPUTE(emitter, SpvOpCompositeConstruct, type_id(emitter, wanted), pair, pair);
}

static Id to_texel(Emitter *emitter, const IrValue *value, const IrType *texture) {
    Id id = value_id(emitter, value);
    if (has_texels_of_words(texture))
        return COMPUTE(emitter, SpvOpBitcast, vector_type_id(emitter, SCALAR_U32, 2 * ir_type_width(value->type)), id);
    return emit_conversion(emitter, id, value->type,
                           ir_type_with_scalar(emitter->module, value->type, sampled_scalar(texture)));
}

static Id emit_read(Emitter *emitter, const IrValue *instruction) {
    const IrValue *handle = instruction->operands[TEXTURE_HANDLE];
    bool is_sparse = instruction->flags & IR_FLAG_SPARSE;
    const IrType *wanted = is_sparse ? instruction->type->fields[0].type : instruction->type;
    Id given_type = vector_type_id(emitter, sampled_scalar(handle->type), ir_type_width(wanted));
    require_format(emitter, handle, SpvCapabilityStorageImageReadWithoutFormat);
    uint32_t first = emitter->operands.count;
    push_read_operands(emitter, instruction);
    if (!is_sparse)
        return from_texel(emitter, compute(emitter, opcodes_of(instruction).plain, given_type, POPPED(emitter, first)),
                          handle->type, wanted);

    require(emitter, SpvCapabilitySparseResidency);
    Id status_type = vector_type_id(emitter, SCALAR_U32, 1);
    Id pair_type = DECLARE(emitter, SpvOpTypeStruct, status_type, given_type);
    Id pair = compute(emitter, opcodes_of(instruction).sparse, pair_type, POPPED(emitter, first));
    Id status = COMPUTE(emitter, SpvOpCompositeExtract, status_type, pair, 0);
    Id texel = from_texel(emitter, COMPUTE(emitter, SpvOpCompositeExtract, given_type, pair, 1), handle->type, wanted);
    return COMPUTE(emitter, SpvOpCompositeConstruct, type_id(emitter, instruction->type), texel, status);
}

static void emit_write(Emitter *emitter, const IrValue *instruction) {
    const IrValue *handle = instruction->operands[0];
    require_format(emitter, handle, SpvCapabilityStorageImageWriteWithoutFormat);
    Id texel = to_texel(emitter, instruction->operands[2], handle->type);
    uint32_t first = emitter->operands.count;
    push_operand(emitter, value_id(emitter, handle));
    push_operand(emitter, operand_id(emitter, instruction, 1));
    push_operand(emitter, texel);
    uint32_t mask_index = emitter->operands.count;
    push_operand(emitter, 0);
    uint32_t mask = push_sharing(emitter, handle, SpvImageOperandsMakeTexelAvailable);
    emitter->operands.items[mask_index] = mask;
    emitter->operands.count -= !mask;
    put(emitter, SECTION_BODY, SpvOpImageWrite, POPPED(emitter, first));
}

static Id emit_size(Emitter *emitter, const IrValue *instruction, Id type) {
    IrResource resource = instruction->operands[0]->type->resource;
    Id image = image_of(emitter, instruction->operands[0]);
    if (resource.shape == SHAPE_BUFFER || resource.flags & (RESOURCE_WRITABLE | RESOURCE_MULTISAMPLED))
        return COMPUTE(emitter, SpvOpImageQuerySize, type, image);
    Id level = ir_is_absent(instruction->operands[1]) ? u32_id(emitter, 0) : operand_id(emitter, instruction, 1);
    return COMPUTE(emitter, SpvOpImageQuerySizeLod, type, image, level);
}

static Id emit_query(Emitter *emitter, const IrValue *instruction) {
    Id type = type_id(emitter, instruction->type);
    require(emitter, SpvCapabilityImageQuery);
    switch (instruction->op) {
    case IR_TEXTURE_SIZE: return emit_size(emitter, instruction, type);
    case IR_TEXTURE_LEVEL_COUNT:
        return COMPUTE(emitter, SpvOpImageQueryLevels, type, image_of(emitter, instruction->operands[0]));
    case IR_TEXTURE_SAMPLE_COUNT:
        return COMPUTE(emitter, SpvOpImageQuerySamples, type, image_of(emitter, instruction->operands[0]));
    default: {
        Id image = sampled_image_of(emitter, instruction);
        return COMPUTE(emitter, SpvOpImageQueryLod, type, image, operand_id(emitter, instruction, TEXTURE_COORDINATE));
    }
    }
}

/* A status that does not come straight from a texture may be a buffer's. */
static Id emit_is_resident(Emitter *emitter, const IrValue *instruction) {
    const IrValue *status = instruction->operands[0];
    Id type = type_id(emitter, instruction->type), code = operand_id(emitter, instruction, 0), is_always = 0;
    if (status->op != IR_EXTRACT || status->operands[0]->op < IR_SAMPLE || status->operands[0]->op > IR_TEXTURE_STORE) {
        Id always = u32_id(emitter, STATUS_ALWAYS_RESIDENT);
        is_always = COMPUTE(emitter, SpvOpIEqual, type, code, always);
    }
    if (status->op == IR_CONSTANT && status->number == STATUS_ALWAYS_RESIDENT)
        return is_always;
    require(emitter, SpvCapabilitySparseResidency);
    Id is_resident = COMPUTE(emitter, SpvOpImageSparseTexelsResident, type, code);
    return is_always ? COMPUTE(emitter, SpvOpLogicalOr, type, is_always, is_resident) : is_resident;
}

Id emit_image_operation(Emitter *emitter, const IrValue *instruction) {
    switch (instruction->op) {
    case IR_SAMPLE:
    case IR_GATHER:
    case IR_TEXTURE_LOAD: return emit_read(emitter, instruction);
    case IR_TEXTURE_STORE: emit_write(emitter, instruction); return 0;
    case IR_IS_RESIDENT: return emit_is_resident(emitter, instruction);
    default: return emit_query(emitter, instruction);
    }
}
