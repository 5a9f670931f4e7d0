/* Statements. A `for`, and a condition that declares a variable, become a block around a simpler statement. */
#include "front/hlsl/syntax/slang/parser.h"

static Syntax *new_block(Parser *parser, Location location, Syntax *first) {
    Syntax *block = new_syntax(parser, SYNTAX_BLOCK, location);
    block->body = first;
    return block;
}

static Syntax *parse_simple_statement(Parser *parser, Syntax *attributes) {
    Location location = parser->token->location;
    if (accept(parser, TOKEN_SEMICOLON) || skip_effect_object(parser))
        return new_block(parser, location, NULL);
    if (starts_declaration(parser)) {
        DeclarationList list = {0};
        parse_declaration(parser, attributes, &list);
        Syntax *statement = new_syntax(parser, SYNTAX_DECLARATION, location);
        statement->declarations = list.first;
        return statement;
    }
    Syntax *expression = parse_expression(parser);
    expect(parser, TOKEN_SEMICOLON);
    return expression;
}

/* Returns the statement that declares the condition's variable, if there is one. */
static Syntax *parse_condition(Parser *parser, Syntax *statement) {
    if (parser->is_slang || !starts_declaration(parser)) {
        statement->condition = parser->is_slang && statement->kind == SYNTAX_IF ? parse_optional_binding(parser) : NULL;
        if (!statement->condition)
            statement->condition = parse_expression(parser);
        return NULL;
    }
    Syntax *declaration = new_syntax(parser, SYNTAX_DECLARATION, parser->token->location);
    declaration->declarations = parse_parameter(parser);
    if (!declaration->declarations->name)
        fail_at(parser, declaration->location, "the variable of a condition needs a name");
    if (!declaration->declarations->value)
        expect(parser, TOKEN_ASSIGN);
    statement->condition = new_syntax(parser, SYNTAX_NAME, declaration->location);
    statement->condition->name = declaration->declarations->name;
    return declaration;
}

static Syntax *preceded_by(Parser *parser, Syntax *statement, Syntax *first) {
    if (!first)
        return statement;
    first->next = statement;
    return new_block(parser, statement->location, first);
}

static Syntax *parse_selection(Parser *parser, Syntax *statement) {
    expect(parser, TOKEN_LEFT_PARENTHESIS);
    Syntax *declaration = parse_condition(parser, statement);
    expect(parser, TOKEN_RIGHT_PARENTHESIS);
    statement->body = parse_statement(parser);
    if (statement->kind == SYNTAX_IF && accept_keyword(parser, KEYWORD_ELSE))
        statement->otherwise = parse_statement(parser);
    return preceded_by(parser, statement, declaration);
}

/* `while (T x = v) body` is `for (;;) { T x = v; if (x) body else break; }`. */
static Syntax *parse_loop_body(Parser *parser, Syntax *loop, Syntax *declaration) {
    expect(parser, TOKEN_RIGHT_PARENTHESIS);
    loop->body = parse_statement(parser);
    if (declaration) {
        Syntax *test = new_syntax(parser, SYNTAX_IF, loop->location);
        test->condition = loop->condition;
        test->then = loop->body;
        test->otherwise = new_syntax(parser, SYNTAX_BREAK, loop->location);
        loop->condition = NULL;
        loop->body = preceded_by(parser, test, declaration);
    }
    return loop;
}

static Syntax *parse_while(Parser *parser, Syntax *loop) {
    expect(parser, TOKEN_LEFT_PARENTHESIS);
    return parse_loop_body(parser, loop, parse_condition(parser, loop));
}

static Syntax *parse_for(Parser *parser, Syntax *loop) {
    expect(parser, TOKEN_LEFT_PARENTHESIS);
    Syntax *start = parse_simple_statement(parser, NULL);
    Syntax *declaration = parser->kind == TOKEN_SEMICOLON ? NULL : parse_condition(parser, loop);
    expect(parser, TOKEN_SEMICOLON);
    if (parser->kind != TOKEN_RIGHT_PARENTHESIS)
        loop->step = parse_expression(parser);
    Syntax *block = preceded_by(parser, parse_loop_body(parser, loop, declaration), start);
    block->operation = TOKEN_LEFT_PARENTHESIS;
    return block;
}

