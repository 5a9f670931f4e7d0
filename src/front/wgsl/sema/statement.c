/* Statements, and the ways in which each can end. */
#include "front/wgsl/sema/checker.h"

#include <inttypes.h>

static uint32_t check_statement(Checker *checker, Statement *statement);

static uint32_t check_optional(Checker *checker, Statement *statement) {
    return statement ? check_statement(checker, statement) : BEHAVIOR_NEXT;
}

static void check_condition(Checker *checker, Expression *condition) {
    wgsl_check_value(checker, condition);
    wgsl_convert(checker, condition, scalar_of(checker, SCALAR_BOOL));
}

static uint32_t check_block(Checker *checker, const Statement *block) {
    uint32_t behaviors = BEHAVIOR_NEXT;
    LIST_EACH (Statement, statement, block->body) {
        uint32_t own = check_statement(checker, statement);
        if (behaviors & BEHAVIOR_NEXT)
            behaviors = (behaviors & ~BEHAVIOR_NEXT) | own;
    }
    return behaviors;
}

static void check_call_statement(Checker *checker, Expression *call) {
    const char *name = call->callee->name->text;
    wgsl_check_call(checker, call);
    IrOp operation = call->kind == EXPRESSION_BUILTIN ? wgsl_builtins[call->operation].operation : IR_CONSTRUCT;
    bool must_be_used = call->kind == EXPRESSION_CALL
                            ? find_attribute_of(call->symbol, ATTRIBUTE_MUST_USE) != NULL
                            : call->type && operation != IR_ATOMIC && operation != IR_COMPARE_EXCHANGE;
    if (must_be_used)
        REFUSE(checker, call->location, "the result of '%s' must be used", name);
}

static bool repeats_a_component(const Expression *swizzle) {
    uint32_t seen = 0;
    for (uint32_t i = 0; i < swizzle->type->count; i++) {
        if (seen >> swizzle_component(swizzle, i) & 1)
            return true;
        seen |= 1u << swizzle_component(swizzle, i);
    }
    return false;
}

static void check_target(Checker *checker, Expression *target) {
    wgsl_check_expression(checker, target);
    if (!target->space)
        REFUSE(checker, target->location, "only a variable, or a part of one, can be assigned to");
    if (!(target->access & ACCESS_WRITE))
        REFUSE(checker, target->location, "'%s' is read-only", wgsl_root_of(target)->name->text);
    if (target->type->holds & NOT_CONSTRUCTIBLE)
        REFUSE(checker, target->location, "'%s' cannot be assigned", spelled(checker, target->type));
    if (target->kind == EXPRESSION_SWIZZLE && repeats_a_component(target))
        REFUSE(checker, target->location, "'%s' assigns to a component twice", target->name->text);
    wgsl_record_access(checker, target, ACCESS_WRITE);
}

static void check_assignment(Checker *checker, const Statement *statement) {
    Expression *target = statement->expression;
    check_target(checker, target);
    if (statement->kind == STATEMENT_INCREMENT && !is_integer_scalar(target->type))
        REFUSE(checker, statement->value->location, "only an integer can be incremented or decremented, not '%s'",
               spelled(checker, target->type));
    if (statement->kind == STATEMENT_ASSIGN) {
        wgsl_check_value(checker, statement->value);
    } else {
        wgsl_use_value(checker, target);
        wgsl_check_binary(checker, statement->value);
    }
    wgsl_convert(checker, statement->value, target->type);
}

/* Gives the condition and the selectors one type. */
static void check_selector_types(Checker *checker, const Statement *statement) {
    const Type *type = wgsl_check_value(checker, statement->expression);
    LIST_EACH (const Statement, clause, statement->body->body) {
        for (uint32_t i = 0; i < clause->expression->count; i++) {
            Expression *selector = clause->expression->operands[i];
            const Type *own = wgsl_check_value(checker, selector);
            type = type == scalar_of(checker, ABSTRACT_INT) ? own : type;
            if (!is_constant(selector))
                REFUSE(checker, selector->location, "a case must be a constant");
        }
    }
    if (!is_integer_scalar(type))
        REFUSE(checker, statement->expression->location, "a 'switch' needs integers, not '%s'", spelled(checker, type));
    wgsl_convert(checker, statement->expression, type);
    wgsl_make_concrete(checker, statement->expression);
}

static void check_selectors(Checker *checker, const Statement *statement) {
    ArenaMark mark = arena_mark(&checker->context->scratch);
    Map seen = {0};
    bool has_default = false;
    LIST_EACH (const Statement, clause, statement->body->body) {
        if (has_default && clause->is_default)
            REFUSE(checker, clause->location, "a 'switch' has only one 'default'");
        has_default |= clause->is_default;
        for (uint32_t i = 0; i < clause->expression->count; i++) {
            Expression *selector = clause->expression->operands[i];
            wgsl_convert(checker, selector, statement->expression->type);
            if (map_get(&seen, selector->value.number))
                REFUSE(checker, selector->location, "there is a case for %" PRId64 " already",
                       (int64_t)selector->value.number);
            map_put(&checker->context->scratch, &seen, selector->value.number, selector);
        }
    }
    if (!has_default)
        REFUSE(checker, statement->location, "a 'switch' needs a 'default'");
    arena_rewind(&checker->context->scratch, mark);
}

