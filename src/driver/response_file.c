/* @FILE arguments, quoted as a Windows command line is. */
#include "base/limits.h"
#include "driver/request.h"

typedef struct Expansion {
    Files *files;
    StringList arguments;
    uint32_t file_count;
} Expansion;

static bool is_separator(char character) {
    return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

/* Backslashes are plain characters, except in front of a quote: there a pair is one, and an odd one escapes it. */
static const char *read_backslashes(Text *argument, const char *cursor) {
    size_t count = strspn(cursor, "\\");
    bool precede_quote = cursor[count] == '"';
    text_append_bytes(argument, cursor, precede_quote ? count / 2 : count);
    if (!precede_quote || count % 2 == 0)
        return cursor + count;
    text_append_character(argument, '"');
    return cursor + count + 1;
}

/* Returns NULL if a quote is not closed. */
static const char *read_argument(Text *argument, const char *cursor) {
    bool is_quoted = false;
    while (*cursor && (is_quoted || !is_separator(*cursor))) {
        if (*cursor == '\\') {
            cursor = read_backslashes(argument, cursor);
        } else if (*cursor != '"') {
            text_append_character(argument, *cursor++);
        } else if (is_quoted && cursor[1] == '"') {
            text_append_character(argument, '"');
            cursor += 2;
        } else {
            is_quoted = !is_quoted;
            cursor++;
        }
    }
    return is_quoted ? NULL : cursor;
}

static void add_argument(Expansion *expansion, const char *argument, int depth) {
    Context *context = expansion->files->context;
    if (argument[0] != '@') {
        ARRAY_PUSH(&context->arena, expansion->arguments, argument);
        return;
    }
    const char *path = argument + 1;
    if (depth == LIMIT_INCLUDE_DEPTH || ++expansion->file_count > LIMIT_INCLUSIONS)
        report_fatal(context, NO_LOCATION, "too many response files name each other, '%s' among them", path);
    const File *file = files_read(expansion->files, path, NO_LOCATION);
    if (!file)
        report_fatal(context, NO_LOCATION, "cannot find the response file '%s'", path);
    for (const char *cursor = file->text; *cursor;) {
        Text next = {.arena = &context->arena};
        if (is_separator(*cursor))
            cursor++;
        else if (*cursor == '#' && (cursor == file->text || cursor[-1] == '\n' || cursor[-1] == '\r'))
            cursor += strcspn(cursor, "\r\n");
        else if ((cursor = read_argument(&next, cursor)))
            add_argument(expansion, text_string(&next), depth + 1);
        else
            report_fatal(context, NO_LOCATION, "a quote is not closed in the response file '%s'", path);
    }
}

StringList expand_response_files(Files *files, StringList arguments) {
    Expansion expansion = {.files = files};
    ARRAY_EACH (i, arguments)
        add_argument(&expansion, arguments.items[i], 0);
    return expansion.arguments;
}
