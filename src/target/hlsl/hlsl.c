#include "target/hlsl/hlsl.h"

#include "pass/legalize/legalize.h"
#include "pass/normalize/passes.h"
#include "target/hlsl/passes.h"
#include "target/hlsl/writer.h"
#include "target/text/pipeline.h"

static bool points_to_spread_row(const IrValue *pointer) {
    const IrField *field = hlsl_field_behind(pointer);
    return field && hlsl_is_spread_row(field);
}

static void run(IrModule *module, const Options *options) {
    printer_inline_references(module, options, points_to_spread_row);
}

const Pass hlsl_inline_references = {"hlsl_inline_references", .run = run};

static const Pass *const preparing[] = {&hlsl_inline_references, &hlsl_write_outputs_in_place};

/* clang-format off */
static const Pass *const lowering[] = {
    &check_stages,
    &hlsl_return_results,
    &hlsl_split_byte_accesses,
    &hlsl_expand_operations,
    &hlsl_initialize_subgroup_matrices,
    &remove_dead_code};
/* clang-format on */

/* A stage global is a parameter, which only its own function can name. */
static bool uses_stage_global(const IrValue *instruction) {
    return instruction->op == IR_INPUT_AT_VERTEX || printer_uses_stage_global(instruction);
}

bool hlsl_write(IrModule *module, const Options *options, Text *text) {
    Inlining inlining = {.joins_entry_points = true, .needs_entry_point = uses_stage_global};
    ARRAY_EACH (i, module->entry_points)
        flatten_signature(module, module->entry_points.items[i]); /* For the errors that it finds. */
    if (module->context->error_count || !run_passes(module, options, preparing, COUNT_OF(preparing)) ||
        !printer_prepare(module, options, inlining) || !run_passes(module, options, lowering, COUNT_OF(lowering)))
        return false;
    *text = hlsl_print_module(module, options);
    return !module->context->error_count;
}
