/* Choosing what a call in Slang means. Overloads of every scope in reach compete, and the nearest wins a tie. */
#include "front/hlsl/sema/intrinsic.h"
#include "front/hlsl/sema/rules.h"
#include "front/hlsl/sema/slang/autodiff.h"
#include "front/hlsl/sema/vulkan.h"

/* Between equally good matches. */
typedef enum Origin { ORIGIN_USER, ORIGIN_BUILT_IN, ORIGIN_PRELUDE } Origin;

static uint64_t preference(Origin origin, uint32_t first, uint32_t second, uint32_t third) {
    return (uint64_t)origin << 60 | (uint64_t)first << 40 | (uint64_t)second << 20 | third;
}

static uint32_t count_constraints(Checker *checker, const Declaration *generic, Scope *scope);

/* An interface asks for more than those that it inherits from. */
static uint32_t strictness(Checker *checker, const Syntax *interface, Scope *scope) {
    Scope *outer = checker->at.scope;
    checker->at.scope = scope;
    const Symbol *symbol = interface ? peek_symbol(checker, interface) : NULL;
    checker->at.scope = outer;
    return symbol && symbol->declaration && symbol->declaration->kind == DECLARATION_INTERFACE
               ? 1 + count_constraints(checker, symbol->declaration, symbol->owner)
               : 2;
}

static uint32_t count_constraints(Checker *checker, const Declaration *generic, Scope *scope) {
    bool is_interface = generic->kind == DECLARATION_INTERFACE;
    uint32_t count = 0;
    if (++checker->slang->depth < LIMIT_SLANG_DEPTH / 4)
        LIST_EACH (const Syntax, item, is_interface ? generic->type : generic->constraints)
            count += item->is_optional ? 0 : strictness(checker, is_interface ? item : item->right, scope);
    checker->slang->depth--;
    return count;
}

/* 0 for a plain function. Of generics, the one that fits fewer calls has less. */
static uint32_t generality(Checker *checker, const Symbol *function) {
    enum { MOST = 1 << 19, PER_PARAMETER = 1 << 8 };
    if (!function->function->instance)
        return 0;
    const Symbol *origin = function->function->instance->origin;
    uint32_t level = MOST - (uint32_t)rank_function(function) * PER_PARAMETER -
                     count_constraints(checker, origin->declaration, origin->owner);
    LIST_EACH (const Declaration, parameter, origin->declaration->template_parameters)
        level += parameter->is_pack ? 16 * PER_PARAMETER : 1;
    return level % (2 * MOST);
}

static Score score_call(Checker *checker, const Symbol *function, const Call *call) {
    uint32_t count = written_parameter_count(function);
    Score total = 0;
    if (!parameters_have_defaults(&function->function->parameters, call->count, count))
        return NO_MATCH;
    for (uint32_t i = 0; i < call->count; i++) {
        const Symbol *parameter = function->function->parameters.items[i];
        Score score = score_slang_argument(checker, call->arguments[i], parameter->type, parameter->modifiers);
        if (score == NO_MATCH)
            return NO_MATCH;
        total += score;
    }
    return total;
}

static float stated_rank(const Symbol *function) {
    const Attribute *rank = function ? find_attribute(function->attributes, ATTRIBUTE_OVERLOAD_RANK) : NULL;
    return rank ? rank->real : 0;
}

static void compare(Candidate *best, const Candidate *other) {
    if (other->score == NO_MATCH || other->score > best->score ||
        (other->function && other->function == best->function))
        return;
    bool is_tied = other->preference == best->preference;
    if (other->score < best->score || other->preference < best->preference ||
        (is_tied && stated_rank(other->function) > stated_rank(best->function)))
        *best = *other;
    else if (is_tied && stated_rank(other->function) == stated_rank(best->function))
        best->rival = other->function;
}

Symbol *instance_for(Checker *checker, Symbol *overload, const Call *call) {
    if (overload->kind == SYMBOL_FUNCTION_TEMPLATE)
        return (overload->declaration->is_generic ? instantiate_generic : instantiate_function)(checker, overload,
                                                                                                call);
    return overload->kind == SYMBOL_FUNCTION && !(call->callee && call->callee->has_arguments) ? overload : NULL;
}

