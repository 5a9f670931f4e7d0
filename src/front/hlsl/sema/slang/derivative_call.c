/* `fwd_diff(f)(...)` and `bwd_diff(f)(...)`: the derivatives of f's overloads compete for the call. */
#include "front/hlsl/sema/slang/autodiff.h"

/* The operators around a function, the outermost first. */
typedef Array(IrDirection) Directions;

typedef struct Differentiand {
    Directions directions;
    const Syntax *name; /* For its generic arguments, or NULL. */
    Search search;
    Expression *object; /* Or NULL. */
} Differentiand;

/* The f of `fwd_diff(f)` or `f.fwd_diff`, or of the same with `bwd_diff`. Otherwise NULL. */
static const Syntax *operand_of(Checker *checker, const Syntax *syntax, IrDirection *direction) {
    bool is_call = syntax->kind == SYNTAX_CALL && syntax->base->kind == SYNTAX_NAME && !syntax->base->base &&
                   syntax->arguments && !syntax->arguments->next;
    if (!is_call && syntax->kind != SYNTAX_MEMBER)
        return NULL;
    Name *name = is_call ? syntax->base->name : syntax->name;
    const Form *form = form_named(name->text);
    if (!form || form->check != refuse_derivative_value || (is_call && find_visible(checker, name)))
        return NULL;
    *direction = strchr(form->name, 'b') ? DIRECTION_BACKWARD : DIRECTION_FORWARD;
    return is_call ? syntax->arguments : syntax->base;
}

Expression *refuse_derivative_value(Checker *checker, const Syntax *call) {
    return FAIL(checker, call->location, "'%s' gives a function, which must be called at once", call->base->name->text);
}

Expression *check_no_diff(Checker *checker, const Syntax *call) {
    Expression *value = check_expression(checker, call->arguments);
    if (is_error(value) || value->kind == EXPRESSION_LITERAL || value->type->kind == TYPE_BRACES)
        return value;
    return new_unary(checker, EXPRESSION_DETACH, value->type, call->location, value);
}

/* A value that is no function stands for its operator(). Returns false after an error. */
static bool find_overloads(Checker *checker, const Syntax *written, Differentiand *target) {
    const Syntax *name = as_qualified_name(checker, written);
    if (name->kind == SYNTAX_NAME) {
        target->search = search_callee(checker, name);
    } else if (name->kind == SYNTAX_MEMBER) {
        target->object = take_boxed(viewed_content(checker, check_expression(checker, name->base)));
        if (is_error(target->object))
            return false;
        target->search = search_members(checker, target->object->type, name->name);
    }
    target->name = name;
    if (!target->search.sets.count) {
        target->object = take_boxed(check_expression(checker, written));
        target->name = NULL;
        if (!is_error(target->object))
            target->search =
                search_members(checker, target->object->type, operator_name(checker->context, TOKEN_LEFT_PARENTHESIS));
        if (!is_error(target->object) && !target->search.sets.count)
            report_error(checker->context, written->location, "only a function can be differentiated");
    }
    return target->search.sets.count > 0;
}

/* Finding instances, which takes a guess at what the primal's arguments would be. */

static Expression *primal_argument(Checker *checker, Expression *argument, uint32_t order) {
    const Type *type = argument->type;
    for (; order && (is_standard_type(checker, type, "DifferentialPair") ||
                     is_standard_type(checker, type, "DifferentialPtrPair"));
         order--)
        type = type->fields.items[0]->type;
    if (type == argument->type)
        return argument;
    return variable_expression(checker, new_self(checker, type, true, argument->location), argument->location);
}

/* Of the arguments from `first` on, without the last `spare` ones. */
static Call primal_call(Checker *checker, const Differentiand *target, const Call *call, uint32_t first,
                        uint32_t spare) {
    Call primal = {call->name, call->location, target->name, NULL, NULL, 0};
    primal.arguments = NEW_ARRAY(checker->arena, Expression *, call->count);
    for (uint32_t i = first; i + spare < call->count; i++)
        primal.arguments[primal.count++] = primal_argument(checker, call->arguments[i], target->directions.count);
    return primal;
}

/* A backward derivative has no parameter for an output that is not differentiable. */
static void restore_outputs(Checker *checker, const Declaration *generic, Call *call) {
    ExpressionList arguments = {0};
    uint32_t declared_count = 0, next = 0;
    LIST_EACH (const Declaration, parameter, generic->members)
        declared_count++;
    if (call->count >= declared_count)
        return;
    Expression *unknown = zero_of(checker, type_simple(checker->types, TYPE_BRACES), call->location);
    LIST_EACH (const Declaration, parameter, generic->members) {
        Modifiers modifiers = parameter->type->kind == SYNTAX_TYPE ? parameter->type->modifiers : 0;
        bool is_dropped = (modifiers & (MODIFIER(IN) | MODIFIER(OUT))) == MODIFIER(OUT) &&
                          arguments.count + call->count - next < declared_count;
        Expression *argument = is_dropped || next == call->count ? unknown : call->arguments[next++];
        ARRAY_PUSH(checker->arena, arguments, argument);
    }
    call->arguments = arguments.items;
    call->count = arguments.count;
}

