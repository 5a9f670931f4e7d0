/* What only a source target's own language has. */
#ifndef IR_NATIVE_H
#define IR_NATIVE_H

#include "ir/builder.h"

/* Builds a call that is printed by the pattern of a postfix Form, in target/text/printer.h. The traits are IrTraits:
 * they limit how far the printer moves it. Passes take it for any other call, except that it is dead if it is unused
 * and does not write. */
IrValue *ir_call_native(IrBuilder *builder, const char *pattern, unsigned traits, const IrType *result,
                        IrValue *const *operands, uint32_t count);

#endif
