/* Needs promote_variables, so that counters are parameters.
 * Establishes that a loop with IR_FLAG_UNROLL is left only if its trip count is not known.
 *
 * The loop is copied one iteration after another, until a copy cannot reach the next. The copies go in a block that
 * stands for the loop, and each body in a block of its own that a CONTINUE leaves. If the copies show no sign of
 * ending they are thrown away. */
#include "base/limits.h"
#include "ir/rewrite.h"
#include "ir/walk.h"
#include "pass/normalize/passes.h"

/* A test such as `i < 4 && found` folds only when it fails, so such loops are tried for a while. */
enum { MOST_HOPEFUL_ITERATIONS = 64, MOST_HOPEFUL_COPIES = 1 << 16 };

/* The note of a block that stands for a loop is the index of one of these. */
typedef struct Unrolling {
    IrValue *loop, *block, *iteration;
    uint32_t exit_count; /* In the original. */
    uint32_t iteration_count;
    uint32_t earlier_copies; /* Made before the first iteration. */
    uint32_t earlier_exits;  /* Made before this one. */
    bool has_compound_test;
} Unrolling;

typedef struct Unroller {
    Array(Unrolling *) unrollings;
    uint32_t wasted_copies; /* They do not count towards the limit. */
} Unroller;

static bool leaves_loop(const Unrolling *unrolling, const IrValue *instruction) {
    return instruction->op == IR_EXIT && ir_resolve(instruction->target) == unrolling->block;
}

static void find_exits(void *state, IrValue *instruction) {
    Unrolling *unrolling = state;
    unrolling->exit_count += leaves_loop(unrolling, instruction);
    if (instruction->op != IR_IF)
        return;
    const IrValue *test = instruction->operands[0];
    test = test->op == IR_NOT ? test->operands[0] : test;
    if (test->op == IR_AND || test->op == IR_OR || test->op == IR_RESULT)
        unrolling->has_compound_test |= leaves_loop(unrolling, ir_region(instruction, IR_THEN)->last) ||
                                        leaves_loop(unrolling, ir_region(instruction, IR_ELSE)->last);
}

static void bind_parameters(const IrValue *loop, IrValue *const *values) {
    IrValueList parameters = ir_region(loop, IR_BODY)->parameters;
    ARRAY_EACH (i, parameters)
        parameters.items[i]->replacement = values[i];
}

static void copy_iteration(IrRewriter *rewriter, Unrolling *unrolling) {
    IrBuilder *builder = &rewriter->builder;
    const IrRegion *continuing = ir_region(unrolling->loop, IR_CONTINUING);
    IrValue *iteration = unrolling->iteration = ir_open_control(builder, IR_BLOCK, 1, NULL, 0);
    ARRAY_EACH (i, continuing->parameters) {
        IrValue *parameter = continuing->parameters.items[i];
        parameter->replacement = ir_add_result(builder->module, iteration, parameter->type);
    }
    builder->region = ir_region(iteration, 0);
    ir_rewrite_copy(rewriter, ir_region(unrolling->loop, IR_BODY));
    builder->region = ir_region(unrolling->block, 0);
    ir_close_control(builder, iteration);
    ir_rewrite_copy(rewriter, continuing);
}

/* Whether the iteration so far has kept every exit of the loop, with no reason to expect better of a later one. */
static bool is_hopeless(const IrRewriter *rewriter, const Unrolling *unrolling) {
    const Unroller *unroller = rewriter->state;
    if (unrolling->block->control->exits.count - unrolling->earlier_exits < unrolling->exit_count)
        return false;
    return (unrolling->exit_count && !unrolling->has_compound_test) ||
           unrolling->iteration_count >= MOST_HOPEFUL_ITERATIONS ||
           unroller->wasted_copies + rewriter->copied_count - unrolling->earlier_copies >= MOST_HOPEFUL_COPIES;
}

/* Returns whether the copies came to an end. */
static bool copy_iterations(IrRewriter *rewriter, Unrolling *unrolling) {
    const IrValueList *exits = &unrolling->block->control->exits;
    while (unrolling->iteration_count <= LIMIT_UNROLL_COUNT && rewriter->copied_count <= LIMIT_EXPANSION) {
        unrolling->earlier_exits = exits->count;
        copy_iteration(rewriter, unrolling);
        if (!ir_is_open(&rewriter->builder))
            return true;
        if (is_hopeless(rewriter, unrolling))
            return false;
        unrolling->iteration_count++;
    }
    if (!exits->count)
        report_fatal(rewriter->builder.module->context, unrolling->loop->location,
                     "unrolling this loop takes more than %d iterations or %d instructions", LIMIT_UNROLL_COUNT,
                     LIMIT_EXPANSION);
    return false;
}

static IrValue *unroll(IrRewriter *rewriter, IrValue *loop) {
    Unroller *unroller = rewriter->state;
    IrBuilder *builder = &rewriter->builder;
    IrRegion *outer = builder->region;
    Unrolling unrolling = {.loop = loop, .block = ir_open_control(builder, IR_BLOCK, 1, NULL, 0)};
    unrolling.earlier_copies = rewriter->copied_count;
    IrValueList results = loop->control->results;
    ARRAY_EACH (i, results)
        ir_add_result(builder->module, unrolling.block, results.items[i]->type);
    loop->replacement = unrolling.block;
    unrolling.block->note = unroller->unrollings.count;
    ARRAY_PUSH(&builder->module->context->scratch, unroller->unrollings, &unrolling);
    ir_walk(ir_region(loop, IR_BODY), find_exits, &unrolling);
    bind_parameters(loop, loop->operands);
    builder->region = ir_region(unrolling.block, 0);
    bool has_ended = copy_iterations(rewriter, &unrolling);
    builder->region = outer;
    unroller->unrollings.count--;
    if (!has_ended) {
        unroller->wasted_copies += rewriter->copied_count - unrolling.earlier_copies;
        rewriter->copied_count = unrolling.earlier_copies;
        return loop;
    }
    ir_close_control(builder, unrolling.block);
    ARRAY_EACH (i, results)
        results.items[i]->replacement = unrolling.block->control->results.items[i];
    return NULL;
}

/* Trying loops within copies that will be thrown away would take time exponential in their depth. */
static bool is_worth_trying(const IrRewriter *rewriter) {
    const Unroller *unroller = rewriter->state;
    return unroller->wasted_copies <= LIMIT_EXPANSION &&
           !(unroller->unrollings.count && is_hopeless(rewriter, ARRAY_LAST(unroller->unrollings)));
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    const Unroller *unroller = rewriter->state;
    if (instruction->op == IR_LOOP && instruction->flags & IR_FLAG_UNROLL && is_worth_trying(rewriter))
        return unroll(rewriter, instruction);
    if ((instruction->op != IR_CONTINUE && instruction->op != IR_REPEAT) || instruction->target->op == IR_LOOP)
        return instruction;
    const Unrolling *unrolling = unroller->unrollings.items[instruction->target->note];
    if (instruction->op == IR_REPEAT) {
        bind_parameters(unrolling->loop, instruction->operands);
        return NULL;
    }
    instruction->op = IR_EXIT;
    instruction->target = unrolling->iteration;
    return instruction;
}

static void run(IrModule *module, IrFunction *function) {
    Unroller unroller = {0};
    ir_rewrite_function(&(IrRewriter){.visit = visit, .state = &unroller, .ignores_computations = true}, module,
                        function);
}

const Pass unroll_loops = {"unroll_loops", .run_on_function = run, .needs = CONTENT_UNROLL};
