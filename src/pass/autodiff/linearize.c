/* Computes a tangent beside each value that depends on a differentiable input. This is the whole of a forward
 * derivative. The instructions stay as they are, so nothing is folded behind the tangents' back. */
#include "analysis/memory.h"
#include "ir/walk.h"
#include "pass/autodiff/autodiff.h"
#include "pass/legalize/arithmetic.h"

static void activate(Linearizer *linearizer, IrValue *value) {
    if (value && !is_active(linearizer, value) && ir_differential_type(linearizer->builder.module, value->type))
        map_put(linearizer->differentiator->arena, &linearizer->active, (uintptr_t)value, value);
}

/* Finding what is active. */

/* The cases of a switch must agree on their parameters. */
static void activate_parameter(Linearizer *linearizer, const IrValue *control, uint32_t index) {
    for (uint32_t i = 0; i < entered_region_count(control); i++)
        activate(linearizer, ir_region(control, i)->parameters.items[index]);
}

static void activate_outputs(Linearizer *linearizer, IrValue *call) {
    const IrDerivatives *derivatives = ir_find_derivatives(linearizer->builder.module, call->callee);
    if (derivatives->has_differential_result)
        activate(linearizer, call);
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (derivatives->parameters[i] & PASSING_DIFFERENTIAL && derivatives->parameters[i] & PASSING_OUT)
            activate(linearizer, pointer_variable(call->operands[i]));
}

static bool names_plain_member(const IrModule *module, const IrValue *instruction) {
    const IrType *whole = without_pointer(instruction->operands[0]->type);
    if (whole->kind != IR_TYPE_STRUCT || (instruction->op != IR_EXTRACT && instruction->op != IR_ACCESS))
        return false;
    uint64_t index = instruction->op == IR_EXTRACT ? instruction->immediate : instruction->operands[1]->number;
    return differential_member(module, whole, (uint32_t)index) == IR_UNSTATED;
}

static void spread_activity(void *state, IrValue *instruction) {
    Linearizer *linearizer = state;
    if (is_derived_call(instruction))
        activate_outputs(linearizer, instruction);
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        if (!is_active(linearizer, instruction->operands[i]))
            continue;
        if (ir_has_trait(instruction, IR_TRAIT_CONTROL))
            activate_parameter(linearizer, instruction, i - selector_count(instruction));
        else if (instruction->op == IR_FALLTHROUGH)
            activate_parameter(linearizer, instruction->target, i);
        else if (ir_is_jump(instruction))
            activate(linearizer, jump_receivers(instruction).items[i]);
        else if (instruction->op == IR_STORE)
            activate(linearizer, pointer_variable(instruction->operands[0]));
        else if (rule_kind(instruction->op) != RULE_NONE &&
                 !names_plain_member(linearizer->builder.module, instruction))
            activate(linearizer, instruction);
    }
}

/* Tangents. */

static IrValue *find_tangent(const Linearizer *linearizer, const IrValue *value) {
    return map_get(&linearizer->tangents, (uintptr_t)value);
}

IrValue *tangent_or_zero(Linearizer *linearizer, const IrValue *value) {
    IrModule *module = linearizer->builder.module;
    IrValue *tangent = find_tangent(linearizer, value);
    return tangent ? tangent : ir_zero(module, ir_differential_type(module, value->type));
}

static void set_tangent(Linearizer *linearizer, const IrValue *value, IrValue *tangent) {
    if (tangent && !ir_is_constant(tangent))
        map_put(linearizer->differentiator->arena, &linearizer->tangents, (uintptr_t)value, tangent);
}

static IrValue *add_source(Linearizer *linearizer, const IrValue *value, IrValue *tangent) {
    set_tangent(linearizer, value, tangent);
    if (!is_reference_type(linearizer->builder.module, value->type))
        ARRAY_PUSH(linearizer->differentiator->arena, linearizer->sources, tangent);
    return tangent;
}

static IrValue *add_tangent_parameter(Linearizer *linearizer, IrRegion *region, const IrValue *parameter) {
    IrModule *module = linearizer->builder.module;
    return add_source(linearizer, parameter,
                      ir_add_parameter(module, region, ir_differential_type(module, parameter->type)));
}

IrValue *seed_tangent(Linearizer *linearizer, IrFunction *function, IrValue *parameter) {
    activate(linearizer, parameter);
    return add_tangent_parameter(linearizer, &function->body, parameter);
}

/* Calls. */

