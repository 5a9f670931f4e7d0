#include "ir/linear_algebra.h"

static const uint8_t scalars[ENCODING_COUNT] = {
    [ENCODING_I16] = SCALAR_I16,    [ENCODING_U16] = SCALAR_U16,     [ENCODING_I32] = SCALAR_I32,
    [ENCODING_U32] = SCALAR_U32,    [ENCODING_I64] = SCALAR_I64,     [ENCODING_U64] = SCALAR_U64,
    [ENCODING_F16] = SCALAR_F16,    [ENCODING_F32] = SCALAR_F32,     [ENCODING_F64] = SCALAR_F64,
    [ENCODING_I8] = SCALAR_I8,      [ENCODING_U8] = SCALAR_U8,       [ENCODING_F8_E4M3] = SCALAR_U8,
    [ENCODING_F8_E5M2] = SCALAR_U8, [ENCODING_BFLOAT16] = SCALAR_U16};

ScalarKind algebra_scalar_of(uint64_t encoding) {
    return encoding < ENCODING_COUNT ? scalars[encoding] : SCALAR_BOOL;
}

AlgebraEncoding algebra_encoding_of(const IrType *matrix) {
    AlgebraEncoding encoding = matrix->encoding;
    while (algebra_scalar_of(encoding) != matrix->scalar && encoding < ENCODING_COUNT)
        encoding++;
    return encoding;
}
