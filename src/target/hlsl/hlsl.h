/* HLSL 2021 as a target: see docs/hlsl-output.md. */
#ifndef TARGET_HLSL_HLSL_H
#define TARGET_HLSL_HLSL_H

#include "ir/ir.h"
#include "shader/options.h"

/* Changes the module, which must have been lowered with `keeps_names`. Returns whether no error was reported. */
bool hlsl_write(IrModule *module, const Options *options, Text *text);

#endif
