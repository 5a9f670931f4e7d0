/* The DXIL target. */
#ifndef TARGET_DXIL_DXIL_H
#define TARGET_DXIL_DXIL_H

#include "ir/ir.h"
#include "shader/options.h"

/* Takes a module as a front end leaves it, runs every pass, and appends the signed container, and a readable listing
 * unless that is NULL. Returns whether no error was reported. */
bool dxil_compile(IrModule *module, const Options *options, Text *container, Text *listing);

#endif
