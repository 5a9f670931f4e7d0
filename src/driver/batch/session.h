/* What the parts of a session share. The session's own thread makes the plan, and reads and writes the cache. In
 * between, each worker takes the next variant, compiles it, and reports those that are ready, until none is left. */
#ifndef DRIVER_BATCH_SESSION_H
#define DRIVER_BATCH_SESSION_H

#include "base/workspace.h"
#include "driver/batch/backlog.h"
#include "driver/batch/plan.h"
#include "host/output.h"
#include "host/threads.h"
#include "refract_session.h"

struct RefractSession {
    /* Workers only read these. */
    Context context;
    Files files;
    StringList arguments;
    RefractStore store; /* All zero for the disk. */
    RefractVariantCallback *callback;
    void *user_data;
    bool has_colour, has_run;
    Plan plan;
    uint32_t first_variant, variant_count; /* The part of the plan that is its shard. Indices count from its start. */
    uint32_t thread_count;
    const char *messages;

    Lock lock; /* Over this group. */
    Ledger ledger;
    Backlog backlog;
    uint32_t started_count, compiled_count;
    RefractStatus status; /* Once it is not REFRACT_OK, the workers stop. */
    bool is_reporting;

    /* These belong to the worker that is reporting. */
    uint32_t failed_count, up_to_date_count;
    OutputFile manifest_file; /* On the disk, the manifest is written as it grows. */
    Text manifest_text;       /* For a store, it is gathered here. */
};

/* One thread's memory, and the context of the task that it is on. */
typedef struct Worker {
    RefractSession *session;
    Workspace workspace;
    Context context;
    Files files;
    bool holds_lock;
} Worker;

/* Runs a task in a fresh context. If that ends in a fatal error, or not, `finish` is then called, unless it is NULL.
 * Returns false if memory ran out. */
typedef void Task(Worker *worker, void *data);
bool worker_attempt(Worker *worker, Task *task, Task *finish, void *data);

/* Only a task may allocate in the ledger. If it unwinds, the lock is released. */
void worker_lock(Worker *worker);
void worker_unlock(Worker *worker);

void worker_run(Worker *worker);

/* Puts the variant's record in the backlog. Another worker may still be working on its outcome. */
void compile_variant(Worker *worker, uint32_t index);

/* Equal for variants that would be stored under one name. */
Digest variant_name_key(const Variant *variant);

/* Hands the variant to the manifest and to the callback. Gives the session's status from now on. */
RefractStatus report_variant(Worker *worker, uint32_t index, Record *record);

void manifest_begin(RefractSession *session);
void manifest_end(RefractSession *session);

/* Writes to the store or the disk. Reports a failure to `context`, and returns whether there was none. */
bool session_store(const RefractSession *session, Context *context, const char *path, const void *bytes, size_t size);
void report_unwritten(Context *context, const char *path, int error);

#endif
