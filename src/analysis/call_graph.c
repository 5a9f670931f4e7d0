#include "analysis/call_graph.h"

#include "ir/walk.h"

typedef struct Visit {
    IrFunction *function;
    uint32_t next_call;
} Visit;

typedef struct Search {
    Context *context;
    CallGraph graph;
    Array(Visit) path;
} Search;

static void collect_call(void *state, IrValue *instruction) {
    Search *search = state;
    if (instruction->op != IR_CALL)
        return;
    CallNode *caller = &search->graph.nodes[ARRAY_LAST(search->path).function->id];
    ARRAY_PUSH(&search->context->scratch, caller->calls, instruction);
    search->graph.nodes[instruction->callee->id].call_count++;
}

static void reach(Search *search, IrFunction *function) {
    CallNode *node = &search->graph.nodes[function->id];
    if (node->is_reached)
        return;
    node->is_reached = true;
    ARRAY_PUSH(&search->context->scratch, search->path, (Visit){function, 0});
    ir_walk(&function->body, collect_call, search);
}

static void add_root(Search *search, IrFunction *root) {
    search->graph.nodes[root->id].is_root = true;
    reach(search, root);
    while (search->path.count) {
        Visit *visit = &ARRAY_LAST(search->path);
        CallNode *node = &search->graph.nodes[visit->function->id];
        if (visit->next_call == node->calls.count) {
            node->is_ordered = true;
            ARRAY_PUSH(&search->context->scratch, search->graph.order, visit->function);
            search->path.count--;
            continue;
        }
        const IrValue *call = node->calls.items[visit->next_call++];
        const CallNode *callee = &search->graph.nodes[call->callee->id];
        if (callee->is_reached && !callee->is_ordered)
            report_fatal(search->context, call->location, "recursive calls are not allowed");
        reach(search, call->callee);
    }
}

CallGraph find_call_graph(IrModule *module) {
    Search search = {.context = module->context};
    search.graph.nodes = NEW_ARRAY(&module->context->scratch, CallNode, module->function_count);
    ARRAY_EACH (i, module->entry_points) {
        IrEntryPoint *entry_point = module->entry_points.items[i];
        add_root(&search, entry_point->function);
        if (entry_point->patch_function)
            add_root(&search, entry_point->patch_function);
    }
    ARRAY_EACH (i, module->functions)
        if (module->functions.items[i]->is_exported)
            add_root(&search, module->functions.items[i]);
    return search.graph;
}
