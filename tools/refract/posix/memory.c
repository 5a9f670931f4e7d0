/* Memory for a job that ends with the process. Nothing is given back, so blocks need no headers: malloc's would each
 * cost a page fault, and asking for huge pages block by block would split the heap's mapping each time. */
#define _DEFAULT_SOURCE /* For madvise. */

#include "program.h"

#include <stdalign.h>
#include <stdint.h>
#include <sys/mman.h>

#ifdef MADV_HUGEPAGE

#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE 23 /* Older kernels refuse it. */
#endif

/* The first pool holds the job and its first block, which is all that a small shader needs. */
enum { FIRST_POOL_SIZE = 200 << 10, SURELY_USED_SIZE = 24 << 10, POOL_SIZE = 16 << 20 };
enum { PAGE = 4 << 10, HUGE_PAGE = 2 << 20 };

typedef struct Pool {
    char *next, *end;
} Pool;

static bool refill(Pool *pool, size_t wanted) {
    size_t size = wanted + HUGE_PAGE;
    char *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return false;
    madvise(pages, size, MADV_HUGEPAGE); /* If that is refused, the pages are merely small. */
    *pool = (Pool){pages + -(uintptr_t)pages % HUGE_PAGE, pages + size};
    return true;
}

static void *allocate(void *user_data, size_t size) {
    Pool *pool = user_data;
    size += -size % alignof(max_align_t);
    /* Under a limit on addresses, a whole pool may be refused where the block alone is not. */
    bool has_room =
        size <= (size_t)(pool->end - pool->next) || (size < POOL_SIZE && refill(pool, POOL_SIZE)) || refill(pool, size);
    if (!has_room)
        return NULL;
    pool->next += size;
    return pool->next - size;
}

static void release(void *user_data, void *memory, size_t size) {
    (void)user_data, (void)memory, (void)size;
}

const RefractAllocator *job_allocator(void) {
    static alignas(PAGE) char first[FIRST_POOL_SIZE];
    static Pool pool = {first, first + sizeof first};
    static const RefractAllocator allocator = {allocate, release, &pool};
    madvise(first, SURELY_USED_SIZE, MADV_POPULATE_WRITE); /* It takes half the time of a fault for each page. */
    return &allocator;
}

#else

const RefractAllocator *job_allocator(void) {
    return NULL;
}

#endif
