/* Tokens, and declarations. */
#include "front/wgsl/syntax/parser.h"

#include "base/limits.h"

_Noreturn void wgsl_unexpected(Parser *parser, const char *wanted) {
    const Token *token = parser->token;
    const char *found;
    switch (token->kind) {
    case TOKEN_END: found = "the end of the file"; break;
    case TOKEN_NUMBER: found = "a number"; break;
    case TOKEN_NAME: found = format_string(parser->arena, "'%s'", token->name->text); break;
    case TOKEN_RESERVED: found = format_string(parser->arena, "the reserved word '%s'", token->name->text); break;
    case TOKEN_COMPOUND_ASSIGN: found = format_string(parser->arena, "'%s='", wgsl_token_text(token->detail)); break;
    default: found = format_string(parser->arena, "'%s'", wgsl_token_text(token->kind));
    }
    report_fatal(parser->context, token->location, "expected %s, found %s", wanted, found);
}

void wgsl_expect(Parser *parser, TokenKind kind) {
    if (!accept(parser, kind))
        wgsl_unexpected(parser, format_string(parser->arena, "'%s'", wgsl_token_text(kind)));
}

Token wgsl_expect_name(Parser *parser) {
    if (!is_at(parser, TOKEN_NAME))
        wgsl_unexpected(parser, "a name");
    return advance(parser);
}

bool wgsl_list_goes_on(Parser *parser, TokenKind end) {
    if (accept(parser, TOKEN_COMMA) && !is_at(parser, end))
        return true;
    wgsl_expect(parser, end);
    return false;
}

void wgsl_check_nesting(Parser *parser, uint32_t depth, Location location) {
    if (depth > LIMIT_NESTING)
        report_fatal(parser->context, location, "nesting is deeper than the limit of %d", LIMIT_NESTING);
}

static Symbol *new_symbol(Parser *parser, SymbolKind kind, Name *name, Location location) {
    Symbol *symbol = arena_allocate(parser->arena, sizeof *symbol);
    *symbol = (Symbol){.kind = kind, .id = parser->module.symbol_count++, .name = name, .location = location};
    return symbol;
}

static Symbol *parse_symbol(Parser *parser, SymbolKind kind) {
    Token name = wgsl_expect_name(parser);
    return new_symbol(parser, kind, name.name, name.location);
}

void wgsl_declare(Parser *parser, Symbol *symbol) {
    Symbol *earlier = symbol->name->symbol;
    if (earlier && earlier->scope == parser->scope)
        report_fatal(parser->context, symbol->location, "'%s' is already declared, on line %u", symbol->name->text,
                     sources_position(&parser->context->sources, earlier->location).line);
    symbol->scope = parser->scope;
    symbol->shadowed = earlier;
    symbol->name->symbol = symbol;
    if (parser->scope)
        ARRAY_PUSH(&parser->context->scratch, parser->locals, symbol);
}

Symbol *wgsl_parse_declaration(Parser *parser) {
    Token keyword = advance(parser);
    if (keyword.kind == TOKEN_CONST_ASSERT) {
        Symbol *assertion = new_symbol(parser, SYMBOL_ASSERTION, NULL, keyword.location);
        assertion->initializer = wgsl_parse_expression(parser);
        return assertion;
    }
    SymbolKind kind = keyword.kind == TOKEN_VAR     ? SYMBOL_VARIABLE
                      : keyword.kind == TOKEN_LET   ? SYMBOL_LET
                      : keyword.kind == TOKEN_CONST ? SYMBOL_CONST
                                                    : SYMBOL_OVERRIDE;
    bool is_qualified = kind == SYMBOL_VARIABLE && accept(parser, TOKEN_OPEN_TEMPLATE);
    Expression *qualifiers = is_qualified ? wgsl_parse_list(parser, TOKEN_CLOSE_TEMPLATE) : NULL;
    Symbol *symbol = parse_symbol(parser, kind);
    symbol->qualifiers = qualifiers;
    if (accept(parser, TOKEN_COLON))
        symbol->type_name = wgsl_parse_name(parser);
    if (is_at(parser, TOKEN_ASSIGN) || !symbol->type_name || kind == SYMBOL_LET || kind == SYMBOL_CONST) {
        wgsl_expect(parser, TOKEN_ASSIGN);
        symbol->initializer = wgsl_parse_expression(parser);
    }
    wgsl_declare(parser, symbol);
    return symbol;
}

