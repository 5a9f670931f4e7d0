/* The shader flags, derived from the finished code by the rules that the validator will apply to it. */
#include "target/dxil/emit/emitter.h"

static uint64_t flags_of_type(const LlvmType *type) {
    if (type->kind == LLVM_POINTER)
        return type->size == DX_GROUP_SHARED_SPACE ? FLAG(GROUP) : 0;
    if (type->kind > LLVM_FLOAT)
        return 0;
    return type->size == 16           ? FLAG(LOW_PRECISION)
           : type->size != 64         ? 0
           : type->kind == LLVM_FLOAT ? FLAG(DOUBLES)
                                      : FLAG(INT64);
}

static uint64_t flags_of_types(const LlvmValue *instruction) {
    uint64_t flags = flags_of_type(instruction->type);
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        flags |= flags_of_type(instruction->operands[i]->type);
    return flags;
}

bool dx_touches_16_bits(const LlvmValue *instruction) {
    return flags_of_types(instruction) & FLAG(LOW_PRECISION);
}

static uint64_t flags_of_instruction(const LlvmValue *instruction) {
    uint64_t flags = flags_of_types(instruction);
    uint32_t code = instruction->code;
    switch (instruction->op) {
    case LLVM_EXTRACT_ELEMENT:
    case LLVM_INSERT_ELEMENT: return 0;
    case LLVM_CALL: return code == DX_NONE ? 0 : flags | instruction->bits;
    case LLVM_BINARY: return flags & FLAG(DOUBLES) && code == LLVM_DIVIDE ? flags | FLAG(DOUBLE_EXTENSIONS) : flags;
    case LLVM_CAST:
        return flags & FLAG(DOUBLES) && code >= LLVM_FLOAT_TO_UNSIGNED && code <= LLVM_SIGNED_TO_FLOAT
                   ? flags | FLAG(DOUBLE_EXTENSIONS)
                   : flags;
    case LLVM_ATOMIC:
    case LLVM_COMPARE_EXCHANGE: return flags & FLAG(INT64) ? flags | FLAG(SHARED_ATOMIC64) : flags;
    default: return flags;
    }
}

static uint64_t flags_of_element(const DxilElement *element, Stage stage) {
    bool is_input = element->signature == DXIL_INPUTS, is_tessellation = stage == STAGE_HULL || stage == STAGE_DOMAIN;
    switch (element->semantic) {
    case DXIL_SEMANTIC_RENDER_TARGET_INDEX:
    case DXIL_SEMANTIC_VIEWPORT_INDEX:
        return is_tessellation || stage == (is_input ? STAGE_GEOMETRY : STAGE_VERTEX) ? FLAG(LAYER_FROM_ANY_STAGE) : 0;
    case DXIL_SEMANTIC_SHADING_RATE: return FLAG(SHADING_RATE);
    case DXIL_SEMANTIC_BARYCENTRICS: return FLAG(BARYCENTRICS);
    case DXIL_SEMANTIC_STENCIL_REFERENCE: return FLAG(STENCIL_REFERENCE);
    default: return 0;
    }
}

static uint64_t flags_of_entry_point(const DxilEntryPoint *entry_point, uint64_t flags) {
    Stage stage = entry_point->source->stage;
    for (DxilSignatureKind kind = DXIL_INPUTS; kind <= DXIL_OUTPUTS; kind++)
        ARRAY_EACH (i, entry_point->signatures[kind])
            flags |= flags_of_element(entry_point->signatures[kind].items[i], stage);
    if (flags & FLAG(DERIVATIVES) && (stage == STAGE_MESH || stage == STAGE_AMPLIFICATION))
        flags |= FLAG(MESH_DERIVATIVES);
    return flags;
}

/* The validator's flag for comparing with a bias or gradients is that of the last such sample, comparing or not. */
static bool resets_comparison_flag(DxOp op) {
    return op == DX_SAMPLE || op == DX_SAMPLE_BIAS || op == DX_SAMPLE_GRADIENT || op == DX_COMPARE;
}

void dx_describe_function(DxEmitter *emitter, const LlvmGlobal *function, DxilFunction *description) {
    uint64_t flags = emitter->summary->options->has_16_bit_types ? FLAG(NATIVE_16_BITS) : 0;
    flags |= emitter->summary->options->dxil.all_resources_are_bound ? FLAG(ALL_RESOURCES_BOUND) : 0;
    bool is_called[DX_OP_COUNT] = {0};
    ARRAY_EACH (i, function->body) {
        const LlvmValue *instruction = function->body.items[i];
        flags |= flags_of_instruction(instruction);
        if (instruction->op != LLVM_CALL)
            continue;
        if (resets_comparison_flag(instruction->code))
            flags &= ~FLAG(COMPARE_GRADIENT_OR_BIAS);
        if (instruction->code == DX_NONE)
            ARRAY_PUSH(emitter->arena, description->imports, instruction->operands[0]->global->name);
        else if (!is_called[instruction->code])
            ARRAY_PUSH(emitter->arena, description->operations, dx_op_info[instruction->code].number);
        is_called[instruction->code] = true;
    }
    if (dxil_validator_minor(emitter->summary->options) < 9)
        flags &= ~FLAG(FEEDBACK);
    description->shader_flags =
        description->entry_point ? flags_of_entry_point(description->entry_point, flags) : flags;
}

uint64_t dx_resource_flags(const DxEmitter *emitter) {
    enum { FEW_UAVS = 8 };
    uint64_t flags = 0, uav_count = 0;
    for (DxilResourceClass class = DXIL_SRV; class <= DXIL_UAV; class ++) {
        ARRAY_EACH (i, emitter->summary->resources[class]) {
            const DxilResource *resource = emitter->summary->resources[class].items[i];
            uav_count += class == DXIL_UAV ? resource->count : 0;
            if (resource->kind == DXIL_KIND_RAW_BUFFER || resource->kind == DXIL_KIND_STRUCTURED_BUFFER)
                flags |= FLAG(RAW_BUFFERS);
            if (ir_type_without_arrays(resource->global->field.type)->resource.flags & RESOURCE_RASTERIZER_ORDERED)
                flags |= FLAG(RASTERIZER_ORDER);
        }
    }
    if (uav_count && !emitter->is_library && emitter->stage >= STAGE_VERTEX && emitter->stage <= STAGE_DOMAIN)
        flags |= FLAG(UAVS_AT_EVERY_STAGE);
    return uav_count > FEW_UAVS ? flags | FLAG(MANY_UAVS) : flags;
}
