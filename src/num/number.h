/* Arithmetic on constants. Checkers and the folder share it, so that their results agree with each other. */
#ifndef NUM_NUMBER_H
#define NUM_NUMBER_H

#include "num/scalar.h"

/* A value of a kind that its holder knows: a bool is 0 or 1, an integer is sign- or zero-extended, and a float is its
 * own IEEE encoding in the low bits. */
typedef uint64_t Number;

/* clang-format off */
typedef enum NumberOperation {
    NUMBER_NONE,
    /* One operand. */
    NUMBER_NEGATE, NUMBER_NOT, NUMBER_ABSOLUTE, NUMBER_COUNT_BITS, NUMBER_REVERSE_BITS, NUMBER_LOWEST_BIT,
    NUMBER_HIGHEST_BIT, NUMBER_SIGN, NUMBER_FLOOR, NUMBER_CEILING, NUMBER_TRUNCATE, NUMBER_ROUND, NUMBER_FRACTION,
    NUMBER_SATURATE, NUMBER_SQRT, NUMBER_INVERSE_SQRT, NUMBER_EXP, NUMBER_EXP2, NUMBER_LOG, NUMBER_LOG2, NUMBER_SIN,
    NUMBER_COS, NUMBER_TAN, NUMBER_ASIN, NUMBER_ACOS, NUMBER_ATAN, NUMBER_SINH, NUMBER_COSH, NUMBER_TANH,
    /* Two operands. */
    NUMBER_ADD, NUMBER_SUBTRACT, NUMBER_MULTIPLY, NUMBER_DIVIDE, NUMBER_REMAINDER, NUMBER_AND, NUMBER_OR, NUMBER_XOR,
    NUMBER_SHIFT_LEFT, NUMBER_SHIFT_RIGHT, NUMBER_MINIMUM, NUMBER_MAXIMUM, NUMBER_POWER, NUMBER_ATAN2, NUMBER_STEP,
    /* These give a bool. */
    NUMBER_EQUAL, NUMBER_NOT_EQUAL, NUMBER_LESS, NUMBER_LESS_EQUAL, NUMBER_GREATER, NUMBER_GREATER_EQUAL,
    NUMBER_IS_NAN, NUMBER_IS_INFINITE
} NumberOperation;
/* clang-format on */

/* Gives what the IR operation of the same name gives; integers wrap. Returns false where that is undefined (division
 * by zero, a shift past the width) or the operation does not apply to the kind. */
bool number_apply(NumberOperation operation, ScalarKind kind, Number left, Number right, Number *result);

/* Whether the sum, difference or product of two i64s is no i64. */
bool number_overflows(NumberOperation operation, Number left, Number right);

/* The kind's value that has these low bits. */
Number number_from_bits(ScalarKind kind, uint64_t bits);

/* Floats round to nearest even. A float becomes an integer by truncation, and saturates. */
Number number_convert(ScalarKind from, ScalarKind to, Number value);
Number number_from_double(ScalarKind kind, double value);
double number_to_double(ScalarKind kind, Number value);

#endif
