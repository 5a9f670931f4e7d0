/* Macro expansion. state.h describes the stack that it works on. */
#include "front/hlsl/pp/state.h"

void pp_count_work(Preprocessor *pp, size_t amount) {
    pp->work_done += amount;
    if (pp->work_done > LIMIT_EXPANSION_WORK)
        report_fatal(pp->context, scanner_location(&pp->scanner), "macros expand past the limit of %d steps",
                     LIMIT_EXPANSION_WORK);
}

static SELDOM void grow(Preprocessor *pp, TokenList *list, uint32_t count) {
    if (list->count + count >= LIMIT_TOKENS)
        report_fatal(pp->context, scanner_location(&pp->scanner), "a macro expands past the limit of %d tokens",
                     LIMIT_TOKENS);
    ARRAY_RESERVE(pp->arena, *list, list->count + count + 64);
}

/* Makes room for `count` more tokens, and gives the first of them. */
static inline Token *extend(Preprocessor *pp, TokenList *list, uint32_t count) {
    if (list->count + count >= list->capacity)
        grow(pp, list, count);
    list->count += count;
    return list->items + list->count - count;
}

void pp_push_work(Preprocessor *pp, Token token) {
    *extend(pp, &pp->work, 1) = token;
}

void pp_push_back(Preprocessor *pp, Token token) {
    *extend(pp, &pp->pending, 1) = token;
}

void pp_push_pending(Preprocessor *pp, TokenRange range) {
    pp_count_work(pp, range.end - range.start);
    Token *pushed = extend(pp, &pp->pending, range.end - range.start);
    for (uint32_t i = range.end; i > range.start; i--)
        *pushed++ = pp->work.items[i - 1];
}

/* Whether there is a pending token, once the macros that have been read to their end are closed. */
static inline bool has_pending(Preprocessor *pp) {
    while (pp->pending.count && ARRAY_LAST(pp->pending).kind == TOKEN_MACRO_END) {
        Macro *macro = ARRAY_POP(pp->pending).name->macro;
        if (macro)
            macro->is_expanding = false;
    }
    return pp->pending.count;
}

static inline Token next_raw(Preprocessor *pp) {
    while (!has_pending(pp)) {
        Token token = scan_token(&pp->scanner);
        if (token.kind != TOKEN_HASH || !(token.flags & TOKEN_STARTS_LINE))
            return token;
        pp_run_directive(pp, token.location);
    }
    Token token = ARRAY_LAST(pp->pending);
    pp->pending.count -= token.kind != TOKEN_END;
    if (token.kind == TOKEN_IDENTIFIER && token.name->macro && token.name->macro->is_expanding)
        token.flags |= TOKEN_NEVER_EXPANDS;
    return token;
}

Token pp_next_raw(Preprocessor *pp) {
    return next_raw(pp);
}

static bool is_parenthesis_next(Preprocessor *pp) {
    if (has_pending(pp))
        return ARRAY_LAST(pp->pending).kind == TOKEN_LEFT_PARENTHESIS;
    scanner_skip_space(&pp->scanner);
    return *pp->scanner.cursor == '(';
}

typedef struct Call {
    Token name;
    const Macro *macro;
    uint32_t first_argument;
} Call;

/* Returns the token that ends the argument. */
static Token collect_argument(Preprocessor *pp, bool takes_commas) {
    uint32_t start = pp->work.count, depth = 0;
    bool has_macro = false;
    Token token;
    while ((token = next_raw(pp)).kind != TOKEN_END) {
        if (!depth && (token.kind == TOKEN_RIGHT_PARENTHESIS || (token.kind == TOKEN_COMMA && !takes_commas)))
            break;
        depth += token.kind == TOKEN_LEFT_PARENTHESIS;
        depth -= token.kind == TOKEN_RIGHT_PARENTHESIS;
        has_macro |= may_expand(token);
        token.flags &= (uint8_t)~TOKEN_STARTS_LINE;
        pp_push_work(pp, token);
    }
    TokenRange range = {start, pp->work.count};
    ARRAY_PUSH(pp->arena, pp->arguments, (Argument){range, range, !has_macro});
    return token;
}

