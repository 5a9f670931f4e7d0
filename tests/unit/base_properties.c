/* The quick ways of the base layer against plain ones, on seeded random input. */
#include "base/byte_search.h"
#include "base/context.h"
#include "check.h"

#include <stdio.h>
#include <stdlib.h>

static uint64_t seed = 1;
static Context context;

/* On the heap and without a closing zero, so that AddressSanitizer sees a read past its end. */
static char *random_text(const char *usual, size_t length) {
    char *text = malloc(length ? length : 1);
    CHECK(text != NULL);
    for (size_t i = 0; i < length; i++)
        text[i] = (char)(random_below(&seed, 24) ? usual[random_below(&seed, (uint32_t)strlen(usual))]
                                                 : (char)random_bits(&seed));
    return text;
}

static size_t span(const char *text, size_t length, const char *set, bool is_in_set) {
    size_t count = 0;
    while (count < length && (text[count] && strchr(set, text[count])) == is_in_set)
        count++;
    return count;
}

static void searches_stop_at_the_first_match(void) {
    static const char word[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_",
                      white[] = " \t\n\v\f\r";
    size_t length = random_below(&seed, 70);
    char *text = random_text(word, length);
    CHECK_EQUAL(skip_word_bytes(text, text + length) - text, span(text, length, word, true));
    CHECK_EQUAL(find_any_byte(text, text + length, (ByteSet){{'a', 'Z', '_', '\x80', '#'}}) - text,
                span(text, length, "aZ_\x80#", false));
    free(text);
    text = random_text(white, length);
    CHECK_EQUAL(skip_white_bytes(text, text + length) - text, span(text, length, white, true));
    free(text);
}

static void equal_text_is_one_name(void) {
    size_t length = random_below(&seed, 50);
    char *text = random_text("aaaaaaab", length), followed[64];
    Name *name = name_intern(&context.names, text, length);
    CHECK(name->length == length && memcmp(name->text, text, length) == 0 && !name->text[length]);
    if (length == 49)
        names_expect_many(&context.names);
    memcpy(memset(followed, 'x', sizeof followed), text, length);
    CHECK(name_intern_in_place(&context.names, followed, length) == name);
    free(text);
}

/* Each piece holds its own number, so any overlap shows. */
static void memory_that_is_given_back_overlaps_nothing(void) {
    static struct {
        unsigned char *bytes;
        size_t size;
    } pieces[250];
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        Arena *arena = i % 5 ? &context.arena : &context.scratch;
        pieces[i].size = random_below(&seed, i % 3 ? 200 : 60000);
        pieces[i].bytes = memset(arena_allocate(arena, pieces[i].size), (int)i, pieces[i].size);
        size_t earlier = random_below(&seed, (uint32_t)i + 1);
        if (earlier % 5 && i % 2) {
            arena_give_back(&context.arena, pieces[earlier].bytes, pieces[earlier].size);
            pieces[earlier].size = 0;
        }
        if (i % 50 == 49) {
            ArenaMark mark = arena_mark(&context.scratch);
            arena_allocate(&context.scratch, 1 << 20);
            arena_rewind(&context.scratch, mark);
            arena_return_spares(&context.scratch);
            for (int node = 0; node < 3000; node++)
                arena_allocate_zeroed(&context.trees, random_below(&seed, 200));
            arena_return_all(&context.trees);
        }
    }
    for (size_t i = 0; i < COUNT_OF(pieces); i++)
        for (size_t at = 0; at < pieces[i].size; at++)
            CHECK_EQUAL(pieces[i].bytes[at], i);
}

static void plain_formats_match_printf(void) {
    unsigned number = (unsigned)random_bits(&seed) >> random_below(&seed, 32);
    const char *word = &"a word of some length"[random_below(&seed, 22)];
    char wanted[96];
    CHECK(snprintf(wanted, sizeof wanted, "%s.%u%s!", word, number, word) > 0);
    CHECK(strcmp(format_string(&context.arena, "%s.%u%s!", word, number, word), wanted) == 0);
}

int main(void) {
    context_initialize(&context);
    if (setjmp(context.unwind))
        return 1;
    memory_that_is_given_back_overlaps_nothing();
    for (int i = 0; i < 20000; i++) {
        searches_stop_at_the_first_match();
        equal_text_is_one_name();
        plain_formats_match_printf();
    }
    context_release(&context);
    return 0;
}
