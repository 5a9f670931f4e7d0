/* Gives each wave operation the mask of the lanes that reach it together, which CUDA does not track.
 *
 * A variable follows the region tree: a branch splits the mask with a vote, and the end of a control instruction
 * restores it. Where some lanes jump past that end, a second vote tells the rest: those that arrive vote yes, and those
 * that leave vote no on their way out. Since Volta, votes with the same mask meet wherever they stand.
 *
 * OptiX may move a thread to another warp, so there the mask is whatever lanes happen to be active. */
#include "ir/walk.h"
#include "target/cuda/target.h"

/* A control instruction's note is the index of one of these. */
typedef struct Scope {
    const IrValue *control;
    uint32_t parent;                    /* The first scope stands for the function. */
    uint32_t waves_before, waves_after; /* How many operations the walk had met at its start and at its end. */
    uint32_t arrival_count;             /* Jumps to its end, or 2 if lanes may take the one at different times. */
    uint32_t continue_count;            /* Likewise. */
    bool is_crossed;                    /* A jump goes from inside it to past its end. */
    bool is_tracked;
    bool votes_at_end, votes_each_round;
    bool is_in_body;                /* Of a loop. */
    IrValue *outer, *taken, *round; /* Masks: at its start, of an IF's first arm; a variable for a loop's round. */
} Scope;

typedef struct Masker {
    Cuda *cuda;
    bool *takes_mask; /* By function id. */
    Array(Scope) scopes;
    uint32_t current, wave_count;
    IrValue *mask; /* The variable, or NULL under OptiX. */
} Masker;

static bool needs_mask(const Masker *masker, const IrValue *instruction) {
    if (instruction->op == IR_CALL)
        return !instruction->callee->is_native && masker->takes_mask[instruction->callee->id];
    return cuda_is_wave_operation(instruction);
}

static bool leaves_regions(const IrValue *instruction) {
    return instruction->op == IR_EXIT || instruction->op == IR_CONTINUE || instruction->op == IR_RETURN;
}

static uint32_t destination_of(const IrValue *jump) {
    return jump->op == IR_RETURN ? 0 : jump->target->note;
}

static void scan_jump(Masker *masker, const IrValue *jump, uint32_t index) {
    Scope *destination = &masker->scopes.items[destination_of(jump)];
    uint32_t weight = destination == &masker->scopes.items[index] ? 1 : 2;
    *(jump->op == IR_CONTINUE ? &destination->continue_count : &destination->arrival_count) += weight;
    for (; index != destination_of(jump); index = masker->scopes.items[index].parent)
        masker->scopes.items[index].is_crossed = true;
}

static void scan_region(Masker *masker, const IrRegion *region, uint32_t index) {
    IR_EACH (instruction, region) {
        masker->wave_count += needs_mask(masker, instruction);
        if (leaves_regions(instruction))
            scan_jump(masker, instruction, index);
        if (!ir_has_trait(instruction, IR_TRAIT_CONTROL))
            continue;
        instruction->note = masker->scopes.count;
        ARRAY_PUSH(&masker->cuda->module->context->scratch, masker->scopes,
                   (Scope){.control = instruction, .parent = index, .waves_before = masker->wave_count});
        for (uint32_t i = 0; i < instruction->control->region_count; i++)
            scan_region(masker, ir_region(instruction, i), instruction->note);
        masker->scopes.items[instruction->note].waves_after = masker->wave_count;
    }
}

static void choose_votes(Masker *masker) {
    bool *is_in_wave_loop = NEW_ARRAY(&masker->cuda->module->context->scratch, bool, masker->scopes.count);
    masker->scopes.items[0].is_tracked = true;
    for (uint32_t i = 1; i < masker->scopes.count; i++) {
        Scope *scope = &masker->scopes.items[i];
        bool has_waves = scope->waves_after != scope->waves_before, is_loop = scope->control->op == IR_LOOP;
        bool is_followed = scope->waves_after != masker->wave_count || is_in_wave_loop[scope->parent];
        is_in_wave_loop[i] = is_in_wave_loop[scope->parent] || (is_loop && has_waves);
        bool loses_lanes = scope->is_crossed && is_followed && masker->scopes.items[scope->parent].is_tracked;
        scope->is_tracked = has_waves || loses_lanes;
        scope->votes_at_end = loses_lanes && (is_loop || scope->arrival_count > 1);
        scope->votes_each_round = is_loop && scope->is_tracked && scope->continue_count > 1;
    }
}

static IrValue *vote(IrBuilder *builder, IrValue *mask, IrValue *condition) {
    return NATIVE(builder, "__ballot_sync($0, $1)", EFFECT, mask->type, mask, condition);
}

static IrValue *vote_as(IrBuilder *builder, IrValue *mask, bool stays) {
    return vote(builder, mask, ir_constant(builder->module, SCALAR_BOOL, stays));
}

static IrValue *current_mask(const Masker *masker, IrBuilder *builder) {
    return masker->mask ? ir_load(builder, masker->mask)
                        : native_value(builder, "__activemask()", EFFECT, word_type(builder));
}

static IrValue *named(IrBuilder *builder, IrValue *value, const char *name) {
    ir_name_value(builder->module, value, name_from(&builder->module->context->names, name));
    return value;
}