static void parse_members(Parser *parser, SymbolList *members, SymbolKind kind, TokenKind end) {
    do {
        Attribute *attributes = wgsl_parse_attributes(parser);
        Symbol *member = parse_symbol(parser, kind);
        member->attributes = attributes;
        wgsl_expect(parser, TOKEN_COLON);
        member->type_name = wgsl_parse_name(parser);
        ARRAY_PUSH(parser->arena, *members, member);
    } while (wgsl_list_goes_on(parser, end));
}

static void parse_function(Parser *parser, Global *function) {
    wgsl_expect(parser, TOKEN_OPEN);
    if (!accept(parser, TOKEN_CLOSE))
        parse_members(parser, &function->members, SYMBOL_PARAMETER, TOKEN_CLOSE);
    if (accept(parser, TOKEN_ARROW)) {
        function->result = new_symbol(parser, SYMBOL_MEMBER, NULL, parser->token->location);
        function->result->attributes = wgsl_parse_attributes(parser);
        function->result->type_name = wgsl_parse_name(parser);
    }
    function->body = wgsl_parse_body(parser, function->members);
}

static Symbol *parse_global_name(Parser *parser, SymbolKind kind) {
    advance(parser);
    Symbol *symbol = parse_symbol(parser, kind);
    wgsl_declare(parser, symbol);
    return symbol;
}

static Symbol *parse_global(Parser *parser, Global *global) {
    Symbol *symbol;
    switch (parser->token->kind) {
    case TOKEN_FN:
        symbol = parse_global_name(parser, SYMBOL_FUNCTION);
        parse_function(parser, global);
        return symbol;
    case TOKEN_STRUCT:
        symbol = parse_global_name(parser, SYMBOL_STRUCT);
        wgsl_expect(parser, TOKEN_OPEN_BRACE);
        parse_members(parser, &global->members, SYMBOL_MEMBER, TOKEN_CLOSE_BRACE);
        return symbol;
    case TOKEN_ALIAS:
        symbol = parse_global_name(parser, SYMBOL_ALIAS);
        wgsl_expect(parser, TOKEN_ASSIGN);
        symbol->type_name = wgsl_parse_name(parser);
        break;
    case TOKEN_VAR:
    case TOKEN_CONST:
    case TOKEN_OVERRIDE:
    case TOKEN_CONST_ASSERT: symbol = wgsl_parse_declaration(parser); break;
    case TOKEN_ENABLE:
    case TOKEN_REQUIRES:
    case TOKEN_DIAGNOSTIC:
        report_fatal(parser->context, parser->token->location, "'%s' must come before every declaration",
                     parser->token->name->text);
    default: wgsl_unexpected(parser, "a declaration");
    }
    wgsl_expect(parser, TOKEN_SEMICOLON);
    return symbol;
}

Module wgsl_parse(Context *context, const SourceFile *file) {
    ArenaMark mark = arena_mark(&context->scratch);
    Parser parser = {.context = context, .arena = &context->arena, .lexer = wgsl_lexer(context, file)};
    wgsl_read_tokens(&parser.lexer);
    parser.token = parser.lexer.tokens.items;
    wgsl_parse_directives(&parser);
    while (!is_at(&parser, TOKEN_END)) {
        if (accept(&parser, TOKEN_SEMICOLON))
            continue;
        Global *global = NEW(parser.arena, Global);
        global->first_use = parser.module.uses.count;
        Attribute *attributes = wgsl_parse_attributes(&parser);
        Symbol *symbol = parse_global(&parser, global);
        global->end_of_uses = parser.module.uses.count;
        symbol->attributes = attributes;
        symbol->global = global;
        ARRAY_PUSH(parser.arena, parser.module.declarations, symbol);
    }
    arena_rewind(&context->scratch, mark);
    return parser.module;
}
