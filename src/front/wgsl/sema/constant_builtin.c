/* Constant evaluation of the built-in functions. Each step of a formula is rounded, and must be finite. */
#include "front/wgsl/sema/checker.h"

#include <math.h>

enum { MOST_LANES = 128, QUAD_LANES = 4 };

static double real(const Folder *folder, Number number) {
    return number_to_double(folder->scalar, number);
}

static Number add(const Folder *folder, Number left, Number right) {
    return wgsl_fold(folder, NUMBER_ADD, left, right);
}

static Number subtract(const Folder *folder, Number left, Number right) {
    return wgsl_fold(folder, NUMBER_SUBTRACT, left, right);
}

static Number multiply(const Folder *folder, Number left, Number right) {
    return wgsl_fold(folder, NUMBER_MULTIPLY, left, right);
}

static Number exact(const Folder *folder, double value) {
    return number_from_double(folder->scalar, value);
}

static Number argument(const Folder *folder, uint32_t index, uint32_t component) {
    return index < folder->expression->count ? component_of(folder->expression->operands[index], component) : 0;
}

static Number smoothstep(const Folder *folder, Number low, Number high, Number x) {
    Number ratio = wgsl_fold(folder, NUMBER_DIVIDE, subtract(folder, x, low), subtract(folder, high, low));
    double t = real(folder, wgsl_fold(folder, NUMBER_SATURATE, ratio, 0));
    return exact(folder, t * t * (3 - 2 * t));
}

static Number bit_mask(Number count) {
    return count < 32 ? (UINT64_C(1) << count) - 1 : UINT32_MAX;
}

static Number extract_bits(ScalarKind scalar, Number value, Number offset, Number count) {
    Number field = value >> (offset & 63) & bit_mask(count), sign = (bit_mask(count) + 1) >> 1;
    return scalar_is_signed(scalar) ? (field ^ sign) - sign : field;
}

static Number insert_bits(ScalarKind scalar, Number value, Number field, Number offset, Number count) {
    Number mask = bit_mask(count) << (offset & 63);
    return number_from_bits(scalar, (value & ~mask) | (field << (offset & 63) & mask));
}

static Number to_half(const Folder *folder, Number value) {
    return wgsl_convert_number(folder->checker, folder->expression->location, value, SCALAR_F32, SCALAR_F16);
}

static Number unpack_field(const Folder *folder, Number packed, uint32_t index) {
    ScalarKind field = wgsl_builtins[folder->expression->operation].immediate;
    Number bits = number_from_bits(field, packed >> index * scalar_bits(field));
    if (!scalar_is_float(folder->scalar))
        return bits;
    double value = number_to_double(field, bits);
    return wgsl_fold_real(folder, field == SCALAR_F16 ? value : fmax(value / field_maximum(field), -1));
}

static Number pack_field(const Folder *folder, Number value) {
    const BuiltinInfo *info = &wgsl_builtins[folder->expression->operation];
    ScalarKind field = info->immediate;
    if (info->operation != IR_CLAMP)
        return field == SCALAR_F16 ? to_half(folder, value) : value;
    double number = real(folder, value);
    if (scalar_is_float(folder->scalar))
        number = floor(0.5 + field_maximum(field) * fmax(number, -1));
    return number_from_double(field, number);
}

