/* Telling Slang's forms apart by the tokens ahead. */
#include "front/hlsl/syntax/slang/parser.h"

void mark_declared_types(const TokenList *tokens) {
    for (const Token *token = tokens->items; token->kind != TOKEN_END; token++) {
        Keyword keyword = keyword_of(token);
        if ((keyword == KEYWORD_STRUCT || keyword == KEYWORD_CLASS || keyword == KEYWORD_ENUM ||
             keyword == KEYWORD_INTERFACE || keyword == KEYWORD_TYPEALIAS || keyword == KEYWORD_ASSOCIATEDTYPE) &&
            is_plain_word(token + 1))
            token[1].name->flags = (uint16_t)(role_of(token[1].name) | NAME_IS_KNOWN | NAME_IS_TYPE);
    }
}

static const uint8_t soft_keywords[] = {KEYWORD_CBUFFER,   KEYWORD_CLASS,      KEYWORD_DEFAULT,  KEYWORD_INTERFACE,
                                        KEYWORD_NAMESPACE, KEYWORD_PACKOFFSET, KEYWORD_REGISTER, KEYWORD_SAMPLER_STATE,
                                        KEYWORD_TBUFFER,   KEYWORD_TEMPLATE,   KEYWORD_TYPENAME};

static bool is_used_as_keyword(const Token *token, const Token *first) {
    TokenKind next = token[1].kind;
    switch (keyword_of(token)) {
    case KEYWORD_DEFAULT: return next == TOKEN_COLON && token > first && token[-1].kind != TOKEN_QUESTION;
    case KEYWORD_REGISTER:
    case KEYWORD_PACKOFFSET: return next == TOKEN_LEFT_PARENTHESIS;
    case KEYWORD_TEMPLATE: return next == TOKEN_LESS || next == TOKEN_IDENTIFIER;
    default: return next == TOKEN_IDENTIFIER || next == TOKEN_LEFT_BRACE || next == TOKEN_SCOPE;
    }
}

void free_soft_keywords(Context *context, const TokenList *tokens) {
    Name *twins[KEYWORD_COUNT] = {0};
    for (size_t i = 0; i < COUNT_OF(soft_keywords); i++) {
        const Name *name = name_from(&context->names, keyword_spelling(soft_keywords[i]));
        twins[soft_keywords[i]] = arena_copy(&context->arena, name, sizeof *name + sizeof(NameBlock));
    }
    for (Token *token = tokens->items; token->kind != TOKEN_END; token++)
        if (twins[keyword_of(token)] && is_used_as_keyword(token, tokens->items))
            token->name = twins[keyword_of(token)];
    for (size_t i = 0; i < COUNT_OF(soft_keywords); i++)
        name_from(&context->names, keyword_spelling(soft_keywords[i]))->keyword = KEYWORD_NONE;
}

/* Both go from an opening bracket to just past its partner, or give NULL. */

static const Token *skip_group(const Token *token) {
    TokenKind opening = token->kind;
    for (int depth = 0; token->kind != TOKEN_END && token->kind != TOKEN_SEMICOLON; token++) {
        depth += (token->kind == opening) - (token->kind == opening + 1);
        if (!depth)
            return token + 1;
    }
    return NULL;
}

static const Token *skip_arguments(const Token *token) {
    for (int depth = 0; token;) {
        switch (token->kind) {
        case TOKEN_LEFT_PARENTHESIS:
        case TOKEN_LEFT_BRACKET: token = skip_group(token); continue;
        case TOKEN_LESS: depth++; break;
        case TOKEN_GREATER: depth--; break;
        case TOKEN_SHIFT_RIGHT: depth -= 2; break;
        case TOKEN_RIGHT_PARENTHESIS:
        case TOKEN_RIGHT_BRACKET:
        case TOKEN_LEFT_BRACE:
        case TOKEN_RIGHT_BRACE:
        case TOKEN_SEMICOLON:
        case TOKEN_ASSIGN:
        case TOKEN_AND:
        case TOKEN_OR:
        case TOKEN_END: return NULL;
        default: break;
        }
        token++;
        if (depth <= 0)
            return token;
    }
    return NULL;
}

static bool is_value(const Token *word) {
    return word->kind == TOKEN_IDENTIFIER && role_of(word->name) == NAME_IS_VALUE;
}

bool has_generic_arguments(const Parser *parser, const Token *word) {
    if (word->kind != TOKEN_IDENTIFIER || word[1].kind != TOKEN_LESS)
        return false;
    const Token *after = skip_arguments(word + 1);
    if (!after || (is_value(word) && word[-1].kind != TOKEN_DOT && word[-1].kind != TOKEN_SCOPE))
        return false;
    switch (after->kind) {
    case TOKEN_IDENTIFIER:
    case TOKEN_NUMBER:
    case TOKEN_MINUS:
    case TOKEN_PLUS:
    case TOKEN_NOT:
    case TOKEN_TILDE: return parser->greater_ends_expression || role_of(word->name) & NAME_IS_TYPE;
    default: return true;
    }
}

