/* Overloaded operators in Slang. */
#include "front/hlsl/sema/slang/slang.h"

/* Where `is_built_in`, the language has the operator itself, and only an exact match replaces it. */
static Expression *choose_operator(Checker *checker, Name *name, Location location, Expression *left, Expression *right,
                                   bool is_built_in) {
    Expression *operands[] = {left, right};
    Call call = {name, location, NULL, left, operands + 1, right != NULL};
    Search search = search_members(checker, left->type, call.name);
    Candidate best = choose_candidate(checker, &search, &call);
    if (best.score != NO_MATCH && (!is_built_in || !best.score))
        return call_candidate(checker, &best, &call);
    call = (Call){call.name, location, NULL, NULL, operands, call.count + 1};
    search = (Search){.name = call.name, .wants_overloads = true};
    /* The prelude's operators are for types that have none built in. */
    for (Scope *scope = checker->at.scope; scope && !(is_built_in && scope == checker->slang->prelude);
         scope = scope->parent)
        if (scope->kind != SCOPE_TYPE)
            search_scope(checker, scope, &search);
    for (uint32_t i = 0; !is_built_in && i < call.count; i++) {
        const Symbol *type = operands[i]->type->symbol;
        for (Scope *scope = type ? type->scope : NULL; scope && scope->kind != SCOPE_BUILTIN; scope = scope->parent)
            if (scope->kind == SCOPE_NAMESPACE || scope == type->scope)
                offer_symbol(checker, &search, find_in(checker, scope, call.name));
    }
    best = choose_candidate(checker, &search, &call);
    bool applies = best.function && !best.function->function->receiver && (!is_built_in || !best.score);
    return applies ? call_candidate(checker, &best, &call) : NULL;
}

static Expression *call_overloaded(Checker *checker, Name *name, Location location, Expression *left,
                                   Expression *right) {
    bool is_built_in = type_is_arithmetic(left->type) && (!right || type_is_arithmetic(right->type));
    return choose_operator(checker, name, location, left, right, is_built_in);
}

Expression *compare_in_generic(Checker *checker, const Syntax *syntax, Expression *left, Expression *right) {
    Map *bindings = &checker->slang->bindings;
    /* An associated type is an interface until there is an instance. */
    if (checker->at.is_definition && (left->type->is_archetype || type_is_interface(left->type)))
        map_put(checker->arena, bindings, (uintptr_t)syntax, (void *)syntax);
    if (!type_is_numeric(left->type) || left->type->kind == TYPE_SCALAR || !map_get(bindings, (uintptr_t)syntax))
        return NULL;
    Name *name = operator_name(checker->context, syntax->operation);
    return choose_operator(checker, name, syntax->location, left, convert(checker, right, left->type), false);
}

/* Where only `+` is overloaded, `a += b` is `a = a + b`. */
static Expression *update_through_operator(Checker *checker, TokenKind operation, Location location, Expression *place,
                                           Expression *value) {
    Sequence sequence = {0};
    if (!require_writable(checker, place))
        return checker->error;
    Expression *held = place->kind == EXPRESSION_VARIABLE ? place : hold_place(checker, &sequence, place);
    Expression *result = call_overloaded(checker, operator_name(checker->context, operation), location, held, value);
    if (!result || is_error(result))
        return result;
    add_assignment(checker, &sequence, held, result);
    return sequence_value(checker, &sequence, held, location);
}

Expression *call_slang_operator(Checker *checker, TokenKind operation, Location location, Expression *left,
                                Expression *right) {
    Expression *result = call_overloaded(checker, operator_name(checker->context, operation), location, left, right);
    bool is_update = operation >= TOKEN_PLUS_ASSIGN && operation <= TOKEN_SHIFT_RIGHT_ASSIGN;
    if (!result && !is_update)
        require_promise(checker, left->type, operator_name(checker->context, operation), location);
    if (result || !is_update || (type_is_arithmetic(left->type) && type_is_arithmetic(right->type)))
        return result;
    return update_through_operator(checker, operation - TOKEN_PLUS_ASSIGN + TOKEN_PLUS, location, left, right);
}

Expression *check_slang_unary(Checker *checker, const Syntax *syntax, Expression *operand) {
    bool is_pointer = type_is_buffer_pointer(operand->type);
    if (syntax->operation == TOKEN_AMPERSAND)
        return address_of(checker, operand, syntax->location);
    if (syntax->operation == TOKEN_STAR && is_pointer)
        return follow_pointer(checker, operand, syntax->location);
    if (operand->type->kind != TYPE_STRUCT && !is_pointer)
        return NULL;
    if (syntax->kind != SYNTAX_POSTFIX)
        return call_slang_operator(checker, syntax->operation, syntax->location, operand, NULL);

    Name *name = postfix_name(checker->context, operator_name(checker->context, syntax->operation));
    return call_overloaded(checker, name, syntax->location, operand, NULL);
}
