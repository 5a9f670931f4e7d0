#include "base/embedded.h"

#include "base/text.h"

const EmbeddedFile *embedded_file(const char *folder, const char *name) {
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        const char *rest = after_prefix(file->path, folder);
        if (rest && strcmp(rest, name) == 0)
            return file;
    }
    return NULL;
}
