/* Derivatives are only declared to the IR. Its `differentiate` pass makes them. */
#ifndef FRONT_HLSL_LOWER_DERIVATIVE_H
#define FRONT_HLSL_LOWER_DERIVATIVE_H

#include "front/hlsl/lower/lowering.h"

/* The value without a derivative. */
IrValue *detach_value(Lowering *lowering, IrValue *value);
/* The same, if the struct's field number `index` has no differential. */
IrValue *detach_unless_member(Lowering *lowering, const Type *type, uint32_t index, IrValue *value);
IrValue *lower_detachment(Lowering *lowering, const Expression *operand);

/* Once every function is lowered. */
void declare_derivatives(Lowering *lowering);

#endif
