/* The parser's cursor, its errors, and what it knows about names. */
#include "front/hlsl/syntax/slang/parser.h"

static const char *const keyword_spellings[KEYWORD_COUNT] = {
#define X(identifier, spelling) [KEYWORD_##identifier] = (spelling),
    MODIFIERS(X) SLANG_MODIFIERS(X) SLANG_WORDS(X) KEYWORDS(X)
#undef X
};

const char *keyword_spelling(Keyword keyword) {
    return keyword_spellings[keyword];
}

void fail_at(Parser *parser, Location location, const char *message) {
    if (!parser->has_failed)
        report_error(parser->context, location, "%s", message);
    parser->has_failed = parser->has_ever_failed = true;
    parser->kind = TOKEN_END;
}

static const char *spelling_of(const Token *token) {
    return token->kind > TOKEN_OTHER ? token_kind_spelling(token->kind) : token->name->text;
}

void fail_expecting(Parser *parser, const char *wanted) {
    const Token *token = parser->token;
    Arena *arena = &parser->context->arena;
    if (parser->has_failed)
        return;
    if (token->kind == TOKEN_END)
        fail_at(parser, token->location, format_string(arena, "expected %s before the end of the file", wanted));
    else if (token->kind == TOKEN_OTHER)
        fail_at(parser, token->location, format_string(arena, "expected %s, not a stray character", wanted));
    else
        fail_at(parser, token->location, format_string(arena, "expected %s before '%s'", wanted, spelling_of(token)));
}

void fail_expecting_token(Parser *parser, TokenKind kind) {
    if (parser->has_failed)
        return;
    /* A missing semicolon belongs to the line that lacks it, not to whatever comes next. */
    if (kind == TOKEN_SEMICOLON && parser->token->flags & TOKEN_STARTS_LINE) {
        const Token *last = parser->token - 1;
        fail_at(parser, last->location,
                format_string(&parser->context->arena, "expected ';' after '%s'", spelling_of(last)));
        return;
    }
    fail_expecting(parser, format_string(&parser->context->arena, "'%s'", token_kind_spelling(kind)));
}

void expect_closing_angle(Parser *parser) {
    if (parser->kind == TOKEN_SHIFT_RIGHT)
        parser->kind = TOKEN_GREATER;
    else
        expect(parser, TOKEN_GREATER);
}

Name *expect_name(Parser *parser) {
    if (parser->kind == TOKEN_IDENTIFIER && is_plain_word(parser->token))
        return advance(parser)->name;
    fail_expecting(parser, "a name");
    return name_from(&parser->context->names, "");
}

bool recover(Parser *parser, const Token *start) {
    if (!parser->has_failed)
        return false;
    const Token *token = start;
    for (int braces = 0; token->kind != TOKEN_END; token++) {
        braces += (token->kind == TOKEN_LEFT_BRACE) - (token->kind == TOKEN_RIGHT_BRACE);
        if (braces < 0 && token > start)
            break;
        if (braces <= 0 && token >= parser->token &&
            (token->kind == TOKEN_SEMICOLON || token->kind == TOKEN_RIGHT_BRACE)) {
            token++;
            break;
        }
    }
    /* At the end of the file, every open brace would be one more error. */
    parser->has_failed = token->kind == TOKEN_END;
    parser->greater_ends_expression = false;
    parser->token = token;
    parser->kind = token->kind;
    return true;
}

void skip_brackets(Parser *parser) {
    TokenKind opening = parser->kind, closing = opening == TOKEN_LESS ? TOKEN_GREATER : opening + 1;
    uint32_t depth = 0;
    do {
        if (parser->kind == TOKEN_END) {
            expect(parser, closing);
            return;
        }
        TokenKind kind = advance(parser)->kind;
        depth += (uint32_t)((kind == opening) - (kind == closing));
    } while (depth);
}

/* They are in the cache, which new memory is not. The last stays, for a look back. */
void recycle_tokens(Parser *parser) {
    enum { LEAST_COUNT = 2048 };
    ptrdiff_t count = parser->oldest_token ? parser->token - parser->oldest_token - 1 : 0;
    if (count < (parser->kind == TOKEN_END ? 1 : LEAST_COUNT))
        return;
    arena_give_back(&parser->context->trees, parser->oldest_token, (size_t)count * sizeof(Token));
    parser->oldest_token += count;
}

void find_builtin_role(Name *name) {
    NumericName numeric;
    const BuiltinType *builtin = NULL;
    bool is_type = read_numeric_name(name->text, &numeric) || (builtin = builtin_type_named(name->text)) != NULL ||
                   strcmp(name->text, "HitObject") == 0;
    name->flags =
        NAME_IS_KNOWN | (is_type ? NAME_IS_TYPE : 0) | (builtin && builtin->is_template ? NAME_IS_TEMPLATE : 0);
}

void hide_role(Parser *parser, Name *name, unsigned role) {
    if (!role && parser->is_slang)
        role = name->flags & NAME_IS_TYPE ? NAME_IS_TYPE : NAME_IS_VALUE;
    if (name->flags & (NAME_IS_TEMPLATE | NAME_HIDES_TEMPLATE) && !parser->is_slang)
        role |= NAME_HIDES_TEMPLATE;
    if (name->flags != (role | NAME_IS_KNOWN))
        ARRAY_PUSH(&parser->context->arena, parser->hidden, (HiddenRole){name, name->flags});
    name->flags = (uint16_t)(role | NAME_IS_KNOWN);
}

void end_scope(Parser *parser, uint32_t hidden_count) {
    while (parser->hidden.count > hidden_count) {
        HiddenRole hidden = ARRAY_POP(parser->hidden);
        hidden.name->flags = hidden.flags;
    }
}

static void mark_keywords(Context *context, const Options *options) {
    bool is_slang = options->language == LANGUAGE_SLANG;
    for (Keyword keyword = 0; keyword < KEYWORD_COUNT; keyword++)
        if (keyword_spellings[keyword] && (is_slang || keyword < KEYWORD_PUBLIC || keyword > KEYWORD_FIRST_RESERVED))
            name_from(&context->names, keyword_spellings[keyword])->keyword = (uint16_t)keyword;
    if (options->hlsl_version >= HLSL_202X)
        name_from(&context->names, "static_assert")->keyword = KEYWORD_STATIC_ASSERT;
    if (is_slang) {
        name_from(&context->names, "__extension")->keyword = KEYWORD_EXTENSION;
        name_from(&context->names, "coherent")->keyword = KEYWORD_GLOBALLYCOHERENT;
    }
}

Declaration *parse_module_file(Context *context, const Options *options, const TokenList *tokens,
                               SourceModule *module) {
    mark_keywords(context, options);
    if (module->is_slang) {
        free_soft_keywords(context, tokens);
        mark_declared_types(tokens);
    }
    if (ARRAY_LAST(*tokens).flags & TOKEN_IN_SLANG_2026)
        module->language_version = SLANG_2026;
    Parser parser = {.context = context,
                     .options = options,
                     .token = tokens->items,
                     .oldest_token = module->loader ? NULL : tokens->items,
                     .kind = tokens->items->kind,
                     .module = module,
                     .is_slang = module->is_slang};
    if (!(ARRAY_LAST(*tokens).flags & TOKEN_IMPORTS_GLSL) || !module->is_slang)
        return parse_declarations(&parser, TOKEN_END);
    Declaration *import = new_declaration(&parser, DECLARATION_IMPORT);
    import->imported = module->loader->import(module, "glsl", import->location);
    import->next = parse_declarations(&parser, TOKEN_END);
    return import;
}
