#include "target/spirv/spirv.h"

#include "pass/legalize/legalize.h"
#include "pass/pipeline.h"
#include "target/spirv/emit/emit.h"
#include "target/spirv/passes.h"

static void run(IrModule *module, const Options *options) {
    split_buffer_accesses(module, options->vulkan.layout);
    expand_byte_buffers(module, options->vulkan.has_row_major_byte_buffers);
}

static const Pass spirv_lower_buffers = {"spirv_lower_buffers", .run = run};

static const Pass *const preparing[] = {&join_patch_functions};

/* clang-format off */
static const Pass *const lowering[] = {
    &check_stages,
    &lower_stage_variables,
    &spirv_lower_nvidia_meshes,
    &apply_conventions,
    &bind_resources,
    &spirv_lower_buffers,
    &spirv_lower_hit_objects,
    &expand_vulkan_operations};
/* clang-format on */

static const Pass *const finishing[] = {&flatten_exits};

bool spirv_compile(IrModule *module, const Options *options, SpirvWords *words) {
    return run_passes(module, options, preparing, COUNT_OF(preparing)) && run_shared_passes(module, options) &&
           run_passes(module, options, lowering, COUNT_OF(lowering)) && run_cleanup_passes(module, options) &&
           run_passes(module, options, finishing, COUNT_OF(finishing)) && emit_spirv(module, options, words);
}
