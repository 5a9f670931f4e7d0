/* Abstract values take the type that their context asks for. Nothing else converts by itself. */
#include "front/wgsl/sema/checker.h"

#include <inttypes.h>
#include <math.h>

static bool scalar_converts(ScalarKind from, ScalarKind to) {
    return from == to || (from == ABSTRACT_INT && to != SCALAR_BOOL) || (from == ABSTRACT_FLOAT && scalar_is_float(to));
}

ScalarKind wgsl_common_scalar(ScalarKind left, ScalarKind right) {
    return scalar_converts(left, right) ? right : scalar_converts(right, left) ? left : SCALAR_COUNT;
}

bool wgsl_converts(Checker *checker, const Type *from, const Type *to) {
    return from == to ||
           (from->holds & HOLDS_ABSTRACT && from->kind == to->kind && scalar_converts(from->scalar, to->scalar) &&
            wgsl_with_scalar(checker->types, from, to->scalar) == to);
}

double wgsl_greatest_convertible(ScalarKind from, ScalarKind to) {
    double bound = to == SCALAR_I32 ? 0x1p31 : 0x1p32;
    return from == SCALAR_F16 ? 65504 : from == SCALAR_F32 ? bound - bound * 0x1p-24 : bound - 1;
}

Number wgsl_convert_number(Checker *checker, Location location, Number number, ScalarKind from, ScalarKind to) {
    double real = number_to_double(from, number);
    if (scalar_is_float(from) && scalar_is_integer(to))
        return number_from_double(to, fmin(real, wgsl_greatest_convertible(from, to)));
    Number converted = number_convert(from, to, number);
    bool fits = to == SCALAR_F16   ? fabs(real) <= 65504
                : to == SCALAR_F32 ? fabs(real) <= 0x1.fffffep127
                                   : from != ABSTRACT_INT || !scalar_is_integer(to) || converted == number;
    if (!fits && scalar_is_float(from))
        wgsl_evaluation_error(checker, location, "the value is too large for '%s'", scalar_info[to].name);
    else if (!fits)
        wgsl_evaluation_error(checker, location, "%" PRId64 " is out of the range of '%s'", (int64_t)number,
                              scalar_info[to].name);
    return converted;
}

Value wgsl_convert_value(Checker *checker, Location location, Value value, const Type *from, const Type *to) {
    if (from == to)
        return value;
    if (from->kind == TYPE_SCALAR)
        return (Value){wgsl_convert_number(checker, location, value.number, from->scalar, to->scalar)};
    if (!value.members)
        return value;
    Value *members = arena_allocate(checker->arena, from->count * sizeof *members);
    for (uint32_t i = 0; i < from->count; i++)
        members[i] = wgsl_convert_value(checker, location, value.members[i], member_type(from, i), member_type(to, i));
    return (Value){.members = members};
}

void wgsl_convert(Checker *checker, Expression *expression, const Type *type) {
    if (expression->type == type)
        return;
    if (!wgsl_converts(checker, expression->type, type))
        REFUSE(checker, expression->location, "expected '%s', found '%s'", spelled(checker, type),
               spelled(checker, expression->type));
    expression->value = wgsl_convert_value(checker, expression->location, expression->value, expression->type, type);
    expression->type = type;
}

void wgsl_convert_scalars(Checker *checker, Expression *expression, ScalarKind scalar) {
    if (expression->type->scalar != scalar)
        wgsl_convert(checker, expression, wgsl_with_scalar(checker->types, expression->type, scalar));
}

const Type *wgsl_make_concrete(Checker *checker, Expression *expression) {
    if (expression->type->holds & HOLDS_ABSTRACT)
        wgsl_convert_scalars(checker, expression, expression->type->scalar == ABSTRACT_INT ? SCALAR_I32 : SCALAR_F32);
    return expression->type;
}
