/* What is left to do for hit objects and linear algebra once every function is lowered. */
#include "front/hlsl/lower/direct3d.h"

#include "host/files.h"
#include "ir/walk.h"

static bool has_hit_objects(Target target) {
    return target == TARGET_DXIL || target == TARGET_SPIRV || target == TARGET_CUDA || target == TARGET_PTX;
}

static const char hit_fault[] = "a hit object is supported only for DXIL, SPIR-V and OptiX";

void require_hit_objects(Lowering *lowering, Location location) {
    if (!has_hit_objects(lowering->options->target))
        report_error(lowering->context, location, "%s", hit_fault);
}

typedef struct FirstUse {
    Target target;
    Location location;
    const char *fault; /* NULL until there is one. */
} FirstUse;

static void note_value(FirstUse *first, const IrValue *value, Location location) {
    const IrType *type = value->type->kind == IR_TYPE_POINTER ? value->type->element : value->type;
    if (!first->fault && type->holds_hit_object && !has_hit_objects(first->target))
        *first = (FirstUse){first->target, location, hit_fault};
    if (!first->fault && type->holds_subgroup_matrix)
        *first = (FirstUse){first->target, location, "a linear algebra matrix is supported only for DXIL"};
}

static void note_instruction(void *state, IrValue *instruction) {
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        note_value(state, instruction->operands[i], instruction->location);
    note_value(state, instruction, instruction->location);
    FirstUse *first = state;
    if (!first->fault && instruction->op == IR_LINEAR_ALGEBRA)
        *first = (FirstUse){first->target, instruction->location, "linear algebra is supported only for DXIL"};
}

/* The first use in the user's own code is the one to report, if there is any. */
static void refuse_first_use(Lowering *lowering) {
    FirstUse own = {.target = lowering->options->target}, built_in = own;
    ARRAY_EACH (i, lowering->module->functions) {
        const IrFunction *function = lowering->module->functions.items[i];
        FirstUse *first = function->is_built_in ? &built_in : &own;
        ir_walk(&function->body, note_instruction, first);
        ARRAY_EACH (j, function->body.parameters)
            note_value(first, function->body.parameters.items[j], function->location);
    }
    FirstUse first = own.fault ? own : built_in;
    if (first.fault)
        report_error(lowering->context, first.location, "%s", first.fault);
}

void finish_direct3d(Lowering *lowering) {
    IrModule *module = lowering->module;
    if (lowering->context->error_count || (!module->has_hit_objects && !module->has_subgroup_matrices))
        return;
    ARRAY_EACH (i, module->functions) {
        IrFunction *function = module->functions.items[i];
        const char *path =
            function->location ? sources_position(&lowering->context->sources, function->location).path : "";
        function->is_built_in = after_prefix(path, BUILT_IN_FOLDER) != NULL;
    }
    if (lowering->options->target != TARGET_DXIL)
        refuse_first_use(lowering);
}
