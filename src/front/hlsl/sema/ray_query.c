/* No target can copy a ray query, and in DXC a copy is only another handle of the same query. So a variable with an
 * initializer is a second name, and a function makes the query that it returns in memory that its caller provides. */
#include "front/hlsl/sema/checker.h"

bool is_new_ray_query(Checker *checker, const Type *type, const Syntax *value) {
    return type_is_object(type, BUILTIN_RAY_QUERY) && value->kind == SYNTAX_CALL && !value->arguments &&
           denotes_type(checker, value->base) && resolve_type(checker, value->base).type == type;
}

void share_ray_query(Checker *checker, Symbol *variable) {
    if (variable->storage != STORAGE_LOCAL)
        report_error(checker->context, variable->location, "only a local ray query can have an initializer");
    else if (place_root(variable->initializer)->kind == EXPRESSION_VARIABLE &&
             place_root(variable->initializer)->symbol == variable)
        report_error(checker->context, variable->location, "a ray query cannot be its own initializer");
    else
        variable->needs_reference = true;
}

/* The local that first had this query, or NULL. */
static const Symbol *first_holder(const Expression *value) {
    if (value->kind != EXPRESSION_VARIABLE || value->symbol->storage != STORAGE_LOCAL)
        return NULL;
    const Symbol *variable = value->symbol;
    while (variable->needs_reference && variable->initializer->kind == EXPRESSION_VARIABLE)
        variable = variable->initializer->symbol;
    bool is_new = !variable->initializer || variable->initializer->kind == EXPRESSION_CALL;
    return variable->storage == STORAGE_LOCAL && is_new ? variable : NULL;
}

void return_ray_query(Checker *checker, const Expression *value) {
    Function *function = checker->at.function->function;
    const Symbol *holder = first_holder(value);
    if (!holder && value->kind != EXPRESSION_CALL)
        report_error(checker->context, value->location, "a function can return only a ray query that it has made");
    else if (function->returns_query && function->returned_query != holder)
        report_error(checker->context, value->location,
                     "every 'return' must give the same ray query, or each a call's");
    function->returns_query = true;
    function->returned_query = holder;
}
