/* The output of -P. */
#include "front/hlsl/pp/state.h"

typedef struct Printer {
    Context *context;
    Text *text;
    Text pair;
    const char *path; /* The file and line that a compiler would think it is on. */
    uint32_t line;
    uint8_t packing;
    const WarningLevels *warning_levels;
} Printer;

static void end_line(Printer *printer) {
    Text *text = printer->text;
    if (!text->length || text->bytes[text->length - 1] == '\n')
        return;
    /* A stray backslash must not become a splice. */
    text_append(text, text->bytes[text->length - 1] == '\\' ? "/**/\n" : "\n");
    printer->line++;
}

static void print_pragma(Printer *printer, const char *pragma) {
    text_format(printer->text, "#pragma %s\n", pragma);
    printer->line++;
}

static void set_warning_levels(Printer *printer, const WarningLevels *levels) {
    if (levels == printer->warning_levels)
        return;
    if (printer->warning_levels)
        print_pragma(printer, "dxc diagnostic pop");
    printer->warning_levels = levels;
    if (!levels)
        return;
    print_pragma(printer, "dxc diagnostic push");
    for (Warning warning = 0; warning < WARNING_COUNT; warning++)
        if (levels->of[warning] != LEVEL_UNSTATED)
            print_pragma(printer, format_string(&printer->context->arena, "dxc diagnostic %s \"-W%s\"",
                                                pp_level_word(levels->of[warning]), warning_name(warning)));
}

static void start_line(Printer *printer, const Token *token) {
    enum { MOST_BLANK_LINES = 8, MOST_INDENTATION = 120 };
    Position position = sources_position(&printer->context->sources, token->location);
    end_line(printer);
    if ((token->flags & TOKEN_PACKS_ROW_MAJOR) != printer->packing) {
        printer->packing = token->flags & TOKEN_PACKS_ROW_MAJOR;
        print_pragma(printer, printer->packing ? "pack_matrix(row_major)" : "pack_matrix(column_major)");
    }
    set_warning_levels(printer, sources_warning_levels(&printer->context->sources, token->location));
    if (!printer->path || strcmp(position.path, printer->path) != 0 || position.line < printer->line ||
        position.line > printer->line + MOST_BLANK_LINES) {
        text_format(printer->text, "#line %u ", position.line);
        append_quoted(printer->text, position.path);
        text_append_character(printer->text, '\n');
        printer->path = position.path;
        printer->line = position.line;
    }
    for (; printer->line < position.line; printer->line++)
        text_append_character(printer->text, '\n');
    for (uint32_t column = 1; column < position.column && column <= MOST_INDENTATION; column++)
        text_append_character(printer->text, position.line_text[column - 1] == '\t' ? '\t' : ' ');
}

/* Whether the two would be read as other tokens with nothing between them. */
static bool would_merge(Printer *printer, const Token *left, const Token *right) {
    const char *next = token_spelling(right);
    if ((left->kind == TOKEN_SLASH && (*next == '/' || *next == '*')) || (left->kind == TOKEN_DOT && *next == '.') ||
        (left->kind == TOKEN_NUMBER && *next == '#'))
        return true;
    Token merged;
    printer->pair.length = 0;
    text_append(&printer->pair, token_spelling(left));
    text_append_character(&printer->pair, *next);
    return scan_single_token(printer->context, printer->pair.bytes, printer->pair.length, &merged);
}

void print_preprocessed(Context *context, const Options *options, const TokenList *tokens, Text *text) {
    Printer printer = {.context = context,
                       .text = text,
                       .pair = {.arena = &context->arena},
                       .packing = options->is_row_major_by_default ? TOKEN_PACKS_ROW_MAJOR : 0};
    for (const Token *token = tokens->items; token->kind != TOKEN_END; token++) {
        /* A `#` that a macro gave would become a directive at the start of a line. */
        bool starts_line = token->flags & TOKEN_STARTS_LINE && token->kind != TOKEN_HASH;
        if (token == tokens->items || starts_line || (token->flags & TOKEN_PACKS_ROW_MAJOR) != printer.packing)
            start_line(&printer, token);
        else if (token->flags & TOKEN_FOLLOWS_SPACE || would_merge(&printer, token - 1, token))
            text_append_character(text, ' ');
        append_within_limit(context, text, token_spelling(token), token->location);
    }
    end_line(&printer);
}
