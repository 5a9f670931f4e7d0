/* The files that a batch's variants have in common. Each is read twice at most, and has its digest taken as often. */
#ifndef DRIVER_BATCH_SHELF_H
#define DRIVER_BATCH_SHELF_H

#include "host/files.h"

/* Its `user_data` is a Worker that does not hold the lock. */
extern const FileShelf batch_shelf;

#endif
