/* Which types convert to which, how well, and the type that two operands meet in. The rules are DXC's. */
#include "front/hlsl/sema/checker.h"
#include "front/hlsl/sema/rules.h"
#include "front/hlsl/sema/slang/slang.h"
#include "front/hlsl/sema/vulkan.h"

static bool is_unsigned(Component component) {
    return scalar_info[component_scalar(component)].class == CLASS_UNSIGNED;
}

static Component common_integer(Component left, Component right) {
    Component wider = component_info[left].rank >= component_info[right].rank ? left : right;
    if (!component_info[wider].rank)
        return COMPONENT_INT;
    if (wider == COMPONENT_PACKED_INT8 || wider == COMPONENT_PACKED_UINT8)
        return COMPONENT_UINT;
    /* Each signed component is listed just before its unsigned one. Even a narrower unsigned operand is catching. */
    return wider + (!is_unsigned(wider) && (is_unsigned(left) || is_unsigned(right)));
}

Component common_component(Component left, Component right) {
    if (left == right)
        return left;
    if (component_is_literal(left) && component_is_literal(right))
        return COMPONENT_LITERAL_FLOAT;
    /* `half` without 16-bit types stays itself only beside what has no width. */
    if ((left == COMPONENT_HALF && component_info[right].rank) ||
        (right == COMPONENT_HALF && component_info[left].rank))
        return left == COMPONENT_DOUBLE || right == COMPONENT_DOUBLE ? COMPONENT_DOUBLE : COMPONENT_FLOAT;
    if (component_is_float(left) && component_is_float(right))
        return component_info[left].rank > component_info[right].rank ? left : right;
    if (component_is_float(left) || component_is_float(right))
        return component_without_literal(component_is_float(left) ? left : right);
    return common_integer(left, right);
}

static bool is_line(const Type *type) {
    return type->rows == 1 || type->columns == 1;
}

/* One scalar spreads and anything narrows to one; otherwise shapes shrink, and a vector and a matrix of one size swap.
 */
static bool can_reshape(const Type *from, const Type *to) {
    if (from->leaf_count == 1 || to->leaf_count == 1)
        return true;
    if (from->kind == to->kind)
        return to->rows <= from->rows && to->columns <= from->columns;
    return is_line(from) && is_line(to) ? to->leaf_count <= from->leaf_count : to->leaf_count == from->leaf_count;
}

const Type *common_shape(const Type *left, const Type *right) {
    const Type *larger = left->leaf_count >= right->leaf_count ? left : right, *smaller = larger == left ? right : left;
    return can_reshape(smaller, larger) ? larger : can_reshape(larger, smaller) ? smaller : NULL;
}

static bool leaves_convert(const Checker *checker, const Type *from, const Type *to, bool must_be_same) {
    if (!must_be_same && !from->holds_object && !to->holds_object && !from->holds_opaque && !to->holds_opaque)
        return true;
    for (uint32_t i = 0; i < to->leaf_count; i++) {
        const Type *source = type_leaf(checker->types, from, i), *target = type_leaf(checker->types, to, i);
        if (source != target && (must_be_same || source->kind >= TYPE_OBJECT || target->kind >= TYPE_OBJECT))
            return false;
    }
    return true;
}

static bool is_aggregate(const Type *type) {
    return type->kind == TYPE_STRUCT || (type->kind == TYPE_ARRAY && type->count);
}

static bool is_named_struct(const Type *type) {
    return type->kind == TYPE_STRUCT && !(type->symbol->declaration && type->symbol->declaration->is_anonymous);
}

static bool can_flatten(const Checker *checker, const Type *from, const Type *to, bool is_explicit) {
    if ((!is_aggregate(from) && !type_is_arithmetic(from) && from->kind != TYPE_OPAQUE) ||
        (!is_aggregate(to) && !type_is_arithmetic(to)) || !to->is_complete)
        return false;
    if (is_explicit)
        return (type_is_arithmetic(from) && from->leaf_count == 1) ||
               (from->leaf_count >= to->leaf_count && leaves_convert(checker, from, to, false));
    bool has_structs = type_without_arrays(from)->kind == TYPE_STRUCT || type_without_arrays(to)->kind == TYPE_STRUCT;
    if (!is_aggregate(from) || !is_aggregate(to) ||
        (is_named_struct(from) && is_named_struct(to) && checker->options->hlsl_version >= HLSL_2021))
        return false;
    return from->leaf_count == to->leaf_count && leaves_convert(checker, from, to, has_structs);
}

