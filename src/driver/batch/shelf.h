/* The files that a batch's variants have in common. One that a second variant reads is kept, with its digest. */
#ifndef DRIVER_BATCH_SHELF_H
#define DRIVER_BATCH_SHELF_H

#include "host/files.h"

/* Its `user_data` is a Worker that does not hold the lock. */
extern const FileShelf batch_shelf;

#endif
