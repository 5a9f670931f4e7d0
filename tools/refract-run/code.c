#include "code.h"

#include "files.h"
#include "refract.h"

#include <stdio.h>

/* Source gets one layout of its buffers on all devices, so that they can share a pipeline. */
const CodeKind spirv_code = {".spv", {"-spirv", "-fspv-target-env=vulkan1.3", ""}, false};
const CodeKind c_code = {".c", {"-target=c", "-use-vulkan-layout", "-reflection-json=reflection"}, true};
const CodeKind cuda_code = {".cu", {"-target=cuda", "-use-vulkan-layout", "-reflection-json=reflection"}, true};

static bool is_of_kind(const CodeKind *kind, const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && equal_ignoring_case(extension, kind->extension);
}

static Code load_object(Arena *arena, const CodeKind *kind, const char *path) {
    Text content = load_file(arena, path);
    Code code = {.path = path, .bytes = text_string(&content), .size = content.length};
    if (kind->has_reflection) {
        code.reflection_path = format_string(arena, "%s.json", path);
        Text reflection = load_file(arena, code.reflection_path);
        code.reflection = text_string(&reflection);
    }
    return code;
}

static Code compile(Arena *arena, const CodeKind *kind, const char *path, const Shader *shader, Arguments flags) {
    const char *profile = shader_stages[shader->stage].profile;
    const char *arguments[] = {"-T", profile, "-E", shader->label.name};
    if (is_of_kind(&spirv_code, path) || is_of_kind(&c_code, path) || is_of_kind(&cuda_code, path))
        fail("'%s' is code for another device; see --device", path);
    Text source = load_file(arena, path);
    RefractJob *job = refract_job_create();
    if (!job)
        fail("out of memory");
    refract_job_add_arguments(job, kind->flags, COUNT_OF(kind->flags));
    refract_job_add_arguments(job, arguments, COUNT_OF(arguments));
    refract_job_add_arguments(job, flags.items, flags.count);
    refract_job_set_source(job, path, text_string(&source), source.length);
    RefractStatus status = refract_job_run(job);
    fputs(refract_job_messages(job, false), stderr);
    const RefractOutput *output = refract_job_output(job, 0);
    if (status != REFRACT_OK || !output)
        fail("'%s' did not compile", path);
    Code code = {path, arena_copy(arena, output->bytes, output->size + 1), output->size, NULL, path};
    for (size_t index = 1; (output = refract_job_output(job, index)); index++)
        if (output->kind == REFRACT_OUTPUT_REFLECTION)
            code.reflection = arena_copy_string(arena, output->bytes, output->size);
    if (kind->has_reflection && !code.reflection)
        fail("the flags for '%s' ask for no code", path);
    refract_job_destroy(job);
    return code;
}

Code *load_code(Arena *arena, const CodeKind *kind, const Pipeline *pipeline, Arguments paths, Arguments flags) {
    uint32_t count = pipeline->shaders.count;
    if (paths.count != 1 && paths.count != count)
        fail("expected one shader file, or one for each of the pipeline's %u; found %u", count, paths.count);
    Code *codes = NEW_ARRAY(arena, Code, count);
    bool has_source = false;
    for (uint32_t index = 0; index < count; index++) {
        const char *path = paths.items[paths.count == 1 ? 0 : index];
        bool holds_all_entries = is_of_kind(kind, path) || pipeline->kind == PIPELINE_RAY_TRACING;
        has_source |= !is_of_kind(kind, path);
        if (index > 0 && holds_all_entries && strcmp(path, codes[index - 1].path) == 0)
            codes[index] = codes[index - 1];
        else if (is_of_kind(kind, path))
            codes[index] = load_object(arena, kind, path);
        else
            codes[index] = compile(arena, kind, path, &pipeline->shaders.items[index], flags);
    }
    if (flags.count && !has_source)
        fail("'%s' is a flag for the compiler, but there is no source file", flags.items[0]);
    return codes;
}
