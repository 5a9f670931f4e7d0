#include "analysis/call_graph.h"
#include "analysis/memory.h"
#include "pass/normalize/passes.h"
#include "target/text/pipeline.h"

/* A parameter's note says whether it may be given such an argument. */
static bool must_stay_in_place(IrValue *argument, const Options *options, IrTest *cannot_copy) {
    if (handle_global(argument))
        return handle_global(argument)->binding.flags & BINDING_COHERENT;
    const IrValue *root = ir_pointer_root(argument);
    if (root->op == IR_PARAMETER)
        return root->note;
    if (argument->type->kind != IR_TYPE_POINTER)
        return false;
    if (cannot_copy && cannot_copy(argument))
        return true;
    /* WGSL refuses a program that could tell a copy from the original. */
    if (root->op == IR_GLOBAL && root->global->space == SPACE_PRIVATE)
        return options->language != LANGUAGE_WGSL;
    return root->op != IR_VARIABLE;
}

void printer_inline_references(IrModule *module, const Options *options, IrTest *cannot_copy) {
    CallGraph graph = find_call_graph(module);
    bool *is_chosen = NEW_ARRAY(&module->context->scratch, bool, module->function_count), has_chosen = false;
    ARRAY_EACH (i, graph.order)
        ARRAY_EACH (j, graph.order.items[i]->body.parameters)
            graph.order.items[i]->body.parameters.items[j]->note = false;
    for (uint32_t i = graph.order.count; i--;) {
        const CallNode *node = &graph.nodes[graph.order.items[i]->id];
        ARRAY_EACH (j, node->calls) {
            const IrValue *call = node->calls.items[j];
            for (uint32_t k = 0; k < call->operand_count; k++) {
                if (!must_stay_in_place(call->operands[k], options, cannot_copy))
                    continue;
                call->callee->body.parameters.items[k]->note = true;
                has_chosen = is_chosen[call->callee->id] = true;
            }
        }
    }
    if (has_chosen)
        inline_chosen_calls(module, is_chosen);
}
