/* Whether control can run off the end of a list of statements. */
#include "front/hlsl/sema/checker.h"

static bool can_pass(Checker *checker, Statement *statement);

/* `return x; break;` is common, and that `break` does not count. */
static bool reaches_break(Checker *checker, Statement *first) {
    LIST_EACH (Statement, statement, first) {
        if (statement->kind == STATEMENT_BREAK ||
            ((statement->kind == STATEMENT_IF || statement->kind == STATEMENT_BLOCK ||
              statement->kind == STATEMENT_DEFER) &&
             (reaches_break(checker, statement->body) || reaches_break(checker, statement->otherwise))))
            return true;
        if (statement->next && !can_pass(checker, statement))
            break;
    }
    return false;
}

/* Like DXC, it trusts a switch on an enumeration to have every case. */
static bool switch_can_complete(Checker *checker, Statement *statement) {
    const Expression *selector = statement->expression;
    Number value;
    bool always_enters = evaluate_constant(checker, selector, &value) ||
                         (selector->kind == EXPRESSION_CONVERT && selector->operands[0]->type->kind == TYPE_ENUM);
    Statement *last = NULL;
    bool can_break = false;
    LIST_EACH (Statement, label, statement->body) {
        always_enters |= !label->expression;
        can_break |= reaches_break(checker, label->body);
        last = label;
    }
    return can_break || !always_enters || !last || can_complete(checker, last->body);
}

static bool find_whether_it_passes(Checker *checker, Statement *statement) {
    if (statement->kind == STATEMENT_SWITCH)
        return switch_can_complete(checker, statement);
    if (statement->kind == STATEMENT_BLOCK || statement->kind == STATEMENT_DEFER)
        return statement->is_left ||
               can_complete(checker, statement->kind == STATEMENT_BLOCK ? statement->body : statement->otherwise);
    if (statement->kind < STATEMENT_IF || statement->kind > STATEMENT_DO)
        return statement->kind < STATEMENT_BREAK || statement->kind == STATEMENT_DISCARD;
    Number holds = true;
    bool is_known = !statement->expression || evaluate_constant(checker, statement->expression, &holds);
    bool may_hold = !is_known || holds, may_fail = !is_known || !holds;
    if (statement->kind == STATEMENT_IF)
        return (may_fail && can_complete(checker, statement->otherwise)) ||
               (may_hold && can_complete(checker, statement->body));
    bool reaches_test =
        statement->kind == STATEMENT_WHILE || statement->has_continue || can_complete(checker, statement->body);
    return (may_fail && reaches_test) || reaches_break(checker, statement->body);
}

static bool can_pass(Checker *checker, Statement *statement) {
    enum { UNKNOWN, PASSES, STOPS };
    if (statement->completion == UNKNOWN)
        statement->completion = find_whether_it_passes(checker, statement) ? PASSES : STOPS;
    return statement->completion == PASSES;
}

bool can_complete(Checker *checker, Statement *first) {
    while (first && can_pass(checker, first))
        first = first->next;
    return !first;
}
