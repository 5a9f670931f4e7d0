#include "ir/rewrite.h"

#include "base/limits.h"
#include "ir/fold.h"
#include "ir/walk.h"

/* A list of instructions that is being worked through. */
struct IrRewriteFrame {
    IrValue *pending;
    IrValue *control;      /* That owns the region. NULL at the bottom of a walk. */
    IrRegion *outer;       /* Where the control goes. */
    const IrRegion *taken; /* The case that a constant switch is in. */
    uint32_t index;        /* Of the region. */
    uint32_t height;       /* Of the tallest control built in the frame. */
    bool copies;
};

static void push_frame(IrRewriter *rewriter, IrRewriteFrame frame) {
    ARRAY_PUSH(&rewriter->builder.module->context->scratch, rewriter->frames, frame);
}

static void raise_height(IrRewriter *rewriter, uint32_t height) {
    if (rewriter->frames.count && height > ARRAY_LAST(rewriter->frames).height)
        ARRAY_LAST(rewriter->frames).height = height;
}

static void bind_parameters(const IrRegion *region, IrValue *const *values) {
    ARRAY_EACH (i, region->parameters)
        region->parameters.items[i]->replacement = values[i];
}

static void open_region(IrRewriter *rewriter) {
    IrRewriteFrame *frame = &ARRAY_LAST(rewriter->frames);
    IrValue *control = frame->control;
    IrRegion *region = ir_region(control, frame->index);
    frame->pending = region->first;
    region->first = region->last = NULL;
    rewriter->builder.region = region;
    ARRAY_EACH (i, region->parameters) {
        IrValue *parameter = region->parameters.items[i];
        parameter->replacement = NULL;
        parameter->order = control->order + 1;
        if (control->op == IR_LOOP && frame->index == IR_CONTINUING) {
            parameter->order++;
            parameter->replacement = ir_agreed_operand(region->entries, i, control->order + 1);
        }
    }
    if (rewriter->enter)
        rewriter->enter(rewriter, control, frame->index);
}

static void start_control(IrRewriter *rewriter, IrValue *control, const IrRegion *taken, bool copies) {
    IrModule *module = rewriter->builder.module;
    control->order = ++module->clock;
    module->clock += 2; /* The times of its parameters. */
    ir_forget_edges(control);
    push_frame(rewriter, (IrRewriteFrame){
                             .control = control, .outer = rewriter->builder.region, .taken = taken, .copies = copies});
    open_region(rewriter);
}

static void end_region(IrRewriter *rewriter) {
    IrRewriteFrame *frame = &ARRAY_LAST(rewriter->frames);
    IrValue *control = frame->control;
    if (rewriter->leave)
        rewriter->leave(rewriter, control, frame->index);
    if (++frame->index < control->control->region_count) {
        open_region(rewriter);
        return;
    }
    IrRewriteFrame ended = ARRAY_POP(rewriter->frames);
    rewriter->builder.region = ended.outer;
    rewriter->builder.location = control->location;
    rewriter->builder.flags = 0;
    uint32_t opened = control->order;
    if (rewriter->finish)
        rewriter->finish(rewriter, control);
    else
        ir_close_control(&rewriter->builder, control);
    uint32_t height = ended.height + (control->order != opened);
    if (height > LIMIT_REGION_DEPTH)
        report_fatal(rewriter->builder.module->context, control->location,
                     "branches and loops are nested more than %d deep once calls are inlined", LIMIT_REGION_DEPTH);
    raise_height(rewriter, height);
}

static const IrRegion *find_taken_region(const IrValue *control) {
    if ((control->op != IR_IF && control->op != IR_SWITCH) || control->operands[0]->op != IR_CONSTANT)
        return NULL;
    const IrValue *selector = control->operands[0];
    if (control->op == IR_IF)
        return ir_region(control, selector->number ? IR_THEN : IR_ELSE);
    const IrRegion *fallback = NULL;
    for (uint32_t i = 0; i < control->control->region_count; i++) {
        const IrRegion *region = ir_region(control, i);
        ARRAY_EACH (j, region->labels)
            if (number_from_bits(selector->type->scalar, region->labels.items[j]) == selector->number)
                return region;
        if (region->is_default)
            fallback = region;
    }
    return fallback;
}

/* Turns a constant IF or SWITCH into a block of the region that it takes. */
static void take_region(IrValue *control, const IrRegion *taken) {
    bind_parameters(taken, control->operands + 1);
    *ir_region(control, 0) = (IrRegion){.first = taken->first};
    control->control->region_count = 1;
    control->op = IR_BLOCK;
    control->operand_count = 0;
    control->flags = 0;
}

