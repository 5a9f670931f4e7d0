#include "base/workspace.h"

void workspace_lend(Workspace *workspace, Context *context) {
    context->arena.spare = workspace->spare;
    workspace->spare = NULL;
}

void workspace_take_back(Workspace *workspace, Context *context) {
    arena_rewind(&context->arena, (ArenaMark){0});
    workspace->source = context->arena.source;
    workspace->spare = context->arena.spare;
    context->arena.spare = NULL;
}

void workspace_release(Workspace *workspace) {
    arena_release(&(Arena){.spare = workspace->spare, .source = workspace->source});
    *workspace = (Workspace){0};
}
