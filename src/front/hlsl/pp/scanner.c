#include "front/hlsl/pp/scanner.h"

#include "base/byte_search.h"

/* What a byte can start, and the punctuator that it is when alone. */
typedef enum ByteClass { OTHER, LETTER, DIGIT, QUOTE, BLANK, NEWLINE, SINGLE, COMPOUND, POINT, HASH } ByteClass;

/* This near to the end of the text, names cannot be interned where they lie. */
enum { MARGIN = sizeof(NameBlock) };

/* clang-format off */
#define L LETTER
#define D DIGIT
#define S SINGLE
#define C COMPOUND
static const uint8_t classes[256] = {
    ['\t'] = BLANK, NEWLINE, BLANK, BLANK, NEWLINE,
    [0x1A] = BLANK, /* DOS editors end a file with it. */
    [' '] = BLANK, C, QUOTE, HASH, L, C, C, QUOTE, S, S, C, C, S, C, POINT, C,
    ['0'] = D, D, D, D, D, D, D, D, D, D, C, S, C, C, C, S,
    ['A'] = L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, S, OTHER, S, C, L,
    ['a'] = L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, L, S, C, S, S};
#undef L
#undef D
#undef S
#undef C

static const uint8_t punctuators[128] = {
    ['('] = TOKEN_LEFT_PARENTHESIS, [')'] = TOKEN_RIGHT_PARENTHESIS, ['['] = TOKEN_LEFT_BRACKET,
    [']'] = TOKEN_RIGHT_BRACKET, ['{'] = TOKEN_LEFT_BRACE, ['}'] = TOKEN_RIGHT_BRACE, [';'] = TOKEN_SEMICOLON,
    [','] = TOKEN_COMMA, ['.'] = TOKEN_DOT, [':'] = TOKEN_COLON, ['?'] = TOKEN_QUESTION, ['#'] = TOKEN_HASH,
    ['+'] = TOKEN_PLUS, ['-'] = TOKEN_MINUS, ['*'] = TOKEN_STAR, ['/'] = TOKEN_SLASH, ['%'] = TOKEN_PERCENT,
    ['&'] = TOKEN_AMPERSAND, ['|'] = TOKEN_BAR, ['^'] = TOKEN_CARET, ['='] = TOKEN_ASSIGN, ['<'] = TOKEN_LESS,
    ['>'] = TOKEN_GREATER, ['!'] = TOKEN_NOT, ['~'] = TOKEN_TILDE};
/* clang-format on */

/* What a punctuator becomes when its character comes twice, and when `=` follows. */
static const struct {
    uint8_t doubled, with_equals;
} longer[TOKEN_KIND_COUNT] = {
    [TOKEN_COLON] = {TOKEN_SCOPE, 0},
    [TOKEN_HASH] = {TOKEN_PASTE, 0},
    [TOKEN_PLUS] = {TOKEN_INCREMENT, TOKEN_PLUS_ASSIGN},
    [TOKEN_MINUS] = {TOKEN_DECREMENT, TOKEN_MINUS_ASSIGN},
    [TOKEN_STAR] = {0, TOKEN_STAR_ASSIGN},
    [TOKEN_SLASH] = {0, TOKEN_SLASH_ASSIGN},
    [TOKEN_PERCENT] = {0, TOKEN_PERCENT_ASSIGN},
    [TOKEN_AMPERSAND] = {TOKEN_AND, TOKEN_AMPERSAND_ASSIGN},
    [TOKEN_BAR] = {TOKEN_OR, TOKEN_BAR_ASSIGN},
    [TOKEN_CARET] = {0, TOKEN_CARET_ASSIGN},
    [TOKEN_ASSIGN] = {0, TOKEN_EQUAL},
    [TOKEN_NOT] = {0, TOKEN_NOT_EQUAL},
    [TOKEN_LESS] = {TOKEN_SHIFT_LEFT, TOKEN_LESS_EQUAL},
    [TOKEN_GREATER] = {TOKEN_SHIFT_RIGHT, TOKEN_GREATER_EQUAL},
    [TOKEN_SHIFT_LEFT] = {0, TOKEN_SHIFT_LEFT_ASSIGN},
    [TOKEN_SHIFT_RIGHT] = {0, TOKEN_SHIFT_RIGHT_ASSIGN},
};

