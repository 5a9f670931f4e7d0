/* Needs the calls that the front end made, since inlining would erase custom derivatives.
 * Establishes that every declared derivative is an ordinary function, and that there is no DETACH. */
#include "ir/rewrite.h"
#include "pass/autodiff/autodiff.h"
#include "pass/autodiff/passes.h"
#include "pass/normalize/passes.h"

/* One of the primal's parameters, as its derivative has it. */
typedef struct Port {
    unsigned passing;
    IrValue *parameter; /* The derivative's, or NULL. */
    IrValue *pair;      /* What that holds at the start. */
    IrValue *input;     /* Stands for the pair's first member, and keeps it from being folded away. */
    IrValue *tangent;   /* Likewise, for the second. */
} Port;

typedef struct Definition {
    IrFunction *function, *primal;
    const IrDerivatives *signature; /* Of the primal. */
    IrDirection direction;
    Port *ports;
    uint32_t port_count;
    IrRegion prologue;
    Linearizer linearizer;
} Definition;

IrValue *adapt_argument(IrBuilder *builder, IrValue *value, const IrType *wanted) {
    if (value->type == wanted)
        return value;
    if (wanted->kind != IR_TYPE_POINTER)
        return ir_load(builder, value);
    IrValue *copy = ir_variable(builder, value->type, NULL);
    ir_store(builder, copy, value);
    return copy;
}

/* Declaring. */

static const IrType *create_pair_type(IrModule *module, const IrType *type, Location location) {
    NameTable *names = &module->context->names;
    IrField fields[] = {ir_field(name_from(names, "p"), type, location),
                        ir_field(name_from(names, "d"), ir_differential_type(module, type), location)};
    return ir_type_struct(module, name_from(names, "DifferentialPair"),
                          arena_copy(module->arena, fields, sizeof fields), 2);
}

static const IrType *backward_parameter_type(IrModule *module, const IrValue *parameter, unsigned passing) {
    const IrType *type = without_pointer(parameter->type);
    if (!(passing & PASSING_DIFFERENTIAL))
        return passing & PASSING_IN ? type : NULL;
    if (!(passing & PASSING_IN))
        return ir_differential_type(module, type);
    const IrType *pair = create_pair_type(module, type, parameter->location);
    return is_reference_type(module, type) ? pair : ir_type_pointer(module, pair);
}

static IrFunction *declare_backward(IrModule *module, IrFunction *primal) {
    const IrDerivatives *signature = ir_find_derivatives(module, primal);
    const char *name = format_string(module->arena, "bwd_%s", primal->name ? primal->name->text : "function");
    IrFunction *function =
        ir_function_create(module, name_from(&module->context->names, name), ir_type_void(module), primal->location);
    function->is_imported = true;
    ARRAY_EACH (i, primal->body.parameters) {
        const IrValue *parameter = primal->body.parameters.items[i];
        const IrType *type = backward_parameter_type(module, parameter, signature->parameters[i]);
        if (type)
            ir_add_parameter(module, &function->body, type)->name = parameter->name;
    }
    if (signature->has_differential_result)
        ir_add_parameter(module, &function->body, ir_differential_type(module, primal->result));
    IrDerivatives *derivatives = ir_declare_derivatives(module, function);
    derivatives->primal = primal;
    derivatives->direction = DIRECTION_BACKWARD;
    return function;
}

IrFunction *find_derivative(Differentiator *differentiator, IrFunction *primal, IrDirection direction) {
    IrFunction *custom = ir_find_derivatives(differentiator->module, primal)->custom[direction];
    if (custom)
        return custom;
    Summary *summary = summarize(differentiator, primal);
    if (!summary->backward)
        summary->backward = declare_backward(differentiator->module, primal);
    return summary->backward;
}

/* Defining. */

/* A custom derivative with the same signature needs only to be called. Returns whether there is one. */
static bool call_custom(IrBuilder *builder, const IrFunction *function, IrFunction *custom) {
    IrValueList parameters = function->body.parameters;
    if (!custom || custom->result != function->result)
        return false;
    ARRAY_EACH (i, parameters)
        if (without_pointer(parameters.items[i]->type) != without_pointer(custom->body.parameters.items[i]->type))
            return false;
    IrValue **arguments = NEW_ARRAY(builder->module->arena, IrValue *, parameters.count);
    ARRAY_EACH (i, parameters)
        arguments[i] = adapt_argument(builder, parameters.items[i], custom->body.parameters.items[i]->type);
    IrValue *result = ir_call(builder, custom, arguments);
    ir_terminate(builder, IR_RETURN, NULL, &result, result->type->kind != IR_TYPE_VOID);
    return true;
}

