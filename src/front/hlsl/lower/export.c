/* An export may be called by another library's entry point, which has not run this one's initializers. So the export
 * runs those that it needs. Data is initialized only by whoever comes first. A handle cannot be kept in memory, so each
 * export makes it anew, which is the same as long as nothing that it is made from can change. */
#include "front/hlsl/lower/lowering.h"

typedef struct Exporter {
    Lowering *lowering;
    uint32_t *last_user; /* By symbol id: the id of the last export that was found to need it, plus 1. */
    bool *is_guarded;    /* By symbol id. */
} Exporter;

static void find_needs(Exporter *exporter, const Symbol *export) {
    Array(const Symbol *) pending = {0};
    Arena *arena = exporter->lowering->module->arena;
    ARRAY_PUSH(arena, pending, export);
    while (pending.count) {
        const Symbol *user = ARRAY_POP(pending);
        ARRAY_EACH (i, user->uses) {
            const Symbol *used = user->uses.items[i];
            if (exporter->last_user[used->id] != export->id + 1)
                ARRAY_PUSH(arena, pending, used);
            exporter->last_user[used->id] = export->id + 1;
        }
    }
}

static bool can_be_made_anew(const Symbol *symbol) {
    if (symbol->has_effects || (symbol->kind == SYMBOL_VARIABLE && symbol->is_assigned))
        return false;
    ARRAY_EACH (i, symbol->uses)
        if (!can_be_made_anew(symbol->uses.items[i]))
            return false;
    return true;
}

static IrFunction *begin_function_like(Lowering *lowering, const IrFunction *model) {
    IrFunction *function = ir_function_create(lowering->module, model->name, model->result, model->location);
    lowering->builder.region = &function->body;
    lowering->builder.location = model->location;
    return function;
}

static IrFunction *run_only_once(Lowering *lowering, IrFunction *initializer) {
    IrModule *module = lowering->module;
    IrBuilder *builder = &lowering->builder;
    IrGlobal *is_first = ir_global_create(
        module, ir_field(initializer->name, ir_type_scalar(module, SCALAR_BOOL), initializer->location), SPACE_PRIVATE);
    is_first->initializer = ir_constant(module, SCALAR_BOOL, true);
    IrFunction *guarded = begin_function_like(lowering, initializer);
    IrValue *guard = begin_if(lowering, ir_load(builder, is_first->pointer));
    ir_store(builder, is_first->pointer, ir_constant(module, SCALAR_BOOL, false));
    ir_call(builder, initializer, NULL);
    end_branch(lowering, guard, NULL, ir_region(guard, IR_ELSE));
    end_branch(lowering, guard, NULL, &guarded->body);
    ir_terminate(builder, IR_RETURN, NULL, NULL, 0);
    return guarded;
}

static void prepare_initializer(Exporter *exporter, const Symbol *global, const Symbol *export) {
    Lowering *lowering = exporter->lowering;
    Lowered *lowered = &lowering->symbols[global->id];
    if (!global->type->holds_object) {
        if (!exporter->is_guarded[global->id])
            lowered->function = run_only_once(lowering, lowered->function);
        exporter->is_guarded[global->id] = true;
    } else if (can_be_made_anew(global)) {
        lowered->value->global->is_remade = true;
    } else {
        report_error(lowering->context, export->location,
                     "an exported function cannot use '%s', an object that changes or is made from what does",
                     global->name->text);
    }
}

static void wrap_export(Exporter *exporter, const Symbol *export) {
    Lowering *lowering = exporter->lowering;
    SymbolList needed = {0};
    find_needs(exporter, export);
    ARRAY_EACH (i, lowering->program->globals) {
        Symbol *global = lowering->program->globals.items[i];
        if (lowering->symbols[global->id].function &&
            (exporter->last_user[global->id] == export->id + 1 || global->storage == STORAGE_UNIFORM)) {
            prepare_initializer(exporter, global, export);
            ARRAY_PUSH(lowering->module->arena, needed, global);
        }
    }
    IrFunction *inner = lowering->symbols[export->id].function, *outer = begin_function_like(lowering, inner);
    inner->is_exported = false;
    outer->is_exported = true;
    ARRAY_EACH (i, inner->body.parameters)
        ir_add_parameter(lowering->module, &outer->body, inner->body.parameters.items[i]->type)->name =
            inner->body.parameters.items[i]->name;
    ARRAY_EACH (i, needed)
        ir_call(&lowering->builder, lowering->symbols[needed.items[i]->id].function, NULL);
    IrValue *result = ir_call(&lowering->builder, inner, outer->body.parameters.items);
    ir_terminate(&lowering->builder, IR_RETURN, NULL, &result, inner->result->kind != IR_TYPE_VOID);
}

void initialize_for_exports(Lowering *lowering) {
    const Program *program = lowering->program;
    Exporter exporter = {.lowering = lowering};
    ARRAY_EACH (i, program->reached) {
        const Lowered *lowered = &lowering->symbols[program->reached.items[i]->id];
        if (!lowered->initialized_global || !lowered->function->is_exported)
            continue;
        if (!exporter.last_user) {
            exporter.last_user = NEW_ARRAY(lowering->module->arena, uint32_t, program->symbol_count);
            exporter.is_guarded = NEW_ARRAY(lowering->module->arena, bool, program->symbol_count);
        }
        wrap_export(&exporter, program->reached.items[i]);
    }
}