static void consider_set(Checker *checker, Symbol *first, uint32_t distance, const Call *call, Candidate *best) {
    const Declaration *bound = call->callee ? map_get(&checker->slang->bindings, (uintptr_t)call->callee) : NULL;
    LIST_EACH (Symbol, overload, first) {
        bool is_member = overload->owner->kind == SCOPE_TYPE;
        if ((bound && bound != overload->declaration) || (!is_member && !is_accessible(checker, overload)))
            continue;
        Symbol *function = instance_for(checker, overload, call);
        Score score = function ? score_call(checker, function, call) : NO_MATCH;
        if (score == NO_MATCH || score > best->score)
            continue;
        Origin origin = overload->owner->module == checker->slang->prelude->module ? ORIGIN_PRELUDE : ORIGIN_USER;
        uint32_t level = generality(checker, function);
        bool is_ill_suited = call->object && function->function->receiver &&
                             call->object->is_writable == !!(function->modifiers & MODIFIER(CONST));
        uint32_t last = 2 * (written_parameter_count(function) - call->count) + is_ill_suited;
        compare(best, &(Candidate){.function = function,
                                   .score = score,
                                   .preference = is_member ? preference(origin, distance, level, last)
                                                           : preference(origin, level ? 1 + distance : 0,
                                                                        level ? level : distance, last)});
    }
}

static void consider_intrinsic(Checker *checker, const Intrinsic *first, const Call *call, Candidate *best) {
    Candidate candidate = {.intrinsic = match_intrinsic(checker, first, call),
                           .preference = preference(ORIGIN_BUILT_IN, 0, 0, 0)};
    candidate.score = candidate.intrinsic.row ? candidate.intrinsic.score : NO_MATCH;
    compare(best, &candidate);
}

Candidate choose_candidate(Checker *checker, const Search *search, const Call *call) {
    Candidate best = {.score = NO_MATCH};
    const Intrinsic *method = call->object && call->object->type->kind == TYPE_OBJECT
                                  ? find_method(checker, call->object->type, call->name)
                                  : NULL;
    if (method)
        consider_intrinsic(checker, method, call, &best);
    ARRAY_EACH (i, search->sets) {
        Symbol *first = search->sets.items[i];
        if (first->kind == SYMBOL_INTRINSIC)
            consider_intrinsic(checker, first->intrinsic, call, &best);
        else
            consider_set(checker, first, i, call, &best);
    }
    return best;
}

Expression *call_candidate(Checker *checker, const Candidate *candidate, const Call *call) {
    if (candidate->rival)
        return report_ambiguity(checker, call, candidate->function, candidate->rival);
    if (!candidate->function)
        return call_intrinsic(checker, &candidate->intrinsic, call);
    bind_call(checker, call, candidate->function);
    return require_access(checker, candidate->function, call->location) ? invoke(checker, candidate->function, call)
                                                                        : checker->error;
}

Expression *call_overloads(Checker *checker, const Search *search, const Call *call) {
    Symbol *first = search->first;
    if (first && first->kind == SYMBOL_INTRINSIC && first->intrinsic->op == IR_INLINE_SPIRV)
        return call_vulkan_function(checker, first->intrinsic, call);
    Expression *required = call_as_required(checker, search, call);
    if (required)
        return required;
    Candidate best = choose_candidate(checker, search, call);
    if (best.score != NO_MATCH)
        return call_candidate(checker, &best, call);
    Call longer = *call;
    if (first && first->owner->kind == SCOPE_TYPE &&
        add_required_defaults(checker, first->owner->symbol->type, &longer))
        return call_overloads(checker, search, &longer);
    report_no_match(checker, call, first);

    if (first && first->kind == SYMBOL_FUNCTION_TEMPLATE && !first->next && first->declaration->is_generic) {
        checker->at.explains_mismatch = true;
        instantiate_generic(checker, first, call);
        checker->at.explains_mismatch = false;
    }
    return checker->error;
}

static Expression *call_object(Checker *checker, Expression *callee, const Call *call) {
    Call inner = {operator_name(checker->context, TOKEN_LEFT_PARENTHESIS),
                  call->location,
                  NULL,
                  take_boxed(callee),
                  call->arguments,
                  call->count};
    if (is_error(callee))
        return callee;
    if (!find_type_member(checker, inner.object->type, inner.name))
        return FAIL(checker, call->location, "a value of type '%s' cannot be called", name_of(checker, callee->type));
    return call_member(checker, inner.object->type, &inner);
}

