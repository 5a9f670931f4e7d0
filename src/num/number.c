#include "num/number.h"

#include <math.h>
#include <string.h>

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7C00, HALF_NAN = 0x7E00, HALF_FRACTION_BITS = 10, HALF_BIAS = 15 };

static double half_to_double(Number half) {
    int exponent = (int)(half >> HALF_FRACTION_BITS & 31);
    double fraction = (double)(half & 1023), magnitude;
    if (exponent == 31)
        magnitude = fraction != 0 ? NAN : INFINITY;
    else if (exponent == 0)
        magnitude = ldexp(fraction, 1 - HALF_BIAS - HALF_FRACTION_BITS);
    else
        magnitude = ldexp(fraction + 1024, exponent - HALF_BIAS - HALF_FRACTION_BITS);
    return half & HALF_SIGN ? -magnitude : magnitude;
}

static Number half_from_double(double value) {
    Number sign = signbit(value) ? HALF_SIGN : 0;
    double magnitude = fabs(value);
    if (isnan(value))
        return sign | HALF_NAN;
    if (magnitude >= 65520)
        return sign | HALF_INFINITY;
    /* Subnormals share the lowest exponent, and a significand that rounds up carries into the exponent. */
    int exponent = magnitude < 0x1p-14 ? 1 - HALF_BIAS : ilogb(magnitude);
    Number significand = (Number)nearbyint(ldexp(magnitude, HALF_FRACTION_BITS - exponent));
    return sign | (((Number)(exponent + HALF_BIAS - 1) << HALF_FRACTION_BITS) + significand);
}

Number number_from_bits(ScalarKind kind, uint64_t bits) {
    if (kind == SCALAR_BOOL)
        return bits != 0;
    uint64_t sign = UINT64_C(1) << (scalar_bits(kind) - 1);
    bits &= sign | (sign - 1);
    return scalar_is_signed(kind) ? (bits ^ sign) - sign : bits;
}

double number_to_double(ScalarKind kind, Number value) {
    if (!scalar_is_float(kind))
        return scalar_is_signed(kind) ? (double)(int64_t)value : (double)value;
    if (kind == SCALAR_F16)
        return half_to_double(value);
    if (kind == SCALAR_F64) {
        double wide;
        memcpy(&wide, &value, sizeof wide);
        return wide;
    }
    uint32_t bits = (uint32_t)value;
    float single;
    memcpy(&single, &bits, sizeof single);
    return single;
}

static Number integer_from_double(ScalarKind kind, double value) {
    bool is_signed = scalar_is_signed(kind);
    int value_bits = (int)scalar_bits(kind) - is_signed;
    Number largest = UINT64_MAX >> (64 - value_bits);
    double bound = ldexp(1, value_bits);
    if (isnan(value))
        return 0;
    if (value >= bound)
        return largest;
    if (value <= (is_signed ? -bound : 0))
        return is_signed ? ~largest : 0;
    return is_signed ? (Number)(int64_t)value : (Number)value;
}

Number number_from_double(ScalarKind kind, double value) {
    if (kind == SCALAR_BOOL)
        return value != 0;
    if (!scalar_is_float(kind))
        return integer_from_double(kind, value);
    if (kind == SCALAR_F16)
        return half_from_double(value);
    if (kind == SCALAR_F64) {
        Number bits;
        memcpy(&bits, &value, sizeof bits);
        return bits;
    }
    float single = (float)value;
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    return bits;
}

Number number_convert(ScalarKind from, ScalarKind to, Number value) {
    if (!scalar_is_float(from) && !scalar_is_float(to))
        return number_from_bits(to, value);
    if (scalar_is_float(from) && scalar_is_float(to) && scalar_bits(from) == scalar_bits(to))
        return value;
    /* Through a double, a 64-bit integer would be rounded twice. */
    if (!scalar_is_float(from) && scalar_bits(to) == 32)
        return number_from_double(to, scalar_is_signed(from) ? (float)(int64_t)value : (float)value);
    return number_from_double(to, number_to_double(from, value));
}

static double float_sign(double x) {
    return x > 0 ? 1 : x < 0 ? -1 : 0;
}

