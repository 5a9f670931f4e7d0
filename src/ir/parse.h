/* Reads the text that ir_print_module writes. Nothing is folded, and the module is not verified. */
#ifndef IR_PARSE_H
#define IR_PARSE_H

#include "ir/ir.h"

/* A mistake in the text is a fatal error. */
IrModule *ir_parse_module(Context *context, const SourceFile *file);

#endif
