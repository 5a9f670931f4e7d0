/* Little-endian numbers in a Text. */
#ifndef TARGET_DXIL_CONTAINER_BYTES_H
#define TARGET_DXIL_CONTAINER_BYTES_H

#include "base/text.h"

static inline void store_word(void *place, uint32_t word) {
    for (int i = 0; i < 4; i++)
        ((uint8_t *)place)[i] = (uint8_t)(word >> 8 * i);
}

static inline uint32_t load_word(const void *place) {
    const uint8_t *bytes = place;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline void put_word(Text *out, uint32_t word) {
    uint8_t bytes[4];
    store_word(bytes, word);
    text_append_bytes(out, bytes, sizeof bytes);
}

static inline void put_words(Text *out, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        put_word(out, words[i]);
}

#define PUT_WORDS(out, ...) put_words(out, (const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__})))

static inline uint32_t word_of_bytes(uint32_t first, uint32_t second, uint32_t third, uint32_t fourth) {
    return (first & 0xFF) | (second & 0xFF) << 8 | (third & 0xFF) << 16 | fourth << 24;
}

static inline void put_text(Text *out, const Text *text) {
    if (text->length)
        text_append_bytes(out, text->bytes, text->length);
}

/* With its zero byte. Gives its offset. */
static inline uint32_t put_string(Text *out, const char *string) {
    uint32_t offset = out->length;
    text_append_bytes(out, string, strlen(string) + 1);
    return offset;
}

static inline void pad_to_word(Text *out) {
    while (out->length % 4)
        text_append_character(out, 0);
}

#endif
