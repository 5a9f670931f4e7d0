/* Functions and their statements. */
#include "base/limits.h"
#include "front/hlsl/lower/lowering.h"
#include "front/hlsl/lower/vulkan.h"

/* A variable that never changes needs no memory, unless it is an array that would have to be put there to be indexed.
 */
static void bind_variable(Lowering *lowering, const Symbol *variable, IrValue *value) {
    note_coherence(lowering, variable);
    IrValue **bound = &lowering->symbols[variable->id].value;
    if (value && variable->modifiers & MODIFIER(PRECISE))
        value = ir_unary(&lowering->builder, IR_PRECISE, value);
    if (value && !variable->is_assigned && (!value->type->holds_array || ir_is_constant(value))) {
        *bound = value;
        ir_name_value(lowering->module, value, variable->name);
        return;
    }
    if (!*bound)
        *bound = ir_variable(&lowering->builder, lower_type(lowering, variable->type), variable->name);
    if (value)
        ir_store(&lowering->builder, *bound, value);
}

static void lower_variable(Lowering *lowering, const Symbol *variable) {
    if (variable->attributes)
        lower_requirements(lowering, variable->attributes);
    if (variable->storage == STORAGE_GROUP_SHARED)
        return;
    if (variable->storage == STORAGE_STATIC_LOCAL && find_variable_place(variable->attributes)) {
        lower_inline_local(lowering, variable);
        return;
    }
    if (variable->storage == STORAGE_STATIC_LOCAL) {
        if (!lowering->symbols[variable->id].value)
            lower_static_local(lowering, variable);
        return;
    }
    /* A deferred statement is lowered once for each way out. */
    if (!variable->spans_cases)
        lowering->symbols[variable->id].value = NULL;
    if (lowering->query_result && variable == lowering->function->function->returned_query) {
        if (variable->initializer)
            lower_call(lowering, variable->initializer, lowering->query_result);
        lowering->symbols[variable->id].value = lowering->query_result;
        return;
    }
    if (variable->needs_reference) {
        Place place = lower_place(lowering, variable->initializer);
        if (!is_plain_memory(&place))
            report_error(lowering->context, variable->location,
                         "this cannot be written through a property or a subscript");
        lowering->symbols[variable->id].value = place_pointer(lowering, &place);
        return;
    }
    if (variable->is_assigned || !variable->initializer)
        bind_variable(lowering, variable, NULL);
    if (!variable->initializer && lower_type(lowering, variable->type)->holds_hit_object)
        ir_store(&lowering->builder, lowering->symbols[variable->id].value, lower_zero(lowering, variable->type));
    if (!variable->initializer)
        return;
    bind_variable(lowering, variable, lower_value(lowering, variable->initializer));
    note_new_value(lowering, variable);
}

static void apply_hints(IrValue *control, const Attribute *attributes) {
    static const uint16_t flags[ATTRIBUTE_COUNT] = {
        [ATTRIBUTE_UNROLL] = IR_FLAG_UNROLL,   [ATTRIBUTE_FORCE_UNROLL] = IR_FLAG_UNROLL,
        [ATTRIBUTE_LOOP] = IR_FLAG_KEEP_LOOP,  [ATTRIBUTE_FAST_OPTIMIZATION] = IR_FLAG_KEEP_LOOP,
        [ATTRIBUTE_FLATTEN] = IR_FLAG_FLATTEN, [ATTRIBUTE_BRANCH] = IR_FLAG_KEEP_BRANCH,
    };
    LIST_EACH (const Attribute, attribute, attributes) {
        control->flags = flags[attribute->kind] ? flags[attribute->kind] : control->flags;
        if (attribute->kind == ATTRIBUTE_UNROLL)
            control->control->unroll_count = attribute->numbers[0];
        if (attribute->kind == ATTRIBUTE_MAX_ITERS)
            control->control->most_iterations = attribute->numbers[0];
    }
}

