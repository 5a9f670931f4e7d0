#include "target/spirv/spirv.h"

#include "pass/legalize/legalize.h"
#include "pass/pipeline.h"
#include "target/spirv/emit/emit.h"
#include "target/spirv/passes.h"

static void lower_buffers(IrModule *module, const Options *options) {
    split_buffer_accesses(module, options->vulkan.layout);
    expand_byte_buffers(module, options->vulkan.has_row_major_byte_buffers);
}

static const Pass buffers_pass = {.name = "spirv-buffers", .run = lower_buffers};

static const Pass *const preparing[] = {&join_patch_functions_pass};

static const Pass *const lowering[] = {
    &check_stages_pass,    &spirv_interface_pass, &spirv_conventions_pass,
    &spirv_resources_pass, &buffers_pass,         &spirv_operations_pass,
};

static const Pass *const finishing[] = {&flatten_exits_pass};

bool spirv_compile(IrModule *module, const Options *options, SpirvWords *words) {
    return run_passes(module, options, preparing, COUNT_OF(preparing)) && run_shared_passes(module, options) &&
           run_passes(module, options, lowering, COUNT_OF(lowering)) && run_cleanup_passes(module, options) &&
           run_passes(module, options, finishing, COUNT_OF(finishing)) && emit_spirv(module, options, words);
}
