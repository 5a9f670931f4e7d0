/* Output parameters that are read or handed back before they are written. Like DXC, it follows only scalars, and keeps
 * quiet where one condition might make up for another. */
#include "front/hlsl/sema/rules.h"

enum { FOLLOWED_PARAMETERS = 64 };

/* One bit for each parameter. */
typedef struct Unwritten {
    uint64_t always, sometimes;
} Unwritten;

typedef struct Flow {
    Checker *checker;
    const SymbolList *parameters;
    Unwritten unwritten;
    uint64_t reported;
    bool is_reachable;
    bool is_quiet; /* In a loop or a switch, where the order of statements says little. */
} Flow;

static uint64_t bit_of(const Flow *flow, const Expression *place) {
    const Expression *root = place_root(place);
    if (root->kind != EXPRESSION_VARIABLE || root->symbol->storage != STORAGE_PARAMETER)
        return 0;
    for (uint32_t i = 0; i < flow->parameters->count && i < FOLLOWED_PARAMETERS; i++)
        if (flow->parameters->items[i] == root->symbol)
            return UINT64_C(1) << i;
    return 0;
}

static void report_unwritten(Flow *flow, uint64_t bits, Location location, const char *event) {
    bits &= flow->is_quiet ? 0 : (flow->unwritten.always | flow->unwritten.sometimes) & ~flow->reported;
    flow->reported |= bits;
    for (uint32_t i = 0; bits; i++, bits >>= 1)
        if (bits & 1)
            report_warning(flow->checker->context, WARNING_PARAMETER_USAGE, location,
                           "the output '%s' %s %s before it is written", flow->parameters->items[i]->name->text,
                           flow->unwritten.always >> i & 1 ? "is" : "may be", event);
}

static void follow_expression(Flow *flow, const Expression *expression) {
    if (!expression || !(flow->unwritten.always | flow->unwritten.sometimes))
        return;
    /* A chain of first operands may be of any length, so its links wait on a list. */
    if (continues_chain(expression)) {
        Array(const Expression *) links = {0};
        for (; continues_chain(expression); expression = expression->operands[0])
            ARRAY_PUSH(flow->checker->arena, links, expression);
        follow_expression(flow, expression);
        while (links.count) {
            const Expression *link = ARRAY_POP(links);
            for (uint32_t i = 1; i < link->count; i++)
                follow_expression(flow, link->operands[i]);
        }
        return;
    }
    bool writes = expression->kind == EXPRESSION_ASSIGN || expression->kind == EXPRESSION_OUTPUT;
    if (expression->kind == EXPRESSION_VARIABLE)
        report_unwritten(flow, bit_of(flow, expression), expression->location, "read");
    for (uint32_t i = writes; i < expression->count; i++)
        follow_expression(flow, expression->operands[i]);
    uint64_t bit = writes || expression->kind == EXPRESSION_UPDATE ? bit_of(flow, expression->operands[0]) : 0;
    flow->unwritten.always &= ~bit;
    flow->unwritten.sometimes &= ~bit;
}

static void follow_statements(Flow *flow, const Statement *first);

static void follow_if(Flow *flow, const Statement *statement) {
    Number holds;
    if (evaluate_constant(flow->checker, statement->expression, &holds)) {
        follow_statements(flow, holds ? statement->body : statement->otherwise);
        return;
    }
    Unwritten start = {flow->unwritten.always, 0};
    flow->unwritten = start;
    follow_statements(flow, statement->body);
    Flow then = *flow;
    flow->unwritten = start;
    flow->is_reachable = true;
    follow_statements(flow, statement->otherwise);
    if (!then.is_reachable)
        return;
    Unwritten other = flow->is_reachable ? flow->unwritten : then.unwritten;
    uint64_t always = then.unwritten.always & other.always;
    flow->unwritten = (Unwritten){
        always, (then.unwritten.always | then.unwritten.sometimes | other.always | other.sometimes) & ~always};
    flow->is_reachable = true;
}

static void follow_quietly(Flow *flow, const Statement *statement) {
    bool was_quiet = flow->is_quiet;
    flow->is_quiet = true;
    follow_statements(flow, statement->body);
    if (statement->kind == STATEMENT_WHILE)
        follow_expression(flow, statement->step);
    else if (statement->kind == STATEMENT_IF)
        follow_statements(flow, statement->otherwise);
    flow->is_quiet = was_quiet;
    flow->unwritten.sometimes = 0;
}

static void follow_statements(Flow *flow, const Statement *first) {
    for (const Statement *statement = first; statement && flow->is_reachable; statement = statement->next) {
        follow_expression(flow, statement->kind == STATEMENT_VARIABLE ? statement->variable->initializer
                                                                      : statement->expression);
        if (statement->kind == STATEMENT_IF && !flow->is_quiet)
            follow_if(flow, statement);
        else if (statement->kind >= STATEMENT_IF && statement->kind <= STATEMENT_CASE)
            follow_quietly(flow, statement);
        else if (statement->kind == STATEMENT_RETURN)
            report_unwritten(flow, UINT64_MAX, statement->location, "returned");
        if (statement->kind >= STATEMENT_DISCARD && !flow->is_quiet)
            flow->is_reachable = false;
    }
}

void vet_outputs(Checker *checker, const Symbol *function) {
    Flow flow = {.checker = checker, .parameters = &function->function->parameters, .is_reachable = true};
    ARRAY_EACH (i, *flow.parameters) {
        const Symbol *parameter = flow.parameters->items[i];
        if (parameter_is_input(parameter) || parameter->needs_reference || !parameter->name ||
            !parameter->type->leaf_count)
            continue;
        bool is_scalar = parameter->type->kind == TYPE_SCALAR;
        /* DXC watches nothing else, and what it builds with -WX must build here. */
        if (!is_scalar && checker->context->warnings_are_errors)
            continue;
        if (!parameter->is_assigned)
            report_warning(checker->context, WARNING_PARAMETER_USAGE, parameter->location,
                           "the output '%s' is never written", parameter->name->text);
        else if (i < FOLLOWED_PARAMETERS && is_scalar && follows_hlsl_rules(checker))
            flow.unwritten.always |= UINT64_C(1) << i;
    }
    if (!flow.unwritten.always)
        return;
    follow_statements(&flow, function->function->body);
    if (flow.is_reachable)
        report_unwritten(&flow, UINT64_MAX, function->declaration->value->end, "returned");
}
