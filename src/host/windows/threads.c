#include "host/threads.h"

#include "host/windows/wide.h"

#include <process.h>

void lock_initialize(Lock *lock) {
    InitializeSRWLock((SRWLOCK *)lock);
}

void lock_destroy(Lock *lock) {
    (void)lock;
}

void lock_acquire(Lock *lock) {
    AcquireSRWLockExclusive((SRWLOCK *)lock);
}

void lock_release(Lock *lock) {
    ReleaseSRWLockExclusive((SRWLOCK *)lock);
}

static unsigned __stdcall enter_thread(void *argument) {
    Thread *thread = argument;
    thread->run(thread->data);
    return 0;
}

bool thread_start(Thread *thread) {
    thread->handle =
        _beginthreadex(NULL, THREAD_STACK_SIZE, enter_thread, thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != 0;
}

void thread_join(Thread *thread) {
    WaitForSingleObject((HANDLE)thread->handle, INFINITE);
    CloseHandle((HANDLE)thread->handle);
}

uint32_t processor_count(void) {
    DWORD count = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return count ? count : 1;
}
