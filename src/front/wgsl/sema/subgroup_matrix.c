/* The built-in functions on subgroup matrices. */
#include "front/wgsl/sema/checker.h"

static bool is_matrix(const Type *type, Variety variety) {
    return type->kind == TYPE_SUBGROUP_MATRIX && (!variety || type->variety == variety);
}

/* The array is the first argument, the offset the second, and the stride the last. */
static bool match_access(Checker *checker, Expression *call, const Expression *order, Access access) {
    const Type *pointer = call->operands[0]->type, *array = pointer->element;
    Expression *offset = call->operands[1], *stride = call->operands[call->count - 1];
    call->is_column_major = wgsl_resolve_enumerant(checker, order, PREDECLARED_ORDER);
    return pointer->kind == TYPE_POINTER && pointer->access & access &&
           (pointer->space == ADDRESS_STORAGE || pointer->space == ADDRESS_WORKGROUP) && array->kind == TYPE_ARRAY &&
           is_scalar_or_vector(array->element) && array->scalar != SCALAR_BOOL &&
           is_integer_scalar(wgsl_make_concrete(checker, offset)) &&
           is_integer_scalar(wgsl_make_concrete(checker, stride));
}

/* NULL if they cannot be multiplied into that kind. */
static const Type *product_type(Checker *checker, const Expression *call, ScalarKind scalar) {
    const Type *left = call->operands[0]->type, *right = call->operands[1]->type;
    if (!is_matrix(left, VARIETY_LEFT) || !is_matrix(right, VARIETY_RIGHT) || left->scalar != right->scalar ||
        left->count != right->rows || scalar_is_float(scalar) != scalar_is_float(left->scalar) ||
        scalar_bits(scalar) < scalar_bits(left->scalar))
        return NULL;
    Type product = {.kind = TYPE_SUBGROUP_MATRIX,
                    .scalar = scalar,
                    .variety = VARIETY_RESULT,
                    .count = right->count,
                    .rows = left->rows,
                    .name = "subgroup_matrix_result"};
    return wgsl_intern_type(checker->types, product, call->location);
}

bool wgsl_match_matrix_builtin(Checker *checker, Expression *call, Expression *callee) {
    Expression **operands = call->operands;
    switch (call->operation) {
    case BUILTIN_MATRIX_LOAD:
        wgsl_check_template_count(checker, callee, 2, 2);
        call->type = wgsl_resolve_type(checker, callee->operands[0]);
        return call->count == 3 && is_matrix(call->type, VARIETY_NONE) &&
               match_access(checker, call, callee->operands[1], ACCESS_READ);
    case BUILTIN_MATRIX_STORE:
        wgsl_check_template_count(checker, callee, 1, 1);
        return call->count == 4 && is_matrix(operands[2]->type, VARIETY_NONE) &&
               match_access(checker, call, callee->operands[0], ACCESS_WRITE);
    case BUILTIN_MATRIX_MULTIPLY:
        wgsl_check_template_count(checker, callee, 1, 1);
        return call->count == 2 &&
               (call->type = product_type(checker, call, wgsl_resolve_matrix_component(checker, callee)));
    case BUILTIN_MATRIX_MULTIPLY_ACCUMULATE:
        return call->count == 3 &&
               (call->type = product_type(checker, call, operands[2]->type->scalar)) == operands[2]->type;
    default:
        if (call->count != 2 || !is_matrix(operands[0]->type, VARIETY_NONE))
            return false;
        call->type = operands[0]->type;
        wgsl_convert(checker, operands[1], scalar_of(checker, widened_component(call->type)));
        return true;
    }
}

MatrixExtent wgsl_matrix_extent(const Expression *call) {
    const Type *matrix = call->type ? call->type : call->operands[2]->type;
    uint64_t line_size =
        (uint64_t)(call->is_column_major ? matrix->rows : matrix->count) * scalar_bits(matrix->scalar) / 8;
    uint32_t element_size = stride_of(call->operands[0]->type->element);
    return (MatrixExtent){call->is_column_major ? matrix->count : matrix->rows,
                          (line_size + element_size - 1) / element_size};
}

void wgsl_check_matrix_access(Checker *checker, const Expression *call) {
    const Expression *offset = call->operands[1], *stride = call->operands[call->count - 1];
    MatrixExtent extent = wgsl_matrix_extent(call);
    int64_t first = is_constant(offset) ? (int64_t)offset->value.number : 0;
    int64_t step = (int64_t)(is_constant(stride) ? stride->value.number : extent.line_length);
    uint32_t length = call->operands[0]->type->element->count;
    if (step < (int64_t)extent.line_length)
        wgsl_evaluation_error(checker, stride->location, "the stride is shorter than a %s of the matrix",
                              call->is_column_major ? "column" : "row");
    else if (first < 0 ||
             (length && (double)first + (double)step * (extent.line_count - 1) + (double)extent.line_length > length))
        wgsl_evaluation_error(checker, offset->location, "the matrix reaches outside the array");
}
