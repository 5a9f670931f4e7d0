/* The control flow of the reverse sweep. It takes the branches that the forward sweep took, and runs each loop as
 * often. A jump that skipped the rest of a region becomes a test of whether that rest was entered, and the values that
 * a jump carried send their adjoints back along it. */
#include "analysis/memory.h"
#include "base/limits.h"
#include "ir/walk.h"
#include "pass/autodiff/transposer.h"

/* Cutting the function into segments. */

static Fact *add_fact(Transposer *transposer, const IrValue *value) {
    Fact *fact = fact_of(transposer, value);
    if (!fact) {
        fact = NEW(transposer->arena, Fact);
        map_put(transposer->arena, &transposer->facts, (uintptr_t)value, fact);
    }
    return fact;
}

static void define_values(Transposer *transposer, IrValueList values, Segment *segment, Segment *home) {
    ARRAY_EACH (i, values) {
        Fact *fact = add_fact(transposer, values.items[i]);
        fact->segment = segment;
        fact->home = home;
        fact->position = i;
        segment->has_tangents |= fact->is_tangent;
    }
}

static void scan_operands(Transposer *transposer, const IrValue *instruction, Fact *fact) {
    bool only_carries = ir_has_trait(instruction, IR_TRAIT_CONTROL | IR_TRAIT_ENDS);
    bool gives_floats = ir_type_is_numeric(instruction->type) && scalar_is_float(instruction->type->scalar);
    fact->is_tangent |= is_derived_call(instruction);
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        Fact *operand = fact_of(transposer, instruction->operands[i]);
        if (!operand)
            continue;
        fact->is_tangent |= operand->is_tangent && !only_carries;
        operand->steers |= !gives_floats;
        const IrValue *variable = pointer_variable(instruction->operands[i]);
        if (variable && ir_has_trait(instruction, IR_TRAIT_WRITES))
            fact_of(transposer, variable)->epoch = transposer->epoch;
    }
}

static uint32_t scan_region(Transposer *transposer, const IrRegion *region, Segment *first, uint32_t depth);

/* This and the next return the least depth of a control instruction that a jump inside leads to. */
static uint32_t scan_control(Transposer *transposer, IrValue *control, Segment *segment, uint32_t depth) {
    Fact *fact = fact_of(transposer, control);
    Loop *loop = segment->loop;
    if (control->op == IR_LOOP) {
        loop = NEW(transposer->arena, Loop);
        *loop = (Loop){.outer = segment->loop, .control = control};
    }
    fact->depth = depth;
    fact->regions = NEW_ARRAY(transposer->arena, Segment, control->control->region_count);
    define_values(transposer, control->control->results, segment, segment);
    for (uint32_t i = 0; i < control->control->region_count; i++) {
        fact->regions[i] = (Segment){.parent = segment, .loop = loop};
        /* The adjoints of a continuing region's parameters do not outlast their round. */
        Segment *home = control->op == IR_LOOP && i == IR_CONTINUING ? &fact->regions[IR_BODY] : segment;
        define_values(transposer, ir_region(control, i)->parameters, &fact->regions[i], home);
    }
    uint32_t least = depth;
    for (uint32_t i = 0; i < control->control->region_count; i++) {
        uint32_t reached = scan_region(transposer, ir_region(control, i), &fact->regions[i], depth + 1);
        least = reached < least ? reached : least;
        segment->has_tangents |= fact->regions[i].has_tangents;
    }
    if (loop && loop->control == control) {
        loop->has_jump_past = least < depth;
        loop->rounds = count_rounds(control, loop->has_jump_past);
    }
    return least;
}

static bool carries_tangents(const Transposer *transposer, const IrValue *jump) {
    IrValueList receivers = jump_receivers(jump);
    ARRAY_EACH (i, receivers)
        if (is_tangent(transposer, receivers.items[i]))
            return true;
    return false;
}

static uint32_t scan_region(Transposer *transposer, const IrRegion *region, Segment *first, uint32_t depth) {
    uint32_t least = depth;
    Segment *segment = first;
    IR_EACH (instruction, region) {
        Fact *fact = add_fact(transposer, instruction);
        fact->segment = fact->home = segment;
        fact->epoch = transposer->epoch += !segment->loop;
        scan_operands(transposer, instruction, fact);
        segment->has_tangents |= fact->is_tangent;
        ARRAY_PUSH(transposer->arena, segment->instructions, instruction);
        uint32_t reached = depth;
        if (ir_has_trait(instruction, IR_TRAIT_CONTROL)) {
            reached = scan_control(transposer, instruction, segment, depth);
        } else if (ir_is_jump(instruction)) {
            reached = fact_of(transposer, instruction->target)->depth;
            segment->has_tangents |= carries_tangents(transposer, instruction);
        }
        least = reached < least ? reached : least;
        if (reached < depth && instruction->next) {
            segment->rest = NEW(transposer->arena, Segment);
            *segment->rest = (Segment){.parent = segment, .loop = segment->loop};
            segment = segment->rest;
        }
    }
    for (; segment != first; segment = segment->parent)
        segment->parent->has_tangents |= segment->has_tangents;
    return least;
}

