#include "code.h"

#include "files.h"
#include "refract.h"

#include <stdio.h>

static bool is_object(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && equal_ignoring_case(extension, ".spv");
}

static Code load_object(Arena *arena, const char *path) {
    Text content = load_file(arena, path);
    return (Code){path, content.bytes, content.length};
}

static Code compile(Arena *arena, const char *path, const Shader *shader, Arguments flags) {
    const char *profile = shader_stages[shader->stage].profile;
    const char *arguments[] = {"-spirv", "-fspv-target-env=vulkan1.3", "-T", profile, "-E", shader->label.name};
    Text source = load_file(arena, path);
    RefractJob *job = refract_job_create();
    if (!job)
        fail("out of memory");
    refract_job_add_arguments(job, arguments, COUNT_OF(arguments));
    refract_job_add_arguments(job, flags.items, flags.count);
    refract_job_set_source(job, path, text_string(&source), source.length);
    RefractStatus status = refract_job_run(job);
    fputs(refract_job_messages(job, false), stderr);
    const RefractOutput *output = refract_job_output(job, 0);
    if (status != REFRACT_OK || !output)
        fail("'%s' did not compile", path);
    Code code = {path, arena_copy(arena, output->bytes, output->size), output->size};
    refract_job_destroy(job);
    return code;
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
            codes[index] = compile(arena, path, &pipeline->shaders.items[index], flags);
    }
    if (flags.count && !has_source)
        fail("'%s' is a flag for the compiler, but there is no source file", flags.items[0]);
    return codes;
}
