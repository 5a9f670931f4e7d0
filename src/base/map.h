/* Hash tables in an arena. All zero is an empty table. Their order follows addresses, so it must not reach any output.
 */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/arena.h"

static inline uint64_t hash_combine(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ (hash >> 32);
}

static inline uint64_t hash_pointer(uint64_t hash, const void *pointer) {
    return hash_combine(hash, (uintptr_t)pointer);
}

uint64_t hash_bytes(const void *bytes, size_t size);

typedef struct TableSlot {
    uint64_t key;
    void *item; /* NULL in a free slot. */
} TableSlot;

/* Items found by their content, for interning. */
typedef struct Set {
    TableSlot *slots;
    uint32_t count, capacity;
} Set;

typedef bool SetMatch(const void *item, const void *wanted);

static inline void *set_find(const Set *set, uint64_t hash, SetMatch *match, const void *wanted) {
    if (!set->capacity)
        return NULL;
    uint32_t mask = set->capacity - 1;
    for (uint32_t index = (uint32_t)hash & mask; set->slots[index].item; index = (index + 1) & mask)
        if (set->slots[index].key == hash && match(set->slots[index].item, wanted))
            return set->slots[index].item;
    return NULL;
}

void set_add(Arena *arena, Set *set, uint64_t hash, void *item);

/* From an integer or an address to a pointer that is not NULL. */
typedef struct Map {
    Set set;
} Map;

void *map_get(const Map *map, uint64_t key);
void map_put(Arena *arena, Map *map, uint64_t key, void *value);

#endif
