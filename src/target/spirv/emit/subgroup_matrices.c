/* Subgroup matrices, which SPIR-V calls cooperative. */
#include "target/spirv/emit/emitter.h"

static Id emit_component(Emitter *emitter, const IrValue *scalar, const IrType *matrix) {
    const IrType *component = ir_type_scalar(emitter->module, matrix->scalar);
    if (scalar->op == IR_CONSTANT)
        return number_id(emitter, component, number_from_bits(matrix->scalar, scalar->number));
    return emit_conversion(emitter, value_id(emitter, scalar), scalar->type, component);
}

static Id emit_splat(Emitter *emitter, const IrValue *scalar, const IrType *matrix) {
    Id type = type_id(emitter, matrix), component = emit_component(emitter, scalar, matrix);
    return scalar->op == IR_CONSTANT ? DECLARE(emitter, SpvOpConstantComposite, type, component)
                                     : COMPUTE(emitter, SpvOpCompositeConstruct, type, component);
}

static Id emit_transfer(Emitter *emitter, const IrValue *transfer) {
    Pointer start = emit_element_pointer(emitter, transfer->operands[0], operand_id(emitter, transfer, 1));
    Id order = u32_id(emitter, transfer->immediate == ORDER_ROW_MAJOR ? SpvCooperativeMatrixLayoutRowMajorKHR
                                                                      : SpvCooperativeMatrixLayoutColumnMajorKHR);
    Id stride = operand_id(emitter, transfer, 2);
    uint32_t access = memory_access(emitter, start.storage);
    if (transfer->op == IR_SUBGROUP_MATRIX_LOAD)
        return COMPUTE(emitter, SpvOpCooperativeMatrixLoadKHR, type_id(emitter, transfer->type), start.id, order,
                       stride, access);
    PERFORM(emitter, SpvOpCooperativeMatrixStoreKHR, start.id, operand_id(emitter, transfer, 3), order, stride, access);
    return 0;
}

static Id emit_product(Emitter *emitter, const IrValue *product) {
    uint32_t signs = 0;
    if (scalar_is_signed(product->operands[0]->type->scalar))
        signs |= SpvCooperativeMatrixOperandsMatrixASignedComponentsKHR;
    if (scalar_is_signed(product->operands[1]->type->scalar))
        signs |= SpvCooperativeMatrixOperandsMatrixBSignedComponentsKHR;
    if (scalar_is_signed(product->type->scalar))
        signs |= SpvCooperativeMatrixOperandsMatrixCSignedComponentsKHR |
                 SpvCooperativeMatrixOperandsMatrixResultSignedComponentsKHR;
    Id type = type_id(emitter, product->type), left = operand_id(emitter, product, 0),
       right = operand_id(emitter, product, 1);
    Id addend =
        product->operand_count == 3 ? operand_id(emitter, product, 2) : DECLARE(emitter, SpvOpConstantNull, type);
    return COMPUTE(emitter, SpvOpCooperativeMatrixMulAddKHR, type, left, right, addend, signs);
}

static Id emit_with_scalar(Emitter *emitter, const IrValue *instruction) {
    static const SpvOp opcodes[][2] = {{SpvOpIAdd, SpvOpFAdd}, {SpvOpISub, SpvOpFSub}};
    const IrType *type = instruction->type;
    Id matrix = operand_id(emitter, instruction, 0);
    bool scales = instruction->op == IR_SUBGROUP_MATRIX_SCALE;
    Id other = (scales ? emit_component : emit_splat)(emitter, instruction->operands[1], type);
    SpvOp op = scales ? SpvOpMatrixTimesScalar
                      : opcodes[instruction->op == IR_SUBGROUP_MATRIX_SUBTRACT][scalar_is_float(type->scalar)];
    return COMPUTE(emitter, op, type_id(emitter, type), matrix, other);
}

Id emit_subgroup_matrix_operation(Emitter *emitter, const IrValue *instruction) {
    switch (instruction->op) {
    case IR_SUBGROUP_MATRIX_SPLAT: return emit_splat(emitter, instruction->operands[0], instruction->type);
    case IR_SUBGROUP_MATRIX_LOAD:
    case IR_SUBGROUP_MATRIX_STORE: return emit_transfer(emitter, instruction);
    case IR_SUBGROUP_MATRIX_PRODUCT: return emit_product(emitter, instruction);
    default: return emit_with_scalar(emitter, instruction);
    }
}
