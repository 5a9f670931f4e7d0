/* Calls: finding the candidates, choosing among them, and passing the arguments. */
#include "front/hlsl/sema/checker.h"
#include "front/hlsl/sema/direct3d.h"
#include "front/hlsl/sema/intrinsic.h"
#include "front/hlsl/sema/rules.h"
#include "front/hlsl/sema/slang/slang.h"
#include "front/hlsl/sema/vulkan.h"

/* Below its arguments' score, a function's has room for preferences among equals. */
enum { PREFERENCE_BITS = 2 };
#define LAST_RESORT (UINT64_C(1) << 58)

typedef struct Choice {
    Symbol *best, *rival; /* A rival matches just as well. */
    Score score;
} Choice;

Score score_argument(Checker *checker, const Expression *argument, const Type *parameter, Modifiers direction) {
    if (is_slang(checker))
        return score_slang_argument(checker, argument, parameter, direction);
    if (argument->type->kind == TYPE_ARRAY && differ_in_having_size(argument->type, parameter))
        return 1;
    if (!(direction & MODIFIER(OUT)))
        return score_conversion(checker, argument->type, parameter);
    Score in = score_conversion(checker, argument->type, parameter),
          out = score_conversion(checker, parameter, argument->type);
    if (type_derives_from(argument->type, parameter))
        return in;
    if (!(direction & MODIFIER(IN)) && in == NO_MATCH)
        return out;
    return in == NO_MATCH || out == NO_MATCH ? NO_MATCH : in + out;
}

Expression *pass_argument(Checker *checker, Expression *argument, const Type *parameter, Modifiers direction) {
    if (!(direction & MODIFIER(OUT)))
        return convert(checker, argument, parameter);
    if (differ_in_having_size(argument->type, parameter))
        return convert(checker, argument, parameter);
    argument = regrouped_place(argument);
    /* A global resource may be passed as `inout`, though nothing is copied back to it. */
    if ((argument->is_writable || !type_is_only_objects(parameter)) && !require_writable(checker, argument))
        return checker->error;
    if (type_derives_from(argument->type, parameter))
        argument = as_base_class(checker, argument, parameter);
    return new_unary(checker, EXPRESSION_OUTPUT, parameter, argument->location, argument);
}

void require_reference(const Expression *place) {
    const Expression *root = place_root(place);
    if (root->kind == EXPRESSION_VARIABLE && root->symbol->storage == STORAGE_PARAMETER &&
        parameter_is_output(root->symbol))
        root->symbol->needs_reference = true;
}

static Score score_function(Checker *checker, const Symbol *function, const Call *call) {
    const SymbolList *parameters = &function->function->parameters;
    if (call->count > parameters->count)
        return NO_MATCH;
    /* Between equals, a plain function goes before a template's, and a method of the object's constness first. */
    bool is_other_constness = call->object && call->object->is_writable == !!(function->modifiers & MODIFIER(CONST));
    Score total = (function->function->instance != NULL) + is_other_constness;
    ARRAY_EACH (i, *parameters) {
        const Symbol *parameter = parameters->items[i];
        Score score = i < call->count
                          ? score_argument(checker, call->arguments[i], parameter->type, parameter->modifiers)
                      : parameter->initializer ? 0
                                               : NO_MATCH;
        if (score == NO_MATCH)
            return NO_MATCH;
        /* An unwritable argument for an output is a match of last resort, for the sake of a precise message. */
        total += i < call->count && parameter_is_output(parameter) && !call->arguments[i]->is_writable
                     ? LAST_RESORT
                     : score << PREFERENCE_BITS;
    }
    return total;
}

static void consider(Checker *checker, Symbol *candidate, const Call *call, Choice *choice) {
    if (candidate->kind == SYMBOL_ALIAS) {
        LIST_EACH (Symbol, overload, candidate->target)
            if (overload->kind != SYMBOL_ALIAS)
                consider(checker, overload, call, choice);
        return;
    }
    if (candidate->kind == SYMBOL_FUNCTION_TEMPLATE)
        candidate = instantiate_function(checker, candidate, call);
    else if (candidate->kind != SYMBOL_FUNCTION || (call->callee && call->callee->has_arguments))
        return;
    Score score = candidate && candidate != choice->best ? score_function(checker, candidate, call) : NO_MATCH;
    if (score == NO_MATCH || score > choice->score)
        return;
    if (score < choice->score || is_more_specialized(candidate, choice->best))
        *choice = (Choice){candidate, NULL, score};
    else if (!is_more_specialized(choice->best, candidate))
        choice->rival = candidate;
}

