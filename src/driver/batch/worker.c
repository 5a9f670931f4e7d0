#include "driver/batch/session.h"

void worker_lock(Worker *worker) {
    lock_acquire(&worker->session->lock);
    worker->session->ledger.arena.unwind = &worker->context.unwind;
    worker->holds_lock = true;
}

void worker_unlock(Worker *worker) {
    worker->holds_lock = false;
    lock_release(&worker->session->lock);
}

static bool run_until_unwound(Worker *worker, Task *task, void *data) {
    switch (setjmp(worker->context.unwind)) {
    case 0: task(worker, data); return true;
    case UNWIND_OUT_OF_MEMORY: return false;
    default: return true;
    }
}

bool worker_attempt(Worker *worker, Task *task, Task *finish, void *data) {
    const RefractSession *session = worker->session;
    Context *context = &worker->context;
    context_initialize(context);
    context->arena.source = context->scratch.source = session->context.arena.source;
    workspace_lend(&worker->workspace, context);
    worker->files =
        (Files){.context = context, .callback = session->files.callback, .user_data = session->files.user_data};
    bool had_memory = run_until_unwound(worker, task, data) && (!finish || run_until_unwound(worker, finish, data));
    if (worker->holds_lock)
        worker_unlock(worker);
    files_release(&worker->files);
    workspace_take_back(&worker->workspace, context);
    return had_memory;
}

/* Reports go in the order of the plan, whoever finishes first. Nobody waits for that: a worker that finds another one
 * reporting leaves its own report to that one. The lock is held on the way in and out. */
static void report_ready_variants(Worker *worker) {
    RefractSession *session = worker->session;
    if (session->is_reporting)
        return;
    session->is_reporting = true;
    for (Record *record; session->status == REFRACT_OK && (record = backlog_take(&session->backlog));) {
        uint32_t index = session->backlog.first - 1;
        worker_unlock(worker);
        RefractStatus status = report_variant(worker, index, record);
        worker_lock(worker);
        session->status = session->status == REFRACT_OK ? status : session->status;
    }
    session->is_reporting = false;
}

/* Neighbours are the likeliest to share work, which they cannot while two threads are on them at once. So a worker
 * takes a run of them. Towards the end the runs shrink, so that the threads finish together. */
static uint32_t next_run_length(const RefractSession *session) {
    enum { LONGEST_RUN = 64, RUNS_LEFT_FOR_EACH = 3 };
    uint32_t left = session->variant_count - session->started_count, length = LONGEST_RUN;
    while (length > 1 && length * RUNS_LEFT_FOR_EACH * session->thread_count > left)
        length /= 2;
    return left ? length : 0;
}

void worker_run(Worker *worker) {
    RefractSession *session = worker->session;
    worker_lock(worker);
    for (uint32_t index = 0, end = 0; session->status == REFRACT_OK; index++) {
        if (index == end) {
            index = session->started_count;
            end = session->started_count += next_run_length(session);
        }
        if (index == end)
            break;
        worker_unlock(worker);
        compile_variant(worker, index);
        worker_lock(worker);
        report_ready_variants(worker);
    }
    worker_unlock(worker);
}
