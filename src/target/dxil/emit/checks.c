/* Refuses, with its place in the source, what the validator would refuse in a finished function. */
#include "target/dxil/emit/emitter.h"

typedef struct Checker {
    DxEmitter *emitter;
    Map counted; /* Groupshared variables. */
    uint64_t shared_size;
    Location last_error; /* One operation on a vector is many instructions. */
} Checker;

static void refuse(Checker *checker, const LlvmValue *instruction, const char *message) {
    if (checker->last_error != instruction->location || !checker->emitter->context->error_count)
        report_error(checker->emitter->context, instruction->location, "%s", message);
    checker->last_error = instruction->location;
}

static void need_model(Checker *checker, const LlvmValue *instruction, uint32_t minor, const char *subject) {
    if (checker->emitter->model < minor)
        refuse(checker, instruction,
               format_string(checker->emitter->arena, "%s needs shader model 6.%u", subject, minor));
}

static void check_call(Checker *checker, const LlvmValue *call) {
    const DxEmitter *emitter = checker->emitter;
    DxOp op = call->code;
    bool has_groups = stage_has_thread_groups(emitter->stage), is_any_stage = emitter->stage == STAGE_NONE;
    need_model(checker, call, dx_op_info[op].minor, "this operation");
    if (call->bits & FLAG(ADVANCED_TEXTURES))
        need_model(checker, call, 7, "a texture offset that is not a constant");
    if (call->bits & FLAG(WRITABLE_MULTISAMPLING))
        need_model(checker, call, 7, "a writable multisampled texture");
    if (call->bits & FLAG(DERIVATIVES) && has_groups)
        need_model(checker, call, 6, "taking derivatives outside a pixel shader");
    if ((op == DX_ATOMIC || op == DX_COMPARE_EXCHANGE) && call->type == emitter->i64)
        need_model(checker, call, 6, "a 64-bit atomic operation");
    if (call->bits & FLAG(GROUP) && !has_groups && !is_any_stage)
        refuse(checker, call, "only shaders with thread groups can wait for their group");
    if (is_any_stage && op != DX_NONE && !dxil_suits_export(dx_op_info[op].number))
        refuse(checker, call, "this operation belongs to one stage, so an exported function cannot have it");
    bool can_trace =
        emitter->stage == STAGE_RAY_GENERATION || emitter->stage == STAGE_CLOSEST_HIT || emitter->stage == STAGE_MISS;
    if (op == DX_NO_HIT && !can_trace && !is_any_stage)
        refuse(checker, call, "only shaders that can trace a ray have hit objects");
    bool is_in_quad = op == DX_QUAD_READ_LANE || op == DX_QUAD_SWAP || op == DX_QUAD_VOTE;
    if (is_in_quad && !has_groups && !is_any_stage && emitter->stage != STAGE_PIXEL)
        refuse(checker, call, "only pixel shaders and those with thread groups have quads");
}

static void check_bounds(Checker *checker, const LlvmValue *pointer) {
    const LlvmType *type = llvm_pointee(pointer->operands[0]);
    for (uint32_t i = 2; i < pointer->operand_count; i++) {
        const LlvmValue *index = pointer->operands[i];
        if (type->kind == LLVM_ARRAY && type->size && index->op == LLVM_NUMBER && index->bits >= type->size)
            refuse(checker, pointer, "the index is outside the array");
        type = type->members[type->kind == LLVM_STRUCT ? index->bits : 0];
    }
}

static void count_shared(Checker *checker, const LlvmValue *instruction, const LlvmValue *operand) {
    DxEmitter *emitter = checker->emitter;
    if (operand->op != LLVM_GLOBAL || operand->type->size != DX_GROUP_SHARED_SPACE ||
        map_get(&checker->counted, (uintptr_t)operand))
        return;
    map_put(emitter->arena, &checker->counted, (uintptr_t)operand, emitter);
    uint32_t limit = emitter->stage == STAGE_MESH ? 28672 : 32768;
    if (emitter->model >= 10 && emitter->entry_point && emitter->entry_point->source->attributes.has_shared_limit)
        limit = emitter->entry_point->source->attributes.shared_limit;
    checker->shared_size += *(const uint32_t *)map_get(&emitter->shared_sizes, (uintptr_t)operand->global);
    if (checker->shared_size > limit)
        refuse(checker, instruction,
               format_string(emitter->arena, "the shader uses more than the %u bytes of groupshared memory that it may",
                             limit));
}

static void check_instruction(Checker *checker, const LlvmValue *instruction) {
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        count_shared(checker, instruction, instruction->operands[i]);
    if (instruction->op == LLVM_CALL) {
        check_call(checker, instruction);
    } else if (instruction->op == LLVM_ELEMENT_POINTER) {
        check_bounds(checker, instruction);
    } else if (instruction->op == LLVM_ATOMIC || instruction->op == LLVM_COMPARE_EXCHANGE) {
        if (instruction->operands[1]->type->size == 64)
            need_model(checker, instruction, 6, "a 64-bit atomic operation");
    }
    /* Only HLSL has a flag for them, which is checked against the model. */
    if (checker->emitter->model < 2 && checker->emitter->summary->options->has_16_bit_types &&
        dx_touches_16_bits(instruction))
        need_model(checker, instruction, 2, "a 16-bit type");
}

uint32_t dx_check_function(DxEmitter *emitter, const LlvmGlobal *function) {
    Checker checker = {.emitter = emitter};
    ARRAY_EACH (i, function->body)
        check_instruction(&checker, function->body.items[i]);
    if (checker.shared_size > emitter->summary->group_shared_size)
        emitter->summary->group_shared_size = (uint32_t)checker.shared_size;
    return (uint32_t)checker.shared_size;
}