/* One component of a function that works on each alike. */
static Number evaluate_component(const Folder *folder, uint32_t i) {
    Builtin builtin = folder->expression->operation;
    Number x = argument(folder, 0, i), y = argument(folder, 1, i), z = argument(folder, 2, i);
    switch (builtin) {
    case BUILTIN_ACOSH: return wgsl_fold_real(folder, acosh(real(folder, x)));
    case BUILTIN_ASINH: return wgsl_fold_real(folder, asinh(real(folder, x)));
    case BUILTIN_ATANH: return wgsl_fold_real(folder, atanh(real(folder, x)));
    case BUILTIN_CLAMP: return wgsl_fold(folder, NUMBER_MINIMUM, wgsl_fold(folder, NUMBER_MAXIMUM, x, y), z);
    case BUILTIN_DEGREES:
    case BUILTIN_RADIANS: return wgsl_fold_real(folder, real(folder, x) * angle_factor(builtin));
    case BUILTIN_FMA: return add(folder, multiply(folder, x, y), z);
    case BUILTIN_LDEXP:
        return wgsl_fold_real(folder, ldexp(real(folder, x), (int)fmax(fmin((double)(int64_t)y, 4096), -4096)));
    case BUILTIN_MIX:
        return add(folder, multiply(folder, x, subtract(folder, exact(folder, 1), z)), multiply(folder, y, z));
    case BUILTIN_POW:
        if (real(folder, x) < 0 || (real(folder, x) == 0 && real(folder, y) <= 0))
            return wgsl_fold_real(folder, NAN);
        return wgsl_fold(folder, NUMBER_POWER, x, y);
    case BUILTIN_QUANTIZE: return number_convert(SCALAR_F16, SCALAR_F32, to_half(folder, x));
    case BUILTIN_SELECT: return z ? y : x;
    case BUILTIN_SMOOTHSTEP: return smoothstep(folder, x, y, z);
    case BUILTIN_COUNT_LEADING_ZEROS: x = wgsl_fold(folder, NUMBER_REVERSE_BITS, x, 0); /* fall through */
    case BUILTIN_COUNT_TRAILING_ZEROS: return x ? wgsl_fold(folder, NUMBER_LOWEST_BIT, x, 0) : 32;
    case BUILTIN_EXTRACT_BITS: return extract_bits(folder->scalar, x, y, z);
    case BUILTIN_INSERT_BITS: return insert_bits(folder->scalar, x, y, z, argument(folder, 3, 0));
    default:
        if (wgsl_builtins[builtin].traits & TRAIT_UNPACKS)
            return unpack_field(folder, x, i);
        return wgsl_fold(folder, ir_op_info[wgsl_builtins[builtin].operation].folding, x, y);
    }
}

static Number dot_of_arguments(const Folder *folder, uint32_t left, uint32_t right) {
    Expression *const *operands = folder->expression->operands;
    return wgsl_fold_dot(folder, operands[left]->value, operands[right]->value, operands[0]->type->count);
}

/* From the first argument to the second, or to the origin. */
static Number distance(const Folder *folder) {
    uint32_t count = folder->expression->operands[0]->type->count;
    Value difference[4] = {{0}}, vector = {.members = difference};
    for (uint32_t i = 0; i < count; i++)
        difference[i].number = subtract(folder, argument(folder, 0, i), argument(folder, 1, i));
    return count == 1 ? wgsl_fold(folder, NUMBER_ABSOLUTE, difference[0].number, 0)
                      : wgsl_fold(folder, NUMBER_SQRT, wgsl_fold_dot(folder, vector, vector, count), 0);
}

/* Of the columns from `column` on, and the rows whose bits are set. */
static Number determinant(const Folder *folder, uint32_t column, uint32_t rows) {
    if (!rows)
        return exact(folder, 1);
    Value entries = value_member(folder->expression->operands[0]->value, column);
    Number sum = 0;
    for (uint32_t row = 0, taken = 0; row < 4; row++) {
        if (rows >> row & 1) {
            Number minor = determinant(folder, column + 1, rows & ~(1u << row));
            sum =
                (taken++ % 2 ? subtract : add)(folder, sum, multiply(folder, value_member(entries, row).number, minor));
        }
    }
    return sum;
}

static Number refract(const Folder *folder, uint32_t i) {
    Number one = exact(folder, 1), ratio = argument(folder, 2, 0), cosine = dot_of_arguments(folder, 1, 0);
    Number sine_squared = subtract(folder, one, multiply(folder, cosine, cosine));
    Number k = subtract(folder, one, multiply(folder, multiply(folder, ratio, ratio), sine_squared));
    if (real(folder, k) < 0)
        return 0;
    Number scale = add(folder, multiply(folder, ratio, cosine), wgsl_fold(folder, NUMBER_SQRT, k, 0));
    return subtract(folder, multiply(folder, ratio, argument(folder, 0, i)),
                    multiply(folder, scale, argument(folder, 1, i)));
}

