#include "ir/rewrite.h"
#include "pass/legalize/legalize.h"

static bool has_variable_offset(const IrValue *instruction) {
    const IrValue *offset = instruction->operands[TEXTURE_OFFSET];
    return !ir_is_absent(offset) && !ir_is_constant(offset);
}

static bool is_lacking(const IrValue *instruction) {
    ScalarKind scalar = instruction->type->scalar;
    switch (instruction->op) {
    case IR_PACK_HALF:
    case IR_UNPACK_HALF:
    case IR_WAVE_ALL_EQUAL: return instruction->type->kind == IR_TYPE_VECTOR;
    case IR_COUNT_BITS:
    case IR_REVERSE_BITS:
    case IR_LOWEST_BIT:
    case IR_HIGHEST_BIT:
    case IR_DERIVATIVE_X:
    case IR_DERIVATIVE_Y: return scalar_bits(scalar) != 32;
    case IR_MULTIPLY_ADD: return !scalar_is_float(scalar);
    case IR_WAVE_MATCH:
    case IR_WAVE_MULTI_PREFIX:
    case IR_QUAD_ANY:
    case IR_QUAD_ALL:
    case IR_SAMPLE_POSITION: return true;
    case IR_QUAD_READ_LANE: return instruction->operands[1]->op != IR_CONSTANT;
    case IR_TEXTURE_LOAD:
        return has_variable_offset(instruction) ||
               (!ir_is_absent(instruction->operands[TEXTURE_OFFSET]) &&
                instruction->operands[TEXTURE_HANDLE]->type->resource.flags & RESOURCE_WRITABLE);
    case IR_GATHER:
        return has_variable_offset(instruction) && instruction->operands[TEXTURE_OFFSET]->type->kind == IR_TYPE_ARRAY;
    default: return instruction->op >= IR_EXP && instruction->op <= IR_TANH && scalar == SCALAR_F64;
    }
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    if (ir_interpolates(instruction))
        return sink_interpolation(&rewriter->builder, instruction);
    return is_lacking(instruction) ? expand_operation(&rewriter->builder, instruction) : instruction;
}

static void run(IrModule *module, const Options *options) {
    (void)options;
    ir_rewrite_module(module, visit, NULL);
}

const Pass expand_vulkan_operations = {"expand_vulkan_operations", .run = run};
