/* The variants that are done and not yet reported. It takes room only for as many as the threads are ahead. */
#ifndef DRIVER_BATCH_BACKLOG_H
#define DRIVER_BATCH_BACKLOG_H

#include "driver/batch/ledger.h"

/* All zero at first. */
typedef struct Backlog {
    Record **slots;    /* By a variant's index, modulo the capacity. NULL where it is not done. */
    uint32_t capacity; /* A power of two. */
    uint32_t first;    /* The index of the next to be reported. */
} Backlog;

/* For an index from `first` on. */
void backlog_make_room(Arena *arena, Backlog *backlog, uint32_t index);

static inline Record **backlog_slot(const Backlog *backlog, uint32_t index) {
    return &backlog->slots[index & (backlog->capacity - 1)];
}

/* Takes out the next one, if its outcome is known. Otherwise NULL. */
Record *backlog_take(Backlog *backlog);

#endif
