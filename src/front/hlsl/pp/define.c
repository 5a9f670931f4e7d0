/* #define, #undef and -D. */
#include "front/hlsl/pp/state.h"

static Name *check_macro_name(Preprocessor *pp, Token token) {
    if (token.kind == TOKEN_IDENTIFIER && !is_word(token, "defined"))
        return token.name;
    if (token.kind == TOKEN_END)
        report_error(pp->context, token.location, "expected a macro name");
    else
        report_error(pp->context, token.location, "'%s' cannot be a macro name", token_spelling(&token));
    return NULL;
}

Name *pp_read_macro_name(Preprocessor *pp) {
    return check_macro_name(pp, pp_next_raw(pp));
}

/* The number of parameters, if it is none of them. */
static uint32_t parameter_index(const Preprocessor *pp, const Name *name) {
    uint32_t index = 0;
    while (index < pp->parameters.count && pp->parameters.items[index] != name)
        index++;
    return index;
}

static bool add_parameter(Preprocessor *pp, Token token) {
    if (token.kind != TOKEN_IDENTIFIER && token.kind != TOKEN_ELLIPSIS) {
        report_error(pp->context, token.location, "expected the name of a macro parameter");
        return false;
    }
    Name *name = token.name ? token.name : name_from(&pp->context->names, "__VA_ARGS__");
    if (parameter_index(pp, name) < pp->parameters.count) {
        report_error(pp->context, token.location, "duplicate macro parameter '%s'", name->text);
        return false;
    }
    if (pp->parameters.count == LIMIT_MACRO_PARAMETERS)
        report_fatal(pp->context, token.location, "a macro has more than the limit of %d parameters",
                     LIMIT_MACRO_PARAMETERS);
    ARRAY_PUSH(pp->arena, pp->parameters, name);
    return true;
}

static bool read_parameters(Preprocessor *pp, Macro *macro) {
    Token token = scan_token(&pp->scanner);
    if (token.kind == TOKEN_RIGHT_PARENTHESIS)
        return true;
    for (; add_parameter(pp, token); token = scan_token(&pp->scanner)) {
        if (token.kind == TOKEN_IDENTIFIER)
            token = scan_token(&pp->scanner);
        macro->is_variadic = token.kind == TOKEN_ELLIPSIS;
        if (macro->is_variadic)
            token = scan_token(&pp->scanner);
        if (macro->is_variadic || token.kind != TOKEN_COMMA)
            return pp_expect(pp, token, TOKEN_RIGHT_PARENTHESIS);
    }
    return false;
}

static Token as_parameter(const Preprocessor *pp, Token token) {
    uint32_t index = token.kind == TOKEN_IDENTIFIER ? parameter_index(pp, token.name) : pp->parameters.count;
    return index < pp->parameters.count ? (Token){TOKEN_PARAMETER, token.flags, index, token.name} : token;
}

/* Leaves the body on `work`, from `start` on. */
static bool read_body(Preprocessor *pp, Macro *macro, Token token, uint32_t start) {
    uint8_t pasted = pp->options->expands_pasted_arguments ? TOKEN_PARAMETER : TOKEN_RAW_PARAMETER;
    token.flags = 0;
    for (; token.kind != TOKEN_END; token = scan_token(&pp->scanner)) {
        Token item = as_parameter(pp, token), *previous = pp->work.count > start ? &ARRAY_LAST(pp->work) : NULL;
        if (token.kind == TOKEN_HASH && macro->is_function) {
            item = as_parameter(pp, scan_token(&pp->scanner));
            if (item.kind != TOKEN_PARAMETER) {
                report_error(pp->context, token.location, "'#' must be followed by a macro parameter");
                return false;
            }
            item = (Token){TOKEN_QUOTED_PARAMETER, token.flags, item.location, item.name};
        } else if (token.kind == TOKEN_PASTE) {
            if (previous && previous->kind == TOKEN_JOIN)
                continue;
            if (previous && previous->kind == TOKEN_PARAMETER)
                previous->kind = pasted;
            item.kind = TOKEN_JOIN;
        } else if (item.kind == TOKEN_PARAMETER && previous && previous->kind == TOKEN_JOIN) {
            item.kind = pasted;
        }
        macro->is_plain &= item.kind < TOKEN_PARAMETER;
        pp_push_work(pp, item);
    }
    if (pp->work.count == start)
        return true;
    Token edge = pp->work.items[start].kind == TOKEN_JOIN ? pp->work.items[start] : ARRAY_LAST(pp->work);
    if (edge.kind == TOKEN_JOIN)
        report_error(pp->context, edge.location, "'##' cannot be at either end of a macro");
    return edge.kind != TOKEN_JOIN;
}