static ByteClass class_of(char character) {
    return classes[(uint8_t)character];
}

static bool continues_word(char character) {
    return (unsigned)class_of(character) - LETTER <= DIGIT - LETTER;
}

/* A splice is a backslash at the end of a line. Spaces after it cannot be seen, so they do not count. */
static const char *skip_splices(const char *cursor) {
    while (*cursor == '\\') {
        const char *ending = cursor + 1;
        while (class_of(*ending) == BLANK)
            ending++;
        if (class_of(*ending) != NEWLINE)
            break;
        cursor = ending + (ending[0] == '\r' && ending[1] == '\n' ? 2 : 1);
    }
    return cursor;
}

/* The character after this one. */
static inline const char *step(const char *cursor) {
    return cursor[1] == '\\' ? skip_splices(cursor + 1) : cursor + 1;
}

static ALWAYS_INLINE const char *skip_line_comment(const Scanner *scanner, const char *cursor) {
    while (true) {
        cursor = find_any_byte(cursor, scanner->end, (ByteSet){{'\r', '\n', '\\', '\\', '\\'}});
        if (cursor == scanner->end || class_of(*cursor) == NEWLINE)
            return cursor;
        const char *spliced = skip_splices(cursor);
        cursor = spliced == cursor ? cursor + 1 : spliced;
    }
}

/* Past a line comment and those that start the lines after it. Licences and documentation are most of a header's
 * bytes, and stopping at each of their lines would cost as much as the search. */
static const char *skip_line_comments(const Scanner *scanner, const char *cursor) {
#ifdef SEARCHES_BLOCKS
    for (; scanner->end - cursor >= SEARCH_BLOCK + 2; cursor += SEARCH_BLOCK) {
        __m128i block = block_at(cursor), next = block_at(cursor + 1);
        __m128i before_comment = block_equals(next, '/') & block_equals(block_at(cursor + 2), '/');
        int stops = _mm_movemask_epi8((block_equals(block, '\n') & ~before_comment) | block_equals(block, '\\') |
                                      (block_equals(block, '\r') & ~block_equals(next, '\n')));
        if (stops) {
            cursor += first_bit((unsigned)stops);
            if (*cursor == '\n')
                return cursor;
            break;
        }
    }
#endif
    return skip_line_comment(scanner, cursor);
}

/* Comments hold fewer slashes than stars. */
static const char *skip_block_comment(const Scanner *scanner, const char *opening) {
    const char *inside = step(opening) + 1;
    for (const char *slash = inside; (slash = memchr(slash, '/', (size_t)(scanner->end - slash))); slash++) {
        const char *before = slash - 1;
        if (class_of(*before) == NEWLINE)
            while (before >= inside && (class_of(*before) == NEWLINE || class_of(*before) == BLANK || *before == '\\'))
                before--;
        if (before >= inside && *before == '*' && step(before) == slash)
            return slash + 1;
    }
    report_fatal(scanner->context, scanner->start + (Location)(opening - scanner->text), "unterminated comment");
}

/* Past a comment, a splice, a no-break space or the byte order mark of a file that was joined to another. */
static const char *skip_rare_space(Scanner *scanner, const char *cursor) {
    const char *after = cursor;
    if (*cursor == '\\')
        return skip_splices(cursor);
    if (*cursor == '/' && *step(cursor) == '/')
        after = scanner->is_in_directive ? skip_line_comment(scanner, cursor) : skip_line_comments(scanner, cursor);
    else if (*cursor == '/' && *step(cursor) == '*')
        after = skip_block_comment(scanner, cursor);
    else if (cursor[0] == '\xC2' && cursor[1] == '\xA0')
        after += 2;
    else if (cursor[0] == '\xEF' && cursor[1] == '\xBB' && cursor[2] == '\xBF')
        after += 3;
    if (after != cursor)
        scanner->flags |= TOKEN_FOLLOWS_SPACE;
    return after;
}

