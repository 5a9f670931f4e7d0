/* Needs nothing.
 * Establishes that a variable's struct, or its array that has only constant indices, is one variable for each member,
 * and that a control instruction gives a struct as one result for each member.
 *
 * Vectors and matrices stay whole: promote_variables takes them apart as values. So does an array whose elements are
 * never named, unless it holds handles. */
#include "analysis/memory.h"
#include "ir/rewrite.h"
#include "ir/walk.h"
#include "pass/normalize/passes.h"

enum {
    LONGEST_SPLIT_ARRAY = 1024,
    LARGEST_UNNAMED_SPLIT = 64 /* Leaves of a struct that is split although only the whole is used. */
};

/* A variable or a part of one. The note of a pointer is the index of its place, or 0. */
typedef struct Place {
    const IrType *type;
    IrValue *variable; /* That holds it, if it is a part that is not split further. */
    uint32_t members;  /* The index of the first, or 0 if none is named. */
    bool is_pinned;    /* It is indexed at run time, or its address is handed on. */
    bool is_split;
} Place;

typedef struct Splitter {
    Arena *arena;
    Array(Place) places;
    IrValueList carried;
    bool has_split_result;
} Splitter;

static bool value_is_split(const IrType *type) {
    if (type->holds_resource && ir_type_is_aggregate(type))
        return type->kind == IR_TYPE_STRUCT || type->leaf_count <= LONGEST_SPLIT_ARRAY;
    return type->kind == IR_TYPE_STRUCT && type->leaf_count <= LARGEST_UNNAMED_SPLIT;
}

static bool should_split(const Place *place) {
    return !place->is_pinned && (place->members || value_is_split(place->type));
}

static uint32_t place_of(const IrValue *value) {
    return value->op == IR_VARIABLE || value->op == IR_ACCESS ? value->note : 0;
}

static uint32_t add_place(Splitter *splitter, const IrType *type) {
    ARRAY_PUSH(splitter->arena, splitter->places, (Place){.type = type});
    return splitter->places.count - 1;
}

static uint32_t member_places(Splitter *splitter, uint32_t place) {
    if (!splitter->places.items[place].members) {
        const IrType *type = splitter->places.items[place].type;
        splitter->places.items[place].members = splitter->places.count;
        for (uint32_t i = 0; i < type->count; i++)
            add_place(splitter, ir_type_member(type, i));
    }
    return splitter->places.items[place].members;
}

static uint32_t find_accessed_place(Splitter *splitter, uint32_t whole, const IrValue *index) {
    Place *place = &splitter->places.items[whole];
    const IrType *type = place->type;
    if (!whole || !ir_type_is_aggregate(type))
        return 0;
    place->is_pinned |= index->op != IR_CONSTANT ||
                        (type->kind == IR_TYPE_ARRAY && (!type->count || type->count > LONGEST_SPLIT_ARRAY));
    if (place->is_pinned)
        return 0;
    /* An element past the end is storage of its own. */
    return index->number < type->count ? member_places(splitter, whole) + (uint32_t)index->number
                                       : add_place(splitter, type->element);
}

static void scan(void *state, IrValue *instruction) {
    Splitter *splitter = state;
    if (instruction->op == IR_VARIABLE) {
        const IrType *type = instruction->type->element;
        instruction->note = ir_type_is_aggregate(type) ? add_place(splitter, type) : 0;
    } else if (instruction->op == IR_ACCESS) {
        instruction->note = find_accessed_place(splitter, place_of(instruction->operands[0]), instruction->operands[1]);
    } else if (ir_has_trait(instruction, IR_TRAIT_CONTROL)) {
        ARRAY_EACH (i, instruction->control->results)
            splitter->has_split_result |= value_is_split(instruction->control->results.items[i]->type);
    } else if (!only_follows_pointer(instruction)) {
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            splitter->places.items[place_of(instruction->operands[i])].is_pinned = true;
    }
}

static void declare(IrRewriter *rewriter, uint32_t index, Name *name) {
    Splitter *splitter = rewriter->state;
    Place *place = &splitter->places.items[index];
    if (!should_split(place)) {
        place->variable = ir_variable(&rewriter->builder, place->type, name);
        return;
    }
    place->is_split = true;
    uint32_t count = place->type->count, first = member_places(splitter, index);
    for (uint32_t i = 0; i < count; i++)
        declare(rewriter, first + i, name);
}

