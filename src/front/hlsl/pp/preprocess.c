/* The loop over the tokens, and the directives that need no file of their own. */
#include "front/hlsl/pp/state.h"

bool pp_expect(Preprocessor *pp, Token token, TokenKind kind) {
    if (token.kind != kind)
        report_error(pp->context, token.location, kind == TOKEN_STRING ? "expected a %s" : "expected '%s'",
                     token_kind_spelling(kind));
    return token.kind == kind;
}

void pp_skip_rest(Preprocessor *pp) {
    while (pp->pending.count)
        pp_next_raw(pp);
    scanner_skip_line(&pp->scanner);
}

void pp_expect_end(Preprocessor *pp, const char *directive) {
    Token token = pp_next_raw(pp);
    if (token.kind == TOKEN_END)
        return;
    report_warning(pp->context, WARNING_EXTRA_TOKENS, token.location, "extra tokens at the end of %s", directive);
    pp_skip_rest(pp);
}

static const char *read_rest_as_text(Preprocessor *pp) {
    Text text = {.arena = pp->arena};
    for (Token token; (token = pp_next_raw(pp)).kind != TOKEN_END;) {
        if (text.length && token.flags & TOKEN_FOLLOWS_SPACE)
            text_append_character(&text, ' ');
        text_append(&text, token_spelling(&token));
    }
    return text.length ? text.bytes : "(no message)";
}

static void run_error(Preprocessor *pp, Location location) {
    report_error(pp->context, location, "%s", read_rest_as_text(pp));
}

static void run_warning(Preprocessor *pp, Location location) {
    report_warning(pp->context, WARNING_USER, location, "%s", read_rest_as_text(pp));
}

static void skip_glsl_directive(Preprocessor *pp, Location location) {
    if (pp->options->language != LANGUAGE_SLANG)
        report_error(pp->context, location, "this directive is GLSL's, not HLSL's");
    read_rest_as_text(pp);
}

static void run_version(Preprocessor *pp, Location location) {
    skip_glsl_directive(pp, location);
    pp->packing |= TOKEN_IMPORTS_GLSL;
}

/* Reads `NUMBER "FILE"`. The numbers that GCC's line marks have after that say nothing that is needed. */
static void set_line(Preprocessor *pp, Token number) {
    const char *digits = number.kind == TOKEN_NUMBER ? number.name->text : "";
    LineOverride override = {0};
    if (!read_decimal(&digits, &override.line) || *digits || override.line > INT32_MAX) {
        report_error(pp->context, number.location, "expected a line number");
        return;
    }
    Token path = pp_next_expanded(pp);
    if (path.kind != TOKEN_END && !pp_expect(pp, path, TOKEN_STRING))
        return;
    SourceFile *source = ARRAY_LAST(pp->inclusions).source;
    override.path = path.kind == TOKEN_STRING ? token_unquote(pp->arena, &path)
                    : source->overrides.count ? ARRAY_LAST(source->overrides).path
                                              : source->path;
    pp_skip_rest(pp);
    if (pp->scanner.cursor == pp->scanner.end || pp->options->ignores_line_directives)
        return;
    override.start = scanner_location(&pp->scanner) + (after_prefix(pp->scanner.cursor, "\r\n") ? 2 : 1);
    ARRAY_PUSH(pp->arena, source->overrides, override);
}

static void run_line(Preprocessor *pp, Location location) {
    (void)location;
    set_line(pp, pp_next_expanded(pp));
}

/* `#language slang 2026`, where the first word may be left out. */
static void run_language(Preprocessor *pp, Location location) {
    Token version = pp_next_raw(pp);
    if (is_word(version, "slang"))
        version = pp_next_raw(pp);
    SlangVersion named;
    if (pp->options->language != LANGUAGE_SLANG)
        report_error(pp->context, location, "only Slang has the directive '#language'");
    else if (!slang_version_named(version.name ? version.name->text : "", &named))
        report_error(pp->context, version.location, "expected a version of Slang: 2018, 2025 or 2026");
    else if (named >= SLANG_2026)
        pp->packing |= TOKEN_IN_SLANG_2026;
}

typedef void Directive(Preprocessor *pp, Location location);

static Directive *directive_named(const Name *name) {
    static const struct {
        char name[sizeof(NameBlock)];
        Directive *run;
    } directives[] = {
        {"define", pp_define},
        {"endif", pp_endif},
        {"if", pp_if},
        {"ifdef", pp_ifdef},
        {"ifndef", pp_ifndef},
        {"else", pp_else},
        {"elif", pp_elif},
        {"include", pp_include},
        {"pragma", pp_pragma},
        {"undef", pp_undefine},
        {"line", run_line},
        {"error", run_error},
        {"warning", run_warning},
        {"language", run_language},
        {"lang", run_language},
        {"version", run_version},
        {"extension", skip_glsl_directive},
    };
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        if (memcmp(directives[i].name, name->text, sizeof(NameBlock)) == 0)
            return directives[i].run;
    return NULL;
}

