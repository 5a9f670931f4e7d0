#include "driver/batch/backlog.h"

void backlog_make_room(Arena *arena, Backlog *backlog, uint32_t index) {
    enum { FIRST_CAPACITY = 256 };
    while (index - backlog->first >= backlog->capacity) {
        Backlog grown = {NULL, backlog->capacity ? backlog->capacity * 2 : FIRST_CAPACITY, backlog->first};
        grown.slots = NEW_ARRAY(arena, Record *, grown.capacity);
        for (uint32_t i = 0; i < backlog->capacity; i++)
            *backlog_slot(&grown, grown.first + i) = *backlog_slot(backlog, grown.first + i);
        *backlog = grown;
    }
}

Record *backlog_take(Backlog *backlog) {
    Record *record = backlog->capacity ? *backlog_slot(backlog, backlog->first) : NULL;
    if (!record || !record->outcome->is_done)
        return NULL;
    *backlog_slot(backlog, backlog->first++) = NULL;
    return record;
}
