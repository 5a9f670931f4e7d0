/* What a shader asks of the pipeline around it. */
#include "target/spirv/emit/emitter.h"

/* Demoting is what HLSL means, but before Vulkan 1.3 it needs an extension that DXC uses only on request. A loop's
 * continue construct may not end the invocation. */
/* In WGSL an invocation goes on as a helper, so that derivatives after a discard are defined. */
static void emit_discard(Emitter *emitter) {
    if (emitter->version < SPIRV_VERSION(1, 6) && !emitter->continuing_depth &&
        emitter->options->language != LANGUAGE_WGSL &&
        !is_extension_named(emitter->options, "SPV_EXT_demote_to_helper_invocation")) {
        end_block(emitter, SpvOpKill, NULL, 0);
        return;
    }
    require(emitter, SpvCapabilityDemoteToHelperInvocation);
    put(emitter, SECTION_BODY, SpvOpDemoteToHelperInvocation, NULL, 0);
}

static Id emit_derivative(Emitter *emitter, const IrValue *instruction) {
    static const SpvOp opcodes[][2] = {[DERIVATIVE_ANY] = {SpvOpDPdx, SpvOpDPdy},
                                       [DERIVATIVE_COARSE] = {SpvOpDPdxCoarse, SpvOpDPdyCoarse},
                                       [DERIVATIVE_FINE] = {SpvOpDPdxFine, SpvOpDPdyFine}};
    if (instruction->immediate != DERIVATIVE_ANY)
        require(emitter, SpvCapabilityDerivativeControl);
    Id type = type_id(emitter, instruction->type);
    return COMPUTE(emitter, opcodes[instruction->immediate][instruction->op == IR_DERIVATIVE_Y], type,
                   operand_id(emitter, instruction, 0));
}

static Id offset_in_pixels(Emitter *emitter, const IrValue *sixteenths) {
    const IrType *pair = ir_type_vector(emitter->module, SCALAR_F32, 2);
    Id offset = emit_conversion(emitter, value_id(emitter, sixteenths), sixteenths->type, pair);
    Id scale = number_id(emitter, pair, number_from_double(SCALAR_F32, 1.0 / 16));
    return COMPUTE(emitter, SpvOpFMul, type_id(emitter, pair), offset, scale);
}

static Id emit_interpolation(Emitter *emitter, const IrValue *instruction) {
    const IrValue *input = instruction->operands[0]->operands[0];
    if (instruction->op == IR_INPUT_AT_VERTEX)
        return emit_load(emitter, input, operand_id(emitter, instruction, 1));
    if (!scalar_is_float(instruction->type->scalar))
        return emit_load(emitter, input, 0);
    if (scalar_bits(instruction->type->scalar) != 32)
        report_error(emitter->context, instruction->location, "Vulkan can evaluate only attributes of 32 bits");
    require(emitter, SpvCapabilityInterpolationFunction);
    Id type = type_id(emitter, instruction->type), pointer = emit_pointer(emitter, input).id;
    if (instruction->op == IR_INTERPOLATE_AT_CENTROID)
        return GLSL(emitter, type, SpvGlslInterpolateAtCentroid, pointer);
    bool is_at_sample = instruction->op == IR_INTERPOLATE_AT_SAMPLE;
    Id where = is_at_sample ? operand_id(emitter, instruction, 1) : offset_in_pixels(emitter, instruction->operands[1]);
    return GLSL(emitter, type, is_at_sample ? SpvGlslInterpolateAtSample : SpvGlslInterpolateAtOffset, pointer, where);
}

static Id emit_system_value(Emitter *emitter, const IrValue *instruction) {
    if (!emitter->entry_point)
        report_fatal(emitter->context, instruction->location,
                     "an exported function cannot read a system value in SPIR-V");
    if (instruction->immediate == SYSTEM_IS_HELPER_LANE) {
        if (emitter->entry_point->stage != STAGE_PIXEL)
            return number_id(emitter, instruction->type, false);
        require(emitter, SpvCapabilityDemoteToHelperInvocation);
        return compute(emitter, SpvOpIsHelperInvocationEXT, type_id(emitter, instruction->type), NULL, 0);
    }
    const IrGlobal *global = system_value_global(emitter, (SystemValue)instruction->immediate, instruction->type);
    return emit_conversion(emitter, emit_load(emitter, global->pointer, 0), global->field.type, instruction->type);
}

static void emit_stream_operation(Emitter *emitter, const IrValue *instruction, SpvOp op, SpvOp op_with_stream) {
    bool has_several_streams = false;
    ARRAY_EACH (i, emitter->entry_point->stage_globals) {
        const IrGlobal *global = emitter->entry_point->stage_globals.items[i];
        has_several_streams |= global->role == ROLE_STREAM && global->index;
    }
    if (!has_several_streams) {
        put(emitter, SECTION_BODY, op, NULL, 0);
        return;
    }
    require(emitter, SpvCapabilityGeometryStreams);
    PERFORM(emitter, op_with_stream, u32_id(emitter, instruction->operands[0]->global->index));
}

