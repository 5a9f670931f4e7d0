/* The passes that bring the IR down to what HLSL can say, in the order that they run. */
#ifndef TARGET_HLSL_PASSES_H
#define TARGET_HLSL_PASSES_H

#include "ir/builder.h"
#include "pass/pass.h"
#include "target/text/pipeline.h"

/* Each one's file says what it needs and establishes. */
extern const Pass hlsl_inline_references, hlsl_write_outputs_in_place, hlsl_return_results, hlsl_split_byte_accesses,
    hlsl_expand_operations, hlsl_initialize_subgroup_matrices;

/* Parts of hlsl_expand_operations, in textures.c and bit_casts.c. Other instructions come back as they are. */
IrValue *hlsl_expand_resource_method(IrBuilder *builder, IrValue *instruction);
IrValue *hlsl_expand_bit_cast(IrBuilder *builder, IrValue *cast);

/* An operation of HLSL's own that is a statement. */
#define HLSL_PERFORM(builder, pattern, ...) \
    BUILD_NATIVE(builder, pattern, IR_TRAIT_READS | IR_TRAIT_WRITES, ir_type_void((builder)->module), __VA_ARGS__)

static inline IrValue *hlsl_variable(IrBuilder *builder, const IrType *type, const char *name) {
    return ir_variable(builder, type, name_from(&builder->module->context->names, name));
}

/* A matrix of one row whose components each start a register, or arrays of one. The IR has it as a vector. */
static inline bool hlsl_is_spread_row(const IrField *field) {
    return field->order == ORDER_COLUMN_MAJOR && ir_type_without_arrays(field->type)->kind == IR_TYPE_VECTOR;
}

/* The field or the global that the pointer leads to, or to an element of. Or NULL. */
static inline const IrField *hlsl_field_behind(const IrValue *pointer) {
    while (pointer->op == IR_ACCESS && pointer->operands[0]->type->element->kind == IR_TYPE_ARRAY)
        pointer = pointer->operands[0];
    if (pointer->op == IR_GLOBAL)
        return &pointer->global->field;
    const IrType *whole = pointer->op == IR_ACCESS ? pointer->operands[0]->type->element : NULL;
    return whole && whole->kind == IR_TYPE_STRUCT ? &whole->fields[pointer->operands[1]->number] : NULL;
}

#endif
