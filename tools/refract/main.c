/* The command line: one job, its messages and its outputs. */
#include "program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool wants_colour(void) {
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && has_terminal();
}

/* Code without a path is dropped: the run has shown that the shader compiles. */
static bool deliver(const RefractOutput *output) {
    if (!output->path && output->kind != REFRACT_OUTPUT_TEXT)
        return true;
    const char *path = output->path ? output->path : "/dev/stdout";
    int error = refract_write_file(path, output->bytes, output->size);
    if (error)
        (void)fprintf(stderr, "refract: error: cannot write '%s': %s\n", path, strerror(error));
    return !error;
}

bool run_program(const char *const *arguments, size_t count) {
    RefractJob *job = refract_job_create_with_allocator(job_allocator());
    if (!job) {
        (void)fputs(OUT_OF_MEMORY_MESSAGE, stderr);
        return false;
    }
    refract_job_add_arguments(job, arguments, count);
    RefractStatus status = refract_job_run(job);
    if (status != REFRACT_IS_BATCH && refract_job_diagnostic_count(job))
        (void)fputs(refract_job_messages(job, wants_colour()), stderr);
    bool has_succeeded = status == REFRACT_OK;
    for (size_t i = 0; has_succeeded && i < refract_job_output_count(job); i++)
        has_succeeded = deliver(refract_job_output(job, i));
    refract_job_destroy(job);
    return status == REFRACT_IS_BATCH ? run_batch(arguments, count) : has_succeeded;
}
