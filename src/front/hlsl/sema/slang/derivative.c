/* How each function takes part in differentiation, and the signatures of its derivatives. */
#include "front/hlsl/sema/slang/autodiff.h"

static bool has_attribute(const Symbol *function, AttributeKind kind) {
    return find_attribute(function->attributes, kind) != NULL;
}

static bool carries_derivative(Checker *checker, const Symbol *function, const Symbol *value) {
    const Type *written = value != function && value->written_type ? value->written_type : value->type;
    return !(value->modifiers & MODIFIER(NO_DIFF)) && differential_of(checker, written) &&
           differential_of(checker, value->type) &&
           (!value->declaration || is_promised_differentiable(checker, function, value->declaration->type));
}

/* In an interface's own method, `this` is known only to conform. */
static bool has_differentiable_self(Checker *checker, const Symbol *function) {
    const Facet *facet = function->owner->facet;
    bool is_standard = function->owner->module == checker->slang->prelude->module;
    return !has_attribute(function, ATTRIBUTE_NO_DIFF_THIS) &&
           (!facet || !facet->interface || is_standard || differential_of(checker, facet->interface));
}

static uint8_t passing_of(Checker *checker, const Symbol *function, const Symbol *parameter) {
    if (!parameter)
        return PASSING_IN | PASSING_OUT;
    bool has_differential = carries_derivative(checker, function, parameter) &&
                            (parameter != function->function->self || has_differentiable_self(checker, function)) &&
                            !(parameter_is_output(parameter) && is_reference_like(checker, parameter->type));
    return (parameter_is_input(parameter) ? PASSING_IN : 0) | (parameter_is_output(parameter) ? PASSING_OUT : 0) |
           (has_differential ? PASSING_DIFFERENTIAL : 0);
}

Differentiation *differentiation_of(Checker *checker, Symbol *function) {
    Calculus *calculus = calculus_of(checker);
    Differentiation *known = map_get(&calculus->by_function, function->id);
    if (known)
        return known;
    known = NEW(checker->arena, Differentiation);
    known->function = function;
    map_put(checker->arena, &calculus->by_function, function->id, known);
    ARRAY_PUSH(checker->arena, calculus->functions, known);
    uint32_t count = operand_count_of(function->function);
    known->passing = NEW_ARRAY(checker->arena, uint8_t, count);
    for (uint32_t i = 0; i < count; i++)
        known->passing[i] = passing_of(checker, function, parameter_for_operand(function->function, i));
    known->has_differential_result = carries_derivative(checker, function, function);
    return known;
}

/* Signatures. */

static const Type *pair_of(Checker *checker, const Type *type) {
    return standard_type_of(checker, is_reference_like(checker, type) ? "DifferentialPtrPair" : "DifferentialPair",
                            &type, 1);
}

static void add_forward_parameter(Checker *checker, Symbol *derivative, const Symbol *original, unsigned passing) {
    bool is_paired = passing & PASSING_DIFFERENTIAL;
    const Type *type = is_paired ? pair_of(checker, original->type) : original->type;
    Symbol *parameter = add_parameter_to(checker, derivative, original->name ? original->name->text : "", type,
                                         original->modifiers & (MODIFIER(IN) | MODIFIER(OUT) | MODIFIER(NO_DIFF)));
    parameter->initializer = original->initializer;
    if (is_paired && original->initializer && type->kind == TYPE_STRUCT) {
        Expression *members[] = {original->initializer,
                                 zero_of(checker, type->fields.items[1]->type, original->location)};
        parameter->initializer = new_composite(checker, type, members, 2, original->location);
    }
}

static void add_backward_parameter(Checker *checker, Symbol *derivative, const Symbol *original, unsigned passing) {
    const char *name = original->name ? original->name->text : "";
    const Type *type = original->type;
    if (passing & PASSING_DIFFERENTIAL && passing & PASSING_IN)
        add_parameter_to(checker, derivative, name, pair_of(checker, type),
                         is_reference_like(checker, type) ? 0 : MODIFIER(IN) | MODIFIER(OUT));
    else if (passing & (PASSING_DIFFERENTIAL | PASSING_IN))
        add_parameter_to(checker, derivative, name, passing & PASSING_IN ? type : differential_of(checker, type), 0);
}

