/* What the unit tests share. A check that fails prints its place and ends the program. Unlike assert, it is there in
 * every build. */
#ifndef TESTS_UNIT_CHECK_H
#define TESTS_UNIT_CHECK_H

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : check_fail(__FILE__, __LINE__, #condition))
#define CHECK_EQUAL(actual, expected) check_equal(__FILE__, __LINE__, #actual, (int64_t)(actual), (int64_t)(expected))
#define CHECK_STRING(actual, expected) check_string(__FILE__, __LINE__, #actual, actual, expected)

static inline _Noreturn void check_fail(const char *file, int line, const char *what) {
    fprintf(stderr, "%s:%d: check failed: %s\n", file, line, what);
    _Exit(EXIT_FAILURE); /* With exit, a leak checker would bury the message. */
}

static inline void check_equal(const char *file, int line, const char *what, int64_t actual, int64_t expected) {
    if (actual == expected)
        return;
    fprintf(stderr, "expected %" PRId64 ", got %" PRId64 "\n", expected, actual);
    check_fail(file, line, what);
}

static inline void check_string(const char *file, int line, const char *what, const char *actual,
                                const char *expected) {
    if (actual && strcmp(actual, expected) == 0)
        return;
    fprintf(stderr, "expected \"%s\", got \"%s\"\n", expected, actual ? actual : "(null)");
    check_fail(file, line, what);
}

/* For property tests: the same sequence from the same seed on every machine (SplitMix64). */
static inline uint64_t random_bits(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

static inline uint32_t random_below(uint64_t *state, uint32_t limit) {
    return (uint32_t)(random_bits(state) % limit);
}

#endif
