/* Threads, for batches. A compile itself has one. */
#ifndef HOST_THREADS_H
#define HOST_THREADS_H

#include <stdbool.h>
#include <stdint.h>

/* Room for the system's own type. */
typedef struct Lock {
    uint64_t words[8];
} Lock;

void lock_initialize(Lock *lock);
void lock_destroy(Lock *lock);
void lock_acquire(Lock *lock);
void lock_release(Lock *lock);

enum { THREAD_STACK_SIZE = 8 << 20 };

typedef struct Thread {
    void (*run)(void *data);
    void *data;
    uintptr_t handle;
} Thread;

/* Calls `run`, unless it returns false. The thread must not move until it is joined. */
bool thread_start(Thread *thread);
void thread_join(Thread *thread);

/* Of those that this process may use. At least 1. */
uint32_t processor_count(void);

#endif
