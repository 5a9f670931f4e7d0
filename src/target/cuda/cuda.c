#include "target/cuda/cuda.h"

#include "host/nvrtc.h"
#include "ir/walk.h"
#include "pass/legalize/hit_objects.h"
#include "pass/legalize/legalize.h"
#include "pass/normalize/passes.h"
#include "target/cuda/target.h"

static bool ends_invocation(const IrValue *instruction) {
    return instruction->op == IR_IGNORE_HIT || instruction->op == IR_ACCEPT_HIT_AND_END_SEARCH;
}

/* Tracing a ray takes the one hit object away, so that must be seen from where it is used. */
static bool concerns_hit_object(const IrValue *instruction) {
    return ends_invocation(instruction) || touches_hit_object(instruction) || instruction->op == IR_TRACE_RAY;
}

static bool takes_array_of_any_length(const IrFunction *function) {
    ARRAY_EACH (i, function->body.parameters) {
        const IrType *type = function->body.parameters.items[i]->type;
        if (type->kind == IR_TYPE_POINTER && type->element->kind == IR_TYPE_ARRAY && !type->element->count)
            return true;
    }
    return false;
}

static void check_entry_point(Context *context, const IrEntryPoint *entry_point) {
    const uint32_t *wave_size = entry_point->attributes.wave_size;
    Location location = entry_point->function->location;
    if (entry_point->stage != STAGE_COMPUTE && !stage_is_ray_tracing(entry_point->stage))
        report_error(context, location, "'%s' is a %s shader; CUDA has only the compute and ray tracing stages",
                     entry_point->name->text, stage_name(entry_point->stage));
    if (wave_size[0] > LANE_COUNT || (wave_size[0] && wave_size[0] < LANE_COUNT && wave_size[1] < LANE_COUNT))
        report_error(context, location, "'%s' asks for a wave size that CUDA lacks; its waves have %d lanes",
                     entry_point->name->text, LANE_COUNT);
}

typedef struct Caller {
    Cuda *cuda;
    uint32_t stages;
} Caller;

static void pass_stages_down(void *state, IrValue *instruction) {
    const Caller *caller = state;
    if (instruction->op == IR_CALL)
        caller->cuda->facts[instruction->callee->id].stages |= caller->stages;
}

static void find_facts(Cuda *cuda) {
    IrModule *module = cuda->module;
    cuda->fact_count = module->function_count;
    cuda->facts = NEW_ARRAY(module->arena, FunctionFacts, cuda->fact_count);
    ARRAY_EACH (i, module->entry_points) {
        const IrEntryPoint *entry_point = module->entry_points.items[i];
        cuda->facts[entry_point->function->id] =
            (FunctionFacts){entry_point, &cuda->abi->entry_points[i], STAGE_BIT(entry_point->stage), false};
        cuda->uses_optix |= stage_is_ray_tracing(entry_point->stage);
    }
    for (uint32_t i = module->functions.count; i--;) {
        const IrFunction *function = module->functions.items[i];
        ir_walk(&function->body, pass_stages_down, &(Caller){cuda, cuda->facts[function->id].stages});
    }
}

static bool lower(Cuda *cuda) {
    static void (*const steps[])(Cuda *) = {find_facts,        cuda_pass_statics, cuda_lower_textures,
                                            cuda_lower_memory, cuda_lower_waves,  cuda_lower_kernels,
                                            cuda_lower_optix};
    static const Pass *const making_values[] = {&localize_globals, &split_aggregates, &promote_variables,
                                                &remove_dead_code};
    static const Pass *const preparing[] = {&check_stages, &propagate_markers, &narrow_loads};
    static const Pass *const finishing[] = {&remove_dead_code};
    Context *context = cuda->module->context;
    Inlining inlining = {.joins_entry_points = true,
                         .lacks_buffer_pointers = true,
                         .needs_entry_point = cuda->module->has_hit_objects ? concerns_hit_object : ends_invocation,
                         .lacks_signature = takes_array_of_any_length};
    if (!printer_prepare(cuda->module, cuda->options, inlining) ||
        (cuda->module->has_hit_objects &&
         !run_passes(cuda->module, cuda->options, making_values, COUNT_OF(making_values))) ||
        !run_passes(cuda->module, cuda->options, preparing, COUNT_OF(preparing)))
        return false;
    for (size_t i = 0; i < COUNT_OF(steps) && !context->error_count; i++) {
        ArenaMark mark = arena_mark(&context->scratch);
        steps[i](cuda);
        arena_rewind(&context->scratch, mark);
    }
    return !context->error_count && run_passes(cuda->module, cuda->options, finishing, COUNT_OF(finishing));
}

static bool replace_with_ptx(const Cuda *cuda, Text *output) {
    IrModule *module = cuda->module;
    const Options *options = cuda->options;
    NvrtcRequest request = {.source = text_string(output),
                            .library_path = options->cuda.nvrtc_path,
                            .architecture = options->cuda.architecture,
                            .optix_folder = options->cuda.optix_folder,
                            .uses_optix = cuda->uses_optix,
                            .uses_textures = cuda->uses_textures,
                            .flushes_denormals = options->denormals == DENORMALS_FLUSHED};
    ARRAY_EACH (i, module->functions)
        request.is_relocatable |= module->functions.items[i]->is_exported || module->functions.items[i]->is_imported;
    /* Otherwise a callable, which nothing in the file calls, would be dropped. */
    ARRAY_EACH (i, module->entry_points)
        request.is_relocatable |= module->entry_points.items[i]->stage == STAGE_CALLABLE;
    *output = (Text){.arena = module->arena};
    return nvrtc_compile(module->context, &request, output);
}

bool cuda_compile(IrModule *module, const Options *options, Text *output) {
    Context *context = module->context;
    ARRAY_EACH (i, module->entry_points)
        check_entry_point(context, module->entry_points.items[i]);
    Cuda cuda = {.module = module, .options = options, .abi = host_abi_create(module, options)};
    if (context->error_count || !lower(&cuda))
        return false;
    cuda_find_helpers(&cuda);
    *output = cuda_print(&cuda);
    return !context->error_count && (options->target != TARGET_PTX || replace_with_ptx(&cuda, output));
}