static bool is_plain_function(const Symbol *symbol) {
    return symbol->kind == SYMBOL_FUNCTION && !symbol->function->instance;
}

static void consider_overloads(Checker *checker, Symbol *first, const Call *call, Choice *choice) {
    bool may_be_exact = first && (first->next || is_plain_function(first)) && !call->object &&
                        !(call->callee && call->callee->has_arguments);
    Symbol *exact = may_be_exact ? find_exact_overload(checker, first, call) : NULL;
    if (exact)
        *choice = (Choice){exact, NULL, 0};
    else
        LIST_EACH (Symbol, candidate, first)
            consider(checker, candidate, call, choice);
}

/* C++'s argument-dependent lookup: the namespaces of the arguments' types are searched too. */
static void consider_associated(Checker *checker, const Symbol *visible, const Call *call, Choice *choice) {
    for (uint32_t i = 0; i < call->count; i++) {
        const Symbol *type = call->arguments[i]->type->symbol;
        Scope *scope = type ? type->owner : NULL;
        while (scope && scope->kind != SCOPE_NAMESPACE)
            scope = scope->parent;
        Symbol *first = scope ? find_declared(checker, scope, call->name) : NULL;
        if (first && first != visible && symbol_is_function(first))
            consider_overloads(checker, first, call, choice);
    }
}

/* A function that only equals the choice so far leaves it standing. */
static void consider_better(Checker *checker, Symbol *first, const Call *call, Choice *choice) {
    Choice other = {.score = NO_MATCH};
    consider_overloads(checker, first, call, &other);
    if (other.score < choice->score)
        *choice = other;
}

static bool encloses(const Scope *outer, const Scope *inner) {
    while (inner && inner != outer)
        inner = inner->parent;
    return inner != NULL;
}

static void consider_used(Checker *checker, Scope *scope, const Scope *home, const Call *call, Choice *choice) {
    if (scope->is_being_searched || scope->kind == SCOPE_TYPE)
        return;
    scope->is_being_searched = true;
    ARRAY_EACH (i, scope->used) {
        Scope *used = scope->used.items[i];
        if (!home || encloses(home, used))
            consider_better(checker, find_in(checker, used, call->name), call, choice);
        consider_used(checker, used, home, call, choice);
    }
    scope->is_being_searched = false;
}

/* What `using namespace` brings in joins the overloads of the nearest scope that has its own, if that lies around it.
 */
static void consider_directives(Checker *checker, const Call *call, Choice *choice) {
    if (call->callee && call->callee->base) {
        Scope *named = resolve_qualifier(checker, call->callee->base);
        if (named && !find_in(checker, named, call->name))
            consider_used(checker, named, NULL, call, choice);
        return;
    }
    Scope *home = checker->at.scope;
    while (home && !find_in(checker, home, call->name))
        home = home->parent;
    if (home && home->kind == SCOPE_NAMESPACE && !checker->at.template_depth)
        consider_better(checker, find_in(checker, home, call->name), call, choice);
    for (Scope *scope = checker->at.scope; scope && (!home || scope != home->parent); scope = scope->parent)
        consider_used(checker, scope, home, call, choice);
}

/* A template sees the overloads before it. Later ones are left to the arguments' namespaces, if those earlier can do.
 */
static bool choose_among_earlier(Checker *checker, Symbol *first, const Call *call, Choice *choice) {
    uint32_t horizon = current_horizon(checker);
    if (!horizon || !choice->best || (choice->best->order <= horizon && !choice->rival))
        return false;
    Choice earlier = {.score = NO_MATCH};
    LIST_EACH (Symbol, candidate, first)
        if (candidate->order <= horizon)
            consider(checker, candidate, call, &earlier);
    if (earlier.best)
        *choice = earlier;
    return earlier.best != NULL;
}

static const char *argument_types(Checker *checker, const Call *call) {
    Text text = {.arena = checker->arena};
    for (uint32_t i = 0; i < call->count; i++)
        text_format(&text, "%s%s", i ? ", " : "", name_of(checker, call->arguments[i]->type));
    return text_string(&text);
}

Expression *report_no_match(Checker *checker, const Call *call, const Symbol *first) {
    report_error(checker->context, call->location, "no matching function for the call '%s(%s)'", call->name->text,
                 argument_types(checker, call));
    note_candidates(checker, call, first);
    return checker->error;
}

Expression *report_ambiguity(Checker *checker, const Call *call, const Symbol *one, const Symbol *other) {
    report_error(checker->context, call->location, "the call '%s(%s)' is ambiguous", call->name->text,
                 argument_types(checker, call));
    note_candidate(checker, one);
    note_candidate(checker, other);
    return checker->error;
}