static void emit_nvidia_dispatch(Emitter *emitter, const IrValue *instruction) {
    Id type = vector_type_id(emitter, SCALAR_U32, 1), count = operand_id(emitter, instruction, 0);
    for (uint32_t i = 1; i < 3; i++)
        count = COMPUTE(emitter, SpvOpIMul, type, count, operand_id(emitter, instruction, i));
    PERFORM(emitter, SpvOpStore, count_variable(emitter, SpvBuiltInTaskCountNV)->id, count);
    end_block(emitter, SpvOpReturn, NULL, 0);
}

static void emit_mesh_counts(Emitter *emitter, const IrValue *instruction) {
    for (uint32_t i = 0; emitter->entry_point && i < instruction->operand_count; i++) {
        const StageAttributes *attributes = &emitter->entry_point->attributes;
        const IrValue *count = instruction->operands[i];
        if (count->op == IR_CONSTANT &&
            count->number > (i ? attributes->output_primitives : attributes->output_vertices))
            report_error(emitter->context, instruction->location, "these are more %s than the outputs can hold",
                         i ? "primitives" : "vertices");
    }
    Id primitives = operand_id(emitter, instruction, 1);
    if (uses_nvidia_meshes(emitter->options))
        PERFORM(emitter, SpvOpStore, count_variable(emitter, SpvBuiltInPrimitiveCountNV)->id, primitives);
    else
        PERFORM(emitter, SpvOpSetMeshOutputsEXT, operand_id(emitter, instruction, 0), primitives);
}

static void emit_mesh_dispatch(Emitter *emitter, const IrValue *instruction) {
    const IrValue *source = instruction->operands[3];
    Id payload;
    emit_barrier(emitter, BARRIER_GROUP_MEMORY | BARRIER_WAIT);
    if (source->op == IR_GLOBAL && map_get(&emitter->mesh_payloads, source->global->id)) {
        payload = variable_of(emitter, source->global)->id;
    } else {
        payload = passing_variable(emitter, SpvStorageClassTaskPayloadWorkgroupEXT, source->type->element)->id;
        PERFORM(emitter, SpvOpStore, payload, emit_load(emitter, source, 0));
    }
    uint32_t first = emitter->operands.count;
    for (uint32_t i = 0; i < 3; i++)
        push_operand(emitter, operand_id(emitter, instruction, i));
    push_operand(emitter, payload);
    end_block(emitter, SpvOpEmitMeshTasksEXT, POPPED(emitter, first));
}

static void emit_print(Emitter *emitter, const IrValue *instruction) {
    enum { DEBUG_PRINTF = 1 };
    if (!emitter->print_set) {
        if (emitter->version < SPIRV_VERSION(1, 6))
            require_extension(emitter, "SPV_KHR_non_semantic_info");
        emitter->print_set = new_id(emitter);
        put_with_text(emitter, SECTION_IMPORTS, SpvOpExtInstImport, &emitter->print_set, 1, "NonSemantic.DebugPrintf");
    }
    Id type = type_id(emitter, instruction->type), format = new_id(emitter);
    put_with_text(emitter, SECTION_STRINGS, SpvOpString, &format, 1, instruction->name->text);
    uint32_t first = emitter->operands.count;
    push_operand(emitter, emitter->print_set);
    push_operand(emitter, DEBUG_PRINTF);
    push_operand(emitter, format);
    push_operands_of(emitter, instruction, 0);
    compute(emitter, SpvOpExtInst, type, POPPED(emitter, first));
}

static Id emit_clock(Emitter *emitter, const IrValue *instruction) {
    require(emitter, SpvCapabilityShaderClockKHR);
    Id type = type_id(emitter, instruction->type);
    return COMPUTE(emitter, SpvOpReadClockKHR, type, operand_id(emitter, instruction, 0));
}

Id emit_stage_operation(Emitter *emitter, const IrValue *instruction) {
    switch (instruction->op) {
    case IR_DERIVATIVE_X:
    case IR_DERIVATIVE_Y: return emit_derivative(emitter, instruction);
    case IR_SYSTEM_VALUE: return emit_system_value(emitter, instruction);
    case IR_SET_MESH_COUNTS: emit_mesh_counts(emitter, instruction); return 0;
    case IR_READ_CLOCK: return emit_clock(emitter, instruction);
    case IR_DISCARD: emit_discard(emitter); return 0;
    case IR_EMIT_VERTEX: emit_stream_operation(emitter, instruction, SpvOpEmitVertex, SpvOpEmitStreamVertex); return 0;
    case IR_END_STRIP:
        emit_stream_operation(emitter, instruction, SpvOpEndPrimitive, SpvOpEndStreamPrimitive);
        return 0;
    case IR_DISPATCH_MESH:
        (uses_nvidia_meshes(emitter->options) ? emit_nvidia_dispatch : emit_mesh_dispatch)(emitter, instruction);
        return 0;
    case IR_PRINT: emit_print(emitter, instruction); return 0;
    default: return emit_interpolation(emitter, instruction);
    }
}
