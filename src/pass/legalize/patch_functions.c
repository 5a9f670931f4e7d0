#include "pass/legalize/legalize.h"

static void join_patch_function(IrModule *module, IrEntryPoint *entry_point) {
    IrFunction *control_points = entry_point->function;
    IrFunction *joined =
        ir_function_create(module, control_points->name, control_points->result, control_points->location);
    IrBuilder builder = {.module = module, .region = &joined->body, .location = joined->location};
    ir_call(&builder, control_points, NULL);
    ir_build(&builder, IR_BARRIER, ir_type_void(module), BARRIER_WAIT, NULL, 0);

    IrValue *invocation =
        ir_build(&builder, IR_SYSTEM_VALUE, ir_type_scalar(module, SCALAR_U32), SYSTEM_CONTROL_POINT_ID, NULL, 0);
    IrValue *is_first = ir_compare(&builder, IR_EQUAL, invocation, ir_constant_u32(module, 0));
    IrValue *branch = ir_control(&builder, IR_IF, 2, &is_first, 1);
    builder.region = ir_region(branch, IR_THEN);
    ir_call(&builder, entry_point->patch_function, NULL);
    ir_terminate(&builder, IR_EXIT, branch, NULL, 0);
    builder.region = ir_region(branch, IR_ELSE);
    ir_terminate(&builder, IR_EXIT, branch, NULL, 0);
    builder.region = &joined->body;
    ir_terminate(&builder, IR_RETURN, NULL, NULL, 0);

    entry_point->function = joined;
    entry_point->patch_function = NULL;
}

static void run(IrModule *module, const Options *options) {
    (void)options;
    ARRAY_EACH (i, module->entry_points)
        if (module->entry_points.items[i]->patch_function)
            join_patch_function(module, module->entry_points.items[i]);
}

const Pass join_patch_functions = {"join_patch_functions", .run = run};