/* The derivative's overloads, each in a set of its own. */

static void offer_derivative(Checker *checker, const Differentiand *target, Symbol *primal, Search *derivatives) {
    if (!primal || primal->type->kind == TYPE_ERROR)
        return;
    const Facet *facet = primal->owner->facet;
    if (facet && type_is_interface(facet->scope->symbol->type))
        primal = dispatcher_of(checker, primal, target->object ? target->object->type : facet->scope->symbol->type, 0);
    if (primal->type->kind == TYPE_AUTO)
        check_body(checker, primal);
    for (uint32_t i = target->directions.count; i--;)
        primal = derivative_of(checker, primal, target->directions.items[i]);
    offer_symbol(checker, derivatives, primal);
}

static Symbol *wrap_intrinsic(Checker *checker, const Intrinsic *first, const Call *call) {
    IntrinsicMatch match = match_intrinsic(checker, first, call);
    if (!match.row || call->count > COUNT_OF(match.types))
        return NULL;
    Symbol *wrapper = synthesize_function(checker, call->name, match.result, NULL, call->location);
    Call inner = *call;
    inner.arguments = NEW_ARRAY(checker->arena, Expression *, call->count);
    for (uint32_t i = 0; i < call->count; i++)
        inner.arguments[i] = variable_expression(
            checker,
            add_parameter_to(checker, wrapper, "x", match.types[i] ? match.types[i] : call->arguments[i]->type, 0),
            call->location);
    Environment outer = enter_synthesized(checker, wrapper);
    Expression *result = call_intrinsic(checker, &match, &inner);
    checker->at = outer;
    for (uint32_t i = 0; i < call->count && i < result->count && result->kind == EXPRESSION_INTRINSIC; i++)
        if (result->operands[i] && result->operands[i]->kind == EXPRESSION_OUTPUT)
            wrapper->function->parameters.items[i]->modifiers = MODIFIER(OUT);
    wrapper->function->body = add_statement(checker, &(Sequence){0}, STATEMENT_RETURN, result, call->location);
    return wrapper;
}

static bool is_static(const Declaration *method) {
    Modifiers modifiers = method->modifiers | (method->type->kind == SYNTAX_TYPE ? method->type->modifiers : 0);
    return modifiers & MODIFIER(STATIC);
}

/* A backward derivative's last argument may be the result's differential, so both readings are tried. */
static void offer_instances(Checker *checker, const Differentiand *target, Symbol *overload, const Call *call,
                            Search *derivatives) {
    bool is_backward = target->directions.items[0] == DIRECTION_BACKWARD;
    bool has_self = overload->owner->kind == SCOPE_TYPE && !target->object && !is_static(overload->declaration);
    for (uint32_t spare = is_backward + 1; spare--;) {
        Call primal = primal_call(checker, target, call, has_self, spare);
        if (overload->kind == SYMBOL_INTRINSIC) {
            offer_derivative(checker, target, wrap_intrinsic(checker, overload->intrinsic, &primal), derivatives);
            continue;
        }
        if (is_backward)
            restore_outputs(checker, overload->declaration, &primal);
        offer_derivative(checker, target, instance_for(checker, overload, &primal), derivatives);
    }
}

static void offer_set(Checker *checker, const Differentiand *target, Symbol *first, const Call *call, bool are_plain,
                      Search *derivatives) {
    LIST_EACH (Symbol, overload, first) {
        if (overload->kind != SYMBOL_FUNCTION && overload->kind != SYMBOL_ALIAS && !are_plain)
            offer_instances(checker, target, overload, call, derivatives);
        else if (overload->kind == SYMBOL_FUNCTION && are_plain && !(target->name && target->name->has_arguments))
            offer_derivative(checker, target, overload, derivatives);
    }
}

static Differentiation *innermost_primal(Checker *checker, Symbol *derivative) {
    Differentiation *known = differentiation_of(checker, derivative);
    while (known->primal)
        known = differentiation_of(checker, known->primal);
    return known;
}

/* An object that is given before the dot has a differential of zero. */
static Expression *object_argument(Checker *checker, Sequence *sequence, Expression *object, const Symbol *parameter) {
    const Type *type = parameter->type;
    if (type == object->type || type_derives_from(object->type, type) ||
        !is_standard_type(checker, type, "DifferentialPair"))
        return object;
    Expression *members[] = {convert(checker, object_argument(checker, sequence, object, type->fields.items[0]),
                                     type->fields.items[0]->type),
                             zero_of(checker, type->fields.items[1]->type, object->location)};
    return hold_value(checker, sequence, new_composite(checker, type, members, 2, object->location));
}

/* The best derivative, and the call of it. */
typedef struct Choice {
    Candidate candidate;
    Call call;
    Sequence preparation;
    const Symbol *first; /* That was considered. */
} Choice;

