/* The folder gives what plain C gives, on random and awkward constants. */
#include "check.h"
#include "ir/builder.h"

#include <math.h>

enum { ROUND_COUNT = 2000 };

static uint32_t random_word(uint64_t *seed) {
    static const uint32_t awkward[] = {0,          1,          31,         0x7FFFFFFF, 0x80000000,
                                       0xFFFFFFFF, 0x3F800000, 0x7F800000, 0x7FC00000};
    return random_below(seed, 3) ? (uint32_t)random_bits(seed) : awkward[random_below(seed, COUNT_OF(awkward))];
}

static uint32_t bits_of(const IrValue *value) {
    CHECK(value->op == IR_CONSTANT);
    return (uint32_t)value->number;
}

static float as_float(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static bool is_float(const IrValue *value, float expected) {
    float actual = as_float(bits_of(value));
    return isnan(expected) ? isnan(actual) : actual == expected && !signbit(actual) == !signbit(expected);
}

static void check_unsigned(IrBuilder *builder, uint32_t x, uint32_t y) {
    IrValue *left = ir_constant_u32(builder->module, x), *right = ir_constant_u32(builder->module, y);
    IrValue *shift = ir_constant_u32(builder->module, y % 32);
    CHECK_EQUAL(bits_of(ir_binary(builder, IR_ADD, left, right)), x + y);
    CHECK_EQUAL(bits_of(ir_binary(builder, IR_MULTIPLY, left, right)), x * y);
    CHECK_EQUAL(bits_of(ir_binary(builder, IR_SHIFT_RIGHT, left, shift)), x >> y % 32);
    CHECK_EQUAL(bits_of(ir_compare(builder, IR_LESS, left, right)), x < y);
    CHECK(is_float(ir_convert(builder, left, SCALAR_F32), (float)x));
    if (y)
        CHECK_EQUAL(bits_of(ir_binary(builder, IR_REMAINDER, left, right)), x % y);
    else
        CHECK_EQUAL(ir_binary(builder, IR_REMAINDER, left, right)->op, IR_REMAINDER);
    IrValue *halves = ir_bitcast(builder, left, ir_type_vector(builder->module, SCALAR_U16, 2));
    CHECK_EQUAL(bits_of(ir_extract(builder, halves, 1)), x >> 16);
}

static void check_signed(IrBuilder *builder, int32_t x, int32_t y) {
    IrValue *left = ir_constant(builder->module, SCALAR_I32, (Number)x);
    IrValue *right = ir_constant(builder->module, SCALAR_I32, (Number)y);
    CHECK_EQUAL((int32_t)bits_of(ir_binary(builder, IR_MAXIMUM, left, right)), x > y ? x : y);
    CHECK_EQUAL(bits_of(ir_compare(builder, IR_GREATER_EQUAL, left, right)), x >= y);
    CHECK_EQUAL(ir_convert(builder, left, SCALAR_U64)->number, (uint64_t)(int64_t)x);
    if (y)
        CHECK_EQUAL(bits_of(ir_binary(builder, IR_DIVIDE, left, right)), (uint32_t)((int64_t)x / y));
}

static void check_floats(IrBuilder *builder, uint32_t x_bits, uint32_t y_bits) {
    IrModule *module = builder->module;
    IrValue *left = ir_constant(module, SCALAR_F32, x_bits), *right = ir_constant(module, SCALAR_F32, y_bits);
    float x = as_float(x_bits), y = as_float(y_bits);
    CHECK(is_float(ir_binary(builder, IR_SUBTRACT, left, right), x - y));
    CHECK(is_float(ir_binary(builder, IR_DIVIDE, left, right), x / y));
    CHECK(is_float(ir_unary(builder, IR_SQRT, left), sqrtf(x)));
    CHECK_EQUAL(bits_of(ir_compare(builder, IR_NOT_EQUAL, left, right)), x != y);
    CHECK_EQUAL(bits_of(ir_convert(builder, left, SCALAR_BOOL)), x != 0);
    IrValue *pair = ir_construct(builder, ir_type_vector(module, SCALAR_F32, 2), (IrValue *[]){left, right});
    volatile float x_squared = x * x, y_squared = y * y; /* Each is rounded before they are added. */
    CHECK(is_float(IR_BUILD(builder, IR_DOT, left->type, 0, pair, pair), x_squared + y_squared));
}

int main(void) {
    static Context context;
    context_initialize(&context);
    if (setjmp(context.unwind))
        return EXIT_FAILURE;
    IrRegion region = {0};
    IrBuilder builder = {.module = ir_module_create(&context), .region = &region};
    uint64_t seed = 1;
    for (uint32_t round = 0; round < ROUND_COUNT; round++) {
        uint32_t x = random_word(&seed), y = random_word(&seed);
        check_unsigned(&builder, x, y);
        check_signed(&builder, (int32_t)x, (int32_t)y);
        check_floats(&builder, x, y);
    }
    context_release(&context);
    return 0;
}