Symbol *derivative_of(Checker *checker, Symbol *primal, IrDirection direction) {
    Differentiation *known = differentiation_of(checker, primal);
    if (known->derivatives[direction])
        return known->derivatives[direction];
    bool is_forward = direction == DIRECTION_FORWARD;
    const char *name = format_string(checker->arena, "%s_%s", is_forward ? "fwd" : "bwd", primal->name->text);
    const Type *result = !is_forward                      ? void_of(checker)
                         : known->has_differential_result ? pair_of(checker, primal->type)
                                                          : primal->type;
    Symbol *derivative = synthesize_function(checker, intern(checker, name), result, NULL, primal->location);
    derivative->modifiers = primal->modifiers & MODIFIER(NO_DIFF);
    for (uint32_t i = 0; i < operand_count_of(primal->function); i++) {
        const Symbol *original = parameter_for_operand(primal->function, i);
        if (!original)
            original = new_self(checker, primal->function->receiver, true, primal->location);
        (is_forward ? add_forward_parameter : add_backward_parameter)(checker, derivative, original, known->passing[i]);
    }
    if (!is_forward && known->has_differential_result)
        add_parameter_to(checker, derivative, "result", differential_of(checker, primal->type), 0);
    Differentiation *own = differentiation_of(checker, derivative);
    own->primal = primal;
    own->direction = direction;
    /* What its primal's generics did not promise stays plain in derivatives of any order. */
    for (uint32_t i = 0; is_forward && i < operand_count_of(primal->function); i++)
        own->passing[i] = known->passing[i];
    own->has_differential_result = is_forward && known->has_differential_result;
    return known->derivatives[direction] = derivative;
}

/* What derivatives are made of. */

static uint8_t flags_of(const Checker *checker, const Differentiation *known) {
    const Symbol *function = known->function;
    uint8_t hints = (has_attribute(function, ATTRIBUTE_PREFER_RECOMPUTE) ? DERIVATIVES_RECOMPUTE : 0) |
                    (has_attribute(function, ATTRIBUTE_PREFER_CHECKPOINT) ? DERIVATIVES_CHECKPOINT : 0);
    if (has_attribute(function, ATTRIBUTE_TREAT_AS_DIFFERENTIABLE))
        return DERIVATIVES_CONSTANT;
    bool is_written = function->declaration && function->owner->module != checker->slang->prelude->module &&
                      !function->function->closure && !has_attribute(function, ATTRIBUTE_FORCE_INLINE_EARLY);
    if (!is_written || is_marked_differentiable(function, DIRECTION_FORWARD))
        return hints;
    /* As in Slang, a function with only a backward derivative has a forward one of zero. */
    return known->custom[DIRECTION_BACKWARD] ? DERIVATIVES_CONSTANT : known->is_custom ? hints : DERIVATIVES_OPAQUE;
}

static void complete_derivative(Checker *checker, Symbol *derivative);

/* A primal cannot list its custom derivatives among its uses, since they often call it. So a derivative does. */
static void use_customs(Checker *checker, Symbol *derivative, const Differentiation *own) {
    SymbolList pending = {0};
    ARRAY_PUSH(checker->arena, pending, own->primal);
    while (pending.count) {
        Symbol *function = ARRAY_POP(pending);
        Differentiation *known = function->kind == SYMBOL_FUNCTION ? differentiation_of(checker, function) : NULL;
        if (!known || known->last_search == derivative)
            continue;
        known->last_search = derivative;
        known->flags = flags_of(checker, known);
        Symbol *custom = known->custom[own->direction], *substitute = known->custom[CUSTOM_SUBSTITUTE];
        if (custom || substitute)
            ARRAY_PUSH(checker->arena, derivative->uses, custom ? custom : substitute);
        if (!custom && substitute)
            ARRAY_PUSH(checker->arena, pending, substitute);
        if (custom || substitute || known->flags & (DERIVATIVES_OPAQUE | DERIVATIVES_CONSTANT))
            continue;
        if (known->primal)
            complete_derivative(checker, function);
        ARRAY_EACH (i, function->uses)
            ARRAY_PUSH(checker->arena, pending, function->uses.items[i]);
    }
}

static void complete_derivative(Checker *checker, Symbol *derivative) {
    Differentiation *own = differentiation_of(checker, derivative);
    if (own->is_complete)
        return;
    own->is_complete = true;
    ARRAY_PUSH(checker->arena, derivative->uses, own->primal);
    if (++checker->slang->depth > LIMIT_SLANG_DEPTH)
        report_fatal(checker->context, derivative->location, "derivatives are nested more than %d deep",
                     LIMIT_SLANG_DEPTH);
    use_customs(checker, derivative, own);
    checker->slang->depth--;
}

void complete_derivatives(Checker *checker) {
    const Calculus *calculus = checker->program->calculus;
    check_back_references(checker);
    if (!calculus || !calculus->called.count || checker->context->error_count)
        return;
    ARRAY_EACH (i, calculus->called)
        complete_derivative(checker, calculus->called.items[i]);
    record_differentials(checker);
}
