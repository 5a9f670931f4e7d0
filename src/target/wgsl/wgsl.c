#include "target/wgsl/wgsl.h"

#include "pass/legalize/legalize.h"
#include "pass/normalize/passes.h"
#include "target/wgsl/writer.h"

/* clang-format off */
static const Pass *const lowering[] = {
    &check_stages,
    &lower_stage_variables,
    &apply_conventions,
    &wgsl_make_barriers_uniform,
    &bind_resources,
    &wgsl_retype_storage,
    &wgsl_place_bindings,
    &wgsl_check_entry_points,
    &wgsl_join_interface,
    &wgsl_remove_fallthrough,
    &expand_vulkan_operations,
    &wgsl_expand_operations,
    &remove_dead_code};
/* clang-format on */

_Noreturn void wgsl_refuse(const IrModule *module, Location location, const char *feature) {
    report_fatal(module->context, location, "WGSL has no %s", feature);
}

/* Only an entry point sees its inputs and outputs, and only there is the flow around a barrier known. */
static bool needs_entry_point(const IrValue *instruction) {
    return instruction->op == IR_SYSTEM_VALUE || instruction->op == IR_BARRIER ||
           printer_uses_stage_global(instruction);
}

/* Both an offset and the index of a texture must be constants. */
static bool needs_values(const IrValue *instruction) {
    if (instruction->op == IR_ACCESS)
        return instruction->type->element->holds_resource && instruction->operands[1]->op != IR_CONSTANT;
    if (instruction->op != IR_SAMPLE)
        return false;
    const IrValue *offset = instruction->operands[TEXTURE_OFFSET];
    return !ir_is_absent(offset) && !ir_is_constant(offset);
}

bool wgsl_write(IrModule *module, const Options *options, Text *text) {
    ARRAY_EACH (i, module->entry_points) {
        const IrEntryPoint *entry_point = module->entry_points.items[i];
        if (!wgsl_stage_name(entry_point->stage))
            wgsl_refuse(module, entry_point->function->location,
                        format_string(module->arena, "%s shaders", stage_name(entry_point->stage)));
    }
    Inlining inlining = {.joins_entry_points = true,
                         .needs_entry_point = needs_entry_point,
                         .traces_handles = true,
                         .needs_values = needs_values};
    printer_inline_references(module, options, NULL);
    if (!printer_prepare(module, options, inlining) || !run_passes(module, options, lowering, COUNT_OF(lowering)))
        return false;
    *text = wgsl_print_module(module, options);
    return !module->context->error_count;
}
