/* Statements. */
#include "front/hlsl/sema/checker.h"
#include "front/hlsl/sema/rules.h"
#include "front/hlsl/sema/slang/slang.h"

/* Where the next statement of a list goes. */
typedef Statement **Tail;

static Tail check_statement(Checker *checker, const Syntax *syntax, Tail tail);

Statement *new_statement(Checker *checker, StatementKind kind, Location location) {
    Statement *statement = arena_allocate(checker->arena, sizeof *statement);
    *statement = (Statement){.kind = (uint8_t)kind, .location = location};
    return statement;
}

static Tail append(Tail tail, Statement *statement) {
    *tail = statement;
    return &statement->next;
}

Tail check_statements(Checker *checker, const Syntax *first, Tail tail) {
    LIST_EACH (const Syntax, syntax, first) {
        if (syntax->kind == SYNTAX_DEFER)
            return append(tail, check_defer(checker, syntax, syntax->next));
        tail = check_statement(checker, syntax, tail);
    }
    return tail;
}

Statement *check_in_own_block(Checker *checker, const Syntax *syntax) {
    Statement *first = NULL;
    uint32_t outer_start = enter_block(checker);
    if (syntax)
        check_statement(checker, syntax, &first);
    leave_block(checker, outer_start);
    return first;
}

/* Before HLSL 2021, what a `for` declares lasts to the end of the block around it. */
static Tail check_block(Checker *checker, const Syntax *block, Tail tail) {
    uint32_t outer_start = enter_block(checker), used_count = checker->at.scope->used.count;
    tail = check_statements(checker, block->body, tail);
    checker->at.scope->used.count = used_count;
    if (block->operation == TOKEN_LEFT_PARENTHESIS && checker->options->hlsl_version < HLSL_2021) {
        for (; checker->at.block_start < checker->locals.count; checker->at.block_start++)
            checker->locals.items[checker->at.block_start]->is_leaked = true;
    }
    leave_block(checker, outer_start);
    return tail;
}

static Tail check_local_declarations(Checker *checker, const Declaration *first, Tail tail) {
    LIST_EACH (const Declaration, declaration, first) {
        if (declaration->kind != DECLARATION_VARIABLE || declaration->is_template) {
            check_declaration(checker, declaration);
            checker->at.keeps_syntax = true;
            continue;
        }
        Statement *statement = new_statement(checker, STATEMENT_VARIABLE, declaration->location);
        statement->variable = check_variable(checker, declaration);
        if (!statement->variable)
            continue;
        if (is_slang(checker) && statement->variable->storage == STORAGE_LOCAL)
            bind_local_pointer(checker, statement->variable);
        checker->at.keeps_syntax |= statement->variable->storage != STORAGE_LOCAL || statement->variable->attributes;
        tail = append(tail, statement);
    }
    return tail;
}

static Statement *check_if(Checker *checker, const Syntax *syntax) {
    Statement *statement = new_statement(checker, STATEMENT_IF, syntax->location);
    statement->attributes = check_attributes(checker, syntax->attributes, ON_BRANCH, NULL);
    statement->expression = check_condition(checker, syntax->condition);
    statement->body = check_in_own_block(checker, syntax->then);
    statement->otherwise = check_in_own_block(checker, syntax->otherwise);
    return statement;
}

static Statement *check_loop(Checker *checker, const Syntax *syntax) {
    bool tests_first = syntax->kind == SYNTAX_WHILE;
    Statement *loop = new_statement(checker, tests_first ? STATEMENT_WHILE : STATEMENT_DO, syntax->location);
    loop->attributes = check_attributes(checker, syntax->attributes, ON_LOOP, NULL);
    if (tests_first && syntax->condition)
        loop->expression = check_condition(checker, syntax->condition);
    if (syntax->step)
        loop->step = check_expression(checker, syntax->step);
    Statement *outer_loop = checker->at.loop, *outer_breakable = checker->at.breakable;
    checker->at.loop = checker->at.breakable = loop;
    loop->body = check_in_own_block(checker, syntax->body);
    checker->at.loop = outer_loop;
    checker->at.breakable = outer_breakable;
    if (!tests_first)
        loop->expression = check_condition(checker, syntax->condition);
    return loop;
}

typedef struct Labels {
    Map seen;
    const Syntax *default_label;
    const Type *type;
    Tail cases, tail;
} Labels;

static Statement *check_label(Checker *checker, const Syntax *syntax, Labels *labels) {
    const Type *type = labels->type;
    Statement *label = new_statement(checker, STATEMENT_CASE, syntax->location);
    Number value;
    if (!syntax->left) {
        if (labels->default_label)
            report_error(checker->context, syntax->location, "this switch already has a default");
        labels->default_label = syntax;
    } else if (type->kind != TYPE_ERROR && check_constant(checker, syntax->left, type, &value)) {
        const Statement *earlier = map_get(&labels->seen, value);
        if (earlier) {
            report_error(checker->context, syntax->left->location, "duplicate case value");
            report_note(checker->context, earlier->location, "the earlier case is here");
        }
        map_put(checker->arena, &labels->seen, value, label);
        label->expression = new_literal(checker, type, value, syntax->location);
    }
    return label;
}

static Expression *check_selector(Checker *checker, const Syntax *syntax) {
    Expression *selector = without_literal(checker, check_expression(checker, syntax));
    const Type *type = selector->type;
    if (is_error(selector))
        return selector;
    if (!type_is_arithmetic(type) || type->leaf_count != 1)
        return FAIL(checker, syntax->location, "a switch needs an integer, not '%s'", name_of(checker, type));
    bool is_kept = component_is_integer(type->component) && component_info[type->component].rank >= 32;
    return cast(checker, selector, type_scalar(checker->types, is_kept ? type->component : COMPONENT_INT));
}