static void lower_if(Lowering *lowering, const Statement *statement) {
    IrValue *condition = lower_value(lowering, statement->expression);
    if (condition->op == IR_CONSTANT) {
        lower_statements(lowering, condition->number ? statement->body : statement->otherwise);
        return;
    }
    IrRegion *outer = lowering->builder.region;
    lowering->builder.location = statement->location;
    IrValue *control = begin_if(lowering, condition);
    apply_hints(control, statement->attributes);
    lower_statements(lowering, statement->body);
    end_branch(lowering, control, NULL, ir_region(control, IR_ELSE));
    lower_statements(lowering, statement->otherwise);
    end_branch(lowering, control, NULL, outer);
}

static void leave_unless(Lowering *lowering, const Expression *condition, IrValue *loop) {
    if (!condition || !ir_is_open(&lowering->builder))
        return;
    IrValue *holds = lower_value(lowering, condition);
    if (holds->op == IR_CONSTANT) {
        if (!holds->number)
            ir_terminate(&lowering->builder, IR_EXIT, loop, NULL, 0);
        return;
    }
    IrRegion *outer = lowering->builder.region;
    IrValue *test = begin_if(lowering, holds);
    end_branch(lowering, test, NULL, ir_region(test, IR_ELSE));
    end_branch(lowering, loop, NULL, outer);
}

/* A continuing region cannot leave its loop, so the test ends the body, and `continue` exits a block before it. */
static void lower_do_body(Lowering *lowering, const Statement *statement, IrValue *loop) {
    IrRegion *body = lowering->builder.region;
    if (statement->has_continue) {
        lowering->continue_target = ir_control(&lowering->builder, IR_BLOCK, 1, NULL, 0);
        lowering->builder.region = ir_region(lowering->continue_target, 0);
    }
    lower_statements(lowering, statement->body);
    if (statement->has_continue)
        end_branch(lowering, lowering->continue_target, NULL, body);
    leave_unless(lowering, statement->expression, loop);
}

static void lower_loop(Lowering *lowering, const Statement *statement) {
    IrBuilder *builder = &lowering->builder;
    IrRegion *outer = builder->region;
    IrValue *outer_continue = lowering->continue_target;
    IrValue *loop = lowering->continue_target = ir_control(builder, IR_LOOP, 2, NULL, 0);
    Frame frame = {lowering->frame, statement, loop};
    lowering->frame = &frame;
    apply_hints(loop, statement->attributes);
    builder->region = ir_region(loop, IR_BODY);
    if (statement->kind == STATEMENT_DO) {
        lower_do_body(lowering, statement, loop);
    } else {
        leave_unless(lowering, statement->expression, loop);
        lower_statements(lowering, statement->body);
    }
    ir_terminate(builder, IR_CONTINUE, loop, NULL, 0);
    builder->region = ir_region(loop, IR_CONTINUING);
    if (statement->kind == STATEMENT_WHILE && statement->step)
        lower_value(lowering, statement->step);
    ir_terminate(builder, IR_REPEAT, loop, NULL, 0);
    builder->region = outer;
    lowering->frame = frame.outer;
    lowering->continue_target = outer_continue;
}

/* The IR's cases share no scope, so what later ones can see is declared before the switch. */
static void hoist_variables(Lowering *lowering, const Statement *first) {
    LIST_EACH (const Statement, statement, first) {
        const Symbol *variable = statement->kind == STATEMENT_VARIABLE ? statement->variable : NULL;
        if (variable && variable->spans_cases && variable->storage == STORAGE_LOCAL)
            bind_variable(lowering, variable, NULL);
        else if (variable && variable->spans_cases)
            lower_variable(lowering, variable);
    }
}

