#include "driver/batch/pattern.h"

#include "base/limits.h"

/* Stands between the arguments in a piece. */
#define SEPARATOR "\x1F"

typedef struct PatternReader {
    Context *context;
    Pattern *pattern;
    Location location;
    Text value;
    PatternPiece piece;
} PatternReader;

uint32_t multiply_counts(Context *context, uint32_t left, uint32_t right, Location location) {
    if ((uint64_t)left * right > LIMIT_VARIANTS)
        report_fatal(context, location, "the batch has more than the limit of %d variants", LIMIT_VARIANTS);
    return left * right;
}

static void end_value(PatternReader *reader) {
    ARRAY_PUSH(reader->value.arena, reader->piece.values, text_string(&reader->value));
    reader->value = (Text){.arena = reader->value.arena};
}

static void end_piece(PatternReader *reader, bool is_set_next) {
    Pattern *pattern = reader->pattern;
    end_value(reader);
    ARRAY_PUSH(reader->value.arena, pattern->pieces, reader->piece);
    pattern->count = multiply_counts(reader->context, pattern->count, reader->piece.values.count, reader->location);
    reader->piece = (PatternPiece){.is_set = is_set_next};
}

/* `separated` has SEPARATOR between arguments. `written` is for messages. */
static void add_text(Context *context, Pattern *pattern, const char *separated, const char *written,
                     Location location) {
    PatternReader reader = {context, pattern, location, .value = {.arena = &context->arena}};
    const char *cursor = separated;
    for (; *cursor; cursor++) {
        bool is_in_set = reader.piece.is_set, is_brace = *cursor == '{' || *cursor == '}';
        if (is_brace && !is_in_set && cursor[1] == *cursor)
            text_append_character(&reader.value, *cursor++);
        else if (*cursor == (is_in_set ? '}' : '{'))
            end_piece(&reader, !is_in_set);
        else if (is_brace)
            break;
        else if (*cursor == ',' && is_in_set)
            end_value(&reader);
        else
            text_append_character(&reader.value, *cursor);
    }
    if (*cursor || reader.piece.is_set)
        report_fatal(context, location, "the braces in '%s' do not form sets of values; a plain brace is written twice",
                     written);
    text_append(&reader.value, SEPARATOR);
    end_piece(&reader, false);
}

static void refuse_separator(Context *context, const char *text, Location location) {
    if (strchr(text, *SEPARATOR))
        report_fatal(context, location, "'%s' has a control character", text);
}

void pattern_add_argument(Context *context, Pattern *pattern, const char *argument) {
    refuse_separator(context, argument, NO_LOCATION);
    if (*argument == '{' && argument[strspn(argument, "{, ")] == '-')
        pattern_add_line(context, pattern, argument, strlen(argument), NO_LOCATION);
    else
        add_text(context, pattern, argument, argument, NO_LOCATION);
}

void pattern_add_line(Context *context, Pattern *pattern, const char *line, size_t length, Location location) {
    const char *written = arena_copy_string(&context->arena, line, length);
    refuse_separator(context, written, location);
    Text separated = {.arena = &context->arena};
    bool is_quoted = false;
    for (const char *cursor = written; *cursor; cursor++) {
        if (*cursor == '"')
            is_quoted = !is_quoted;
        else
            text_append_bytes(&separated, !is_quoted && strchr(" \t", *cursor) ? SEPARATOR : cursor, 1);
    }
    if (is_quoted)
        report_fatal(context, location, "a quote is not closed in '%s'", written);
    add_text(context, pattern, text_string(&separated), written, location);
}

static const char *with_spaces(Arena *arena, const char *value) {
    char *copy = arena_copy_string(arena, value, strlen(value));
    for (char *separator = copy; (separator = strchr(separator, *SEPARATOR));)
        *separator = ' ';
    return copy;
}

void pattern_expand(Arena *arena, const Pattern *pattern, uint32_t number, WordList *words, StringList *choices) {
    Text word = {.arena = arena};
    bool is_chosen = false;
    uint32_t period = pattern->count;
    ARRAY_EACH (i, pattern->pieces) {
        const PatternPiece *piece = &pattern->pieces.items[i];
        period /= piece->values.count;
        const char *value = piece->values.items[number / period % piece->values.count];
        if (piece->is_set)
            ARRAY_PUSH(arena, *choices, with_spaces(arena, value));
        for (;; value++) {
            size_t length = strcspn(value, SEPARATOR);
            text_append_bytes(&word, value, length);
            is_chosen |= piece->is_set;
            if (!*(value += length))
                break;
            if (word.length)
                ARRAY_PUSH(arena, *words, (Word){word.bytes, is_chosen});
            word = (Text){.arena = arena};
            is_chosen = false;
        }
    }
}
