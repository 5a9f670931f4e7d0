/* CUDA's threads as coroutines. Lanes meet only where the code says so, which shows up a wrong mask at once. */
#define _XOPEN_SOURCE 700

#include "native/emulation.h"

#include <ucontext.h>

enum { WARP_SIZE = 32, STACK_SIZE = 1 << 20, MOST_THREADS = 1024 };

typedef enum ThreadState {
    THREAD_READY,
    THREAD_EXCHANGES,
    THREAD_ASKS_MASK,
    THREAD_AT_BARRIER,
    THREAD_ENDED
} ThreadState;

typedef struct Thread {
    ThreadState state;
    uint32_t mask;
    uint64_t value;   /* To exchange; or the place in the code that asks for the mask. */
    uint64_t *values; /* Where it wants the others'. */
    void *stack;
    ucontext_t context;
} Thread;

typedef struct Triple {
    uint32_t x, y, z;
} Triple;

Triple threadIdx, blockIdx, blockDim, gridDim; /* NOLINT(readability-identifier-naming): CUDA's names. */

static struct {
    Thread *threads, *current;
    uint32_t count, started_count;
    ucontext_t scheduler;
    ThreadFunction *function;
    void *const *arguments;
} block;

static void make_current(uint32_t index) {
    block.current = &block.threads[index];
    threadIdx = (Triple){index % blockDim.x, index / blockDim.x % blockDim.y, index / blockDim.x / blockDim.y};
}

/* A thread that ends hands its stack to the next, so a kernel that never waits needs one coroutine for a block. */
static void run_threads(void) {
    while (block.started_count < block.count) {
        make_current(block.started_count++);
        block.function(block.arguments);
        block.current->state = THREAD_ENDED;
    }
}

static void wait_in_state(ThreadState state) {
    block.current->state = state;
    swapcontext(&block.current->context, &block.scheduler);
}

uint32_t emulated_lane(void) {
    return (uint32_t)(block.current - block.threads) % WARP_SIZE;
}

void emulated_barrier(void) {
    wait_in_state(THREAD_AT_BARRIER);
}

uint32_t emulated_exchange(uint32_t mask, uint64_t value, uint64_t *values) {
    if (!(mask >> emulated_lane() & 1))
        fail("lane %u is not in the mask 0x%08X of its own warp operation", emulated_lane(), mask);
    block.current->mask = mask;
    block.current->value = value;
    block.current->values = values;
    wait_in_state(THREAD_EXCHANGES);
    return block.current->mask;
}

uint32_t emulated_active_mask(void) {
    block.current->value = (uintptr_t)__builtin_return_address(0);
    wait_in_state(THREAD_ASKS_MASK);
    return block.current->mask;
}

/* The lanes that wait for the same thing as this one. */
static uint32_t companions(const Thread *warp, const Thread *thread) {
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < WARP_SIZE; lane++)
        if (warp[lane].state == thread->state &&
            (thread->state == THREAD_EXCHANGES ? warp[lane].mask == thread->mask : warp[lane].value == thread->value))
            lanes |= 1u << lane;
    return lanes;
}

static void release(Thread *warp, uint32_t lanes) {
    uint64_t values[WARP_SIZE];
    for (uint32_t lane = 0; lane < WARP_SIZE; lane++)
        values[lane] = lanes >> lane & 1 ? warp[lane].value : UINT64_C(0xDEADDEADDEADDEAD);
    for (uint32_t lane = 0; lane < WARP_SIZE; lane++) {
        if (!(lanes >> lane & 1))
            continue;
        if (warp[lane].state == THREAD_EXCHANGES)
            memcpy(warp[lane].values, values, sizeof values);
        warp[lane].mask = lanes;
        warp[lane].state = THREAD_READY;
    }
}

/* Returns whether any lane can go on. Those that ask for the active mask wait until no others can. */
static bool release_lanes(Thread *warp) {
    uint32_t living = 0;
    for (uint32_t lane = 0; lane < WARP_SIZE; lane++)
        living |= (uint32_t)(warp[lane].state != THREAD_ENDED) << lane;
    const Thread *asker = NULL;
    for (const Thread *thread = warp; thread != warp + WARP_SIZE; thread++) {
        if (thread->state == THREAD_EXCHANGES && companions(warp, thread) == (thread->mask & living)) {
            release(warp, thread->mask & living);
            return true;
        }
        if (thread->state == THREAD_ASKS_MASK && (!asker || thread->value < asker->value))
            asker = thread;
    }
    if (asker)
        release(warp, companions(warp, asker));
    return asker != NULL;
}

/* Returns whether any thread was at the barrier. */
static bool pass_barrier(void) {
    bool was_waiting = false;
    for (uint32_t index = 0; index < block.count; index++) {
        Thread *thread = &block.threads[index];
        if (thread->state == THREAD_EXCHANGES)
            fail("thread %u waits in a warp operation for lanes of the mask 0x%08X that never come", index,
                 thread->mask);
        if (thread->state == THREAD_AT_BARRIER) {
            thread->state = THREAD_READY;
            was_waiting = true;
        }
    }
    return was_waiting;
}

static void start_threads(Arena *arena) {
    Thread *first = &block.threads[block.started_count];
    if (!first->stack)
        first->stack = arena_allocate(arena, STACK_SIZE);
    ucontext_t start;
    getcontext(&start);
    start.uc_stack = (stack_t){.ss_sp = first->stack, .ss_size = STACK_SIZE};
    start.uc_link = &block.scheduler;
    makecontext(&start, run_threads, 0);
    swapcontext(&block.scheduler, &start);
}

static void run_warp(uint32_t first) {
    do {
        for (uint32_t index = first; index < first + WARP_SIZE; index++) {
            if (block.threads[index].state != THREAD_READY)
                continue;
            make_current(index);
            swapcontext(&block.scheduler, &block.current->context);
        }
    } while (release_lanes(&block.threads[first]));
}

static void run_block(Arena *arena) {
    for (block.started_count = 0; block.started_count < block.count;)
        start_threads(arena);
    do {
        for (uint32_t first = 0; first < block.count; first += WARP_SIZE)
            run_warp(first);
    } while (pass_barrier());
}

void emulate_grid(Arena *arena, const Kernel *kernel, ThreadFunction *function) {
    blockDim = (Triple){kernel->group_size[0], kernel->group_size[1], kernel->group_size[2]};
    gridDim = (Triple){kernel->groups[0], kernel->groups[1], kernel->groups[2]};
    block.count = blockDim.x * blockDim.y * blockDim.z;
    if (block.count > MOST_THREADS)
        fail("the device lacks room for more than %d threads in a group", MOST_THREADS);
    block.function = function;
    block.arguments = kernel->arguments.items;
    block.threads = NEW_ARRAY(arena, Thread, block.count + WARP_SIZE);
    for (uint32_t index = 0; index < block.count + WARP_SIZE; index++)
        block.threads[index].state = THREAD_ENDED;
    for (blockIdx.z = 0; blockIdx.z < gridDim.z; blockIdx.z++)
        for (blockIdx.y = 0; blockIdx.y < gridDim.y; blockIdx.y++)
            for (blockIdx.x = 0; blockIdx.x < gridDim.x; blockIdx.x++)
                run_block(arena);
}
