/* Needs the edges that the last pass found.
 * Establishes that a block whose few exits all end the arms of ifs, as early returns usually do, is plain nested ifs:
 * what follows such an if moves into the arm that does not leave. */
#include "ir/rewrite.h"
#include "pass/opt/passes.h"

enum { MOST_EXITS = 4, DEEPEST_SEARCH = 4 };

/* The arm that goes on to what follows the if, where its end is the only way there. */
static IrRegion *find_open_arm(const IrValue *branch) {
    IrValueList exits = branch->control->exits;
    for (uint32_t i = IR_THEN; exits.count == 1 && i <= IR_ELSE; i++)
        if (ir_region(branch, i)->last == exits.items[0])
            return ir_region(branch, i);
    return NULL;
}

static uint32_t count_from(const IrValue *block, const IrValue *first, uint32_t depth);

/* The exits from the block that the instruction can take over. */
static uint32_t count_in(const IrValue *block, const IrValue *instruction, uint32_t depth) {
    if (instruction->op != IR_IF || depth == DEEPEST_SEARCH)
        return 0;
    const IrRegion *open_arm = find_open_arm(instruction);
    uint32_t count = 0;
    for (uint32_t i = IR_THEN; (open_arm || !instruction->control->exits.count) && i <= IR_ELSE; i++)
        if (ir_region(instruction, i) != open_arm)
            count += count_from(block, ir_region(instruction, i)->first, depth + 1);
    return count;
}

static uint32_t count_from(const IrValue *block, const IrValue *first, uint32_t depth) {
    uint32_t count = 0;
    LIST_EACH (const IrValue, instruction, first) {
        /* Such a terminator cannot move to another region, so the count must not come out right. */
        if (instruction->op == IR_FALLTHROUGH)
            return MOST_EXITS + 1;
        count += (instruction->op == IR_EXIT && instruction->target == block) + count_in(block, instruction, depth);
    }
    return count;
}

/* Puts what follows the if in place of the exit that ends the arm. */
static void move_rest(IrValue *branch, IrRegion *arm) {
    IrValue **link = &arm->first;
    while (*link != arm->last)
        link = &(*link)->next;
    ARRAY_EACH (i, branch->control->results)
        branch->control->results.items[i]->replacement = arm->last->operands[i];
    *link = branch->next;
}

/* Makes the exits from `block` that count_from finds into one exit from `owner`, the last of these instructions. */
static void nest(IrModule *module, IrValue *block, IrValue *owner, IrValue *instruction, uint32_t depth) {
    while (instruction->next && !count_in(block, instruction, depth))
        instruction = instruction->next;
    if (!instruction->next) {
        if (instruction->op == IR_EXIT && instruction->target == block)
            instruction->target = owner;
        return;
    }
    IrRegion *open_arm = find_open_arm(instruction);
    for (uint32_t i = IR_THEN; i <= IR_ELSE; i++) {
        IrRegion *arm = ir_region(instruction, i);
        if (arm == open_arm)
            move_rest(instruction, arm);
        nest(module, block, instruction, arm == open_arm ? instruction->next : arm->first, depth + (arm != open_arm));
    }
    IrValueList results = block->control->results;
    IrValue *exit = instruction->next = ir_value_create(module, IR_EXIT, ir_type_void(module), results.count);
    exit->target = owner;
    instruction->control->results = (IrValueList){0};
    ARRAY_EACH (i, results)
        exit->operands[i] = ir_add_result(module, instruction, results.items[i]->type);
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    if (instruction->op != IR_BLOCK)
        return instruction;
    IrValue *first = ir_region(instruction, 0)->first;
    uint32_t exit_count = instruction->control->exits.count;
    if (exit_count <= MOST_EXITS && count_from(instruction, first, 0) == exit_count)
        nest(rewriter->builder.module, instruction, instruction, first, 0);
    return instruction;
}

static void run(IrModule *module, IrFunction *function) {
    ir_rewrite_function(&(IrRewriter){.visit = visit, .ignores_computations = true}, module, function);
}

const Pass nest_exits = {"nest_exits", .run_on_function = run, .needs = CONTENT_BLOCK};
