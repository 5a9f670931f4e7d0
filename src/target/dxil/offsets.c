/* Needs the shared passes.
 * Before shader model 6.7 a texture offset must be a constant, and shaders count on unrolling to make it one.
 * Establishes that the loops whose counters such an offset depends on have IR_FLAG_UNROLL. */
#include "ir/walk.h"
#include "target/dxil/passes.h"

/* A value's note is the depth of the outermost loop around it that it varies with, counted from 1. Or 0. */
typedef struct Finder {
    IrFunction *function;
    Arena *arena;
    IrValueList loops;
    bool has_found;
} Finder;

static uint32_t varying_depth(const IrValue *value) {
    return ir_is_local(value) && value->op != IR_RESULT ? value->note : 0;
}

static void look_at(Finder *finder, IrValue *instruction) {
    instruction->note = 0;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        uint32_t depth = varying_depth(instruction->operands[i]);
        if (depth && (!instruction->note || depth < instruction->note))
            instruction->note = depth;
    }
    if (instruction->op != IR_SAMPLE && instruction->op != IR_TEXTURE_LOAD)
        return;
    uint32_t depth = varying_depth(instruction->operands[TEXTURE_OFFSET]);
    for (; depth && depth <= finder->loops.count; depth++) {
        IrValue *loop = finder->loops.items[depth - 1];
        loop->flags |= loop->flags & IR_FLAG_KEEP_LOOP ? 0 : IR_FLAG_UNROLL;
        finder->function->lacks &= ~(uint32_t)CONTENT_UNROLL;
        finder->has_found = true;
    }
}

static void search(Finder *finder, const IrRegion *region, uint32_t parameter_depth) {
    ARRAY_EACH (i, region->parameters)
        region->parameters.items[i]->note = parameter_depth;
    IR_EACH (instruction, region) {
        look_at(finder, instruction);
        bool is_loop = instruction->op == IR_LOOP;
        if (is_loop)
            ARRAY_PUSH(finder->arena, finder->loops, instruction);
        for (uint32_t i = 0; i < ir_region_count(instruction); i++)
            search(finder, ir_region(instruction, i), is_loop ? finder->loops.count : 0);
        finder->loops.count -= is_loop;
    }
}

bool dxil_mark_offset_loops(IrModule *module, const Options *options) {
    Finder finder = {.arena = module->arena};
    for (uint32_t i = 0; options->shader_model < SHADER_MODEL(6, 7) && i < module->functions.count; i++) {
        finder.function = module->functions.items[i];
        search(&finder, &finder.function->body, 0);
    }
    return finder.has_found;
}
