/* What the code does with each global. */
#include "ir/walk.h"
#include "target/glsl/target.h"

GlobalUse *glsl_use(Glsl *glsl, const IrGlobal *global) {
    GlobalUse *use = map_get(&glsl->uses, global->id);
    if (!use) {
        use = NEW(glsl->module->arena, GlobalUse);
        map_put(glsl->module->arena, &glsl->uses, global->id, use);
    }
    return use;
}

/* A sampler that compares serves only for queries, so one that does not is preferred. */
static void note_sampling(GlobalUse *use, const IrValue *operation) {
    const IrValue *sampler = operation->operands[TEXTURE_SAMPLER];
    if (!ir_is_absent(sampler) && sampler->operands[0]->op != IR_GLOBAL)
        return;
    if (!use->sampling || !ir_is_absent(use->sampling->operands[TEXTURE_COMPARE]))
        use->sampling = operation;
}

static void note_instruction(void *state, IrValue *instruction) {
    Glsl *glsl = state;
    IrValue *const *operands = instruction->operands;
    IrOp op = instruction->op;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (operands[i]->op == IR_GLOBAL)
            glsl_use(glsl, operands[i]->global)->is_used = true;
    glsl->has_non_uniform_index |= op == IR_NON_UNIFORM || instruction->flags & IR_FLAG_NON_UNIFORM;
    if (op == IR_SAMPLE || op == IR_GATHER)
        note_sampling(glsl_use(glsl, handle_global(operands[0])), instruction);
    if (op == IR_TEXTURE_LOAD || op == IR_TEXEL_POINTER)
        glsl_use(glsl, handle_global(operands[0]))->is_read = true;
    if (op == IR_TEXTURE_STORE || op == IR_TEXEL_POINTER)
        glsl_use(glsl, handle_global(operands[0]))->is_written = true;
    if (op == IR_INPUT_AT_VERTEX)
        glsl_use(glsl, ir_pointer_root(operands[0]->operands[0])->global)->is_per_vertex = true;
}

void glsl_survey(Glsl *glsl) {
    IrModule *module = glsl->module;
    ARRAY_EACH (i, module->globals)
        glsl_use(glsl, module->globals.items[i])->is_used = false;
    ARRAY_EACH (i, module->functions)
        ir_walk(&module->functions.items[i]->body, note_instruction, glsl);
}
