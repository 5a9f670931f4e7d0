#include "ir/fold.h"

IrValue *ir_fold(IrBuilder *builder, const IrOperation *operation) {
    (void)builder;
    if (operation->op == IR_EXTRACT && operation->operands[0]->op == IR_CONSTRUCT)
        return operation->operands[0]->operands[operation->immediate];
    return NULL;
}
