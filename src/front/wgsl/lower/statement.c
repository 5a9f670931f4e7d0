/* Statements. */
#include "front/wgsl/lower/lowering.h"

static void lower_declaration(Lowering *lowering, const Symbol *symbol) {
    const Expression *initializer = symbol->initializer;
    if (symbol->kind == SYMBOL_VARIABLE) {
        wgsl_check_copy_size(lowering, symbol->type, symbol->location);
        IrValue *value = initializer ? wgsl_lower_value(lowering, initializer)
                                     : ir_zero(lowering->module, wgsl_lower_type(lowering, symbol->type));
        lowering->symbols[symbol->id].place = wgsl_new_variable(lowering, symbol->type, symbol->name, value);
    } else if (symbol->kind == SYMBOL_LET && symbol->type->kind == TYPE_POINTER) {
        lowering->symbols[symbol->id].place = wgsl_lower_place(lowering, initializer);
    } else if (symbol->kind == SYMBOL_LET) {
        IrValue *value = wgsl_lower_value(lowering, initializer);
        ir_name_value(lowering->module, value, symbol->name);
        wgsl_bind_value(lowering, symbol, value);
    }
}

static void lower_for_effects(Lowering *lowering, const Expression *expression) {
    if (expression->phase != PHASE_RUN_TIME)
        return;
    if (expression->type && expression->type->kind == TYPE_POINTER)
        wgsl_lower_place(lowering, expression);
    else
        wgsl_lower_value(lowering, expression);
}

static void lower_assignment(Lowering *lowering, const Statement *statement) {
    const Expression *target = statement->expression;
    bool is_swizzle = target->kind == EXPRESSION_SWIZZLE;
    Place place = wgsl_lower_place(lowering, is_swizzle ? target->operands[0] : target);
    IrValue *value;
    if (statement->kind == STATEMENT_ASSIGN) {
        value = wgsl_lower_value(lowering, statement->value);
    } else {
        IrValue *old = wgsl_load(lowering, place);
        old = is_swizzle ? wgsl_load_swizzle(lowering, target, old) : old;
        value = wgsl_lower_operator(lowering, statement->value, old,
                                    wgsl_lower_value(lowering, statement->value->operands[1]));
    }
    lowering->builder.location = statement->location;
    if (!is_swizzle)
        wgsl_store(lowering, place, value);
    for (uint32_t i = 0; is_swizzle && i < target->type->count; i++) {
        Place component = wgsl_member_place(lowering, place, swizzle_component(target, i));
        wgsl_store(lowering, component, ir_extract(&lowering->builder, value, i));
    }
}

static void lower_if(Lowering *lowering, const Statement *statement) {
    IrValue *condition = wgsl_lower_value(lowering, statement->expression);
    if (condition->op == IR_CONSTANT) {
        wgsl_lower_statement(lowering, condition->number ? statement->body : statement->otherwise);
        return;
    }
    Nest choice = wgsl_begin_if(lowering, condition);
    wgsl_lower_statement(lowering, statement->body);
    wgsl_begin_else(lowering, choice);
    wgsl_lower_statement(lowering, statement->otherwise);
    wgsl_end_if(lowering, choice);
}

static void lower_switch(Lowering *lowering, const Statement *statement) {
    IrBuilder *builder = &lowering->builder;
    IrValue *selector = wgsl_lower_value(lowering, statement->expression), *outer_break = lowering->break_target;
    IrRegion *outer = builder->region;
    uint32_t count = 0;
    LIST_EACH (const Statement, clause, statement->body->body)
        count++;
    IrValue *control = lowering->break_target = ir_control(builder, IR_SWITCH, count, &selector, 1);
    count = 0;
    LIST_EACH (const Statement, clause, statement->body->body) {
        builder->region = ir_region(control, count++);
        builder->region->is_default = clause->is_default;
        for (uint32_t i = 0; i < clause->expression->count; i++)
            ARRAY_PUSH(lowering->module->arena, builder->region->labels, clause->expression->operands[i]->value.number);
        wgsl_lower_statement(lowering, clause->body);
        ir_terminate(builder, IR_EXIT, control, NULL, 0);
    }
    builder->region = outer;
    lowering->break_target = outer_break;
}

static void lower_statements(Lowering *lowering, const Statement *first) {
    LIST_EACH (const Statement, statement, first)
        wgsl_lower_statement(lowering, statement);
}

