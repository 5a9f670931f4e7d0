#include "layout/registers.h"

#include "layout/descriptors.h"

#include <stdlib.h>

typedef struct Span {
    uint32_t first, last;
} Span;

/* The registers of one class and space that are taken, in order. Spans that touch are joined. */
typedef Array(Span) Spans;

typedef struct Assigner {
    Context *context;
    Map spans;
} Assigner;

uint32_t last_register(const IrGlobal *global, uint32_t first) {
    uint32_t count = resource_count(global->field.type);
    return count ? first + (count - 1) : UINT32_MAX;
}

static uint64_t bank_of(const RegisterRange *range) {
    return (uint64_t)register_class_of(range->global->field.type) << 32 | range->space;
}

static Spans *spans_of(Assigner *assigner, const RegisterRange *range) {
    Spans *spans = map_get(&assigner->spans, bank_of(range));
    if (!spans) {
        spans = NEW(&assigner->context->scratch, Spans);
        map_put(&assigner->context->scratch, &assigner->spans, bank_of(range), spans);
    }
    return spans;
}

/* Stated ranges must come in order. */
static void take_stated(Assigner *assigner, const RegisterRange *range) {
    Spans *spans = spans_of(assigner, range);
    uint32_t last = last_register(range->global, range->first);
    if (!spans->count || (uint64_t)ARRAY_LAST(*spans).last + 1 < range->first)
        ARRAY_PUSH(&assigner->context->scratch, *spans, (Span){range->first, last});
    else if (last > ARRAY_LAST(*spans).last)
        ARRAY_LAST(*spans).last = last;
}

static void take_free(Assigner *assigner, RegisterRange *range) {
    Spans *spans = spans_of(assigner, range);
    uint64_t count = resource_count(range->global->field.type), first = 0;
    uint32_t place = 0;
    while (place < spans->count && (!count || first + count > spans->items[place].first))
        first = (uint64_t)spans->items[place++].last + 1;
    if (first + count > UINT32_MAX) {
        report_error(assigner->context, range->global->field.location, "no registers are left for '%s' in space %u",
                     range->global->field.name->text, range->space);
        return;
    }
    range->first = (uint32_t)first;
    uint32_t last = last_register(range->global, range->first);
    if (place) {
        spans->items[place - 1].last = last;
        return;
    }
    ARRAY_PUSH(&assigner->context->scratch, *spans, (Span){0});
    memmove(spans->items + 1, spans->items, (spans->count - 1) * sizeof *spans->items);
    spans->items[0] = (Span){0, last};
}

static int compare_ranges(const void *left_item, const void *right_item) {
    const RegisterRange *left = left_item, *right = right_item;
    if (bank_of(left) != bank_of(right))
        return bank_of(left) < bank_of(right) ? -1 : 1;
    if (left->first != right->first)
        return left->first < right->first ? -1 : 1;
    return left->global->id < right->global->id ? -1 : 1;
}

static void take_all_stated(Assigner *assigner, RegisterRange *stated, uint32_t count) {
    qsort(stated, count, sizeof *stated, compare_ranges);
    const RegisterRange *previous = NULL;
    for (const RegisterRange *range = stated; range < stated + count; range++) {
        take_stated(assigner, range);
        if (!range->is_used)
            continue;
        const IrField *field = &range->global->field;
        if (previous && bank_of(previous) == bank_of(range) &&
            last_register(previous->global, previous->first) >= range->first)
            report_error(assigner->context, field->location, "'%s' overlaps '%s' at register %c%u of space %u",
                         field->name->text, previous->global->field.name->text, register_class_of(field->type),
                         range->first, range->space);
        else
            previous = range;
    }
}

void assign_registers(Context *context, const Options *options, RegisterRange *ranges, uint32_t count) {
    ArenaMark mark = arena_mark(&context->scratch);
    Assigner assigner = {.context = context};
    RegisterRange *stated = arena_allocate(&context->scratch, count * sizeof *stated);
    uint32_t stated_count = 0;
    for (RegisterRange *range = ranges; range < ranges + count; range++) {
        range->first = (uint32_t)range->global->binding.register_index;
        range->space = (uint32_t)range->global->binding.register_space;
        if (range->first == REGISTER_UNASSIGNED)
            continue;
        if (range->space == REGISTER_UNASSIGNED)
            range->space = 0;
        if (range->is_used || options->dxil.reserves_unused_registers)
            stated[stated_count++] = *range;
    }
    take_all_stated(&assigner, stated, stated_count);
    for (RegisterRange *range = ranges; range < ranges + count; range++) {
        if (!range->is_used || range->first != REGISTER_UNASSIGNED ||
            (options->is_library && !options->has_default_space))
            continue;
        if (range->space == REGISTER_UNASSIGNED)
            range->space = options->default_space;
        take_free(&assigner, range);
    }
    arena_rewind(&context->scratch, mark);
}
