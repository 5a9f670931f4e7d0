/* Direct3D's registers. As in DXC, resources that state none take the first room that the used ones leave. Those that
 * are unused come after all that, except in Slang, where use does not matter. */
#include "layout/descriptors.h"
#include "reflect/reflector.h"

#include <stdlib.h>

typedef struct Span {
    uint64_t first, end;
} Span;

/* The registers of one class in one space. */
typedef struct RegisterFile {
    Array(Span) taken;
    bool is_sorted;
} RegisterFile;

static RegisterFile *file_of(Arena *arena, Map *files, const RefractBinding *binding) {
    uint64_t key = (uint64_t)binding->space << 8 | binding->kind;
    if (!map_get(files, key))
        map_put(arena, files, key, NEW(arena, RegisterFile));
    return map_get(files, key);
}

static int compare_spans(const void *left, const void *right) {
    uint64_t first = ((const Span *)left)->first, second = ((const Span *)right)->first;
    return (first > second) - (first < second);
}

static uint32_t take_first_room(Arena *arena, RegisterFile *file, uint64_t count) {
    if (!file->is_sorted && file->taken.count)
        qsort(file->taken.items, file->taken.count, sizeof(Span), compare_spans);
    file->is_sorted = true;
    Span *last = NULL; /* Of those before the room, the one that ends last. */
    ARRAY_EACH (i, file->taken) {
        Span *span = &file->taken.items[i];
        if (span->first >= (last ? last->end : 0) + count)
            break;
        if (!last || span->end > last->end)
            last = span;
    }
    if (last) {
        last->end += count;
        return (uint32_t)(last->end - count);
    }
    ARRAY_PUSH(arena, file->taken, (Span){0, count});
    file->is_sorted = false;
    return 0;
}

static void describe(Reflector *reflector, Declared *declared) {
    static const char classes[] = "btus";
    const IrGlobal *global = &declared->original;
    int32_t space = global->binding.register_space;
    declared->direct3d =
        (RefractBinding){.kind = REFRACT_BINDING_CONSTANT_BUFFER +
                                 (int)(strchr(classes, register_class_of(global->field.type)) - classes),
                         .index = (unsigned)global->binding.register_index,
                         .count = resource_count(global->field.type),
                         .space = space == IR_UNSTATED ? reflector->options->default_space : (unsigned)space};
}

/* Stated registers, $Globals and the rest of the used resources; then the same of the unused ones. */
enum { ROUND_COUNT = 6 };

static int round_of(const Reflector *reflector, const Declared *declared) {
    const IrBinding *binding = &declared->original.binding;
    int round = binding->register_index != IR_UNSTATED ? 0 : binding->flags & BINDING_LOOSE_UNIFORMS ? 1 : 2;
    return declared->is_used || reflector->options->language == LANGUAGE_SLANG ? round : round + ROUND_COUNT / 2;
}

void reflect_assign_registers(Reflector *reflector) {
    Map files = {0};
    for (int round = 0; round < ROUND_COUNT; round++) {
        for (Declared *each = reflector->declared; each != reflector->declared + reflector->declared_count; each++) {
            if (!each->global || each->original.space != SPACE_RESOURCE || round_of(reflector, each) != round)
                continue;
            describe(reflector, each);
            RefractBinding *binding = &each->direct3d;
            RegisterFile *file = file_of(reflector->arena, &files, binding);
            uint64_t count = binding->count ? binding->count : UINT32_MAX;
            if (each->original.binding.register_index == IR_UNSTATED) {
                binding->index = take_first_room(reflector->arena, file, count);
            } else {
                ARRAY_PUSH(reflector->arena, file->taken, (Span){binding->index, binding->index + count});
                file->is_sorted = false;
            }
        }
    }
}