bool can_convert(const Checker *checker, const Type *from, const Type *to, bool is_explicit) {
    if (from == to || from->kind == TYPE_ERROR || to->kind == TYPE_ERROR)
        return true;
    if (type_is_arithmetic(from) && type_is_arithmetic(to)) {
        bool is_scoped = from->kind == TYPE_ENUM && from->symbol->declaration->is_scoped && from->is_complete;
        return (is_explicit || (!is_scoped && to->kind != TYPE_ENUM)) && can_reshape(from, to);
    }
    if (to->kind == TYPE_VOID)
        return is_explicit;
    if (can_convert_pointer(from, to, is_explicit))
        return true;
    if (type_is_object(from, BUILTIN_HEAP_ITEM))
        return type_is_object(to, BUILTIN_RESOURCE);
    if (type_is_buffer_view(from))
        return can_convert(checker, from->element, to, is_explicit);
    return type_derives_from(from, to) || can_flatten(checker, from, to, is_explicit);
}

/* The ways in which a conversion can be imperfect, from the mildest. Each has its own digits in a score, so that one
 * worse flaw outweighs any number of milder ones. */
typedef enum Flaw {
    FLAW_LITERAL,
    FLAW_SPREAD,
    FLAW_PROMOTION,
    FLAW_NARROWING_SIGN,
    FLAW_SIGN,
    FLAW_NARROWING_CAST,
    FLAW_CAST,
    FLAW_TRUNCATION
} Flaw;

static Score flaw(Flaw kind) {
    return UINT64_C(1) << (SCORE_DIGIT_BITS * kind);
}

/* For the step between one side's component and the common one. Each narrowing flaw is listed before its widening one.
 */
static Score score_step(Component from, Component to, bool is_widening) {
    bool is_same_class =
        component_is_float(from) == component_is_float(to) && from != COMPONENT_BOOL && to != COMPONENT_BOOL;
    uint32_t from_rank = component_info[from].rank, to_rank = component_info[to].rank;
    if (from == to || (is_same_class && component_is_literal(from) && to_rank >= 16) ||
        (is_widening && from == COMPONENT_HALF && to == COMPONENT_FLOAT))
        return 0;
    /* A minimum precision promotes only within its own signedness, and has no twin of the other. */
    bool is_kin =
        is_same_class && !component_is_literal(from) && (from_rank >= 16 || is_unsigned(from) == is_unsigned(to));
    if (is_kin && is_widening && from_rank < to_rank)
        return flaw(FLAW_PROMOTION);
    return flaw((is_kin && from_rank == to_rank ? FLAW_NARROWING_SIGN : FLAW_NARROWING_CAST) + is_widening);
}

Score score_conversion(const Checker *checker, const Type *from, const Type *to) {
    if (from == to)
        return 0;
    if (!can_convert(checker, from, to, false))
        return NO_MATCH;
    Score score = from->leaf_count < to->leaf_count   ? flaw(FLAW_SPREAD)
                  : from->leaf_count > to->leaf_count ? flaw(FLAW_TRUNCATION)
                                                      : 0;
    if (!type_is_arithmetic(from) || !type_is_arithmetic(to))
        return score + flaw(FLAW_LITERAL);
    Component common = common_component(from->component, to->component);
    score += score_step(from->component, common, true) + score_step(to->component, common, false);
    /* DXC calls these ties ambiguous; preferring the obvious overload accepts all that it accepts. */
    bool is_same_float = from->component == COMPONENT_HALF && to->component == COMPONENT_FLOAT;
    return score + (component_without_literal(from->component) != to->component && !is_same_float) +
           (from->kind != to->kind);
}

/* An operation on literals alone has not been given a type, so it can take the one that is wanted of it. */
static Expression *give_literal_a_type(Checker *checker, Expression *value, Component wanted) {
    Component own = value->type->component;
    bool is_choice = value->kind == EXPRESSION_CONDITIONAL || value->kind == EXPRESSION_SELECT;
    bool only_moves = is_choice || value->kind == EXPRESSION_SWIZZLE || value->kind == EXPRESSION_CONVERT;
    if (!only_moves && value->kind != EXPRESSION_OPERATION && value->kind != EXPRESSION_INTRINSIC)
        return value;
    if (!only_moves &&
        (own == COMPONENT_LITERAL_FLOAT ? !component_is_float(wanted)
                                        : component_info[wanted].rank != 64 || component_is_float(wanted)))
        return value;
    if (value->kind == EXPRESSION_INTRINSIC && wanted == COMPONENT_DOUBLE)
        return value;
    Component component = !only_moves && wanted == COMPONENT_UINT64 ? COMPONENT_INT64 : wanted;
    for (uint32_t i = is_choice; i < value->count; i++) {
        Expression *operand = value->operands[i];
        if (operand && type_is_numeric(operand->type) && operand->type->component == own)
            value->operands[i] =
                convert(checker, operand, type_with_component(checker->types, operand->type, component));
    }
    value->type = type_with_component(checker->types, value->type, component);
    return value;
}

static Expression *convert_literal(Checker *checker, const Expression *literal, const Type *scalar) {
    ScalarKind from = component_scalar(literal->type->component), to = component_scalar(scalar->component);
    return new_literal(checker, scalar, number_convert(from, to, literal->number), literal->location);
}