static IrValue *load_place(IrRewriter *rewriter, const Place *place) {
    const Splitter *splitter = rewriter->state;
    if (!place->is_split)
        return ir_load(&rewriter->builder, place->variable);
    IrValue **members = NEW_ARRAY(splitter->arena, IrValue *, place->type->count);
    for (uint32_t i = 0; i < place->type->count; i++)
        members[i] = load_place(rewriter, &splitter->places.items[place->members + i]);
    return ir_construct(&rewriter->builder, place->type, members);
}

static void store_place(IrRewriter *rewriter, const Place *place, IrValue *value) {
    const Splitter *splitter = rewriter->state;
    if (!place->is_split) {
        ir_store(&rewriter->builder, place->variable, value);
        return;
    }
    for (uint32_t i = 0; i < place->type->count; i++)
        store_place(rewriter, &splitter->places.items[place->members + i], ir_extract(&rewriter->builder, value, i));
}

/* A pointer to a split place is dropped, but its users still find the place in its note. */
static IrValue *rewrite_use(IrRewriter *rewriter, IrValue *use) {
    Splitter *splitter = rewriter->state;
    const Place *place = &splitter->places.items[place_of(use->operands[0])];
    if (!place->is_split)
        return use;
    if (use->op == IR_LOAD)
        return load_place(rewriter, place);
    if (use->op == IR_STORE) {
        store_place(rewriter, place, use->operands[1]);
        return NULL;
    }
    if (use->operands[1]->number >= place->type->count)
        declare(rewriter, use->note, NULL);
    return splitter->places.items[use->note].variable;
}

static void carry_members(IrRewriter *rewriter, IrValue *value) {
    Splitter *splitter = rewriter->state;
    if (!value_is_split(value->type)) {
        ARRAY_PUSH(splitter->arena, splitter->carried, value);
        return;
    }
    for (uint32_t i = 0; i < value->type->count; i++)
        carry_members(rewriter, ir_extract(&rewriter->builder, value, i));
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    Splitter *splitter = rewriter->state;
    if (only_follows_pointer(instruction))
        return rewrite_use(rewriter, instruction);
    if (instruction->op == IR_VARIABLE && should_split(&splitter->places.items[instruction->note])) {
        declare(rewriter, instruction->note, instruction->name);
        return NULL;
    }
    if (instruction->op == IR_EXIT && splitter->has_split_result) {
        splitter->carried.count = 0;
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            carry_members(rewriter, instruction->operands[i]);
        instruction->operand_count = 0;
        ir_add_operands(rewriter->builder.module, instruction, splitter->carried.items, splitter->carried.count);
    }
    return instruction;
}

static void add_member_results(IrModule *module, IrValue *control, const IrType *type) {
    if (!value_is_split(type)) {
        ir_add_result(module, control, type);
        return;
    }
    for (uint32_t i = 0; i < type->count; i++)
        add_member_results(module, control, ir_type_member(type, i));
}

static IrValue *gather_results(IrRewriter *rewriter, const IrType *type, IrValue ***next_result) {
    const Splitter *splitter = rewriter->state;
    if (!value_is_split(type))
        return ir_resolve(*(*next_result)++);
    IrValue **members = NEW_ARRAY(splitter->arena, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = gather_results(rewriter, ir_type_member(type, i), next_result);
    return ir_construct(&rewriter->builder, type, members);
}

static void finish(IrRewriter *rewriter, IrValue *control) {
    IrValueList wholes = control->control->results;
    control->control->results = (IrValueList){0};
    ARRAY_EACH (i, wholes)
        add_member_results(rewriter->builder.module, control, wholes.items[i]->type);
    ir_close_control(&rewriter->builder, control);
    IrValue **next_result = control->control->results.items;
    ARRAY_EACH (i, wholes)
        wholes.items[i]->replacement = gather_results(rewriter, wholes.items[i]->type, &next_result);
}

static void run(IrModule *module, IrFunction *function) {
    Splitter splitter = {.arena = &module->context->scratch};
    add_place(&splitter, ir_type_void(module));
    ir_walk(&function->body, scan, &splitter);
    bool has_work = splitter.has_split_result;
    for (uint32_t i = 1; i < splitter.places.count && !has_work; i++)
        has_work = should_split(&splitter.places.items[i]);
    IrRewriter rewriter = {.visit = visit,
                           .finish = splitter.has_split_result ? finish : NULL,
                           .state = &splitter,
                           .ignores_computations = true};
    if (has_work)
        ir_rewrite_function(&rewriter, module, function);
}

const Pass split_aggregates = {"split_aggregates", .run_on_function = run,
                               .needs = CONTENT_AGGREGATE_VARIABLE | CONTENT_AGGREGATE_RESULT};
