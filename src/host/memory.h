/* Memory for arenas, from the operating system. */
#ifndef HOST_MEMORY_H
#define HOST_MEMORY_H

#include "base/arena.h"

/* Asks for huge pages where the size is a whole number of them. */
extern const ArenaSource system_memory;

#endif
