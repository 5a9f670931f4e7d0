/* #if and its kin, and the include guards that are made of them. */
#include "front/hlsl/pp/state.h"

/* Moves past the name of the next directive, which is TOKEN_END at the end of the file. */
static Token skip_to_directive(Scanner *scanner) {
    while (true) {
        scanner_skip_to_hash(scanner);
        if (scanner->cursor == scanner->end)
            return (Token){.kind = TOKEN_END};
        if (scan_token(scanner).kind != TOKEN_HASH)
            continue;
        Token name = scan_token(scanner);
        if (name.kind == TOKEN_IDENTIFIER)
            return name;
    }
}

/* Starts an #else, or an #elif, whose condition is not read. */
static bool start_branch(Preprocessor *pp, Location location, bool is_else) {
    const char *directive = is_else ? "#else" : "#elif";
    if (pp->conditions.count == ARRAY_LAST(pp->inclusions).outer_condition_count) {
        report_error(pp->context, location, "%s without #if", directive);
        return false;
    }
    Condition *condition = &ARRAY_LAST(pp->conditions);
    if (condition->has_else)
        report_error(pp->context, location, "%s after #else", directive);
    condition->has_else |= is_else;
    condition->guard = NULL;
    if (is_else)
        pp_expect_end(pp, directive);
    return true;
}

/* Skips to the branch of the innermost condition that is taken, or past its end. */
static void skip_to_taken_branch(Preprocessor *pp) {
    uint32_t depth = 0;
    for (Token name; (name = skip_to_directive(&pp->scanner)).kind != TOKEN_END;) {
        if (is_word(name, "if") || is_word(name, "ifdef") || is_word(name, "ifndef")) {
            depth++;
        } else if (depth) {
            depth -= is_word(name, "endif");
        } else if (is_word(name, "endif")) {
            pp_endif(pp, name.location);
            return;
        } else if (is_word(name, "else") || is_word(name, "elif")) {
            bool is_else = is_word(name, "else");
            start_branch(pp, name.location, is_else);
            if (!ARRAY_LAST(pp->conditions).is_taken && (is_else || pp_evaluate(pp))) {
                ARRAY_LAST(pp->conditions).is_taken = true;
                return;
            }
        }
    }
}

static void skip_branches(Preprocessor *pp) {
    pp_skip_rest(pp);
    Location start = scanner_location(&pp->scanner);
    skip_to_taken_branch(pp);
    ARRAY_PUSH(pp->arena, ARRAY_LAST(pp->inclusions).source->skipped,
               (SourceRange){start, scanner_location(&pp->scanner)});
}

static void open_condition(Preprocessor *pp, Location location, bool is_true, Name *guard) {
    if (location != ARRAY_LAST(pp->inclusions).first_token)
        guard = NULL;
    ARRAY_PUSH(pp->arena, pp->conditions, (Condition){location, guard, is_true, false});
    if (!is_true)
        skip_branches(pp);
}

/* NAME, if the rest of the line is `!defined NAME` or `!defined(NAME)`. */
static Name *name_tested_as_undefined(Scanner line) {
    if (scan_token(&line).kind != TOKEN_NOT || !is_word(scan_token(&line), "defined"))
        return NULL;
    Token name = scan_token(&line);
    if (name.kind == TOKEN_LEFT_PARENTHESIS) {
        name = scan_token(&line);
        if (scan_token(&line).kind != TOKEN_RIGHT_PARENTHESIS)
            return NULL;
    }
    return name.kind == TOKEN_IDENTIFIER && scan_token(&line).kind == TOKEN_END ? name.name : NULL;
}

void pp_if(Preprocessor *pp, Location location) {
    Name *guard = location == ARRAY_LAST(pp->inclusions).first_token ? name_tested_as_undefined(pp->scanner) : NULL;
    open_condition(pp, location, pp_evaluate(pp), guard);
}

void pp_ifdef(Preprocessor *pp, Location location) {
    Name *name = pp_read_macro_name(pp);
    if (name)
        pp_expect_end(pp, "#ifdef");
    open_condition(pp, location, name && name->macro, NULL);
}

void pp_ifndef(Preprocessor *pp, Location location) {
    Name *name = pp_read_macro_name(pp);
    if (name)
        pp_expect_end(pp, "#ifndef");
    open_condition(pp, location, name && !name->macro, name);
}

void pp_elif(Preprocessor *pp, Location location) {
    if (start_branch(pp, location, false))
        skip_branches(pp);
}

void pp_else(Preprocessor *pp, Location location) {
    if (start_branch(pp, location, true))
        skip_branches(pp);
}

static bool is_at_end_of_file(Scanner ahead) {
    ahead.is_in_directive = false;
    scanner_skip_space(&ahead);
    return ahead.cursor == ahead.end;
}

void pp_endif(Preprocessor *pp, Location location) {
    const Inclusion *inclusion = &ARRAY_LAST(pp->inclusions);
    if (pp->conditions.count == inclusion->outer_condition_count) {
        report_error(pp->context, location, "#endif without #if");
        return;
    }
    pp_expect_end(pp, "#endif");
    Name *guard = ARRAY_POP(pp->conditions).guard;
    if (guard && is_at_end_of_file(pp->scanner))
        inclusion->header->guard = guard;
}
