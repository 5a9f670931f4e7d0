/* Needs inline_calls.
 * Establishes that the only private globals left are those that an exported function uses. Each entry point's function
 * has variables for the others. */
#include "ir/walk.h"
#include "pass/normalize/passes.h"

typedef struct Localizer {
    IrBuilder builder;
    bool *is_exported; /* By global id. */
    IrValueList replaced;
} Localizer;

static bool is_private(const IrValue *value) {
    return value->op == IR_GLOBAL && value->global->space == SPACE_PRIVATE;
}

static void find_exported_uses(void *state, IrValue *instruction) {
    Localizer *localizer = state;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (is_private(instruction->operands[i]) && !instruction->operands[i]->global->is_remade)
            localizer->is_exported[instruction->operands[i]->global->id] = true;
}

static IrValue *variable_for(Localizer *localizer, IrValue *pointer) {
    if (pointer->replacement)
        return pointer->replacement;
    IrBuilder *builder = &localizer->builder;
    const IrGlobal *global = pointer->global;
    builder->location = global->field.location;
    pointer->replacement = ir_variable(builder, global->field.type, global->field.name);
    if (global->initializer)
        ir_store(builder, pointer->replacement, global->initializer);
    ARRAY_PUSH(&builder->module->context->scratch, localizer->replaced, pointer);
    return pointer->replacement;
}

static void use_variables(void *state, IrValue *instruction) {
    Localizer *localizer = state;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        IrValue *pointer = instruction->operands[i];
        if (is_private(pointer) && !localizer->is_exported[pointer->global->id])
            instruction->operands[i] = variable_for(localizer, pointer);
    }
}

static void localize_in_function(Localizer *localizer, IrModule *module, IrFunction *function) {
    IrRegion declarations = {0};
    localizer->builder = (IrBuilder){.module = module, .region = &declarations};
    ir_walk(&function->body, use_variables, localizer);
    if (!declarations.first)
        return;
    declarations.last->next = function->body.first;
    function->body.first = declarations.first;
    function->lacks &= ~localizer->builder.contents;
    while (localizer->replaced.count)
        ARRAY_POP(localizer->replaced)->replacement = NULL;
}

static void run(IrModule *module, const Options *options) {
    (void)options;
    bool has_private = false;
    ARRAY_EACH (i, module->globals)
        has_private |= module->globals.items[i]->space == SPACE_PRIVATE;
    if (!has_private)
        return;
    Localizer localizer = {.is_exported = NEW_ARRAY(&module->context->scratch, bool, module->global_count)};
    ARRAY_EACH (i, module->functions)
        if (module->functions.items[i]->is_exported)
            ir_walk(&module->functions.items[i]->body, find_exported_uses, &localizer);
    ARRAY_EACH (i, module->functions)
        localize_in_function(&localizer, module, module->functions.items[i]);
    uint32_t kept = 0;
    ARRAY_EACH (i, module->globals) {
        IrGlobal *global = module->globals.items[i];
        if (global->space != SPACE_PRIVATE || localizer.is_exported[global->id])
            module->globals.items[kept++] = global;
    }
    module->globals.count = kept;
}

const Pass localize_globals = {"localize_globals", .run = run};
