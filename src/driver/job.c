/* include/refract.h. Each function that allocates catches the context's unwinding. */
#include "driver/api.h"
#include "driver/compile.h"
#include "driver/depfile.h"
#include "driver/messages.h"
#include "driver/verify.h"
#include "host/output.h"

struct RefractJob {
    Context context;
    Files files;
    StringList arguments;
    const char *source_name;
    bool wants_reflection;

    bool has_run;
    bool awaits_verification;
    RefractStatus status;
    OutputList outputs;
    StringList inputs;
    const RefractReflection *reflection;
    const RefractDiagnostic *diagnostics;
    size_t diagnostic_count;
    const char *messages[2]; /* Without colour, and with it. */
};

/* Nothing more may be allocated, so this is all that the job then has to say. */
static void run_out_of_memory(RefractJob *job) {
    static const RefractDiagnostic diagnostic = {.severity = REFRACT_ERROR, .message = OUT_OF_MEMORY};
    job->has_run = true;
    job->status = REFRACT_OUT_OF_MEMORY;
    job->diagnostics = &diagnostic;
    job->diagnostic_count = 1;
    job->messages[0] = job->messages[1] = OUT_OF_MEMORY_MESSAGES;
}

const char *refract_version(void) {
    return REFRACT_VERSION;
}

RefractJob *refract_job_create_with_allocator(const RefractAllocator *allocator) {
    RefractJob *job = create_with_context(allocator, sizeof *job);
    if (job)
        job->files.context = &job->context;
    return job;
}

RefractJob *refract_job_create(void) {
    return refract_job_create_with_allocator(NULL);
}

void refract_job_destroy(RefractJob *job) {
    if (job)
        destroy_with_context(&job->context, sizeof *job);
}

void refract_job_add_arguments(RefractJob *job, const char *const *arguments, size_t count) {
    if (!job->has_run && !keep_arguments(&job->context, &job->arguments, arguments, count))
        run_out_of_memory(job);
}

void refract_job_set_source(RefractJob *job, const char *name, const void *bytes, size_t size) {
    if (job->has_run)
        return;
    if (setjmp(job->context.unwind)) {
        run_out_of_memory(job);
        return;
    }
    job->source_name = arena_copy_string(&job->context.arena, name, strlen(name));
    files_add(&job->files, job->source_name, bytes, size);
}

void refract_job_set_include_callback(RefractJob *job, RefractIncludeCallback *callback, void *user_data) {
    job->files.callback = callback;
    job->files.user_data = user_data;
}

void refract_job_request_reflection(RefractJob *job) {
    job->wants_reflection = true;
}

static RefractOutput depfile_output(const Request *request, const Files *files, RefractOutputKind kind,
                                    const char *path) {
    const char *target = request->output_path   ? request->output_path
                         : request->header_path ? request->header_path
                                                : request->input_path;
    Text text = print_depfile(request->context, &request->depfile, target, list_inputs(files));
    return (RefractOutput){kind, path, text.bytes, text.length};
}

static OutputList compile_with_depfile(const Request *request, Files *files) {
    Arena *arena = &request->context->arena;
    OutputList outputs = {0};
    if (request->action == ACTION_LIST_INPUTS) {
        /* Only in HLSL does the preprocessor find every file. */
        Request search = *request;
        search.action = request->options.language == LANGUAGE_HLSL ? ACTION_PREPROCESS : ACTION_CHECK;
        compile(&search, files);
        ARRAY_PUSH(arena, outputs, depfile_output(request, files, REFRACT_OUTPUT_TEXT, request->depfile.path));
        return outputs;
    }
    outputs = compile(request, files);
    if (request->depfile.path && request->action < ACTION_HELP)
        ARRAY_PUSH(arena, outputs, depfile_output(request, files, REFRACT_OUTPUT_DEPENDENCIES, request->depfile.path));
    return outputs;
}

/* Keeps `status` at what it must be if a fatal error ends the work there. */
static void run(RefractJob *job) {
    Request request;
    job->status = REFRACT_ARGUMENT_ERROR;
    if (!request_read(&request, &job->files, job->arguments, job->source_name)) {
        job->status = request.is_batch ? REFRACT_IS_BATCH : job->status;
        return;
    }
    job->status = REFRACT_COMPILE_ERROR;
    job->awaits_verification = request.verifies_diagnostics;
    if (job->wants_reflection || request.reflection_path || request.reflection_header_path)
        request.reflection = &job->reflection;
    job->outputs = compile_with_depfile(&request, &job->files);
    ARRAY_EACH (i, job->outputs) {
        const char *path = job->outputs.items[i].path;
        if (path && files_has_read(&job->files, path))
            report_error(&job->context, NO_LOCATION, "the output '%s' would overwrite an input", path);
    }
    if (!job->context.error_count)
        job->status = REFRACT_OK;
}

/* Even a fatal error may be expected. If this ends in one too, it does not start again. */
static void verify(RefractJob *job) {
    job->awaits_verification = false;
    job->status = REFRACT_COMPILE_ERROR;
    job->outputs.count = 0;
    verify_diagnostics(&job->context);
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
    if (job->awaits_verification && job->status != REFRACT_OUT_OF_MEMORY)
        verify(job);
    if (job->status != REFRACT_OUT_OF_MEMORY) {
        job->inputs = list_inputs(&job->files);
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

int refract_write_file(const char *path, const void *bytes, size_t size) {
    return write_file(path, bytes, size);
}

const char *refract_job_input(const RefractJob *job, size_t index) {
    return index < job->inputs.count ? job->inputs.items[index] : NULL;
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

const char *refract_job_messages(RefractJob *job, bool colour) {
    if (!job->diagnostic_count)
        return "";
    if (setjmp(job->context.unwind))
        return OUT_OF_MEMORY_MESSAGES;
    if (!job->messages[colour])
        job->messages[colour] = print_messages(&job->context, colour);
    return job->messages[colour];
}
