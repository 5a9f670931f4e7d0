/* Needs dxil_lower_interfaces.
 * Establishes that each arithmetic operation is one that DXIL has, for its type, and that an attribute is evaluated a
 * scalar at a time. */
#include "ir/rewrite.h"
#include "pass/legalize/arithmetic.h"
#include "pass/legalize/legalize.h"
#include "target/dxil/passes.h"

enum { NATIVES = NATIVE_DOT | NATIVE_MULTIPLY_ADD | NATIVE_SATURATE | NATIVE_INVERSE_SQRT };

/* HLSL defines none of these on doubles, and DXIL classifies halves only from shader model 6.9. */
static bool needs_single_precision(const IrValue *instruction) {
    IrOp op = instruction->op;
    if (op == IR_IS_NAN || op == IR_IS_INFINITE)
        return instruction->operands[0]->type->scalar != SCALAR_F32;
    return instruction->type->scalar == SCALAR_F64 &&
           ((op >= IR_FLOOR && op <= IR_TANH && op != IR_SATURATE) || (op >= IR_LENGTH && op <= IR_REFRACT) ||
            op == IR_REMAINDER || op == IR_DERIVATIVE_X || op == IR_DERIVATIVE_Y);
}

static IrValue *expand(IrBuilder *builder, IrValue *instruction, uint32_t shader_model) {
    const IrType *type = instruction->type;
    switch (instruction->op) {
    case IR_FRACTION:
    case IR_SATURATE:
    case IR_INVERSE_SQRT:
    case IR_MULTIPLY_ADD: return instruction;
    case IR_DOT:
        return type->scalar != SCALAR_F64 && instruction->operands[0]->type->count <= 4
                   ? instruction
                   : expand_arithmetic(builder, instruction, NATIVES);
    case IR_FUSED_MULTIPLY_ADD:
        instruction->op = type->scalar == SCALAR_F64 ? IR_FUSED_MULTIPLY_ADD : IR_MULTIPLY_ADD;
        return instruction;
    case IR_COUNT_BITS:
    case IR_REVERSE_BITS:
    case IR_LOWEST_BIT:
    case IR_HIGHEST_BIT:
        return type->scalar == SCALAR_I32 || type->scalar == SCALAR_U32 ? instruction
                                                                        : expand_operation(builder, instruction);
    case IR_QUAD_ANY:
    case IR_QUAD_ALL: return shader_model >= SHADER_MODEL(6, 7) ? instruction : expand_operation(builder, instruction);
    default: return expand_arithmetic(builder, instruction, NATIVES);
    }
}

static IrValue *in_single_precision(IrBuilder *builder, const IrValue *instruction, uint32_t shader_model) {
    const IrType *type = instruction->type;
    IrValue *operands[3];
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        operands[i] = ir_convert(builder, instruction->operands[i], SCALAR_F32);
    if (type->scalar == SCALAR_F64)
        type = ir_type_with_scalar(builder->module, type, SCALAR_F32);
    IrValue *result =
        ir_build(builder, instruction->op, type, instruction->immediate, operands, instruction->operand_count);
    if (result->op == instruction->op)
        result = expand(builder, result, shader_model);
    return ir_convert(builder, result, instruction->type->scalar);
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    const Options *options = rewriter->state;
    if (ir_interpolates(instruction))
        return sink_interpolation(&rewriter->builder, instruction);
    if (needs_single_precision(instruction))
        return in_single_precision(&rewriter->builder, instruction, options->shader_model);
    return expand(&rewriter->builder, instruction, options->shader_model);
}

static void run(IrModule *module, const Options *options) {
    ir_rewrite_module(module, visit, (void *)options);
}

const Pass dxil_expand_operations = {"dxil_expand_operations", .run = run};