static double float_fraction(double x) {
    return x - floor(x);
}

static double float_saturate(double x) {
    return x > 1 ? 1 : x > 0 ? x : 0;
}

static double float_inverse_sqrt(double x) {
    return 1 / sqrt(x);
}

/* libc's own four would bring 150 KB of tables. These are within a few units in the last place of a double. */
static double tangent(double x) {
    return sin(x) / cos(x);
}

static double arcsine(double x) {
    return atan2(x, sqrt((1 - x) * (1 + x)));
}

static double arccosine(double x) {
    return atan2(sqrt((1 - x) * (1 + x)), x);
}

static double arctangent(double x) {
    return atan2(x, 1);
}

/* clang-format off */
static double (*const float_functions[NUMBER_ADD])(double) = {
    [NUMBER_ABSOLUTE] = fabs, [NUMBER_SIGN] = float_sign, [NUMBER_FLOOR] = floor, [NUMBER_CEILING] = ceil,
    [NUMBER_TRUNCATE] = trunc, [NUMBER_ROUND] = nearbyint, [NUMBER_FRACTION] = float_fraction,
    [NUMBER_SATURATE] = float_saturate, [NUMBER_SQRT] = sqrt, [NUMBER_INVERSE_SQRT] = float_inverse_sqrt,
    [NUMBER_EXP] = exp, [NUMBER_EXP2] = exp2, [NUMBER_LOG] = log, [NUMBER_LOG2] = log2,
    [NUMBER_SIN] = sin, [NUMBER_COS] = cos, [NUMBER_TAN] = tangent, [NUMBER_ASIN] = arcsine,
    [NUMBER_ACOS] = arccosine, [NUMBER_ATAN] = arctangent,
    [NUMBER_SINH] = sinh, [NUMBER_COSH] = cosh, [NUMBER_TANH] = tanh};
/* clang-format on */

static bool apply_to_floats(NumberOperation operation, double left, double right, double *result) {
    switch (operation) {
    case NUMBER_NEGATE: *result = -left; return true;
    case NUMBER_ADD: *result = left + right; return true;
    case NUMBER_SUBTRACT: *result = left - right; return true;
    case NUMBER_MULTIPLY: *result = left * right; return true;
    case NUMBER_DIVIDE: *result = left / right; return true;
    case NUMBER_REMAINDER: *result = fmod(left, right); return true;
    case NUMBER_MINIMUM: *result = fmin(left, right); return true;
    case NUMBER_MAXIMUM: *result = fmax(left, right); return true;
    case NUMBER_POWER: *result = pow(left, right); return true;
    case NUMBER_ATAN2: *result = atan2(left, right); return true;
    case NUMBER_STEP: *result = right >= left; return true;
    default: break;
    }
    if (operation >= NUMBER_ADD || !float_functions[operation])
        return false;
    *result = float_functions[operation](left);
    return true;
}

static Number apply_to_bits(NumberOperation operation, ScalarKind kind, Number value) {
    uint32_t width = scalar_bits(kind);
    if (operation == NUMBER_HIGHEST_BIT && scalar_is_signed(kind) && (int64_t)value < 0)
        value = ~value;
    Number count = 0, reversed = 0, lowest = UINT64_MAX, highest = UINT64_MAX;
    for (uint32_t bit = 0; bit < width; bit++) {
        if (!(value >> bit & 1))
            continue;
        lowest = count++ ? lowest : bit;
        highest = bit;
        reversed |= UINT64_C(1) << (width - 1 - bit);
    }
    switch (operation) {
    case NUMBER_COUNT_BITS: return count;
    case NUMBER_REVERSE_BITS: return reversed;
    case NUMBER_LOWEST_BIT: return lowest;
    default: return highest;
    }
}

static bool integer_is_less(ScalarKind kind, Number left, Number right) {
    return scalar_is_signed(kind) ? (int64_t)left < (int64_t)right : left < right;
}

static Number divide(ScalarKind kind, Number left, Number right) {
    if (!scalar_is_signed(kind))
        return left / right;
    return right == UINT64_MAX ? 0 - left : (Number)((int64_t)left / (int64_t)right);
}