Expression *call_member(Checker *checker, const Type *type, const Call *call) {
    Search search = search_members(checker, type, call->name);
    if (search.sets.count || (call->object && type->kind == TYPE_OBJECT && find_method(checker, type, call->name)))
        return call_overloads(checker, &search, call);
    if (search.first && symbol_is_type(search.first) && call->callee)
        return construct(checker, resolve_type_symbol(checker, search.first, call->callee).type, call);
    if (search.first && call->object)
        return call_object(checker, member_named(checker, call->object, call->name->text), call);
    if (call->object && type_is_buffer_pointer(type))
        return call_pointer_method(checker, call);
    Expression *access = call->object ? access_without_accessor(checker, call) : NULL;
    if (access)
        return access;
    require_promise(checker, type, call->name, call->location);
    report_error(checker->context, call->location, "'%s' has no method named '%s'", name_of(checker, type),
                 call->name->text);
    if (type->symbol)
        suggest_name(checker, type->symbol->scope, call->name, call->location);
    return checker->error;
}

bool check_call_arguments(Checker *checker, const Syntax *first, Call *call) {
    ExpressionList arguments = {0};
    bool is_valid = true;
    LIST_EACH (const Syntax, syntax, spread_packs(checker, first)) {
        Expression *argument = check_expression(checker, syntax);
        ARRAY_PUSH(checker->arena, arguments, argument);
        is_valid &= !is_error(argument);
    }
    call->arguments = arguments.items;
    call->count = arguments.count;
    return is_valid;
}

static Search search_qualified(Checker *checker, const Syntax *name, Scope *scope) {
    Search search = {.name = name->name, .wants_overloads = true};
    while (scope && !search_scope(checker, scope, &search) && name->base->kind == SYNTAX_GLOBAL)
        scope = scope->parent;
    return name->base ? search : search_visible(checker, name->name);
}

Search search_callee(Checker *checker, const Syntax *name) {
    return search_qualified(checker, name, name->base ? resolve_qualifier(checker, name->base) : NULL);
}

static Expression *call_name(Checker *checker, const Syntax *name, const Call *call) {
    Scope *scope = name->base ? resolve_qualifier(checker, name->base) : NULL;
    if (name->base && !scope)
        return checker->error;
    Search search = search_qualified(checker, name, scope);
    if (!search.first) {
        if (!name->base || (scope && scope->kind == SCOPE_TYPE))
            require_promise(checker, name->base ? scope->symbol->type : NULL, name->name, name->location);
        resolve_name(checker, name, "identifier");
        return checker->error;
    }
    if (search.sets.count)
        return call_overloads(checker, &search, call);
    if (symbol_is_type(search.first))
        return construct(checker, resolve_type_symbol(checker, search.first, name).type, call);
    /* In `float length = length(v)` the variable does not hide the intrinsic. */
    Search built_in = {.name = name->name, .wants_overloads = true};
    if (search.first->type && search.first->type->kind != TYPE_STRUCT)
        search_scope(checker, checker->builtin_scope, &built_in);
    return built_in.sets.count ? call_overloads(checker, &built_in, call)
                               : call_object(checker, refer_to(checker, search.first, name->location), call);
}

Expression *check_slang_call(Checker *checker, const Syntax *syntax) {
    Expression *derivative = check_derivative_call(checker, syntax);
    if (derivative)
        return derivative;
    const Syntax *callee = as_qualified_name(checker, syntax->base);
    Call call = {.name = callee->name, .location = syntax->location, .callee = syntax->base};
    if (callee->kind == SYNTAX_MEMBER)
        call.object = object_for_member(checker, check_expression(checker, callee->base), callee->name);
    if (!check_call_arguments(checker, syntax->arguments, &call) || (call.object && is_error(call.object)))
        return checker->error;
    if (call.object) {
        Scope *scope = callee->scope ? resolve_qualifier(checker, callee->scope) : NULL;
        return call_member(checker, scope && scope->kind == SCOPE_TYPE ? scope->symbol->type : call.object->type,
                           &call);
    }
    if (callee->kind == SYNTAX_NAME)
        return call_name(checker, callee, &call);
    Expression *term = check_term(checker, callee);
    return term->kind == EXPRESSION_TYPE ? construct(checker, term->type, &call) : call_object(checker, term, &call);
}
