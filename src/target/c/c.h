/* The C target: compute shaders as portable C11. docs/cpu.md describes the code, and include/refract_cpu.h its ABI. */
#ifndef TARGET_C_C_H
#define TARGET_C_C_H

#include "ir/ir.h"
#include "shader/options.h"

/* Takes a module as a front end left it. Returns whether no error was reported. */
bool c_compile(IrModule *module, const Options *options, Text *code);

#endif
