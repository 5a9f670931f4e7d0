/* Two passes that undo what a front end put around an entry point, since HLSL has parameters and a result again. */
#include "ir/rewrite.h"
#include "ir/walk.h"
#include "target/hlsl/passes.h"

/* hlsl_write_outputs_in_place needs hlsl_inline_references, which would take an output for memory that others see.
 * It establishes that no variable only stands in for the output parameter of the same name. */

/* The variable that the instruction copies to the output of the same name, or NULL. */
static const IrValue *stand_in_of(const IrValue *store) {
    if (store->op != IR_STORE || store->operands[0]->op != IR_GLOBAL || store->operands[1]->op != IR_LOAD)
        return NULL;
    const IrGlobal *global = store->operands[0]->global;
    const IrValue *source = store->operands[1]->operands[0];
    bool is_output = global->space == SPACE_STAGE && !global->is_result &&
                     (global->role == ROLE_OUTPUT || global->role == ROLE_PATCH_OUTPUT);
    return is_output && source->op == IR_VARIABLE && source->name == global->field.name ? source : NULL;
}

/* The state maps each stand-in to its output, and each such copy to itself. */
static IrValue *drop_stand_in(IrRewriter *rewriter, IrValue *instruction) {
    IrValue *found = map_get(rewriter->state, instruction->id);
    return found == instruction ? NULL : found ? found : instruction;
}

static void write_in_place_in(IrModule *module, IrFunction *function) {
    Map found = {0};
    IR_EACH (instruction, &function->body) {
        if (!stand_in_of(instruction))
            continue;
        map_put(&module->context->scratch, &found, stand_in_of(instruction)->id, instruction->operands[0]);
        map_put(&module->context->scratch, &found, instruction->id, instruction);
    }
    ir_rewrite_function(&(IrRewriter){.visit = drop_stand_in, .state = &found}, module, function);
}

static void write_in_place(IrModule *module, const Options *options) {
    (void)options;
    ARRAY_EACH (i, module->entry_points) {
        const IrEntryPoint *entry_point = module->entry_points.items[i];
        write_in_place_in(module, entry_point->function);
        if (entry_point->patch_function)
            write_in_place_in(module, entry_point->patch_function);
    }
}

const Pass hlsl_write_outputs_in_place = {"hlsl_write_outputs_in_place", .run = write_in_place};

/* hlsl_return_results needs printer_prepare.
 * It establishes that an entry point's function returns what it stored in the global that `is_result`, and that it
 * returns early where the source did. */

typedef struct Returner {
    const IrGlobal *result;
    uint32_t use_count, return_count, direct_count; /* The last counts the stores that a return follows. */
    IrValue *variable, *stored;
} Returner;

static void count_uses(void *state, IrValue *instruction) {
    Returner *returner = state;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        returner->use_count += instruction->operands[i] == returner->result->pointer;
    returner->return_count += instruction->op == IR_RETURN;
    returner->direct_count += instruction->op == IR_STORE && instruction->operands[0] == returner->result->pointer &&
                              instruction->next->op == IR_RETURN;
}

static IrValue *return_result(IrRewriter *rewriter, IrValue *instruction) {
    Returner *returner = rewriter->state;
    IrBuilder *builder = &rewriter->builder;
    if (instruction->op == IR_STORE && instruction->operands[0] == returner->result->pointer) {
        returner->stored = instruction->operands[1];
        return NULL;
    }
    if (instruction->op != IR_RETURN)
        return instruction;
    IrValue *value = returner->variable ? ir_load(builder, returner->variable) : returner->stored;
    ir_terminate(builder, IR_RETURN, NULL, &value, 1);
    return NULL;
}

static void return_global(IrModule *module, IrFunction *function, const IrGlobal *result) {
    Returner returner = {.result = result};
    ir_walk(&function->body, count_uses, &returner);
    if (returner.use_count != returner.direct_count || returner.return_count != returner.direct_count) {
        IrRegion start = {0};
        IrBuilder builder = {.module = module, .region = &start, .location = function->location};
        result->pointer->replacement = returner.variable = hlsl_variable(&builder, result->field.type, "result");
        returner.variable->next = function->body.first;
        function->body.first = returner.variable;
    }
    function->result = result->field.type;
    ir_rewrite_function(&(IrRewriter){.visit = return_result, .state = &returner}, module, function);
    result->pointer->replacement = NULL;
}

/* The last block of the function, if only a few stores and a return follow it. */
static IrValue *find_final_block(const IrFunction *function) {
    enum { LONGEST_ENDING = 16 };
    IrValue *block = NULL;
    uint32_t length = 0;
    IR_EACH (instruction, &function->body) {
        length = instruction->op == IR_BLOCK ? 0 : length + 1;
        if (instruction->op == IR_BLOCK)
            block = instruction;
        else if (ir_has_trait(instruction, IR_TRAIT_CONTROL | IR_TRAIT_CONVERGENT))
            block = NULL;
    }
    return length <= LONGEST_ENDING ? block : NULL;
}

static IrValue *copy_ending(IrRewriter *rewriter, IrValue *instruction) {
    const IrValue *block = rewriter->state;
    if (instruction->op != IR_EXIT || instruction->target != block)
        return instruction;
    IrValueList results = block->control->results;
    ARRAY_EACH (i, results)
        results.items[i]->replacement = instruction->operands[i];
    ir_rewrite_copy(rewriter, &(IrRegion){.first = block->next});
    return NULL;
}

static void return_from(IrModule *module, const IrEntryPoint *entry_point, IrFunction *function, IrRole role) {
    IrValue *block = find_final_block(function);
    if (block)
        ir_rewrite_function(&(IrRewriter){.visit = copy_ending, .state = block}, module, function);
    ARRAY_EACH (i, entry_point->stage_globals) {
        const IrGlobal *global = entry_point->stage_globals.items[i];
        if (global->is_result && global->role == role)
            return_global(module, function, global);
    }
}

static void return_results(IrModule *module, const Options *options) {
    (void)options;
    ARRAY_EACH (i, module->entry_points) {
        const IrEntryPoint *entry_point = module->entry_points.items[i];
        return_from(module, entry_point, entry_point->function, ROLE_OUTPUT);
        if (entry_point->patch_function)
            return_from(module, entry_point, entry_point->patch_function, ROLE_PATCH_OUTPUT);
    }
}

const Pass hlsl_return_results = {"hlsl_return_results", .run = return_results};
