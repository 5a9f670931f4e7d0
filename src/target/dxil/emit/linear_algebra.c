/* Shader model 6.10's operations on matrices. They alone take and give LLVM's vectors. */
#include "ir/linear_algebra.h"

#include "target/dxil/emit/emitter.h"

LlvmType *dx_matrix_type(DxEmitter *emitter, const IrType *matrix) {
    static const uint8_t scopes[] = {[MATRIX_OF_THREAD] = 0, [MATRIX_OF_WAVE] = 1, [MATRIX_OF_GROUP] = 2};
    LlvmType *type = map_get(&emitter->shaped_types, matrix->id);
    if (type)
        return type;
    LlvmModule *llvm = &emitter->llvm;
    uint32_t facts[] = {algebra_encoding_of(matrix), matrix->count, matrix->column_count, matrix->use,
                        scopes[matrix->scope]};
    type = llvm_struct(llvm,
                       format_string(emitter->arena, DX_MATRIX_PREFIX "C%uM%uN%uU%uS%u", facts[0], facts[1], facts[2],
                                     facts[3], facts[4]),
                       emitter->handle->members, 1);
    map_put(emitter->arena, &emitter->shaped_types, matrix->id, type);
    LlvmNode *nodes[1 + COUNT_OF(facts)] = {
        llvm_constant_node(llvm, llvm_constant(llvm, LLVM_UNDEFINED, type, NULL, 0))};
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        nodes[1 + i] = llvm_constant_node(llvm, dx_i32(emitter, facts[i]));
    ARRAY_PUSH(emitter->arena, emitter->matrix_types, llvm_list_node(llvm, nodes, COUNT_OF(nodes)));
    return type;
}

static LlvmType *vector_type(DxEmitter *emitter, const IrType *type) {
    return llvm_type(&emitter->llvm, LLVM_VECTOR, ir_type_width(type), emitter->scalar_types[type->scalar]);
}

static LlvmValue *join_vector(DxEmitter *emitter, const IrValue *value) {
    LlvmType *type = vector_type(emitter, value->type);
    LlvmValue *vector = llvm_constant(&emitter->llvm, LLVM_UNDEFINED, type, NULL, 0),
              **scalars = dx_scalars(emitter, value);
    for (uint32_t i = 0; i < type->size; i++)
        vector = llvm_share(&emitter->code, LLVM_INSERT_ELEMENT, 0, type,
                            LLVM_LIST(LlvmValue, vector, scalars[i], dx_i32(emitter, i)));
    return vector;
}

LlvmValue **dx_split_vector(DxEmitter *emitter, LlvmValue *vector) {
    LlvmValue **scalars = NEW_ARRAY(emitter->arena, LlvmValue *, vector->type->size);
    for (uint32_t i = 0; i < vector->type->size; i++)
        scalars[i] = llvm_share(&emitter->code, LLVM_EXTRACT_ELEMENT, 0, vector->type->members[0],
                                LLVM_LIST(LlvmValue, vector, dx_i32(emitter, i)));
    return scalars;
}

/* What one layer hands to the next stays whole. */
static LlvmValue *whole_vector(DxEmitter *emitter, const IrValue *value) {
    const LlvmValue *first = dx_scalar(emitter, value);
    return value->op == IR_LINEAR_ALGEBRA && first->op == LLVM_EXTRACT_ELEMENT ? first->operands[0]
                                                                               : join_vector(emitter, value);
}

static LlvmValue *argument_for(DxEmitter *emitter, IrValue *operand, char letter) {
    if (letter == 'V')
        return whole_vector(emitter, operand);
    if (letter != 'g')
        return dx_scalar(emitter, operand);
    LlvmValue *start = dx_first_scalar_pointer(emitter, operand);
    if (start->type->size != DX_GROUP_SHARED_SPACE)
        report_error(emitter->context, emitter->code.location,
                     "a matrix can lie only in groupshared memory or in a byte address buffer");
    return start;
}

LlvmValue **dx_emit_algebra(DxEmitter *emitter, IrValue *instruction) {
    enum { MOST_OPERANDS = 6 };
    DxOp op = DX_MATRIX_MULTIPLY_ADD + instruction->immediate;
    const char *letters = dx_op_info[op].types;
    dx_check_algebra(emitter, instruction);
    LlvmValue *arguments[MOST_OPERANDS];
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        arguments[i] = argument_for(emitter, instruction->operands[i], letters[1 + i]);
    bool is_vector = letters[0] == 'V' || letters[0] == '2';
    LlvmType *result = is_vector           ? vector_type(emitter, instruction->type)
                       : letters[0] == 'v' ? emitter->nothing
                                           : dx_leaf_type(emitter, instruction->type);
    LlvmValue *call = dx_call_as(emitter, op, result, arguments, instruction->operand_count);
    return is_vector ? dx_split_vector(emitter, call) : dx_single(emitter, call);
}
