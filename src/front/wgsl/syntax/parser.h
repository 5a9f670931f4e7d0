/* What the parts of the parser share. */
#ifndef FRONT_WGSL_SYNTAX_PARSER_H
#define FRONT_WGSL_SYNTAX_PARSER_H

#include "front/wgsl/syntax/tree.h"

typedef struct Parser {
    Context *context;
    Arena *arena;
    Lexer lexer;
    Token *token; /* The next. */
    Module module;
    ExpressionList operands; /* A stack, for lists whose length is not known yet. */
    SymbolList locals;       /* Those in scope. */
    uint32_t scope, nesting;
} Parser;

static inline Token advance(Parser *parser) {
    Token token = *parser->token;
    if (parser->token++ == &ARRAY_LAST(parser->lexer.tokens)) {
        wgsl_read_tokens(&parser->lexer);
        parser->token = parser->lexer.tokens.items;
    }
    return token;
}

static inline bool is_at(const Parser *parser, TokenKind kind) {
    return parser->token->kind == kind;
}

static inline bool accept(Parser *parser, TokenKind kind) {
    bool matches = is_at(parser, kind);
    if (matches)
        advance(parser);
    return matches;
}

/* `wanted` is a phrase such as "an expression". */
_Noreturn void wgsl_unexpected(Parser *parser, const char *wanted);
void wgsl_expect(Parser *parser, TokenKind kind);
Token wgsl_expect_name(Parser *parser);

/* After an item of a list that may end in a comma: takes the comma or the end, and says whether an item follows. */
bool wgsl_list_goes_on(Parser *parser, TokenKind end);

void wgsl_check_nesting(Parser *parser, uint32_t depth, Location location);

/* A node that takes the top `count` of `parser->operands`. */
Expression *wgsl_new_expression(Parser *parser, ExpressionKind kind, Location location, uint32_t count);
Expression *wgsl_new_binary(Parser *parser, TokenKind operation, Location location, Expression *left,
                            Expression *right);
Expression *wgsl_parse_expression(Parser *parser);
Expression *wgsl_parse_unary(Parser *parser);
Expression *wgsl_parse_name(Parser *parser);
/* One or more expressions and the token that ends them. */
Expression *wgsl_parse_list(Parser *parser, TokenKind end);

Attribute *wgsl_parse_attributes(Parser *parser);
/* Reads the directives at the head of the module. */
void wgsl_parse_directives(Parser *parser);

/* A `const`, `let`, `var`, `override` or `const_assert` without its semicolon. It comes into scope. */
Symbol *wgsl_parse_declaration(Parser *parser);
void wgsl_declare(Parser *parser, Symbol *symbol);

Statement *wgsl_parse_body(Parser *parser, SymbolList parameters);

#endif
