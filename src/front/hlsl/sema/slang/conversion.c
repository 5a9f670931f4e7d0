/* Slang's implicit conversions and their costs, which a call adds up over its arguments. */
#include "front/hlsl/sema/slang/parameters.h"

enum {
    COST_SPREAD = 2,
    COST_TO_MATRIX = 10,
    COST_TO_INTERFACE = 50,
    COST_FROM_BOOL = 120,
    COST_PROMOTION = 150,
    COST_TO_WIDER_SIGNED = 200,
    COST_TO_UNSIGNED = 250,
    COST_TO_SIGNED = 300,
    COST_TO_FLOAT = 400,
    COST_TO_HALF = 500,
    COST_LOSSY = 900,
    COST_TRUNCATION = 5000,
    COST_UNWRITABLE = 100000 /* A match of last resort, for the sake of a precise message. */
};

static bool is_unsigned(Component component) {
    return scalar_info[component_scalar(component)].class == CLASS_UNSIGNED;
}

/* C's rule, but nothing is first promoted to int. */
Component slang_common_component(Component left, Component right) {
    uint32_t left_rank = component_info[left].rank, right_rank = component_info[right].rank;
    if (component_is_literal(left) || component_is_literal(right) || component_is_float(left) ||
        component_is_float(right))
        return common_component(left, right);
    return left_rank > right_rank || (left_rank == right_rank && is_unsigned(left)) ? left : right;
}

static Score component_cost(Component from, Component to) {
    uint32_t from_rank = component_info[from].rank, to_rank = component_info[to].rank;
    /* Of two wider types, the nearer is the better. */
    Score promotion = COST_PROMOTION + to_rank / 16;
    if (from == to || component_without_literal(from) == to)
        return 0;
    if (from == COMPONENT_BOOL)
        return to == COMPONENT_INT ? COST_FROM_BOOL : COST_LOSSY;
    if (to == COMPONENT_BOOL || (component_is_float(from) && !component_is_float(to)))
        return COST_LOSSY + 1 + (to != COMPONENT_INT);
    if (component_is_float(to) && !component_is_float(from))
        return to_rank < 32 ? COST_TO_HALF : COST_TO_FLOAT + (to_rank > 32);
    if (to_rank < from_rank)
        return COST_LOSSY + (is_unsigned(from) != is_unsigned(to));
    if (is_unsigned(from) == is_unsigned(to))
        return promotion;
    return is_unsigned(to)       ? COST_TO_UNSIGNED + to_rank / 16
           : to_rank > from_rank ? COST_TO_WIDER_SIGNED
                                 : COST_TO_SIGNED;
}

static Score arithmetic_cost(Checker *checker, const Type *from, const Type *to) {
    const Type *number = type_with_component(checker->types, from, from->component);
    if (!can_convert(checker, number, to, false))
        return NO_MATCH;
    Score shape = to->leaf_count < from->leaf_count ? COST_TRUNCATION
                  : number->kind == to->kind        ? 0
                  : to->kind == TYPE_MATRIX         ? COST_TO_MATRIX
                                                    : COST_SPREAD;
    return shape + component_cost(from->component, to->component) + (from->kind == TYPE_ENUM ? COST_LOSSY : 0);
}

static Call conversion_call(Checker *checker, Expression **value) {
    return (Call){checker->slang->constructor, (*value)->location, NULL, NULL, value, 1};
}

/* The constructor marked `__implicit_conversion` that takes the value. One such conversion does not lead to another. */
static Candidate converting_constructor(Checker *checker, Expression *value, const Type *to) {
    Search search = search_members(checker, to, checker->slang->constructor);
    Call call = conversion_call(checker, &value);
    if (checker->at.is_converting || !search.sets.count)
        return (Candidate){.score = NO_MATCH};
    checker->at.is_converting = true;
    Candidate candidate = choose_candidate(checker, &search, &call);
    checker->at.is_converting = false;
    const Attribute *cost =
        candidate.function ? find_attribute(candidate.function->attributes, ATTRIBUTE_IMPLICIT_CONVERSION) : NULL;
    candidate.score = cost ? candidate.score + (cost->count ? cost->numbers[0] : COST_LOSSY) : NO_MATCH;
    return candidate;
}

/* HLSL takes aggregates apart into scalars, which Slang does only for arrays of numbers. */
static bool converts_as_in_hlsl(Checker *checker, const Type *from, const Type *to) {
    bool has_struct = type_without_arrays(from)->kind == TYPE_STRUCT || type_without_arrays(to)->kind == TYPE_STRUCT;
    return (!has_struct || type_derives_from(from, to) || type_is_buffer_view(from)) &&
           can_convert(checker, from, to, false);
}

