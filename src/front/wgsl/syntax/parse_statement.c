/* Statements, and the scopes that they open. */
#include "front/wgsl/syntax/parser.h"

static Statement *parse_statement(Parser *parser);

static Statement *new_statement(Parser *parser, StatementKind kind) {
    Statement *statement = arena_allocate(parser->arena, sizeof *statement);
    *statement = (Statement){.kind = kind, .location = parser->token->location};
    return statement;
}

/* Takes its keyword. */
static Statement *begin_statement(Parser *parser, StatementKind kind) {
    Statement *statement = new_statement(parser, kind);
    advance(parser);
    return statement;
}

static void open_scope(Parser *parser) {
    parser->scope++;
    wgsl_check_nesting(parser, ++parser->nesting, parser->token->location);
}

static void close_scope(Parser *parser) {
    while (parser->locals.count && ARRAY_LAST(parser->locals)->scope == parser->scope) {
        Symbol *local = ARRAY_POP(parser->locals);
        local->name->symbol = local->shadowed;
    }
    parser->scope--;
    parser->nesting--;
}

static Statement *open_block(Parser *parser) {
    Statement *block = new_statement(parser, STATEMENT_BLOCK);
    block->attributes = wgsl_parse_attributes(parser);
    wgsl_expect(parser, TOKEN_OPEN_BRACE);
    open_scope(parser);
    return block;
}

static void close_block(Parser *parser) {
    close_scope(parser);
    wgsl_expect(parser, TOKEN_CLOSE_BRACE);
}

/* `break` never ends the lexer's tokens, so another follows it. */
static bool is_at_break_if(const Parser *parser) {
    return is_at(parser, TOKEN_BREAK) && parser->token[1].kind == TOKEN_IF;
}

static void parse_statements(Parser *parser, Statement *block) {
    Statement **link = &block->body;
    while (!is_at(parser, TOKEN_CLOSE_BRACE) && !is_at(parser, TOKEN_CONTINUING) && !is_at_break_if(parser)) {
        if (accept(parser, TOKEN_SEMICOLON))
            continue;
        *link = parse_statement(parser);
        link = &(*link)->next;
    }
}

Statement *wgsl_parse_body(Parser *parser, SymbolList parameters) {
    Statement *block = open_block(parser);
    ARRAY_EACH (i, parameters)
        wgsl_declare(parser, parameters.items[i]);
    parse_statements(parser, block);
    if (is_at_break_if(parser))
        report_fatal(parser->context, parser->token->location, "'break if' must end a 'continuing' block");
    close_block(parser);
    return block;
}

static Statement *parse_block(Parser *parser) {
    return wgsl_parse_body(parser, (SymbolList){0});
}

static Statement *parse_assignment_or_call(Parser *parser) {
    Statement *statement = new_statement(parser, STATEMENT_PHONY);
    if (accept(parser, TOKEN_UNDERSCORE)) {
        wgsl_expect(parser, TOKEN_ASSIGN);
        statement->expression = wgsl_parse_expression(parser);
        return statement;
    }
    bool starts_with_name = is_at(parser, TOKEN_NAME);
    if (!starts_with_name && !is_at(parser, TOKEN_OPEN) && !is_at(parser, TOKEN_STAR) && !is_at(parser, TOKEN_AND))
        wgsl_unexpected(parser, "a statement");
    Expression *left = statement->expression = wgsl_parse_unary(parser);
    Token token = *parser->token;
    if (starts_with_name && left->kind == EXPRESSION_CALL) {
        statement->kind = STATEMENT_EVALUATE;
    } else if (accept(parser, TOKEN_COMPOUND_ASSIGN)) {
        statement->kind = STATEMENT_COMPOUND;
        statement->value = wgsl_new_binary(parser, token.detail, token.location, left, wgsl_parse_expression(parser));
    } else if (accept(parser, TOKEN_INCREMENT) || accept(parser, TOKEN_DECREMENT)) {
        Expression *one = wgsl_new_expression(parser, EXPRESSION_LITERAL, token.location, 0);
        one->operation = ABSTRACT_INT;
        one->value.number = 1;
        statement->kind = STATEMENT_INCREMENT;
        statement->value = wgsl_new_binary(parser, token.kind == TOKEN_INCREMENT ? TOKEN_PLUS : TOKEN_MINUS,
                                           token.location, left, one);
    } else {
        wgsl_expect(parser, TOKEN_ASSIGN);
        statement->kind = STATEMENT_ASSIGN;
        statement->value = wgsl_parse_expression(parser);
    }
    return statement;
}

/* What may start a `for` statement. */
static Statement *parse_simple_statement(Parser *parser) {
    if (!is_at(parser, TOKEN_VAR) && !is_at(parser, TOKEN_LET) && !is_at(parser, TOKEN_CONST))
        return parse_assignment_or_call(parser);
    Statement *statement = new_statement(parser, STATEMENT_DECLARATION);
    statement->symbol = wgsl_parse_declaration(parser);
    return statement;
}

static Statement *parse_if(Parser *parser) {
    Statement *statement = begin_statement(parser, STATEMENT_IF);
    statement->expression = wgsl_parse_expression(parser);
    statement->body = parse_block(parser);
    if (!accept(parser, TOKEN_ELSE))
        return statement;
    open_scope(parser);
    statement->otherwise = is_at(parser, TOKEN_IF) ? parse_if(parser) : parse_block(parser);
    close_scope(parser);
    return statement;
}

