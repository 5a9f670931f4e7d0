/* The types of the numbers in a pipeline's buffers. A number travels as its bits, in the low end of a uint64_t. */
#ifndef RUN_FORMAT_H
#define RUN_FORMAT_H

#include "base/arena.h"
#include "num/scalar.h"

typedef enum Notation { NOTATION_HEX, NOTATION_UNSIGNED, NOTATION_SIGNED, NOTATION_FLOAT } Notation;

typedef struct Format {
    const char *name;
    uint32_t size; /* In bytes. */
    Notation notation;
} Format;

enum {
    DATA_HEX8,
    DATA_HEX16,
    DATA_HEX32,
    DATA_HEX64,
    DATA_UINT16,
    DATA_UINT32,
    DATA_UINT64,
    DATA_INT16,
    DATA_INT32,
    DATA_INT64,
    DATA_FLOAT16,
    DATA_FLOAT32,
    DATA_FLOAT64,
    DATA_DEPTH32,
    DATA_BOOL,
    DATA_FORMAT_COUNT
};

extern const Format formats[DATA_FORMAT_COUNT];

/* Fails if the text is not a number that fits. A half float is written as the integer that holds its bits. */
bool format_parse(const Format *format, const char *text, uint64_t *bits);
const char *format_print(Arena *arena, const Format *format, uint64_t bits);
ScalarKind format_scalar(const Format *format);
double format_value(const Format *format, uint64_t bits);

uint64_t format_load(const Format *format, const uint8_t *bytes, size_t index);
void format_store(const Format *format, uint8_t *bytes, size_t index, uint64_t bits);

static inline uint64_t format_sign_bit(const Format *format) {
    return (uint64_t)1 << (format->size * 8 - 1);
}

#endif
