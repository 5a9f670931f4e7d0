/* The WGSL front end. */
#ifndef FRONT_WGSL_WGSL_H
#define FRONT_WGSL_WGSL_H

#include "ir/ir.h"
#include "shader/options.h"

/* Checks the file and, unless `module` is NULL, lowers the entry points that the options ask for into it. What the
 * source decides, as whether there are 16-bit types, is written to the options. Returns whether there was no error. */
bool wgsl_translate(Context *context, Options *options, const SourceFile *file, IrModule *module);

#endif
