/* Lambdas and functions as values. Each is a struct of what it captures, with an operator(), that conforms to IFunc. */
#include "front/hlsl/sema/slang/slang.h"

static Symbol *new_closure_type(Checker *checker, const char *name, Location location) {
    Symbol *symbol = new_symbol(checker, SYMBOL_TYPE, intern(checker, name), location);
    symbol->type = symbol->record = type_declare(checker->types, TYPE_STRUCT, symbol);
    symbol->record->is_complete = true;
    symbol->owner = checker->slang->prelude;
    symbol->scope = new_facet(checker, symbol->owner, symbol, NULL)->scope;
    /* Derivatives flow through what it captures. */
    const Type *differentiable = standard_type_of(checker, "IDifferentiable", NULL, 0);
    ARRAY_PUSH(checker->arena, symbol->scope->facet->bases, differentiable);
    ARRAY_PUSH(checker->arena, checker->slang->records, symbol->type);
    return symbol;
}

static void add_call_operator(Checker *checker, Symbol *closure, Symbol *function) {
    TypeList types = {0};
    ARRAY_PUSH(checker->arena, types, function->type);
    for (uint32_t i = 0; i < written_parameter_count(function); i++)
        ARRAY_PUSH(checker->arena, types, function->function->parameters.items[i]->type);
    const Type *interface = standard_type_of(checker, "IFunc", types.items, types.count);
    Facet *facet = closure->scope->facet;
    if (interface->kind != TYPE_ERROR)
        ARRAY_PUSH(checker->arena, facet->bases, interface);
    facet->knows_bases = true;
    add_overload(checker, closure->scope, function);
}

Expression *capture(Checker *checker, Symbol *variable, Location location) {
    const Function *lambda = checker->at.function ? checker->at.function->function : NULL;
    if (!lambda || !lambda->closure)
        return FAIL(checker, location, "'%s' belongs to an enclosing function", variable->name->text);
    SymbolList *captured = &lambda->closure->captured;
    Type *record = lambda->receiver->symbol->record;
    uint32_t index = 0;
    while (index < captured->count && captured->items[index] != variable)
        index++;
    if (index == captured->count) {
        Symbol *field = new_symbol(checker, SYMBOL_FIELD, variable->name, location);
        field->type = variable->type;
        field->owner = record->symbol->scope;
        add_field(checker, record, field);
        ARRAY_PUSH(checker->arena, *captured, variable);
    }
    return field_of(checker, variable_expression(checker, lambda->self, location), record->fields.items[index],
                    location);
}

Expression *check_lambda(Checker *checker, const Syntax *syntax) {
    Symbol *type = new_closure_type(checker, "lambda", syntax->location);
    Symbol *function = new_function(checker, syntax->declarations, type->scope);
    Closure *closure = function->function->closure = NEW(checker->arena, Closure);
    closure->self = checker->at.self;
    function->function->is_lazy = false;
    function->function->depth = checker->at.template_depth;
    check_body(checker, function);
    if (function->type->kind == TYPE_ERROR)
        return checker->error;
    add_call_operator(checker, type, function);
    Expression **values = NEW_ARRAY(checker->arena, Expression *, closure->captured.count);
    ARRAY_EACH (i, closure->captured) {
        Symbol *variable = closure->captured.items[i];
        values[i] = variable == closure->self ? refer_to_self(checker, syntax->location)
                                              : take_boxed(refer_to(checker, variable, syntax->location));
    }
    return new_composite(checker, type->type, values, closure->captured.count, syntax->location);
}

static Symbol *wrap_function(Checker *checker, Symbol *function) {
    Location location = function->location;
    Symbol *type = new_closure_type(checker, function->name->text, location);
    Symbol *forwarder = synthesize_function(checker, operator_name(checker->context, TOKEN_LEFT_PARENTHESIS),
                                            function->type, function, location);
    forwarder->function->receiver = type->type;
    forwarder->function->self = new_self(checker, type->type, false, location);
    Environment outer = enter_synthesized(checker, forwarder);
    Call call = {function->name, location, NULL, NULL, NULL, written_parameter_count(function)};
    call.arguments = NEW_ARRAY(checker->arena, Expression *, call.count);
    for (uint32_t i = 0; i < call.count; i++)
        call.arguments[i] = variable_expression(checker, forwarder->function->parameters.items[i], location);
    forwarder->function->body =
        add_statement(checker, &(Sequence){0}, STATEMENT_RETURN, invoke(checker, function, &call), location);
    checker->at = outer;
    add_call_operator(checker, type, forwarder);
    return type;
}

Expression *function_value(Checker *checker, Symbol *function, Location location) {
    if (function->next || function->function->receiver)
        return FAIL(checker, location, "'%s' is %s, so it cannot be a value; call it from a lambda",
                    function->name->text, function->next ? "overloaded" : "a method");
    Symbol *type = map_get(&checker->slang->function_values, function->id);
    if (!type)
        map_put(checker->arena, &checker->slang->function_values, function->id,
                type = wrap_function(checker, function));
    return zero_of(checker, type->type, location);
}

Expression *generic_function_value(Checker *checker, const Syntax *name) {
    Symbol *origin = peek_symbol(checker, name);
    if (!origin || origin->kind != SYMBOL_FUNCTION_TEMPLATE || origin->next)
        return NULL;
    Symbol *instance =
        instantiate_generic(checker, origin, &(Call){.name = name->name, .location = name->location, .callee = name});
    return instance ? function_value(checker, instance, name->location)
                    : FAIL(checker, name->location, "these arguments do not fit '%s'", name->name->text);
}
