/* Ray tracing stages and ray queries. */
#include "target/spirv/emit/emitter.h"

static const struct {
    uint16_t opcode;
    bool is_of_a_hit; /* It asks which: the candidate, or the committed one. */
} properties[SYSTEM_COUNT] = {
    [SYSTEM_RAY_FLAGS] = {SpvOpRayQueryGetRayFlagsKHR, false},
    [SYSTEM_RAY_T_MINIMUM] = {SpvOpRayQueryGetRayTMinKHR, false},
    [SYSTEM_WORLD_RAY_ORIGIN] = {SpvOpRayQueryGetWorldRayOriginKHR, false},
    [SYSTEM_WORLD_RAY_DIRECTION] = {SpvOpRayQueryGetWorldRayDirectionKHR, false},
    [SYSTEM_HIT_IS_OPAQUE] = {SpvOpRayQueryGetIntersectionCandidateAABBOpaqueKHR, false},
    [SYSTEM_RAY_T] = {SpvOpRayQueryGetIntersectionTKHR, true},
    [SYSTEM_OBJECT_RAY_ORIGIN] = {SpvOpRayQueryGetIntersectionObjectRayOriginKHR, true},
    [SYSTEM_OBJECT_RAY_DIRECTION] = {SpvOpRayQueryGetIntersectionObjectRayDirectionKHR, true},
    [SYSTEM_OBJECT_TO_WORLD] = {SpvOpRayQueryGetIntersectionObjectToWorldKHR, true},
    [SYSTEM_WORLD_TO_OBJECT] = {SpvOpRayQueryGetIntersectionWorldToObjectKHR, true},
    [SYSTEM_HIT_INSTANCE_INDEX] = {SpvOpRayQueryGetIntersectionInstanceIdKHR, true},
    [SYSTEM_HIT_INSTANCE_ID] = {SpvOpRayQueryGetIntersectionInstanceCustomIndexKHR, true},
    [SYSTEM_HIT_GEOMETRY_INDEX] = {SpvOpRayQueryGetIntersectionGeometryIndexKHR, true},
    [SYSTEM_HIT_PRIMITIVE_INDEX] = {SpvOpRayQueryGetIntersectionPrimitiveIndexKHR, true},
    [SYSTEM_HIT_TYPE] = {SpvOpRayQueryGetIntersectionTypeKHR, true},
    [SYSTEM_HIT_GROUP_OFFSET] = {SpvOpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, true},
    [SYSTEM_HIT_BARYCENTRICS] = {SpvOpRayQueryGetIntersectionBarycentricsKHR, true},
    [SYSTEM_HIT_IS_FRONT_FACE] = {SpvOpRayQueryGetIntersectionFrontFaceKHR, true},
    [SYSTEM_HIT_CLUSTER_ID] = {SpvOpRayQueryGetIntersectionClusterIdNV, true},
    [SYSTEM_HIT_TRIANGLE_POSITIONS] = {SpvOpRayQueryGetIntersectionTriangleVertexPositionsKHR, true},
};

/* As in DXC, flags that are known only at run time ask for nothing. */
static void require_for_flags(Emitter *emitter, const IrValue *flags) {
    if (flags->op != IR_CONSTANT || uses_nvidia_rays(emitter->options))
        return;
    if (flags->number & (SpvRayFlagsSkipTrianglesKHR | SpvRayFlagsSkipAABBsKHR))
        require(emitter, SpvCapabilityRayTraversalPrimitiveCullingKHR);
    if (flags->number & SpvRayFlagsForceOpacityMicromap2StateEXT)
        require(emitter, SpvCapabilityRayTracingOpacityMicromapEXT);
}

