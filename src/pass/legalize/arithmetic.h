/* Compound arithmetic in terms of simple arithmetic, for targets that lack it. */
#ifndef PASS_LEGALIZE_ARITHMETIC_H
#define PASS_LEGALIZE_ARITHMETIC_H

#include "ir/builder.h"

/* The compound operations that a target has, and that expansions may therefore use. */
typedef enum NativeArithmetic {
    NATIVE_DOT = 1 << 0, /* Of up to four floats that are not doubles. */
    NATIVE_MULTIPLY_ADD = 1 << 1,
    NATIVE_SATURATE = 1 << 2,
    NATIVE_INVERSE_SQRT = 1 << 3
} NativeArithmetic;

/* Builds the instruction from operators, comparisons, SELECT, CONVERT, MINIMUM, MAXIMUM, FLOOR, SQRT, EXP2, LOG2, ATAN
 * and the `natives`, so that the result needs no further expansion. Call it from a rewrite's `visit`, for the
 * operations that the target lacks. It knows:
 * - SIGN, CLAMP, ANY, ALL, FRACTION, SATURATE, INVERSE_SQRT, MULTIPLY_ADD, MIX, STEP and SMOOTH_STEP;
 * - EXP, LOG, POWER and ATAN2;
 * - the operations of geometry and of matrices, EXTRACT_DYNAMIC and INSERT_DYNAMIC.
 * Any other instruction comes back as it is. */
IrValue *expand_arithmetic(IrBuilder *builder, IrValue *instruction, unsigned natives);

#endif
