/* The tokens that the preprocessor hands to the parser. */
#ifndef FRONT_HLSL_PP_TOKEN_H
#define FRONT_HLSL_PP_TOKEN_H

#include "base/context.h"
#include "base/name.h"
#include "base/source.h"
#include "base/text.h"

/* clang-format off */
#define PUNCTUATORS(X) \
    X(LEFT_PARENTHESIS, "(") X(RIGHT_PARENTHESIS, ")") X(LEFT_BRACKET, "[") X(RIGHT_BRACKET, "]") \
    X(LEFT_BRACE, "{") X(RIGHT_BRACE, "}") X(SEMICOLON, ";") X(COMMA, ",") X(DOT, ".") X(ELLIPSIS, "...") \
    X(COLON, ":") X(SCOPE, "::") X(QUESTION, "?") X(ARROW, "->") X(HASH, "#") X(PASTE, "##") \
    X(PLUS, "+") X(MINUS, "-") X(STAR, "*") X(SLASH, "/") X(PERCENT, "%") \
    X(AMPERSAND, "&") X(BAR, "|") X(CARET, "^") X(SHIFT_LEFT, "<<") X(SHIFT_RIGHT, ">>") \
    X(PLUS_ASSIGN, "+=") X(MINUS_ASSIGN, "-=") X(STAR_ASSIGN, "*=") X(SLASH_ASSIGN, "/=") X(PERCENT_ASSIGN, "%=") \
    X(AMPERSAND_ASSIGN, "&=") X(BAR_ASSIGN, "|=") X(CARET_ASSIGN, "^=") \
    X(SHIFT_LEFT_ASSIGN, "<<=") X(SHIFT_RIGHT_ASSIGN, ">>=") X(ASSIGN, "=") \
    X(EQUAL, "==") X(NOT_EQUAL, "!=") X(LESS, "<") X(LESS_EQUAL, "<=") X(GREATER, ">") X(GREATER_EQUAL, ">=") \
    X(AND, "&&") X(OR, "||") X(NOT, "!") X(TILDE, "~") X(INCREMENT, "++") X(DECREMENT, "--")
/* clang-format on */

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_IDENTIFIER,
    TOKEN_NUMBER, /* As C's preprocessor delimits one, so `1.0f.xxx` is one token. So is `1.#INF`. */
    TOKEN_STRING,
    TOKEN_CHARACTER,
    TOKEN_OTHER, /* A character that starts no token, or a quote without a partner and the rest of its line. */
#define X(identifier, spelling) TOKEN_##identifier,
    PUNCTUATORS(X)
#undef X
        TOKEN_KIND_COUNT
} TokenKind;

typedef enum TokenFlag {
    TOKEN_FOLLOWS_SPACE = 1 << 0,
    TOKEN_STARTS_LINE = 1 << 1,
    TOKEN_IN_SLANG_2026 = 1 << 3,  /* After a #language of that version or a later one. */
    TOKEN_IMPORTS_GLSL = 1 << 4,   /* After a #version. */
    TOKEN_PACKS_ROW_MAJOR = 1 << 2 /* The orientation that -Zpr and `#pragma pack_matrix` give matrices here. */
} TokenFlag;

typedef struct Token {
    uint8_t kind;
    uint8_t flags;
    Location location; /* What a macro's body gives is at the use of the outermost macro. */
    Name *name;        /* The spelling, with any quotes, of all but punctuators. */
} Token;

/* The last token is TOKEN_END. */
typedef Array(Token) TokenList;

/* The spelling of a punctuator, or a word for another kind. */
const char *token_kind_spelling(TokenKind kind);

const char *token_spelling(const Token *token);

/* The value of a string or character token: no quotes, and escapes replaced. It ends in a zero byte. */
const char *token_unquote(Arena *arena, const Token *token);

/* For text that is gathered from any number of tokens. Macros can repeat a long one until it would fill the memory. */
void append_within_limit(Context *context, Text *text, const char *piece, Location location);

/* Appends the string token that has this value. */
void append_quoted(Text *text, const char *value);

#endif
