/* Text that grows in an arena, and string functions that do not depend on the locale. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/arena.h"

#include <stdarg.h>

/* Starts as `{.arena = arena}`. It may hold any bytes. */
typedef struct Text {
    Arena *arena;
    char *bytes;
    uint32_t length, capacity;
} Text;

void text_append_bytes(Text *text, const void *bytes, size_t size);
void text_append(Text *text, const char *string);
void text_append_character(Text *text, char character);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_format_list(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* The text so far, ending in a zero byte. */
const char *text_string(const Text *text);

const char *format_string(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

static inline bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static inline char to_lower(char character) {
    return (char)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

/* Of a digit in any base up to 16. Other characters give 16. */
static inline unsigned hex_digit_value(char character) {
    char letter = to_lower(character);
    return (unsigned)(is_digit(letter) ? letter - '0' : letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : 16);
}

bool equal_ignoring_case(const char *left, const char *right);

/* What follows `prefix` in `string`, or NULL if it does not start so. */
static inline const char *after_prefix(const char *string, const char *prefix) {
    for (; *prefix; string++, prefix++)
        if (*string != *prefix)
            return NULL;
    return string;
}

const char *after_prefix_ignoring_case(const char *string, const char *prefix);

/* Reads decimal digits and moves the cursor past them. Fails if there are none or they overflow. */
bool read_decimal(const char **cursor, uint32_t *value);

#endif
