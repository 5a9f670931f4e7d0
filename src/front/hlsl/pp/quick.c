/* The quick way through text: tokens go straight from the scanner to the output, and a simple macro is replaced there.
 *
 * That is right wherever the result holds no macro's name, since nothing is then left to scan again. Each function
 * gives the end of what it wrote, or NULL if it met anything else. expand.c then starts over from the first name. */
#include "front/hlsl/pp/state.h"

/* These bound the work for each token of the source, so none is counted. A macro that names itself goes too deep. */
enum { MOST_TOKENS = 128, MOST_ARGUMENTS = 8, MOST_DEPTH = 4 };

typedef struct Span {
    const Token *start, *end;
} Span;

static Token *write_body(Preprocessor *pp, Token *next, const Token *limit, Token use, uint32_t depth);

static ALWAYS_INLINE Token *write_token(Preprocessor *pp, Token *next, const Token *limit, Token token,
                                        uint32_t depth) {
    if (next >= limit)
        return NULL;
    if (RARELY(may_expand(token)))
        return depth < MOST_DEPTH ? write_body(pp, next, limit, token, depth + 1) : NULL;
    *next = token;
    return next + 1;
}

/* What takes a macro's place takes its spacing too. */
static Token body_token(const Preprocessor *pp, const Macro *macro, uint32_t index, Token use) {
    Token item = macro->body[index];
    return (Token){item.kind, index ? item.flags | pp->packing : use.flags, use.location, item.name};
}

static Token *write_body(Preprocessor *pp, Token *next, const Token *limit, Token use, uint32_t depth) {
    const Macro *macro = pp_read_macro(pp, use.name->macro);
    if (!macro->is_plain || macro->is_function || !macro->length)
        return NULL;
    for (uint32_t i = 0; next && i < macro->length; i++)
        next = write_token(pp, next, limit, body_token(pp, macro, i, use), depth);
    return next;
}

static Token *replace(Preprocessor *pp, Token *name, const Token *limit, uint32_t depth);

/* From after the opening parenthesis, through the closing one. None may be empty. */
static Token *write_arguments(Preprocessor *pp, Token *next, const Token *limit, Span *argument, const Span *last,
                              uint32_t depth) {
    argument->start = next;
    for (uint32_t open_count = 0; next && next < limit;) {
        Token token = scan_token(&pp->scanner);
        if (token.kind == TOKEN_END || token.kind == TOKEN_HASH)
            return NULL;
        if (!open_count && (token.kind == TOKEN_COMMA || token.kind == TOKEN_RIGHT_PARENTHESIS)) {
            argument->end = next;
            if (argument->start == next || (argument == last) == (token.kind == TOKEN_COMMA))
                return NULL;
            if (argument++ == last)
                return next;
            argument->start = next;
            continue;
        }
        open_count += (uint32_t)((token.kind == TOKEN_LEFT_PARENTHESIS) - (token.kind == TOKEN_RIGHT_PARENTHESIS));
        *next = (Token){token.kind, (token.flags & TOKEN_FOLLOWS_SPACE) | pp->packing, token.location, token.name};
        next = !may_expand(token) ? next + 1 : depth < MOST_DEPTH ? replace(pp, next, limit, depth + 1) : NULL;
    }
    return NULL;
}

static Token *copy_argument(Token *next, const Token *limit, Span argument, uint8_t flags) {
    if (argument.end - argument.start > limit - next)
        return NULL;
    Token *first = next;
    for (const Token *token = argument.start; token < argument.end; token++)
        *next++ = *token;
    first->flags = flags;
    return next;
}

static Token *write_call(Preprocessor *pp, Token *next, const Token *limit, Token use, uint32_t depth) {
    const Macro *macro = pp_read_macro(pp, use.name->macro);
    if (*pp->scanner.cursor != '(' || macro->is_variadic || !macro->length || !macro->parameter_count ||
        macro->parameter_count > MOST_ARGUMENTS)
        return NULL;
    pp->scanner.cursor++;
    Token given[MOST_TOKENS / 4];
    Span arguments[MOST_ARGUMENTS];
    if (!write_arguments(pp, given, given + COUNT_OF(given), arguments, arguments + macro->parameter_count - 1, depth))
        return NULL;
    for (uint32_t i = 0; next && i < macro->length; i++) {
        Token item = body_token(pp, macro, i, use);
        next = item.kind < TOKEN_PARAMETER ? write_token(pp, next, limit, item, depth)
               : item.kind == TOKEN_PARAMETER
                   ? copy_argument(next, limit, arguments[macro->body[i].location], item.flags)
                   : NULL;
    }
    return next;
}

static Token *replace(Preprocessor *pp, Token *name, const Token *limit, uint32_t depth) {
    return name->name->macro->is_function ? write_call(pp, name, limit, *name, depth)
                                          : write_body(pp, name, limit, *name, depth);
}

Token *pp_copy_plain_tokens(Preprocessor *pp, Token *next, const Token *limit) {
    while (true) {
        Token *end = scan_plain_tokens(&pp->scanner, next, limit, pp->packing);
        if (end == next || !may_expand(end[-1]))
            return end;
        Token name = *--end;
        const char *after_name = pp->scanner.cursor;
        next = replace(pp, end, limit - end > MOST_TOKENS ? end + MOST_TOKENS : limit, 0);
        if (!next) {
            pp->scanner.cursor = after_name;
            pp->scanner.flags = 0;
            pp_push_back(pp, name);
            return end;
        }
    }
}
