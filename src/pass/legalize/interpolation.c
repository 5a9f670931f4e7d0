#include "ir/inline_spirv.h"
#include "pass/legalize/legalize.h"

static bool is_input(IrValue *pointer) {
    const IrValue *root = ir_pointer_root(pointer);
    if (root->op == IR_GLOBAL && root->global->space == SPACE_INLINE)
        return root->global->index == INLINE_STORAGE_INPUT;
    return root->op == IR_GLOBAL && root->global->space == SPACE_STAGE && root->global->role == ROLE_INPUT;
}

/* `value` built again, with the request applied to each input that it is made of. NULL if it is made of anything else.
 */
static IrValue *sink(IrBuilder *builder, const IrValue *request, IrValue *value) {
    if (value->op == IR_LOAD && is_input(value->operands[0]) && value->type->kind <= IR_TYPE_VECTOR) {
        IrValue *operands[] = {value, request->operands[request->operand_count - 1]};
        return ir_build(builder, request->op, value->type, 0, operands, request->operand_count);
    }
    IrValue **operands =
        NEW_ARRAY(&builder->module->context->scratch, IrValue *, value->operand_count + value->type->count);
    switch (value->op) {
    case IR_CONSTANT:
    case IR_UNDEFINED: return value;
    case IR_LOAD:
        if (!is_input(value->operands[0]))
            return NULL;
        for (uint32_t i = 0; i < value->type->count; i++)
            operands[i] = sink(builder, request, ir_load(builder, ir_access_member(builder, value->operands[0], i)));
        return ir_construct(builder, value->type, operands);
    case IR_EXTRACT_DYNAMIC:
        operands[0] = sink(builder, request, value->operands[0]);
        return operands[0] ? IR_BUILD(builder, value->op, value->type, 0, operands[0], value->operands[1]) : NULL;
    case IR_CONSTRUCT:
    case IR_EXTRACT:
    case IR_INSERT:
    case IR_SHUFFLE:
    case IR_CONVERT:
    case IR_BITCAST:
    case IR_TRANSPOSE:
        for (uint32_t i = 0; i < value->operand_count; i++) {
            bool repeats = i && value->operands[i] == value->operands[i - 1];
            operands[i] = repeats ? operands[i - 1] : sink(builder, request, value->operands[i]);
            if (!operands[i])
                return NULL;
        }
        return ir_build(builder, value->op, value->type, value->immediate, operands, value->operand_count);
    default: return NULL;
    }
}

IrValue *sink_interpolation(IrBuilder *builder, IrValue *instruction) {
    IrValue *sunk = sink(builder, instruction, instruction->operands[0]);
    if (!sunk)
        report_error(builder->module->context, instruction->location,
                     "the attribute must be an input of the shader, or a part of one");
    return sunk ? sunk : instruction;
}
