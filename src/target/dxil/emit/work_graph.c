/* A node's handles and records. */
#include "target/dxil/emit/emitter.h"
#include "target/dxil/records.h"

/* The call that completed some records is kept by their handle. While its scope is open, it has certainly run. */
static void check_handle(DxEmitter *emitter, const LlvmValue *handle) {
    const LlvmValue *completion = map_get(&emitter->completions, (uintptr_t)handle);
    if (completion && emitter->code.open_scopes.items[completion->scope])
        report_error(emitter->context, emitter->code.location, "these records are used after OutputComplete");
    else if (handle->op == LLVM_UNDEFINED)
        report_error(emitter->context, emitter->code.location, "this handle is used before it is assigned");
}

LlvmValue **dx_access_record(DxEmitter *emitter, IrValue *instruction) {
    check_handle(emitter, dx_scalar(emitter, ir_pointer_root(instruction->operands[0])->operands[0]));
    return dx_access_variable(emitter, instruction);
}

/* Each handle that is made says again what it is. */
static LlvmValue *annotated(DxEmitter *emitter, LlvmValue *handle, const IrPort *port) {
    DxilPort described = dxil_describe_port(emitter->module, port);
    bool is_output = handle->type == dx_type(emitter, 'n', NULL);
    LlvmValue *facts =
        llvm_constant(&emitter->llvm, LLVM_AGGREGATE, dx_type(emitter, is_output ? 'I' : 'J', NULL),
                      LLVM_LIST(LlvmValue, dx_i32(emitter, described.flags), dx_i32(emitter, described.size)));
    return DX_CALL(emitter, is_output ? DX_ANNOTATE_OUTPUT : DX_ANNOTATE_RECORDS, NULL, handle, facts);
}

static LlvmValue *record_pointer(DxEmitter *emitter, const IrValue *instruction, LlvmValue *const *arguments) {
    LlvmType *record = dx_shaped_type(emitter, instruction->type->element);
    return dx_call(emitter, DX_RECORD_POINTER, llvm_type(&emitter->llvm, LLVM_POINTER, DX_RECORD_SPACE, record),
                   arguments, 2);
}

LlvmValue **dx_emit_node(DxEmitter *emitter, IrValue *instruction) {
    static const uint16_t operations[IR_OP_COUNT] = {
        [IR_NODE_ELEMENT] = DX_OUTPUT_ELEMENT,       [IR_NODE_IS_VALID] = DX_OUTPUT_IS_VALID,
        [IR_NODE_ALLOCATE] = DX_ALLOCATE_RECORDS,    [IR_NODE_SEND_EMPTY] = DX_SEND_EMPTY,
        [IR_NODE_COMPLETE] = DX_COMPLETE_RECORDS,    [IR_NODE_RECORD_COUNT] = DX_RECORD_COUNT,
        [IR_NODE_FINISH_SHARING] = DX_FINISH_SHARING};
    if (instruction->op == IR_NODE_PORT) {
        DxOp op = instruction->type->count & NODE_INPUT ? DX_INPUT_HANDLE : DX_OUTPUT_HANDLE;
        LlvmValue *handle = DX_CALL(emitter, op, NULL, dx_i32(emitter, (uint32_t)instruction->immediate));
        return dx_single(emitter,
                         annotated(emitter, handle, ir_port_of(emitter->entry_point->source->node, instruction)));
    }
    LlvmValue *arguments[] = {dx_scalar(emitter, instruction->operands[0]),
                              instruction->operand_count > 1 ? dx_index(emitter, instruction->operands[1]) : NULL,
                              dx_bool(emitter, instruction->immediate)};
    if (instruction->op == IR_NODE_RECORD) {
        dx_keep_shape(emitter, instruction, record_pointer(emitter, instruction, arguments));
        return NULL;
    }
    check_handle(emitter, arguments[0]);
    LlvmValue *result = dx_call(emitter, operations[instruction->op], NULL, arguments, COUNT_OF(arguments));
    if (instruction->op == IR_NODE_COMPLETE && arguments[0]->op != LLVM_UNDEFINED)
        map_put(emitter->arena, &emitter->completions, (uintptr_t)arguments[0], result);
    if (instruction->type->kind == IR_TYPE_NODE)
        result = annotated(emitter, result, &(IrPort){.type = instruction->type});
    return dx_single(emitter, result);
}