/* Reversing them. */

static void reverse_instructions(Transposer *transposer, Segment *segment, const IrRegion *successor);

/* Builds the region of `control` from a segment. `successor` is the case that the segment's own may fall into. */
static void reverse_into(Transposer *transposer, IrValue *control, uint32_t index, Segment *segment,
                         const IrRegion *successor) {
    IrBuilder *builder = &transposer->builder;
    IrRegion *outer = builder->region;
    Segment *current = transposer->current;
    builder->region = ir_region(control, index);
    if (segment && segment->has_tangents) {
        reverse_instructions(transposer, segment, successor);
        prepend_instructions(builder->region, &segment->prologue);
    }
    ir_terminate(builder, IR_EXIT, control, NULL, 0);
    builder->region = outer;
    transposer->current = current;
}

/* Without a condition, the segment always runs. */
static void reverse_if(Transposer *transposer, IrValue *condition, Segment *segment, const IrRegion *successor) {
    IrValue *branch = condition ? ir_control(&transposer->builder, IR_IF, 2, &condition, 1)
                                : ir_control(&transposer->builder, IR_BLOCK, 1, NULL, 0);
    reverse_into(transposer, branch, IR_THEN, segment, successor);
    if (condition)
        reverse_into(transposer, branch, IR_ELSE, NULL, NULL);
}

/* After a loop's test, or any IF that only one arm gets past, the condition tells and no tape is needed. */
static IrValue *was_rest_entered(Transposer *transposer, const Segment *segment) {
    const IrValue *control = ARRAY_LAST(segment->instructions);
    for (uint32_t i = 0; i < 2 && control->op == IR_IF && control->control->exits.count == 1; i++) {
        if (fact_of(transposer, control)->regions[i].rest ||
            ir_region(control, i)->last != control->control->exits.items[0])
            continue;
        IrValue *condition = recall(transposer, control->operands[0]);
        return i == IR_THEN ? condition : ir_unary(&transposer->builder, IR_NOT, condition);
    }
    return recall_entry(transposer, segment->rest);
}

/* All are taken before any is passed on, since a loop may hand one of its parameters to another. */
static void return_adjoints(Transposer *transposer, IrValueList receivers, IrValue *const *senders) {
    IrValue **adjoints = NEW_ARRAY(transposer->arena, IrValue *, receivers.count);
    ARRAY_EACH (i, receivers)
        if (is_tangent(transposer, receivers.items[i]))
            adjoints[i] =
                (receivers.items[i]->op == IR_RESULT ? adjoint_of : take_adjoint)(transposer, receivers.items[i]);
    ARRAY_EACH (i, receivers)
        accumulate(transposer, senders[i], adjoints[i]);
}

/* The loop's only way out, if that is a test at its start with no tangents before it. Otherwise NULL. */
static const IrValue *find_plain_exit(const Transposer *transposer, const Segment *body) {
    const IrValue *test = ARRAY_LAST(body->instructions);
    IrValueList exits = body->loop->control->control->exits;
    if (test->op != IR_IF || !body->rest || body->loop->has_jump_past || exits.count != 1 ||
        test->control->results.count)
        return NULL;
    ARRAY_EACH (i, body->instructions) {
        const IrValue *instruction = body->instructions.items[i];
        if (instruction != test && (is_tangent(transposer, instruction) || ir_region_count(instruction)))
            return NULL;
    }
    uint32_t leaving = ir_region(test, IR_ELSE)->first == exits.items[0];
    const IrValue *staying = ir_region(test, !leaving)->first;
    bool is_plain =
        ir_region(test, leaving)->first == exits.items[0] && staying->op == IR_EXIT && staying->target == test;
    return is_plain ? exits.items[0] : NULL;
}

/* The last round of most loops is only their test. That is reversed at once, and the others then need no branch. */
static void reverse_loop(Transposer *transposer, const IrValue *control, Segment *regions) {
    IrBuilder *builder = &transposer->builder;
    Segment *body = &regions[IR_BODY];
    const IrValue *exit = find_plain_exit(transposer, body);
    Segment *current = transposer->current;
    transposer->current = body;
    if (exit)
        return_adjoints(transposer, control->control->results, exit->operands);
    IrValue *last = recall_last_round(transposer, body->loop);
    Countdown countdown = open_countdown(builder, exit ? last : ir_with_number(builder, IR_ADD, last, 1));
    countdown.loop->flags = control->flags & IR_FLAG_KEEP_LOOP;
    body->loop->reverse_round = countdown.index;
    IrRegion *start = builder->region, round = {0};
    builder->region = &round;
    if (regions[IR_CONTINUING].has_tangents)
        reverse_if(transposer, exit ? NULL : ir_compare(builder, IR_NOT_EQUAL, countdown.index, last),
                   &regions[IR_CONTINUING], NULL);
    if (exit)
        reverse_if(transposer, NULL, body->rest, NULL);
    else
        reverse_instructions(transposer, body, NULL);
    close_countdown(builder, countdown);
    prepend_instructions(&round, &body->prologue);
    prepend_instructions(&round, start);
    start->first = round.first;
    start->last = round.last;
    transposer->current = current;
}

