/* The modules of a Slang program: the prelude, the main file, and what they import and include. */
#ifndef FRONT_HLSL_MODULES_H
#define FRONT_HLSL_MODULES_H

#include "front/hlsl/syntax/tree.h"
#include "host/files.h"

/* Gives the first of a list in which each module comes after its imports. The main one, of these tokens, is last. */
const SourceModule *parse_modules(Files *files, const Options *options, const TokenList *tokens);

#endif
