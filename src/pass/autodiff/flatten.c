/* Makes one function of a derivative's primal and its callees. Then each effect happens once, however the calls nest,
 * and no later step needs to look into another function. */
#include "analysis/memory.h"
#include "base/limits.h"
#include "ir/rewrite.h"
#include "pass/autodiff/autodiff.h"
#include "pass/normalize/passes.h"

typedef enum Treatment {
    TREAT_DETACHED,
    TREAT_OPAQUE, /* Derivatives still reach the call, so that it can be refused if they matter. */
    TREAT_INLINED,
    TREAT_DERIVED
} Treatment;

typedef struct Flattener {
    Differentiator *differentiator;
    IrDirection direction;
    IrValueList blocks; /* That stand for the calls being inlined. */
    bool has_sealed_type;
} Flattener;

static IrValue *detach(IrBuilder *builder, IrValue *value) {
    if (value->op == IR_DETACH || ir_is_constant(value) || !ir_differential_type(builder->module, value->type))
        return value;
    return ir_unary(builder, IR_DETACH, value);
}

/* Whether the pointer leads through a member that has no differential. */
static bool drops_derivative(const IrModule *module, const IrValue *pointer) {
    for (; pointer->op == IR_ACCESS; pointer = pointer->operands[0]) {
        const IrType *whole = pointer->operands[0]->type->element;
        if (whole->kind == IR_TYPE_STRUCT &&
            differential_member(module, whole, (uint32_t)pointer->operands[1]->number) == IR_UNSTATED)
            return true;
    }
    return false;
}

/* Whether its differential is more than those of its members, so that taking a value apart would lose some. */
static bool is_sealed(const IrModule *module, const IrType *type) {
    const IrDifferential *differential = ir_find_differential(module, ir_type_without_arrays(type));
    if (!differential)
        return false;
    uint32_t mapped_count = 0;
    for (uint32_t i = 0; i < differential->primal->count; i++) {
        if (differential->members[i] == IR_UNSTATED)
            continue;
        if (is_sealed(module, differential->primal->fields[i].type))
            return true;
        mapped_count++;
    }
    return differential->type->kind != IR_TYPE_STRUCT || mapped_count < differential->type->count;
}

/* A callee that runs again in the backward pass keeps no values until then, which matters most for its loops. */
static bool is_worth_recomputing(const Flattener *flattener, const IrValue *call, const IrDerivatives *derivatives) {
    if (flattener->direction != DIRECTION_BACKWARD || !flattener->blocks.count)
        return false;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        IrValue *argument = call->operands[i];
        if (argument->type->kind == IR_TYPE_POINTER && !(pointer_variable(argument) && can_copy(argument->type)))
            return false;
    }
    const Summary *summary = summarize(flattener->differentiator, call->callee);
    if (summary->has_effects || summary->has_substitute || derivatives->flags & DERIVATIVES_CHECKPOINT)
        return false;
    return derivatives->flags & DERIVATIVES_RECOMPUTE || (summary->has_loop && !summary->reads_state);
}

static Treatment choose_treatment(const Flattener *flattener, IrValue *call) {
    const IrModule *module = flattener->differentiator->module;
    if (call->flags & IR_FLAG_DETACHED)
        return call->flags & FLAG_UNSTATED_DETACHMENT ? TREAT_OPAQUE : TREAT_DETACHED;
    const IrDerivatives *derivatives = ir_find_derivatives(module, call->callee);
    if (!derivatives)
        return call->callee->is_imported ? TREAT_OPAQUE : TREAT_INLINED;
    if (derivatives->custom[flattener->direction])
        return TREAT_DERIVED;
    if (derivatives->substitute) {
        call->callee = derivatives->substitute;
        return choose_treatment(flattener, call);
    }
    if (derivatives->primal && derivatives->direction == DIRECTION_BACKWARD)
        report_fatal(module->context, call->location, "a call of a backward derivative cannot be differentiated");
    if (derivatives->flags & DERIVATIVES_CONSTANT)
        return TREAT_DETACHED;
    if (derivatives->flags & DERIVATIVES_OPAQUE || call->callee->is_imported)
        return TREAT_OPAQUE;
    return is_worth_recomputing(flattener, call, derivatives) ? TREAT_DERIVED : TREAT_INLINED;
}

/* An argument on its way into a call. */
typedef struct Argument {
    IrValue *place; /* That its temporary is copied back to, or NULL. */
    bool is_differentiable;
} Argument;

/* A temporary is where derivatives are cut, and it leaves the original free to become a value. */
static bool needs_temporary(const IrModule *module, IrValue *pointer, Treatment treatment, bool is_differentiable,
                            bool is_written) {
    if (!can_copy(pointer->type))
        return false;
    if (!pointer_variable(pointer))
        return treatment == TREAT_DERIVED && is_differentiable;
    if (treatment == TREAT_INLINED)
        return !is_differentiable || (is_written && drops_derivative(module, pointer));
    return treatment == TREAT_DERIVED || is_written || !pointer->type->element->holds_array;
}