static void lower_switch(Lowering *lowering, const Statement *statement) {
    IrBuilder *builder = &lowering->builder;
    IrValue *selector = lower_value(lowering, statement->expression);
    uint32_t case_count = 0;
    bool has_default = false;
    hoist_variables(lowering, statement->otherwise);
    LIST_EACH (const Statement, label, statement->body) {
        hoist_variables(lowering, label->body);
        case_count += label->body || !label->next;
        has_default |= !label->expression;
    }
    IrRegion *outer = builder->region;

    builder->location = statement->location;
    IrValue *control = ir_control(builder, IR_SWITCH, case_count + !has_default, &selector, 1);
    Frame frame = {lowering->frame, statement, control};
    lowering->frame = &frame;
    apply_hints(control, statement->attributes);
    builder->region = ir_region(control, 0);
    LIST_EACH (const Statement, label, statement->body) {
        if (label->expression)
            ARRAY_PUSH(lowering->module->arena, builder->region->labels, label->expression->number);
        builder->region->is_default |= !label->expression;
        if (!label->body && label->next)
            continue;
        lower_statements(lowering, label->body);
        ir_terminate(builder, label->next ? IR_FALLTHROUGH : IR_EXIT, control, NULL, 0);
        builder->region++;
    }
    if (!has_default) {
        builder->region->is_default = true;
        ir_terminate(builder, IR_EXIT, control, NULL, 0);
    }
    builder->region = outer;
    lowering->frame = frame.outer;
}

/* Runs what is deferred inside `kept`, the latest first. */
static void unwind(Lowering *lowering, const Frame *kept) {
    const Frame *innermost = lowering->frame;
    for (const Frame *frame = innermost; frame != kept; frame = frame->outer) {
        lowering->frame = frame->outer;
        if (frame->statement->kind != STATEMENT_DEFER)
            continue;
        if (++lowering->deferred_count > LIMIT_UNROLL_COUNT)
            report_fatal(lowering->context, frame->statement->location,
                         "deferred statements are copied more than %d times, once for each way out",
                         LIMIT_UNROLL_COUNT);
        lower_statements(lowering, frame->statement->body);
    }
    lowering->frame = innermost;
}

static void lower_block(Lowering *lowering, const Statement *statement) {
    IrRegion *outer = lowering->builder.region;
    Frame frame = {lowering->frame, statement,
                   statement->is_left ? ir_control(&lowering->builder, IR_BLOCK, 1, NULL, 0) : NULL};
    lowering->frame = &frame;
    if (frame.control)
        lowering->builder.region = ir_region(frame.control, 0);
    lower_statements(lowering, statement->kind == STATEMENT_DEFER ? statement->otherwise : statement->body);
    unwind(lowering, frame.outer);
    if (frame.control)
        end_branch(lowering, frame.control, NULL, outer);
    lowering->frame = frame.outer;
}

static bool is_target_of(const Statement *jump, const Statement *statement) {
    if (jump->kind == STATEMENT_LEAVE)
        return statement == jump->target;
    return statement->kind == STATEMENT_WHILE || statement->kind == STATEMENT_DO ||
           (statement->kind == STATEMENT_SWITCH && jump->kind == STATEMENT_BREAK);
}

static void lower_jump(Lowering *lowering, const Statement *jump) {
    const Frame *frame = lowering->frame;
    while (!is_target_of(jump, frame->statement))
        frame = frame->outer;
    unwind(lowering, frame);
    IrValue *target = jump->kind == STATEMENT_CONTINUE ? lowering->continue_target : frame->control;
    ir_terminate(&lowering->builder, jump->kind == STATEMENT_CONTINUE && target->op == IR_LOOP ? IR_CONTINUE : IR_EXIT,
                 target, NULL, 0);
}

static void lower_return(Lowering *lowering, const Expression *expression) {
    IrValue *query = lowering->query_result;
    const IrType *type = query ? void_type(lowering) : lower_type(lowering, lowering->function->type);
    if (query && expression && expression->kind == EXPRESSION_CALL)
        lower_call(lowering, expression, query);
    IrValue *value = expression && !query ? lower_value(lowering, expression) : ir_undefined(lowering->module, type);
    if (lowering->function->modifiers & MODIFIER(PRECISE) && type->kind != IR_TYPE_VOID)
        value = ir_unary(&lowering->builder, IR_PRECISE, value);
    unwind(lowering, NULL);
    ir_terminate(&lowering->builder, IR_RETURN, NULL, &value, type->kind != IR_TYPE_VOID);
}

