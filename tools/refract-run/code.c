#include "code.h"

#include "files.h"

static bool is_object(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && equal_ignoring_case(extension, ".spv");
}

static Code load_object(Arena *arena, const char *path) {
    Text content = load_file(arena, path);
    return (Code){path, content.bytes, content.length};
}

Code *load_code(Arena *arena, const Pipeline *pipeline, Arguments paths, Arguments flags) {
    uint32_t count = pipeline->shaders.count;
    if (paths.count != 1 && paths.count != count)
        fail("expected one shader file, or one for each of the pipeline's %u; found %u", count, paths.count);
    Code *codes = NEW_ARRAY(arena, Code, count);
    bool has_source = false;
    for (uint32_t index = 0; index < count; index++) {
        const char *path = paths.items[paths.count == 1 ? 0 : index];
        bool holds_all_entries = is_object(path) || pipeline->kind == PIPELINE_RAY_TRACING;
        has_source |= !is_object(path);
        if (index > 0 && holds_all_entries && strcmp(path, codes[index - 1].path) == 0)
            codes[index] = codes[index - 1];
        else if (is_object(path))
            codes[index] = load_object(arena, path);
        else
            fail("'%s' is not a .spv file", path);
    }
    if (flags.count && !has_source)
        fail("'%s' is a flag for the compiler, but there is no source file", flags.items[0]);
    return codes;
}