static IrValue *case_number(IrBuilder *builder, const IrValue *control) {
    IrValue *selector = control->operands[0], *number = ir_constant_u32(builder->module, 0);
    ScalarKind scalar = selector->type->scalar;
    for (uint32_t i = 0; i < control->control->region_count; i++) {
        const IrRegion *region = ir_region(control, i);
        for (uint32_t j = 0; j < region->labels.count && !region->is_default; j++) {
            IrValue *label = ir_constant(builder->module, scalar, number_from_bits(scalar, region->labels.items[j]));
            number = ir_select(builder, ir_compare(builder, IR_EQUAL, selector, label),
                               ir_constant_u32(builder->module, i + 1), number);
        }
    }
    return number;
}

static void split_mask(const Masker *masker, IrBuilder *builder, Scope *scope, const IrValue *control) {
    scope->outer = named(builder, current_mask(masker, builder), "outer_lanes");
    if (control->op == IR_IF)
        scope->taken = named(builder, vote(builder, scope->outer, control->operands[0]), "taken_lanes");
    else if (control->op == IR_SWITCH)
        ir_store(builder, masker->mask,
                 NATIVE(builder, "__match_any_sync($0, $1)", EFFECT, word_type(builder), scope->outer,
                        case_number(builder, control)));
    else if (scope->votes_each_round)
        scope->round =
            ir_variable(builder, word_type(builder), name_from(&builder->module->context->names, "round_lanes"));
}

static void vote_on_leaving(const Masker *masker, IrBuilder *builder, const IrValue *jump) {
    for (uint32_t index = masker->current; index; index = masker->scopes.items[index].parent) {
        const Scope *scope = &masker->scopes.items[index];
        bool is_destination = index == destination_of(jump);
        if (scope->votes_each_round && scope->is_in_body && !(is_destination && jump->op == IR_CONTINUE))
            vote_as(builder, ir_load(builder, scope->round), false);
        if (is_destination)
            return;
        if (scope->votes_at_end)
            vote_as(builder, scope->outer, false);
    }
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    Masker *masker = rewriter->state;
    IrBuilder *builder = &rewriter->builder;
    if (needs_mask(masker, instruction)) {
        IrValue *mask = current_mask(masker, builder);
        if (instruction->op != IR_CALL)
            return cuda_build_wave_operation(builder, instruction, mask);
        ir_add_operands(builder->module, instruction, &mask, 1);
    } else if (masker->mask && leaves_regions(instruction)) {
        vote_on_leaving(masker, builder, instruction);
    } else if (ir_has_trait(instruction, IR_TRAIT_CONTROL) && masker->scopes.items[instruction->note].is_tracked) {
        split_mask(masker, builder, &masker->scopes.items[instruction->note], instruction);
    }
    return instruction;
}

static void enter(IrRewriter *rewriter, IrValue *control, uint32_t index) {
    Masker *masker = rewriter->state;
    IrBuilder *builder = &rewriter->builder;
    Scope *scope = &masker->scopes.items[masker->current = control->note];
    scope->is_in_body = index == IR_BODY;
    if (scope->taken)
        ir_store(builder, masker->mask,
                 index == IR_THEN ? scope->taken : ir_binary(builder, IR_XOR, scope->outer, scope->taken));
    else if (scope->round && index == IR_BODY)
        ir_store(builder, scope->round, current_mask(masker, builder));
    else if (scope->round)
        ir_store(builder, masker->mask, vote_as(builder, ir_load(builder, scope->round), true));
}

static void finish(IrRewriter *rewriter, IrValue *control) {
    Masker *masker = rewriter->state;
    IrBuilder *builder = &rewriter->builder;
    const Scope *scope = &masker->scopes.items[control->note];
    masker->current = scope->parent;
    ir_close_control(builder, control);
    if (scope->votes_at_end)
        ir_store(builder, masker->mask, vote_as(builder, scope->outer, true));
    else if (scope->is_tracked && !scope->is_crossed)
        ir_store(builder, masker->mask, scope->outer);
}

static void declare_mask(Masker *masker, IrFunction *function) {
    IrModule *module = masker->cuda->module;
    IrRegion start = {0};
    IrBuilder builder = {.module = module, .region = &start, .location = function->location};
    masker->mask = ir_variable(&builder, word_type(&builder), name_from(&module->context->names, "lanes"));
    IrValue *first;
    if (facts_of(masker->cuda, function)->entry_point) {
        first = native_value(&builder, "launched_lanes()", 0, word_type(&builder));
    } else if (function->is_exported) {
        first = native_value(&builder, "__activemask()", EFFECT, word_type(&builder));
    } else {
        first = ir_add_parameter(module, &function->body, word_type(&builder));
        first->name = name_from(&module->context->names, "calling_lanes");
        masker->takes_mask[function->id] = true;
    }
    ir_store(&builder, masker->mask, first);
    start.last->next = function->body.first;
    function->body.first = start.first;
}

void cuda_lower_waves(Cuda *cuda) {
    IrModule *module = cuda->module;
    Masker masker = {.cuda = cuda, .takes_mask = NEW_ARRAY(&module->context->scratch, bool, module->function_count)};
    ARRAY_EACH (i, module->functions) {
        IrFunction *function = module->functions.items[i];
        masker.scopes.count = masker.wave_count = masker.current = 0;
        masker.mask = NULL;
        ARRAY_PUSH(&module->context->scratch, masker.scopes, (Scope){0});
        scan_region(&masker, &function->body, 0);
        if (!masker.wave_count)
            continue;
        if (!(facts_of(cuda, function)->stages & ~STAGE_BIT(STAGE_COMPUTE))) {
            choose_votes(&masker);
            declare_mask(&masker, function);
        }
        ir_rewrite_function(&(IrRewriter){.visit = visit, .enter = enter, .finish = finish, .state = &masker}, module,
                            function);
    }
}
