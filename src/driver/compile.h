/* Takes a request through the front end and a target. */
#ifndef DRIVER_COMPILE_H
#define DRIVER_COMPILE_H

#include "driver/request.h"
#include "refract.h"

typedef Array(RefractOutput) OutputList;

/* The outputs mean nothing if an error was reported. */
OutputList compile(const Request *request, Files *files);

#endif
