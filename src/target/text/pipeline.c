#include "target/text/pipeline.h"

#include "analysis/call_graph.h"
#include "analysis/memory.h"
#include "ir/inline_spirv.h"
#include "ir/walk.h"
#include "pass/normalize/passes.h"
#include "pass/pipeline.h"

typedef struct Chooser {
    Inlining inlining;
    bool *needs_entry_point;  /* By function id. */
    bool *is_entry_parameter; /* By global id. */
    const IrFunction *function;
} Chooser;

bool printer_uses_stage_global(const IrValue *instruction) {
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i]->op == IR_GLOBAL && instruction->operands[i]->global->space == SPACE_STAGE)
            return true;
    return false;
}

static void find_need(void *state, IrValue *instruction) {
    Chooser *chooser = state;
    bool *needs = &chooser->needs_entry_point[chooser->function->id];
    if (instruction->op == IR_CALL)
        *needs |= chooser->needs_entry_point[instruction->callee->id];
    else if (ir_is_refusal(instruction)) /* Its callers' constants may rule it out. */
        *needs = true;
    else if (chooser->inlining.needs_entry_point)
        *needs |= chooser->inlining.needs_entry_point(instruction);
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        *needs |= instruction->operands[i]->op == IR_GLOBAL &&
                  chooser->is_entry_parameter[instruction->operands[i]->global->id];
}

static bool *find_entry_parameters(IrModule *module, Inlining inlining) {
    bool *is_entry_parameter = NEW_ARRAY(&module->context->scratch, bool, module->global_count);
    ARRAY_EACH (i, module->entry_points) {
        IrParameterList parameters = module->entry_points.items[i]->parameters;
        ARRAY_EACH (j, parameters)
            is_entry_parameter[parameters.items[j].global->id] = inlining.joins_entry_points;
    }
    return is_entry_parameter;
}

static void choose_buffer_users(IrModule *module, const CallGraph *graph, bool *is_chosen) {
    bool *gets_buffer = NEW_ARRAY(&module->context->scratch, bool, module->function_count);
    for (uint32_t i = graph->order.count; i--;) {
        uint32_t caller = graph->order.items[i]->id;
        is_chosen[caller] |= gets_buffer[caller];
        ARRAY_EACH (j, graph->nodes[caller].calls) {
            const IrValue *call = graph->nodes[caller].calls.items[j];
            for (uint32_t k = 0; k < call->operand_count; k++) {
                const IrValue *root = ir_pointer_root(call->operands[k]);
                gets_buffer[call->callee->id] |=
                    is_pointer_to_outside(root) ||
                    (gets_buffer[caller] && root->op == IR_PARAMETER && root->type->kind == IR_TYPE_POINTER);
            }
        }
    }
}

static void choose_wrapped_function(const CallGraph *graph, const IrFunction *wrapper, bool *is_chosen) {
    if (!wrapper)
        return;
    const CallNode *node = &graph->nodes[wrapper->id];
    ARRAY_EACH (i, node->calls)
        if (node->calls.items[i]->callee->name == wrapper->name)
            is_chosen[node->calls.items[i]->callee->id] = true;
}

static bool passes_handles(const IrFunction *function) {
    ARRAY_EACH (i, function->body.parameters) {
        const IrType *type = function->body.parameters.items[i]->type;
        if ((type->kind == IR_TYPE_POINTER ? type->element : type)->holds_resource)
            return true;
    }
    return function->result->holds_resource;
}

static const bool *choose_functions(IrModule *module, Inlining inlining) {
    Arena *scratch = &module->context->scratch;
    CallGraph graph = find_call_graph(module);
    bool *is_chosen = NEW_ARRAY(scratch, bool, module->function_count);
    Chooser chooser = {inlining, NEW_ARRAY(scratch, bool, module->function_count),
                       find_entry_parameters(module, inlining), NULL};
    ARRAY_EACH (i, graph.order) {
        const IrFunction *function = chooser.function = graph.order.items[i];
        ir_walk(&function->body, find_need, &chooser);
        is_chosen[function->id] = chooser.needs_entry_point[function->id] ||
                                  (inlining.lacks_signature && inlining.lacks_signature(function)) ||
                                  (inlining.traces_handles && passes_handles(function));
    }
    for (uint32_t i = 0; inlining.joins_entry_points && i < module->entry_points.count; i++) {
        choose_wrapped_function(&graph, module->entry_points.items[i]->function, is_chosen);
        choose_wrapped_function(&graph, module->entry_points.items[i]->patch_function, is_chosen);
    }
    if (inlining.lacks_buffer_pointers)
        choose_buffer_users(module, &graph, is_chosen);
    return is_chosen;
}

typedef struct Doubts {
    IrTest *needs_values;
    bool has_any;
} Doubts;

static void find_doubt(void *state, IrValue *instruction) {
    Doubts *doubts = state;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const IrValue *operand = instruction->operands[i];
        bool is_traced =
            operand->op == IR_HEAP_HANDLE || (operand->type->kind == IR_TYPE_RESOURCE && handle_global(operand));
        bool is_passed_on = instruction->op == IR_STORE || instruction->op <= IR_RETURN;
        doubts->has_any |= operand->type->holds_resource && (!is_traced || is_passed_on);
    }
    doubts->has_any |= doubts->needs_values && doubts->needs_values(instruction);
}

static bool has_doubts(const IrFunction *function, IrTest *needs_values) {
    Doubts doubts = {needs_values, false};
    ir_walk(&function->body, find_doubt, &doubts);
    return doubts.has_any;
}

static bool trace_handles(IrModule *module, const Options *options, IrTest *needs_values) {
    static const Pass *const passes[] = {&split_aggregates,  &promote_variables, &unroll_loops, &split_aggregates,
                                         &promote_variables, &remove_dead_code,  &narrow_loads};
    ARRAY_EACH (i, module->functions) {
        IrFunction *function = module->functions.items[i];
        if (!has_doubts(function, needs_values))
            continue;
        for (size_t j = 0; j < COUNT_OF(passes); j++)
            run_pass_on_function(module, function, passes[j]);
        if (has_doubts(function, needs_values))
            return run_shared_passes(module, options);
    }
    return true;
}

bool printer_prepare(IrModule *module, const Options *options, Inlining inlining) {
    static const Pass *const passes[] = {&remove_dead_code};
    ArenaMark mark = arena_mark(&module->context->scratch);
    inline_chosen_calls(module, choose_functions(module, inlining));
    arena_rewind(&module->context->scratch, mark);
    return run_passes(module, options, passes, COUNT_OF(passes)) &&
           (!inlining.traces_handles || trace_handles(module, options, inlining.needs_values));
}
