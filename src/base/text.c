#include "base/text.h"

#include "base/array.h"

#include <stdio.h>

/* Makes room for `size` more bytes and the closing zero. */
static inline char *reserve(Text *text, size_t size) {
    size_t needed = text->length + size + 1;
    if (needed > text->capacity)
        text->bytes = array_grow(text->arena, text->bytes, 1, &text->capacity, needed < 64 ? 64 : needed);
    return text->bytes + text->length;
}

void text_append_bytes(Text *text, const void *bytes, size_t size) {
    char *end = reserve(text, size);
    if (size)
        memcpy(end, bytes, size);
    end[size] = '\0';
    text->length += (uint32_t)size;
}

void text_append(Text *text, const char *string) {
    text_append_bytes(text, string, strlen(string));
}

void text_append_character(Text *text, char character) {
    text_append_bytes(text, &character, 1);
}

static bool has_only_plain_conversions(const char *format) {
    for (; *format; format++)
        if (*format == '%' && *++format != 's' && *format != 'u' && *format != 'c')
            return false;
    return true;
}

static void append_decimal(Text *text, unsigned number) {
    char digits[3 * sizeof number], *first = digits + sizeof digits;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    text_append_bytes(text, first, (size_t)(digits + sizeof digits - first));
}

/* Names are put together with %s, %u and %c alone, for which vsnprintf takes several times as long. */
static void format_plainly(Text *text, const char *format, va_list arguments) {
    while (true) {
        const char *start = format;
        while (*format && *format != '%')
            format++;
        text_append_bytes(text, start, (size_t)(format - start));
        if (!*format)
            return;
        if (format[1] == 'u') {
            append_decimal(text, va_arg(arguments, unsigned));
        } else if (format[1] == 'c') {
            text_append_character(text, (char)va_arg(arguments, int));
        } else {
            const char *string = va_arg(arguments, const char *);
            text_append(text, string ? string : "(null)");
        }
        format += 2;
    }
}

void text_format_list(Text *text, const char *format, va_list arguments) {
    if (has_only_plain_conversions(format)) {
        format_plainly(text, format, arguments);
        return;
    }
    va_list again;
    va_copy(again, arguments);
    char *end = reserve(text, 0);
    size_t room = text->capacity - text->length;
    int size = vsnprintf(end, room, format, arguments);
    if (size > 0 && (size_t)size >= room)
        size = vsnprintf(reserve(text, (size_t)size), (size_t)size + 1, format, again);
    va_end(again);
    if (size > 0)
        text->length += (uint32_t)size;
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, format, arguments);
    va_end(arguments);
}

const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

const char *format_string(Arena *arena, const char *format, ...) {
    Text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    return text_string(&text);
}

const char *after_prefix_ignoring_case(const char *string, const char *prefix) {
    for (; *prefix; string++, prefix++)
        if (*string != *prefix && to_lower(*string) != to_lower(*prefix))
            return NULL;
    return string;
}

bool equal_ignoring_case(const char *left, const char *right) {
    const char *rest = after_prefix_ignoring_case(left, right);
    return rest && !*rest;
}

bool read_decimal(const char **cursor, uint32_t *value) {
    const char *digit = *cursor;
    uint64_t total = 0;
    for (; is_digit(*digit) && total <= UINT32_MAX; digit++)
        total = total * 10 + (uint64_t)(*digit - '0');
    if (digit == *cursor || total > UINT32_MAX)
        return false;
    *cursor = digit;
    *value = (uint32_t)total;
    return true;
}
