/* Needs nothing.
 * Establishes that there is no FALLTHROUGH. Cases that run into each other become one case, in which each but the last
 * is an IF on whether the switch entered there or earlier. No code is copied, so lanes meet where they did. */
#include "ir/rewrite.h"
#include "ir/walk.h"
#include "target/wgsl/passes.h"

static IrValue *or_matches(IrBuilder *builder, IrValue *truth, IrValue *selector, const IrRegion *region) {
    ScalarKind scalar = selector->type->scalar;
    ARRAY_EACH (i, region->labels) {
        IrValue *label = ir_constant(builder->module, scalar, number_from_bits(scalar, region->labels.items[i]));
        truth = ir_binary(builder, IR_OR, truth, ir_compare(builder, IR_EQUAL, selector, label));
    }
    return truth;
}

static void pass_values(const IrRegion *region, IrValueList values) {
    ARRAY_EACH (i, values)
        region->parameters.items[i]->replacement = values.items[i];
}

/* Returns the values for the next case. */
static IrValueList guard(IrBuilder *builder, IrValue *is_entered, const IrRegion *source, IrValueList values) {
    IrRegion *outer = builder->region;
    IrValue *branch = ir_control(builder, IR_IF, 2, &is_entered, 1);
    *ir_region(branch, IR_THEN) = (IrRegion){.first = source->first, .last = source->last};
    source->last->op = IR_EXIT;
    source->last->target = branch;
    builder->region = ir_region(branch, IR_ELSE);
    ir_terminate(builder, IR_EXIT, branch, values.items, values.count);
    builder->region = outer;
    ARRAY_EACH (i, values)
        ir_add_result(builder->module, branch, values.items[i]->type);
    return branch->control->results;
}

static IrRegion join_cases(IrModule *module, const IrValue *control, const IrRegion *first, const IrRegion *last) {
    IrRegion joined = {0};
    IrBuilder builder = {.module = module, .region = &joined, .location = control->location};
    IrValue *selector = control->operands[0], *never = ir_constant(module, SCALAR_BOOL, false), *is_entered = never;
    ARRAY_EACH (i, first->parameters)
        ir_add_parameter(module, &joined, first->parameters.items[i]->type);
    IrValueList values = joined.parameters;
    for (const IrRegion *region = first;; region++) {
        ARRAY_EACH (i, region->labels)
            ARRAY_PUSH(module->arena, joined.labels, region->labels.items[i]);
        joined.is_default |= region->is_default;
        pass_values(region, values);
        if (region == last)
            break;
        if (region->is_default) {
            IrValue *is_later = never;
            for (const IrRegion *later = region + 1; later <= last; later++)
                is_later = or_matches(&builder, is_later, selector, later);
            is_entered = ir_unary(&builder, IR_NOT, is_later);
        } else {
            is_entered = or_matches(&builder, is_entered, selector, region);
        }
        values = guard(&builder, is_entered, region, values);
    }
    *(joined.last ? &joined.last->next : &joined.first) = last->first;
    joined.last = last->last;
    return joined;
}

typedef struct Joiner {
    IrModule *module;
    bool has_joined;
} Joiner;

static void join_switch(void *state, IrValue *instruction) {
    if (instruction->op != IR_SWITCH)
        return;
    Joiner *joiner = state;
    IrControl *control = instruction->control;
    uint32_t kept = 0;
    for (const IrRegion *first = control->regions; first != control->regions + control->region_count; first++) {
        const IrRegion *last = first;
        while (last->last->op == IR_FALLTHROUGH)
            last++;
        joiner->has_joined |= last != first;
        /* A case without a label is there only to be fallen into. */
        IrRegion joined = last == first ? *first : join_cases(joiner->module, instruction, first, last);
        if (joined.labels.count || joined.is_default)
            control->regions[kept++] = joined;
        first = last;
    }
    control->region_count = kept;
}

static void run(IrModule *module, IrFunction *function) {
    Joiner joiner = {module, false};
    ir_walk(&function->body, join_switch, &joiner);
    if (joiner.has_joined)
        ir_rewrite_function(&(IrRewriter){0}, module, function);
}

const Pass wgsl_remove_fallthrough = {"wgsl_remove_fallthrough", .run_on_function = run};