static const Token *skip_dotted_name(const Token *token) {
    for (token += token->kind == TOKEN_SCOPE; is_plain_word(token); token++) {
        bool is_computed = after_prefix(token->name->text, "__") && token[1].kind == TOKEN_LEFT_PARENTHESIS;
        token++;
        if (token->kind == TOKEN_LESS || is_computed)
            token = is_computed ? skip_group(token) : skip_arguments(token);
        if (!token || (token->kind != TOKEN_DOT && token->kind != TOKEN_SCOPE))
            return token;
    }
    return NULL;
}

const Token *skip_slang_type(const Token *token) {
    token = skip_dotted_name(token);
    while (token && (token->kind == TOKEN_STAR || token->kind == TOKEN_LEFT_BRACKET))
        token = token->kind == TOKEN_STAR ? token + 1 : skip_group(token);
    return token;
}

static bool starts_operand(const Token *token) {
    return (token->kind >= TOKEN_IDENTIFIER && token->kind <= TOKEN_CHARACTER && !starts_type_test(token)) ||
           token->kind == TOKEN_LEFT_PARENTHESIS;
}

bool starts_prefix_word(const Token *token) {
    return !is_value(token) && (starts_operand(token + 1) || token[1].kind == TOKEN_MINUS);
}

/* In `(a::b)(c)`, b may be a function. If it is a type, a call means the same as a cast, unless more follows. */
static bool is_called_member(const Token *opening, const Token *closing) {
    const Token *after = skip_group(closing + 1);
    return closing - opening > 3 && closing[-1].kind == TOKEN_IDENTIFIER &&
           (closing[-2].kind == TOKEN_SCOPE || closing[-2].kind == TOKEN_DOT) &&
           !(role_of(closing[-1].name) & NAME_IS_TYPE) && after && after->kind != TOKEN_DOT &&
           after->kind != TOKEN_LEFT_BRACKET;
}

bool starts_slang_cast(const Token *token) {
    if (starts_modifier(token + 1))
        return keyword_of(token + 1) != KEYWORD_NO_DIFF;
    const Token *closing = skip_slang_type(token + 1);
    if (!closing || closing->kind != TOKEN_RIGHT_PARENTHESIS || is_value(token + 1))
        return false;
    TokenKind next = closing[1].kind;
    if (next == TOKEN_LEFT_PARENTHESIS && is_called_member(token, closing))
        return false;
    if (starts_operand(closing + 1) || next == TOKEN_NOT || next == TOKEN_TILDE || next == TOKEN_LEFT_BRACE)
        return true;
    const Token *last = closing[-1].kind == TOKEN_IDENTIFIER ? closing - 1 : token + 1;
    bool is_type = closing[-1].kind == TOKEN_STAR || (is_plain_word(last) && role_of(last->name) & NAME_IS_TYPE);
    return is_type && (next == TOKEN_MINUS || next == TOKEN_PLUS || next == TOKEN_STAR || next == TOKEN_AMPERSAND ||
                       next == TOKEN_INCREMENT || next == TOKEN_DECREMENT || next == TOKEN_SCOPE);
}

bool starts_slang_declaration(const Token *token) {
    Keyword keyword = keyword_of(token);
    if (keyword == KEYWORD_EXPAND || keyword == KEYWORD_TRY || keyword == KEYWORD_NO_DIFF)
        return keyword == KEYWORD_NO_DIFF && starts_slang_declaration(token + 1);
    const Token *after = skip_slang_type(token);
    if (after && after->kind == TOKEN_AMPERSAND && role_of(token->name) & NAME_IS_TYPE)
        after = skip_slang_type(after + 1);
    return starts_modifier(token) || (after && is_plain_word(after) && starts_operand(after) &&
                                      !(after[-1].kind == TOKEN_STAR && is_value(token)));
}

bool starts_lambda(const Token *token) {
    bool may_be_parameters = token[1].kind == TOKEN_RIGHT_PARENTHESIS || token[1].kind == TOKEN_IDENTIFIER;
    const Token *after = may_be_parameters ? skip_group(token) : NULL;
    return after && after->kind == TOKEN_ASSIGN && after[1].kind == TOKEN_GREATER;
}

bool is_only_a_type(const Token *token) {
    const Token *after = skip_slang_type(token);
    return keyword_of(token) == KEYWORD_FUNCTYPE ||
           (after && after[-1].kind == TOKEN_STAR &&
            (after->kind == TOKEN_COMMA || after->kind == TOKEN_RIGHT_PARENTHESIS || after->kind == TOKEN_GREATER ||
             after->kind == TOKEN_SHIFT_RIGHT));
}
