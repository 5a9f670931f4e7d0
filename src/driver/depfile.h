/* Rules for Make and Ninja that say what an output was made from. */
#ifndef DRIVER_DEPFILE_H
#define DRIVER_DEPFILE_H

#include "driver/request.h"

/* The paths of the files that were found, in the order in which they were first asked for. */
StringList list_inputs(const Files *files);

/* `target` counts unless -MT has named another. */
Text print_depfile(Context *context, const DepfileOptions *options, const char *target, StringList inputs);

#endif
