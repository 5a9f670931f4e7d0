/* include/refract.h. Each function that allocates catches the context's unwinding. */
#include "driver/compile.h"
#include "driver/messages.h"
#include "host/memory.h"

#include <stdlib.h>

struct RefractJob {
    Context context;
    Files files;
    StringList arguments;
    const char *source_name;
    bool wants_reflection;

    bool has_run;
    RefractStatus status;
    OutputList outputs;
    const RefractReflection *reflection;
    const RefractDiagnostic *diagnostics;
    size_t diagnostic_count;
    const char *messages[2]; /* Without colour, and with it. */
};

#define OUT_OF_MEMORY "out of memory"
static const char out_of_memory_messages[] = "refract: error: " OUT_OF_MEMORY "\n";

/* Nothing more may be allocated, so this is all that the job then has to say. */
static void run_out_of_memory(RefractJob *job) {
    static const RefractDiagnostic diagnostic = {.severity = REFRACT_ERROR, .message = OUT_OF_MEMORY};
    job->has_run = true;
    job->status = REFRACT_OUT_OF_MEMORY;
    job->diagnostics = &diagnostic;
    job->diagnostic_count = 1;
    job->messages[0] = job->messages[1] = out_of_memory_messages;
}

const char *refract_version(void) {
    return REFRACT_VERSION;
}

RefractJob *refract_job_create(void) {
    RefractJob *job = calloc(1, sizeof *job);
    if (!job)
        return NULL;
    context_initialize(&job->context);
    job->context.arena.source = job->context.scratch.source = system_memory;
    job->files.context = &job->context;
    return job;
}

void refract_job_destroy(RefractJob *job) {
    if (job)
        context_release(&job->context);
    free(job);
}

static const char *keep_string(RefractJob *job, const char *string) {
    return arena_copy_string(&job->context.arena, string, strlen(string));
}

static void keep_arguments(RefractJob *job, const char *const *arguments, size_t count) {
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(&job->context.arena, job->arguments, keep_string(job, arguments[i]));
}

void refract_job_add_arguments(RefractJob *job, const char *const *arguments, size_t count) {
    if (job->has_run)
        return;
    if (setjmp(job->context.unwind))
        run_out_of_memory(job);
    else
        keep_arguments(job, arguments, count);
}

void refract_job_set_source(RefractJob *job, const char *name, const void *bytes, size_t size) {
    if (job->has_run)
        return;
    if (setjmp(job->context.unwind)) {
        run_out_of_memory(job);
        return;
    }
    job->source_name = keep_string(job, name);
    files_add(&job->files, job->source_name, bytes, size);
}

void refract_job_set_include_callback(RefractJob *job, RefractIncludeCallback *callback, void *user_data) {
    job->files.callback = callback;
    job->files.user_data = user_data;
}

void refract_job_request_reflection(RefractJob *job) {
    job->wants_reflection = true;
}

/* Keeps `status` at what it must be if a fatal error ends the work there. */
static void run(RefractJob *job) {
    Request request;
    job->status = REFRACT_ARGUMENT_ERROR;
    if (!request_read(&request, &job->files, job->arguments, job->source_name))
        return;
    job->status = REFRACT_COMPILE_ERROR;
    if (job->wants_reflection || request.reflection_path)
        request.reflection = &job->reflection;
    job->outputs = compile(&request, &job->files);
    ARRAY_EACH (i, job->outputs) {
        const char *path = job->outputs.items[i].path;
        if (path && files_has_read(&job->files, path))
            report_error(&job->context, NO_LOCATION, "the output '%s' would overwrite an input", path);
    }
    if (!job->context.error_count)
        job->status = REFRACT_OK;
}

RefractStatus refract_job_run(RefractJob *job) {
    if (job->has_run)
        return job->status;
    job->has_run = true;
    switch (setjmp(job->context.unwind)) {
    case 0: run(job); break;
    case UNWIND_OUT_OF_MEMORY: run_out_of_memory(job); break;
    default: break;
    }
    files_release(&job->files);
    if (job->status != REFRACT_OUT_OF_MEMORY) {
        job->diagnostics = publish_diagnostics(&job->context);
        job->diagnostic_count = job->context.diagnostics.count;
    }
    return job->status;
}

size_t refract_job_output_count(const RefractJob *job) {
    return job->status == REFRACT_OK ? job->outputs.count : 0;
}

const RefractOutput *refract_job_output(const RefractJob *job, size_t index) {
    return index < refract_job_output_count(job) ? &job->outputs.items[index] : NULL;
}

const RefractReflection *refract_job_reflection(const RefractJob *job) {
    return job->status == REFRACT_OK ? job->reflection : NULL;
}

size_t refract_job_diagnostic_count(const RefractJob *job) {
    return job->diagnostic_count;
}

const RefractDiagnostic *refract_job_diagnostic(const RefractJob *job, size_t index) {
    return index < job->diagnostic_count ? &job->diagnostics[index] : NULL;
}

static const char *print_messages(RefractJob *job, bool colour) {
    Text text = {.arena = &job->context.arena};
    for (size_t i = 0; i < job->diagnostic_count; i++)
        print_diagnostic(&text, &job->diagnostics[i], colour);
    return text_string(&text);
}

const char *refract_job_messages(RefractJob *job, bool colour) {
    if (!job->diagnostic_count)
        return "";
    if (setjmp(job->context.unwind))
        return out_of_memory_messages;
    if (!job->messages[colour])
        job->messages[colour] = print_messages(job, colour);
    return job->messages[colour];
}