static IrValueList copy_definitions(IrModule *module, IrValueList originals, IrValue *owner) {
    IrValueList copies = {0};
    ARRAY_RESERVE(module->arena, copies, originals.count);
    ARRAY_EACH (i, originals) {
        IrValue *original = originals.items[i];
        IrValue *copy = ir_value_create(module, original->op, original->type, 0);
        copy->location = original->location;
        copy->flags = original->flags;
        if (original->op == IR_RESULT)
            copy->target = owner;
        copies.items[copies.count++] = original->replacement = copy;
    }
    return copies;
}

/* The regions of a copied control instruction still list the original's instructions. */
static IrValue *copy_instruction(IrModule *module, IrValue *original) {
    IrValue *copy = ir_value_create(module, original->op, original->type, original->operand_count);
    copy->flags = original->flags;
    copy->location = original->location;
    copy->immediate = original->immediate;
    for (uint32_t i = 0; i < original->operand_count; i++)
        copy->operands[i] = original->operands[i];
    original->replacement = copy;
    if (!ir_has_trait(original, IR_TRAIT_CONTROL))
        return copy;
    const IrControl *parts = original->control;
    copy->control = arena_copy(module->arena, parts, sizeof *parts + parts->region_count * sizeof(IrRegion));
    copy->control->exits = (IrValueList){0};
    copy->control->results = copy_definitions(module, parts->results, copy);
    for (uint32_t i = 0; i < parts->region_count; i++) {
        ir_region(copy, i)->entries = (IrValueList){0};
        ir_region(copy, i)->parameters = copy_definitions(module, parts->regions[i].parameters, copy);
    }
    return copy;
}

/* Up to four are looked at without a loop, whose end would be mispredicted for every third instruction. */
static inline bool may_have_replaced_operand(const IrValue *instruction) {
    IrValue *const *operands = instruction->operands;
    uint32_t last = instruction->operand_count - 1;
    return last > 3 || ((uintptr_t)operands[0]->replacement | (uintptr_t)operands[last / 2]->replacement |
                        (uintptr_t)operands[last - last / 2]->replacement | (uintptr_t)operands[last]->replacement);
}

static inline bool resolve_operands(IrValue *instruction) {
    bool changed = false;
    if (!may_have_replaced_operand(instruction))
        return false;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        if (instruction->operands[i]->replacement) {
            instruction->operands[i] = ir_resolve(instruction->operands[i]);
            changed = true;
        }
    }
    return changed;
}

static inline bool visit_keeps(IrRewriter *rewriter, IrValue *instruction) {
    IrValue *outcome = rewriter->visit ? rewriter->visit(rewriter, instruction) : instruction;
    instruction->replacement = outcome == instruction ? NULL : outcome;
    return outcome == instruction;
}

static void forget_result_replacements(const IrValue *control) {
    ARRAY_EACH (i, control->control->results)
        control->control->results.items[i]->replacement = NULL;
}

static void rewrite_control(IrRewriter *rewriter, IrValue *control, bool copies) {
    forget_result_replacements(control);
    const IrRegion *taken = find_taken_region(control);
    if (taken)
        take_region(control, taken);
    if (visit_keeps(rewriter, control))
        start_control(rewriter, control, taken, copies);
}

static void rewrite_terminator(IrRewriter *rewriter, IrValue *terminator) {
    if (ir_is_jump(terminator))
        terminator->target = ir_resolve(terminator->target);
    if (terminator->op == IR_FALLTHROUGH && terminator->target->op == IR_BLOCK) {
        IrRewriteFrame *frame = &ARRAY_LAST(rewriter->frames);
        frame->taken++;
        frame->pending = frame->taken->first;
        bind_parameters(frame->taken, terminator->operands);
    } else if (visit_keeps(rewriter, terminator)) {
        ir_append(&rewriter->builder, terminator);
    }
}

/* Gives the instruction that is to be built, with the builder ready for it. */
static inline IrValue *take_instruction(IrRewriter *rewriter, IrValue *instruction, bool copies) {
    if (RARELY(copies)) {
        instruction = copy_instruction(rewriter->builder.module, instruction);
        rewriter->copied_count++;
    }
    instruction->replacement = NULL;
    rewriter->builder.location = instruction->location;
    rewriter->builder.flags = instruction->flags & IR_FLAG_PRECISE;
    return instruction;
}

static inline bool folds_away(IrRewriter *rewriter, IrValue *instruction) {
    if (!resolve_operands(instruction) && !rewriter->folds_everything)
        return false;
    instruction->replacement =
        ir_fold(&rewriter->builder, &(IrOperation){instruction->op, instruction->type, instruction->immediate,
                                                   instruction->operands, instruction->operand_count});
    return instruction->replacement;
}

