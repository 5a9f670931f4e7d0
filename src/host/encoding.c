#include "host/encoding.h"

typedef struct Encoding {
    char mark[4];
    uint8_t mark_size, unit_size;
    bool is_big_endian;
} Encoding;

/* UTF-32's mark starts with UTF-16's, so it comes first. */
static const Encoding encodings[] = {
    {{'\xEF', '\xBB', '\xBF'}, 3, 1, false}, {{'\xFF', '\xFE', 0, 0}, 4, 4, false},
    {{0, 0, '\xFE', '\xFF'}, 4, 4, true},    {{'\xFF', '\xFE'}, 2, 2, false},
    {{'\xFE', '\xFF'}, 2, 2, true},
};

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_COUNT = 0x400, REPLACEMENT_CHARACTER = 0xFFFD };

static Encoding detect_encoding(Text bytes) {
    for (size_t i = 0; i < COUNT_OF(encodings); i++)
        if (bytes.length >= encodings[i].mark_size &&
            memcmp(bytes.bytes, encodings[i].mark, encodings[i].mark_size) == 0)
            return encodings[i];
    /* Source starts with ASCII, which shows UTF-16 even without a mark. */
    const char *start = bytes.bytes;
    if (bytes.length >= 4 && !start[0] != !start[1] && !start[0] == !start[2] && !start[1] == !start[3])
        return (Encoding){.unit_size = 2, .is_big_endian = !start[0]};
    return (Encoding){.unit_size = 1};
}

static uint32_t unit_at(const char *bytes, Encoding encoding) {
    uint32_t unit = 0;
    for (int i = 0; i < encoding.unit_size; i++)
        unit = unit << 8 | (uint8_t)bytes[encoding.is_big_endian ? i : encoding.unit_size - 1 - i];
    return unit;
}

static void append_utf8(Text *text, uint32_t code) {
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    if (code > 0x10FFFF || code - HIGH_SURROGATE < 2 * SURROGATE_COUNT)
        code = REPLACEMENT_CHARACTER;
    int trail_count = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    text_append_character(text, (char)(leads[trail_count] | code >> 6 * trail_count));
    while (trail_count--)
        text_append_character(text, (char)(0x80 | (code >> 6 * trail_count & 0x3F)));
}

Text decode_text(Text bytes) {
    Encoding encoding = detect_encoding(bytes);
    uint32_t size = encoding.unit_size;
    if (size == 1)
        return (Text){bytes.arena, bytes.bytes + encoding.mark_size, bytes.length - encoding.mark_size,
                      bytes.capacity - encoding.mark_size};
    Text text = {.arena = bytes.arena};
    for (uint32_t at = encoding.mark_size; at + size <= bytes.length; at += size) {
        uint32_t code = unit_at(bytes.bytes + at, encoding);
        if (code - HIGH_SURROGATE < SURROGATE_COUNT && at + 2 * size <= bytes.length) {
            uint32_t low = unit_at(bytes.bytes + at + size, encoding) - LOW_SURROGATE;
            if (low < SURROGATE_COUNT) {
                code = 0x10000 + (code - HIGH_SURROGATE) * SURROGATE_COUNT + low;
                at += size;
            }
        }
        append_utf8(&text, code);
    }
    return text;
}