static bool apply_to_integers(NumberOperation operation, ScalarKind kind, Number left, Number right, Number *result) {
    bool is_negative = integer_is_less(kind, left, 0);
    if ((operation == NUMBER_DIVIDE || operation == NUMBER_REMAINDER) && right == 0)
        return false;
    if ((operation == NUMBER_SHIFT_LEFT || operation == NUMBER_SHIFT_RIGHT) && right >= scalar_bits(kind))
        return false;
    switch (operation) {
    case NUMBER_NEGATE: *result = 0 - left; return true;
    case NUMBER_NOT: *result = kind == SCALAR_BOOL ? !left : ~left; return true;
    case NUMBER_ABSOLUTE: *result = is_negative ? 0 - left : left; return true;
    case NUMBER_SIGN: *result = is_negative ? UINT64_MAX : left != 0; return true;
    case NUMBER_COUNT_BITS:
    case NUMBER_REVERSE_BITS:
    case NUMBER_LOWEST_BIT:
    case NUMBER_HIGHEST_BIT: *result = apply_to_bits(operation, kind, left); return true;
    case NUMBER_ADD: *result = left + right; return true;
    case NUMBER_SUBTRACT: *result = left - right; return true;
    case NUMBER_MULTIPLY: *result = left * right; return true;
    case NUMBER_DIVIDE: *result = divide(kind, left, right); return true;
    case NUMBER_REMAINDER: *result = left - divide(kind, left, right) * right; return true;
    case NUMBER_AND: *result = left & right; return true;
    case NUMBER_OR: *result = left | right; return true;
    case NUMBER_XOR: *result = left ^ right; return true;
    case NUMBER_SHIFT_LEFT: *result = left << right; return true;
    case NUMBER_SHIFT_RIGHT: *result = is_negative ? ~(~left >> right) : left >> right; return true;
    case NUMBER_MINIMUM: *result = integer_is_less(kind, left, right) ? left : right; return true;
    case NUMBER_MAXIMUM: *result = integer_is_less(kind, left, right) ? right : left; return true;
    default: return false;
    }
}

static bool compare(NumberOperation operation, ScalarKind kind, Number left, Number right) {
    double x = number_to_double(kind, left), y = number_to_double(kind, right);
    bool is_float = scalar_is_float(kind);
    bool equal = is_float ? x == y : left == right;
    bool less = is_float ? x < y : integer_is_less(kind, left, right);
    bool greater = is_float ? x > y : !less && !equal;
    switch (operation) {
    case NUMBER_EQUAL: return equal;
    case NUMBER_NOT_EQUAL: return !equal;
    case NUMBER_LESS: return less;
    case NUMBER_LESS_EQUAL: return less || equal;
    case NUMBER_GREATER: return greater;
    case NUMBER_GREATER_EQUAL: return greater || equal;
    case NUMBER_IS_NAN: return isnan(x);
    default: return isinf(x);
    }
}

bool number_apply(NumberOperation operation, ScalarKind kind, Number left, Number right, Number *result) {
    if (operation >= NUMBER_EQUAL) {
        *result = compare(operation, kind, left, right);
        return true;
    }
    if (scalar_is_float(kind)) {
        /* A double has over twice a float's digits, so rounding twice gives the correctly rounded + - * / sqrt. */
        double exact;
        if (!apply_to_floats(operation, number_to_double(kind, left), number_to_double(kind, right), &exact))
            return false;
        *result = number_from_double(kind, exact);
        return true;
    }
    if (!apply_to_integers(operation, kind, left, right, result))
        return false;
    *result = number_from_bits(kind, *result);
    return true;
}

bool number_overflows(NumberOperation operation, Number left, Number right) {
    switch (operation) {
    case NUMBER_ADD: return (~(left ^ right) & (left ^ (left + right))) >> 63;
    case NUMBER_SUBTRACT: return ((left ^ right) & (left ^ (left - right))) >> 63;
    case NUMBER_MULTIPLY:
        if (right == UINT64_MAX)
            return left == UINT64_C(1) << 63;
        return right && divide(SCALAR_I64, left * right, right) != left;
    default: return false;
    }
}