static Expression *receiver_for(Checker *checker, const Symbol *method, const Call *call) {
    Expression *object = call->object ? call->object : implicit_this(checker, method, call->location);
    if (object->is_writable)
        note_write(checker, object);
    return as_base_class(checker, object, method->function->receiver);
}

static Expression *call_chosen(Checker *checker, const Choice *choice, const Call *call) {
    Symbol *function = choice->best;
    if (choice->rival)
        return report_ambiguity(checker, call, function, choice->rival);
    if (find_attribute(function->attributes, ATTRIBUTE_INSTRUCTION))
        return call_instruction(checker, function, call);
    function = fit_resource_arrays(checker, function, call);
    want_function(checker, function, call->location);
    if (function->type->kind == TYPE_AUTO)
        return FAIL(checker, call->location, "'%s' is called before its result type is known", call->name->text);
    const SymbolList *parameters = &function->function->parameters;
    uint32_t first = function->function->receiver != NULL;
    Expression *result =
        new_expression(checker, EXPRESSION_CALL, function->type, call->location, first + parameters->count);
    result->symbol = function;
    if (first)
        result->operands[0] = receiver_for(checker, function, call);
    ARRAY_EACH (i, *parameters) {
        const Symbol *parameter = parameters->items[i];
        Expression *argument = i < call->count ? call->arguments[i] : parameter->initializer;
        if (i >= call->count && is_error(argument) && function->function->is_lazy)
            return FAIL(checker, call->location, "the default of argument %u does not suit this instance of '%s'",
                        i + 1, call->name->text);
        if (i >= call->count)
            effort_use_default(&checker->effort, argument, call->location);
        /* DXC asks whether such an argument is a place only when it generates code, and traits rely on that. */
        bool takes_value = checker->at.is_unevaluated && find_attribute(parameter->attributes, ATTRIBUTE_REFERENCE);
        result->operands[first + i] =
            pass_argument(checker, argument, parameter->type, takes_value ? 0 : parameter->modifiers);
        if (parameter->needs_reference)
            require_reference(argument);
    }
    for (uint32_t i = 0; i < result->count; i++)
        if (is_error(result->operands[i]))
            return checker->error;
    /* The object before a static method still runs. */
    return call->object && !first
               ? new_binary(checker, EXPRESSION_COMMA, result->type, call->location, call->object, result)
               : result;
}

/* The user's functions and an intrinsic of the same name compete as one set of overloads. */
static Expression *call_function(Checker *checker, Symbol *first, const Call *call, bool is_unqualified) {
    if (first && first->kind == SYMBOL_INTRINSIC && first->intrinsic->op == IR_INLINE_SPIRV)
        return call_vulkan_function(checker, first->intrinsic, call);
    Choice choice = {.score = NO_MATCH};
    consider_overloads(checker, first, call, &choice);
    bool is_open = is_unqualified && (!first || first->owner->kind != SCOPE_TYPE);
    bool has_left_some = is_open && checker->at.template_depth && choose_among_earlier(checker, first, call, &choice);
    if (choice.score && checker->has_using_namespace && !call->object && (is_open || !is_unqualified))
        consider_directives(checker, call, &choice);
    if (is_open && choice.score)
        consider_associated(checker, has_left_some ? NULL : first, call, &choice);
    const Symbol *builtin = first && first->kind == SYMBOL_INTRINSIC ? first : NULL;
    if (!builtin && choice.score && (is_open || (first && first->owner == checker->global_scope)))
        builtin = find_member(checker, checker->builtin_scope, call->name);
    if (!builtin && !choice.best && is_open)
        builtin = find_direct3d_function(checker, call->name);
    if (builtin && builtin->kind == SYMBOL_INTRINSIC) {
        IntrinsicMatch match = match_intrinsic(checker, builtin->intrinsic, call);
        if (match.row &&
            (!choice.best || match.score >> SCORE_DIGIT_BITS < choice.score >> (SCORE_DIGIT_BITS + PREFERENCE_BITS)))
            return call_intrinsic(checker, &match, call);
    }
    if (!choice.best && !first) {
        report_error(checker->context, call->location, "use of undeclared identifier '%s'", call->name->text);
        suggest_name(checker, NULL, call->name, call->location);
        return checker->error;
    }
    return choice.best ? call_chosen(checker, &choice, call) : report_no_match(checker, call, first);
}

