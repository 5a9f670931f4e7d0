/* Gets the code of a pipeline's shaders from the files on the command line. */
#ifndef RUN_CODE_H
#define RUN_CODE_H

#include "pipeline.h"

typedef Array(const char *) Arguments;

/* One Code for each shader. There is a file for each, or one for all. A file that does not end in .spv is source, which
 * is compiled with `flags` after the runner's own. */
Code *load_code(Arena *arena, const Pipeline *pipeline, Arguments paths, Arguments flags);

#endif