static void consider_derivative(Checker *checker, const Differentiand *target, Symbol *derivative, const Call *call,
                                Choice *best) {
    Choice choice = {.call = *call, .first = best->first ? best->first : derivative};
    if (target->object && innermost_primal(checker, derivative)->function->function->receiver) {
        Expression **arguments = choice.call.arguments = NEW_ARRAY(checker->arena, Expression *, ++choice.call.count);
        arguments[0] =
            object_argument(checker, &choice.preparation, target->object, derivative->function->parameters.items[0]);
        for (uint32_t i = 0; i < call->count; i++)
            arguments[i + 1] = call->arguments[i];
    }
    choice.candidate = choose_candidate(checker, &(Search){.sets = {&derivative, 1, 1}}, &choice.call);
    if (choice.candidate.score < best->candidate.score || !best->first)
        *best = choice;
}

/* Plain functions come first, so that they win a tie with generics. */
static Choice choose_derivative(Checker *checker, const Differentiand *target, const Call *call) {
    Search derivatives = {.wants_overloads = true};
    for (uint32_t round = 0; round < 2; round++)
        ARRAY_EACH (i, target->search.sets)
            offer_set(checker, target, target->search.sets.items[i], call, round == 0, &derivatives);
    Choice best = {.candidate.score = NO_MATCH};
    ARRAY_EACH (i, derivatives.sets)
        consider_derivative(checker, target, derivatives.sets.items[i], call, &best);
    return best;
}

static bool require_differentiable(Checker *checker, const Differentiand *target, Symbol *primal, Location location) {
    IrDirection direction = ARRAY_LAST(target->directions);
    const Differentiation *known = differentiation_of(checker, primal);
    link_customs(checker, primal);
    if (!require_access(checker, primal, location))
        return false;
    if (primal->function->failure) {
        report_error(checker->context, location, "'%s' can throw, so it cannot be differentiated", primal->name->text);
        return false;
    }
    if (!primal->declaration || primal->owner->module == checker->slang->prelude->module || known->custom[direction] ||
        known->custom[CUSTOM_SUBSTITUTE] || is_marked_differentiable(primal, direction) ||
        find_attribute(primal->attributes, ATTRIBUTE_TREAT_AS_DIFFERENTIABLE))
        return true;
    report_error(checker->context, location, "'%s' has no %s derivative; mark it [Differentiable], or give it one",
                 primal->name->text, direction == DIRECTION_FORWARD ? "forward" : "backward");
    report_note(checker->context, primal->location, "it is declared here");
    return false;
}

static Expression *call_choice(Checker *checker, const Differentiand *target, Choice *choice) {
    Symbol *derivative = choice->candidate.function;
    const Differentiation *known = innermost_primal(checker, derivative);
    Symbol *primal = known->function;
    Location location = choice->call.location;
    if (!require_differentiable(checker, target, primal, location))
        return checker->error;
    Symbol *custom = known->custom[target->directions.items[0]];
    if (custom && target->directions.count == 1 && !primal->declaration->is_definition && !custom->function->receiver)
        return invoke(checker, custom, &choice->call);
    if (choice->preparation.first && known->passing[0] & PASSING_OUT &&
        target->directions.items[0] == DIRECTION_FORWARD)
        return FAIL(checker, location, "'%s' changes its object, so name it by its type and pass a pair for 'this'",
                    primal->name->text);
    Symbol *user = checker->at.user;
    checker->at.user = NULL;
    want_function(checker, primal, location);
    checker->at.user = user;
    ARRAY_PUSH(checker->arena, calculus_of(checker)->called, derivative);
    Expression *call = invoke(checker, derivative, &choice->call);
    return sequence_value(checker, &choice->preparation, call, location);
}

Expression *check_derivative_call(Checker *checker, const Syntax *syntax) {
    Differentiand target = {.object = NULL};
    const Syntax *written = syntax->base;
    IrDirection direction;
    for (const Syntax *operand; (operand = operand_of(checker, written, &direction)) != NULL; written = operand) {
        if (target.directions.count && direction == DIRECTION_BACKWARD)
            return FAIL(checker, written->location, "a backward derivative cannot be differentiated");
        ARRAY_PUSH(checker->arena, target.directions, direction);
    }
    if (!target.directions.count)
        return NULL;
    Call call = {.location = syntax->base->location};
    if (!find_overloads(checker, written, &target) || !check_call_arguments(checker, syntax->arguments, &call))
        return checker->error;
    call.name = target.search.name;
    Choice choice = choose_derivative(checker, &target, &call);
    if (choice.candidate.score == NO_MATCH && !target.object && checker->at.self &&
        target.search.first->owner->kind == SCOPE_TYPE) {
        target.object = refer_to_self(checker, call.location);
        choice = choose_derivative(checker, &target, &call);
    }
    if (choice.candidate.score != NO_MATCH)
        return call_choice(checker, &target, &choice);
    call.name = choice.first ? choice.first->name : call.name;
    return report_no_match(checker, &call, choice.first);
}
