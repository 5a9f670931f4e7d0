#include "front/hlsl/pp/token.h"

#include "base/limits.h"

const char *token_kind_spelling(TokenKind kind) {
    static const char spellings[TOKEN_KIND_COUNT][12] = {"end of file", "identifier", "number",
                                                         "string",      "character",  "stray byte",
#define X(identifier, spelling) spelling,
                                                         PUNCTUATORS(X)
#undef X
    };
    return spellings[kind];
}

const char *token_spelling(const Token *token) {
    return token->name ? token->name->text : token_kind_spelling(token->kind);
}

/* Reads what follows a backslash. */
static char read_escape(const char **cursor, const char *end) {
    static const char letters[] = "abfnrtv", meanings[] = "\a\b\f\n\r\t\v";
    unsigned value = 0;
    if (hex_digit_value(**cursor) < 8) {
        for (int count = 0; count < 3 && *cursor < end && hex_digit_value(**cursor) < 8; count++)
            value = value * 8 + hex_digit_value(*(*cursor)++);
        return (char)value;
    }
    char letter = *(*cursor)++;
    if (letter == 'x' && hex_digit_value(**cursor) < 16) {
        while (*cursor < end && hex_digit_value(**cursor) < 16)
            value = value * 16 + hex_digit_value(*(*cursor)++);
        return (char)value;
    }
    const char *known = memchr(letters, letter, sizeof letters - 1);
    return (char)(known ? meanings[known - letters] : letter);
}

const char *token_unquote(Arena *arena, const Token *token) {
    char *value = arena_allocate(arena, token->name->length), *next = value;
    const char *cursor = token->name->text + 1, *end = token->name->text + token->name->length - 1;
    while (cursor < end) {
        char character = *cursor++;
        *next++ = (char)(character == '\\' ? read_escape(&cursor, end) : character);
    }
    *next = '\0';
    return value;
}

void append_quoted(Text *text, const char *value) {
    text_append_character(text, '"');
    for (; *value; value++) {
        if ((uint8_t)*value < ' ') {
            text_format(text, "\\%03o", (unsigned)*value);
            continue;
        }
        if (*value == '"' || *value == '\\')
            text_append_character(text, '\\');
        text_append_character(text, *value);
    }
    text_append_character(text, '"');
}

void append_within_limit(Context *context, Text *text, const char *piece, Location location) {
    text_append(text, piece);
    if (text->length > LIMIT_FILE_SIZE)
        report_fatal(context, location, "tokens join into more text than the limit of %d bytes", LIMIT_FILE_SIZE);
}
