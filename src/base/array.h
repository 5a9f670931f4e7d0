/* Growable arrays in an arena. All zero is an empty array. The macros evaluate `array` more than once. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include "base/arena.h"

#define Array(Type)               \
    struct {                      \
        Type *items;              \
        uint32_t count, capacity; \
    }

/* Returns storage for at least `needed` items that starts with the `*capacity` old ones. */
void *array_grow(Arena *arena, void *items, size_t item_size, uint32_t *capacity, size_t needed);

#define ARRAY_RESERVE(arena, array, needed)                                                                           \
    (RARELY((size_t)(needed) > (array).capacity)                                                                      \
         ? (void)((array).items = array_grow(arena, (array).items, sizeof *(array).items, &(array).capacity, needed)) \
         : (void)0)

/* The item must not be an expression that itself changes the array. */
#define ARRAY_PUSH(arena, array, ...)                                                                      \
    (ARRAY_RESERVE(arena, array, (size_t)(array).count + 1), (array).items[(array).count] = (__VA_ARGS__), \
     (void)(array).count++)

#define ARRAY_LAST(array) ((array).items[(array).count - 1])
#define ARRAY_POP(array) ((array).items[--(array).count])

/* Visits each index, those of items pushed on the way included. */
#define ARRAY_EACH(index, array) for (uint32_t index = 0; (index) < (array).count; (index)++)

/* Visits a list that is linked through `next`. */
#define LIST_EACH(Type, item, first) for (Type *item = (first); item; (item) = (item)->next)

#endif
