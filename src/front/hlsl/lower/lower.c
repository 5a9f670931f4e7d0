#include "front/hlsl/lower/binding.h"
#include "front/hlsl/lower/derivative.h"
#include "front/hlsl/lower/direct3d.h"
#include "front/hlsl/lower/lowering.h"
#include "front/hlsl/lower/vulkan.h"

/* Vulkan finds an entry point by its name and its stage, and Direct3D by its name alone. Source targets rename. */
static void check_entry_names(const Lowering *lowering) {
    Target target = lowering->options->target;
    Map taken = {0};
    for (uint32_t i = 0; (target == TARGET_SPIRV || target == TARGET_DXIL) && i < lowering->module->entry_points.count;
         i++) {
        IrEntryPoint *entry = lowering->module->entry_points.items[i];
        Stage stage = entry->stage == STAGE_NODE ? STAGE_COMPUTE : entry->stage;
        uint64_t key = (uint64_t)(uintptr_t)entry->name * STAGE_COUNT + (target == TARGET_SPIRV ? stage : 0);
        if (map_get(&taken, key))
            report_error(lowering->context, entry->function->location, "there is already an entry point called '%s'",
                         entry->name->text);
        map_put(lowering->module->arena, &taken, key, entry);
    }
}

void lower_program(IrModule *module, const Options *options, Program *program) {
    Lowering lowering = {
        .builder.module = module, .module = module, .context = module->context, .options = options, .program = program};
    lowering.symbols = NEW_ARRAY(&module->context->trees, Lowered, program->symbol_count);
    lowering.types = NEW_ARRAY(&module->context->trees, const IrType *, program->types.count);
    module->subobjects = program->subobjects;
    if (options->language == LANGUAGE_SLANG)
        reserve_sets(&lowering);
    lower_interface(&lowering, &program->globals, &module->parameters);
    ARRAY_EACH (i, program->reached) {
        const Symbol *symbol = program->reached.items[i];
        (symbol->kind == SYMBOL_FUNCTION ? lower_function : lower_static)(&lowering, symbol);
        lowering.function = NULL;
    }
    ARRAY_EACH (i, program->globals)
        if (lowering.symbols[program->globals.items[i]->id].function)
            ARRAY_PUSH(module->arena, lowering.initialized_globals, program->globals.items[i]);
    initialize_for_exports(&lowering);
    ARRAY_EACH (i, program->entry_points)
        lower_entry_point(&lowering, &program->entry_points.items[i]);
    check_entry_names(&lowering);
    declare_derivatives(&lowering);
    complete_address_types(&lowering);
    finish_direct3d(&lowering);
}
