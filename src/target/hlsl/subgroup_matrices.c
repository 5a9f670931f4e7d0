/* Needs printer_prepare.
 * Establishes that nothing which holds a subgroup matrix, at any depth, is left to start as zero or is a ZERO: HLSL has
 * no such value. Variables get an initializer, and an unreachable end returns one, in which each matrix is a splat. */
#include "ir/rewrite.h"
#include "ir/walk.h"
#include "target/hlsl/passes.h"

static bool lacks_value(const IrValue *value) {
    return value->type->holds_subgroup_matrix && !ir_is_local(value);
}

/* `constant` may be NULL, which stands for zero. */
static IrValue *build_value(IrBuilder *builder, const IrType *type, IrValue *constant) {
    IrModule *module = builder->module;
    if (!type->holds_subgroup_matrix)
        return constant ? constant : ir_zero(module, type);
    if (type->kind == IR_TYPE_SUBGROUP_MATRIX)
        return IR_BUILD(builder, IR_SUBGROUP_MATRIX_SPLAT, type, 0, ir_zero(module, type->element));
    bool has_members = constant && constant->op == IR_CONSTANT;
    IrValue **members = NEW_ARRAY(&module->context->scratch, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        bool repeats = i && type->kind == IR_TYPE_ARRAY && !has_members;
        members[i] = repeats
                         ? members[0]
                         : build_value(builder, ir_type_member(type, i), has_members ? constant->operands[i] : NULL);
    }
    return ir_construct(builder, type, members);
}

typedef enum FirstUse { USE_NONE, USE_INITIALIZES, USE_OTHER } FirstUse;

/* A variable's note is its FirstUse. */
static void find_first_uses(void *state, IrValue *instruction) {
    (void)state;
    instruction->note = USE_NONE;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i]->op == IR_VARIABLE && instruction->operands[i]->note == USE_NONE)
            instruction->operands[i]->note = instruction->op == IR_STORE ? USE_INITIALIZES : USE_OTHER;
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    IrBuilder *builder = &rewriter->builder;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (lacks_value(instruction->operands[i]))
            instruction->operands[i] = build_value(builder, instruction->operands[i]->type, instruction->operands[i]);
    if (instruction->op != IR_VARIABLE || !instruction->type->element->holds_subgroup_matrix ||
        instruction->note == USE_INITIALIZES)
        return instruction;
    IrValue *zero = build_value(builder, instruction->type->element, NULL);
    IrValue *variable = ir_variable(builder, zero->type, instruction->name);
    ir_store(builder, variable, zero);
    return variable;
}

/* A rewrite would drop what follows a branch that nothing leaves, so this comes after the last. */
static void return_at_unreachable_ends(IrModule *module, const IrType *result, IrRegion *region) {
    IrValue *previous = NULL, *end = region->last;
    for (IrValue *instruction = region->first; instruction != end; instruction = instruction->next) {
        for (uint32_t i = 0; i < ir_region_count(instruction); i++)
            return_at_unreachable_ends(module, result, ir_region(instruction, i));
        previous = instruction;
    }
    if (end->op != IR_UNREACHABLE)
        return;
    *(previous ? &previous->next : &region->first) = NULL;
    region->last = previous;
    IrBuilder builder = {.module = module, .region = region, .location = end->location};
    IrValue *zero = build_value(&builder, result, NULL);
    ir_terminate(&builder, IR_RETURN, NULL, &zero, 1);
}

static void initialize_globals(IrModule *module, IrFunction *function) {
    IrRegion start = {0};
    IrBuilder builder = {.module = module, .region = &start, .location = function->location};
    ARRAY_EACH (i, module->globals) {
        const IrGlobal *global = module->globals.items[i];
        if (global->field.type->holds_subgroup_matrix)
            ir_store(&builder, global->pointer, build_value(&builder, global->field.type, global->initializer));
    }
    if (!start.first)
        return;
    start.last->next = function->body.first;
    function->body.first = start.first;
}

static void run(IrModule *module, const Options *options) {
    (void)options;
    if (!module->has_subgroup_matrices)
        return;
    ARRAY_EACH (i, module->entry_points)
        initialize_globals(module, module->entry_points.items[i]->function);
    ARRAY_EACH (i, module->globals) {
        IrGlobal *global = module->globals.items[i];
        if (global->field.type->holds_subgroup_matrix) {
            global->space = SPACE_PRIVATE;
            global->initializer = NULL;
        }
    }
    ARRAY_EACH (i, module->functions)
        ir_walk(&module->functions.items[i]->body, find_first_uses, NULL);
    ir_rewrite_module(module, visit, NULL);
    ARRAY_EACH (i, module->functions) {
        IrFunction *function = module->functions.items[i];
        if (function->result->holds_subgroup_matrix)
            return_at_unreachable_ends(module, function->result, &function->body);
    }
}

const Pass hlsl_initialize_subgroup_matrices = {"hlsl_initialize_subgroup_matrices", .run = run};
