/* Diagnostics in the two forms that the API gives. */
#ifndef DRIVER_MESSAGES_H
#define DRIVER_MESSAGES_H

#include "base/context.h"
#include "refract.h"

/* One for each of the context's diagnostics. */
RefractDiagnostic *publish_diagnostics(Context *context);

void print_diagnostic(Text *text, const RefractDiagnostic *diagnostic, bool has_colour);

#endif
