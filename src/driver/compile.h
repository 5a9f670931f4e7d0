/* Takes a request through the front end and a target. */
#ifndef DRIVER_COMPILE_H
#define DRIVER_COMPILE_H

#include "driver/request.h"
#include "front/hlsl/pp/token.h"
#include "refract.h"

typedef Array(RefractOutput) OutputList;

/* The outputs mean nothing if an error was reported. */
OutputList compile(const Request *request, Files *files);

/* The same, for HLSL that has been preprocessed. */
OutputList compile_tokens(const Request *request, Files *files, const TokenList *tokens);

#endif
