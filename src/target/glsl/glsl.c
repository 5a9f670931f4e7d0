#include "target/glsl/glsl.h"

#include "ir/walk.h"
#include "pass/legalize/legalize.h"
#include "pass/normalize/passes.h"
#include "target/glsl/target.h"

/* clang-format off */
static const Pass *const lowering[] = {
    &check_stages,
    &lower_stage_variables,
    &apply_conventions,
    &bind_resources,
    &expand_vulkan_operations};
/* clang-format on */

static const Pass *const finishing[] = {&remove_dead_code};

/* A ray query cannot be copied. */
static bool points_to_ray_query(const IrValue *pointer) {
    return ir_type_without_arrays(pointer->type->element)->kind == IR_TYPE_RAY_QUERY;
}

static bool needs_values(const IrValue *instruction) {
    if (instruction->op != IR_SAMPLE)
        return ir_interpolates(instruction);
    const IrValue *offset = instruction->operands[TEXTURE_OFFSET];
    return !ir_is_absent(offset) && !ir_is_constant(offset);
}

/* OpenGL combines a texture with a sampler that is known, and its older versions take no other index at all. */
static bool needs_values_in_opengl(const IrValue *instruction) {
    return needs_values(instruction) || (instruction->op == IR_ACCESS && instruction->type->element->holds_resource &&
                                         instruction->operands[1]->op != IR_CONSTANT);
}

bool glsl_write(IrModule *module, const Options *options, Text *text) {
    Glsl glsl = {.module = module, .options = options};
    Inlining inlining = {.joins_entry_points = true,
                         .needs_entry_point = printer_uses_stage_global,
                         .traces_handles = true,
                         .needs_values = glsl_is_vulkan(&glsl) ? needs_values : needs_values_in_opengl};
    if (!glsl_check_entry_point(&glsl))
        return false;
    printer_inline_references(module, options, points_to_ray_query);
    if (!printer_prepare(module, options, inlining) || !run_passes(module, options, lowering, COUNT_OF(lowering)))
        return false;
    glsl_survey(&glsl);
    glsl_lower_buffers(&glsl);
    glsl_expand_operations(&glsl);
    if (module->context->error_count || !run_passes(module, options, finishing, COUNT_OF(finishing)))
        return false;
    glsl_survey(&glsl);
    if (!glsl_is_vulkan(&glsl))
        glsl_assign_units(&glsl);
    *text = glsl_print_module(&glsl);
    return !module->context->error_count;
}
