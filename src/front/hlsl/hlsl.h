/* The front end of HLSL and Slang, from preprocessed tokens on. */
#ifndef FRONT_HLSL_HLSL_H
#define FRONT_HLSL_HLSL_H

#include "front/hlsl/pp/token.h"
#include "host/files.h"
#include "ir/ir.h"
#include "shader/options.h"

/* Each reports what is wrong to the context, and returns whether nothing was. */

/* Parses, and prints the syntax tree. */
bool hlsl_dump_syntax(Files *files, const Options *options, const TokenList *tokens, Text *dump);

/* Parses and checks. With a module, also lowers the entry points, and what they reach, into it. The tokens' memory is
 * used again, so they are gone afterwards. */
bool hlsl_translate(Files *files, const Options *options, const TokenList *tokens, IrModule *module);

#endif
