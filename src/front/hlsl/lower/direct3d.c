/* What is left to do for hit objects and linear algebra once every function is lowered. */
#include "front/hlsl/lower/direct3d.h"

#include "host/files.h"
#include "ir/walk.h"

typedef struct FirstUse {
    Location location;
    const char *subject; /* NULL until there is one. */
} FirstUse;

static void note_value(FirstUse *first, const IrValue *value, Location location) {
    const IrType *type = value->type->kind == IR_TYPE_POINTER ? value->type->element : value->type;
    if (!first->subject && (type->holds_hit_object || type->holds_subgroup_matrix))
        *first = (FirstUse){location, type->holds_hit_object ? "a hit object" : "a linear algebra matrix"};
}

static void note_instruction(void *state, IrValue *instruction) {
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        note_value(state, instruction->operands[i], instruction->location);
    note_value(state, instruction, instruction->location);
    FirstUse *first = state;
    if (!first->subject && instruction->op == IR_LINEAR_ALGEBRA)
        *first = (FirstUse){instruction->location, "linear algebra"};
}

/* The first use in the user's own code is the one to report, if there is any. */
static void refuse_first_use(Lowering *lowering) {
    FirstUse own = {0}, built_in = {0};
    ARRAY_EACH (i, lowering->module->functions) {
        const IrFunction *function = lowering->module->functions.items[i];
        FirstUse *first = function->is_built_in ? &built_in : &own;
        ir_walk(&function->body, note_instruction, first);
        ARRAY_EACH (j, function->body.parameters)
            note_value(first, function->body.parameters.items[j], function->location);
    }
    FirstUse first = own.subject ? own : built_in;
    if (first.subject)
        report_error(lowering->context, first.location, "%s is supported only for DXIL", first.subject);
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
