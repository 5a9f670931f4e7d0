/* A batch: one session, its messages, and a line of progress on a terminal. */
#include "program.h"
#include "refract_session.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

static atomic_int caught_signal;

/* The first signal cancels the session, which keeps what is done for the next run. A second one ends the program. */
static void catch_signal(int number) {
    caught_signal = number;
    (void)signal(number, SIG_DFL);
}

static void catch_unless_ignored(int number) {
    if (signal(number, catch_signal) == SIG_IGN)
        (void)signal(number, SIG_IGN);
}

typedef struct Progress {
    bool is_wanted, is_shown;
    size_t step;
} Progress;

static void erase(Progress *progress) {
    if (progress->is_shown)
        (void)fputs("\r\033[K", stderr);
    progress->is_shown = false;
}

static bool report(void *user_data, const RefractVariant *variant) {
    enum { STEPS = 200 }; /* A terminal is slower than the compiler. */
    Progress *progress = user_data;
    if (*variant->messages && !variant->repeats_messages) {
        erase(progress);
        (void)fputs(variant->messages, stderr);
    }
    size_t done = variant->index + 1, step = done * STEPS / variant->count;
    if (progress->is_wanted && (!progress->is_shown || step != progress->step)) {
        (void)fprintf(stderr, "\r[%zu/%zu] %zu%%", done, variant->count, done * 100 / variant->count);
        *progress = (Progress){true, true, step};
    }
    return !caught_signal;
}

bool run_batch(const char *const *arguments, size_t count) {
    RefractSession *session = refract_session_create(NULL);
    if (!session) {
        (void)fputs(OUT_OF_MEMORY_MESSAGE, stderr);
        return false;
    }
    Progress progress = {.is_wanted = has_terminal()};
    /* Two builds of the compiler may have one version and still write different code. */
    char program[64];
    describe_program(program, sizeof program);
    const char *own_arguments[] = {"-cache-key", program, "-summary"};
    refract_session_add_arguments(session, own_arguments, progress.is_wanted ? 3 : 2);
    refract_session_add_arguments(session, arguments, count);
    refract_session_set_colour(session, wants_colour());
    refract_session_set_variant_callback(session, report, &progress);
    catch_unless_ignored(SIGINT);
    catch_unless_ignored(SIGTERM);
    bool has_succeeded = refract_session_run(session) == REFRACT_OK;
    erase(&progress);
    (void)fputs(refract_session_messages(session), stderr);
    refract_session_destroy(session);
    if (caught_signal)
        (void)raise(caught_signal);
    return has_succeeded;
}
