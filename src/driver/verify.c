#include "driver/verify.h"

static const char *const severity_names[] = {
    [SEVERITY_NOTE] = "note", [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};

/* expected-SEVERITY @PLACE COUNT {{text}} */
typedef struct Expectation {
    Location location;
    Severity severity;
    const char *path; /* The end of one. NULL for any place. */
    uint32_t line;
    uint32_t least, most, seen;
    const char *text;
} Expectation;

typedef struct Verifier {
    Context *context;
    Array(Expectation) expectations;
    bool has_directive;
} Verifier;

static const char *skip_blanks(const char *cursor) {
    return cursor + strspn(cursor, " \t");
}

/* After the `@`: `*`, `+N`, `-N`, `N` or `FILE:N`. */
static bool read_place(Verifier *verifier, const char **cursor, Expectation *expectation) {
    char sign = **cursor;
    if (sign == '*') {
        *cursor += after_prefix(*cursor, "*:*") ? 3 : 1;
        expectation->path = NULL;
        return true;
    }
    size_t length = strcspn(*cursor, ": \t{");
    if ((*cursor)[length] == ':') {
        expectation->path = arena_copy_string(&verifier->context->arena, *cursor, length);
        *cursor += length + 1;
    }
    uint32_t number;
    *cursor += **cursor == '+' || **cursor == '-';
    if (!read_decimal(cursor, &number))
        return false;
    expectation->line = sign == '+' ? expectation->line + number : sign == '-' ? expectation->line - number : number;
    return true;
}

/* `N`, `N+`, `N-M`, `+` or nothing. */
static bool read_count(const char **cursor, Expectation *expectation) {
    expectation->least = 1;
    if (is_digit(**cursor) && !read_decimal(cursor, &expectation->least))
        return false;
    expectation->most = **cursor == '+' ? UINT32_MAX : expectation->least;
    if (**cursor != '+' && **cursor != '-')
        return true;
    return *(*cursor)++ == '+' || read_decimal(cursor, &expectation->most);
}

static bool read_expectation(Verifier *verifier, const char *cursor, Expectation *expectation) {
    if (*cursor == '@') {
        cursor++;
        if (!read_place(verifier, &cursor, expectation))
            return false;
    }
    cursor = skip_blanks(cursor);
    if (!read_count(&cursor, expectation))
        return false;
    const char *text = after_prefix(skip_blanks(cursor), "{{"), *end = text ? strstr(text, "}}") : NULL;
    if (end)
        expectation->text = arena_copy_string(&verifier->context->arena, text, (size_t)(end - text));
    return end != NULL;
}

static void read_comment(Verifier *verifier, const char *start, size_t length, Location location) {
    Context *context = verifier->context;
    const char *comment = arena_copy_string(&context->arena, start, length);
    for (const char *word = strstr(comment, "expected-"); word; word = strstr(word + 1, "expected-")) {
        const char *kind = after_prefix(word, "expected-");
        verifier->has_directive |= after_prefix(kind, "no-diagnostics") != NULL;
        for (Severity severity = SEVERITY_NOTE; severity <= SEVERITY_ERROR; severity++) {
            const char *rest = after_prefix(kind, severity_names[severity]);
            if (!rest || !strchr(" \t\n\r/*", word[-1]))
                continue;
            Expectation expectation = {.location = location + (uint32_t)(word - comment), .severity = severity};
            Position position = sources_position(&context->sources, expectation.location);
            expectation.path = position.path;
            expectation.line = position.line;
            verifier->has_directive = true;
            if (read_expectation(verifier, rest, &expectation))
                ARRAY_PUSH(&context->arena, verifier->expectations, expectation);
            else
                report_error(
                    context, expectation.location,
                    "this should read 'expected-%s@PLACE COUNT {{text}}', where the place and the count may be left out",
                    severity_names[severity]);
        }
    }
}

/* Of the comment, the string or the character that starts here. */
static size_t piece_length(const char *start) {
    if (after_prefix(start, "//"))
        return strcspn(start, "\r\n");
    if (after_prefix(start, "/*")) {
        const char *end = strstr(start + 2, "*/");
        return end ? (size_t)(end - start) + 2 : strlen(start);
    }
    size_t length = 1;
    for (; *start == '"' && start[length] && !strchr("\"\r\n", start[length]); length++)
        length += start[length] == '\\' && start[length + 1];
    return length + (*start == '"' && start[length] == '"');
}

static void read_comments(Verifier *verifier, const SourceFile *file) {
    uint32_t next_skip = 0;
    for (uint32_t offset = 0; offset < file->length;) {
        const char *start = file->text + offset;
        size_t length = piece_length(start);
        while (next_skip < file->skipped.count && file->skipped.items[next_skip].end <= file->start + offset)
            next_skip++;
        bool is_skipped =
            next_skip < file->skipped.count && file->skipped.items[next_skip].start <= file->start + offset;
        if (*start == '/' && length > 1 && !is_skipped)
            read_comment(verifier, start, length, file->start + offset);
        offset += (uint32_t)length;
    }
}

static bool is_at(Position position, const Expectation *expectation) {
    size_t length = strlen(position.path), wanted = strlen(expectation->path);
    return position.line == expectation->line && length >= wanted &&
           strcmp(position.path + length - wanted, expectation->path) == 0;
}

/* Counts it for the first expectation that still needs one, or else for the first that has room. */
static bool claim(Verifier *verifier, const Diagnostic *diagnostic) {
    Position position = diagnostic->location ? sources_position(&verifier->context->sources, diagnostic->location)
                                             : (Position){.path = ""};
    for (int fills_room = 0; fills_room <= 1; fills_room++) {
        ARRAY_EACH (i, verifier->expectations) {
            Expectation *expectation = &verifier->expectations.items[i];
            if (expectation->severity == diagnostic->severity &&
                expectation->seen < (fills_room ? expectation->most : expectation->least) &&
                (!expectation->path || is_at(position, expectation)) &&
                strstr(diagnostic->message, expectation->text)) {
                expectation->seen++;
                return true;
            }
        }
    }
    return false;
}

void verify_diagnostics(Context *context) {
    const Diagnostic *given = context->diagnostics.items;
    uint32_t given_count = context->diagnostics.count;
    memset(&context->diagnostics, 0, sizeof context->diagnostics);
    context->error_count = 0;
    Verifier verifier = {.context = context};
    ARRAY_EACH (i, context->sources.files)
        read_comments(&verifier, context->sources.files.items[i]);
    for (uint32_t i = 0; i < given_count; i++)
        if (!claim(&verifier, &given[i]))
            report_error(context, given[i].location, "unexpected %s: %s", severity_names[given[i].severity],
                         given[i].message);
    ARRAY_EACH (i, verifier.expectations) {
        const Expectation *expectation = &verifier.expectations.items[i];
        if (expectation->seen < expectation->least)
            report_error(context, expectation->location, "missing %s: %s", severity_names[expectation->severity],
                         expectation->text);
    }
    if (!verifier.has_directive)
        report_error(context, NO_LOCATION,
                     "no comment expects anything; 'expected-no-diagnostics' says that this is meant");
}
