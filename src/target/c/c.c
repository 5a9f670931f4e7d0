#include "target/c/c.h"

#include "ir/rewrite.h"
#include "ir/walk.h"
#include "pass/legalize/legalize.h"
#include "pass/normalize/passes.h"
#include "pass/pipeline.h"
#include "target/c/program.h"

enum { DEFAULT_WAVE_SIZE = 32 };

/* Only a kernel's own function can pause. */
static bool waits_for_others(const IrValue *instruction) {
    if (instruction->op == IR_SAMPLE)
        return ir_takes_derivatives(instruction);
    if (instruction->op == IR_BARRIER)
        return instruction->immediate & BARRIER_WAIT;
    return ir_has_trait(instruction, IR_TRAIT_CONVERGENT);
}

/* An array of handles without a length lies in a block, and has no C type to point to. */
static bool takes_unbounded_array(const IrFunction *function) {
    ARRAY_EACH (i, function->body.parameters) {
        const IrType *type = function->body.parameters.items[i]->type;
        if (type->kind == IR_TYPE_POINTER && type->element->kind == IR_TYPE_ARRAY && !type->element->count)
            return true;
    }
    return false;
}

/* Which resources of a uniform struct are used, and so take a register, shows only once the struct is taken apart. */
static bool has_struct_of_resources(const IrModule *module) {
    ARRAY_EACH (i, module->globals)
        if (module->globals.items[i]->space == SPACE_PRIVATE && module->globals.items[i]->field.type->holds_resource &&
            ir_type_without_arrays(module->globals.items[i]->field.type)->kind == IR_TYPE_STRUCT)
            return true;
    return false;
}

static bool prepare(IrModule *module, const Options *options) {
    Context *context = module->context;
    if (!module->entry_points.count)
        report_error(context, NO_LOCATION, "there is no compute shader to make C of");
    ARRAY_EACH (i, module->entry_points) {
        const IrEntryPoint *entry_point = module->entry_points.items[i];
        if (entry_point->stage != STAGE_COMPUTE)
            report_error(context, entry_point->function->location,
                         "C has only compute shaders, and '%s' is a %s shader", entry_point->name->text,
                         stage_name(entry_point->stage));
    }
    ARRAY_EACH (i, module->functions)
        module->functions.items[i]->is_exported = false;
    if (!context->error_count && has_struct_of_resources(module))
        run_shared_passes(module, options);
    Inlining inlining = {.joins_entry_points = true,
                         .lacks_buffer_pointers = true,
                         .needs_entry_point = waits_for_others,
                         .lacks_signature = takes_unbounded_array};
    return !context->error_count && printer_prepare(module, options, inlining) &&
           run_passes(module, options, &(const Pass *){&check_stages}, 1);
}

static void find_derivative(void *is_found, IrValue *instruction) {
    IrOp op = instruction->op;
    *(bool *)is_found |= op == IR_DERIVATIVE_X || op == IR_DERIVATIVE_Y || op == IR_TEXTURE_LEVEL ||
                         (op == IR_SAMPLE && ir_takes_derivatives(instruction));
}

/* A stage global's name is what stands for it in the code. */
static void lower_inputs(IrModule *module, IrEntryPoint *entry_point) {
    static const char *const places[SYSTEM_COUNT] = {[SYSTEM_DISPATCH_THREAD_ID] = "self->dispatch_id",
                                                     [SYSTEM_GROUP_ID] = "self->group->id",
                                                     [SYSTEM_GROUP_THREAD_ID] = "self->id",
                                                     [SYSTEM_GROUP_INDEX] = "self->index"};
    Context *context = module->context;
    Signature signature = flatten_signature(module, entry_point);
    for (uint32_t i = 0; i < signature.count && !context->error_count; i++) {
        SignatureElement *element = &signature.items[i];
        uint32_t width = element->system == SYSTEM_GROUP_INDEX ? 1 : 3;
        if (!places[element->system])
            report_fatal(context, element->location, "C has no value for '%s'", element->semantic->text);
        if (signature_scalar_count(element->type) > width)
            report_fatal(context, element->location, "'%s' has too many components", element->semantic->text);
        Name *name = name_from(&context->names, places[element->system]);
        element->variable = ir_global_create(
            module, ir_field(name, ir_type_vector(module, SCALAR_U32, width), element->location), SPACE_STAGE);
    }
    if (!context->error_count)
        split_stage_globals(module, entry_point->function, signature);
}

static CKernel plan_kernel(const IrEntryPoint *entry_point) {
    const uint32_t *waves = entry_point->attributes.wave_size, *group = entry_point->attributes.group_size;
    CKernel kernel = {.entry_point = entry_point,
                      .wave_size = waves[2]   ? waves[2]
                                   : waves[0] ? waves[0]
                                              : DEFAULT_WAVE_SIZE};
    if (group[0] % 2 == 0 && group[1] % 2 == 0)
        ir_walk(&entry_point->function->body, find_derivative, &kernel.has_square_quads);
    return kernel;
}

static const IrType *opaque_type(IrModule *module, const char *name) {
    return ir_type_struct(module, name_from(&module->context->names, name), NULL, 0);
}

bool c_compile(IrModule *module, const Options *options, Text *code) {
    static IrVisit *const lowering[] = {c_lower_sampling, c_lower_memory,    c_lower_handles, c_expand_operations,
                                        c_split_vectors,  c_flush_denormals, c_lower_waves};
    Context *context = module->context;
    CProgram program = {.module = module,
                        .abi = host_abi_create(module, options),
                        .kernels = NEW_ARRAY(module->arena, CKernel, module->entry_points.count),
                        .bytes = opaque_type(module, "CpuBytes"),
                        .colour = opaque_type(module, "CpuColour")};
    if (!prepare(module, options))
        return false;
    ARRAY_EACH (i, module->entry_points) {
        program.kernels[i] = plan_kernel(module->entry_points.items[i]);
        lower_inputs(module, module->entry_points.items[i]);
    }
    for (size_t i = 0; i < COUNT_OF(lowering) && !context->error_count; i++) {
        if (lowering[i] == c_flush_denormals && options->denormals != DENORMALS_FLUSHED)
            continue;
        ArenaMark mark = arena_mark(&context->scratch);
        ir_rewrite_module(module, lowering[i], &program);
        arena_rewind(&context->scratch, mark);
    }
    if (context->error_count || !run_passes(module, options, &(const Pass *){&remove_dead_code}, 1))
        return false;
    ARRAY_EACH (i, module->entry_points)
        c_number_pauses(&program, &program.kernels[i]);
    *code = c_print(&program, options);
    return !context->error_count;
}