void pp_run_directive(Preprocessor *pp, Location hash) {
    pp->scanner.is_in_directive = true;
    Token name = scan_token(&pp->scanner);
    Directive *run = name.kind == TOKEN_IDENTIFIER ? directive_named(name.name) : NULL;
    if (run)
        run(pp, hash);
    else if (name.kind == TOKEN_NUMBER)
        set_line(pp, name);
    else if (name.kind != TOKEN_END)
        report_error(pp->context, name.location, "unknown directive '#%s'", token_spelling(&name));
    /* After an #include, this is the scanner of the new file. */
    if (pp->scanner.is_in_directive)
        pp_skip_rest(pp);
    pp->scanner.is_in_directive = false;
}

/* The list grows in few, large steps. What it leaves behind, and in the end what it does not need, is used again. */
static void grow_output(Preprocessor *pp, TokenList *tokens, Location location) {
    enum { SMALL_STEP = LIMIT_TOKENS >> 14, MOST_IN_SMALL_STEPS = 4 * SMALL_STEP, LARGE = LIMIT_TOKENS >> 6 };
    if (tokens->count >= LIMIT_TOKENS)
        report_fatal(pp->context, location, "the source is longer than the limit of %d tokens", LIMIT_TOKENS);
    TokenList old = *tokens;
    bool is_long = old.count >= MOST_IN_SMALL_STEPS || pp->context->has_long_source;
    ARRAY_RESERVE(pp->arena, *tokens,
                  old.count >= LARGE ? 2 * old.count
                  : is_long          ? LARGE
                  : old.count        ? MOST_IN_SMALL_STEPS
                                     : SMALL_STEP);
    if (tokens->items != old.items)
        arena_give_back(pp->arena, old.items, old.capacity * sizeof *old.items);
}

static Preprocessor new_preprocessor(Files *files, const Options *options) {
    return (Preprocessor){.context = files->context,
                          .arena = &files->context->arena,
                          .options = options,
                          .files = files,
                          .spelling = {.arena = &files->context->arena},
                          .packing = options->is_row_major_by_default ? TOKEN_PACKS_ROW_MAJOR : 0};
}

TokenList preprocess_noting_defines(Files *files, const Options *options, const char *path, uint64_t *read_defines) {
    Preprocessor pp = new_preprocessor(files, options);
    pp_define_builtins(&pp);
    ARRAY_EACH (i, options->defines) {
        pp.define_number = i < MOST_NOTED_DEFINES ? (uint8_t)(i + 1) : 0;
        pp_define_from_option(&pp, options->defines.items[i]);
    }
    pp.define_number = 0;
    pp_enter_main_file(&pp, path);
    TokenList tokens = {0};
    while (pp.inclusions.count) {
        if (tokens.count == tokens.capacity)
            grow_output(&pp, &tokens, scanner_location(&pp.scanner));
        if (pp_fill(&pp, &tokens)) {
            pp_leave_file(&pp);
            tokens.count -= pp.inclusions.count != 0;
        }
    }
    arena_give_back(pp.arena, tokens.items + tokens.count, (tokens.capacity - tokens.count) * sizeof *tokens.items);
    tokens.capacity = tokens.count;
    *read_defines = pp.read_defines >> 1;
    return tokens;
}

TokenList preprocess(Files *files, const Options *options, const char *path) {
    return preprocess_noting_defines(files, options, path, &(uint64_t){0});
}

void forget_macros(Context *context) {
    for (uint32_t i = 0; i < context->names.capacity; i++)
        if (context->names.slots[i])
            context->names.slots[i]->macro = NULL;
}

const char *preprocess_macro_strings(Files *files, const Options *options, const char *macro, Location *location) {
    Preprocessor pp = new_preprocessor(files, options);
    Name *name = name_from(&pp.context->names, macro);
    if (!name->macro)
        return NULL;
    *location = name->macro->location;
    ARRAY_PUSH(pp.arena, pp.pending, (Token){.kind = TOKEN_END});
    ARRAY_PUSH(pp.arena, pp.pending, (Token){.kind = TOKEN_IDENTIFIER, .location = *location, .name = name});
    Text text = {.arena = pp.arena};
    for (Token token; (token = pp_next_expanded(&pp)).kind != TOKEN_END;) {
        if (!pp_expect(&pp, token, TOKEN_STRING))
            return NULL;
        append_within_limit(pp.context, &text, token_unquote(pp.arena, &token), token.location);
    }
    return text_string(&text);
}