/* What the argument is, or what its temporary holds. */
static IrValue *input_of(const Linearizer *linearizer, IrValue *argument) {
    if (argument->op != IR_VARIABLE || !can_copy(argument->type))
        return argument;
    IrValue *stored = map_get(&linearizer->stored, (uintptr_t)argument);
    return stored ? stored : ir_undefined(linearizer->builder.module, argument->type->element);
}

static void call_forward(Linearizer *linearizer, IrValue *call, const IrDerivatives *derivatives) {
    IrBuilder *builder = &linearizer->builder;
    IrFunction *forward = derivatives->custom[DIRECTION_FORWARD];
    IrValue **arguments = NEW_ARRAY(linearizer->differentiator->arena, IrValue *, call->operand_count);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const IrType *wanted = forward->body.parameters.items[i]->type;
        IrValue *argument = call->operands[i];
        if (without_pointer(wanted) != without_pointer(argument->type)) {
            argument = input_of(linearizer, argument);
            argument = build_pair(builder, without_pointer(wanted), argument, tangent_or_zero(linearizer, argument));
        }
        arguments[i] = adapt_argument(builder, argument, wanted);
    }
    IrValue *result = ir_call(builder, forward, arguments);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        IrValue *place = call->operands[i], *tangent = find_tangent(linearizer, place);
        if (!(derivatives->parameters[i] & PASSING_OUT) || arguments[i] == place)
            continue;
        IrValue *pair = ir_load(builder, arguments[i]);
        ir_store(builder, place, ir_extract(builder, pair, 0));
        ir_store(builder, tangent, ir_extract(builder, pair, 1));
    }
    if (call->type->kind == IR_TYPE_VOID)
        return;
    /* The call turns into its own result, so that its users need not change. */
    bool is_paired = result->type != call->type;
    call->op = is_paired ? IR_EXTRACT : IR_DETACH;
    call->immediate = call->operand_count = 0;
    ir_add_operands(builder->module, call, &result, 1);
    ir_append(builder, call);
    if (is_paired)
        set_tangent(linearizer, call, ir_extract(builder, result, 1));
}

static void call_backward(Linearizer *linearizer, IrValue *call, const IrDerivatives *derivatives) {
    IrBuilder *builder = &linearizer->builder;
    IrModule *module = builder->module;
    const IrType *type =
        derivatives->has_differential_result ? ir_differential_type(module, call->type) : ir_type_void(module);
    IrValue *linear = ir_value_create(module, IR_CALL, type, call->operand_count * LINEAR_OPERAND_COUNT);
    linear->callee = call->callee;
    linear->location = call->location;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        IrValue **operands = linear->operands + (size_t)i * LINEAR_OPERAND_COUNT;
        unsigned passing = derivatives->parameters[i];
        IrValue *input = input_of(linearizer, call->operands[i]);
        bool has_differential = passing & PASSING_DIFFERENTIAL;
        operands[LINEAR_INPUT] = passing & PASSING_IN ? input : module->absent;
        operands[LINEAR_INPUT_TANGENT] =
            has_differential && passing & PASSING_IN ? tangent_or_zero(linearizer, input) : module->absent;
        operands[LINEAR_OUTPUT_TANGENT] =
            has_differential && passing & PASSING_OUT ? find_tangent(linearizer, call->operands[i]) : module->absent;
    }
    call->flags |= IR_FLAG_DETACHED;
    ir_append(builder, call);
    ir_append(builder, linear);
    if (derivatives->has_differential_result)
        set_tangent(linearizer, call, linear);
}

/* Other instructions. */

static void linearize_region(Linearizer *linearizer, IrRegion *region);
static void linearize_list(Linearizer *linearizer, IrValue *first);

/* The sender's operands from `first` on go to the receivers. The tangents of the active ones follow. */
static void send_tangents(Linearizer *linearizer, IrValue *sender, uint32_t first, IrValueList receivers) {
    IrValueList tangents = {0};
    for (uint32_t i = first; i < sender->operand_count; i++) {
        if (is_active(linearizer, receivers.items[i - first])) {
            IrValue *tangent = tangent_or_zero(linearizer, sender->operands[i]);
            ARRAY_PUSH(linearizer->differentiator->arena, tangents, tangent);
        }
    }
    ir_add_operands(linearizer->builder.module, sender, tangents.items, tangents.count);
}

