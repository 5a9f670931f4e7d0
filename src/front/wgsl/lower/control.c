/* The shapes of control flow that several parts of the lowering build. */
#include "front/wgsl/lower/lowering.h"

Nest wgsl_begin_if(Lowering *lowering, IrValue *condition) {
    Nest nest = {.control = ir_control(&lowering->builder, IR_IF, 2, &condition, 1), .outer = lowering->builder.region};
    lowering->builder.region = ir_region(nest.control, IR_THEN);
    return nest;
}

void wgsl_begin_else(Lowering *lowering, Nest nest) {
    ir_terminate(&lowering->builder, IR_EXIT, nest.control, NULL, 0);
    lowering->builder.region = ir_region(nest.control, IR_ELSE);
}

void wgsl_end_if(Lowering *lowering, Nest nest) {
    wgsl_begin_else(lowering, nest);
    ir_terminate(&lowering->builder, IR_EXIT, nest.control, NULL, 0);
    lowering->builder.region = nest.outer;
}

void wgsl_leave_if(Lowering *lowering, IrValue *condition, bool when, IrValue *loop) {
    if (condition->op == IR_CONSTANT) {
        if (condition->number == when)
            ir_terminate(&lowering->builder, IR_EXIT, loop, NULL, 0);
        return;
    }
    Nest test = wgsl_begin_if(lowering, condition);
    if (!when)
        wgsl_begin_else(lowering, test);
    ir_terminate(&lowering->builder, IR_EXIT, loop, NULL, 0);
    wgsl_end_if(lowering, test);
}

Nest wgsl_begin_counting(Lowering *lowering, IrValue *first, uint32_t end) {
    IrBuilder *builder = &lowering->builder;
    Nest loop = {.control = ir_control(builder, IR_LOOP, 2, &first, 1), .outer = builder->region};
    builder->region = ir_region(loop.control, IR_BODY);
    loop.index = ir_add_parameter(lowering->module, builder->region, first->type);
    wgsl_leave_if(lowering, ir_compare(builder, IR_LESS, loop.index, u32_constant(lowering, end)), false, loop.control);
    return loop;
}

void wgsl_end_counting(Lowering *lowering, Nest nest, uint32_t step) {
    IrBuilder *builder = &lowering->builder;
    ir_terminate(builder, IR_CONTINUE, nest.control, NULL, 0);
    builder->region = ir_region(nest.control, IR_CONTINUING);
    IrValue *next = ir_with_number(builder, IR_ADD, nest.index, step);
    ir_terminate(builder, IR_REPEAT, nest.control, &next, 1);
    builder->region = nest.outer;
}
