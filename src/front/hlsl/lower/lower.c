#include "front/hlsl/lower/direct3d.h"
#include "front/hlsl/lower/lowering.h"
#include "front/hlsl/lower/vulkan.h"

/* Only this module's entry points run its initializers, and an export may be called from another's. */
static void check_export(Lowering *lowering, const Symbol *symbol) {
    const Lowered *lowered = &lowering->symbols[symbol->id];
    if (lowered->initialized_global && lowered->function->is_exported)
        report_error(lowering->context, symbol->location,
                     "an exported function cannot use '%s', which is initialized at run time",
                     lowered->initialized_global->name->text);
}

void lower_program(IrModule *module, const Options *options, Program *program) {
    Lowering lowering = {
        .builder.module = module, .module = module, .context = module->context, .options = options, .program = program};
    lowering.symbols = NEW_ARRAY(module->arena, Lowered, program->symbol_count);
    lowering.types = NEW_ARRAY(module->arena, const IrType *, program->types.count);
    module->subobjects = program->subobjects;
    lower_interface(&lowering, &program->globals, &module->parameters);
    ARRAY_EACH (i, program->reached) {
        const Symbol *symbol = program->reached.items[i];
        (symbol->kind == SYMBOL_FUNCTION ? lower_function : lower_static)(&lowering, symbol);
        lowering.function = NULL;
        check_export(&lowering, symbol);
    }
    ARRAY_EACH (i, program->globals)
        if (lowering.symbols[program->globals.items[i]->id].function)
            ARRAY_PUSH(module->arena, lowering.initialized_globals, program->globals.items[i]);
    ARRAY_EACH (i, program->entry_points)
        lower_entry_point(&lowering, &program->entry_points.items[i]);
    complete_address_types(&lowering);
    check_hit_objects(&lowering);
}
