/* CUDA has no globals that belong to a thread. Each private global becomes a variable of the entry points that reach
 * it, and a pointer parameter of the functions between. */
#include "ir/walk.h"
#include "target/cuda/target.h"

typedef struct Passer {
    Cuda *cuda;
    IrGlobalList *needs;          /* By function id. */
    const IrFunction **needed_by; /* By global id: the last function to list it. */
    IrFunction *function;
} Passer;

static void add_need(Passer *passer, IrGlobal *global) {
    if (passer->needed_by[global->id] == passer->function)
        return;
    passer->needed_by[global->id] = passer->function;
    ARRAY_PUSH(&passer->cuda->module->context->scratch, passer->needs[passer->function->id], global);
}

static void extend_calls_and_find_needs(void *state, IrValue *instruction) {
    Passer *passer = state;
    IrModule *module = passer->cuda->module;
    IrGlobalList passed = instruction->op == IR_CALL ? passer->needs[instruction->callee->id] : (IrGlobalList){0};
    IrValue **pointers = NEW_ARRAY(&module->context->scratch, IrValue *, passed.count);
    ARRAY_EACH (i, passed)
        pointers[i] = passed.items[i]->pointer;
    ir_add_operands(module, instruction, pointers, passed.count);
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i]->op == IR_GLOBAL && instruction->operands[i]->global->space == SPACE_PRIVATE)
            add_need(passer, instruction->operands[i]->global);
}

static IrValue *stand_in(const Cuda *cuda, IrBuilder *builder, IrFunction *function, const IrGlobal *global) {
    if (!facts_of(cuda, function)->entry_point) {
        IrValue *parameter = ir_add_parameter(cuda->module, &function->body, global->pointer->type);
        parameter->name = global->field.name;
        return parameter;
    }
    builder->location = global->field.location;
    IrValue *variable = ir_variable(builder, global->field.type, global->field.name);
    if (global->initializer)
        ir_store(builder, variable, global->initializer);
    return variable;
}

static void replace_globals(const Cuda *cuda, IrFunction *function, IrGlobalList globals) {
    if (function->is_exported)
        report_error(cuda->module->context, function->location,
                     "'%s' is exported, so in CUDA it cannot use the static variable '%s'", function->name->text,
                     globals.items[0]->field.name->text);
    IrRegion declarations = {0};
    IrBuilder builder = {.module = cuda->module, .region = &declarations};
    ARRAY_EACH (i, globals)
        globals.items[i]->pointer->replacement = stand_in(cuda, &builder, function, globals.items[i]);
    if (declarations.first) {
        declarations.last->next = function->body.first;
        function->body.first = declarations.first;
    }
    ir_rewrite_function(&(IrRewriter){0}, cuda->module, function);
    ARRAY_EACH (i, globals)
        globals.items[i]->pointer->replacement = NULL;
}

void cuda_pass_statics(Cuda *cuda) {
    IrModule *module = cuda->module;
    Arena *scratch = &module->context->scratch;
    Passer passer = {cuda, NEW_ARRAY(scratch, IrGlobalList, module->function_count),
                     NEW_ARRAY(scratch, const IrFunction *, module->global_count), NULL};
    ARRAY_EACH (i, module->functions) {
        IrFunction *function = passer.function = module->functions.items[i];
        ir_walk(&function->body, extend_calls_and_find_needs, &passer);
        if (passer.needs[function->id].count)
            replace_globals(cuda, function, passer.needs[function->id]);
    }
}
