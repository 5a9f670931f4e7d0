#include "base/array.h"

void *array_grow(Arena *arena, void *items, size_t item_size, uint32_t *capacity, size_t needed) {
    if (needed > UINT32_MAX / 2)
        longjmp(*arena->unwind, UNWIND_OUT_OF_MEMORY);
    size_t new_capacity = *capacity ? (size_t)*capacity * 2 : 4;
    if (new_capacity < needed)
        new_capacity = needed;
    size_t old_size = *capacity * item_size;
    /* The newest allocation grows where it is: its old storage is given back and taken again. */
    if (items && (char *)items + old_size == arena->next && (uintptr_t)items % ARENA_ALIGNMENT == 0 &&
        new_capacity * item_size < (size_t)(arena->end - (char *)items)) {
        arena->next = items;
        *capacity = (uint32_t)new_capacity;
        return arena_allocate(arena, new_capacity * item_size);
    }
    void *grown = arena_allocate(arena, new_capacity * item_size);
    *capacity = (uint32_t)new_capacity; /* Not sooner: other threads may use the array after this one has unwound. */
    return items ? memcpy(grown, items, old_size) : grown;
}