static inline const char *skip_space(Scanner *scanner) {
    const char *cursor = scanner->cursor;
    while (true) {
        ByteClass class = class_of(*cursor);
        if (class == BLANK) {
            scanner->flags |= TOKEN_FOLLOWS_SPACE;
            do
                cursor++;
            while (*cursor == ' ');
        } else if (class == NEWLINE && !scanner->is_in_directive) {
            scanner->flags |= TOKEN_FOLLOWS_SPACE | TOKEN_STARTS_LINE;
            cursor = skip_white_bytes(cursor, scanner->end);
        } else {
            const char *after = class == OTHER || *cursor == '/' ? skip_rare_space(scanner, cursor) : cursor;
            if (after == cursor)
                return cursor;
            cursor = after;
        }
    }
}

void scanner_skip_space(Scanner *scanner) {
    scanner->cursor = skip_space(scanner);
}

/* Past the closing quote, or NULL if the line has none. */
static const char *skip_quoted(const Scanner *scanner, const char *opening) {
    const char *plain_end = find_any_byte(opening + 1, scanner->end, (ByteSet){{*opening, '\\', '\r', '\n', '\n'}});
    if (*plain_end == *opening)
        return plain_end + 1;
    bool is_escaped = false;
    for (const char *cursor = step(opening); cursor != scanner->end && class_of(*cursor) != NEWLINE;
         cursor = step(cursor)) {
        if (*cursor == *opening && !is_escaped)
            return cursor + 1;
        is_escaped = *cursor == '\\' && !is_escaped;
    }
    return NULL;
}

/* A quote without a partner, as in `#error can't`, takes the rest of its line. */
static const char *skip_unclosed(const Scanner *scanner, const char *opening) {
    return skip_line_comment(scanner, opening);
}

/* Past whatever starts with a slash, a backslash or a quote, and could hide a line's end or a `#`. */
static const char *skip_hiding(Scanner *scanner, const char *cursor) {
    const char *after = class_of(*cursor) == QUOTE ? skip_quoted(scanner, cursor) : skip_rare_space(scanner, cursor);
    return !after ? skip_unclosed(scanner, cursor) : after == cursor ? cursor + 1 : after;
}

void scanner_skip_line(Scanner *scanner) {
    const char *cursor = scanner->cursor;
    while (cursor != scanner->end && class_of(*cursor) != NEWLINE)
        cursor =
            *cursor == '/' || *cursor == '\\' || class_of(*cursor) == QUOTE ? skip_hiding(scanner, cursor) : cursor + 1;
    scanner->cursor = cursor;
}

/* Whether a token at `place` is the first of its line. From `plain` on, there are no comments, quotes or splices. */
static bool starts_line(const char *place, const char *plain, bool plain_starts_line) {
    while (place > plain) {
        if (class_of(place[-1]) == BLANK)
            place--;
        else if (place - plain >= 2 && memcmp(place - 2, "\xC2\xA0", 2) == 0)
            place -= 2;
        else if (place - plain >= 3 && memcmp(place - 3, "\xEF\xBB\xBF", 3) == 0)
            place -= 3;
        else
            return class_of(place[-1]) == NEWLINE;
    }
    return plain_starts_line;
}

void scanner_skip_to_hash(Scanner *scanner) {
    const char *cursor = scanner->cursor;
    bool is_first = false;
    while (true) {
        const char *found = find_any_byte(cursor, scanner->end, (ByteSet){{'#', '/', '\\', '"', '\''}});
        if (found[0] == '/' && found[1] == '/') {
            cursor = skip_line_comments(scanner, found);
            continue;
        }
        is_first = starts_line(found, cursor, is_first);
        if (found == scanner->end || (*found == '#' && is_first)) {
            scanner->cursor = found;
            return;
        }
        cursor = skip_hiding(scanner, found);
        is_first &= class_of(*found) != QUOTE && cursor != found + 1;
    }
}

