/* Needs remove_dead_code, since dead instructions count against an arm.
 * Establishes that an if whose arms are short and harmless is both arms and a select for each result. */
#include "analysis/memory.h"
#include "ir/rewrite.h"
#include "pass/opt/passes.h"

enum { MOST_INSTRUCTIONS = 6, MOST_FLATTENED_INSTRUCTIONS = 32 /* Where the source asks for it. */ };

/* Whether a load there is in bounds, and gives the same, whichever way the branch goes. */
static bool is_always_readable(IrValue *pointer) {
    for (; pointer->op == IR_ACCESS; pointer = pointer->operands[0])
        if (pointer->operands[1]->op != IR_CONSTANT ||
            pointer->operands[1]->number >= pointer->operands[0]->type->element->count)
            return false;
    if (pointer->op == IR_BUFFER_POINTER) {
        const IrValue *buffer = pointer->operands[0];
        return buffer->type->resource.kind == RESOURCE_CONSTANT_BUFFER && buffer->op == IR_LOAD &&
               buffer->operands[0]->op == IR_GLOBAL;
    }
    return pointer->op == IR_GLOBAL && pointer_is_read_only(pointer);
}

static bool is_harmless(const IrValue *instruction) {
    switch (instruction->op) {
    case IR_ACCESS:
    case IR_BUFFER_POINTER: return true;
    case IR_LOAD: return is_always_readable(instruction->operands[0]);
    case IR_DIVIDE:
    case IR_REMAINDER: return scalar_is_float(instruction->type->scalar);
    case IR_EXTRACT_DYNAMIC:
    case IR_INSERT_DYNAMIC: return false;
    default: return instruction->op >= IR_CONSTRUCT && instruction->op <= IR_DETERMINANT;
    }
}

static bool is_free(const IrValue *instruction) {
    return instruction->type->kind == IR_TYPE_POINTER || instruction->type->kind == IR_TYPE_RESOURCE;
}

static bool can_flatten(const IrValue *branch) {
    if (branch->op != IR_IF || branch->flags & IR_FLAG_KEEP_BRANCH)
        return false;
    ARRAY_EACH (i, branch->control->results) {
        IrTypeKind kind = branch->control->results.items[i]->type->kind;
        if (kind != IR_TYPE_SCALAR && kind != IR_TYPE_VECTOR)
            return false;
    }
    uint32_t budget = branch->flags & IR_FLAG_FLATTEN ? MOST_FLATTENED_INSTRUCTIONS : MOST_INSTRUCTIONS;
    for (uint32_t i = IR_THEN; i <= IR_ELSE; i++) {
        const IrRegion *arm = ir_region(branch, i);
        if (arm->last->op != IR_EXIT || arm->last->target != branch)
            return false;
        for (const IrValue *instruction = arm->first; instruction != arm->last; instruction = instruction->next)
            if (!is_harmless(instruction) || (!is_free(instruction) && !budget--))
                return false;
    }
    return true;
}

/* Returns the values that the arm gives. */
static IrValue **hoist(IrBuilder *builder, const IrRegion *arm) {
    for (IrValue *instruction = arm->first, *next; instruction != arm->last; instruction = next) {
        next = instruction->next;
        ir_append(builder, instruction);
    }
    return arm->last->operands;
}

static void finish(IrRewriter *rewriter, IrValue *control) {
    IrBuilder *builder = &rewriter->builder;
    if (!can_flatten(control)) {
        ir_close_control(builder, control);
        return;
    }
    IrValue **if_true = hoist(builder, ir_region(control, IR_THEN));
    IrValue **if_false = hoist(builder, ir_region(control, IR_ELSE));
    ARRAY_EACH (i, control->control->results)
        control->control->results.items[i]->replacement =
            ir_select(builder, control->operands[0], if_true[i], if_false[i]);
}

static void run(IrModule *module, IrFunction *function) {
    ir_rewrite_function(&(IrRewriter){.finish = finish, .ignores_computations = true}, module, function);
}

const Pass flatten_branches = {"flatten_branches", .run_on_function = run, .needs = CONTENT_IF};
