/* include/refract.h, as a program that embeds the compiler uses it. */
#define _POSIX_C_SOURCE 200809L

#include "check.h"
#include "refract.h"

#include <pthread.h>

/* Lists of these end with {0}. */
typedef struct MemoryFile {
    const char *path, *text;
    int read_count;
} MemoryFile;

static bool read_memory_file(void *files, const char *path, const void **bytes, size_t *size) {
    for (MemoryFile *file = files; file && file->path; file++)
        if (strcmp(file->path, path) == 0) {
            file->read_count++;
            *bytes = file->text;
            *size = strlen(file->text);
            return true;
        }
    return false;
}

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A job that has not run yet, with `source` as main.hlsl. */
static RefractJob *prepare_job(const char *const *arguments, const char *source, MemoryFile *files) {
    RefractJob *job = refract_job_create();
    CHECK(job);
    while (*arguments)
        refract_job_add_arguments(job, arguments++, 1);
    refract_job_set_source(job, "main.hlsl", source, strlen(source));
    refract_job_set_include_callback(job, read_memory_file, files);
    return job;
}

static const RefractOutput *run_to_output(RefractJob *job) {
    if (refract_job_run(job) != REFRACT_OK)
        CHECK_STRING(refract_job_messages(job, false), "");
    CHECK_EQUAL(refract_job_output_count(job), 1);
    return refract_job_output(job, 0);
}

static const char shader[] = "RWStructuredBuffer<uint> data;\n"
                             "[numthreads(1, 1, 1)] void main() { data[0] = VALUE; }\n";

static void compiles_from_memory_to_memory(void) {
    RefractJob *job =
        prepare_job(ARGUMENTS("-Tcs_6_0", "-spirv", "-DVALUE=7", "-Fo", "never/written.spv"), shader, NULL);
    const RefractOutput *output = run_to_output(job);
    CHECK_EQUAL(output->kind, REFRACT_OUTPUT_BINARY);
    CHECK_STRING(output->path, "never/written.spv");
    CHECK_EQUAL(*(const uint32_t *)output->bytes, 0x07230203);
    CHECK_EQUAL(((const char *)output->bytes)[output->size], 0);
    CHECK(!refract_job_output(job, 1));
    CHECK_STRING(refract_job_messages(job, true), "");
    CHECK_EQUAL(refract_job_run(job), REFRACT_OK);
    refract_job_destroy(job);
}

static void callback_gives_each_file_once(void) {
    MemoryFile files[] = {{"flags.rsp", "-I shared", 0},
                          {"lib/a.hlsli", "#include \"../shared/b.hlsli\"\n#include \"c.hlsli\"\na\n", 0},
                          {"shared/b.hlsli", "#pragma once\nb\n", 0},
                          {"lib/c.hlsli", "c\n", 0},
                          {0}};
    RefractJob *job =
        prepare_job(ARGUMENTS("-P", "@flags.rsp"),
                    "#include \".\\lib\\a.hlsli\"\n#include <b.hlsli>\n#include \"lib/c.hlsli\"\n", files);
    CHECK_STRING(run_to_output(job)->bytes, "#line 2 \"lib/../shared/b.hlsli\"\nb\n#line 1 \"lib/c.hlsli\"\nc\n"
                                            "#line 3 \"lib/a.hlsli\"\na\n#line 1 \"lib/c.hlsli\"\nc\n");
    for (const MemoryFile *file = files; file->path; file++)
        CHECK_EQUAL(file->read_count, 1);
    refract_job_destroy(job);
}

static void callback_hides_the_disk(void) {
    RefractJob *job = prepare_job(ARGUMENTS("-P"), "#include \"" __FILE__ "\"\n", NULL);
    CHECK_EQUAL(refract_job_run(job), REFRACT_COMPILE_ERROR);
    CHECK_STRING(refract_job_diagnostic(job, 0)->message, "file '" __FILE__ "' not found");
    refract_job_destroy(job);
}

