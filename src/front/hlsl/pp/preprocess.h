/* The preprocessor. It follows C's, and DXC's where C leaves a choice. */
#ifndef FRONT_HLSL_PP_PREPROCESS_H
#define FRONT_HLSL_PP_PREPROCESS_H

#include "front/hlsl/pp/token.h"
#include "host/files.h"
#include "shader/options.h"

/* Reports what is wrong to the context of `files`. Unless that was fatal, the tokens are still fit to be parsed. */
TokenList preprocess(Files *files, const Options *options, const char *path);

/* The same, and sets a bit for each of the first defines in `options` whose value, not just its presence, was needed.
 */
enum { MOST_NOTED_DEFINES = 63 };
TokenList preprocess_noting_defines(Files *files, const Options *options, const char *path, uint64_t *read_defines);

/* Macros hang off the names, so they outlast a run unless this is called before the next. */
void forget_macros(Context *context);

/* The strings that a macro stands for after the last line, joined. Gives NULL if there is no such macro, or after
 * reporting that it holds something else. */
const char *preprocess_macro_strings(Files *files, const Options *options, const char *macro, Location *location);

/* Prints source that gives the same tokens, in the same files and on the same lines. */
void print_preprocessed(Context *context, const Options *options, const TokenList *tokens, Text *text);

#endif
