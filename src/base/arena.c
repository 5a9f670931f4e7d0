#include "base/arena.h"

#include <stdlib.h>

#ifdef ARENA_HAS_GUARDS
#include <sanitizer/asan_interface.h>
#define FORBID(memory, size) ASAN_POISON_MEMORY_REGION(memory, size)
#define PERMIT(memory, size) ASAN_UNPOISON_MEMORY_REGION(memory, size)
#else
#define FORBID(memory, size) ((void)0)
#define PERMIT(memory, size) ((void)0)
#endif

struct ArenaChunk {
    ArenaChunk *previous;
    size_t capacity;
};

struct ArenaGap {
    ArenaGap *previous;
    char *next, *end;
};

/* Touching all of the first chunk costs about as much as one huge page, so a small shader is better off without. */
enum { FIRST_SIZE = 192 << 10, FIRST_CHILD_SIZE = 16 << 10, LEAST_GAP = 256 };
enum { LARGEST_DOUBLED_SIZE = 16 << 20, LARGEST_SLOW_CHILD_SIZE = 64 << 10 };

static char *chunk_start(ArenaChunk *chunk) {
    return (char *)(chunk + 1);
}

static ArenaChunk *take_spare_chunk(Arena *arena, size_t size) {
    for (ArenaChunk **link = &arena->spare; *link; link = &(*link)->previous) {
        ArenaChunk *chunk = *link;
        if (chunk->capacity >= size) {
            *link = chunk->previous;
            return chunk;
        }
    }
    return NULL;
}

static size_t next_chunk_size(const Arena *arena, size_t needed) {
    if (!arena->chunk && !arena->parent && needed <= FIRST_SIZE)
        return FIRST_SIZE;
    size_t doubled = arena->chunk ? (sizeof(ArenaChunk) + arena->chunk->capacity) * 2 : 0;
    size_t largest = arena->parent && arena->grows_slowly ? LARGEST_SLOW_CHILD_SIZE : LARGEST_DOUBLED_SIZE;
    size_t size = doubled < largest ? doubled : largest;
    size_t unit = arena->parent ? FIRST_CHILD_SIZE : arena->grows_slowly ? FIRST_SIZE : ARENA_HUGE_PAGE;
    return ((size > needed ? size : needed) + unit - 1) / unit * unit;
}

static ArenaChunk *create_chunk(Arena *arena, size_t capacity) {
    size_t size = next_chunk_size(arena, sizeof(ArenaChunk) + capacity);
    ArenaChunk *chunk = arena->parent            ? arena_allocate(arena->parent, size)
                        : arena->source.allocate ? arena->source.allocate(arena->source.user_data, size)
                                                 : malloc(size);
    if (!chunk)
        longjmp(*arena->unwind, UNWIND_OUT_OF_MEMORY);
    chunk->capacity = size - sizeof *chunk;
    FORBID(chunk_start(chunk), chunk->capacity);
    return chunk;
}

/* Moving on to the next gap would waste the rest of this one, so what is large is cut from a later one. */
static void *cut_from_later_gap(Arena *arena, size_t size) {
    enum { MOST_SEARCHED = 32 };
    ArenaGap *gap = arena->gaps;
    for (int searched = 0; gap && searched < MOST_SEARCHED; searched++, gap = gap->previous) {
        if (size <= (size_t)(gap->end - gap->next)) {
            gap->next += size;
            return gap->next - size;
        }
    }
    return NULL;
}

void *arena_allocate_in_new_chunk(Arena *arena, size_t size) {
    if (size > SIZE_MAX / 4)
        longjmp(*arena->unwind, UNWIND_OUT_OF_MEMORY);
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    void *cut = size > LEAST_GAP ? cut_from_later_gap(arena, size) : NULL;
    if (cut)
        return cut;
    while (arena->gaps) {
        ArenaGap gap = *arena->gaps;
        arena->gaps = gap.previous;
        if (size <= (size_t)(gap.end - gap.next)) {
            arena->next = gap.next + size;
            arena->end = gap.end;
            return gap.next;
        }
    }
    ArenaChunk *chunk = take_spare_chunk(arena, size);
    if (!chunk)
        chunk = create_chunk(arena, size);
    chunk->previous = arena->chunk;
    arena->chunk = chunk;
    arena->next = chunk_start(chunk) + size;
    arena->end = chunk_start(chunk) + chunk->capacity;
    return chunk_start(chunk);
}

#ifdef ARENA_HAS_GUARDS
/* A forbidden gap follows each allocation, and it starts with bytes that make a wild pointer or a huge count. */
void *arena_allocate(Arena *arena, size_t size) {
    enum { GUARD = 16, MOST_FILLED = 4096, FILLING = 0xBE };
    size_t padded = size > SIZE_MAX / 4 ? size : (size + GUARD) & ~(size_t)(ARENA_ALIGNMENT - 1);
    char *memory = arena->next;
    if (padded < (size_t)(arena->end - arena->next))
        arena->next += padded;
    else
        memory = arena_allocate_in_new_chunk(arena, padded);
    PERMIT(memory, size);
    return memset(memory, FILLING, size < MOST_FILLED ? size : MOST_FILLED);
}
#endif

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_allocate(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_copy_string(Arena *arena, const char *text, size_t length) {
    char *copy = arena_allocate(arena, length + 1);
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

ArenaMark arena_mark(const Arena *arena) {
    return (ArenaMark){arena->chunk, arena->next};
}

void arena_rewind(Arena *arena, ArenaMark mark) {
    while (arena->chunk != mark.chunk) {
        ArenaChunk *chunk = arena->chunk;
        arena->chunk = chunk->previous;
        chunk->previous = arena->spare;
        arena->spare = chunk;
        FORBID(chunk_start(chunk), chunk->capacity);
    }
    arena->gaps = NULL;
    arena->next = mark.next;
    arena->end = mark.chunk ? chunk_start(mark.chunk) + mark.chunk->capacity : NULL;
    FORBID(arena->next, (size_t)(arena->end - arena->next));
}

void arena_expect(Arena *arena, size_t size) {
    if (arena->chunk && arena->chunk->capacity < FIRST_SIZE && !arena->gaps &&
        size > (size_t)(arena->end - arena->next))
        arena->end = arena->next;
}

void arena_give_back(Arena *arena, void *memory, size_t size) {
    if (size < LEAST_GAP)
        return;
    ArenaGap *gap = memory;
    FORBID(gap + 1, size - sizeof *gap);
    *gap = (ArenaGap){arena->gaps, arena->next, arena->end};
    arena->gaps = gap;
    arena->next = (char *)(gap + 1);
    arena->end = (char *)memory + size / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
}

void arena_return_spares(Arena *child) {
    while (child->spare) {
        char *start = (char *)child->spare, *end = start;
        for (; (char *)child->spare == end; child->spare = child->spare->previous)
            end = chunk_start(child->spare) + child->spare->capacity;
        PERMIT(start, (size_t)(end - start));
        arena_give_back(child->parent, start, (size_t)(end - start));
    }
}

void arena_return_all(Arena *child) {
    arena_rewind(child, (ArenaMark){0});
    arena_return_spares(child);
}

void arena_release(Arena *arena) {
    arena_rewind(arena, (ArenaMark){0});
    while (arena->spare) {
        ArenaChunk *chunk = arena->spare;
        arena->spare = chunk->previous;
        PERMIT(chunk_start(chunk), chunk->capacity);
        if (arena->source.release)
            arena->source.release(arena->source.user_data, chunk, sizeof *chunk + chunk->capacity);
        else
            free(chunk);
    }
}