static void diagnostics_are_data(void) {
    RefractJob *job = prepare_job(ARGUMENTS("-P"), "#define A 1\r\n\t#define A 2\r\n#error stop\r\n", NULL);
    CHECK_EQUAL(refract_job_run(job), REFRACT_COMPILE_ERROR);
    CHECK_EQUAL(refract_job_output_count(job), 0);
    CHECK_EQUAL(refract_job_diagnostic_count(job), 3);
    const RefractDiagnostic *warning = refract_job_diagnostic(job, 0);
    CHECK_EQUAL(warning->severity, REFRACT_WARNING);
    CHECK_STRING(warning->warning_name, "macro-redefined");
    CHECK_STRING(warning->file, "main.hlsl");
    CHECK_EQUAL(warning->line, 2);
    CHECK_EQUAL(warning->column, 10);
    CHECK_STRING(warning->source_line, "\t#define A 2");
    CHECK_EQUAL(refract_job_diagnostic(job, 1)->severity, REFRACT_NOTE);
    CHECK(!refract_job_diagnostic(job, 3));
    CHECK_STRING(refract_job_messages(job, false),
                 "main.hlsl:2:10: warning: macro 'A' is redefined [-Wmacro-redefined]\n\t#define A 2\n\t        ^\n"
                 "main.hlsl:1:9: note: the previous definition is here\n#define A 1\n        ^\n"
                 "main.hlsl:3:1: error: stop\n#error stop\n^\n");
    CHECK(strstr(refract_job_messages(job, true), "\033[1;31merror: "));
    refract_job_destroy(job);
}

static void wrong_arguments_have_their_own_status(void) {
    static const char *const wrong[] = {"-frobnicate", "@absent.rsp", "-Tps_9_0", "second.hlsl"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        RefractJob *job = prepare_job(ARGUMENTS("-spirv", wrong[i]), shader, NULL);
        CHECK_EQUAL(refract_job_run(job), REFRACT_ARGUMENT_ERROR);
        CHECK(!refract_job_diagnostic(job, 0)->file);
        refract_job_destroy(job);
    }
}

enum { THREAD_COUNT = 8, ROUND_COUNT = 20 };

static RefractJob *prepare_numbered_job(int number) {
    char define[32];
    (void)snprintf(define, sizeof define, "-DVALUE=%d", number);
    return prepare_job(ARGUMENTS("-Tcs_6_0", "-spirv", define), shader, NULL);
}

typedef struct Worker {
    pthread_t thread;
    int number;
    RefractJob *reference;
} Worker;

static void *compile_repeatedly(void *argument) {
    const Worker *worker = argument;
    const RefractOutput *expected = refract_job_output(worker->reference, 0);
    for (int round = 0; round < ROUND_COUNT; round++) {
        RefractJob *job = prepare_numbered_job(worker->number);
        const RefractOutput *output = run_to_output(job);
        CHECK(output->size == expected->size && memcmp(output->bytes, expected->bytes, output->size) == 0);
        refract_job_destroy(job);
    }
    return NULL;
}

static void threads_get_what_one_thread_gets(void) {
    Worker workers[THREAD_COUNT];
    for (int i = 0; i < THREAD_COUNT; i++) {
        workers[i] = (Worker){.number = i, .reference = prepare_numbered_job(i)};
        run_to_output(workers[i].reference);
    }
    for (int i = 0; i < THREAD_COUNT; i++)
        CHECK_EQUAL(pthread_create(&workers[i].thread, NULL, compile_repeatedly, &workers[i]), 0);
    for (int i = 0; i < THREAD_COUNT; i++) {
        CHECK_EQUAL(pthread_join(workers[i].thread, NULL), 0);
        refract_job_destroy(workers[i].reference);
    }
}

static void reflection_comes_on_request(void) {
    const char *source = "struct Light { float range; row_major float2x3 turn; };\n"
                         "StructuredBuffer<Light> lights : register(t3, space1);\n"
                         "float4 main() : SV_Target { return lights[0].range; }";
    RefractJob *job = prepare_job(ARGUMENTS("-T", "ps_6_0", "-spirv"), source, NULL);
    run_to_output(job);
    CHECK(!refract_job_reflection(job));
    refract_job_destroy(job);

    job = prepare_job(ARGUMENTS("-T", "ps_6_0", "-spirv"), source, NULL);
    refract_job_request_reflection(job);
    run_to_output(job);
    const RefractReflection *reflection = refract_job_reflection(job);
    CHECK(reflection && reflection->parameter_count == 1 && reflection->entry_points[0]->uses[0]);
    const RefractVariable *lights = reflection->parameters[0], *turn = lights->type->element->fields[1];
    CHECK(lights->binding->kind == REFRACT_BINDING_DESCRIPTOR && lights->binding->space == 1);
    CHECK(lights->direct3d->kind == REFRACT_BINDING_SHADER_RESOURCE && lights->direct3d->index == 3);
    CHECK(turn->binding->index == 16 && turn->type->is_row_major && turn->type->stride == 16);
    CHECK_STRING(reflection->entry_points[0]->result->semantic, "SV_TARGET");
    refract_job_destroy(job);
}

int main(void) {
    reflection_comes_on_request();
    compiles_from_memory_to_memory();
    callback_gives_each_file_once();
    callback_hides_the_disk();
    diagnostics_are_data();
    wrong_arguments_have_their_own_status();
    threads_get_what_one_thread_gets();
    return 0;
}
