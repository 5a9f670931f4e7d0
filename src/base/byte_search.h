/* Searches in text, sixteen bytes at a time where the processor can. None reads at or past `end`, and each gives `end`
 * if it finds nothing. The loops that finish a search are all that other processors run. */
#ifndef BASE_BYTE_SEARCH_H
#define BASE_BYTE_SEARCH_H

#include "base/text.h"

#if defined(__SSE2__) && defined(__GNUC__)
#define SEARCHES_BLOCKS
#include <emmintrin.h>

enum { SEARCH_BLOCK = sizeof(__m128i), WHOLE_SEARCH_BLOCK = (1 << SEARCH_BLOCK) - 1 };

static inline __m128i block_at(const char *cursor) {
    return _mm_loadu_si128((const __m128i *)(const void *)cursor);
}

static inline __m128i block_equals(__m128i block, char byte) {
    return _mm_cmpeq_epi8(block, _mm_set1_epi8(byte));
}

/* Of a mask that is not 0. gcc 12's __builtin_ctz may lack the prefix, without which AMD's is slow. */
static inline unsigned first_bit(unsigned mask) {
    __asm__("rep bsf %0, %0" : "+r"(mask) : : "cc");
    return mask;
}

/* There is only a signed comparison, so the range is moved to the least numbers. */
static inline __m128i block_is_between(__m128i block, char first, char last) {
    return _mm_cmpgt_epi8(_mm_set1_epi8((char)(INT8_MIN + last - first + 1)),
                          _mm_add_epi8(block, _mm_set1_epi8((char)(INT8_MAX + 1 - first))));
}
#endif

/* Up to five bytes to look for. Repeat one to look for fewer: as a constant, that costs nothing. */
typedef struct ByteSet {
    char of[5];
} ByteSet;

static ALWAYS_INLINE const char *find_any_byte(const char *cursor, const char *end, ByteSet set) {
#ifdef SEARCHES_BLOCKS
    for (; end - cursor >= SEARCH_BLOCK; cursor += SEARCH_BLOCK) {
        __m128i block = block_at(cursor);
        int found = _mm_movemask_epi8(block_equals(block, set.of[0]) | block_equals(block, set.of[1]) |
                                      block_equals(block, set.of[2]) | block_equals(block, set.of[3]) |
                                      block_equals(block, set.of[4]));
        if (found)
            return cursor + first_bit((unsigned)found);
    }
#endif
    while (cursor < end && *cursor != set.of[0] && *cursor != set.of[1] && *cursor != set.of[2] &&
           *cursor != set.of[3] && *cursor != set.of[4])
        cursor++;
    return cursor;
}

static ALWAYS_INLINE const char *find_line_ending(const char *cursor, const char *end) {
    return find_any_byte(cursor, end, (ByteSet){{'\r', '\n', '\n', '\n', '\n'}});
}

#ifdef SEARCHES_BLOCKS
/* A bit for each of the block's bytes that is not a letter of ASCII, a digit or an underscore. */
static ALWAYS_INLINE unsigned block_word_ends(__m128i block) {
    return WHOLE_SEARCH_BLOCK ^
           (unsigned)_mm_movemask_epi8(block_is_between(block | _mm_set1_epi8('a' - 'A'), 'a', 'z') |
                                       block_is_between(block, '0', '9') | block_equals(block, '_'));
}
#endif

/* Past ASCII's letters and digits, and underscores. */
static ALWAYS_INLINE const char *skip_word_bytes(const char *cursor, const char *end) {
#ifdef SEARCHES_BLOCKS
    for (; end - cursor >= SEARCH_BLOCK; cursor += SEARCH_BLOCK) {
        unsigned ends = block_word_ends(block_at(cursor));
        if (ends)
            return cursor + first_bit(ends);
    }
#endif
    while (cursor < end &&
           ((unsigned)(*cursor | ('a' - 'A')) - 'a' <= 'z' - 'a' || is_digit(*cursor) || *cursor == '_'))
        cursor++;
    return cursor;
}

/* The same where sixteen bytes are known to lie before `end`. */
static ALWAYS_INLINE const char *skip_inner_word_bytes(const char *cursor, const char *end) {
#ifdef SEARCHES_BLOCKS
    unsigned ends = block_word_ends(block_at(cursor));
    if (!RARELY(!ends))
        return cursor + first_bit(ends);
    cursor += SEARCH_BLOCK;
#endif
    return skip_word_bytes(cursor, end);
}

/* Past spaces, and the control characters from the tab to the carriage return. */
static ALWAYS_INLINE const char *skip_white_bytes(const char *cursor, const char *end) {
#ifdef SEARCHES_BLOCKS
    for (; end - cursor >= SEARCH_BLOCK; cursor += SEARCH_BLOCK) {
        __m128i block = block_at(cursor);
        int others =
            WHOLE_SEARCH_BLOCK ^ _mm_movemask_epi8(block_is_between(block, '\t', '\r') | block_equals(block, ' '));
        if (others)
            return cursor + first_bit((unsigned)others);
    }
#endif
    while (cursor < end && (*cursor == ' ' || (*cursor >= '\t' && *cursor <= '\r')))
        cursor++;
    return cursor;
}

#endif
