/* Needs the shared passes.
 * Establishes that each operation on subgroup matrices is a LINEAR_ALGEBRA. */
#include "ir/linear_algebra.h"
#include "ir/rewrite.h"
#include "target/dxil/passes.h"

#define ALGEBRA(builder, algebra, type, ...) IR_BUILD(builder, IR_LINEAR_ALGEBRA, type, ALGEBRA_##algebra, __VA_ARGS__)

static IrValue *transfer(IrBuilder *builder, const IrValue *instruction) {
    enum { ROW_MAJOR, COLUMN_MAJOR, ALIGNMENT = 128 };
    IrModule *module = builder->module;
    IrValue *pointer = instruction->operands[0];
    IrValue *stored = instruction->op == IR_SUBGROUP_MATRIX_STORE ? instruction->operands[3] : NULL;
    const IrType *type = instruction->type, *element = pointer->type->element->element;
    bool is_shared = pointer->op != IR_BYTE_POINTER;
    /* A buffer is counted in bytes, and groupshared memory in the matrix's components. */
    uint32_t element_bits = ir_type_width(element) * scalar_bits(element->scalar);
    uint32_t unit_bits = is_shared ? scalar_bits((stored ? stored->type : type)->scalar) : 8;
    bool is_own = element->scalar == (stored ? stored->type : type)->scalar;
    if (is_shared &&
        (!(is_own || scalar_is_integer(element->scalar)) || element_bits % unit_bits || ir_type_width(element) == 3))
        report_error(module->context, instruction->location,
                     "DXIL cannot keep this matrix in an array of such elements");
    IrValue *offset = ir_with_number(builder, IR_MULTIPLY, instruction->operands[1], element_bits / unit_bits);
    IrValue *stride = ir_with_number(builder, IR_MULTIPLY, instruction->operands[2], element_bits / unit_bits);
    IrValue *layout = ir_constant_u32(module, instruction->immediate == ORDER_ROW_MAJOR ? ROW_MAJOR : COLUMN_MAJOR);
    if (is_shared)
        return stored ? ALGEBRA(builder, STORE_SHARED, type, stored, pointer, offset, stride, layout)
                      : ALGEBRA(builder, LOAD_SHARED, type, pointer, offset, stride, layout);
    IrValue *buffer = pointer->operands[0], *alignment = ir_constant_u32(module, ALIGNMENT);
    offset = ir_binary(builder, IR_ADD, offset, pointer->operands[1]);
    return stored ? ALGEBRA(builder, STORE, type, stored, buffer, offset, stride, layout, alignment)
                  : ALGEBRA(builder, LOAD, type, buffer, offset, stride, layout, alignment);
}

/* Each lane works through its share of the components. */
static IrValue *for_each_component(IrBuilder *builder, IrOp op, IrValue *matrix, IrValue *scalar) {
    IrModule *module = builder->module;
    IrRegion *outer = builder->region;
    IrValue *first[] = {matrix, ir_constant_u32(module, 0)}, *length = ALGEBRA(builder, LENGTH, first[1]->type, matrix);
    IrValue *loop = ir_control(builder, IR_LOOP, 2, first, COUNT_OF(first));
    IrRegion *body = builder->region = ir_region(loop, IR_BODY);
    IrValue *so_far = ir_add_parameter(module, body, matrix->type),
            *index = ir_add_parameter(module, body, length->type);
    IrValue *is_done = ir_compare(builder, IR_GREATER_EQUAL, index, length),
            *test = ir_control(builder, IR_IF, 2, &is_done, 1);
    builder->region = ir_region(test, IR_THEN);
    ir_terminate(builder, IR_EXIT, loop, &so_far, 1);
    builder->region = ir_region(test, IR_ELSE);
    ir_terminate(builder, IR_EXIT, test, NULL, 0);
    builder->region = body;
    ir_terminate(builder, IR_CONTINUE, loop, NULL, 0);
    builder->region = ir_region(loop, IR_CONTINUING);
    IrValue *component = ir_binary(builder, op, ALGEBRA(builder, GET, scalar->type, so_far, index), scalar);
    IrValue *changed = ALGEBRA(builder, SET, matrix->type, so_far, index, component);
    ir_terminate(builder, IR_REPEAT, loop, (IrValue *[]){changed, ir_with_number(builder, IR_ADD, index, 1)}, 2);
    builder->region = outer;
    return ir_add_result(module, loop, matrix->type);
}

/* Components of 8 bits cannot be read, so they are widened for it. */
static IrValue *with_scalar(IrBuilder *builder, IrOp op, IrValue *matrix, IrValue *scalar) {
    const IrType *type = matrix->type;
    if (type->scalar == scalar->type->scalar)
        return for_each_component(builder, op, matrix, scalar);
    IrValue *transposes = ir_constant(builder->module, SCALAR_BOOL, false);
    const IrType *wide =
        ir_type_subgroup_matrix(builder->module, type->use, scalar->type->scalar, type->count, type->column_count);
    matrix = for_each_component(builder, op, ALGEBRA(builder, CONVERT, wide, matrix, transposes), scalar);
    return ALGEBRA(builder, CONVERT, type, matrix, transposes);
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    IrBuilder *builder = &rewriter->builder;
    IrValue *const *operands = instruction->operands;
    switch (instruction->op) {
    case IR_SUBGROUP_MATRIX_SPLAT: return ALGEBRA(builder, FILL, instruction->type, operands[0]);
    case IR_SUBGROUP_MATRIX_LOAD:
    case IR_SUBGROUP_MATRIX_STORE: return transfer(builder, instruction);
    case IR_SUBGROUP_MATRIX_PRODUCT:
        return ir_build(builder, IR_LINEAR_ALGEBRA, instruction->type,
                        instruction->operand_count == 2 ? ALGEBRA_MULTIPLY : ALGEBRA_MULTIPLY_ADD, operands,
                        instruction->operand_count);
    case IR_SUBGROUP_MATRIX_ADD: return with_scalar(builder, IR_ADD, operands[0], operands[1]);
    case IR_SUBGROUP_MATRIX_SUBTRACT: return with_scalar(builder, IR_SUBTRACT, operands[0], operands[1]);
    case IR_SUBGROUP_MATRIX_SCALE: return with_scalar(builder, IR_MULTIPLY, operands[0], operands[1]);
    default: return instruction;
    }
}

static void run(IrModule *module, const Options *options) {
    (void)options;
    if (module->has_subgroup_matrices)
        ir_rewrite_module(module, visit, NULL);
}

const Pass dxil_lower_subgroup_matrices = {"dxil_lower_subgroup_matrices", .run = run};
