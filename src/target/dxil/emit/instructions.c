/* Chooses who emits each instruction that is neither control nor a jump. */
#include "base/limits.h"
#include "target/dxil/emit/emitter.h"

static LlvmValue **emit_nothing(DxEmitter *emitter, IrValue *instruction) {
    (void)emitter, (void)instruction;
    return NULL;
}

static LlvmValue **refuse(DxEmitter *emitter, IrValue *instruction) {
    const char *name = instruction->op == IR_PRINT ? "printf" : ir_op_info[instruction->op].name;
    report_fatal(emitter->context, instruction->location, "DXIL has no '%s' operation", name);
}

static DxEmit *memory_emitter(const IrValue *instruction) {
    const IrValue *root = ir_pointer_root(instruction->operands[0]);
    if (root->op == IR_BUFFER_POINTER || root->op == IR_BYTE_POINTER)
        return dx_access_buffer;
    if (root->op == IR_NODE_RECORD)
        return dx_access_record;
    if (root->op == IR_TEXEL_POINTER)
        return dx_access_texel;
    if (root->op == IR_GLOBAL && root->global->space == SPACE_STAGE)
        return dx_access_stage;
    return instruction->type->kind == IR_TYPE_RESOURCE ? dx_emit_handle : dx_access_variable;
}

static DxEmit *const emitters[IR_OP_COUNT] = {
    [IR_CALL] = dx_emit_call,
    [IR_VARIABLE] = dx_emit_variable,
    [IR_ACCESS] = emit_nothing,
    [IR_BARRIER] = dx_emit_barrier,
    [IR_CONSTRUCT] = dx_emit_composite,
    [IR_EXTRACT] = dx_emit_composite,
    [IR_INSERT] = dx_emit_composite,
    [IR_SHUFFLE] = dx_emit_composite,
    [IR_BITCAST] = dx_emit_bitcast,
    [IR_DOT] = dx_emit_dot,
    [IR_HEAP_HANDLE] = dx_emit_handle,
    [IR_BUFFER_POINTER] = emit_nothing,
    [IR_BYTE_POINTER] = emit_nothing,
    [IR_TEXEL_POINTER] = emit_nothing,
    [IR_BUFFER_LENGTH] = dx_emit_size,
    [IR_BUFFER_STRIDE] = dx_emit_size,
    [IR_COUNTER_ADD] = dx_emit_counter,
    [IR_SAMPLE] = dx_emit_sample,
    [IR_GATHER] = dx_emit_gather,
    [IR_TEXTURE_LOAD] = dx_emit_texture_load,
    [IR_TEXTURE_LEVEL] = dx_emit_level,
    [IR_TEXTURE_STORE] = dx_emit_texture_store,
    [IR_TEXTURE_SIZE] = dx_emit_size,
    [IR_TEXTURE_LEVEL_COUNT] = dx_emit_size,
    [IR_TEXTURE_SAMPLE_COUNT] = dx_emit_size,
    [IR_SAMPLE_POSITION] = dx_emit_sample_position,
    [IR_IS_RESIDENT] = dx_emit_each,
    [IR_RESIDENCY] = dx_emit_residency,
    [IR_GATHER_RAW] = dx_emit_gather,
    [IR_SAMPLE_STORE] = dx_emit_texture_store,
    [IR_WRITE_FEEDBACK] = dx_emit_feedback,
    [IR_TARGET_SAMPLE_COUNT] = dx_emit_direct,
    [IR_TARGET_SAMPLE_POSITION] = dx_emit_sample_position,
    [IR_DISCARD] = dx_emit_discard,
    [IR_SYSTEM_VALUE] = dx_emit_system_value,
    [IR_EMIT_VERTEX] = dx_emit_stream,
    [IR_END_STRIP] = dx_emit_stream,
    [IR_QUERY_CANDIDATE] = dx_emit_system_value,
    [IR_QUERY_COMMITTED] = dx_emit_system_value,
    [IR_HIT_PROPERTY] = dx_emit_system_value,
    [IR_LINEAR_ALGEBRA] = dx_emit_algebra,
    [IR_DEBUG_BREAK] = dx_emit_direct,
};

static DxEmit *emitter_of(const IrValue *instruction) {
    IrOp op = instruction->op;
    if (emitters[op])
        return emitters[op];
    if (ir_accesses_memory(instruction))
        return memory_emitter(instruction);
    if (op >= IR_WAVE_IS_FIRST_LANE && op <= IR_QUAD_ALL)
        return dx_emit_wave;
    if (op >= IR_HIT_TRACE && op <= IR_REORDER)
        return dx_emit_hit;
    if (op >= IR_NODE_PORT && op <= IR_NODE_FINISH_SHARING)
        return dx_emit_node;
    if (ir_has_trait(instruction, IR_TRAIT_EACH))
        return dx_emit_each;
    if (ir_interpolates(instruction))
        return dx_emit_interpolation;
    bool is_direct =
        ir_has_trait(instruction, IR_TRAIT_ENDS) || (op >= IR_SET_MESH_COUNTS && op <= IR_QUERY_COMMIT_PROCEDURAL);
    return is_direct ? dx_emit_direct : refuse;
}

void dx_emit_instruction(DxEmitter *emitter, IrValue *instruction) {
    if (emitter->code.function->body.count > LIMIT_INSTRUCTIONS)
        report_fatal(emitter->context, instruction->location, "compiling makes more than the limit of %d instructions",
                     LIMIT_INSTRUCTIONS);
    emitter->code.is_fast = !(instruction->flags & IR_FLAG_PRECISE) && !emitter->summary->options->is_ieee_strict;
    emitter->scalars[instruction->id] = emitter_of(instruction)(emitter, instruction);
}
