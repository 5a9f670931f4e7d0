#include "front/wgsl/syntax/lexer.h"

#include "front/wgsl/syntax/unicode.h"
#include "shader/wgsl_words.h"

static const char token_texts[TOKEN_RESERVED][sizeof "const_assert"] = {
#define X(identifier, text) [TOKEN_##identifier] = text,
    PUNCTUATORS(X) KEYWORDS(X)
#undef X
};

const char *wgsl_token_text(TokenKind kind) {
    return token_texts[kind];
}

Lexer wgsl_lexer(Context *context, const SourceFile *file) {
    for (TokenKind kind = TOKEN_UNDERSCORE; kind < TOKEN_RESERVED; kind++)
        name_from(&context->names, token_texts[kind])->keyword = kind;
    return (Lexer){.context = context, .file = file, .cursor = file->text};
}

static Location location_of(const Lexer *lexer, const char *at) {
    return lexer->file->start + (Location)(at - lexer->file->text);
}

static bool is_ascii(char character) {
    return (uint8_t)character < 0x80;
}

static bool is_word_character(char character) {
    return (uint8_t)((character | 0x20) - 'a') < 26 || is_digit(character) || character == '_';
}

static bool is_wide_line_break(uint32_t code) {
    return code == 0x85 || code == 0x2028 || code == 0x2029;
}

static const char *skip_line_comment(const char *at) {
    while (*at && (*at < '\n' || *at > '\r') && (is_ascii(*at) || !is_wide_line_break(wgsl_decode(at).code)))
        at++;
    return at;
}

static const char *skip_block_comment(const Lexer *lexer, const char *start) {
    const char *at = start + 2;
    for (uint32_t depth = 1; depth;) {
        if (!*at)
            report_fatal(lexer->context, location_of(lexer, start), "this comment is never closed");
        int change = (at[0] == '/' && at[1] == '*') - (at[0] == '*' && at[1] == '/');
        depth += (uint32_t)change;
        at += change ? 2 : 1;
    }
    return at;
}

static const char *skip_blanks(const Lexer *lexer, const char *at) {
    for (;;) {
        while (*at == ' ' || (*at >= '\t' && *at <= '\r'))
            at++;
        if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
            at = at[1] == '/' ? skip_line_comment(at) : skip_block_comment(lexer, at);
            continue;
        }
        if (is_ascii(*at))
            return at;
        CodePoint point = wgsl_decode(at);
        if (!is_wide_line_break(point.code) && point.code != 0x200E && point.code != 0x200F)
            return at;
        at += point.length;
    }
}

static void read_word(Lexer *lexer, Token *token) {
    const char *start = lexer->cursor, *at = start;
    for (;;) {
        while (is_word_character(*at))
            at++;
        if (is_ascii(*at))
            break;
        CodePoint point = wgsl_decode(at);
        if (!point.length)
            report_fatal(lexer->context, location_of(lexer, at), "the text is not valid UTF-8");
        if (wgsl_identifier_class(point.code) < (at == start ? IDENTIFIER_START : IDENTIFIER_CONTINUE)) {
            if (at == start)
                report_fatal(lexer->context, token->location, "unexpected character U+%04X", point.code);
            break;
        }
        at += point.length;
    }
    token->name = name_intern(&lexer->context->names, start, (size_t)(at - start));
    if (!token->name->keyword)
        token->name->keyword = wgsl_is_reserved(token->name->text) ? TOKEN_RESERVED : TOKEN_NAME;
    token->kind = (uint8_t)token->name->keyword;
    lexer->cursor = at;
}

/* What a character is alone, when it comes twice, and before `=`. */
enum { ALONE, DOUBLED, WITH_EQUAL, FORM_COUNT };
static const uint8_t punctuation[128][FORM_COUNT] = {
    ['*'] = {TOKEN_STAR},
    ['/'] = {TOKEN_SLASH},
    ['%'] = {TOKEN_PERCENT},
    ['+'] = {TOKEN_PLUS, TOKEN_INCREMENT},
    ['-'] = {TOKEN_MINUS, TOKEN_DECREMENT},
    ['&'] = {TOKEN_AND, TOKEN_AND_AND},
    ['|'] = {TOKEN_OR, TOKEN_OR_OR},
    ['^'] = {TOKEN_XOR},
    ['<'] = {TOKEN_LESS, TOKEN_SHIFT_LEFT, TOKEN_LESS_EQUAL},
    ['>'] = {TOKEN_GREATER, TOKEN_SHIFT_RIGHT, TOKEN_GREATER_EQUAL},
    ['='] = {TOKEN_ASSIGN, TOKEN_EQUAL},
    ['!'] = {TOKEN_BANG, 0, TOKEN_NOT_EQUAL},
    ['~'] = {TOKEN_TILDE},
    ['@'] = {TOKEN_AT},
    [':'] = {TOKEN_COLON},
    [','] = {TOKEN_COMMA},
    ['.'] = {TOKEN_PERIOD},
    [';'] = {TOKEN_SEMICOLON},
    ['('] = {TOKEN_OPEN},
    [')'] = {TOKEN_CLOSE},
    ['['] = {TOKEN_OPEN_BRACKET},
    [']'] = {TOKEN_CLOSE_BRACKET},
    ['{'] = {TOKEN_OPEN_BRACE},
    ['}'] = {TOKEN_CLOSE_BRACE},
};

