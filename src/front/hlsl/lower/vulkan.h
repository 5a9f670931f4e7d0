/* Lowering what only Vulkan has. */
#ifndef FRONT_HLSL_LOWER_VULKAN_H
#define FRONT_HLSL_LOWER_VULKAN_H

#include "front/hlsl/lower/lowering.h"
#include "ir/inline_spirv.h"

/* buffer_pointer.c */

/* Its pointee is left for complete_address_types, since that may hold the pointer itself. */
const IrType *lower_address_type(Lowering *lowering, const Type *pointer);
void complete_address_types(Lowering *lowering);
/* Of an EXPRESSION_CONTENT whose operand is a vk::BufferPointer. */
IrValue *lower_pointee(Lowering *lowering, const Expression *content);
IrValue *lower_address(Lowering *lowering, const Expression *expression);
/* Between pointers, or between one and an integer or a bool. */
IrValue *convert_address(Lowering *lowering, IrValue *value, const IrType *to);

/* debug.c */

void describe_variable(Lowering *lowering, const Symbol *variable);

/* For after a variable, which may be NULL, gets a value. */
static inline void note_new_value(Lowering *lowering, const Symbol *variable) {
    if (lowering->options->vulkan.debug_level == DEBUG_VARIABLES && lowering->options->target == TARGET_SPIRV &&
        variable)
        describe_variable(lowering, variable);
}

/* inline_spirv.c */

/* NULL if the attributes hold none. */
const IrAnnotation *lower_annotations(Lowering *lowering, const Attribute *attributes);
/* Has the module declare the capabilities and extensions among them. */
void lower_requirements(Lowering *lowering, const Attribute *attributes);
/* Takes in the annotations of a field or of an entry point's parameter or result. */
void annotate_varying(Lowering *lowering, const Symbol *symbol, IrVarying *varying);
const IrType *lower_inline_type(Lowering *lowering, const Type *type);
/* Returns whether the variable has a built-in or a storage class. */
bool lower_inline_variable(Lowering *lowering, const Symbol *variable);
/* SPIR-V has it outside the function, but its initializer runs each time that its declaration is reached. */
void lower_inline_local(Lowering *lowering, const Symbol *variable);
IrValue *lower_instruction(Lowering *lowering, const Expression *call);

#endif
