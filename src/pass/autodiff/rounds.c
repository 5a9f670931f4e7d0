/* How often a loop runs, which gives its tapes their length. */
#include "ir/walk.h"
#include "pass/autodiff/transposer.h"

enum { MOST_COUNTED_ROUNDS = 1 << 20 };

Induction find_induction(const IrValue *loop, uint32_t parameter) {
    const IrRegion *continuing = ir_region(loop, IR_CONTINUING);
    if (continuing->last->op != IR_REPEAT)
        return (Induction){0};
    IrValue *next = continuing->last->operands[parameter];
    ARRAY_EACH (i, continuing->parameters)
        if (next == continuing->parameters.items[i])
            next = ir_agreed_operand(continuing->entries, i, UINT32_MAX);
    if (!next || (next->op != IR_ADD && next->op != IR_SUBTRACT) || next->type->kind != IR_TYPE_SCALAR ||
        next->operands[0] != ir_region(loop, IR_BODY)->parameters.items[parameter] ||
        next->operands[1]->op != IR_CONSTANT)
        return (Induction){0};
    return (Induction){loop->operands[parameter], next};
}

/* Runs the counter until the comparison gives `leaves`. Returns 0 if it does not. */
static uint32_t simulate(Induction induction, const IrValue *comparison, uint32_t side, bool leaves) {
    const IrValue *next = induction.next;
    ScalarKind kind = next->type->scalar;
    Number counter = induction.start->number, stepped, outcome, compared[2];
    compared[!side] = comparison->operands[!side]->number;
    for (uint32_t round = 1; round <= MOST_COUNTED_ROUNDS; round++, counter = stepped) {
        if (!number_apply(ir_op_info[next->op].folding, kind, counter, next->operands[1]->number, &stepped))
            break;
        compared[side] = comparison->operands[side] == next ? stepped : counter;
        if (!number_apply(ir_op_info[comparison->op].folding, kind, compared[0], compared[1], &outcome))
            break;
        if (outcome == leaves)
            return round;
    }
    return 0;
}

/* In which round the condition first is `leaves`, or 0 if that is not known. */
static uint32_t count_by_condition(const IrValue *loop, const IrValue *condition, bool leaves) {
    if (condition->op == IR_NOT)
        return count_by_condition(loop, condition->operands[0], !leaves);
    if (condition->op < IR_EQUAL || condition->op > IR_GREATER_EQUAL)
        return 0;
    uint32_t side = condition->operands[0]->op == IR_CONSTANT;
    if (condition->operands[!side]->op != IR_CONSTANT)
        return 0;
    IrValueList parameters = ir_region(loop, IR_BODY)->parameters;
    ARRAY_EACH (i, parameters) {
        Induction induction = find_induction(loop, i);
        if (induction.next && induction.start->op == IR_CONSTANT &&
            (condition->operands[side] == parameters.items[i] || condition->operands[side] == induction.next))
            return simulate(induction, condition, side, leaves);
    }
    return 0;
}

static void find_continue(void *state, IrValue *instruction) {
    const IrValue **loop = state;
    if (instruction->op == IR_CONTINUE && instruction->target == *loop)
        *loop = NULL;
}

/* By the first test that every round meets. */
static uint32_t count_by_test(const IrValue *loop) {
    const IrValue *unskipped = loop;
    IR_EACH (instruction, ir_region(loop, IR_BODY)) {
        for (uint32_t i = 0; i < ir_region_count(instruction); i++) {
            const IrRegion *arm = ir_region(instruction, i);
            bool leaves = instruction->op == IR_IF && arm->first->op == IR_EXIT && arm->first->target == loop;
            uint32_t count = leaves ? count_by_condition(loop, instruction->operands[0], i == IR_THEN) : 0;
            if (count)
                return count;
            ir_walk(arm, find_continue, (void *)&unskipped);
        }
        if (!unskipped)
            break;
    }
    return 0;
}

Rounds count_rounds(const IrValue *loop, bool has_jump_past) {
    uint32_t counted = count_by_test(loop), stated = loop->control->most_iterations;
    bool is_exact = counted && !has_jump_past && loop->control->exits.count == 1;
    if (stated && !is_exact && (!counted || stated < counted - 1))
        return (Rounds){.most = stated + (stated < UINT32_MAX)};
    return (Rounds){.most = counted, .is_proven = true, .is_exact = is_exact};
}