static bool collect_arguments(Preprocessor *pp, const Call *call) {
    uint32_t start = pp->work.count, count = 0, wanted = call->macro->parameter_count;
    bool is_variadic = call->macro->is_variadic;
    next_raw(pp); /* The opening parenthesis. */
    Token last;
    do
        last = collect_argument(pp, ++count == wanted && is_variadic);
    while (last.kind == TOKEN_COMMA);
    if (last.kind == TOKEN_END) {
        report_error(pp->context, call->name.location, "the arguments of macro '%s' have no closing ')'",
                     call->name.name->text);
        return false;
    }
    if (is_variadic && count + 1 == wanted)
        ARRAY_PUSH(pp->arena, pp->arguments, (Argument){.is_expanded = true});
    else if (count != wanted && (count > 1 || wanted || pp->work.count > start)) {
        report_error(pp->context, call->name.location, "too %s arguments for macro '%s': it takes %s%u, not %u",
                     count < wanted ? "few" : "many", call->name.name->text, is_variadic ? "at least " : "",
                     wanted - is_variadic, count);
        report_note(pp->context, call->macro->location, "macro '%s' is defined here", call->name.name->text);
        return false;
    }
    return true;
}

/* A call in the argument leaves `work` as it found it, so the result is in one piece. */
static void expand_argument(Preprocessor *pp, uint32_t index) {
    Argument argument = pp->arguments.items[index];
    pp_push_back(pp, (Token){.kind = TOKEN_END, .location = scanner_location(&pp->scanner)});
    pp_push_pending(pp, argument.raw);
    uint32_t start = pp->work.count;
    for (Token token; (token = pp_next_expanded(pp)).kind != TOKEN_END;)
        pp_push_work(pp, token);
    pp->pending.count--;
    pp->arguments.items[index] = (Argument){argument.raw, {start, pp->work.count}, true};
}

static Token stringize(Preprocessor *pp, TokenRange range, Location location) {
    Text *text = &pp->spelling;
    text->length = 0;
    text_append_character(text, '"');
    for (uint32_t i = range.start; i < range.end; i++) {
        const Token *token = &pp->work.items[i];
        if (i > range.start && token->flags & TOKEN_FOLLOWS_SPACE)
            text_append_character(text, ' ');
        bool is_literal = token->kind == TOKEN_STRING || token->kind == TOKEN_CHARACTER;
        for (const char *cursor = token_spelling(token); *cursor; cursor++) {
            if (*cursor == '"' || (*cursor == '\\' && is_literal))
                text_append_character(text, '\\');
            text_append_character(text, *cursor);
            pp_count_work(pp, 1);
        }
    }
    text_append_character(text, '"');
    Token string;
    if (!scan_single_token(pp->context, text->bytes, text->length, &string) || string.kind != TOKEN_STRING) {
        report_error(pp->context, location, "'#' makes %s, which is not a string", text->bytes);
        string.name = name_from(&pp->context->names, "\"\"");
    }
    return (Token){TOKEN_STRING, 0, location, string.name};
}

/* Makes one token of the one at `right` and the one before it. */
static void paste(Preprocessor *pp, uint32_t right, Location location) {
    Token *left = &pp->work.items[right - 1], pasted;
    Text *text = &pp->spelling;
    text->length = 0;
    text_append(text, token_spelling(left));
    text_append(text, token_spelling(left + 1));
    pp_count_work(pp, text->length);
    if (!scan_single_token(pp->context, text->bytes, text->length, &pasted)) {
        report_error(pp->context, location, "pasting makes '%s', which is not one token", text->bytes);
        return;
    }
    *left = (Token){pasted.kind, left->flags & TOKEN_SPACING, location, pasted.name};
    pp->work.count--;
    memmove(left + 1, left + 2, (pp->work.count - right) * sizeof *left);
}

static void append_item(Preprocessor *pp, const Call *call, Token item) {
    if (item.kind < TOKEN_PARAMETER) {
        item.location = call->name.location;
        pp_push_work(pp, item);
        return;
    }
    const Argument *argument = &pp->arguments.items[call->first_argument + item.location];
    uint32_t start = pp->work.count;
    if (item.kind == TOKEN_QUOTED_PARAMETER) {
        pp_push_work(pp, stringize(pp, argument->raw, call->name.location));
    } else {
        TokenRange range = item.kind == TOKEN_PARAMETER ? argument->expanded : argument->raw;
        Token *copy = extend(pp, &pp->work, range.end - range.start);
        memcpy(copy, pp->work.items + range.start, (range.end - range.start) * sizeof *copy);
    }
    if (pp->work.count > start)
        pp->work.items[start].flags = (pp->work.items[start].flags & TOKEN_NEVER_EXPANDS) | item.flags;
}

