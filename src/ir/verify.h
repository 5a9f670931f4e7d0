/* Checks a module against the IR's specification: structure, scoping, operand counts and types. */
#ifndef IR_VERIFY_H
#define IR_VERIFY_H

#include "ir/ir.h"

/* Reports the first fault as an error that names `producer`, the step that made the module, and returns false. */
bool ir_verify(const IrModule *module, const char *producer);

#endif