static Name *intern_spliced(Context *context, const char *start, const char *end) {
    if (!memchr(start, '\\', (size_t)(end - start)))
        return name_intern(&context->names, start, (size_t)(end - start));
    ArenaMark mark = arena_mark(&context->scratch);
    char *joined = arena_allocate(&context->scratch, (size_t)(end - start));
    size_t length = 0;
    for (const char *cursor = start; cursor < end; cursor = step(cursor))
        joined[length++] = *cursor;
    Name *name = name_intern(&context->names, joined, length);
    arena_rewind(&context->scratch, mark);
    return name;
}

static const char *skip_number(const char *cursor) {
    while (true) {
        char previous = to_lower(*cursor);
        cursor = step(cursor);
        bool is_exponent_sign = (*cursor == '+' || *cursor == '-') && (previous == 'e' || previous == 'p');
        bool is_infinity = *cursor == '#' && after_prefix(cursor, "#INF");
        if (!continues_word(*cursor) && *cursor != '.' && !is_exponent_sign && !is_infinity)
            return cursor;
    }
}

static const char *scan_compound(const char *start, uint8_t *kind) {
    const char *cursor = step(start);
    if (*cursor == *start && longer[*kind].doubled) {
        *kind = longer[*kind].doubled;
        cursor = step(cursor);
    }
    if (*cursor == '=' && longer[*kind].with_equals)
        *kind = longer[*kind].with_equals;
    else if (*kind == TOKEN_MINUS && *cursor == '>')
        *kind = TOKEN_ARROW;
    else if (*kind == TOKEN_DOT && *cursor == '.' && *step(cursor) == '.')
        *kind = TOKEN_ELLIPSIS, cursor = step(cursor);
    else
        return cursor;
    return cursor + 1;
}

/* Of the character of several bytes at `cursor`, if it may be part of a word. Otherwise 0. */
static int wide_letter_length(const Scanner *scanner, const char *cursor) {
    uint8_t lead = (uint8_t)*cursor;
    if (!scanner->is_slang || lead < 0xC2 || lead > 0xF4 || after_prefix(cursor, "\xC2\xA0") ||
        after_prefix(cursor, "\xEF\xBB\xBF"))
        return 0;
    int length = 2 + (lead >= 0xE0) + (lead >= 0xF0);
    for (int i = 1; i < length; i++)
        if (((uint8_t)cursor[i] & 0xC0) != 0x80)
            return 0;
    return length;
}

/* `R"mark(text)mark"` becomes the plain string that means the same. NULL if there is none. */
static const char *scan_raw_string(const Scanner *scanner, const char *start, Token *token) {
    enum { LONGEST_MARK = 16 };
    Arena *arena = &scanner->context->arena;
    const char *mark = scanner->is_slang ? after_prefix(start, "R\"") : NULL;
    size_t length = mark ? strcspn(mark, "() \\\"\r\n") : 0;
    if (!mark || mark[length] != '(' || length > LONGEST_MARK)
        return NULL;
    const char *text = mark + length + 1, *closing = strstr(text, format_string(arena, ")%.*s\"", (int)length, mark));
    if (!closing)
        report_fatal(scanner->context, token->location, "this raw string is never closed");
    Text quoted = {.arena = arena};
    append_quoted(&quoted, arena_copy_string(arena, text, (size_t)(closing - text)));
    token->kind = TOKEN_STRING;
    token->name = name_intern(&scanner->context->names, quoted.bytes, quoted.length);
    return closing + length + 2;
}

/* Everything that has a spelling. */
static const char *scan_spelled(const Scanner *scanner, const char *start, Token *token) {
    const char *end = scan_raw_string(scanner, start, token);
    if (end)
        return end;
    end = start;
    if (class_of(*start) == LETTER || wide_letter_length(scanner, start)) {
        token->kind = TOKEN_IDENTIFIER;
        for (int length; (length = continues_word(*end) ? 1 : wide_letter_length(scanner, end)) != 0;)
            end = step(end + length - 1);
    } else if (class_of(*start) == OTHER) {
        token->kind = TOKEN_OTHER;
        end++;
        /* A character of several bytes is one mistake. */
        while ((uint8_t)*start >= 0xC0 && ((uint8_t)*end & 0xC0) == 0x80)
            end++;
    } else if (class_of(*start) != QUOTE) {
        token->kind = TOKEN_NUMBER;
        end = skip_number(start);
    } else if ((end = skip_quoted(scanner, start))) {
        token->kind = *start == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
    } else {
        token->kind = TOKEN_OTHER;
        end = skip_unclosed(scanner, start);
    }
    token->name = intern_spliced(scanner->context, start, end);
    return end;
}

