/* CUDA C++ for compute kernels and OptiX programs, and PTX from that. */
#ifndef TARGET_CUDA_CUDA_H
#define TARGET_CUDA_CUDA_H

#include "ir/ir.h"
#include "shader/options.h"

/* Gives source or PTX, as the options' target says. Returns whether no error was reported. */
bool cuda_compile(IrModule *module, const Options *options, Text *output);

#endif
