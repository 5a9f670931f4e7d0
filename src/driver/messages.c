#include "driver/messages.h"

RefractDiagnostic *publish_diagnostics(Context *context) {
    static const RefractSeverity severities[] = {
        [SEVERITY_NOTE] = REFRACT_NOTE, [SEVERITY_WARNING] = REFRACT_WARNING, [SEVERITY_ERROR] = REFRACT_ERROR};
    RefractDiagnostic *published = NEW_ARRAY(&context->arena, RefractDiagnostic, context->diagnostics.count);
    Map lines = {0}; /* A generated file may have one long line and many warnings on it. */
    ARRAY_EACH (i, context->diagnostics) {
        const Diagnostic *diagnostic = &context->diagnostics.items[i];
        published[i] = (RefractDiagnostic){.severity = severities[diagnostic->severity],
                                           .message = diagnostic->message,
                                           .warning_name = diagnostic->warning_name};
        if (diagnostic->location == NO_LOCATION)
            continue;
        Position position = sources_position(&context->sources, diagnostic->location);
        char *line = map_get(&lines, (uintptr_t)position.line_text);
        if (!line) {
            line = arena_copy_string(&context->arena, position.line_text, position.line_length);
            map_put(&context->arena, &lines, (uintptr_t)position.line_text, line);
        }
        published[i].file = position.path;
        published[i].line = position.line;
        published[i].column = position.column;
        published[i].source_line = line;
    }
    return published;
}

static bool continues_character(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

/* The length of the UTF-8 character here, or 0 if it is invalid or a terminal would act on it. */
static size_t printable_length(const char *text) {
    uint8_t lead = (uint8_t)text[0], second = (uint8_t)text[1];
    if (lead < 0x80)
        return (lead >= ' ' && lead != 0x7F) || lead == '\t';
    if (lead < 0xC2 || lead > 0xF4 || ((lead == 0xC2 || lead == 0xE0) && second < 0xA0) ||
        (lead == 0xED && second >= 0xA0) || (lead == 0xF0 && second < 0x90) || (lead == 0xF4 && second >= 0x90))
        return 0;
    size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    for (size_t i = 1; i < length; i++)
        if (!continues_character(text[i]))
            return 0;
    return length;
}

/* With `as_blanks`, only takes the same room. */
static void append_printable(Text *text, const char *cursor, size_t size, bool as_blanks) {
    for (const char *end = cursor + size; cursor < end;) {
        size_t length = printable_length(cursor);
        if (as_blanks)
            text_append_character(text, *cursor == '\t' ? '\t' : ' ');
        else
            text_append_bytes(text, length ? cursor : "?", length ? length : 1);
        cursor += length ? length : 1;
    }
}

static void set_style(Text *text, const char *style, bool has_colour) {
    if (has_colour)
        text_format(text, "\033[%sm", style);
}

/* Of a long line, only what is near the caret. */
static void print_source_line(Text *text, const char *line, size_t caret, bool has_colour) {
    enum { REACH = 120 };
    size_t length = strlen(line);
    caret = caret < length ? caret : length;
    size_t start = caret > REACH ? caret - REACH : 0, end = length - caret > REACH ? caret + REACH : length;
    while (start && start < caret && continues_character(line[start]))
        start++;
    text_append(text, start ? "..." : "");
    append_printable(text, line + start, end - start, false);
    text_append(text, end < length ? "...\n" : "\n");
    text_append(text, start ? "   " : "");
    append_printable(text, line + start, caret - start, true);
    set_style(text, "1;32", has_colour);
    text_append_character(text, '^');
    set_style(text, "0", has_colour);
    text_append_character(text, '\n');
}

void print_diagnostic(Text *text, const RefractDiagnostic *diagnostic, bool has_colour) {
    static const struct {
        const char *label, *style;
    } severities[] = {[REFRACT_NOTE] = {"note: ", "1;36"},
                      [REFRACT_WARNING] = {"warning: ", "1;35"},
                      [REFRACT_ERROR] = {"error: ", "1;31"}};
    set_style(text, "1", has_colour);
    if (diagnostic->file) {
        append_printable(text, diagnostic->file, strlen(diagnostic->file), false);
        text_format(text, ":%u:%u: ", diagnostic->line, diagnostic->column);
    } else {
        text_append(text, "refract: ");
    }
    set_style(text, severities[diagnostic->severity].style, has_colour);
    text_append(text, severities[diagnostic->severity].label);
    set_style(text, "0;1", has_colour);
    append_printable(text, diagnostic->message, strlen(diagnostic->message), false);
    if (diagnostic->warning_name)
        text_format(text, " [-W%s]", diagnostic->warning_name);
    set_style(text, "0", has_colour);
    text_append_character(text, '\n');
    if (diagnostic->source_line)
        print_source_line(text, diagnostic->source_line, diagnostic->column - 1, has_colour);
}
