/* Needs remove_dead_code, since a dead use of the whole counts as one.
 * Establishes that a struct or an array is loaded only if it is used whole. Otherwise the members that are used are
 * loaded in its place. A member that holds handles is always loaded on its own. */
#include "ir/rewrite.h"
#include "ir/walk.h"
#include "pass/normalize/passes.h"

/* A loaded aggregate, or a member taken from one. The note of a LOAD or an EXTRACT is the index of one, or 0. */
typedef struct Part {
    IrValue *loaded;
    uint32_t member;                    /* Its place in the whole. */
    uint32_t first_use, last_use, next; /* The parts that are taken from it, as a list. */
    bool is_used_whole;
    bool is_replaced; /* By `loaded`, or by nothing if only its members are used. */
} Part;

typedef struct Narrower {
    Arena *arena;
    Array(Part) parts;
} Narrower;

static uint32_t part_of(const IrValue *value) {
    return value->op == IR_LOAD || value->op == IR_EXTRACT ? value->note : 0;
}

static uint32_t add_part(Narrower *narrower, uint32_t whole, uint32_t member) {
    uint32_t index = narrower->parts.count;
    ARRAY_PUSH(narrower->arena, narrower->parts, (Part){.member = member});
    if (whole) {
        Part *parts = narrower->parts.items;
        *(parts[whole].first_use ? &parts[parts[whole].last_use].next : &parts[whole].first_use) = index;
        parts[whole].last_use = index;
    }
    return index;
}

static void scan(void *state, IrValue *instruction) {
    Narrower *narrower = state;
    if (instruction->op == IR_LOAD) {
        instruction->note = ir_type_is_aggregate(instruction->type) ? add_part(narrower, 0, 0) : 0;
    } else if (instruction->op == IR_EXTRACT) {
        const IrValue *whole = instruction->operands[0];
        bool is_part = ir_type_is_aggregate(whole->type) && part_of(whole);
        instruction->note = is_part ? add_part(narrower, whole->note, (uint32_t)instruction->immediate) : 0;
    } else {
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            narrower->parts.items[part_of(instruction->operands[i])].is_used_whole = true;
    }
}

static bool is_narrowed(const Part *part, const IrType *type) {
    return ir_type_is_aggregate(type) && (!part->is_used_whole || type->holds_resource);
}

static void load_part(IrRewriter *rewriter, Part *part, IrValue *pointer) {
    const Narrower *narrower = rewriter->state;
    bool narrows = is_narrowed(part, pointer->type->element);
    part->is_replaced = true;
    if (!narrows || part->is_used_whole)
        part->loaded = ir_load(&rewriter->builder, pointer);
    for (uint32_t use = part->first_use; narrows && use; use = narrower->parts.items[use].next) {
        Part *member = &narrower->parts.items[use];
        load_part(rewriter, member, ir_access_member(&rewriter->builder, pointer, member->member));
    }
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    const Narrower *narrower = rewriter->state;
    if (!part_of(instruction))
        return instruction;
    Part *part = &narrower->parts.items[instruction->note];
    if (instruction->op == IR_LOAD) {
        if (!is_narrowed(part, instruction->type))
            return instruction;
        rewriter->builder.flags = instruction->flags;
        load_part(rewriter, part, instruction->operands[0]);
    }
    return part->is_replaced ? part->loaded : instruction;
}

static void run(IrModule *module, IrFunction *function) {
    Narrower narrower = {.arena = &module->context->scratch};
    add_part(&narrower, 0, 0);
    ir_walk(&function->body, scan, &narrower);
    ir_rewrite_function(&(IrRewriter){.visit = visit, .state = &narrower}, module, function);
}

const Pass narrow_loads = {"narrow_loads", .run_on_function = run, .needs = CONTENT_AGGREGATE_LOAD};
