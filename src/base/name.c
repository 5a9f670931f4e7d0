#include "base/name.h"

/* A table that is mostly empty seldom makes a search look at another name, and grows only twice for a large shader. */
enum { FIRST_CAPACITY = 512, GROWTH = 4, BLOCK = sizeof(NameBlock) };

/* Text as blocks. The last is never full, so that it holds the closing zero. */
typedef struct Spelling {
    const char *text;
    size_t length, whole_length;
    NameBlock last;
} Spelling;

static inline Spelling spelling_of(const char *text, size_t length) {
    size_t rest = length % BLOCK;
    Spelling spelling = {text, length, length - rest, {{0}}};
    char padded[2 * BLOCK] = {0};
    if (length >= BLOCK) {
        memcpy(padded, text + length - BLOCK, BLOCK);
        memcpy(&spelling.last, padded + BLOCK - rest, BLOCK);
    } else {
        memcpy(&spelling.last, memcpy(padded, text, length), BLOCK);
    }
    return spelling;
}

static inline uint64_t hash_blocks(const char *text, size_t length) {
    uint64_t hash = 0;
    for (size_t at = 0; at < length; at += BLOCK)
        hash = name_hash_block(hash, name_block(text + at, BLOCK));
    return hash;
}

static inline bool is_spelled(const Name *name, const Spelling *spelling) {
    if (name->length != spelling->length)
        return false;
    for (size_t at = 0; at < spelling->whole_length; at += BLOCK)
        if (memcmp(name->text + at, spelling->text + at, BLOCK) != 0)
            return false;
    return memcmp(name->text + spelling->whole_length, &spelling->last, BLOCK) == 0;
}

static void grow(NameTable *table) {
    NameTable old = *table;
    uint32_t capacity = old.capacity ? old.capacity * GROWTH : FIRST_CAPACITY;
    table->slots = NEW_ARRAY(table->arena, Name *, capacity);
    table->capacity = capacity;
    for (uint32_t i = 0; i < old.capacity; i++) {
        Name *name = old.slots[i];
        if (!name)
            continue;
        uint32_t slot = name_first_slot(table, hash_blocks(name->text, name->length + 1));
        while (table->slots[slot])
            slot = (slot + 1) & (capacity - 1);
        table->slots[slot] = name;
    }
}

/* Where it is, or where it would go. */
static inline Name **slot_of(const NameTable *table, const Spelling *spelling) {
    uint32_t slot =
        name_first_slot(table, name_hash_block(hash_blocks(spelling->text, spelling->whole_length), spelling->last));
    while (table->slots[slot] && !is_spelled(table->slots[slot], spelling))
        slot = (slot + 1) & (table->capacity - 1);
    return &table->slots[slot];
}

bool name_exists(const NameTable *table, const char *text, size_t length) {
    Spelling spelling = spelling_of(text, length);
    return table->capacity && *slot_of(table, &spelling);
}

Name *name_intern(NameTable *table, const char *text, size_t length) {
    if (table->count >= table->capacity / 8 * 5)
        grow(table);
    Spelling spelling = spelling_of(text, length);
    Name **slot = slot_of(table, &spelling);
    if (*slot)
        return *slot;
    Name *name = arena_allocate(table->arena, sizeof *name + spelling.whole_length + BLOCK);
    *name = (Name){.length = (uint32_t)length};
    for (size_t at = 0; at < spelling.whole_length; at += BLOCK)
        memcpy(name->text + at, text + at, BLOCK);
    memcpy(name->text + spelling.whole_length, &spelling.last, BLOCK);
    table->count++;
    return *slot = name;
}

Name *name_from(NameTable *table, const char *text) {
    return name_intern(table, text, strlen(text));
}
