/* IDxcCompilerArgs. */
#include "compat/dxcompiler/classes.h"

static void push_flag(Arena *arena, Arguments *list, const char *flag, const char *value) {
    ARRAY_PUSH(arena, *list, flag);
    ARRAY_PUSH(arena, *list, value);
}

/* The stated entry point and profile come last, so that they win. */
Arguments flatten_command_line(Arena *arena, const CommandLine *line) {
    Arguments list = {0};
    if (line->source_name && *line->source_name)
        ARRAY_PUSH(arena, list, narrow(arena, line->source_name));
    for (uint32_t i = 0; line->arguments && i < line->argument_count; i++)
        ARRAY_PUSH(arena, list, line->arguments[i] ? narrow(arena, line->arguments[i]) : "");
    if (line->entry && *line->entry)
        push_flag(arena, &list, "-E", narrow(arena, line->entry));
    if (line->profile && *line->profile)
        push_flag(arena, &list, "-T", narrow(arena, line->profile));
    for (uint32_t i = 0; line->defines && i < line->define_count; i++) {
        const Define *define = &line->defines[i];
        const char *name = define->name ? narrow(arena, define->name) : "";
        push_flag(arena, &list, "-D",
                  define->value ? format_string(arena, "%s=%s", name, narrow(arena, define->value)) : name);
    }
    return list;
}

typedef struct ArgumentList {
    Object object;
    const wchar_t **items; /* Each is the text of a blob, and follows that. */
    uint32_t count;
} ArgumentList;

static void finish_list(Object *object) {
    ArgumentList *list = (ArgumentList *)object;
    for (uint32_t i = 0; i < list->count; i++)
        interface_release(interface_of((Blob *)list->items[i] - 1));
    if (list->items)
        heap_free(object->heap, list->items);
}

static Status COM_CALL add_utf8(Face *self, const char *const *arguments, uint32_t count) {
    ArgumentList *list = (ArgumentList *)self->object;
    Interface *heap = list->object.heap;
    if (!arguments)
        return count ? STATUS_NULL_POINTER : STATUS_OK;
    const wchar_t **items = heap_allocate(heap, ((size_t)list->count + count + 1) * sizeof *items);
    if (!items)
        return STATUS_OUT_OF_MEMORY;
    if (list->items)
        memcpy(items, list->items, list->count * sizeof *items);
    if (list->items)
        heap_free(heap, list->items);
    list->items = items;
    for (uint32_t i = 0; i < count; i++) {
        const Blob *blob = blob_widen(heap, arguments[i], strlen(arguments[i]));
        if (!blob)
            return STATUS_OUT_OF_MEMORY;
        items[list->count++] = blob->buffer.bytes;
    }
    return STATUS_OK;
}

typedef struct Addition {
    Face *list;
    CommandLine line;
} Addition;

static Status add_line(Context *context, void *data) {
    Addition *addition = data;
    Arguments arguments = flatten_command_line(&context->arena, &addition->line);
    return add_utf8(addition->list, arguments.items, arguments.count);
}

static Status COM_CALL add_wide(Face *self, const wchar_t *const *arguments, uint32_t count) {
    return with_context(self->object->heap, add_line,
                        &(Addition){self, {.arguments = arguments, .argument_count = count}});
}

static Status COM_CALL add_defines(Face *self, const Define *defines, uint32_t count) {
    return with_context(self->object->heap, add_line, &(Addition){self, {.defines = defines, .define_count = count}});
}

static const wchar_t **COM_CALL get_items(Face *self) {
    return ((ArgumentList *)self->object)->items;
}

static uint32_t COM_CALL get_count(Face *self) {
    return ((ArgumentList *)self->object)->count;
}

static const Method methods[] = {OBJECT_METHODS,   METHOD(get_items), METHOD(get_count),
                                 METHOD(add_wide), METHOD(add_utf8),  METHOD(add_defines)};
const Class arguments_class = {
    sizeof(ArgumentList), {methods}, {{GUID_OF(0x73EFFE2A, 0x70DC, 0x45F8, 0x9690EFF64C02429D), 0}}, finish_list};

Status arguments_create(Interface *heap, const CommandLine *line, Interface **result) {
    Object *list = object_create(&arguments_class, heap, 0);
    if (list && with_context(heap, add_line, &(Addition){list->faces, *line}) != STATUS_OK) {
        object_release(list->faces);
        list = NULL;
    }
    return object_hand_over(list, &arguments_class.interfaces[0].id, (void **)result);
}
