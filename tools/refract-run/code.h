/* Gets the code of a pipeline's shaders from the files on the command line. */
#ifndef RUN_CODE_H
#define RUN_CODE_H

#include "pipeline.h"

typedef Array(const char *) Arguments;

/* What a device runs. */
typedef struct CodeKind {
    const char *extension; /* Of its files. */
    const char *flags[3];  /* That make it from source. */
    bool has_reflection;   /* That of FILE is in FILE.json. */
} CodeKind;

extern const CodeKind spirv_code, c_code, cuda_code;

/* One Code for each shader. There is a file for each, or one for all. A file without the kind's extension is source,
 * which is compiled with `flags` after the runner's own. */
Code *load_code(Arena *arena, const CodeKind *kind, const Pipeline *pipeline, Arguments paths, Arguments flags);

#endif
