/* Needs forward_arrays and unroll_loops, which leave fewer of these.
 * Establishes that a variable's array that holds handles has only constant indices, so that it can be split and
 * promoted. A load or a store through any other index becomes a switch over the elements. */
#include "ir/rewrite.h"
#include "pass/normalize/passes.h"

enum { MOST_EXPANDED_LEAVES = 1024 };

/* The step nearest to the variable that has such an index, or NULL. */
static const IrValue *find_dynamic_step(const IrValue *pointer) {
    const IrValue *found = NULL;
    for (; pointer->op == IR_ACCESS; pointer = pointer->operands[0])
        if (pointer->type->element->holds_resource && pointer->operands[1]->op != IR_CONSTANT)
            found = pointer;
    bool is_small = found && found->operands[0]->type->element->leaf_count <= MOST_EXPANDED_LEAVES;
    return pointer->op == IR_VARIABLE && is_small ? found : NULL;
}

static IrValue *with_index(IrBuilder *builder, const IrValue *pointer, const IrValue *step, uint32_t index) {
    if (pointer == step)
        return ir_access_member(builder, step->operands[0], index);
    return ir_access(builder, with_index(builder, pointer->operands[0], step, index), pointer->operands[1]);
}

/* Stores `value`, or loads if that is NULL. */
static IrValue *expand(IrBuilder *builder, IrValue *pointer, IrValue *value) {
    const IrValue *step = find_dynamic_step(pointer);
    if (!step && !value)
        return ir_load(builder, pointer);
    if (!step) {
        ir_store(builder, pointer, value);
        return NULL;
    }
    uint32_t count = step->operands[0]->type->element->count;
    IrRegion *outer = builder->region;
    IrValue *choice = ir_control(builder, IR_SWITCH, count, &step->operands[1], 1);
    for (uint32_t i = 0; i < count; i++) {
        builder->region = ir_region(choice, i);
        builder->region->is_default = i == count - 1;
        if (!builder->region->is_default)
            ARRAY_PUSH(builder->module->arena, builder->region->labels, i);
        IrValue *loaded = expand(builder, with_index(builder, pointer, step, i), value);
        ir_terminate(builder, IR_EXIT, choice, &loaded, loaded != NULL);
    }
    builder->region = outer;
    builder->contents |= CONTENT_AGGREGATE_RESULT;
    return value ? NULL : ir_add_result(builder->module, choice, pointer->type->element);
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    if (instruction->op != IR_LOAD && instruction->op != IR_STORE)
        return instruction;
    IrValue *pointer = instruction->operands[0];
    if (!find_dynamic_step(pointer))
        return instruction;
    return expand(&rewriter->builder, pointer, instruction->op == IR_STORE ? instruction->operands[1] : NULL);
}

static void run(IrModule *module, IrFunction *function) {
    ir_rewrite_function(&(IrRewriter){.visit = visit}, module, function);
    /* The pointers with run-time indices are unused now, but would still keep their arrays from being split. */
    run_pass_on_function(module, function, &remove_dead_code);
}

const Pass expand_handle_arrays = {"expand_handle_arrays", .run_on_function = run, .needs = CONTENT_HANDLE_VARIABLE};
