/* WGSL as a target. */
#ifndef TARGET_WGSL_WGSL_H
#define TARGET_WGSL_WGSL_H

#include "ir/ir.h"
#include "shader/options.h"

/* Takes a front end's module. Returns whether there was no error. */
bool wgsl_write(IrModule *module, const Options *options, Text *text);

#endif