/* The commonest of conversions, which is always allowed. */
static inline bool is_literal_for_scalar(const Expression *value, const Type *to) {
    return value->kind == EXPRESSION_LITERAL && value->type->kind == TYPE_SCALAR && to->kind == TYPE_SCALAR;
}

static Expression *apply_conversion(Checker *checker, Expression *value, const Type *to) {
    if (value->type == to)
        return value;
    if (is_error(value) || to->kind == TYPE_ERROR)
        return checker->error;
    if (type_is_buffer_view(value->type) && to->kind != TYPE_VOID)
        return apply_conversion(checker, viewed_content(checker, value), to);
    if (!type_is_numeric(to) && type_derives_from(value->type, to))
        return as_base_class(checker, value, to);
    if (type_is_arithmetic(value->type) && type_is_arithmetic(to)) {
        if (value->kind == EXPRESSION_LITERAL) {
            value =
                convert_literal(checker, value, to->leaf_count == 1 ? to : type_scalar(checker->types, to->component));
        } else if (component_is_literal(value->type->component) && !component_is_literal(to->component)) {
            value = give_literal_a_type(checker, value, to->component);
        }
    }
    return value->type == to ? value : new_unary(checker, EXPRESSION_CONVERT, to, value->location, value);
}

Expression *convert_to_other(Checker *checker, Expression *value, const Type *to) {
    const Type *from = value->type;
    Expression *coerced = is_slang(checker) ? coerce(checker, value, to, false) : NULL;
    if (coerced)
        return coerced;
    if (from != to && is_literal_for_scalar(value, to)) {
        vet_conversion(checker, value, to);
        return convert_literal(checker, value, to);
    }
    if (!can_convert(checker, from, to, false))
        return FAIL(checker, value->location, "cannot convert from '%s' to '%s'", name_of(checker, from),
                    name_of(checker, to));
    vet_conversion(checker, value, to);
    return apply_conversion(checker, value, to);
}

/* `(float2)v = ...` writes the first components of v. */
static Expression *leading_components(Checker *checker, Expression *vector, const Type *to) {
    Expression *swizzle = new_unary(checker, EXPRESSION_SWIZZLE, to, vector->location, vector);
    memcpy(swizzle->leaves, (uint8_t[]){0, 1, 2, 3}, sizeof swizzle->leaves);
    swizzle->is_writable = true;
    return swizzle;
}

Expression *regrouped_place(Expression *expression) {
    if (expression->kind != EXPRESSION_CONVERT)
        return expression;
    Expression *place = expression->operands[0];
    const Type *from = place->type, *to = expression->type;
    bool is_regrouped = (is_aggregate(from) || is_aggregate(to)) && from->leaf_count == to->leaf_count &&
                        !from->holds_object && !from->holds_opaque;
    return place->is_writable && is_regrouped ? place : expression;
}

Expression *cast(Checker *checker, Expression *value, const Type *to) {
    const Type *from = value->type;
    Expression *coerced = is_slang(checker) ? coerce(checker, value, to, true) : NULL;
    if (coerced)
        return coerced;
    if (from == to && !is_aggregate(to))
        return value;
    if (is_literal_for_scalar(value, to))
        return convert_literal(checker, value, to);
    if (!can_convert(checker, from, to, true))
        return FAIL(checker, value->location, "cannot cast from '%s' to '%s'", name_of(checker, from),
                    name_of(checker, to));
    if (value->is_writable && from->kind == TYPE_VECTOR && (to->kind == TYPE_VECTOR || to->kind == TYPE_SCALAR) &&
        from->component == to->component && to->columns < from->columns)
        return leading_components(checker, value, to);
    return apply_conversion(
        checker, is_aggregate(to) && value->kind != EXPRESSION_LITERAL ? without_literal(checker, value) : value, to);
}

Component natural_component(const Expression *value) {
    Component component = value->type->component;
    if (component != COMPONENT_LITERAL_INT || value->kind != EXPRESSION_LITERAL)
        return component_without_literal(component);
    int64_t number = (int64_t)value->number;
    return number < INT32_MIN || number > UINT32_MAX ? COMPONENT_INT64
           : number > INT32_MAX                      ? COMPONENT_UINT
                                                     : COMPONENT_INT;
}

Expression *without_literal(Checker *checker, Expression *value) {
    if (!type_is_numeric(value->type) || !component_is_literal(value->type->component))
        return value;
    return apply_conversion(checker, value, type_with_component(checker->types, value->type, natural_component(value)));
}

Expression *convert_to_index(Checker *checker, Expression *value) {
    const Type *type = value->type;
    if (!is_error(value) && (!type_is_arithmetic(type) || type->leaf_count != 1))
        return FAIL(checker, value->location, "an index must be a scalar, not '%s'", name_of(checker, type));
    return apply_conversion(checker, value,
                            type_scalar(checker->types, is_unsigned(type->component) ? COMPONENT_UINT : COMPONENT_INT));
}
