/* The validator's rules for the operations on matrices. Each function gives what is wrong, or NULL. */
#include "ir/linear_algebra.h"
#include "target/dxil/emit/emitter.h"

enum { LAST_PLAIN_LAYOUT = 1, LAST_LAYOUT = 5, BUFFER_ALIGNMENT = 128 };

static const char *matrix_fault(const IrType *matrix, IrAlgebra algebra) {
    uint32_t inner = matrix->use == MATRIX_LEFT ? matrix->column_count : matrix->count;
    if (matrix->scope == MATRIX_OF_THREAD && algebra_needs_group(algebra))
        return "a matrix of one thread does not have this operation";
    if (matrix->use == MATRIX_RESULT)
        return NULL;
    if (matrix->scope == MATRIX_OF_GROUP)
        return inner <= 1024 ? NULL : "the inner dimension of a thread group's matrix can be at most 1024";
    return inner >= 4 && inner <= 128 ? NULL : "the inner dimension of this matrix must be from 4 to 128";
}

static bool is_matrix(const IrType *type, MatrixUse use, uint32_t rows, uint32_t columns, MatrixScope scope) {
    return type->use == use && type->count == rows && type->column_count == columns && type->scope == scope;
}

static const char *product_fault(const IrValue *product) {
    const IrType *left = product->operands[0]->type, *right = product->operands[1]->type;
    const IrType *addend = product->operand_count > 2 ? product->operands[2]->type : product->type;
    uint32_t rows = left->count, columns = right->column_count;
    return left->use == MATRIX_LEFT && is_matrix(right, MATRIX_RIGHT, left->column_count, columns, left->scope) &&
                   is_matrix(product->type, MATRIX_RESULT, rows, columns, left->scope) &&
                   is_matrix(addend, MATRIX_RESULT, rows, columns, left->scope)
               ? NULL
               : "the uses, sizes or scopes of these matrices do not make a product";
}

static const char *conversion_fault(const IrValue *conversion) {
    const IrType *from = conversion->operands[0]->type, *to = conversion->type;
    const IrValue *transposes = conversion->operands[1];
    if (transposes->op != IR_CONSTANT)
        return "whether to transpose must be a constant";
    return is_matrix(to, to->use, transposes->number ? from->column_count : from->count,
                     transposes->number ? from->count : from->column_count, from->scope)
               ? NULL
               : "a conversion keeps a matrix's size and scope";
}

static const char *sum_fault(const IrValue *sum) {
    const IrType *added = sum->operands[1]->type;
    return sum->type == sum->operands[0]->type && added->use != MATRIX_RESULT &&
                   is_matrix(sum->type, MATRIX_RESULT, added->count, added->column_count, added->scope)
               ? NULL
               : "only an A or a B matrix of its own size and scope can be added to an accumulator";
}

/* `place` is the buffer, the offset, the stride, the layout and the alignment. */
static const char *buffer_fault(const IrType *matrix, IrValue *const *place) {
    const IrValue *stride = place[2], *layout = place[3], *alignment = place[4];
    if (layout->op != IR_CONSTANT || layout->number > LAST_LAYOUT)
        return "the layout of a matrix in a buffer must be a constant MatrixLayout";
    if (alignment->op != IR_CONSTANT || !alignment->number || alignment->number % BUFFER_ALIGNMENT)
        return "the alignment of a matrix in a buffer must be a constant multiple of 128";
    if (matrix->scope != MATRIX_OF_THREAD)
        return layout->number > LAST_PLAIN_LAYOUT ? "this matrix's layout must be RowMajor or ColMajor" : NULL;
    if (place[0]->type->resource.flags & RESOURCE_WRITABLE)
        return "a matrix of one thread can be loaded only from a ByteAddressBuffer";
    return layout->number > LAST_PLAIN_LAYOUT && (stride->op != IR_CONSTANT || stride->number)
               ? "an optimal layout needs a stride of 0"
               : NULL;
}

static const char *transform_fault(const IrValue *transform) {
    IrValue *const *operands = transform->operands;
    const IrType *matrix = operands[0]->type, *result = transform->type;
    if (matrix->scope != MATRIX_OF_THREAD || matrix->use != MATRIX_LEFT)
        return "only an A matrix of one thread can multiply a vector";
    if (operands[1]->op != IR_CONSTANT || (scalar_is_float(result->scalar) && !operands[1]->number))
        return "whether the result is signed must be a constant, and true for floats";
    uint64_t encoding = operands[3]->op == IR_CONSTANT ? operands[3]->number : 0;
    if (algebra_scalar_of(encoding) == SCALAR_BOOL)
        return "the vector's interpretation must be a constant ComponentType";
    uint32_t packed = encoding < ENCODING_I8 ? 1 : 32 / scalar_bits(algebra_scalar_of(encoding));
    if (ir_type_width(operands[2]->type) != (matrix->column_count + packed - 1) / packed ||
        ir_type_width(result) != matrix->count)
        return "the lengths of the vectors do not suit the matrix";
    const IrType *bias = transform->operand_count > 4 ? operands[4]->type : result;
    return ir_type_width(bias) == matrix->count && scalar_bits(bias->scalar) == scalar_bits(result->scalar) &&
                   scalar_is_float(bias->scalar) == scalar_is_float(result->scalar)
               ? NULL
               : "the bias must have the type of the result";
}

static const char *operation_fault(const IrValue *instruction) {
    switch (instruction->immediate) {
    case ALGEBRA_MULTIPLY:
    case ALGEBRA_MULTIPLY_ADD: return product_fault(instruction);
    case ALGEBRA_CONVERT: return conversion_fault(instruction);
    case ALGEBRA_ADD: return sum_fault(instruction);
    case ALGEBRA_LOAD: return buffer_fault(instruction->type, instruction->operands);
    case ALGEBRA_STORE: return buffer_fault(instruction->operands[0]->type, instruction->operands + 1);
    case ALGEBRA_TRANSFORM:
    case ALGEBRA_TRANSFORM_ADD: return transform_fault(instruction);
    default: return NULL;
    }
}

void dx_check_algebra(DxEmitter *emitter, const IrValue *instruction) {
    const char *fault = NULL;
    for (uint32_t i = 0; i <= instruction->operand_count && !fault; i++) {
        const IrValue *value = i ? instruction->operands[i - 1] : instruction;
        if (value->type->kind == IR_TYPE_SUBGROUP_MATRIX)
            fault = value->type->scope == MATRIX_OF_THREAD && !ir_is_local(value)
                        ? "this matrix is used before it is assigned"
                        : matrix_fault(value->type, instruction->immediate);
    }
    if (fault || (fault = operation_fault(instruction)))
        report_error(emitter->context, instruction->location, "%s", fault);
}