static void lower_statement(Lowering *lowering, const Statement *statement) {
    IrBuilder *builder = &lowering->builder;

    builder->location = statement->location;
    switch ((StatementKind)statement->kind) {
    case STATEMENT_EXPRESSION: lower_value(lowering, statement->expression); break;
    case STATEMENT_VARIABLE: lower_variable(lowering, statement->variable); break;
    case STATEMENT_IF: lower_if(lowering, statement); break;
    case STATEMENT_WHILE:
    case STATEMENT_DO: lower_loop(lowering, statement); break;
    case STATEMENT_SWITCH:
    case STATEMENT_CASE: lower_switch(lowering, statement); break;
    case STATEMENT_BLOCK:
    case STATEMENT_DEFER: lower_block(lowering, statement); break;
    case STATEMENT_BREAK:
    case STATEMENT_LEAVE:
    case STATEMENT_CONTINUE: lower_jump(lowering, statement); break;
    case STATEMENT_UNSUPPORTED: refuse_statement(lowering, statement); break;
    case STATEMENT_DISCARD: ir_build(builder, IR_DISCARD, void_type(lowering), 0, NULL, 0); break;
    case STATEMENT_RETURN: lower_return(lowering, statement->expression); break;
    }
}

void lower_statements(Lowering *lowering, const Statement *first) {
    for (; first && ir_is_open(&lowering->builder); first = first->next)
        lower_statement(lowering, first);
}

static IrValue *add_parameter(Lowering *lowering, IrFunction *function, const Type *type, bool is_pointer, Name *name) {
    const IrType *lowered = lower_type(lowering, type);
    IrValue *parameter = ir_add_parameter(lowering->module, &function->body,
                                          is_pointer ? ir_type_pointer(lowering->module, lowered) : lowered);
    parameter->name = name;
    parameter->location = function->location;
    return parameter;
}

void lower_function(Lowering *lowering, const Symbol *symbol) {
    const Function *checked = symbol->function;
    bool returns_query = type_is_object(symbol->type, BUILTIN_RAY_QUERY);
    const IrType *result = returns_query ? void_type(lowering) : lower_type(lowering, symbol->type);
    IrFunction *function = ir_function_create(lowering->module, symbol->name, result, symbol->location);
    function->is_built_in = is_in_prelude(symbol);
    function->is_imported = !checked->is_checked;
    function->is_exported = function_is_exported(lowering->options, symbol) && checked->is_checked;
    if (function->is_imported && !lowering->options->is_library)
        report_error(lowering->context, symbol->location, "'%s' is called but never defined", symbol->name->text);
    lowering->symbols[symbol->id].function = function;
    lower_requirements(lowering, symbol->attributes);
    lowering->function = symbol;
    lowering->builder.region = &function->body;
    lowering->builder.location = symbol->location;
    lowering->self =
        checked->receiver && !checked->self ? add_parameter(lowering, function, checked->receiver, true, NULL) : NULL;
    for (uint32_t i = lowering->self != NULL; i < operand_count_of(checked); i++) {
        const Symbol *parameter = parameter_for_operand(checked, i);
        IrValue *value =
            add_parameter(lowering, function, parameter->type, is_passed_by_pointer(parameter), parameter->name);
        if (is_passed_by_pointer(parameter) || function->is_imported)
            lowering->symbols[parameter->id].value = value;
        else
            bind_variable(lowering, parameter, value);
    }
    lowering->query_result = returns_query ? add_parameter(lowering, function, symbol->type, true, NULL) : NULL;
    if (function->is_imported)
        return;
    ARRAY_EACH (i, checked->parameters)
        note_new_value(lowering, checked->parameters.items[i]);
    lower_statements(lowering, checked->body);
    lower_return(lowering, NULL);
}
