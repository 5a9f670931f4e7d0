/* The libFuzzer target. It is built once for each value of FUZZER. */
#include "input.h"

#include <stdint.h>
#include <stdlib.h>

#ifndef FUZZER
#define FUZZER "hlsl"
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size); /* NOLINT(readability-identifier-naming) */

/* AddressSanitizer gives fresh pages for each large block, and faulting them in would take most of the time. So the
 * first blocks come from here. The arenas tell the sanitizer what is in use inside them. */
static _Alignas(max_align_t) char pool[16 << 20];

typedef struct Heap {
    size_t pool_used, live_bytes;
} Heap;

static void *allocate(void *user_data, size_t size) {
    Heap *heap = user_data;
    size_t start = heap->pool_used, rounded = size + -size % _Alignof(max_align_t);
    bool fits = size < sizeof pool - start;
    void *memory = fits ? pool + start : malloc(size);
    heap->pool_used += fits ? rounded : 0;
    heap->live_bytes += memory ? size : 0;
    return memory;
}

static void release(void *user_data, void *memory, size_t size) {
    ((Heap *)user_data)->live_bytes -= size;
    if ((uintptr_t)memory - (uintptr_t)pool >= sizeof pool)
        free(memory);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Heap heap = {0};
    Input input = {FUZZER, (const char *)data, size, NULL};
    RefractJob *job = input_job(&input, &(RefractAllocator){allocate, release, &heap});
    input_run(job);
    refract_job_destroy(job);
    if (heap.live_bytes)
        abort();
    return 0;
}