static void reverse_branches(Transposer *transposer, const IrValue *control, Segment *regions) {
    IrValue *selector = selector_count(control) ? recall(transposer, control->operands[0]) : NULL;
    uint32_t count = control->control->region_count;
    IrValue *reverse = ir_control(&transposer->builder, control->op, count, &selector, selector != NULL);
    reverse->flags = control->flags;
    for (uint32_t i = 0; i < count; i++) {
        ir_region(reverse, i)->labels = ir_region(control, i)->labels;
        ir_region(reverse, i)->is_default = ir_region(control, i)->is_default;
        reverse_into(transposer, reverse, i, &regions[i], NULL);
    }
}

static void reverse_falling_cases(Transposer *transposer, const IrValue *control, Segment *regions) {
    for (uint32_t i = control->control->region_count; i--;)
        if (regions[i].has_tangents)
            reverse_if(transposer, recall_entry(transposer, &regions[i]), &regions[i], ir_region(control, i) + 1);
}

static void reverse_control(Transposer *transposer, const IrValue *control) {
    const IrControl *parts = control->control;
    Segment *regions = fact_of(transposer, control)->regions;
    bool has_tangents = false, falls_through = false;
    for (uint32_t i = 0; i < parts->region_count; i++) {
        has_tangents |= regions[i].has_tangents;
        falls_through |= parts->regions[i].last->op == IR_FALLTHROUGH;
    }
    if (!has_tangents)
        return;
    /* The results' adjoints become values here, where every exit can see them. */
    ARRAY_EACH (i, parts->results)
        adjoint_of(transposer, parts->results.items[i]);
    if (control->op == IR_LOOP)
        reverse_loop(transposer, control, regions);
    else
        (falls_through ? reverse_falling_cases : reverse_branches)(transposer, control, regions);
    for (uint32_t i = 0; i < entered_region_count(control); i++)
        return_adjoints(transposer, parts->regions[i].parameters, control->operands + selector_count(control));
}

static void reverse_instructions(Transposer *transposer, Segment *segment, const IrRegion *successor) {
    if (++transposer->depth > LIMIT_REGION_DEPTH)
        report_fatal(transposer->module->context, transposer->builder.location,
                     "branches and loops are nested more than %d deep in a backward derivative", LIMIT_REGION_DEPTH);
    transposer->current = segment;
    if (segment->rest && segment->rest->has_tangents)
        reverse_if(transposer, was_rest_entered(transposer, segment), segment->rest, successor);
    for (uint32_t i = segment->instructions.count; i--;) {
        IrValue *instruction = segment->instructions.items[i];
        transposer->builder.location = instruction->location;
        if (ir_has_trait(instruction, IR_TRAIT_CONTROL))
            reverse_control(transposer, instruction);
        else if (instruction->op == IR_FALLTHROUGH && successor)
            return_adjoints(transposer, successor->parameters, instruction->operands);
        else if (ir_is_jump(instruction))
            return_adjoints(transposer, jump_receivers(instruction), instruction->operands);
        else if (is_tangent(transposer, instruction))
            transpose_instruction(transposer, instruction);
    }
    transposer->depth--;
}

void transpose(Linearizer *linearizer, IrFunction *function, AdjointList outputs, AdjointList inputs) {
    Differentiator *differentiator = linearizer->differentiator;
    Transposer transposer = {differentiator, differentiator->module, differentiator->arena, linearizer->builder,
                             .current = &transposer.top};
    ARRAY_EACH (i, linearizer->sources)
        add_fact(&transposer, linearizer->sources.items[i])->is_tangent = true;
    ir_find_function_edges(transposer.module, function);
    define_values(&transposer, function->body.parameters, &transposer.top, &transposer.top);
    scan_region(&transposer, &function->body, &transposer.top, 0);

    function->body.first = function->body.last = NULL;
    transposer.builder.flags = FLAG_ADJOINT;
    ARRAY_EACH (i, outputs)
        accumulate(&transposer, outputs.items[i].tangent, outputs.items[i].value);
    reverse_instructions(&transposer, &transposer.top, NULL);
    ARRAY_EACH (i, inputs) {
        Adjoint *input = &inputs.items[i];
        IrValue *adjoint = adjoint_of(&transposer, input->tangent);
        input->value = adjoint ? adjoint : ir_zero(transposer.module, input->tangent->type);
    }
    prepend_instructions(&function->body, &transposer.top.prologue);

    IrRegion forward = {0};
    build_forward_sweep(&transposer, &(IrBuilder){transposer.module, &forward, .location = function->location});
    prepend_instructions(&function->body, &forward);
}
