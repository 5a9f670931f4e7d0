/* Memory that is handed out by moving a pointer and given back all at once. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#if defined(__GNUC__)
#define PRINTF_LIKE(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define SELDOM __attribute__((cold, noinline))
/* A new process has taught the processor nothing about its branches, so the usual way had better be the straight one.
 */
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#else
#define PRINTF_LIKE(format_index, first_index)
#define ALWAYS_INLINE inline
#define NEVER_INLINE
#define SELDOM
#define RARELY(condition) (condition)
#endif

/* What setjmp returns when a compile is abandoned. Everything lives in arenas, so unwinding leaks nothing. */
typedef enum Unwind { UNWIND_OUT_OF_MEMORY = 1, UNWIND_FATAL_ERROR } Unwind;

typedef struct ArenaChunk ArenaChunk;
typedef struct ArenaGap ArenaGap;

/* Where all of the library's memory comes from. `allocate` may return NULL, and `release` gets the size that was asked
 * for. A multiple of a huge page will soon be in use from end to end. */
typedef struct ArenaSource {
    void *(*allocate)(void *user_data, size_t size);
    void (*release)(void *user_data, void *memory, size_t size);
    void *user_data;
} ArenaSource;

/* Ready for use once `unwind` is set and the rest is zero. Allocation never returns NULL: it jumps to `unwind`. */
typedef struct Arena {
    char *next, *end;
    ArenaChunk *chunk;    /* In use, newest first. */
    ArenaChunk *spare;    /* Given back by arena_rewind. Reusing them is cheaper than touching new pages. */
    ArenaGap *gaps;       /* Where to go on when what arena_give_back gave is used up. */
    struct Arena *parent; /* If there is one, chunks come from it and go with it, so the two share their pages. */
    jmp_buf *unwind;
    ArenaSource source; /* Or all zero for malloc. */
    bool grows_slowly;  /* It would leave most of a huge page empty, or most of a large chunk from its parent. */
} Arena;

typedef struct ArenaMark {
    ArenaChunk *chunk;
    char *next;
} ArenaMark;

enum { ARENA_ALIGNMENT = 8, ARENA_HUGE_PAGE = 2 << 20 };

SELDOM void *arena_allocate_in_new_chunk(Arena *arena, size_t size);

#if defined(__SANITIZE_ADDRESS__)
#define ARENA_HAS_GUARDS
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ARENA_HAS_GUARDS
#endif
#endif

/* Uninitialized memory. AddressSanitizer is told where it ends, and when it is freed. */
#ifdef ARENA_HAS_GUARDS
void *arena_allocate(Arena *arena, size_t size);
#else
static inline void *arena_allocate(Arena *arena, size_t size) {
    size_t rounded = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    if (size >= (size_t)(arena->end - arena->next))
        return arena_allocate_in_new_chunk(arena, size);
    char *memory = arena->next;
    arena->next += rounded;
    return memory;
}
#endif

static inline void *arena_allocate_zeroed(Arena *arena, size_t size) {
    return memset(arena_allocate(arena, size), 0, size);
}

/* One zeroed object, and `count` of them. */
#define NEW(arena, Type) ((Type *)arena_allocate_zeroed(arena, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_allocate_zeroed(arena, sizeof(Type) * (size_t)(count)))

void *arena_copy(Arena *arena, const void *bytes, size_t size);
char *arena_copy_string(Arena *arena, const char *text, size_t length);

/* arena_rewind frees whatever was allocated since the mark. */
ArenaMark arena_mark(const Arena *arena);
void arena_rewind(Arena *arena, ArenaMark mark);

/* A hint that about `size` more bytes will be needed. If the first chunk cannot hold them, its pages stay untouched. */
void arena_expect(Arena *arena, size_t size);

/* Makes aligned memory from this arena, which is no longer needed, the next memory to be handed out. It is for an arena
 * of which no mark is taken. */
void arena_give_back(Arena *arena, void *memory, size_t size);

/* Gives the chunks that a child is not using back to its parent, of which no mark is taken. */
void arena_return_spares(Arena *child);

/* Frees all that is in a child, and gives that back too. */
void arena_return_all(Arena *child);

void arena_release(Arena *arena);

#endif
