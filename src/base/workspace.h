/* What one compile leaves for the next: memory whose pages are already touched. */
#ifndef BASE_WORKSPACE_H
#define BASE_WORKSPACE_H

#include "base/context.h"

/* All zero is an empty one. It serves one context at a time, on any thread, so it needs no lock: keep one for each
 * thread. It never changes what a compile gives. */
typedef struct Workspace {
    ArenaChunk *spare;
    ArenaSource source; /* That of its contexts, which must all have the same. */
} Workspace;

/* Call it after context_initialize and before anything allocates. */
void workspace_lend(Workspace *workspace, Context *context);

/* Call it in place of context_release. */
void workspace_take_back(Workspace *workspace, Context *context);

void workspace_release(Workspace *workspace);

#endif
