#include "files.h"

#include "fail.h"

#include <errno.h>
#include <stdio.h>

Text load_file(Arena *arena, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        fail("cannot read '%s': %s", path, strerror(errno));
    Text content = {.arena = arena};
    char block[1 << 14];
    while (!feof(file)) {
        size_t size = fread(block, 1, sizeof block, file);
        if (ferror(file))
            fail("cannot read '%s': %s", path, strerror(errno));
        text_append_bytes(&content, block, size);
    }
    fclose(file);
    return content;
}

void save_file(const char *path, const Text *content) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(content->bytes, 1, content->length, file) != content->length || fclose(file) != 0)
        fail("cannot write '%s': %s", path, strerror(errno));
}
