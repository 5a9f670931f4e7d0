/* Slang's statements. Labels and the handling of errors both become blocks that a jump can leave. */
#include "front/hlsl/sema/slang/slang.h"

/* A block around the code being checked: a labelled statement, or the body before a `catch`. */
struct Exit {
    const Exit *outer;
    Statement *block;
    const Name *label;
    Expression *error; /* The variable of a `catch`, or NULL if it takes any error. */
};

static Statement *check_with_exit(Checker *checker, const Syntax *body, const Name *label, Expression *error) {
    Exit exit = {checker->at.exits, new_statement(checker, STATEMENT_BLOCK, body->location), label, error};
    checker->at.exits = &exit;
    exit.block->body = check_in_own_block(checker, body);
    checker->at.exits = exit.outer;
    return exit.block;
}

static Statement *add_leave(Checker *checker, Sequence *sequence, Statement *block, Location location) {
    Statement *jump = add_statement(checker, sequence, STATEMENT_LEAVE, NULL, location);
    jump->target = block;
    block->is_left = true;
    return jump;
}

static Statement *check_labelled_break(Checker *checker, const Syntax *syntax) {
    const Exit *exit = checker->at.exits;
    while (exit && exit->label != syntax->left->name)
        exit = exit->outer;
    if (exit)
        return add_leave(checker, &(Sequence){0}, exit->block, syntax->location);
    report_error(checker->context, syntax->left->location, "no statement around this one is labelled '%s'",
                 syntax->left->name->text);
    return new_statement(checker, STATEMENT_BLOCK, syntax->location);
}

void add_throw(Checker *checker, Sequence *sequence, Expression *error) {
    const Exit *exit = checker->at.exits;
    Symbol *failure = checker->at.function ? checker->at.function->function->failure : NULL;
    if (is_error(error))
        return;
    while (exit && (exit->label || (exit->error && !conforms(checker, error->type, exit->error->type))))
        exit = exit->outer;
    if (exit) {
        if (exit->error)
            add_assignment(checker, sequence, exit->error, error);
        else
            add_statement(checker, sequence, STATEMENT_EXPRESSION, error, error->location);
        add_leave(checker, sequence, exit->block, error->location);
    } else if (failure) {
        add_assignment(checker, sequence, variable_expression(checker, failure, error->location), error);
        add_statement(checker, sequence, STATEMENT_RETURN, NULL, error->location);
    } else {
        report_error(checker->context, error->location,
                     "nothing catches this '%s', and the function does not say 'throws'",
                     name_of(checker, error->type));
    }
}

static Statement *as_block(Checker *checker, const Sequence *sequence, Location location) {
    Statement *block = new_statement(checker, STATEMENT_BLOCK, location);
    block->body = sequence->first;
    return block;
}

static Symbol *declare_held(Checker *checker, Expression *held, Name *name, Location location) {
    held->symbol->name = name;
    held->symbol->location = location;
    declare_symbol(checker, held->symbol);
    return held->symbol;
}

/* whole: { error; attempt: { body; leave whole; } handler } */
static Statement *check_catch(Checker *checker, const Syntax *syntax) {
    const Declaration *parameter = syntax->declarations;
    Sequence sequence = {0};
    Expression *error =
        parameter ? hold_value(checker, &sequence,
                               zero_of(checker, resolve_type(checker, parameter->type).type, parameter->location))
                  : NULL;
    Statement *whole = new_statement(checker, STATEMENT_BLOCK, syntax->location),
              *attempt = check_with_exit(checker, syntax->left, NULL, error);
    Sequence body = {0};
    add_statement(checker, &body, STATEMENT_BLOCK, NULL, syntax->location)->body = attempt->body;
    if (can_complete(checker, attempt->body))
        add_leave(checker, &body, whole, syntax->location);
    attempt->body = body.first;
    *(sequence.last ? &sequence.last->next : &sequence.first) = attempt;
    uint32_t outer_start = enter_block(checker);
    if (error && parameter->name)
        declare_held(checker, error, parameter->name, parameter->location);
    attempt->next = check_in_own_block(checker, syntax->right);
    leave_block(checker, outer_start);
    whole->body = sequence.first;
    return whole;
}

