/* Text to tokens, a statement at a time: no template list reaches past a semicolon or an opening brace, so that is as
 * far as the lexer must look to tell a `<` that starts one from a `<` that compares. */
#ifndef FRONT_WGSL_SYNTAX_LEXER_H
#define FRONT_WGSL_SYNTAX_LEXER_H

#include "base/context.h"
#include "num/number.h"

/* clang-format off */
/* The operators up to SHIFT_RIGHT also have a form that assigns. */
#define PUNCTUATORS(X) \
    X(STAR, "*") X(SLASH, "/") X(PERCENT, "%") X(PLUS, "+") X(MINUS, "-") X(AND, "&") X(OR, "|") X(XOR, "^") \
    X(SHIFT_LEFT, "<<") X(SHIFT_RIGHT, ">>") X(EQUAL, "==") X(NOT_EQUAL, "!=") X(LESS, "<") X(LESS_EQUAL, "<=") \
    X(GREATER, ">") X(GREATER_EQUAL, ">=") X(AND_AND, "&&") X(OR_OR, "||") X(BANG, "!") X(TILDE, "~") \
    X(ASSIGN, "=") X(INCREMENT, "++") X(DECREMENT, "--") X(ARROW, "->") X(AT, "@") X(COLON, ":") X(COMMA, ",") \
    X(PERIOD, ".") X(SEMICOLON, ";") X(OPEN, "(") X(CLOSE, ")") X(OPEN_BRACKET, "[") X(CLOSE_BRACKET, "]") \
    X(OPEN_BRACE, "{") X(CLOSE_BRACE, "}") X(OPEN_TEMPLATE, "<") X(CLOSE_TEMPLATE, ">")

#define KEYWORDS(X) \
    X(UNDERSCORE, "_") X(ALIAS, "alias") X(BREAK, "break") X(CASE, "case") X(CONST, "const") \
    X(CONST_ASSERT, "const_assert") X(CONTINUE, "continue") X(CONTINUING, "continuing") X(DEFAULT, "default") \
    X(DIAGNOSTIC, "diagnostic") X(DISCARD, "discard") X(ELSE, "else") X(ENABLE, "enable") X(FALSE, "false") \
    X(FN, "fn") X(FOR, "for") X(IF, "if") X(LET, "let") X(LOOP, "loop") X(OVERRIDE, "override") \
    X(REQUIRES, "requires") X(RETURN, "return") X(STRUCT, "struct") X(SWITCH, "switch") X(TRUE, "true") \
    X(VAR, "var") X(WHILE, "while")

typedef enum TokenKind {
    TOKEN_NONE, TOKEN_NAME, TOKEN_END, TOKEN_NUMBER, TOKEN_COMPOUND_ASSIGN,
#define X(identifier, text) TOKEN_##identifier,
    PUNCTUATORS(X) KEYWORDS(X)
#undef X
    TOKEN_RESERVED
} TokenKind;
/* clang-format on */

/* Abstract numbers are held in the two kinds that WGSL has no name for. */
#define ABSTRACT_INT SCALAR_I64
#define ABSTRACT_FLOAT SCALAR_F64

typedef struct Token {
    uint8_t kind;
    uint8_t detail; /* The ScalarKind of a number, or the operator of a compound assignment. */
    Location location;
    union {
        Name *name; /* Of keywords too. */
        Number number;
    };
} Token;

typedef struct TemplateCandidate {
    uint32_t token, depth;
} TemplateCandidate;

typedef struct Lexer {
    Context *context;
    const SourceFile *file;
    const char *cursor;
    Array(Token) tokens;
    Array(TemplateCandidate) candidates;
    uint32_t depth; /* Of parentheses and brackets. */
} Lexer;

Lexer wgsl_lexer(Context *context, const SourceFile *file);

/* Replaces the tokens by the next one or more. */
void wgsl_read_tokens(Lexer *lexer);

/* Reads the number at the cursor into the token, whose location is set. */
void wgsl_read_number(Lexer *lexer, Token *token);

/* Of a punctuator or a keyword. */
const char *wgsl_token_text(TokenKind kind);

#endif