static Number bitcast(const Folder *folder, uint32_t i) {
    const Expression *operand = folder->expression->operands[0];
    uint32_t from_bits = scalar_bits(operand->type->scalar), to_bits = scalar_bits(folder->scalar);
    Number bits = 0;
    for (uint32_t bit = 0; bit < to_bits; bit += 16) {
        uint32_t position = i * to_bits + bit;
        bits |= (component_of(operand, position / from_bits) >> position % from_bits & 0xFFFF) << bit;
    }
    return scalar_is_float(folder->scalar) ? wgsl_fold_real(folder, real(folder, bits))
                                           : number_from_bits(folder->scalar, bits);
}

static Number combine_components(const Folder *folder) {
    const Expression *call = folder->expression;
    const BuiltinInfo *info = &wgsl_builtins[call->operation];
    Number result = call->operation == BUILTIN_ALL;
    for (uint32_t i = 0; i < call->operands[0]->type->count; i++) {
        Number x = argument(folder, 0, i);
        if (info->traits & TRAIT_PACKS) {
            uint32_t bits = scalar_bits(info->immediate);
            x = (pack_field(folder, x) & bit_mask(bits)) << i * bits;
        }
        result = call->operation == BUILTIN_ALL ? result & x : result | x;
    }
    return result;
}

static Number dot_packed(const Folder *folder) {
    Number sum = 0;
    for (uint32_t i = 0; i < 4; i++)
        sum += unpack_field(folder, argument(folder, 0, 0), i) * unpack_field(folder, argument(folder, 1, 0), i);
    return sum;
}

/* One component of the result of any function that gives a scalar or a vector. */
static Number evaluate_result(const Folder *folder, uint32_t i) {
    const Expression *call = folder->expression;
    uint32_t next = (i + 1) % 3, last = (i + 2) % 3;
    switch (call->operation) {
    case BUILTIN_ALL:
    case BUILTIN_ANY: return combine_components(folder);
    case BUILTIN_BITCAST: return bitcast(folder, i);
    case BUILTIN_CROSS:
        return subtract(folder, multiply(folder, argument(folder, 0, next), argument(folder, 1, last)),
                        multiply(folder, argument(folder, 0, last), argument(folder, 1, next)));
    case BUILTIN_DETERMINANT: return determinant(folder, 0, (1u << call->operands[0]->type->count) - 1);
    case BUILTIN_DISTANCE:
    case BUILTIN_LENGTH: return distance(folder);
    case BUILTIN_DOT: return dot_of_arguments(folder, 0, 1);
    case BUILTIN_DOT_4_I8:
    case BUILTIN_DOT_4_U8: return dot_packed(folder);
    case BUILTIN_FACE_FORWARD:
        return multiply(folder, argument(folder, 0, i),
                        exact(folder, real(folder, dot_of_arguments(folder, 1, 2)) < 0 ? 1 : -1));
    case BUILTIN_NORMALIZE: return wgsl_fold(folder, NUMBER_DIVIDE, argument(folder, 0, i), distance(folder));
    case BUILTIN_REFLECT: {
        Number scale = multiply(folder, exact(folder, 2), dot_of_arguments(folder, 1, 0));
        return subtract(folder, argument(folder, 0, i), multiply(folder, scale, argument(folder, 1, i)));
    }
    case BUILTIN_REFRACT: return refract(folder, i);
    default:
        return wgsl_builtins[call->operation].traits & TRAIT_PACKS ? combine_components(folder)
                                                                   : evaluate_component(folder, i);
    }
}

