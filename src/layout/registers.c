#include "layout/registers.h"

#include "layout/descriptors.h"

#include <stdlib.h>

typedef struct Span {
    uint64_t first, end;
} Span;

/* The registers of one class in one space. */
typedef struct Bank {
    Array(Span) taken;
    bool is_sorted;
} Bank;

uint32_t last_register(const IrGlobal *global, uint32_t first) {
    uint32_t count = resource_count(global->field.type);
    return count ? first + (count - 1) : UINT32_MAX;
}

static uint64_t bank_key(const RegisterRange *range) {
    return (uint64_t)register_class_of(range->global->field.type) << 32 | range->space;
}

static int compare_spans(const void *left, const void *right) {
    uint64_t first = ((const Span *)left)->first, second = ((const Span *)right)->first;
    return (first > second) - (first < second);
}

static void take(Arena *arena, Bank *bank, uint64_t first, uint64_t count) {
    ARRAY_PUSH(arena, bank->taken, (Span){first, first + count});
    bank->is_sorted = false;
}

static uint32_t take_first_room(Arena *arena, Bank *bank, uint64_t count) {
    if (!bank->is_sorted && bank->taken.count)
        qsort(bank->taken.items, bank->taken.count, sizeof(Span), compare_spans);
    bank->is_sorted = true;
    Span *last = NULL; /* Of those before the room, the one that ends last. */
    ARRAY_EACH (i, bank->taken) {
        Span *span = &bank->taken.items[i];
        if (span->first >= (last ? last->end : 0) + count)
            break;
        if (!last || span->end > last->end)
            last = span;
    }
    if (!last) {
        take(arena, bank, 0, count);
        return 0;
    }
    uint64_t first = last->end;
    last->end += count;
    return first < REGISTER_UNASSIGNED ? (uint32_t)first : REGISTER_UNASSIGNED;
}

typedef enum Round { ROUND_STATED, ROUND_LOOSE_UNIFORMS, ROUND_OTHERS, ROUND_TEXTURE_BUFFERS, ROUND_COUNT } Round;

static uint32_t round_of(const Options *options, const RegisterRange *range) {
    const IrGlobal *global = range->global;
    bool is_slang = options->language == LANGUAGE_SLANG;
    bool is_texture_buffer = ir_type_without_arrays(global->field.type)->resource.kind == RESOURCE_TEXTURE_BUFFER;
    Round round = global->binding.register_index != IR_UNSTATED    ? ROUND_STATED
                  : global->binding.flags & BINDING_LOOSE_UNIFORMS ? ROUND_LOOSE_UNIFORMS
                  : is_texture_buffer && !is_slang                 ? ROUND_TEXTURE_BUFFERS
                                                                   : ROUND_OTHERS;
    bool is_early = range->is_used || is_slang || (round == ROUND_STATED && options->dxil.reserves_unused_registers);
    return is_early ? round : round + ROUND_COUNT;
}

static void assign(Arena *arena, const Options *options, Map *banks, RegisterRange *range) {
    const IrBinding *stated = &range->global->binding;
    bool has_register = stated->register_index != IR_UNSTATED;
    range->space = stated->register_space != IR_UNSTATED ? (uint32_t)stated->register_space
                   : has_register                        ? 0
                                                         : options->default_space;
    if (!map_get(banks, bank_key(range)))
        map_put(arena, banks, bank_key(range), NEW(arena, Bank));
    Bank *bank = map_get(banks, bank_key(range));
    uint32_t count = resource_count(range->global->field.type);
    if (has_register)
        take(arena, bank, range->first = (uint32_t)stated->register_index, count ? count : UINT32_MAX);
    else
        range->first = take_first_room(arena, bank, count ? count : UINT32_MAX);
}

void assign_registers(Context *context, const Options *options, RegisterRange *ranges, uint32_t count) {
    ArenaMark mark = arena_mark(&context->scratch);
    Map banks = {0};
    for (uint32_t round = 0; round < 2 * ROUND_COUNT; round++)
        for (uint32_t i = 0; i < count; i++)
            if (round_of(options, &ranges[i]) == round)
                assign(&context->scratch, options, &banks, &ranges[i]);
    arena_rewind(&context->scratch, mark);
}

static int compare_ranges(const void *left_item, const void *right_item) {
    const RegisterRange *left = left_item, *right = right_item;
    if (bank_key(left) != bank_key(right))
        return bank_key(left) < bank_key(right) ? -1 : 1;
    if (left->first != right->first)
        return left->first < right->first ? -1 : 1;
    return left->global->id < right->global->id ? -1 : 1;
}

void check_registers(Context *context, const RegisterRange *ranges, uint32_t count) {
    if (!count)
        return;
    RegisterRange *sorted = arena_copy(&context->arena, ranges, count * sizeof *ranges);
    qsort(sorted, count, sizeof *sorted, compare_ranges);
    const RegisterRange *previous = NULL;
    for (const RegisterRange *range = sorted; range < sorted + count; range++) {
        const IrField *field = &range->global->field;
        if (!range->is_used)
            continue;
        if (range->first == REGISTER_UNASSIGNED || last_register(range->global, range->first) < range->first)
            report_error(context, field->location, "no registers are left for '%s' in space %u", field->name->text,
                         range->space);
        else if (previous && bank_key(previous) == bank_key(range) &&
                 last_register(previous->global, previous->first) >= range->first)
            report_error(context, field->location, "'%s' overlaps '%s' at register %c%u of space %u", field->name->text,
                         previous->global->field.name->text, register_class_of(field->type), range->first,
                         range->space);
        else
            previous = range;
    }
}