static Syntax *parse_do(Parser *parser, Syntax *loop) {
    loop->body = parse_statement(parser);
    if (current_keyword(parser) == KEYWORD_CATCH)
        return parse_handlers(parser, loop->body);
    if (!accept_keyword(parser, KEYWORD_WHILE))
        fail_expecting(parser, "'while'");
    expect(parser, TOKEN_LEFT_PARENTHESIS);
    loop->condition = parse_expression(parser);
    expect(parser, TOKEN_RIGHT_PARENTHESIS);
    expect(parser, TOKEN_SEMICOLON);
    return loop;
}

static Syntax *parse_label(Parser *parser, Syntax *label) {
    if (keyword_of(parser->token - 1) == KEYWORD_CASE)
        label->left = parse_conditional(parser);
    expect(parser, TOKEN_COLON);
    return label;
}

static Syntax *parse_jump(Parser *parser, Syntax *jump) {
    if (jump->kind == SYNTAX_RETURN && parser->kind != TOKEN_SEMICOLON)
        jump->left = parse_expression(parser);
    else if (jump->kind == SYNTAX_BREAK && parser->is_slang && parser->kind == TOKEN_IDENTIFIER)
        jump->left = parse_name(parser);
    expect(parser, TOKEN_SEMICOLON);
    return jump;
}

static const struct {
    SyntaxKind kind;
    Syntax *(*parse_rest)(Parser *parser, Syntax *statement);
} statement_rules[KEYWORD_COUNT] = {
    [KEYWORD_IF] = {SYNTAX_IF, parse_selection},
    [KEYWORD_SWITCH] = {SYNTAX_SWITCH, parse_selection},
    [KEYWORD_WHILE] = {SYNTAX_WHILE, parse_while},
    [KEYWORD_FOR] = {SYNTAX_WHILE, parse_for},
    [KEYWORD_DO] = {SYNTAX_DO, parse_do},
    [KEYWORD_CASE] = {SYNTAX_CASE, parse_label},
    [KEYWORD_DEFAULT] = {SYNTAX_CASE, parse_label},
    [KEYWORD_BREAK] = {SYNTAX_BREAK, parse_jump},
    [KEYWORD_CONTINUE] = {SYNTAX_CONTINUE, parse_jump},
    [KEYWORD_DISCARD] = {SYNTAX_DISCARD, parse_jump},
    [KEYWORD_RETURN] = {SYNTAX_RETURN, parse_jump},
};

Syntax *parse_statement(Parser *parser) {
    descend(parser);
    Syntax *attributes = parse_attributes(parser), *statement;
    Keyword keyword = current_keyword(parser);
    if (parser->kind == TOKEN_LEFT_BRACE) {
        statement = parse_block(parser);
    } else if (statement_rules[keyword].parse_rest) {
        statement = new_syntax(parser, statement_rules[keyword].kind, advance(parser)->location);
        statement->attributes = attributes;
        statement = statement_rules[keyword].parse_rest(parser, statement);
    } else if (!parser->is_slang || !(statement = parse_slang_statement(parser))) {
        statement = parse_simple_statement(parser, attributes);
    }
    parser->depth--;
    return statement;
}

Syntax *parse_block(Parser *parser) {
    Location location = parser->token->location;
    uint32_t hidden_count = parser->hidden.count;
    SyntaxList statements = {0};
    expect(parser, TOKEN_LEFT_BRACE);
    while (parser->kind != TOKEN_RIGHT_BRACE && parser->kind != TOKEN_END) {
        const Token *start = parser->token;
        Syntax *statement = parse_statement(parser);
        recover(parser, start);
        if (!parser->has_ever_failed)
            LIST_APPEND(&statements, statement);
    }
    Syntax *block = new_block(parser, location, statements.first);
    block->end = parser->has_ever_failed ? NO_LOCATION : parser->token->location;
    expect(parser, TOKEN_RIGHT_BRACE);
    end_scope(parser, hidden_count);
    return block;
}