static Expression *call_method(Checker *checker, const Call *call) {
    const Type *type = call->object->type;
    if (type_is_buffer_pointer(type))
        return call_pointer_method(checker, call);
    if (type->kind == TYPE_OBJECT) {
        const Intrinsic *first = find_method(checker, type, call->name);
        Expression *of_type = first ? NULL : call_static_hit_method(checker, call);
        if (of_type)
            return of_type;
        if (!first)
            return FAIL(checker, call->location, "'%s' has no method named '%s'", name_of(checker, type),
                        call->name->text);
        IntrinsicMatch match = match_intrinsic(checker, first, call);
        return match.row ? call_intrinsic(checker, &match, call) : report_no_match(checker, call, NULL);
    }
    Symbol *member = resolve_member(checker, call->object, call->callee);
    if (!member)
        return checker->error;
    if (member->kind != SYMBOL_FIELD)
        return call_function(checker, member, call, false);
    return call_value(checker, field_of(checker, call->object, member, call->location), call);
}

Expression *call_value(Checker *checker, Expression *callee, const Call *call) {
    Call inner = {operator_name(checker->context, TOKEN_LEFT_PARENTHESIS),
                  call->location,
                  NULL,
                  callee,
                  call->arguments,
                  call->count};
    Symbol *first =
        callee->type->kind == TYPE_STRUCT ? find_member(checker, callee->type->symbol->scope, inner.name) : NULL;
    if (first)
        return call_function(checker, first, &inner, false);
    return is_error(callee)
               ? callee
               : FAIL(checker, call->location, "a value of type '%s' cannot be called", name_of(checker, callee->type));
}

static Expression *call_name(Checker *checker, const Call *call) {
    const Syntax *name = call->callee;
    Symbol *symbol = name->base ? resolve_name(checker, name, "identifier") : find_visible(checker, name->name);
    if (!symbol && name->base)
        return checker->error;
    if (symbol && symbol_is_type(symbol))
        return check_construction(checker, resolve_type_symbol(checker, symbol, name).type, call);
    if (!symbol || symbol_is_function(symbol) || symbol->kind == SYMBOL_ALIAS)
        return call_function(checker, symbol, call, !name->base);
    /* In `float length = length(v)` the variable does not hide the intrinsic. */
    Symbol *builtin = symbol->type && symbol->type->kind != TYPE_STRUCT
                          ? find_member(checker, checker->builtin_scope, name->name)
                          : NULL;
    if (builtin && builtin->kind == SYMBOL_INTRINSIC)
        return call_function(checker, builtin, call, true);
    return call_value(checker, refer_to(checker, symbol, name->location), call);
}

Expression *check_call(Checker *checker, const Syntax *syntax) {
    const Syntax *callee = syntax->base;
    Call call = {.name = callee->name, .location = syntax->location, .callee = callee};
    if (callee->kind == SYNTAX_MEMBER)
        call.object = viewed_content(checker, check_expression(checker, callee->base));
    bool is_valid = !call.object || !is_error(call.object);
    LIST_EACH (const Syntax, argument, syntax->arguments)
        call.count++;
    call.arguments = arena_allocate(checker->arena, call.count * sizeof(Expression *));
    Expression **slot = call.arguments;
    LIST_EACH (const Syntax, argument, syntax->arguments)
        is_valid &= !is_error(*slot++ = check_expression(checker, argument));
    if (!is_valid)
        return checker->error;
    if (callee->kind == SYNTAX_NAME || callee->kind == SYNTAX_MEMBER)
        return call.object ? call_method(checker, &call) : call_name(checker, &call);
    if (denotes_type(checker, callee))
        return check_construction(checker, resolve_type(checker, callee).type, &call);
    return call_value(checker, check_expression(checker, callee), &call);
}

Expression *call_operator(Checker *checker, TokenKind operation, Location location, Expression *left,
                          Expression *right) {
    if (is_slang(checker))
        return call_slang_operator(checker, operation, location, left, right);
    Expression *operands[] = {left, right};
    Call call = {operator_name(checker->context, operation), location, NULL, left, operands + 1, right != NULL};
    Symbol *member =
        left->type->kind == TYPE_STRUCT ? find_member(checker, left->type->symbol->scope, call.name) : NULL;
    if (member)
        return call_function(checker, member, &call, false);
    call = (Call){call.name, location, NULL, NULL, operands, call.count + 1};
    Choice choice = {.score = NO_MATCH};
    Symbol *first = find_visible(checker, call.name);
    if (first && first->owner->kind != SCOPE_TYPE)
        consider_overloads(checker, first, &call, &choice);
    consider_associated(checker, first, &call, &choice);
    return choice.best ? call_chosen(checker, &choice, &call) : NULL;
}