Score score_coercion(Checker *checker, const Expression *value, const Type *to) {
    const Type *from = value->type;
    if (from == to || from->kind == TYPE_ERROR || to->kind == TYPE_ERROR)
        return 0;
    if (type_is_arithmetic(from) && type_is_arithmetic(to))
        return arithmetic_cost(checker, from, to);
    if (from->kind == TYPE_BRACES) {
        Attempt attempt = begin_attempt(checker);
        checker->at.user = NULL;
        initialize_from_braces(checker, value, to);
        return end_attempt(checker, &attempt) ? COST_PROMOTION : NO_MATCH;
    }
    if (resource_of_handle(checker, from) == to)
        return COST_PROMOTION;
    if (type_is_interface(to) && conforms(checker, from, to))
        return COST_TO_INTERFACE;
    if (peek_boxed(value)->type == to ||
        (type_is_interface(from) && checker->at.opens_values && conforms(checker, to, from)))
        return COST_LOSSY;
    if (type_is_buffer_pointer(from) && type_is_buffer_pointer(to))
        return to->element->kind == TYPE_VOID ? COST_PROMOTION : NO_MATCH;
    if (from->kind == TYPE_ARRAY && to->kind == TYPE_ARRAY && !to->count)
        return from->element == to->element ? COST_SPREAD : NO_MATCH;
    return converts_as_in_hlsl(checker, from, to) ? COST_TO_INTERFACE
                                                  : converting_constructor(checker, (Expression *)value, to).score;
}

Score score_slang_argument(Checker *checker, const Expression *argument, const Type *parameter, Modifiers direction) {
    Score score = score_coercion(checker, argument, parameter);
    if (score == NO_MATCH || !(direction & MODIFIER(OUT)))
        return score;
    const Type *type = peek_boxed(argument)->type;
    bool converts_back = argument->type == parameter || (type_is_arithmetic(type) && type_is_arithmetic(parameter)) ||
                         type_derives_from(type, parameter) ||
                         (type_is_interface(parameter) && !type_is_interface(type)) ||
                         (parameter->kind == TYPE_ARRAY && type->kind == TYPE_ARRAY) || checker->at.opens_values;
    return !converts_back ? NO_MATCH : peek_boxed(argument)->is_writable ? score : score + COST_UNWRITABLE;
}

static Expression *refuse(Checker *checker, const Expression *value, const Type *to) {
    return FAIL(checker, value->location,
                type_is_interface(to) ? "'%s' does not conform to '%s'" : "cannot convert from '%s' to '%s'",
                name_of(checker, value->type), name_of(checker, to));
}

/* `(S)0` is HLSL's way to say `{}`. */
static Expression *cast_to_struct(Checker *checker, Expression *value, const Type *to) {
    Call call = conversion_call(checker, &value);
    if (value->kind == EXPRESSION_LITERAL && !value->number && value->type->component == COMPONENT_INT &&
        !find_type_member(checker, to, checker->slang->constructor))
        call.count = 0;
    return construct(checker, to, &call);
}

Expression *coerce(Checker *checker, Expression *value, const Type *to, bool is_explicit) {
    const Type *from = value->type;
    if (from == to || from->kind == TYPE_ERROR || to->kind <= TYPE_VOID)
        return NULL;
    if (from->kind == TYPE_BRACES)
        return initialize_from_braces(checker, value, to);
    if (type_is_arithmetic(from) && type_is_arithmetic(to))
        return from->kind == TYPE_ENUM && !is_explicit && to->kind != TYPE_ENUM ? cast(checker, value, to) : NULL;
    if (type_is_buffer_pointer(from) && type_is_buffer_pointer(to) && (is_explicit || to->element->kind == TYPE_VOID))
        return new_unary(checker, EXPRESSION_CONVERT, to, value->location, value);
    if (resource_of_handle(checker, from) == to)
        return through_handle(checker, value);
    if (type_is_interface(to))
        return from->kind != TYPE_VOID && conforms(checker, peek_boxed(value)->type, to)
                   ? box(checker, take_boxed(value), to)
                   : refuse(checker, value, to);
    if (peek_boxed(value)->type == to)
        return take_boxed(value);
    if (type_is_interface(from) && (is_explicit || checker->at.opens_values) && conforms(checker, to, from))
        return unbox(checker, value, to);
    if (converts_as_in_hlsl(checker, from, to))
        return NULL;
    Candidate constructor = converting_constructor(checker, value, to);
    Call call = conversion_call(checker, &value);
    if (constructor.score != NO_MATCH)
        return call_candidate(checker, &constructor, &call);
    if (is_explicit && to->kind == TYPE_STRUCT)
        return cast_to_struct(checker, value, to);
    if (is_explicit && from->kind == TYPE_STRUCT && find_type_member(checker, to, checker->slang->constructor))
        return construct(checker, to, &call);
    return is_explicit && !from->lacks_size ? NULL : refuse(checker, value, to);
}
