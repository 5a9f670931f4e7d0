/* What functions do, as far as differentiation cares. */
#include "analysis/memory.h"
#include "base/limits.h"
#include "ir/walk.h"
#include "pass/autodiff/autodiff.h"

typedef struct Summarizer {
    Differentiator *differentiator;
    const IrFunction *function;
    Summary *summary;
} Summarizer;

static void note_write(const Summarizer *summarizer, IrValue *pointer) {
    const IrValue *root = ir_pointer_root(pointer);
    summarizer->summary->has_effects |= root->op != IR_VARIABLE && root->op != IR_PARAMETER;
    ARRAY_EACH (i, summarizer->function->body.parameters)
        summarizer->summary->writes[i] |= root == summarizer->function->body.parameters.items[i];
}

static void note_read(const Summarizer *summarizer, IrValue *pointer) {
    const IrValue *root = ir_pointer_root(pointer);
    summarizer->summary->reads_state |=
        root->op != IR_VARIABLE && root->op != IR_PARAMETER && !pointer_is_read_only(pointer);
}

static void note_call(const Summarizer *summarizer, const IrValue *call) {
    Summary *summary = summarizer->summary;
    const Summary *callee = summarize(summarizer->differentiator, call->callee);
    summary->has_effects |= callee->has_effects;
    summary->reads_state |= callee->reads_state;
    summary->has_loop |= callee->has_loop;
    summary->has_substitute |= callee->has_substitute;
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (call->operands[i]->type->kind == IR_TYPE_POINTER)
            (callee->writes[i] ? note_write : note_read)(summarizer, call->operands[i]);
}

static void note_instruction(void *state, IrValue *instruction) {
    const Summarizer *summarizer = state;
    Summary *summary = summarizer->summary;
    switch (instruction->op) {
    case IR_CALL: note_call(summarizer, instruction); break;
    case IR_LOAD: note_read(summarizer, instruction->operands[0]); break;
    case IR_STORE: note_write(summarizer, instruction->operands[0]); break;
    case IR_LOOP: summary->has_loop |= !(instruction->flags & IR_FLAG_UNROLL); break;
    case IR_DEBUG_VALUE: break;
    default:
        summary->has_effects |= ir_has_trait(instruction, IR_TRAIT_WRITES | IR_TRAIT_CONVERGENT);
        summary->reads_state |= ir_has_trait(instruction, IR_TRAIT_READS);
        for (uint32_t i = 0; i < instruction->operand_count && ir_has_trait(instruction, IR_TRAIT_WRITES); i++)
            if (instruction->operands[i]->type->kind == IR_TYPE_POINTER)
                note_write(summarizer, instruction->operands[i]);
    }
}

Summary *summarize(Differentiator *differentiator, IrFunction *function) {
    Context *context = differentiator->module->context;
    Summary *summary = map_get(&differentiator->summaries, (uintptr_t)function);
    if (summary && !summary->is_complete)
        report_fatal(context, function->location, "recursive calls are not allowed");
    if (summary)
        return summary;
    if (++differentiator->depth > LIMIT_NESTING)
        report_fatal(context, function->location, "differentiated calls are nested more than %d deep", LIMIT_NESTING);
    summary = NEW(differentiator->arena, Summary);
    summary->writes = NEW_ARRAY(differentiator->arena, bool, function->body.parameters.count);
    map_put(differentiator->arena, &differentiator->summaries, (uintptr_t)function, summary);

    define_derivative(differentiator, function);
    summary->has_effects = function->is_imported;
    memset(summary->writes, function->is_imported, function->body.parameters.count);
    ir_walk(&function->body, note_instruction, &(Summarizer){differentiator, function, summary});
    const IrDerivatives *derivatives = ir_find_derivatives(differentiator->module, function);
    if (derivatives && derivatives->substitute) {
        summary->has_substitute = true;
        summarize(differentiator, derivatives->substitute);
    }
    summary->is_complete = true;
    differentiator->depth--;
    return summary;
}
