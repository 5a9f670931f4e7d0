/* Arguments with sets of values in them. Each way to choose from the sets has a number. */
#ifndef DRIVER_BATCH_PATTERN_H
#define DRIVER_BATCH_PATTERN_H

#include "base/context.h"
#include "shader/options.h"

typedef struct PatternPiece {
    StringList values; /* Plain text is a piece with one value. */
    bool is_set;
} PatternPiece;

typedef struct Pattern {
    Array(PatternPiece) pieces;
    uint32_t count; /* Of ways to choose. An empty pattern has one. */
} Pattern;

#define EMPTY_PATTERN ((Pattern){.count = 1})

/* Each of these reports a mistake as a fatal error. */

void pattern_add_argument(Context *context, Pattern *pattern, const char *argument);

/* Spaces outside quotes end an argument, even inside a set. */
void pattern_add_line(Context *context, Pattern *pattern, const char *line, size_t length, Location location);

/* The product of two counts of variants. */
uint32_t multiply_counts(Context *context, uint32_t left, uint32_t right, Location location);

typedef struct Word {
    const char *text;
    bool is_chosen; /* Some of it comes from a set. */
} Word;

typedef Array(Word) WordList;

/* Appends the arguments that are not empty, and the values that were chosen. The last set changes fastest. */
void pattern_expand(Arena *arena, const Pattern *pattern, uint32_t number, WordList *words, StringList *choices);

#endif