static void lower_exit_test(Lowering *lowering, const Expression *condition, bool when, IrValue *loop) {
    if (condition && ir_is_open(&lowering->builder))
        wgsl_leave_if(lowering, wgsl_lower_value(lowering, condition), when, loop);
}

/* The IR's continuing region sees nothing of the body and cannot leave the loop. So a continuing block ends the body
 * instead, and `continue` exits a block before it. That starts after all the declarations that it may use. */
static void lower_body_and_continuing(Lowering *lowering, const Statement *statement, IrValue *loop) {
    IrBuilder *builder = &lowering->builder;
    const Statement *next = statement->body->body;
    for (; next && !(next->behaviors & BEHAVIOR_CONTINUE); next = next->next)
        wgsl_lower_statement(lowering, next);
    if (next && ir_is_open(builder)) {
        IrRegion *body = builder->region;
        IrValue *block = lowering->continue_target = ir_control(builder, IR_BLOCK, 1, NULL, 0);
        builder->region = ir_region(block, 0);
        lower_statements(lowering, next);
        ir_terminate(builder, IR_EXIT, block, NULL, 0);
        builder->region = body;
    }
    wgsl_lower_statement(lowering, statement->otherwise);
    lower_exit_test(lowering, statement->value, true, loop);
}

static void lower_loop(Lowering *lowering, const Statement *statement) {
    IrBuilder *builder = &lowering->builder;
    IrRegion *outer = builder->region;
    IrValue *outer_break = lowering->break_target, *outer_continue = lowering->continue_target;
    IrValue *loop = lowering->break_target = lowering->continue_target = ir_control(builder, IR_LOOP, 2, NULL, 0);
    bool has_continuing_block = statement->otherwise && statement->otherwise->kind == STATEMENT_BLOCK;
    builder->region = ir_region(loop, IR_BODY);
    lower_exit_test(lowering, statement->expression, false, loop);
    if (has_continuing_block)
        lower_body_and_continuing(lowering, statement, loop);
    else
        wgsl_lower_statement(lowering, statement->body);
    ir_terminate(builder, IR_CONTINUE, loop, NULL, 0);
    builder->region = ir_region(loop, IR_CONTINUING);
    if (!has_continuing_block)
        wgsl_lower_statement(lowering, statement->otherwise);
    ir_terminate(builder, IR_REPEAT, loop, NULL, 0);
    builder->region = outer;
    lowering->break_target = outer_break;
    lowering->continue_target = outer_continue;
}

void wgsl_lower_statement(Lowering *lowering, const Statement *statement) {
    IrBuilder *builder = &lowering->builder;
    IrValue *continued = lowering->continue_target;
    if (!statement || !ir_is_open(builder))
        return;
    builder->location = statement->location;
    switch (statement->kind) {
    case STATEMENT_BLOCK: lower_statements(lowering, statement->body); break;
    case STATEMENT_DECLARATION: lower_declaration(lowering, statement->symbol); break;
    case STATEMENT_EVALUATE:
    case STATEMENT_PHONY: lower_for_effects(lowering, statement->expression); break;
    case STATEMENT_IF: lower_if(lowering, statement); break;
    case STATEMENT_SWITCH: lower_switch(lowering, statement); break;
    case STATEMENT_LOOP: lower_loop(lowering, statement); break;
    case STATEMENT_BREAK: ir_terminate(builder, IR_EXIT, lowering->break_target, NULL, 0); break;
    case STATEMENT_CONTINUE:
        ir_terminate(builder, continued->op == IR_LOOP ? IR_CONTINUE : IR_EXIT, continued, NULL, 0);
        break;
    case STATEMENT_DISCARD: ir_build(builder, IR_DISCARD, ir_type_void(lowering->module), 0, NULL, 0); break;
    case STATEMENT_RETURN: {
        IrValue *value = statement->expression ? wgsl_lower_value(lowering, statement->expression) : NULL;
        ir_terminate(builder, IR_RETURN, NULL, &value, value != NULL);
        break;
    }
    default: lower_assignment(lowering, statement);
    }
    if (!(statement->behaviors & BEHAVIOR_NEXT) && ir_is_open(builder))
        ir_terminate(builder, IR_UNREACHABLE, NULL, NULL, 0);
}
