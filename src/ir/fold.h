/* The folder: what an operation comes to when its operands are known well enough. ir_build and rewrites call it. */
#ifndef IR_FOLD_H
#define IR_FOLD_H

#include "ir/builder.h"

/* An instruction that has not been made yet. */
typedef struct IrOperation {
    IrOp op;
    const IrType *type;
    uint64_t immediate;
    IrValue *const *operands;
    uint32_t count;
} IrOperation;

/* A simpler value with the same result, which may be newly built, or NULL. Float results stay exactly as they are
 * unless the module folds inexactly and the builder's flags lack IR_FLAG_PRECISE. */
IrValue *ir_fold(IrBuilder *builder, const IrOperation *operation);

#endif
