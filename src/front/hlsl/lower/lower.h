/* From a checked program to the IR. */
#ifndef FRONT_HLSL_LOWER_LOWER_H
#define FRONT_HLSL_LOWER_LOWER_H

#include "front/hlsl/sema/program.h"

/* Lowers every resource, and what the entry points and exports reach. */
void lower_program(IrModule *module, const Options *options, Program *program);

#endif
