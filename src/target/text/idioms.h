/* What the shading languages write alike, and C does not. */
#ifndef TARGET_TEXT_IDIOMS_H
#define TARGET_TEXT_IDIOMS_H

#include "ir/builder.h"
#include "target/text/printer.h"

/* Swizzles. It repeats its operands unless they are one vector of up to four components. */
Form printer_shuffle_form(Printer *printer, const IrValue *shuffle);

/* For a rewrite's `visit`. A compiler of GLSL or HLSL refuses a constant index that is out of bounds, even where it is
 * never reached. Folding makes those from sound code, so they go through a variable. */
void printer_hide_stray_index(IrBuilder *builder, IrValue *instruction);

/* The next two are for a rewrite's `visit`, and give back an instruction that they do not apply to. */

/* Builds a CONSTRUCT in which neighbours that come from one vector are a swizzle of it. */
IrValue *printer_gather_components(IrBuilder *builder, IrValue *construct);

/* Puts a PRECISE on arithmetic that a flag or the options keep exact. */
IrValue *printer_mark_precise(IrBuilder *builder, const Options *options, IrValue *instruction);

#endif
