/* The SPIR-V target. */
#ifndef TARGET_SPIRV_SPIRV_H
#define TARGET_SPIRV_SPIRV_H

#include "ir/ir.h"
#include "shader/options.h"

typedef Array(uint32_t) SpirvWords;

/* Takes a module as a front end leaves it, and runs every pass. Returns whether no error was reported. */
bool spirv_compile(IrModule *module, const Options *options, SpirvWords *words);

#endif
