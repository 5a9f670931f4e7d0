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

static bool is_next_report_ready(const RefractSession *session) {
    if (session->status != REFRACT_OK || session->reported_count == session->ledger.record_count)
        return false;
    const Outcome *outcome = session->ledger.records[session->reported_count].outcome;
    return outcome && outcome->is_done;
}

/* Reports go in the order of the plan, whoever finishes first. Nobody waits for that: a worker that finds another one
 * reporting leaves its own report to that one. The lock is held on the way in and out. */
static void report_ready_variants(Worker *worker) {
    RefractSession *session = worker->session;
    if (session->is_reporting)
        return;
    session->is_reporting = true;
    while (is_next_report_ready(session)) {
        worker_unlock(worker);
        session->reported_count++;
        RefractStatus status = report_variant(worker, session->reported_count - 1);
        worker_lock(worker);
        session->status = session->status == REFRACT_OK ? status : session->status;
    }
    session->is_reporting = false;
}

void worker_run(Worker *worker) {
    RefractSession *session = worker->session;
    worker_lock(worker);
    while (session->status == REFRACT_OK && session->started_count < session->ledger.record_count) {
        uint32_t index = session->started_count++;
        worker_unlock(worker);
        compile_variant(worker, index);
        worker_lock(worker);
        report_ready_variants(worker);
    }
    worker_unlock(worker);
}