/* In `, ## __VA_ARGS__` nothing is pasted, and the comma goes if the arguments are empty. */
static bool is_optional_comma(const Macro *macro, const Token *right) {
    return macro->is_variadic && right[-2].kind == TOKEN_COMMA &&
           (right->kind == TOKEN_RAW_PARAMETER || right->kind == TOKEN_PARAMETER) &&
           right->location + 1 == macro->parameter_count;
}

static TokenRange substitute(Preprocessor *pp, const Call *call) {
    const Token *body = call->macro->body, *end = body + call->macro->length;
    pp_count_work(pp, call->macro->length);
    for (const Token *item = body; item < end; item++)
        if (item->kind == TOKEN_PARAMETER && !pp->arguments.items[call->first_argument + item->location].is_expanded)
            expand_argument(pp, call->first_argument + item->location);
    uint32_t result = pp->work.count, left = result;
    for (const Token *item = body; item < end; item++) {
        bool is_joined = item->kind == TOKEN_JOIN;
        item += is_joined;
        uint32_t right = pp->work.count;
        append_item(pp, call, *item);
        if (!is_joined)
            left = right;
        else if (is_optional_comma(call->macro, item))
            pp->work.count -= pp->work.count == right;
        else if (left < right && right < pp->work.count)
            paste(pp, right, call->name.location);
    }
    return (TokenRange){result, pp->work.count};
}

static void open_macro(Preprocessor *pp, Token name) {
    pp_push_back(pp, (Token){.kind = TOKEN_MACRO_END, .name = name.name});
    /* A directive among the arguments may have removed it. */
    if (name.name->macro)
        name.name->macro->is_expanding = true;
}

static void push_plain_body(Preprocessor *pp, const Call *call) {
    uint32_t length = call->macro->length;
    pp_count_work(pp, length + 1);
    Token *pushed = extend(pp, &pp->pending, length);
    for (uint32_t i = 0; i < length; i++) {
        pushed[i] = call->macro->body[length - 1 - i];
        pushed[i].location = call->name.location;
    }
}

static void expand(Preprocessor *pp, Token name) {
    Call call = {name, name.name->macro, pp->arguments.count};
    uint32_t work_count = pp->work.count;
    if (!call.macro->is_function || collect_arguments(pp, &call)) {
        TokenRange replacement = call.macro->is_plain ? (TokenRange){0} : substitute(pp, &call);
        open_macro(pp, name);
        if (call.macro->is_plain)
            push_plain_body(pp, &call);
        else
            pp_push_pending(pp, replacement);
    }
    pp->work.count = work_count;
    pp->arguments.count = call.first_argument;
}

/* Returns whether `token` is left as a result. */
static bool expand_macro(Preprocessor *pp, Token *token) {
    const Macro *macro = pp_read_macro(pp, token->name->macro);
    if (macro->is_function && !is_parenthesis_next(pp))
        return true;
    if (++pp->nesting > LIMIT_MACRO_NESTING)
        report_fatal(pp->context, token->location, "macro calls nest deeper than the limit of %d", LIMIT_MACRO_NESTING);
    bool has_result = macro->builtin && macro->builtin(pp, token);
    if (!macro->builtin)
        expand(pp, *token);
    pp->nesting--;
    return has_result;
}

static inline Token next_expanded(Preprocessor *pp) {
    /* What takes a macro's place takes its spacing too. */
    uint8_t spacing = 0;
    while (true) {
        Token token = next_raw(pp);
        token.flags |= spacing;
        if (!may_expand(token))
            return token;
        /* A copy, so that any other token stays in registers. */
        Token name = token;
        if (expand_macro(pp, &name))
            return name;
        spacing = name.flags & TOKEN_SPACING;
    }
}

Token pp_next_expanded(Preprocessor *pp) {
    return next_expanded(pp);
}

bool pp_fill(Preprocessor *pp, TokenList *tokens) {
    Token *next = tokens->items + tokens->count, *limit = tokens->items + tokens->capacity;
    bool has_ended = false;
    while (!has_ended && next < limit) {
        if (!has_pending(pp))
            next = pp_copy_plain_tokens(pp, next, limit - 1);
        Token token = next_expanded(pp);
        *next++ = (Token){token.kind, (token.flags & TOKEN_SPACING) | pp->packing, token.location, token.name};
        has_ended = token.kind == TOKEN_END;
    }
    tokens->count = (uint32_t)(next - tokens->items);
    return has_ended;
}
