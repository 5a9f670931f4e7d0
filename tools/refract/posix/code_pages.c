/* Each process maps the program anew, 64 KiB at a fault, and unmaps it page by page: a tenth of a typical compile. Once
 * Linux caches the start of the file as one huge page, a single fault maps all of that, in every later process too. */
#define _DEFAULT_SOURCE /* For madvise. */

#include "posix/code_pages.h"

#if defined(REFRACT_IS_COMPACT) && defined(__linux__)

#include <stdbool.h>
#include <sys/mman.h>
#include <sys/resource.h>

#ifndef MADV_COLLAPSE
#define MADV_COLLAPSE 25 /* A kernel that cannot do this for a file refuses at once. */
#endif

enum { HUGE_PAGE = 2 << 20, RUNS_FOR_EACH_TRY = 8 };

extern char program_start[]; /* From compact.ld. */

static struct rusage usage_so_far(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return usage;
}

/* Gathering takes milliseconds, and may fail each time. So it is left to chance: a build soon gets there, and a lone
 * compile is likely to be spared. */
static bool is_turn_to_try(void) {
    struct rusage usage = usage_so_far();
    return (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) % RUNS_FOR_EACH_TRY == 0;
}

/* Even with nothing to gather, the kernel may interrupt every processor. Nothing has yet read the last byte, so that is
 * mapped only if it shares a page with the first. */
static bool is_one_page(const volatile char *start) {
    long faults = usage_so_far().ru_minflt;
    (void)start[HUGE_PAGE - 1];
    return usage_so_far().ru_minflt == faults;
}

void gather_code_pages(void) {
    if (is_turn_to_try() && !is_one_page(program_start))
        madvise(program_start, HUGE_PAGE, MADV_COLLAPSE);
}

#else

void gather_code_pages(void) {}

#endif