static IrValue *build_argument(Definition *definition, Port *port, const IrType *wanted) {
    IrBuilder *builder = &definition->linearizer.builder;
    if (!(port->passing & PASSING_DIFFERENTIAL) && port->parameter) {
        IrValue *value = port->parameter;
        /* The reverse sweep can load again from a copy, which it knows that nothing else changes. */
        if (definition->direction == DIRECTION_BACKWARD && value->type->kind == IR_TYPE_POINTER &&
            can_copy(value->type))
            value = ir_load(builder, value);
        return adapt_argument(builder, value, wanted);
    }
    if (!(port->passing & PASSING_IN) || !port->parameter)
        return ir_variable(builder, wanted->element, NULL);
    IrBuilder prologue = {builder->module, &definition->prologue, .location = builder->location};
    port->pair = adapt_argument(&prologue, port->parameter, without_pointer(port->parameter->type));
    port->input = ir_add_parameter(builder->module, &definition->function->body, without_pointer(wanted));
    return adapt_argument(builder, port->input, wanted);
}

static bool is_differential_output(const Port *port) {
    return port->passing & PASSING_DIFFERENTIAL && port->passing & PASSING_OUT;
}

/* Until linearization, the RETURN has the differentiable outputs and then the result. */
static void call_primal(Definition *definition) {
    IrBuilder *builder = &definition->linearizer.builder;
    Arena *arena = definition->linearizer.differentiator->arena;
    IrValue **arguments = NEW_ARRAY(arena, IrValue *, definition->port_count);
    for (uint32_t i = 0, next = 0; i < definition->port_count; i++) {
        Port *port = &definition->ports[i];
        port->passing = definition->signature->parameters[i];
        if (definition->direction == DIRECTION_FORWARD || port->passing & (PASSING_IN | PASSING_DIFFERENTIAL))
            port->parameter = definition->function->body.parameters.items[next++];
        arguments[i] = build_argument(definition, port, definition->primal->body.parameters.items[i]->type);
    }
    IrValue *result = ir_call(builder, definition->primal, arguments);
    IrValue **outputs = NEW_ARRAY(arena, IrValue *, definition->port_count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < definition->port_count; i++)
        if (is_differential_output(&definition->ports[i]))
            outputs[count++] = ir_load(builder, arguments[i]);
    if (result->type->kind != IR_TYPE_VOID)
        outputs[count++] = result;
    ir_terminate(builder, IR_RETURN, NULL, outputs, count);
}

static IrValue *pair_with_tangent(Linearizer *linearizer, const IrType *type, IrValue *value) {
    return build_pair(&linearizer->builder, type, value, tangent_or_zero(linearizer, value));
}

static void finish_forward(Definition *definition, IrValue *const *outputs) {
    Linearizer *linearizer = &definition->linearizer;
    for (const Port *port = definition->ports; port < definition->ports + definition->port_count; port++)
        if (is_differential_output(port))
            ir_store(&linearizer->builder, port->parameter,
                     pair_with_tangent(linearizer, port->parameter->type->element, *outputs++));
    const IrType *type = definition->function->result;
    IrValue *result = type->kind == IR_TYPE_VOID ? NULL : *outputs;
    if (result && definition->signature->has_differential_result)
        result = pair_with_tangent(linearizer, type, result);
    ir_terminate(&linearizer->builder, IR_RETURN, NULL, &result, result != NULL);
}

static bool receives_adjoint(const IrModule *module, const Port *port) {
    return port->input && !is_reference_type(module, port->input->type);
}

static void finish_backward(Definition *definition, IrValue *const *outputs, IrValue *result_adjoint) {
    Linearizer *linearizer = &definition->linearizer;
    IrBuilder *builder = &linearizer->builder;
    IrBuilder prologue = {builder->module, &definition->prologue, .location = builder->location};
    Arena *arena = linearizer->differentiator->arena;
    const Port *end = definition->ports + definition->port_count;
    AdjointList given = {0}, found = {0};
    for (const Port *port = definition->ports; port < end; port++) {
        if (receives_adjoint(builder->module, port))
            ARRAY_PUSH(arena, found, (Adjoint){.tangent = port->tangent});
        if (!is_differential_output(port))
            continue;
        IrValue *adjoint = port->pair ? ir_extract(&prologue, port->pair, 1) : port->parameter;
        IrValue *tangent = tangent_or_zero(linearizer, *outputs++);
        ARRAY_PUSH(arena, given, (Adjoint){tangent, adjoint});
    }
    if (result_adjoint)
        ARRAY_PUSH(arena, given, (Adjoint){tangent_or_zero(linearizer, *outputs), result_adjoint});
    transpose(linearizer, definition->function, given, found);
    uint32_t next = 0;
    for (const Port *port = definition->ports; port < end; port++)
        if (receives_adjoint(builder->module, port) && next < found.count)
            ir_store(builder, ir_access_member(builder, port->parameter, 1), found.items[next++].value);
    ir_terminate(builder, IR_RETURN, NULL, NULL, 0);
}

