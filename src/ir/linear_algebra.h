/* The operations of shader model 6.10 on subgroup matrices and long vectors. */
#ifndef IR_LINEAR_ALGEBRA_H
#define IR_LINEAR_ALGEBRA_H

#include "ir/ir.h"

typedef enum IrAlgebra {
#define ALGEBRA(identifier, runner) ALGEBRA_##identifier,
#include "ir/linear_algebra.def"
#undef ALGEBRA
    ALGEBRA_COUNT
} IrAlgebra;

static inline bool algebra_needs_group(IrAlgebra algebra) {
    enum { THREAD, GROUP };
    static const bool needs_group[ALGEBRA_COUNT] = {
#define ALGEBRA(identifier, runner) runner,
#include "ir/linear_algebra.def"
#undef ALGEBRA
    };
    return needs_group[algebra];
}

/* How a matrix's or a vector's components are stored, by DXIL's numbers. */
typedef enum AlgebraEncoding {
    ENCODING_I16 = 2,
    ENCODING_U16,
    ENCODING_I32,
    ENCODING_U32,
    ENCODING_I64,
    ENCODING_U64,
    ENCODING_F16,
    ENCODING_F32,
    ENCODING_F64,
    ENCODING_I8 = 19,
    ENCODING_U8,
    ENCODING_F8_E4M3,
    ENCODING_F8_E5M2,
    ENCODING_BFLOAT16,
    ENCODING_COUNT
} AlgebraEncoding;

/* A float that has no ScalarKind gives the unsigned kind of its width. What is no encoding gives SCALAR_BOOL. */
ScalarKind algebra_scalar_of(uint64_t encoding);
AlgebraEncoding algebra_encoding_of(const IrType *matrix);

#endif