static inline bool is_computation(const IrValue *instruction) {
    return instruction->op >= IR_CONSTRUCT && instruction->op <= IR_DETERMINANT && instruction->op != IR_PRECISE &&
           instruction->op != IR_NON_UNIFORM;
}

/* Computations whose operands stay are linked already, so they go back in as one piece. Returns what follows them. */
static inline IrValue *keep_computations(IrBuilder *builder, IrValue *first) {
    IrValue *last = NULL, *next = first;
    uint32_t clock = builder->module->clock;
    for (; next && is_computation(next) && !may_have_replaced_operand(next); next = ir_next(last)) {
        last = next;
        last->replacement = NULL;
        last->order = ++clock;
    }
    if (last) {
        builder->module->clock = clock;
        ir_link_range(builder->region, first, NULL, last);
    }
    return next;
}

/* The loop that most instructions take. It stops before a control instruction or a terminator, and after one whose
 * visit did anything to the walk or to the end of the region. Returns the first that it left. */
static inline IrValue *rewrite_plain_run(IrRewriter *rewriter, IrValue *pending, bool copies) {
    IrBuilder *builder = &rewriter->builder;
    uint32_t depth = rewriter->frames.count;
    bool keeps_computations = rewriter->ignores_computations && !copies && !rewriter->folds_everything;
    while ((pending = keeps_computations ? keep_computations(builder, pending) : pending) &&
           !ir_has_trait(pending, IR_TRAIT_CONTROL | IR_TRAIT_ENDS)) {
        IrValue *instruction = pending;
        pending = ir_next(instruction);
        instruction = take_instruction(rewriter, instruction, copies);
        if (folds_away(rewriter, instruction))
            continue;
        if (rewriter->ignores_computations && is_computation(instruction)) {
            ir_append_plain(builder, instruction);
            continue;
        }
        bool is_kept = visit_keeps(rewriter, instruction);
        if (RARELY(rewriter->frames.count != depth || !ir_is_open(builder) ||
                   ir_has_trait(instruction, IR_TRAIT_ENDS))) {
            if (is_kept)
                ir_append(builder, instruction);
            break;
        }
        if (is_kept)
            ir_append_plain(builder, instruction);
    }
    return pending;
}

static void walk(IrRewriter *rewriter, IrValue *first, bool copies) {
    push_frame(rewriter, (IrRewriteFrame){.pending = first, .copies = copies});
    for (;;) {
        uint32_t top = rewriter->frames.count - 1;
        IrRewriteFrame *frame = &rewriter->frames.items[top];
        IrValue *instruction = frame->pending;
        if (!instruction || !ir_is_open(&rewriter->builder)) {
            if (!frame->control)
                break;
            end_region(rewriter);
        } else if (!ir_has_trait(instruction, IR_TRAIT_CONTROL | IR_TRAIT_ENDS)) {
            IrValue *rest = rewrite_plain_run(rewriter, instruction, frame->copies);
            rewriter->frames.items[top].pending = rest;
        } else {
            frame->pending = ir_next(instruction);
            instruction = take_instruction(rewriter, instruction, frame->copies);
            resolve_operands(instruction);
            if (ir_has_trait(instruction, IR_TRAIT_CONTROL))
                rewrite_control(rewriter, instruction, frame->copies);
            else
                rewrite_terminator(rewriter, instruction);
        }
    }
    raise_height(rewriter, ARRAY_POP(rewriter->frames).height);
}

void ir_rewrite_copy(IrRewriter *rewriter, const IrRegion *source) {
    walk(rewriter, source->first, true);
}

void ir_rewrite_into_block(IrRewriter *rewriter, IrValue *block, const IrRegion *source, bool copies) {
    ir_region(block, 0)->first = source->first;
    start_control(rewriter, block, NULL, copies);
}

void ir_rewrite_function(IrRewriter *rewriter, IrModule *module, IrFunction *function) {
    if (function->is_imported)
        return;
    ARRAY_EACH (i, function->body.parameters)
        function->body.parameters.items[i]->replacement = NULL;
    IrValue *first = function->body.first;
    function->body.first = function->body.last = NULL;
    rewriter->builder = (IrBuilder){.module = module, .region = &function->body};
    rewriter->function = function;
    walk(rewriter, first, false);
    function->lacks = ~rewriter->builder.contents;
}

void ir_rewrite_module(IrModule *module, IrVisit *visit, void *state) {
    IrRewriter rewriter = {.visit = visit, .state = state};
    ARRAY_EACH (i, module->functions)
        ir_rewrite_function(&rewriter, module, module->functions.items[i]);
}