/* Lets the pairs' members take the places of the parameters that stood for them. */
static void bind_inputs(Definition *definition, uint32_t parameter_count) {
    IrFunction *function = definition->function;
    IrModule *module = definition->linearizer.builder.module;
    IrBuilder prologue = {module, &definition->prologue, .location = function->location};
    for (const Port *port = definition->ports; port < definition->ports + definition->port_count; port++) {
        if (port->input) {
            port->input->replacement = ir_extract(&prologue, port->pair, 0);
            port->tangent->replacement = ir_extract(&prologue, port->pair, 1);
        }
    }
    function->body.parameters.count = parameter_count;
    prepend_instructions(&function->body, &definition->prologue);
    ir_rewrite_function(&(IrRewriter){0}, module, function);
}

static void build_derivative(Definition *definition) {
    Linearizer *linearizer = &definition->linearizer;
    IrFunction *function = definition->function;
    uint32_t parameter_count = function->body.parameters.count;
    call_primal(definition);
    flatten(linearizer->differentiator, function, definition->direction);
    const IrValue *end = function->body.last;
    if (end->op != IR_RETURN)
        report_fatal(linearizer->builder.module->context, definition->primal->location,
                     "a function that never returns has no derivative");
    for (Port *port = definition->ports; port < definition->ports + definition->port_count; port++)
        if (port->input)
            port->tangent = seed_tangent(linearizer, function, port->input);
    linearize(linearizer, function);
    if (definition->direction == DIRECTION_FORWARD)
        finish_forward(definition, end->operands);
    else
        finish_backward(definition, end->operands,
                        definition->signature->has_differential_result
                            ? function->body.parameters.items[parameter_count - 1]
                            : NULL);
    bind_inputs(definition, parameter_count);
}

void define_derivative(Differentiator *differentiator, IrFunction *function) {
    IrModule *module = differentiator->module;
    const IrDerivatives *derivatives = ir_find_derivatives(module, function);
    if (!derivatives || !derivatives->primal || !function->is_imported)
        return;
    function->is_imported = false;
    IrFunction *primal = derivatives->primal;
    IrDirection direction = derivatives->direction;
    IrBuilder builder = {module, &function->body, .location = primal->location};
    const IrDerivatives *signature = ir_declare_derivatives(module, primal);
    if (call_custom(&builder, function, signature->custom[direction]))
        return;
    summarize(differentiator, primal);
    uint32_t count = primal->body.parameters.count;
    build_derivative(&(Definition){function, primal, signature, direction,
                                   NEW_ARRAY(differentiator->arena, Port, count), count,
                                   .linearizer = {differentiator, builder, direction, .sources = {0}}});
    run_pass_on_function(module, function, &split_aggregates);
    run_pass_on_function(module, function, &promote_variables);
    run_pass_on_function(module, function, &remove_dead_code);
}

static IrValue *remove_markers(IrRewriter *rewriter, IrValue *instruction) {
    /* Adjoints start from zero, which shows only once their variables are promoted. */
    if (instruction->op == IR_ADD && instruction->flags & FLAG_ADJOINT) {
        const IrValue *zero = ir_zero(rewriter->builder.module, instruction->type);
        if (instruction->operands[0] == zero || instruction->operands[1] == zero)
            return instruction->operands[instruction->operands[0] == zero];
    }
    instruction->flags &= (uint16_t) ~(IR_FLAG_DETACHED | FLAG_UNSTATED_DETACHMENT | FLAG_ADJOINT);
    return instruction->op == IR_DETACH ? instruction->operands[0] : instruction;
}

static void run(IrModule *module, const Options *options) {
    (void)options;
    if (!module->calculus)
        return;
    Differentiator differentiator = {.module = module, .arena = &module->context->scratch};
    ARRAY_EACH (i, module->functions) {
        const IrDerivatives *derivatives = ir_find_derivatives(module, module->functions.items[i]);
        if (derivatives && derivatives->primal)
            summarize(&differentiator, module->functions.items[i]);
    }
    /* This also clears the replacements that copying left in the originals. */
    ir_rewrite_module(module, remove_markers, NULL);
    module->calculus = NULL;
}

const Pass differentiate = {"differentiate", .run = run};