static Statement *check_if_let(Checker *checker, const Syntax *syntax) {
    const Syntax *binding = syntax->condition;
    Sequence sequence = {0}, then = {0};
    Expression *optional = hold_value(checker, &sequence, check_expression(checker, binding->left));
    if (is_standard_type(checker, optional->type, "Conditional"))
        optional = hold_value(
            checker, &sequence,
            call_member(checker, optional->type,
                        &(Call){.name = intern(checker, "get"), .location = binding->location, .object = optional}));
    if (!is_error(optional) && !is_standard_type(checker, optional->type, "Optional"))
        optional = FAIL(checker, binding->left->location, "'if (let ...)' needs an Optional, not '%s'",
                        name_of(checker, optional->type));
    Statement *test =
        add_statement(checker, &sequence, STATEMENT_IF, member_named(checker, optional, "hasValue"), syntax->location);
    uint32_t outer_start = enter_block(checker);
    declare_held(checker, hold_value(checker, &then, member_named(checker, optional, "value")), binding->name,
                 binding->location)
        ->modifiers = MODIFIER(CONST);
    then.last->next = check_in_own_block(checker, syntax->then);
    leave_block(checker, outer_start);
    test->body = then.first;
    test->otherwise = check_in_own_block(checker, syntax->otherwise);
    return as_block(checker, &sequence, syntax->location);
}

/* In an instance, a branch that its arguments rule out need not make sense for them. */
static Statement *check_generic_if(Checker *checker, const Syntax *syntax) {
    Statement *statement = new_statement(checker, STATEMENT_IF, syntax->location);
    Number holds = false;
    statement->attributes = check_attributes(checker, syntax->attributes, ON_BRANCH, NULL);
    statement->expression = check_condition(checker, syntax->condition);
    bool is_known = evaluate_constant(checker, statement->expression, &holds);
    statement->body = !is_known || holds ? check_in_own_block(checker, syntax->then) : NULL;
    statement->otherwise = !is_known || !holds ? check_in_own_block(checker, syntax->otherwise) : NULL;
    return statement;
}

Statement *check_defer(Checker *checker, const Syntax *syntax, const Syntax *rest) {
    Statement *statement = new_statement(checker, STATEMENT_DEFER, syntax->location);
    Environment outer = checker->at;
    checker->at.loop = checker->at.breakable = NULL;
    checker->at.exits = NULL;
    checker->at.is_deferred = true;
    statement->body = check_in_own_block(checker, syntax->body);
    checker->at = outer;
    if (++checker->slang->depth > LIMIT_SLANG_DEPTH)
        report_fatal(checker->context, syntax->location, "more than %d statements are deferred at once",
                     LIMIT_SLANG_DEPTH);
    check_statements(checker, rest, &statement->otherwise);
    checker->slang->depth--;
    return statement;
}

Statement *check_defer_in_case(Checker *checker, const Syntax **cursor) {
    const Syntax *syntax = *cursor;
    Syntax *rest = NULL, **link = &rest;
    for (; (*cursor)->next && (*cursor)->next->kind != SYNTAX_CASE; link = &(*link)->next) {
        *cursor = (*cursor)->next;
        *link = arena_copy(checker->arena, *cursor, sizeof **cursor);
    }
    *link = NULL;
    Statement *statement = check_defer(checker, syntax, rest);
    if ((*cursor)->next && can_complete(checker, statement))
        report_error(checker->context, syntax->location, "a case that defers a statement cannot fall through");
    return statement;
}

