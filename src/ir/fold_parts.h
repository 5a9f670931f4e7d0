/* What the folder's files share. Each folding function has ir_fold's contract, for the operations that it knows. */
#ifndef IR_FOLD_PARTS_H
#define IR_FOLD_PARTS_H

#include "ir/fold.h"

/* Every operand is an IR_CONSTANT. */
IrValue *fold_constants(IrBuilder *builder, const IrOperation *operation);
IrValue *fold_identities(IrBuilder *builder, const IrOperation *operation);
IrValue *fold_composites(IrBuilder *builder, const IrOperation *operation);

/* Room for one value for each member of a composite: `few` if that is enough. */
enum { FEW_MEMBERS = 4 };

static inline IrValue **member_storage(IrModule *module, const IrType *type, IrValue **few) {
    return type->count <= FEW_MEMBERS ? few : NEW_ARRAY(module->arena, IrValue *, type->count);
}

#endif
