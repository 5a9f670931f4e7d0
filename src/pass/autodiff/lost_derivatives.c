/* Finds what would silently drop a derivative: a call of an opaque function, or an operation across lanes, that a
 * derivative goes into and whose outcome leads to a differentiable output. */
#include "analysis/memory.h"
#include "ir/walk.h"
#include "pass/autodiff/autodiff.h"

typedef struct Tracer {
    const Linearizer *linearizer;
    Arena *arena;
    Map feeders; /* From a parameter, a result or a variable to a list of what is put into it. */
    Map reached;
    IrValueList pending;
} Tracer;

static void add_feeder(Tracer *tracer, const IrValue *receiver, IrValue *value) {
    IrValueList *feeders = receiver ? map_get(&tracer->feeders, (uintptr_t)receiver) : NULL;
    if (receiver && !feeders)
        map_put(tracer->arena, &tracer->feeders, (uintptr_t)receiver, feeders = NEW(tracer->arena, IrValueList));
    if (feeders)
        ARRAY_PUSH(tracer->arena, *feeders, value);
}

static void reach(Tracer *tracer, IrValue *value) {
    if (map_get(&tracer->reached, (uintptr_t)value))
        return;
    map_put(tracer->arena, &tracer->reached, (uintptr_t)value, value);
    ARRAY_PUSH(tracer->arena, tracer->pending, value);
}

static void feed_parameter(Tracer *tracer, const IrValue *control, uint32_t index, IrValue *value) {
    for (uint32_t i = 0; i < entered_region_count(control); i++)
        add_feeder(tracer, ir_region(control, i)->parameters.items[index], value);
}

static void scan(void *state, IrValue *instruction) {
    Tracer *tracer = state;
    for (uint32_t i = selector_count(instruction); i < instruction->operand_count; i++) {
        IrValue *operand = instruction->operands[i];
        if (!ir_differential_type(tracer->linearizer->builder.module, operand->type))
            continue;
        if (ir_has_trait(instruction, IR_TRAIT_CONTROL))
            feed_parameter(tracer, instruction, i - selector_count(instruction), operand);
        else if (instruction->op == IR_FALLTHROUGH)
            feed_parameter(tracer, instruction->target, i, operand);
        else if (ir_is_jump(instruction))
            add_feeder(tracer, jump_receivers(instruction).items[i], operand);
        else if (instruction->op == IR_STORE && i == 1)
            add_feeder(tracer, pointer_variable(instruction->operands[0]), operand);
        else if (instruction->flags & FLAG_UNSTATED_DETACHMENT &&
                 summarize(tracer->linearizer->differentiator, instruction->callee)->writes[i])
            add_feeder(tracer, pointer_variable(operand), instruction);
        else if (instruction->op == IR_RETURN || is_derived_call(instruction))
            reach(tracer, operand);
    }
}

static bool takes_derivative(const Tracer *tracer, const IrValue *value) {
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (is_active(tracer->linearizer, value->operands[i]))
            return true;
    return false;
}

/* slangc lets it pass where the derivative would have left through a parameter, and code relies on that. */
static void report_loss(Context *context, const IrValue *call, const char *direction) {
    const char *message =
        format_string(&context->arena,
                      "'%s' has no %s derivative, so this call would lose one; mark it [Differentiable], or write "
                      "'no_diff' before the call",
                      call->callee->name->text, direction);
    if (call->type->kind != IR_TYPE_VOID)
        report_fatal(context, call->location, "%s", message);
    report_warning(context, WARNING_LOST_DERIVATIVE, call->location, "%s", message);
}

static void check_value(const Tracer *tracer, const IrValue *value) {
    Context *context = tracer->linearizer->builder.module->context;
    if (value->flags & FLAG_UNSTATED_DETACHMENT && takes_derivative(tracer, value))
        report_loss(context, value, tracer->linearizer->direction == DIRECTION_FORWARD ? "forward" : "backward");

    bool crosses_lanes = ir_has_trait(value, IR_TRAIT_CONVERGENT) && value->op != IR_CALL && value->op != IR_SAMPLE;
    if (crosses_lanes && takes_derivative(tracer, value))
        report_fatal(context, value->location,
                     "an operation across lanes has no derivative; write 'no_diff' before it");
}

void refuse_lost_derivatives(const Linearizer *linearizer, const IrFunction *function) {
    Tracer tracer = {linearizer, linearizer->differentiator->arena, .pending = {0}};
    ir_walk(&function->body, scan, &tracer);
    while (tracer.pending.count) {
        const IrValue *value = ARRAY_POP(tracer.pending);
        const IrValueList *feeders = map_get(&tracer.feeders, (uintptr_t)value);
        for (uint32_t i = 0; feeders && i < feeders->count; i++)
            reach(&tracer, feeders->items[i]);
        check_value(&tracer, value);
        for (uint32_t i = 0; i < value->operand_count && rule_kind(value->op) != RULE_NONE; i++)
            if (ir_differential_type(linearizer->builder.module, value->operands[i]->type))
                reach(&tracer, value->operands[i]);
    }
}
