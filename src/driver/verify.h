/* -verify: the source's comments say which diagnostics it must give. */
#ifndef DRIVER_VERIFY_H
#define DRIVER_VERIFY_H

#include "base/context.h"

/* Replaces the diagnostics of a finished compile by an error for each that is not expected, and for each that is
 * expected and missing. */
void verify_diagnostics(Context *context);

#endif