static bool are_same_macro(const Macro *left, const Macro *right) {
    if (left->builtin || left->length != right->length || left->is_function != right->is_function ||
        left->is_variadic != right->is_variadic || left->parameter_count != right->parameter_count)
        return false;
    for (uint32_t i = 0; i < left->length; i++) {
        Token one = left->body[i], other = right->body[i];
        bool is_parameter = one.kind >= TOKEN_PARAMETER && one.kind != TOKEN_JOIN;
        if (one.kind != other.kind || (is_parameter ? one.location != other.location : one.name != other.name))
            return false;
    }
    return true;
}

static void install(Preprocessor *pp, Name *name, Macro macro) {
    macro.define_number = pp->define_number;
    if (name->macro && are_same_macro(pp_read_macro(pp, name->macro), pp_read_macro(pp, &macro)))
        return;
    if (name->macro) {
        report_warning(pp->context, WARNING_MACRO_REDEFINED, macro.location, "macro '%s' is redefined", name->text);
        if (name->macro->location)
            report_note(pp->context, name->macro->location, "the previous definition is here");
    }
    macro.body = arena_copy(pp->arena, macro.body, macro.length * sizeof *macro.body);
    name->macro = arena_copy(pp->arena, &macro, sizeof macro);
}

void pp_define(Preprocessor *pp, Location location) {
    (void)location;
    Token name = scan_token(&pp->scanner);
    if (!check_macro_name(pp, name))
        return;
    Token token = scan_token(&pp->scanner);
    Macro macro = {.location = name.location, .is_plain = true};
    macro.is_function = token.kind == TOKEN_LEFT_PARENTHESIS && !(token.flags & TOKEN_FOLLOWS_SPACE);
    pp->parameters.count = 0;
    if (macro.is_function && !read_parameters(pp, &macro))
        return;
    macro.parameter_count = (uint16_t)pp->parameters.count;
    uint32_t start = pp->work.count;
    if (read_body(pp, &macro, macro.is_function ? scan_token(&pp->scanner) : token, start)) {
        macro.length = pp->work.count - start;
        macro.body = macro.length ? pp->work.items + start : NULL;
        install(pp, name.name, macro);
    }
    pp->work.count = start;
}

void pp_undefine(Preprocessor *pp, Location location) {
    (void)location;
    Name *name = pp_read_macro_name(pp);
    if (!name)
        return;
    name->macro = NULL;
    pp_expect_end(pp, "#undef");
}

/* The text is scanned on its own and as one line, so nothing in it can become a directive or reach the source. */
void pp_define_from_option(Preprocessor *pp, const char *definition) {
    Text text = {.arena = pp->arena};
    text_append(&text, definition);
    if (!strchr(definition, '='))
        text_append(&text, "=1");
    *strchr(text.bytes, '=') = ' ';
    for (char *cursor = text.bytes; (cursor = strpbrk(cursor, "\r\n"));)
        *cursor = ' ';
    pp->scanner =
        scanner_for(pp->context, sources_add(&pp->context->sources, "<command line>", text.bytes, text.length));
    pp->scanner.is_in_directive = true;
    if (definition[0] == '=' || !definition[0])
        report_error(pp->context, scanner_location(&pp->scanner), "expected a macro name");
    else
        pp_define(pp, NO_LOCATION);
}
