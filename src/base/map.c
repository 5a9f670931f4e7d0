#include "base/map.h"

/* While a table is small, moving its items costs more than the room that quadrupling wastes. */
enum { FIRST_CAPACITY = 16, LARGEST_QUADRUPLED = 256 };

uint64_t hash_bytes(const void *bytes, size_t size) {
    const unsigned char *cursor = bytes;
    uint64_t hash = size, word = 0;
    for (; size >= sizeof word; size -= sizeof word, cursor += sizeof word) {
        memcpy(&word, cursor, sizeof word);
        hash = hash_combine(hash, word);
    }
    for (word = 0; size; size--)
        word = word << 8 | *cursor++;
    return hash_combine(hash, word);
}

static void place(Set *set, TableSlot slot) {
    uint32_t mask = set->capacity - 1, index = (uint32_t)slot.key & mask;
    while (set->slots[index].item)
        index = (index + 1) & mask;
    set->slots[index] = slot;
}

static NEVER_INLINE void grow(Arena *arena, Set *set) {
    Set old = *set;
    uint32_t capacity = !old.capacity ? FIRST_CAPACITY : old.capacity * (old.capacity <= LARGEST_QUADRUPLED ? 4 : 2);
    set->slots = NEW_ARRAY(arena, TableSlot, capacity);
    set->capacity = capacity;
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.slots[i].item)
            place(set, old.slots[i]);
}

void set_add(Arena *arena, Set *set, uint64_t hash, void *item) {
    if (set->count >= set->capacity / 4 * 3)
        grow(arena, set);
    place(set, (TableSlot){hash, item});
    set->count++;
}

/* hash_combine(0, key) is a bijection, so equal hashes mean equal keys. */
static TableSlot *find_slot(const Set *set, uint64_t hash) {
    if (!set->capacity)
        return NULL;
    uint32_t mask = set->capacity - 1;
    for (uint32_t index = (uint32_t)hash & mask; set->slots[index].item; index = (index + 1) & mask)
        if (set->slots[index].key == hash)
            return &set->slots[index];
    return NULL;
}

void *map_get(const Map *map, uint64_t key) {
    TableSlot *slot = find_slot(&map->set, hash_combine(0, key));
    return slot ? slot->item : NULL;
}

void map_put(Arena *arena, Map *map, uint64_t key, void *value) {
    uint64_t hash = hash_combine(0, key);
    TableSlot *slot = find_slot(&map->set, hash);
    if (slot)
        slot->item = value;
    else
        set_add(arena, &map->set, hash, value);
}
