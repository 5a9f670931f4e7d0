/* Files that are built into the compiler: all that lie under a folder named `headers` or `prelude` in src/. */
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

#include <stdint.h>

typedef struct EmbeddedFile {
    const char *path; /* From src/, as in "front/hlsl/headers/vk/spirv.h". */
    const char *text; /* Followed by a zero byte. */
    uint32_t length;
} EmbeddedFile;

/* Written by scripts/embed.cmake. A NULL path ends it. */
extern const EmbeddedFile embedded_files[];

/* The file whose path is `folder`, with its slash, and then `name`. NULL if there is none. */
const EmbeddedFile *embedded_file(const char *folder, const char *name);

#endif
