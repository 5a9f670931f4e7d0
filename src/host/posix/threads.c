#define _GNU_SOURCE

#include "host/threads.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

_Static_assert(sizeof(pthread_mutex_t) <= sizeof(Lock) && sizeof(pthread_t) <= sizeof(uintptr_t), "they must fit");

void lock_initialize(Lock *lock) {
    pthread_mutex_init((pthread_mutex_t *)lock, NULL);
}

void lock_destroy(Lock *lock) {
    pthread_mutex_destroy((pthread_mutex_t *)lock);
}

void lock_acquire(Lock *lock) {
    pthread_mutex_lock((pthread_mutex_t *)lock);
}

void lock_release(Lock *lock) {
    pthread_mutex_unlock((pthread_mutex_t *)lock);
}

static void *enter_thread(void *argument) {
    Thread *thread = argument;
    thread->run(thread->data);
    return NULL;
}

bool thread_start(Thread *thread) {
    pthread_attr_t attributes;
    pthread_t handle;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    bool has_started = pthread_create(&handle, &attributes, enter_thread, thread) == 0;
    pthread_attr_destroy(&attributes);
    if (has_started)
        thread->handle = (uintptr_t)handle;
    return has_started;
}

void thread_join(Thread *thread) {
    pthread_join((pthread_t)thread->handle, NULL);
}

uint32_t processor_count(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (uint32_t)CPU_COUNT(&allowed);
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (uint32_t)count : 1;
}
