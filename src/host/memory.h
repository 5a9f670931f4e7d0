/* Memory for arenas, from the operating system. */
#ifndef HOST_MEMORY_H
#define HOST_MEMORY_H

#include <stddef.h>

/* An ArenaSource that asks for huge pages where the size is a whole number of them. */
void *allocate_pages(size_t size);

#endif
