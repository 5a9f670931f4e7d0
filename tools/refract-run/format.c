#include "format.h"

#include "base/text.h"
#include "num/number.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

const Format formats[DATA_FORMAT_COUNT] = {
    [DATA_HEX8] = {"Hex8", 1, NOTATION_HEX},          [DATA_HEX16] = {"Hex16", 2, NOTATION_HEX},
    [DATA_HEX32] = {"Hex32", 4, NOTATION_HEX},        [DATA_HEX64] = {"Hex64", 8, NOTATION_HEX},
    [DATA_UINT16] = {"UInt16", 2, NOTATION_UNSIGNED}, [DATA_UINT32] = {"UInt32", 4, NOTATION_UNSIGNED},
    [DATA_UINT64] = {"UInt64", 8, NOTATION_UNSIGNED}, [DATA_INT16] = {"Int16", 2, NOTATION_SIGNED},
    [DATA_INT32] = {"Int32", 4, NOTATION_SIGNED},     [DATA_INT64] = {"Int64", 8, NOTATION_SIGNED},
    [DATA_FLOAT16] = {"Float16", 2, NOTATION_FLOAT},  [DATA_FLOAT32] = {"Float32", 4, NOTATION_FLOAT},
    [DATA_FLOAT64] = {"Float64", 8, NOTATION_FLOAT},  [DATA_DEPTH32] = {"Depth32", 4, NOTATION_FLOAT},
    [DATA_BOOL] = {"Bool", 4, NOTATION_UNSIGNED},
};

static bool parse_integer(const Format *format, const char *text, uint64_t *bits) {
    bool is_signed = format->notation == NOTATION_SIGNED;
    bool is_negative = is_signed && *text == '-';
    text += is_negative;
    const char *binary = after_prefix_ignoring_case(text, "0b");
    const char *digits = binary ? binary : text;
    char *end;
    errno = 0;
    uint64_t magnitude = strtoull(digits, &end, binary ? 2 : 0);
    uint64_t sign = format_sign_bit(format), mask = sign | (sign - 1);
    *bits = (is_negative ? 0 - magnitude : magnitude) & mask;
    return is_digit(*digits) && !*end && !errno && magnitude <= (is_signed ? sign - !is_negative : mask);
}

bool format_parse(const Format *format, const char *text, uint64_t *bits) {
    if (format == &formats[DATA_BOOL])
        text = strcmp(text, "true") == 0 ? "1" : strcmp(text, "false") == 0 ? "0" : text;
    if (format->notation != NOTATION_FLOAT || format == &formats[DATA_FLOAT16])
        return parse_integer(format, text, bits);
    char *end;
    if (format->size == 4)
        *bits = number_from_double(SCALAR_F32, strtof(text, &end));
    else
        *bits = number_from_double(SCALAR_F64, strtod(text, &end));
    return *text && !*end;
}

ScalarKind format_scalar(const Format *format) {
    static const ScalarClass classes[] = {[NOTATION_HEX] = CLASS_UNSIGNED,
                                          [NOTATION_UNSIGNED] = CLASS_UNSIGNED,
                                          [NOTATION_SIGNED] = CLASS_SIGNED,
                                          [NOTATION_FLOAT] = CLASS_FLOAT};
    return scalar_kind_of(classes[format->notation], format->size * 8);
}

double format_value(const Format *format, uint64_t bits) {
    return number_to_double(format_scalar(format), number_from_bits(format_scalar(format), bits));
}

const char *format_print(Arena *arena, const Format *format, uint64_t bits) {
    switch (format->notation) {
    case NOTATION_HEX: return format_string(arena, "0x%0*" PRIX64, (int)format->size * 2, bits);
    case NOTATION_UNSIGNED: return format_string(arena, "%" PRIu64, bits);
    case NOTATION_SIGNED:
        return format_string(arena, "%" PRId64, (int64_t)number_from_bits(format_scalar(format), bits));
    case NOTATION_FLOAT: break;
    }
    int digits = (int)format->size * 2 + 1; /* Enough to tell any two values apart. */
    return format_string(arena, "%.*g", digits, format_value(format, bits));
}

uint64_t format_load(const Format *format, const uint8_t *bytes, size_t index) {
    uint64_t bits = 0;
    for (uint32_t byte = 0; byte < format->size; byte++)
        bits |= (uint64_t)bytes[index * format->size + byte] << byte * 8;
    return bits;
}

void format_store(const Format *format, uint8_t *bytes, size_t index, uint64_t bits) {
    for (uint32_t byte = 0; byte < format->size; byte++)
        bytes[index * format->size + byte] = (uint8_t)(bits >> byte * 8);
}
