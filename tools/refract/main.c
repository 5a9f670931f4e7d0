/* The command line: one job, its messages and its outputs. */
#define _POSIX_C_SOURCE 200809L

#include "output.h"
#include "refract.h"
#include "twin.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* One step of the heap serves a whole compile, where each large block would take a system call of its own. */
static void tune_allocator(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TOP_PAD, 8 << 20);
    mallopt(M_TRIM_THRESHOLD, -1);
#endif
}

static bool wants_colour(void) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0) && isatty(STDERR_FILENO);
}

/* Code without a path is dropped: the run has shown that the shader compiles. */
static bool deliver(const RefractOutput *output) {
    bool is_written =
        output->path ? write_file(output->path, output->bytes, output->size)
                     : output->kind != REFRACT_OUTPUT_TEXT || write_all(STDOUT_FILENO, output->bytes, output->size);
    if (!is_written)
        (void)fprintf(stderr, "refract: error: cannot write '%s': %s\n", output->path ? output->path : "/dev/stdout",
                      strerror(errno));
    return is_written;
}

int main(int count, char **arguments) {
    hand_over_if_needed(arguments);
    tune_allocator();
    RefractJob *job = refract_job_create();
    if (!job) {
        (void)fputs("refract: error: out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    refract_job_add_arguments(job, (const char *const *)arguments + 1, count > 1 ? (size_t)count - 1 : 0);
    bool has_succeeded = refract_job_run(job) == REFRACT_OK;
    if (refract_job_diagnostic_count(job)) {
        const char *messages = refract_job_messages(job, wants_colour());
        write_all(STDERR_FILENO, messages, strlen(messages));
    }
    for (size_t i = 0; has_succeeded && i < refract_job_output_count(job); i++)
        has_succeeded = deliver(refract_job_output(job, i));
    refract_job_destroy(job);
    return has_succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
