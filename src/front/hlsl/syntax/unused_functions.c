#include "front/hlsl/syntax/unused_functions.h"

/* A function's definition or prototype, from its template header or attributes on. */
typedef struct Span {
    const Token *start, *end;
    struct Span *namesake;
    bool is_used;
} Span;

typedef struct Pruner {
    Context *context;
    Arena *arena;
    Array(Span *) spans;
    Array(const Span *) pending;
    Map unused; /* From a name to its last span. */
} Pruner;

/* What a declaration has shown so far. */
typedef struct Head {
    const Token *start;
    const Token *name;  /* If it is a function that may be removed. */
    bool is_decided;    /* No later parenthesis starts its parameters. */
    bool has_own_block; /* A brace would start a body or an initializer, not more declarations. */
} Head;

static bool is_spelled(const Token *token, const char *word) {
    return token->kind == TOKEN_IDENTIFIER && strcmp(token->name->text, word) == 0;
}

/* From an opening bracket to just past its partner, or NULL if it has none. */
static const Token *past_brackets(const Token *token) {
    uint8_t opening = token->kind, closing = opening + 1;
    uint32_t depth = 0;
    for (; token->kind != TOKEN_END; token++) {
        depth += (uint32_t)((token->kind == opening) - (token->kind == closing));
        if (!depth)
            return token + 1;
    }
    return NULL;
}

static const Token *function_name(const Head *head, const Token *opening, const Token *after) {
    if (opening - head->start < 2)
        return NULL;
    const Token *name = opening - 1;
    bool ends_well = after->kind == TOKEN_LEFT_BRACE || after->kind == TOKEN_SEMICOLON || after->kind == TOKEN_COLON ||
                     is_spelled(after, "const");
    bool is_special =
        is_spelled(name, "operator") || is_spelled(name - 1, "operator") || is_spelled(name, "__decltype");
    return name->kind == TOKEN_IDENTIFIER && ends_well && !is_special ? name : NULL;
}

static void end_declaration(Pruner *pruner, Head *head, const Token *end) {
    if (head->name && end) {
        Span *span = NEW(pruner->arena, Span);
        *span = (Span){head->start, end, map_get(&pruner->unused, (uintptr_t)head->name->name), false};
        map_put(pruner->arena, &pruner->unused, (uintptr_t)head->name->name, span);
        ARRAY_PUSH(pruner->arena, pruner->spans, span);
    }
    *head = (Head){.start = end};
}

static const Token *read_parentheses(Head *head, const Token *opening) {
    const Token *after = past_brackets(opening);
    if (after && !head->is_decided) {
        head->name = function_name(head, opening, after);
        head->is_decided = head->has_own_block = true;
    }
    return after;
}

/* Goes into namespaces and structs, and over everything else. What follows an unclosed bracket stays. */
static void find_spans(Pruner *pruner, const Token *token) {
    Head head = {.start = token};
    while (token && token->kind != TOKEN_END) {
        const Token *next = token + 1;
        switch (token->kind) {
        case TOKEN_LEFT_PARENTHESIS: next = read_parentheses(&head, token); break;
        case TOKEN_LEFT_BRACKET:
            head.is_decided |= is_spelled(next, "shader");
            head.has_own_block |= is_spelled(next, "shader");
            next = past_brackets(token);
            break;
        case TOKEN_COLON: head.is_decided = true; break;
        case TOKEN_ASSIGN: head = (Head){head.start, NULL, true, true}; break;
        case TOKEN_RIGHT_BRACE: head = (Head){.start = next}; break;
        case TOKEN_SEMICOLON: end_declaration(pruner, &head, next); break;
        case TOKEN_LEFT_BRACE:
            next = head.has_own_block ? past_brackets(token) : next;
            end_declaration(pruner, &head, next);
            break;
        default: break;
        }
        token = next;
    }
}

static void use_name(Pruner *pruner, const Name *name) {
    for (Span *span = map_get(&pruner->unused, (uintptr_t)name); span && !span->is_used; span = span->namesake) {
        span->is_used = true;
        ARRAY_PUSH(pruner->arena, pruner->pending, span);
    }
}

/* An attribute names a hull shader's patch function in a string. */
static void use_names(Pruner *pruner, const Token *start, const Token *end) {
    for (const Token *token = start; token < end; token++) {
        if (token->kind == TOKEN_IDENTIFIER)
            use_name(pruner, token->name);
        else if (token->kind == TOKEN_STRING)
            use_name(pruner, name_from(&pruner->context->names, token_unquote(pruner->arena, token)));
    }
}

static void find_uses(Pruner *pruner, const TokenList *tokens, const char *entry) {
    const Token *start = tokens->items;
    ARRAY_EACH (i, pruner->spans) {
        use_names(pruner, start, pruner->spans.items[i]->start);
        start = pruner->spans.items[i]->end;
    }
    use_names(pruner, start, tokens->items + tokens->count);
    const char *qualified = strrchr(entry, ':');
    use_name(pruner, name_from(&pruner->context->names, qualified ? qualified + 1 : entry));
    while (pruner->pending.count) {
        const Span *span = ARRAY_POP(pruner->pending);
        use_names(pruner, span->start, span->end);
    }
}

static Token *move_tokens(Token *to, const Token *start, const Token *end) {
    memmove(to, start, (size_t)(end - start) * sizeof *start);
    return to + (end - start);
}

void remove_unused_functions(Context *context, TokenList *tokens, const char *entry) {
    ArenaMark mark = arena_mark(&context->scratch);
    Pruner pruner = {.context = context, .arena = &context->scratch};
    find_spans(&pruner, tokens->items);
    find_uses(&pruner, tokens, entry);
    Token *kept = tokens->items;
    const Token *start = tokens->items;
    ARRAY_EACH (i, pruner.spans) {
        const Span *span = pruner.spans.items[i];
        if (!span->is_used) {
            kept = move_tokens(kept, start, span->start);
            start = span->end;
        }
    }
    tokens->count = (uint32_t)(move_tokens(kept, start, tokens->items + tokens->count) - tokens->items);
    arena_rewind(&context->scratch, mark);
}