static Argument pass_argument(IrRewriter *rewriter, IrValue *call, uint32_t index, Treatment treatment) {
    const Flattener *flattener = rewriter->state;
    IrBuilder *builder = &rewriter->builder;
    const IrDerivatives *derivatives = ir_find_derivatives(builder->module, call->callee);
    unsigned passing = derivatives ? derivatives->parameters[index] : PASSING_IN | PASSING_DIFFERENTIAL;
    Argument argument = {.is_differentiable = treatment != TREAT_DETACHED && passing & PASSING_DIFFERENTIAL};
    IrValue *value = call->operands[index];
    if (value->type->kind != IR_TYPE_POINTER) {
        if (treatment != TREAT_DETACHED && !argument.is_differentiable)
            call->operands[index] = detach(builder, value);
        return argument;
    }
    bool is_written = summarize(flattener->differentiator, call->callee)->writes[index] ||
                      (treatment == TREAT_DERIVED && passing & PASSING_OUT);
    if ((treatment == TREAT_INLINED && !ir_differential_type(builder->module, value->type)) ||
        !needs_temporary(builder->module, value, treatment, argument.is_differentiable, is_written))
        return argument;
    call->operands[index] = ir_variable(builder, value->type->element, NULL);
    IrValue *content = ir_load(builder, value);
    ir_store(builder, call->operands[index],
             argument.is_differentiable && passing & PASSING_IN ? content : detach(builder, content));
    argument.place = is_written ? value : NULL;
    return argument;
}

static IrValue *inline_call(IrRewriter *rewriter, const IrValue *call) {
    Flattener *flattener = rewriter->state;
    IrBuilder *builder = &rewriter->builder;
    IrModule *module = builder->module;
    /* All functions count together, because each derivative of a derivative is several times larger. */
    if (module->value_count > 2 * LIMIT_EXPANSION || flattener->blocks.count > LIMIT_NESTING)
        report_fatal(module->context, call->location,
                     "differentiating takes more than %d instructions, or calls nested more than %d deep",
                     2 * LIMIT_EXPANSION, LIMIT_NESTING);
    const IrRegion *body = &call->callee->body;
    ARRAY_EACH (i, body->parameters)
        body->parameters.items[i]->replacement = call->operands[i];
    IrRegion *outer = builder->region;
    IrValue *block = ir_open_control(builder, IR_BLOCK, 1, NULL, 0);
    IrValue *result = call->type->kind == IR_TYPE_VOID ? NULL : ir_add_result(module, block, call->type);
    ARRAY_PUSH(flattener->differentiator->arena, flattener->blocks, block);
    builder->region = ir_region(block, 0);
    ir_rewrite_copy(rewriter, body);
    flattener->blocks.count--;
    builder->region = outer;
    builder->location = call->location;
    ir_close_control(builder, block);
    return result ? ir_resolve(result) : NULL;
}

static IrValue *flatten_call(IrRewriter *rewriter, IrValue *call) {
    const Flattener *flattener = rewriter->state;
    IrBuilder *builder = &rewriter->builder;
    Treatment treatment = choose_treatment(flattener, call);
    Argument *arguments = NEW_ARRAY(flattener->differentiator->arena, Argument, call->operand_count);
    for (uint32_t i = 0; i < call->operand_count; i++)
        arguments[i] = pass_argument(rewriter, call, i, treatment);
    IrValue *result =
        treatment == TREAT_INLINED ? inline_call(rewriter, call) : ir_call(builder, call->callee, call->operands);
    if (treatment == TREAT_DETACHED || treatment == TREAT_OPAQUE)
        result->flags |= IR_FLAG_DETACHED | (treatment == TREAT_OPAQUE ? FLAG_UNSTATED_DETACHMENT : 0);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        if (!arguments[i].place)
            continue;
        IrValue *content = ir_load(builder, call->operands[i]);
        bool flows = arguments[i].is_differentiable && !drops_derivative(builder->module, arguments[i].place);
        ir_store(builder, arguments[i].place, flows ? content : detach(builder, content));
    }
    const IrDerivatives *derivatives = ir_find_derivatives(builder->module, call->callee);
    return result && derivatives && !derivatives->has_differential_result ? detach(builder, result) : result;
}

/* What goes into a member without a differential is detached now, because splitting will forget the member. */
static void detach_member(IrBuilder *builder, IrValue *instruction, uint32_t operand, uint32_t member) {
    if (differential_member(builder->module, instruction->type, member) == IR_UNSTATED)
        instruction->operands[operand] = detach(builder, instruction->operands[operand]);
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    Flattener *flattener = rewriter->state;
    IrBuilder *builder = &rewriter->builder;
    if (instruction->op == IR_CALL)
        return flatten_call(rewriter, instruction);
    if (instruction->op == IR_RETURN && flattener->blocks.count) {
        instruction->op = IR_EXIT;
        instruction->target = ARRAY_LAST(flattener->blocks);
    } else if (instruction->op == IR_STORE && drops_derivative(builder->module, instruction->operands[0])) {
        instruction->operands[1] = detach(builder, instruction->operands[1]);
    } else if (instruction->op == IR_INSERT) {
        detach_member(builder, instruction, 1, (uint32_t)instruction->immediate);
    } else if (instruction->op == IR_CONSTRUCT) {
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            detach_member(builder, instruction, i, i);
    }
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        flattener->has_sealed_type |= is_sealed(builder->module, without_pointer(instruction->operands[i]->type));
    return instruction;
}

void flatten(Differentiator *differentiator, IrFunction *function, IrDirection direction) {
    /* The second round of unrolling finds the trip counts that the first took out of arrays. */
    static const Pass *const simplify[] = {&split_aggregates, &promote_variables, &unroll_loops,
                                           &split_aggregates, &promote_variables, &unroll_loops,
                                           &split_aggregates, &promote_variables, &remove_dead_code};
    Flattener flattener = {.differentiator = differentiator, .direction = direction};
    ir_rewrite_function(&(IrRewriter){.visit = visit, .state = &flattener}, differentiator->module, function);
    for (size_t i = 0; i < COUNT_OF(simplify); i++)
        if (simplify[i] != &split_aggregates || !flattener.has_sealed_type)
            run_pass_on_function(differentiator->module, function, simplify[i]);
}