static bool holds_label(const Syntax *block) {
    LIST_EACH (const Syntax, item, block->kind == SYNTAX_BLOCK ? block->body : NULL)
        if (item->kind == SYNTAX_CASE || holds_label(item))
            return true;
    return false;
}

static void check_cases(Checker *checker, const Syntax *first, Labels *labels) {
    LIST_EACH (const Syntax, item, first) {
        if (item->kind == SYNTAX_CASE) {
            Statement *label = check_label(checker, item, labels);
            labels->cases = append(labels->cases, label);
            labels->tail = &label->body;
        } else if (holds_label(item) && follows_hlsl_rules(checker)) {
            uint32_t outer_start = enter_block(checker);
            check_cases(checker, item->body, labels);
            leave_block(checker, outer_start);
        } else if (item->kind == SYNTAX_DEFER) {
            labels->tail = append(labels->tail, check_defer_in_case(checker, &item));
        } else {
            Tail start = labels->tail;
            labels->tail = check_statement(checker, item, start);
            for (Statement *added = *start; added && item->kind == SYNTAX_DECLARATION; added = added->next)
                added->variable->spans_cases = added->variable->is_assigned = true;
        }
    }
}

static Statement *check_switch(Checker *checker, const Syntax *syntax) {
    Statement *statement = new_statement(checker, STATEMENT_SWITCH, syntax->location),
              *outer_breakable = checker->at.breakable;
    statement->attributes = check_attributes(checker, syntax->attributes, ON_BRANCH, NULL);
    statement->expression = check_selector(checker, syntax->condition);
    checker->at.breakable = statement;
    uint32_t outer_start = enter_block(checker);
    /* What stands before the first label never runs, but its variables are there for the cases. */
    Labels labels = {.type = statement->expression->type, .cases = &statement->body, .tail = &statement->otherwise};
    check_cases(checker, syntax->body->kind == SYNTAX_BLOCK ? syntax->body->body : syntax->body, &labels);
    leave_block(checker, outer_start);
    checker->at.breakable = outer_breakable;
    return statement;
}

static Statement *check_jump(Checker *checker, const Syntax *syntax) {
    bool is_break = syntax->kind == SYNTAX_BREAK;
    Statement *target = is_break ? checker->at.breakable : checker->at.loop;
    if (target)
        target->has_continue |= !is_break;
    else
        report_error(checker->context, syntax->location,
                     is_break ? "'break' is not inside a loop or a switch" : "'continue' is not inside a loop");
    return new_statement(checker, is_break ? STATEMENT_BREAK : STATEMENT_CONTINUE, syntax->location);
}

static Statement *check_return(Checker *checker, const Syntax *syntax) {
    Statement *statement = new_statement(checker, STATEMENT_RETURN, syntax->location);
    Symbol *function = checker->at.function;
    TypeKind result = function->type->kind;
    if (syntax->left && result != TYPE_VOID) {
        statement->expression = check_initializer(checker, &function->type, syntax->left);
        if (type_is_object(statement->expression->type, BUILTIN_RAY_QUERY))
            return_ray_query(checker, statement->expression);
    } else if (syntax->left) {
        statement->expression = check_expression(checker, syntax->left);
        if (statement->expression->type->kind > TYPE_VOID)
            report_error(checker->context, syntax->location, "'%s' returns void, not a value", function->name->text);
    } else if (result > TYPE_AUTO) {
        report_error(checker->context, syntax->location, "'%s' must return a value", function->name->text);
    }
    return statement;
}

static Tail check_statement(Checker *checker, const Syntax *syntax, Tail tail) {
    Statement *special = is_slang(checker) ? check_slang_statement(checker, syntax) : NULL;
    if (special)
        return append(tail, special);
    switch (syntax->kind) {
    case SYNTAX_BLOCK: return check_block(checker, syntax, tail);
    case SYNTAX_DECLARATION: return check_local_declarations(checker, syntax->declarations, tail);
    case SYNTAX_IF: return append(tail, check_if(checker, syntax));
    case SYNTAX_WHILE:
    case SYNTAX_DO: return append(tail, check_loop(checker, syntax));
    case SYNTAX_SWITCH: return append(tail, check_switch(checker, syntax));
    case SYNTAX_BREAK:
    case SYNTAX_CONTINUE: return append(tail, check_jump(checker, syntax));
    case SYNTAX_RETURN: return append(tail, check_return(checker, syntax));
    case SYNTAX_DISCARD:
        note_effect(checker);
        return append(tail, new_statement(checker, STATEMENT_DISCARD, syntax->location));
    case SYNTAX_CASE:
        report_error(checker->context, syntax->location,
                     "a label must stand in a switch, and not inside a branch or a loop there");
        return tail;
    default: break;
    }
    Statement *statement = new_statement(checker, STATEMENT_EXPRESSION, syntax->location);
    statement->expression = check_expression(checker, syntax);
    vet_discarded_value(checker, statement->expression);
    return append(tail, statement);
}

Statement *check_function_block(Checker *checker, const Syntax *block) {
    Statement *first = NULL;
    check_statements(checker, block->body, &first);
    const Symbol *function = checker->at.function;
    if (function->type->kind > TYPE_AUTO && block->end && can_complete(checker, first))
        report_warning(checker->context, WARNING_RETURN_TYPE, block->end,
                       "'%s' can reach its end without returning a value", function->name->text);
    return first;
}