static void read_punctuator(Lexer *lexer, Token *token) {
    const char *at = lexer->cursor;
    uint8_t first = (uint8_t)*at++;
    token->kind = punctuation[first][ALONE];
    if (!token->kind) {
        if (lexer->cursor != lexer->file->text + lexer->file->length)
            report_fatal(lexer->context, token->location,
                         first > ' ' && first <= '~' ? "unexpected character '%c'" : "unexpected character U+%04X",
                         first);
        token->kind = TOKEN_END;
        return;
    }
    if (first == '>' && lexer->candidates.count && ARRAY_LAST(lexer->candidates).depth == lexer->depth) {
        lexer->tokens.items[ARRAY_POP(lexer->candidates).token].kind = TOKEN_OPEN_TEMPLATE;
        token->kind = TOKEN_CLOSE_TEMPLATE;
    } else if ((uint8_t)*at == first && punctuation[first][DOUBLED]) {
        token->kind = punctuation[first][DOUBLED];
        at++;
    } else if (*at == '=' && punctuation[first][WITH_EQUAL]) {
        token->kind = punctuation[first][WITH_EQUAL];
        at++;
    } else if (first == '-' && *at == '>') {
        token->kind = TOKEN_ARROW;
        at++;
    }
    if (*at == '=' && token->kind <= TOKEN_SHIFT_RIGHT) {
        token->detail = token->kind;
        token->kind = TOKEN_COMPOUND_ASSIGN;
        at++;
    }
    lexer->cursor = at;
}

static void drop_inner_candidates(Lexer *lexer) {
    while (lexer->candidates.count && ARRAY_LAST(lexer->candidates).depth >= lexer->depth)
        lexer->candidates.count--;
}

/* Follows what the last token means for template lists. Returns whether all of them are decided. */
static bool track_templates(Lexer *lexer, const Token *token) {
    switch (token->kind) {
    case TOKEN_LESS:
        if (lexer->tokens.count > 1 && (token[-1].kind == TOKEN_NAME || token[-1].kind == TOKEN_VAR))
            ARRAY_PUSH(&lexer->context->scratch, lexer->candidates,
                       (TemplateCandidate){lexer->tokens.count - 1, lexer->depth});
        return false;
    case TOKEN_OPEN:
    case TOKEN_OPEN_BRACKET: lexer->depth++; return false;
    case TOKEN_CLOSE:
    case TOKEN_CLOSE_BRACKET:
        drop_inner_candidates(lexer);
        lexer->depth -= lexer->depth > 0;
        return false;
    case TOKEN_AND_AND:
    case TOKEN_OR_OR: drop_inner_candidates(lexer); return false;
    case TOKEN_ASSIGN:
    case TOKEN_COMPOUND_ASSIGN:
    case TOKEN_COLON:
    case TOKEN_SEMICOLON:
    case TOKEN_OPEN_BRACE:
    case TOKEN_END: return true;
    default: return false;
    }
}

void wgsl_read_tokens(Lexer *lexer) {
    lexer->tokens.count = lexer->candidates.count = lexer->depth = 0;
    for (;;) {
        const char *at = lexer->cursor = skip_blanks(lexer, lexer->cursor);
        ARRAY_PUSH(&lexer->context->scratch, lexer->tokens, (Token){.location = location_of(lexer, at)});
        Token *token = &ARRAY_LAST(lexer->tokens);
        if (is_digit(at[0]) || (at[0] == '.' && is_digit(at[1]))) {
            wgsl_read_number(lexer, token);
        } else if (is_word_character(*at) || !is_ascii(*at)) {
            read_word(lexer, token);
        } else {
            read_punctuator(lexer, token);
            if (track_templates(lexer, token))
                return;
        }
    }
}