static NEVER_INLINE Token scan_any_token(Scanner *scanner, const char *start) {
    const char *end = start + 1;
    Token token = {TOKEN_END, scanner->flags, scanner->start + (Location)(start - scanner->text), NULL};
    ByteClass class = class_of(*start);
    scanner->flags = 0;
    if (class == SINGLE) {
        token.kind = punctuators[(uint8_t)*start];
    } else if (class >= COMPOUND && !(class == POINT && is_digit(*step(start)))) {
        token.kind = punctuators[(uint8_t)*start];
        end = scan_compound(start, &token.kind);
    } else if (class == NEWLINE || start == scanner->end) {
        end = start;
    } else {
        end = scan_spelled(scanner, start, &token);
    }
    scanner->cursor = end;
    return token;
}

/* Past a number that starts before the margin, and has no sign, splice or #INF in it. Otherwise NULL. */
static ALWAYS_INLINE const char *skip_plain_number(const char *cursor, const char *end) {
    cursor = skip_inner_word_bytes(cursor, end);
    while (*cursor == '.')
        cursor = skip_word_bytes(cursor + 1, end);
    bool may_take_sign = to_lower(cursor[-1]) == 'e' || to_lower(cursor[-1]) == 'p';
    return may_take_sign || *cursor == '\\' || *cursor == '#' || *cursor == '$' ? NULL : cursor;
}

/* Whether the punctuator at `cursor` is surely one byte long. One test, because a branch here is hard to predict. */
static inline bool is_lone_punctuator(const char *cursor) {
    enum { ALWAYS = 1, BEFORE_MOST = 2, BEFORE_WORD = 4 };
    static const uint8_t stands_alone[] = {
        [SINGLE] = ALWAYS, [COMPOUND] = BEFORE_MOST, [POINT] = BEFORE_WORD, [HASH] = 0};
    static const uint8_t allows[] = {[OTHER] = ALWAYS,
                                     [LETTER] = ALWAYS | BEFORE_MOST | BEFORE_WORD,
                                     [DIGIT] = ALWAYS | BEFORE_MOST,
                                     [BLANK] = ALWAYS | BEFORE_MOST,
                                     [NEWLINE] = ALWAYS | BEFORE_MOST,
                                     [QUOTE] = ALWAYS,
                                     [SINGLE] = ALWAYS | BEFORE_MOST,
                                     [COMPOUND] = ALWAYS,
                                     [POINT] = ALWAYS,
                                     [HASH] = ALWAYS};
    return stands_alone[class_of(cursor[0])] & allows[class_of(cursor[1])];
}

/* Past a word of ASCII that starts before the margin, has no splice or dollar sign, and is followed by no quote.
 * Otherwise NULL. */
static ALWAYS_INLINE const char *skip_plain_word(const char *cursor, const char *end) {
    cursor = skip_inner_word_bytes(cursor, end);
    return RARELY(class_of(*cursor) <= QUOTE) ? NULL : cursor;
}

