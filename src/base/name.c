#include "base/name.h"

/* A table that is mostly empty seldom makes a search look at another name. */
enum {
    FIRST_CAPACITY = 512,
    LARGEST_QUADRUPLED = 2048,
    LARGE_CAPACITY = 4 * LARGEST_QUADRUPLED,
    BLOCK = sizeof(NameBlock)
};

/* Text as blocks. The last is all of short text, with zeros after it; of long text, it overlaps the one before. */
typedef struct Spelling {
    const char *text;
    size_t length;
    size_t last_start;
    NameBlock last;
} Spelling;

static inline Spelling spelling_of(const char *text, size_t length) {
    if (length >= BLOCK)
        return (Spelling){text, length, length - BLOCK, name_block(text + length - BLOCK, BLOCK)};
    Spelling spelling = {text, length, 0, {{0}}};
    memcpy(&spelling.last, text, length);
    return spelling;
}

static inline uint32_t first_slot(const NameTable *table, const Spelling *spelling) {
    uint64_t hash = 0;
    for (size_t at = 0; at < spelling->last_start; at += BLOCK)
        hash = name_hash_block(hash ^ spelling->length, name_block(spelling->text + at, BLOCK));
    return name_first_slot(table, name_hash_block(hash, spelling->last));
}

static inline bool is_spelled(const Name *name, const Spelling *spelling) {
    if (name->length != spelling->length)
        return false;
    for (size_t at = 0; at < spelling->last_start; at += BLOCK)
        if (memcmp(name->text + at, spelling->text + at, BLOCK) != 0)
            return false;
    return memcmp(name->text + spelling->last_start, &spelling->last, BLOCK) == 0;
}

static NEVER_INLINE void resize(NameTable *table, uint32_t capacity) {
    NameTable old = *table;
    table->slots = NEW_ARRAY(table->arena, Name *, capacity);
    table->capacity = capacity;
    for (table->shift = 64; capacity >> (64 - table->shift) > 1;)
        table->shift--;
    for (uint32_t i = 0; i < old.capacity; i++) {
        Name *name = old.slots[i];
        if (!name)
            continue;
        size_t last_start = name->length < BLOCK ? 0 : name->length - BLOCK;
        uint32_t slot = first_slot(
            table, &(Spelling){name->text, name->length, last_start, name_block(name->text + last_start, BLOCK)});
        while (table->slots[slot])
            slot = (slot + 1) & (capacity - 1);
        table->slots[slot] = name;
    }
}

void names_expect_many(NameTable *table) {
    if (table->capacity < LARGE_CAPACITY)
        resize(table, LARGE_CAPACITY);
}

/* Where the name is, or else where it would go. */
static ALWAYS_INLINE Name **slot_of(const NameTable *table, const Spelling *spelling) {
    uint32_t slot = first_slot(table, spelling);
    while (table->slots[slot] && !is_spelled(table->slots[slot], spelling))
        slot = (slot + 1) & (table->capacity - 1);
    return &table->slots[slot];
}

bool name_exists(const NameTable *table, const char *text, size_t length) {
    Spelling spelling = spelling_of(text, length);
    return table->capacity && *slot_of(table, &spelling);
}

static ALWAYS_INLINE Name *intern(NameTable *table, Spelling spelling) {
    if (table->count >= table->capacity / 2)
        resize(table,
               !table->capacity ? FIRST_CAPACITY : table->capacity * (table->capacity <= LARGEST_QUADRUPLED ? 4 : 2));
    Name **slot = slot_of(table, &spelling);
    if (*slot)
        return *slot;
    size_t last_block = spelling.length / BLOCK * BLOCK;
    Name *name = arena_allocate(table->arena, sizeof *name + last_block + BLOCK);
    *name = (Name){.length = (uint32_t)spelling.length};
    memset(name->text + last_block, 0, BLOCK);
    for (size_t at = 0; at < spelling.last_start; at += BLOCK)
        memcpy(name->text + at, spelling.text + at, BLOCK);
    memcpy(name->text + spelling.last_start, &spelling.last, BLOCK);
    table->count++;
    return *slot = name;
}

Name *name_intern(NameTable *table, const char *text, size_t length) {
    return intern(table, spelling_of(text, length));
}

Name *name_intern_padded(NameTable *table, const char *text, size_t length) {
    size_t last_start = length < BLOCK ? 0 : length - BLOCK;
    return intern(table, (Spelling){text, length, last_start, name_block(text + last_start, length - last_start)});
}

Name *name_from(NameTable *table, const char *text) {
    return name_intern(table, text, strlen(text));
}