static void linearize_control(Linearizer *linearizer, IrValue *control) {
    IrModule *module = linearizer->builder.module;
    IrControl *parts = control->control;
    send_tangents(linearizer, control, selector_count(control), parts->regions[0].parameters);
    ir_append(&linearizer->builder, control);
    ARRAY_EACH (i, parts->results) {
        const IrValue *result = parts->results.items[i];
        if (is_active(linearizer, result))
            add_source(linearizer, result, ir_add_result(module, control, ir_differential_type(module, result->type)));
    }
    IrRegion *outer = linearizer->builder.region;
    for (IrRegion *region = parts->regions; region < parts->regions + parts->region_count; region++) {
        ARRAY_EACH (i, region->parameters)
            if (is_active(linearizer, region->parameters.items[i]))
                add_tangent_parameter(linearizer, region, region->parameters.items[i]);
        linearize_region(linearizer, region);
    }
    linearizer->builder.region = outer;
}

static void linearize_variable(Linearizer *linearizer, const IrValue *variable) {
    IrBuilder *builder = &linearizer->builder;
    const IrType *type = ir_differential_type(builder->module, variable->type->element);
    Name *name = variable->name;
    if (name)
        name = name_from(&builder->module->context->names, format_string(builder->module->arena, "d_%s", name->text));
    IrValue *tangent = add_source(linearizer, variable, ir_variable(builder, type, name));
    ir_store(builder, tangent, ir_zero(builder->module, type));
}

static void linearize_store(Linearizer *linearizer, const IrValue *store) {
    IrValue *pointer = store->operands[0], *value = store->operands[1], *tangent = find_tangent(linearizer, pointer);
    if (pointer->op == IR_VARIABLE)
        map_put(linearizer->differentiator->arena, &linearizer->stored, (uintptr_t)pointer, value);
    if (tangent)
        ir_store(&linearizer->builder, tangent, tangent_or_zero(linearizer, value));
}

static IrValue *tangent_by_expansion(Linearizer *linearizer, IrValue *instruction) {
    IrRegion steps = {0};
    IrBuilder builder = linearizer->builder;
    builder.region = &steps;
    IrValue *equal = expand_arithmetic(&builder, instruction, NATIVE_DOT | NATIVE_SATURATE | NATIVE_INVERSE_SQRT);
    linearize_list(linearizer, steps.first);
    return find_tangent(linearizer, equal);
}

static IrValue *compute_tangent(Linearizer *linearizer, IrValue *instruction) {
    RuleKind kind = rule_kind(instruction->op);
    if (kind == RULE_NONE || !ir_differential_type(linearizer->builder.module, instruction->type))
        return NULL;
    IrValue **tangents = NEW_ARRAY(linearizer->differentiator->arena, IrValue *, instruction->operand_count);
    bool has_any = false;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        tangents[i] = find_tangent(linearizer, instruction->operands[i]);
        has_any |= tangents[i] != NULL;
    }
    if (!has_any)
        return NULL;
    return kind == RULE_DIRECT ? apply_rule(&linearizer->builder, instruction, tangents)
                               : tangent_by_expansion(linearizer, instruction);
}

static void linearize_instruction(Linearizer *linearizer, IrValue *instruction) {
    IrBuilder *builder = &linearizer->builder;
    builder->location = instruction->location;
    if (ir_has_trait(instruction, IR_TRAIT_CONTROL)) {
        linearize_control(linearizer, instruction);
    } else if (is_derived_call(instruction)) {
        (linearizer->direction == DIRECTION_FORWARD ? call_forward : call_backward)(
            linearizer, instruction, ir_find_derivatives(builder->module, instruction->callee));
    } else if (instruction->op != IR_RETURN) {
        ir_append(builder, instruction);
        if (ir_is_jump(instruction))
            send_tangents(linearizer, instruction, 0, jump_receivers(instruction));
        else if (instruction->op == IR_STORE)
            linearize_store(linearizer, instruction);
        else if (instruction->op == IR_VARIABLE && is_active(linearizer, instruction))
            linearize_variable(linearizer, instruction);
        else
            set_tangent(linearizer, instruction, compute_tangent(linearizer, instruction));
    }
}

static void linearize_list(Linearizer *linearizer, IrValue *first) {
    for (IrValue *instruction = first, *next; instruction; instruction = next) {
        next = instruction->next;
        linearize_instruction(linearizer, instruction);
    }
}

static void linearize_region(Linearizer *linearizer, IrRegion *region) {
    IrValue *first = region->first;
    region->first = region->last = NULL;
    linearizer->builder.region = region;
    linearize_list(linearizer, first);
}

void linearize(Linearizer *linearizer, IrFunction *function) {
    /* A further walk is needed only for what a loop or a variable carries backwards. */
    uint32_t active_count;
    do {
        active_count = linearizer->active.set.count;
        ir_walk(&function->body, spread_activity, linearizer);
    } while (linearizer->active.set.count != active_count);
    refuse_lost_derivatives(linearizer, function);
    linearize_region(linearizer, &function->body);
}
