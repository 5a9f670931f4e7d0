/* Interned text: two names are equal exactly when their addresses are. */
#ifndef BASE_NAME_H
#define BASE_NAME_H

#include "base/map.h"

/* What a name means hangs off the name itself, so that looking it up is one load. The front end owns these fields. */
typedef struct Name {
    struct Macro *macro;
    union {
        struct Symbol *symbol;        /* Of a word, the innermost declaration in scope. */
        const struct Syntax *literal; /* Of a number, what it was read as. */
    };
    struct Symbol *member; /* The first declaration outside any function. */
    uint32_t length;
    uint16_t keyword;
    uint16_t flags;
    char text[]; /* Ends in zero bytes, up to a whole number of NameBlocks. */
} Name;

/* Text is hashed and compared in these. Most names take one. */
typedef struct NameBlock {
    uint64_t words[2];
} NameBlock;

typedef struct NameTable {
    Arena *arena;
    Name **slots;
    uint32_t count, capacity;
    uint32_t shift; /* Leaves of a hash as many bits as number the slots. */
} NameTable;

Name *name_intern(NameTable *table, const char *text, size_t length);
/* The same where a whole NameBlock can be read at `text`. */
Name *name_intern_padded(NameTable *table, const char *text, size_t length);
Name *name_from(NameTable *table, const char *text);
bool name_exists(const NameTable *table, const char *text, size_t length);

/* A hint that there will be thousands, which spares the table its growing. */
void names_expect_many(NameTable *table);

/* For a string literal, this needs no call. */
static ALWAYS_INLINE bool name_is(const Name *name, const char *text) {
    return name->length == strlen(text) && memcmp(name->text, text, strlen(text)) == 0;
}

static inline uint64_t name_word(const char *text, size_t index) {
    uint64_t word;
    memcpy(&word, text + index * sizeof word, sizeof word);
    return word;
}

/* A whole block is read at `text`, and all but its first `length` bytes are cleared. */
static inline NameBlock name_block(const char *text, size_t length) {
    static const uint64_t ones_then_zeros[] = {UINT64_MAX, UINT64_MAX, 0, 0};
    const char *mask = (const char *)ones_then_zeros + sizeof(NameBlock) - length;
    return (NameBlock){{name_word(text, 0) & name_word(mask, 0), name_word(text, 1) & name_word(mask, 1)}};
}

/* Only the upper half of the result is well mixed. */
static inline uint64_t name_hash_block(uint64_t hash, NameBlock block) {
    hash = (hash ^ block.words[0]) * UINT64_C(0x9E3779B97F4A7C15);
    return ((hash << 32 | hash >> 32) ^ block.words[1]) * UINT64_C(0x9E3779B97F4A7C15);
}

static inline uint32_t name_first_slot(const NameTable *table, uint64_t hash) {
    return (uint32_t)(hash >> table->shift);
}

/* name_intern for a scanner. The table is not empty, and a whole NameBlock can be read at `text`. */
static ALWAYS_INLINE Name *name_intern_in_place(NameTable *table, const char *text, size_t length) {
    if (!RARELY(length >= sizeof(NameBlock))) {
        NameBlock block = name_block(text, length);
        uint32_t slot = name_first_slot(table, name_hash_block(0, block));
        for (Name *name; (name = table->slots[slot]); slot = (slot + 1) & (table->capacity - 1))
            if (name_word(name->text, 0) == block.words[0] && name_word(name->text, 1) == block.words[1] &&
                name->length == length)
                return name;
    }
    return name_intern_padded(table, text, length);
}

#endif
