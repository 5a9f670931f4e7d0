/* GLSL for Vulkan, OpenGL and OpenGL ES. */
#ifndef TARGET_GLSL_GLSL_H
#define TARGET_GLSL_GLSL_H

#include "ir/ir.h"
#include "shader/options.h"

/* Writes the module's one entry point, and returns whether no error was reported. */
bool glsl_write(IrModule *module, const Options *options, Text *text);

#endif
