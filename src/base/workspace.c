#include "base/workspace.h"

void workspace_lend(Workspace *workspace, Context *context) {
    context->arena.spare = workspace->spare;
    context->scratch.spare = workspace->spare_scratch;
    workspace->spare = workspace->spare_scratch = NULL;
}

static ArenaChunk *take_chunks(Arena *arena) {
    arena_rewind(arena, (ArenaMark){0});
    ArenaChunk *chunks = arena->spare;
    arena->spare = NULL;
    return chunks;
}

void workspace_take_back(Workspace *workspace, Context *context) {
    workspace->source = context->arena.source;
    workspace->spare = take_chunks(&context->arena);
    workspace->spare_scratch = take_chunks(&context->scratch);
}

void workspace_release(Workspace *workspace) {
    arena_release(&(Arena){.spare = workspace->spare, .source = workspace->source});
    arena_release(&(Arena){.spare = workspace->spare_scratch, .source = workspace->source});
    *workspace = (Workspace){0};
}
