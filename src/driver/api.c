#include "driver/api.h"

#include "driver/messages.h"
#include "host/memory.h"

void *create_with_context(const RefractAllocator *allocator, size_t size) {
    ArenaSource source =
        allocator ? (ArenaSource){allocator->allocate, allocator->release, allocator->user_data} : system_memory;
    Context *context = source.allocate(source.user_data, size);
    if (!context)
        return NULL;
    memset(context, 0, size);
    context_initialize(context);
    context->arena.source = context->scratch.source = source;
    return context;
}

void destroy_with_context(Context *context, size_t size) {
    ArenaSource source = context->arena.source;
    context_release(context);
    source.release(source.user_data, context, size);
}

static void copy_strings(Arena *arena, StringList *list, const char *const *strings, size_t count) {
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(arena, *list, arena_copy_string(arena, strings[i], strlen(strings[i])));
}

bool keep_arguments(Context *context, StringList *list, const char *const *arguments, size_t count) {
    if (setjmp(context->unwind))
        return false;
    copy_strings(&context->arena, list, arguments, count);
    return true;
}

const char *print_messages(Context *context, bool has_colour) {
    const RefractDiagnostic *diagnostics = publish_diagnostics(context);
    Text text = {.arena = &context->arena};
    ARRAY_EACH (i, context->diagnostics)
        print_diagnostic(&text, &diagnostics[i], has_colour);
    return text_string(&text);
}