static void parse_selector(Parser *parser, Statement *clause) {
    if (!is_at(parser, TOKEN_DEFAULT)) {
        Expression *selector = wgsl_parse_expression(parser);
        ARRAY_PUSH(&parser->context->scratch, parser->operands, selector);
        return;
    }
    if (clause->is_default)
        report_fatal(parser->context, parser->token->location, "a 'switch' has only one 'default'");
    clause->is_default = true;
    advance(parser);
}

static Statement *parse_case(Parser *parser) {
    Statement *clause = new_statement(parser, STATEMENT_CASE);
    uint32_t first = parser->operands.count;
    bool is_list = accept(parser, TOKEN_CASE);
    if (!is_list && !is_at(parser, TOKEN_DEFAULT))
        wgsl_unexpected(parser, "'case' or 'default'");
    do
        parse_selector(parser, clause);
    while (is_list && accept(parser, TOKEN_COMMA) && !is_at(parser, TOKEN_COLON) && !is_at(parser, TOKEN_OPEN_BRACE) &&
           !is_at(parser, TOKEN_AT));
    accept(parser, TOKEN_COLON);
    clause->expression = wgsl_new_expression(parser, EXPRESSION_LIST, clause->location, parser->operands.count - first);
    clause->body = parse_block(parser);
    return clause;
}

static Statement *parse_switch(Parser *parser) {
    Statement *statement = begin_statement(parser, STATEMENT_SWITCH);
    statement->expression = wgsl_parse_expression(parser);
    statement->body = open_block(parser);
    for (Statement **link = &statement->body->body; !is_at(parser, TOKEN_CLOSE_BRACE); link = &(*link)->next)
        *link = parse_case(parser);
    close_block(parser);
    return statement;
}

static Statement *parse_loop(Parser *parser) {
    Statement *loop = begin_statement(parser, STATEMENT_LOOP);
    loop->body = open_block(parser);
    parse_statements(parser, loop->body);
    if (accept(parser, TOKEN_CONTINUING)) {
        loop->otherwise = open_block(parser);
        parse_statements(parser, loop->otherwise);
        if (accept(parser, TOKEN_BREAK)) {
            advance(parser);
            loop->value = wgsl_parse_expression(parser);
            wgsl_expect(parser, TOKEN_SEMICOLON);
        }
        close_block(parser);
    }
    close_block(parser);
    return loop;
}

static Statement *parse_while(Parser *parser) {
    Statement *loop = begin_statement(parser, STATEMENT_LOOP);
    loop->expression = wgsl_parse_expression(parser);
    loop->body = parse_block(parser);
    return loop;
}

/* It becomes a block of its initializer and a loop. */
static Statement *parse_for(Parser *parser) {
    Statement *loop = new_statement(parser, STATEMENT_LOOP), *block = begin_statement(parser, STATEMENT_BLOCK);
    wgsl_expect(parser, TOKEN_OPEN);
    open_scope(parser);
    block->body = loop;
    if (!is_at(parser, TOKEN_SEMICOLON)) {
        block->body = parse_simple_statement(parser);
        block->body->next = loop;
    }
    wgsl_expect(parser, TOKEN_SEMICOLON);
    if (!is_at(parser, TOKEN_SEMICOLON))
        loop->expression = wgsl_parse_expression(parser);
    wgsl_expect(parser, TOKEN_SEMICOLON);
    if (!is_at(parser, TOKEN_CLOSE))
        loop->otherwise = parse_assignment_or_call(parser);
    wgsl_expect(parser, TOKEN_CLOSE);
    loop->body = parse_block(parser);
    close_scope(parser);
    return block;
}

/* NULL if the next statement is none of those that may have attributes. */
static Statement *parse_compound(Parser *parser) {
    switch (parser->token->kind) {
    case TOKEN_OPEN_BRACE: return parse_block(parser);
    case TOKEN_IF: return parse_if(parser);
    case TOKEN_SWITCH: return parse_switch(parser);
    case TOKEN_LOOP: return parse_loop(parser);
    case TOKEN_WHILE: return parse_while(parser);
    case TOKEN_FOR: return parse_for(parser);
    default: return NULL;
    }
}

static Statement *parse_statement(Parser *parser) {
    Attribute *attributes = wgsl_parse_attributes(parser);
    Statement *statement = parse_compound(parser);
    if (statement) {
        statement->attributes = attributes;
        return statement;
    }
    if (attributes)
        report_fatal(parser->context, attributes->location, "this statement cannot have attributes");
    switch (parser->token->kind) {
    case TOKEN_BREAK: statement = begin_statement(parser, STATEMENT_BREAK); break;
    case TOKEN_CONTINUE: statement = begin_statement(parser, STATEMENT_CONTINUE); break;
    case TOKEN_DISCARD: statement = begin_statement(parser, STATEMENT_DISCARD); break;
    case TOKEN_RETURN:
        statement = begin_statement(parser, STATEMENT_RETURN);
        if (!is_at(parser, TOKEN_SEMICOLON))
            statement->expression = wgsl_parse_expression(parser);
        break;
    case TOKEN_CONST_ASSERT:
        statement = new_statement(parser, STATEMENT_DECLARATION);
        statement->symbol = wgsl_parse_declaration(parser);
        break;
    default: statement = parse_simple_statement(parser);
    }
    wgsl_expect(parser, TOKEN_SEMICOLON);
    return statement;
}
