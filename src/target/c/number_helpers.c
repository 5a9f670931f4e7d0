/* Arithmetic that C leaves undefined or lacks. A half is a float that holds a half's value. */
#include "target/c/helper.h"

#define UNARY(name, kinds, result) \
    { "cpu_" name, kinds, "static inline $T $N($T a) { return $R(" result "); }" }
#define BINARY(name, kinds, result) \
    { "cpu_" name, kinds, "static inline $T $N($T a, $T b) { return $R(" result "); }" }
#define MATH(name) UNARY(name, FOR_FLOATS, name "$f(a)")

/* clang-format off */
const CHelper c_number_helpers[] = {
    UNARY("negate", FOR_INTEGERS, "0 - ($U)a"),
    UNARY("negate", FOR_FLOATS, "-a"),
    BINARY("add", FOR_INTEGERS, "($U)a + ($U)b"),
    BINARY("add", FOR_FLOATS, "a + b"),
    BINARY("subtract", FOR_INTEGERS, "($U)a - ($U)b"),
    BINARY("subtract", FOR_FLOATS, "a - b"),
    BINARY("multiply", FOR_INTEGERS, "($U)a * ($U)b"),
    BINARY("multiply", FOR_FLOATS, "a * b"),
    BINARY("divide", FOR_SIGNED, "b == 0 ? -1 : b == -1 ? cpu_negate_$S(a) : a / b"),
    BINARY("divide", FOR_UNSIGNED, "b ? a / b : ($T)-1"),
    BINARY("divide", FOR_FLOATS, "a / b"),
    BINARY("remainder", FOR_SIGNED, "b == 0 ? -1 : b == -1 ? 0 : a % b"),
    BINARY("remainder", FOR_UNSIGNED, "b ? a % b : ($T)-1"),
    BINARY("remainder", FOR_FLOATS, "fmod$f(a, b)"),
    UNARY("not", FOR_INTEGERS, "~a"),
    BINARY("and", FOR_BOOL | FOR_INTEGERS, "a & b"),
    BINARY("or", FOR_BOOL | FOR_INTEGERS, "a | b"),
    BINARY("xor", FOR_BOOL | FOR_INTEGERS, "a ^ b"),
    BINARY("shift_left", FOR_INTEGERS, "($U)a << (b & ($B - 1))"),
    BINARY("shift_right", FOR_INTEGERS, "a >> (b & ($B - 1))"),
    BINARY("exchange", FOR_ALL, "b"),
    UNARY("absolute", FOR_INTEGERS, "a < 0 ? 0 - ($U)a : ($U)a"),
    UNARY("absolute", FOR_FLOATS, "fabs$f(a)"),
    BINARY("minimum", FOR_BOOL | FOR_INTEGERS, "a < b ? a : b"),
    BINARY("minimum", FOR_FLOATS, "fmin$f(a, b)"),
    BINARY("maximum", FOR_BOOL | FOR_INTEGERS, "a > b ? a : b"),
    BINARY("maximum", FOR_FLOATS, "fmax$f(a, b)"),
    UNARY("saturate", FOR_FLOATS, "a > 0 ? a < 1 ? a : 1 : 0"),
    UNARY("flush", FOR_FLOAT, "fpclassify(a) == FP_SUBNORMAL ? copysign$f(0, a) : a"),
    UNARY("floor", FOR_FLOATS, "floor$f(a)"),
    UNARY("ceiling", FOR_FLOATS, "ceil$f(a)"),
    UNARY("truncate", FOR_FLOATS, "trunc$f(a)"),
    UNARY("round", FOR_FLOATS, "nearbyint$f(a)"),
    MATH("sqrt"), MATH("exp"), MATH("exp2"), MATH("log"), MATH("log2"), MATH("sin"), MATH("cos"), MATH("tan"),
    MATH("asin"), MATH("acos"), MATH("atan"), MATH("sinh"), MATH("cosh"), MATH("tanh"),
    BINARY("power", FOR_FLOATS, "pow$f(a, b)"),
    BINARY("atan2", FOR_FLOATS, "atan2$f(a, b)"),
    {"cpu_fused_multiply_add", FOR_FLOATS, "static inline $T $N($T a, $T b, $T c) { return $R(fma$f(a, b, c)); }"},
    {"cpu_is_nan", FOR_FLOATS, "static inline bool $N($T a) { return isnan(a); }"},
    {"cpu_is_infinite", FOR_FLOATS, "static inline bool $N($T a) { return isinf(a); }"},
    UNARY("lowest_bit", FOR_INTEGERS, "a ? cpu_count_bits_$S(($T)(~($U)a & (($U)a - 1))) : ($T)-1"),
    {"cpu_to_bits", FOR_BOOL | FOR_INTEGERS, "static inline $W $N($T a) { return ($W)a; }"},
    {"cpu_from_bits", FOR_BOOL | FOR_INTEGERS, "static inline $T $N(uint64_t bits) { return ($T)bits; }"},
    {"cpu_pack_half", FOR_FLOAT, "static inline uint32_t $N(float a) { return cpu_to_bits_f16(a); }"},
    {"cpu_unpack_half", FOR_UNSIGNED, "static inline float $N(uint32_t a) { return cpu_from_bits_f16(a); }"},
    {"cpu_count_bits", FOR_INTEGERS,
     "static inline $T $N($T a) {\n"
     "    $T count = 0;\n"
     "    for ($U bits = ($W)a; bits; bits &= bits - 1)\n"
     "        count++;\n"
     "    return count;\n"
     "}"},
    {"cpu_reverse_bits", FOR_INTEGERS,
     "static inline $T $N($T a) {\n"
     "    $U reversed = 0;\n"
     "    for (int bit = 0; bit < $B; bit++)\n"
     "        reversed = reversed << 1 | (($U)a >> bit & 1);\n"
     "    return ($T)reversed;\n"
     "}"},
    {"cpu_highest_bit", FOR_INTEGERS,
     "static inline $T $N($T a) {\n"
     "    int position = -1;\n"
     "    for ($U bits = ($W)(a < 0 ? ~a : a); bits; bits >>= 1)\n"
     "        position++;\n"
     "    return ($T)position;\n"
     "}"},
    {"cpu_convert", FOR_SIGNED,
     "static inline $T $N(double a) {\n"
     "    return a != a ? 0 : a <= (double)INT$B_MIN ? INT$B_MIN : a >= (double)INT$B_MAX ? INT$B_MAX : ($T)a;\n"
     "}"},
    {"cpu_convert", FOR_UNSIGNED,
     "static inline $T $N(double a) { return a >= (double)UINT$B_MAX ? UINT$B_MAX : a > 0 ? ($T)a : 0; }"},
    {"cpu_to_bits", FOR_FLOAT,
     "static inline $W $N($T a) {\n"
     "    $W bits;\n"
     "    memcpy(&bits, &a, sizeof bits);\n"
     "    return bits;\n"
     "}"},
    {"cpu_from_bits", FOR_FLOAT,
     "static inline $T $N(uint64_t bits) {\n"
     "    $T a;\n"
     "    memcpy(&a, &($W){($W)bits}, sizeof a);\n"
     "    return a;\n"
     "}"},
    {"cpu_round_half", 0,
     "static inline float cpu_round_half(double a) {\n"
     "    if (!(fabs(a) < 65520))\n"
     "        return (float)(a * INFINITY);\n"
     "    int exponent;\n"
     "    frexp(a, &exponent);\n"
     "    double unit = ldexp(1, (exponent < -13 ? -13 : exponent) - 11);\n"
     "    return (float)(nearbyint(a / unit) * unit);\n"
     "}"},
    {"cpu_to_bits", FOR_HALF,
     "static inline uint16_t $N(float a) {\n"
     "    uint32_t bits = cpu_to_bits_f32(a != a ? a : cpu_round_half(a)), magnitude = bits & 0x7FFFFFFF;\n"
     "    if (a != a)\n"
     "        magnitude = 0x7C00 | (bits & 0x7FE000 ? bits >> 13 & 0x3FF : 0x200);\n"
     "    else if (magnitude < 0x38800000)\n"
     "        magnitude = (uint32_t)(cpu_from_bits_f32(magnitude) * 0x1p24f);\n"
     "    else\n"
     "        magnitude = magnitude == 0x7F800000 ? 0x7C00 : (magnitude - 0x38000000) >> 13;\n"
     "    return (uint16_t)((bits >> 16 & 0x8000) | magnitude);\n"
     "}"},
    {"cpu_from_bits", FOR_HALF,
     "static inline float $N(uint64_t bits) {\n"
     "    uint32_t magnitude = bits & 0x7FFF;\n"
     "    if (magnitude < 0x400)\n"
     "        magnitude = cpu_to_bits_f32((float)magnitude * 0x1p-24f);\n"
     "    else\n"
     "        magnitude = (magnitude << 13) + (magnitude < 0x7C00 ? 0x38000000 : 0x70000000);\n"
     "    return cpu_from_bits_f32((bits & 0x8000) << 16 | magnitude);\n"
     "}"},
    {0}};
/* clang-format on */
