#define _DEFAULT_SOURCE /* For madvise. */

#include "host/memory.h"

#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

/* A compile touches its memory once, so a fault for every 4 KiB can take as long as the work itself. */
static void *allocate_pages(void *user_data, size_t size) {
    (void)user_data;
#ifdef MADV_HUGEPAGE
    if (size % ARENA_HUGE_PAGE == 0) {
        void *pages = aligned_alloc(ARENA_HUGE_PAGE, size);
        if (pages)
            madvise(pages, size, MADV_HUGEPAGE); /* If that is refused, the pages are merely small. */
        return pages;
    }
#endif
    return malloc(size);
}

static void release_pages(void *user_data, void *memory, size_t size) {
    (void)user_data, (void)size;
    free(memory);
}

const ArenaSource system_memory = {allocate_pages, release_pages, NULL};
