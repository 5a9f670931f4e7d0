#include "front/hlsl/lower/binding.h"
#include "front/hlsl/lower/derivative.h"
#include "front/hlsl/lower/direct3d.h"
#include "front/hlsl/lower/lowering.h"
#include "front/hlsl/lower/vulkan.h"

void lower_program(IrModule *module, const Options *options, Program *program) {
    Lowering lowering = {
        .builder.module = module, .module = module, .context = module->context, .options = options, .program = program};
    lowering.symbols = NEW_ARRAY(module->arena, Lowered, program->symbol_count);
    lowering.types = NEW_ARRAY(module->arena, const IrType *, program->types.count);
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
    declare_derivatives(&lowering);
    complete_address_types(&lowering);
    finish_direct3d(&lowering);
}