static Id emit_query_operation(Emitter *emitter, const IrValue *instruction) {
    uint32_t first = emitter->operands.count;
    push_operand(emitter, emit_pointer(emitter, instruction->operands[0]).id);
    push_operands_of(emitter, instruction, 1);
    SpvOp op;
    switch (instruction->op) {
    case IR_QUERY_TRACE:
        require_for_flags(emitter, instruction->operands[2]);
        op = SpvOpRayQueryInitializeKHR;
        break;
    case IR_QUERY_PROCEED: op = SpvOpRayQueryProceedKHR; break;
    case IR_QUERY_ABORT: op = SpvOpRayQueryTerminateKHR; break;
    case IR_QUERY_COMMIT_TRIANGLE: op = SpvOpRayQueryConfirmIntersectionKHR; break;
    case IR_QUERY_COMMIT_PROCEDURAL: op = SpvOpRayQueryGenerateIntersectionKHR; break;
    default:
        op = properties[instruction->immediate].opcode;
        if (instruction->immediate == SYSTEM_HIT_CLUSTER_ID)
            require(emitter, SpvCapabilityRayTracingClusterAccelerationStructureNV);
        if (instruction->immediate == SYSTEM_HIT_TRIANGLE_POSITIONS)
            require(emitter, SpvCapabilityRayQueryPositionFetchKHR);
        if (properties[instruction->immediate].is_of_a_hit)
            push_operand(emitter, u32_id(emitter, instruction->op == IR_QUERY_COMMITTED));
    }
    if (instruction->type->kind == IR_TYPE_VOID) {
        put(emitter, SECTION_BODY, op, POPPED(emitter, first));
        return 0;
    }
    Id type = type_id(emitter, instruction->type);
    return compute(emitter, op, type, POPPED(emitter, first));
}

/* Stores the last operand where another shader will find it, and pushes the others. */
static const Variable *pass_last_operand(Emitter *emitter, const IrValue *instruction, SpvStorageClass storage) {
    const IrValue *passed = instruction->operands[instruction->operand_count - 1];
    const Variable *variable = passing_variable(emitter, storage, passed->type);
    if (passed->op != IR_UNDEFINED)
        PERFORM(emitter, SpvOpStore, variable->id, value_id(emitter, passed));
    for (uint32_t i = 0; i + 1 < instruction->operand_count; i++)
        push_operand(emitter, operand_id(emitter, instruction, i));
    return variable;
}

static Id emit_shader_call(Emitter *emitter, const IrValue *instruction, SpvStorageClass storage, SpvOp op,
                           SpvOp nvidia_op) {
    uint32_t first = emitter->operands.count;
    const Variable *variable = pass_last_operand(emitter, instruction, storage);
    bool is_nvidia = uses_nvidia_rays(emitter->options);
    push_operand(emitter, is_nvidia ? u32_id(emitter, variable->location) : variable->id);
    put(emitter, SECTION_BODY, is_nvidia ? nvidia_op : op, POPPED(emitter, first));
    return COMPUTE(emitter, SpvOpLoad, type_id(emitter, instruction->type), variable->id);
}

static Id emit_report(Emitter *emitter, const IrValue *instruction) {
    Id type = type_id(emitter, instruction->type);
    uint32_t first = emitter->operands.count;
    pass_last_operand(emitter, instruction, SpvStorageClassHitAttributeKHR);
    return compute(emitter, SpvOpReportIntersectionKHR, type, POPPED(emitter, first));
}

static Id end_any_hit(Emitter *emitter, SpvOp op, SpvOp nvidia_op) {
    if (uses_nvidia_rays(emitter->options)) {
        put(emitter, SECTION_BODY, nvidia_op, NULL, 0);
        op = SpvOpReturn;
    }
    end_block(emitter, op, NULL, 0);
    return 0;
}

Id emit_ray_operation(Emitter *emitter, const IrValue *instruction) {
    switch (instruction->op) {
    case IR_TRACE_RAY:
        require_for_flags(emitter, instruction->operands[1]);
        return emit_shader_call(emitter, instruction, SpvStorageClassRayPayloadKHR, SpvOpTraceRayKHR, SpvOpTraceNV);
    case IR_CALL_SHADER:
        return emit_shader_call(emitter, instruction, SpvStorageClassCallableDataKHR, SpvOpExecuteCallableKHR,
                                SpvOpExecuteCallableNV);
    case IR_REPORT_HIT: return emit_report(emitter, instruction);
    case IR_IGNORE_HIT: return end_any_hit(emitter, SpvOpIgnoreIntersectionKHR, SpvOpIgnoreIntersectionNV);
    case IR_ACCEPT_HIT_AND_END_SEARCH: return end_any_hit(emitter, SpvOpTerminateRayKHR, SpvOpTerminateRayNV);
    default: return emit_query_operation(emitter, instruction);
    }
}
