/* Reflection. The data is that of include/refract.h; this makes it, and prints it.
 *
 * A target needs to do nothing for it but keep the globals that it uses as operands, and have a row in style_of in
 * reflect.c unless it binds by Direct3D's registers. */
#ifndef REFLECT_REFLECT_H
#define REFLECT_REFLECT_H

#include "ir/ir.h"
#include "refract.h"
#include "shader/options.h"

typedef struct Reflector Reflector;

/* Notes what the source declares, before passes remove or change it. */
Reflector *reflect_begin(IrModule *module, const Options *options);

/* Adds what the target decided, once it has succeeded. */
const RefractReflection *reflect_finish(Reflector *reflector);

/* What reflect_finish found, in the schema of slangc's -reflection-json. */
void reflect_print_json(Text *text, const Reflector *reflector);

/* In quotes. */
void json_append_string(Text *text, const char *bytes, size_t length);

#endif
