/* #pragma and _Pragma. One that is not known here is meant for another compiler, and is passed over. */
#include "front/hlsl/pp/state.h"

static void run_once(Preprocessor *pp, Location location) {
    (void)location;
    ARRAY_LAST(pp->inclusions).header->is_included_once = true;
}

static void run_pack_matrix(Preprocessor *pp, Location location) {
    (void)location;
    if (!pp_expect(pp, pp_next_expanded(pp), TOKEN_LEFT_PARENTHESIS))
        return;
    Token word = pp_next_expanded(pp);
    if (!is_word(word, "row_major") && !is_word(word, "column_major"))
        report_error(pp->context, word.location, "expected 'row_major' or 'column_major'");
    else if (pp_expect(pp, pp_next_expanded(pp), TOKEN_RIGHT_PARENTHESIS))
        pp->packing = (pp->packing & ~TOKEN_PACKS_ROW_MAJOR) | (is_word(word, "row_major") ? TOKEN_PACKS_ROW_MAJOR : 0);
}

/* Strings in a row, in parentheses or not. NULL after an error. */
static const char *read_strings(Preprocessor *pp) {
    Token token = pp_next_expanded(pp);
    bool has_parentheses = token.kind == TOKEN_LEFT_PARENTHESIS;
    if (has_parentheses)
        token = pp_next_expanded(pp);
    if (!pp_expect(pp, token, TOKEN_STRING))
        return NULL;
    Text value = {.arena = pp->arena};
    for (; token.kind == TOKEN_STRING; token = pp_next_expanded(pp))
        append_within_limit(pp->context, &value, token_unquote(pp->arena, &token), token.location);
    return !has_parentheses || pp_expect(pp, token, TOKEN_RIGHT_PARENTHESIS) ? text_string(&value) : NULL;
}

/* A message is not a fault, so -WX leaves it a warning. */
static void run_message(Preprocessor *pp, Location location) {
    const char *message = read_strings(pp);
    bool warnings_are_errors = pp->context->warnings_are_errors;
    pp->context->warnings_are_errors = false;
    if (message)
        report_warning(pp->context, WARNING_PRAGMA_MESSAGES, location, "%s", message);
    pp->context->warnings_are_errors = warnings_are_errors;
}

/* The list has a head that holds nothing, because a Map cannot lose a key. */
static SavedMacro *saved_macros(Preprocessor *pp, Name *name) {
    SavedMacro *head = map_get(&pp->saved_macros, (uintptr_t)name);
    if (!head)
        map_put(pp->arena, &pp->saved_macros, (uintptr_t)name, head = NEW(pp->arena, SavedMacro));
    return head;
}

static void run_push_macro(Preprocessor *pp, Location location) {
    (void)location;
    const char *text = read_strings(pp);
    if (!text)
        return;
    Name *name = name_from(&pp->context->names, text);
    SavedMacro *head = saved_macros(pp, name), saved = {head->next, name->macro};
    head->next = arena_copy(pp->arena, &saved, sizeof saved);
}

static void run_pop_macro(Preprocessor *pp, Location location) {
    (void)location;
    const char *text = read_strings(pp);
    if (!text)
        return;
    Name *name = name_from(&pp->context->names, text);
    SavedMacro *head = saved_macros(pp, name);
    if (!head->next)
        return;
    name->macro = head->next->macro;
    head->next = head->next->next;
}

void pp_record_warning_levels(Preprocessor *pp) {
    SourceFile *source = ARRAY_LAST(pp->inclusions).source;
    if (pp->warning_levels || source->warning_overrides.count)
        ARRAY_PUSH(pp->arena, source->warning_overrides,
                   (WarningOverride){scanner_location(&pp->scanner), pp->warning_levels});
}

static void set_warning_level(Preprocessor *pp, WarningLevel level) {
    const char *flag = read_strings(pp), *name = flag ? after_prefix(flag, "-W") : NULL;
    Warning warning = name ? warning_named(name) : WARNING_COUNT;
    if (warning == WARNING_COUNT)
        return;
    WarningLevels levels = pp->warning_levels ? *pp->warning_levels : (WarningLevels){0};
    levels.of[warning] = (uint8_t)level;
    pp->warning_levels = arena_copy(pp->arena, &levels, sizeof levels);
}

/* `diagnostic push`, `diagnostic pop` and `diagnostic LEVEL "-WNAME"`. */
static void run_diagnostic(Preprocessor *pp, Location location) {
    (void)location;
    if (!is_word(pp_next_raw(pp), "diagnostic"))
        return;
    Token verb = pp_next_raw(pp);
    if (is_word(verb, "push"))
        ARRAY_PUSH(pp->arena, pp->saved_warning_levels, pp->warning_levels);
    else if (is_word(verb, "pop") && pp->saved_warning_levels.count)
        pp->warning_levels = ARRAY_POP(pp->saved_warning_levels);
    for (WarningLevel level = LEVEL_IGNORED; level <= LEVEL_ERROR; level++)
        if (is_word(verb, pp_level_word(level)))
            set_warning_level(pp, level);
    pp_record_warning_levels(pp);
}

void pp_pragma(Preprocessor *pp, Location location) {
    static const struct {
        const char *name;
        void (*run)(Preprocessor *, Location);
    } pragmas[] = {{"once", run_once},          {"pack_matrix", run_pack_matrix}, {"message", run_message},
                   {"dxc", run_diagnostic},     {"clang", run_diagnostic},        {"push_macro", run_push_macro},
                   {"pop_macro", run_pop_macro}};
    Token name = pp_next_raw(pp);
    for (size_t i = 0; i < COUNT_OF(pragmas); i++)
        if (is_word(name, pragmas[i].name))
            pragmas[i].run(pp, location);
}

/* Pushes the tokens in a string, on top of a barrier. */
static void push_string_contents(Preprocessor *pp, Token string) {
    Text text = {.arena = pp->arena};
    for (const char *cursor = string.name->text + 1; cursor[1]; cursor++) {
        cursor += cursor[0] == '\\' && (cursor[1] == '"' || cursor[1] == '\\');
        text_append_character(&text, *cursor);
    }
    const SourceFile *source = sources_add(&pp->context->sources, "<_Pragma>", text_string(&text), text.length);
    Scanner scanner = scanner_for(pp->context, source);
    uint32_t start = pp->work.count;
    do {
        Token token = scan_token(&scanner);
        token.location = string.location;
        pp_push_work(pp, token);
    } while (ARRAY_LAST(pp->work).kind != TOKEN_END);
    pp_push_pending(pp, (TokenRange){start, pp->work.count});
    pp->work.count = start;
}

bool pp_pragma_operator(Preprocessor *pp, Token *token) {
    /* In an argument it waits until it has its place in the output. */
    if (pp->nesting > 1)
        return true;
    if (!pp_expect(pp, pp_next_expanded(pp), TOKEN_LEFT_PARENTHESIS))
        return false;
    Token string = pp_next_expanded(pp);
    if (!pp_expect(pp, string, TOKEN_STRING) || !pp_expect(pp, pp_next_expanded(pp), TOKEN_RIGHT_PARENTHESIS))
        return false;
    push_string_contents(pp, string);
    pp_pragma(pp, token->location);
    while (pp_next_raw(pp).kind != TOKEN_END)
        continue;
    pp->pending.count--;
    return false;
}