/* Outside the loop or the switch, a `break` goes on to the next statement. */
static uint32_t absorb_break(uint32_t behaviors) {
    return behaviors & BEHAVIOR_BREAK ? (behaviors & ~BEHAVIOR_BREAK) | BEHAVIOR_NEXT : behaviors;
}

static uint32_t check_switch(Checker *checker, const Statement *statement) {
    check_selector_types(checker, statement);
    check_selectors(checker, statement);
    wgsl_check_attributes(checker, statement->body->attributes, ATTRIBUTE(DIAGNOSTIC), "a statement");
    bool could_break = checker->may_break;
    uint32_t behaviors = 0;
    checker->may_break = true;
    LIST_EACH (const Statement, clause, statement->body->body)
        behaviors |= check_statement(checker, clause->body);
    checker->may_break = could_break;
    return absorb_break(behaviors);
}

/* The continuing block is inside the body, and `break if` inside that, as far as their filters go. */
static uint32_t check_continuing(Checker *checker, const Statement *statement) {
    wgsl_apply_filters(checker, statement->body->attributes, false);
    uint32_t behaviors = check_statement(checker, statement->otherwise);
    if (!statement->value)
        return behaviors;
    wgsl_apply_filters(checker, statement->otherwise->attributes, false);
    check_condition(checker, statement->value);
    return behaviors | BEHAVIOR_BREAK;
}

static uint32_t check_loop(Checker *checker, const Statement *statement) {
    bool could_break = checker->may_break;
    if (statement->expression)
        check_condition(checker, statement->expression);
    Loop loop = {.statement = statement, .outer = checker->loop};
    checker->loop = &loop;
    checker->may_break = true;
    uint32_t behaviors = check_statement(checker, statement->body) | (statement->expression ? BEHAVIOR_BREAK : 0);
    loop.is_in_continuing = true;
    checker->may_break = false;
    uint32_t continuing = statement->otherwise ? check_continuing(checker, statement) : 0;
    checker->loop = loop.outer;
    checker->may_break = could_break;
    if (behaviors != BEHAVIOR_RETURN)
        behaviors = absorb_break((behaviors | continuing) & ~(BEHAVIOR_NEXT | BEHAVIOR_CONTINUE));
    if (!behaviors)
        REFUSE(checker, statement->location, "this loop never ends");
    return behaviors;
}

static void check_return(Checker *checker, const Statement *statement) {
    const Symbol *function = checker->declaration;
    for (const Loop *loop = checker->loop; loop; loop = loop->outer)
        if (loop->is_in_continuing)
            REFUSE(checker, statement->location, "'return' cannot leave a 'continuing' block");
    if (!statement->expression != !function->type)
        REFUSE(checker, statement->location, "'%s' must return %s", function->name->text,
               function->type ? "a value" : "no value");
    if (statement->expression) {
        wgsl_check_value(checker, statement->expression);
        wgsl_convert(checker, statement->expression, function->type);
    }
}

static uint32_t check_by_kind(Checker *checker, const Statement *statement) {
    Loop *loop = checker->loop;
    switch (statement->kind) {
    case STATEMENT_BLOCK: return check_block(checker, statement);
    case STATEMENT_DECLARATION: wgsl_check_declaration(checker, statement->symbol); break;
    case STATEMENT_EVALUATE: check_call_statement(checker, statement->expression); break;
    case STATEMENT_PHONY: wgsl_check_value(checker, statement->expression); break;
    case STATEMENT_IF: {
        check_condition(checker, statement->expression);
        uint32_t behaviors = check_statement(checker, statement->body);
        return behaviors | check_optional(checker, statement->otherwise);
    }
    case STATEMENT_SWITCH: return check_switch(checker, statement);
    case STATEMENT_LOOP: return check_loop(checker, statement);
    case STATEMENT_BREAK:
        if (!checker->may_break)
            REFUSE(checker, statement->location, "'break' must be in the body of a loop, or in a 'switch'");
        return BEHAVIOR_BREAK;
    case STATEMENT_CONTINUE:
        if (!loop || loop->is_in_continuing)
            REFUSE(checker, statement->location, "'continue' must be in the body of a loop");
        loop->first_continue = loop->first_continue ? loop->first_continue : statement->location;
        return BEHAVIOR_CONTINUE;
    case STATEMENT_RETURN: check_return(checker, statement); return BEHAVIOR_RETURN;
    case STATEMENT_DISCARD: wgsl_limit_stages(checker, STAGE_BIT(STAGE_PIXEL), "discard", statement->location); break;
    default: check_assignment(checker, statement);
    }
    return BEHAVIOR_NEXT;
}

static uint32_t check_statement(Checker *checker, Statement *statement) {
    Filters outer = checker->filters;
    if (statement->attributes)
        wgsl_check_attributes(checker, statement->attributes, ATTRIBUTE(DIAGNOSTIC), "a statement");
    statement->first_write = checker->program->writes.count;
    statement->behaviors = (uint8_t)check_by_kind(checker, statement);
    statement->end_of_writes = checker->program->writes.count;
    checker->filters = outer;
    return statement->behaviors;
}

void wgsl_check_body(Checker *checker, Symbol *function) {
    if (check_statement(checker, function->global->body) & BEHAVIOR_NEXT && function->type)
        REFUSE(checker, function->location, "'%s' can reach its end without returning a value", function->name->text);
}
