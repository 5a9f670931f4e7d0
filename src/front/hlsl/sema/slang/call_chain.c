/* Inlining loses the calls before most targets find what they lack, so the chain is found again in the checked trees.
 */
#include "front/hlsl/sema/slang/call_chain.h"

#include "host/files.h"

static bool is_built_in(Context *context, Location location) {
    return location != NO_LOCATION && after_prefix(sources_position(&context->sources, location).path, BUILT_IN_FOLDER);
}

static void move_out_of_prelude(Context *context, void *state) {
    const Checker *checker = state;
    Location location = ARRAY_LAST(context->diagnostics).location;
    const Symbol *function = checker->at.function;
    for (int depth = 0; depth < LIMIT_TEMPLATE_DEPTH && function && function->kind == SYMBOL_FUNCTION &&
                        is_built_in(context, location);
         depth++) {
        location = function->function->first_call;
        function = function->last_user;
    }
    if (location != NO_LOCATION && !is_built_in(context, location))
        ARRAY_LAST(context->diagnostics).location = location;
}

void explain_checker_errors(Checker *checker) {
    checker->context->explain_error = move_out_of_prelude;
    checker->context->explainer_state = checker;
}

/* A search of one function, for a call of `callee` or, if that is NULL, for anything at `location`. */
typedef struct Finder {
    Arena *arena;
    const Symbol *callee;
    Location location;
    Array(const Statement *) statements;
    Array(const Expression *) expressions;
} Finder;

static void add_statements(Finder *finder, const Statement *first) {
    LIST_EACH (const Statement, statement, first)
        ARRAY_PUSH(finder->arena, finder->statements, statement);
}

static void add_expression(Finder *finder, const Expression *expression) {
    if (expression)
        ARRAY_PUSH(finder->arena, finder->expressions, expression);
}

static void add_parts(Finder *finder, const Statement *statement) {
    add_expression(finder, statement->expression);
    add_statements(finder, statement->body);
    if (statement->kind == STATEMENT_VARIABLE)
        add_expression(finder, statement->variable->initializer);
    else if (statement->kind == STATEMENT_WHILE)
        add_expression(finder, statement->step);
    else if (statement->kind == STATEMENT_IF || statement->kind == STATEMENT_DEFER)
        add_statements(finder, statement->otherwise);
}

/* The earliest place that fits, or NO_LOCATION. */
static Location find_in_function(Finder *finder, const Symbol *function) {
    Location found = NO_LOCATION;
    add_statements(finder, function->kind == SYMBOL_FUNCTION ? function->function->body : NULL);
    add_expression(finder, function->kind == SYMBOL_VARIABLE ? function->initializer : NULL);
    while (finder->statements.count || finder->expressions.count) {
        if (!finder->expressions.count) {
            const Statement *statement = finder->statements.items[--finder->statements.count];
            found = !finder->callee && statement->location == finder->location ? statement->location : found;
            add_parts(finder, statement);
            continue;
        }
        const Expression *expression = finder->expressions.items[--finder->expressions.count];
        bool names_callee = (expression->kind == EXPRESSION_CALL || expression->kind == EXPRESSION_VARIABLE) &&
                            expression->symbol == finder->callee;
        if ((finder->callee ? names_callee : expression->location == finder->location) &&
            (found == NO_LOCATION || expression->location < found))
            found = expression->location;
        for (uint32_t i = 0; i < expression->count; i++)
            add_expression(finder, expression->operands[i]);
        add_statements(finder, expression->kind == EXPRESSION_BLOCK ? expression->statements : NULL);
    }
    return found;
}

typedef struct Explainer {
    const Program *program;
    Target target;
} Explainer;

/* Breadth first, so that the chain is a shortest one. `callers` is by id, and an entry point is its own caller. */
static const Symbol *find_holder(Finder *finder, const Program *program, const Symbol **callers) {
    Array(const Symbol *) queue = {0};
    ARRAY_EACH (i, program->entry_points) {
        const Symbol *roots[] = {program->entry_points.items[i].function,
                                 program->entry_points.items[i].patch_function};
        for (size_t j = 0; j < COUNT_OF(roots) && roots[j]; j++)
            ARRAY_PUSH(finder->arena, queue, callers[roots[j]->id] = roots[j]);
    }
    ARRAY_EACH (i, queue) {
        const Symbol *user = queue.items[i];
        if (find_in_function(finder, user) != NO_LOCATION)
            return user;
        ARRAY_EACH (j, user->uses) {
            if (!callers[user->uses.items[j]->id]) {
                callers[user->uses.items[j]->id] = user;
                ARRAY_PUSH(finder->arena, queue, user->uses.items[j]);
            }
        }
    }
    return NULL;
}

static void note_call_chain(Context *context, void *state) {
    const Explainer *explainer = state;
    uint32_t error = context->diagnostics.count - 1;
    Finder finder = {.arena = &context->arena, .location = context->diagnostics.items[error].location};
    const Symbol **callers = NEW_ARRAY(&context->arena, const Symbol *, explainer->program->symbol_count);
    for (const Symbol *callee = find_holder(&finder, explainer->program, callers);
         callee && callers[callee->id] != callee; callee = callers[callee->id]) {
        const Symbol *caller = callers[callee->id];
        finder.callee = callee;
        Location call = find_in_function(&finder, caller);
        call = call == NO_LOCATION ? caller->location : call;
        if (is_built_in(context, context->diagnostics.items[error].location))
            context->diagnostics.items[error].location = call;
        else if (callers[caller->id] == caller)
            report_note(context, call, "'%s' is used here by the entry point '%s', which is compiled to %s",
                        callee->name->text, caller->name->text, target_title(explainer->target));
        else if (!is_built_in(context, call))
            report_note(context, call, "'%s' is used here by '%s'", callee->name->text, caller->name->text);
    }
}

void explain_target_errors(Context *context, const Program *program, Target target) {
    context->explain_error = note_call_chain;
    context->explainer_state = arena_copy(&context->arena, &(Explainer){program, target}, sizeof(Explainer));
}
