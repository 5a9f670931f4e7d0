#include "target/dxil/dxil.h"

#include "pass/legalize/legalize.h"
#include "pass/opt/passes.h"
#include "pass/pipeline.h"
#include "target/dxil/emit/emit.h"
#include "target/dxil/passes.h"

static const Pass *const checking[] = {&check_stages};
static const Pass *const lowering[] = {&dxil_lower_subgroup_matrices, &dxil_expand_operations};
/* Scalars that nothing reads go anyway, but the branches around them would stay, and their resources take registers. */
static const Pass *const optimizing[] = {&bypass_components};
/* Drivers that recover structure from the graph can fail on a jump out of several loops. */
static const Pass *const finishing[] = {&flatten_exits};

static bool lower(IrModule *module, const Options *options, DxilSummary *summary) {
    if (!run_shared_passes(module, options))
        return false;
    if (dxil_mark_offset_loops(module, options) && !run_shared_passes(module, options))
        return false;
    return run_passes(module, options, checking, COUNT_OF(checking)) && dxil_lower_interfaces(summary) &&
           run_passes(module, options, lowering, COUNT_OF(lowering)) &&
           (!options->optimization_level || run_passes(module, options, optimizing, COUNT_OF(optimizing))) &&
           run_cleanup_passes(module, options) && run_passes(module, options, finishing, COUNT_OF(finishing));
}

bool dxil_compile(IrModule *module, const Options *options, bool wants_listing, DxilFiles *files) {
    DxilSummary summary = {.module = module, .options = options};
    Text empty = {.arena = module->arena};
    DxilPrograms programs = {empty, empty, empty};
    *files = (DxilFiles){empty, empty, empty, empty, NULL};
    return lower(module, options, &summary) && dxil_summarize(&summary) &&
           dxil_emit(&summary, &programs, wants_listing ? &files->listing : NULL) &&
           dxil_write_containers(&summary, &programs, files);
}
