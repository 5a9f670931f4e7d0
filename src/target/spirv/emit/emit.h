/* Prints a module that has been through the target's passes. */
#ifndef TARGET_SPIRV_EMIT_EMIT_H
#define TARGET_SPIRV_EMIT_EMIT_H

#include "target/spirv/spirv.h"

/* Reports what the chosen version of SPIR-V, or the allowed extensions, cannot say. Returns whether there was none. */
bool emit_spirv(IrModule *module, const Options *options, SpirvWords *words);

#endif
