/* What pointers point into. */
#ifndef ANALYSIS_MEMORY_H
#define ANALYSIS_MEMORY_H

#include "ir/ir.h"

/* Whether nothing can change what a load through the pointer gives. */
bool pointer_is_read_only(IrValue *pointer);

/* The same for what a handle leads to. */
static inline bool resource_is_read_only(const IrType *type) {
    return !(type->resource.flags &
             (RESOURCE_WRITABLE | RESOURCE_RASTERIZER_ORDERED | RESOURCE_APPEND | RESOURCE_CONSUME));
}

/* The global of SPACE_RESOURCE that a handle is loaded from, or NULL. */
IrGlobal *handle_global(const IrValue *handle);

/* Whether a LOAD or a TEXTURE_LOAD may be meant to see what other invocations write in the meantime. */
bool load_may_be_coherent(const IrValue *load);

/* The VARIABLE that the value points into, or NULL. */
static inline IrValue *pointer_variable(IrValue *value) {
    IrValue *root = ir_pointer_root(value);
    return root->op == IR_VARIABLE ? root : NULL;
}

/* Whether the instruction does nothing with its first operand but follow it, to a member or to the contents. */
static inline bool only_follows_pointer(const IrValue *instruction) {
    return instruction->op == IR_ACCESS || instruction->op == IR_LOAD || instruction->op == IR_STORE;
}

static inline bool is_pointer_from_handle(const IrValue *value) {
    return value->op == IR_BUFFER_POINTER || value->op == IR_BYTE_POINTER || value->op == IR_TEXEL_POINTER;
}

/* What such a pointer leads to has a layout, and the application sees it. */
static inline bool is_pointer_to_outside(const IrValue *value) {
    return is_pointer_from_handle(value) || value->op == IR_HOST_POINTER;
}

#endif