/* Component `i` of a member of the result of `transpose`, `frexp` or `modf`. */
static Number evaluate_member(const Folder *folder, uint32_t member, uint32_t i) {
    const Expression *call = folder->expression;
    if (call->operation == BUILTIN_TRANSPOSE)
        return value_member(value_member(call->operands[0]->value, i), member).number;
    double x = real(folder, argument(folder, 0, i));
    if (call->operation == BUILTIN_MODF)
        return exact(folder, member ? trunc(x) : x - trunc(x));
    int exponent;
    double fraction = frexp(x, &exponent);
    return member ? (Number)(int64_t)exponent : exact(folder, fraction);
}

Value wgsl_evaluate_builtin(Checker *checker, const Expression *call) {
    const Type *type = call->type;
    bool packs = wgsl_builtins[call->operation].traits & TRAIT_PACKS;
    Folder folder = {checker, call, (packs ? call->operands[0]->type : type)->scalar};
    Number components[4] = {0};
    if (is_scalar_or_vector(type)) {
        for (uint32_t i = 0; i < type->count; i++)
            components[i] = evaluate_result(&folder, i);
        return wgsl_value_of(checker, components, type->count);
    }
    Value *members = NEW_ARRAY(checker->arena, Value, type->count);
    for (uint32_t member = 0; member < type->count; member++) {
        for (uint32_t i = 0; i < type->element->count; i++)
            components[i] = evaluate_member(&folder, member, i);
        members[member] = wgsl_value_of(checker, components, type->element->count);
    }
    return (Value){.members = members};
}

static bool any_holds(NumberOperation comparison, const Expression *left, const Expression *right) {
    Number holds = false;
    for (uint32_t i = 0; is_constant(left) && is_constant(right) && i < left->type->count && !holds; i++)
        number_apply(comparison, left->type->scalar, component_of(left, i), component_of(right, i), &holds);
    return holds;
}

static const char *check_exponents(const Expression *call) {
    int64_t greatest = call->type->scalar == SCALAR_F16 ? 16 : call->type->scalar == SCALAR_F32 ? 128 : 1024;
    for (uint32_t i = 0; is_constant(call->operands[1]) && i < call->type->count; i++)
        if ((int64_t)component_of(call->operands[1], i) > greatest)
            return "an exponent that is too large for its type";
    return NULL;
}

/* What is wrong with the constants among the arguments, or NULL. */
static const char *find_problem(const Expression *call) {
    Expression *const *operands = call->operands;
    IrOp operation = wgsl_builtins[call->operation].operation;
    if (operation == IR_WAVE_READ_LANE || operation == IR_QUAD_READ_LANE) {
        Number lanes = operation == IR_QUAD_READ_LANE ? QUAD_LANES : MOST_LANES;
        return is_constant(operands[1]) && operands[1]->value.number >= lanes ? "an invocation that cannot exist"
                                                                              : NULL;
    }
    switch (call->operation) {
    case BUILTIN_CLAMP:
        return any_holds(NUMBER_GREATER, operands[1], operands[2]) ? "a lower bound above its upper bound" : NULL;
    case BUILTIN_SMOOTHSTEP: return any_holds(NUMBER_EQUAL, operands[0], operands[1]) ? "equal edges" : NULL;
    case BUILTIN_LDEXP: return check_exponents(call);
    case BUILTIN_EXTRACT_BITS:
    case BUILTIN_INSERT_BITS: {
        const Expression *offset = operands[call->count - 2], *count = operands[call->count - 1];
        bool is_past = is_constant(offset) && is_constant(count) && offset->value.number + count->value.number > 32;
        return is_past ? "an offset and a count that reach past 32 bits" : NULL;
    }
    default: return NULL;
    }
}

void wgsl_check_builtin_constants(Checker *checker, const Expression *call) {
    const char *problem = find_problem(call);
    if (problem)
        wgsl_evaluation_error(checker, call->location, "'%s' is given %s", wgsl_builtins[call->operation].name,
                              problem);
    if (call->operation == BUILTIN_MATRIX_LOAD || call->operation == BUILTIN_MATRIX_STORE)
        wgsl_check_matrix_access(checker, call);
}
