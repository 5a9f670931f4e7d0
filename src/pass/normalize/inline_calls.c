/* Needs nothing.
 * Establishes that only entry points' and exported functions are left, and that they call only imported ones.
 *
 * A function with several calls is expanded and simplified once, and then copied. Its last call takes the original,
 * as does the only call of any other function, so a chain of calls costs no more than its length. */
#include "analysis/call_graph.h"
#include "base/limits.h"
#include "ir/rewrite.h"
#include "pass/normalize/passes.h"

typedef struct Inliner {
    CallGraph graph;
    const bool *is_chosen;   /* By function id. NULL chooses all. */
    IrValueList blocks;      /* That stand for the calls being expanded. A return is an exit from the last. */
    const IrValue *built_in; /* The outermost of those that is of a built-in function, or NULL. */
} Inliner;

static bool is_inlined(const Inliner *inliner, const IrFunction *function) {
    return !function->is_imported && (!inliner->is_chosen || inliner->is_chosen[function->id]);
}

/* Inside one, every instruction is visited for the sake of its location. */
static void set_built_in(IrRewriter *rewriter, const IrValue *block) {
    ((Inliner *)rewriter->state)->built_in = block;
    rewriter->ignores_computations = !block;
}

static IrValue *expand_call(IrRewriter *rewriter, IrValue *call) {
    Inliner *inliner = rewriter->state;
    IrModule *module = rewriter->builder.module;
    const IrFunction *callee = call->callee;
    if (rewriter->copied_count > LIMIT_EXPANSION)
        report_fatal(module->context, call->location, "inlining calls makes more than %d instructions",
                     LIMIT_EXPANSION);
    ARRAY_EACH (i, callee->body.parameters) {
        callee->body.parameters.items[i]->replacement = call->operands[i];
        ir_name_value(module, call->operands[i], callee->body.parameters.items[i]->name);
    }
    IrValue *block = ir_open_control(&rewriter->builder, IR_BLOCK, 1, NULL, 0);
    IrValue *result = call->type->kind == IR_TYPE_VOID ? NULL : ir_add_result(module, block, call->type);
    ARRAY_PUSH(&module->context->scratch, inliner->blocks, block);
    if (callee->is_built_in && !inliner->built_in)
        set_built_in(rewriter, block);
    CallNode *node = &inliner->graph.nodes[callee->id];
    ir_rewrite_into_block(rewriter, block, &callee->body, --node->call_count || node->is_root);
    return result;
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    Inliner *inliner = rewriter->state;
    if (inliner->built_in)
        instruction->location = inliner->built_in->location;
    if (instruction->op == IR_CALL && is_inlined(inliner, instruction->callee))
        return expand_call(rewriter, instruction);
    if (instruction->op == IR_RETURN && inliner->blocks.count) {
        instruction->op = IR_EXIT;
        instruction->target = ARRAY_LAST(inliner->blocks);
    }
    return instruction;
}

static void finish(IrRewriter *rewriter, IrValue *control) {
    Inliner *inliner = rewriter->state;
    if (inliner->blocks.count && control == ARRAY_LAST(inliner->blocks))
        inliner->blocks.count--;
    if (control == inliner->built_in)
        set_built_in(rewriter, NULL);
    ir_close_control(&rewriter->builder, control);
}

static void simplify(IrModule *module, IrFunction *function) {
    run_pass_on_function(module, function, &split_aggregates);
    run_pass_on_function(module, function, &promote_variables);
    run_pass_on_function(module, function, &remove_dead_code);
}

void inline_chosen_calls(IrModule *module, const bool *is_chosen) {
    Inliner inliner = {.graph = find_call_graph(module), .is_chosen = is_chosen};
    IrRewriter rewriter = {.visit = visit, .finish = finish, .state = &inliner, .ignores_computations = true};
    module->functions.count = 0;
    ARRAY_EACH (i, inliner.graph.order) {
        IrFunction *function = inliner.graph.order.items[i];
        const CallNode *node = &inliner.graph.nodes[function->id];
        bool stays = node->is_root || !is_inlined(&inliner, function);
        if (stays && !function->is_native)
            ARRAY_PUSH(module->arena, module->functions, function);
        if (function->is_imported || (!stays && node->call_count == 1))
            continue;
        ir_rewrite_function(&rewriter, module, function);
        if (node->call_count && !is_chosen)
            simplify(module, function);
    }
    /* Copying left replacements in the originals, which a rewrite clears. */
    ARRAY_EACH (i, module->functions)
        if (module->functions.items[i]->is_exported)
            ir_rewrite_function(&rewriter, module, module->functions.items[i]);
}

static void run(IrModule *module, const Options *options) {
    (void)options;
    inline_chosen_calls(module, NULL);
}

const Pass inline_calls = {"inline_calls", .run = run};
