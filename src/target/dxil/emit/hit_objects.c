/* Hit objects, and the reordering of threads by them. */
#include "target/dxil/emit/emitter.h"

static const uint16_t operations[IR_OP_COUNT] = {[IR_HIT_TRACE] = DX_HIT_TRACE,
                                                 [IR_HIT_MISS] = DX_HIT_MISS,
                                                 [IR_HIT_FROM_QUERY] = DX_HIT_FROM_QUERY,
                                                 [IR_HIT_INVOKE] = DX_HIT_INVOKE,
                                                 [IR_HIT_ATTRIBUTES] = DX_HIT_ATTRIBUTES,
                                                 [IR_HIT_WITH_SHADER_INDEX] = DX_HIT_WITH_SHADER_INDEX,
                                                 [IR_HIT_ROOT_CONSTANT] = DX_HIT_ROOT_CONSTANT,
                                                 [IR_REORDER] = DX_REORDER};

/* A payload or a hit's attributes go in and out by their address, which is the last argument. */
LlvmValue **dx_emit_hit(DxEmitter *emitter, IrValue *instruction) {
    IrValue *const *operands = instruction->operands, *last = operands[instruction->operand_count - 1];
    bool has_query = instruction->op == IR_HIT_FROM_QUERY, has_struct = last->type->kind == IR_TYPE_STRUCT;
    DxOp op = has_query && has_struct ? DX_HIT_FROM_QUERY_AND_ATTRIBUTES : operations[instruction->op];
    LlvmValues arguments = {0};
    if (has_query)
        ARRAY_PUSH(emitter->arena, arguments, dx_query_handle(emitter, operands[0]));
    dx_append_scalars(emitter, &arguments, operands + has_query, instruction->operand_count - has_query - has_struct);
    if (!has_struct && op != DX_HIT_ATTRIBUTES)
        return dx_single(emitter, dx_call(emitter, op, NULL, arguments.items, arguments.count));
    const IrType *passed = has_struct ? last->type : instruction->type;
    LlvmValue *address = has_struct ? dx_spill(emitter, passed, dx_scalars(emitter, last))
                                    : llvm_allocate(&emitter->code, dx_shaped_type(emitter, passed));
    ARRAY_PUSH(emitter->arena, arguments, address);
    LlvmValue *hit = dx_call(emitter, op, address->type, arguments.items, arguments.count);
    if (has_query)
        return dx_single(emitter, hit);
    LlvmValue **loaded = dx_load_shaped(emitter, address, passed);
    if (op != DX_HIT_TRACE)
        return loaded;
    LlvmValue **results = dx_new_scalars(emitter, instruction->type);
    results[0] = hit;
    for (uint32_t i = 0; i < dx_contents(emitter, passed)->count; i++)
        results[1 + i] = loaded[i];
    return results;
}