/* The body is checked once for each value, which is a constant there. */
static Statement *check_static_loop(Checker *checker, const Syntax *syntax) {
    const Syntax *first = syntax->left, *last = first && first->next ? first->next : first;
    Sequence sequence = {0};
    int64_t index = 0, end = 0;
    if (!last || last->next)
        report_error(checker->context, syntax->location, "'Range' takes an end, or a start and an end");
    else if (check_integer_constant(checker, last, &end) && first != last)
        check_integer_constant(checker, first, &index);
    if (end > INT32_MAX || index < INT32_MIN || (end > index && end - index > LIMIT_UNROLL_COUNT))
        report_fatal(checker->context, syntax->location, "this loop runs more than %d times", LIMIT_UNROLL_COUNT);
    for (uint32_t error_count = checker->context->error_count;
         index < end && checker->context->error_count == error_count; index++) {
        if (++checker->slang->copy_count > LIMIT_EXPANSION)
            report_fatal(checker->context, syntax->location, "'$for' makes more than %d copies in all",
                         LIMIT_EXPANSION);
        uint32_t outer_start = enter_block(checker);
        Symbol *counter = new_symbol(checker, SYMBOL_CONSTANT, syntax->name, syntax->location);
        counter->type = type_scalar(checker->types, COMPONENT_INT);
        counter->value = (Number)index;
        declare_symbol(checker, counter);
        add_statement(checker, &sequence, STATEMENT_BLOCK, NULL, syntax->location)->body =
            check_in_own_block(checker, syntax->body);
        leave_block(checker, outer_start);
    }
    return as_block(checker, &sequence, syntax->location);
}

static Statement *check_slang_return(Checker *checker, const Syntax *syntax) {
    const Symbol *function = checker->at.function;
    Sequence sequence = {0};
    if (checker->at.is_deferred)
        report_error(checker->context, syntax->location, "a deferred statement cannot return");
    if (function->name == checker->slang->constructor && !syntax->left)
        return add_statement(checker, &sequence, STATEMENT_RETURN, refer_to_self(checker, syntax->location),
                             syntax->location);
    if (function->function->closure && function->type->kind == TYPE_AUTO && syntax->left) {
        Expression *result = check_expression(checker, syntax->left);
        checker->at.function->type = result->type;
        return add_statement(checker, &sequence, STATEMENT_RETURN, result, syntax->location);
    }
    if (!function->declaration->assigns_what_it_returns || !syntax->left)
        return NULL;
    Syntax assignment = {
        .kind = SYNTAX_BINARY, .operation = TOKEN_ASSIGN, .location = syntax->location, .left = syntax->left};
    assignment.right = known_syntax(
        checker, variable_expression(checker, ARRAY_LAST(function->function->parameters), syntax->location));
    return add_statement(checker, &sequence, STATEMENT_RETURN, check_expression(checker, &assignment),
                         syntax->location);
}

Statement *check_slang_statement(Checker *checker, const Syntax *syntax) {
    effort_spend(&checker->effort, EFFORT_TO_BUILD, syntax->location);
    Sequence sequence = {0};
    switch (syntax->kind) {
    case SYNTAX_LABEL: return check_with_exit(checker, syntax->body, syntax->name, NULL);
    case SYNTAX_BREAK: return syntax->left ? check_labelled_break(checker, syntax) : NULL;
    case SYNTAX_STATIC_FOR: return check_static_loop(checker, syntax);
    case SYNTAX_MISSING_CASE:
        /* That is an error only if an entry point reaches it. */
        return new_statement(checker, STATEMENT_UNSUPPORTED, syntax->location);
    case SYNTAX_NATIVE: return check_native_body(checker, syntax);
    case SYNTAX_CATCH: return check_catch(checker, syntax);
    case SYNTAX_RETURN: return check_slang_return(checker, syntax);
    case SYNTAX_DEFER: return check_defer(checker, syntax, NULL);
    case SYNTAX_THROW:
        add_throw(checker, &sequence, check_expression(checker, syntax->left));
        return as_block(checker, &sequence, syntax->location);
    case SYNTAX_IF:
        return syntax->condition->kind == SYNTAX_UNWRAP                   ? check_if_let(checker, syntax)
               : checker->at.template_depth && !checker->at.is_definition ? check_generic_if(checker, syntax)
                                                                          : NULL;
    default: return NULL;
    }
}