Token scan_token(Scanner *scanner) {
    const char *start = skip_space(scanner), *after;
    if (scanner->end - start < MARGIN)
        return scan_any_token(scanner, start);
    uint8_t kind = TOKEN_IDENTIFIER, flags = scanner->flags;
    Name *name = NULL;
    if (class_of(*start) == LETTER && (after = skip_plain_word(start, scanner->end))) {
        name = name_intern_in_place(&scanner->context->names, start, (size_t)(after - start));
    } else if (is_lone_punctuator(start)) {
        kind = punctuators[(uint8_t)*start];
        after = start + 1;
    } else if (class_of(*start) == NEWLINE) {
        kind = TOKEN_END;
        after = start;
    } else if (*start == '#' && (class_of(start[1]) == LETTER || start[1] == ' ')) {
        kind = TOKEN_HASH;
        after = start + 1;
    } else if (class_of(*start) == DIGIT && (after = skip_plain_number(start, scanner->end))) {
        kind = TOKEN_NUMBER;
        name = name_intern_in_place(&scanner->context->names, start, (size_t)(after - start));
    } else {
        return scan_any_token(scanner, start);
    }
    scanner->cursor = after;
    scanner->flags = 0;
    return (Token){kind, flags, scanner->start + (Location)(start - scanner->text), name};
}

Token *scan_plain_tokens(Scanner *scanner, Token *token, const Token *limit, uint8_t packing) {
    const char *cursor = scanner->cursor, *end = scanner->end;
    NameTable *names = &scanner->context->names;
    Location bias = scanner->start - (Location)(uintptr_t)scanner->text;
    uint8_t flags = scanner->flags | packing;
    const char *last = end - cursor > MARGIN ? end - MARGIN : cursor;
    /* A token takes at least a byte, so one test serves for both ends. */
    if (last - cursor > limit - token)
        last = cursor + (token < limit ? limit - token : 0);
    while (cursor < last) {
        bool is_space = *cursor == ' ';
        flags |= is_space * TOKEN_FOLLOWS_SPACE;
        cursor += is_space;
        ByteClass class = class_of(*cursor);
        const char *after = cursor + 1;
        uint8_t kind = TOKEN_IDENTIFIER;
        Name *name = NULL;
        if (class == LETTER) {
            if (!(after = skip_plain_word(cursor, end)))
                break;
            name = name_intern_in_place(names, cursor, (size_t)(after - cursor));
            if (RARELY(name->macro))
                last = cursor;
        } else if (is_lone_punctuator(cursor)) {
            kind = punctuators[(uint8_t)*cursor];
        } else if (class == NEWLINE) {
            flags |= TOKEN_FOLLOWS_SPACE | TOKEN_STARTS_LINE;
            cursor = skip_white_bytes(cursor, end);
            continue;
        } else if (class == DIGIT && (after = skip_plain_number(cursor, end))) {
            kind = TOKEN_NUMBER;
            name = name_intern_in_place(names, cursor, (size_t)(after - cursor));
        } else if (class == BLANK) {
            flags |= TOKEN_FOLLOWS_SPACE;
            while (class_of(*cursor) == BLANK)
                cursor++;
            continue;
        } else if (cursor[0] == '/' && cursor[1] == '/') {
            flags |= TOKEN_FOLLOWS_SPACE;
            cursor = skip_line_comments(scanner, cursor);
            flags |= cursor != end ? TOKEN_STARTS_LINE : 0;
            cursor = skip_white_bytes(cursor, end);
            continue;
        } else if (class == COMPOUND && cursor[0] != '/') {
            uint8_t compound = punctuators[(uint8_t)*cursor];
            after = scan_compound(cursor, &compound);
            kind = compound;
        } else {
            break;
        }
        *token++ = (Token){kind, flags, bias + (Location)(uintptr_t)cursor, name};
        cursor = after;
        flags = packing;
    }
    scanner->cursor = cursor;
    scanner->flags = flags & ~packing;
    return token;
}

Scanner scanner_for(Context *context, const SourceFile *source) {
    return (Scanner){source->text, source->text,  source->text + source->length,
                     context,      source->start, TOKEN_STARTS_LINE | TOKEN_FOLLOWS_SPACE,
                     false,        false};
}

bool scan_single_token(Context *context, const char *text, size_t length, Token *token) {
    if (text[0] == '/' && (text[1] == '/' || text[1] == '*'))
        return false;
    Scanner scanner = {.cursor = text, .text = text, .end = text + length, .context = context};
    *token = scan_token(&scanner);
    return scanner.cursor == scanner.end;
}
