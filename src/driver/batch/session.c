/* include/refract_session.h. */
#include "driver/batch/session.h"

#include "driver/api.h"
#include "driver/depfile.h"

RefractSession *refract_session_create(const RefractAllocator *allocator) {
    RefractSession *session = create_with_context(allocator, sizeof *session);
    if (!session)
        return NULL;
    session->files.context = &session->context;
    session->ledger.arena.source = session->context.arena.source;
    session->ledger.arena.grows_slowly = session->context.arena.grows_slowly = true;
    session->manifest_file.descriptor = -1;
    session->messages = "";
    lock_initialize(&session->lock);
    return session;
}

void refract_session_destroy(RefractSession *session) {
    if (!session)
        return;
    lock_destroy(&session->lock);
    arena_release(&session->ledger.arena);
    destroy_with_context(&session->context, sizeof *session);
}

static void run_out_of_memory(RefractSession *session) {
    session->has_run = true;
    session->status = REFRACT_OUT_OF_MEMORY;
    session->messages = OUT_OF_MEMORY_MESSAGES;
}

void refract_session_add_arguments(RefractSession *session, const char *const *arguments, size_t count) {
    if (!session->has_run && !keep_arguments(&session->context, &session->arguments, arguments, count))
        run_out_of_memory(session);
}

void refract_session_set_include_callback(RefractSession *session, RefractIncludeCallback *callback, void *user_data) {
    session->files.callback = callback;
    session->files.user_data = user_data;
}

void refract_session_set_store(RefractSession *session, const RefractStore *store) {
    session->store = *store;
}

void refract_session_set_variant_callback(RefractSession *session, RefractVariantCallback *callback, void *user_data) {
    session->callback = callback;
    session->user_data = user_data;
}

void refract_session_set_colour(RefractSession *session, bool colour) {
    session->has_colour = colour;
}

const char *refract_session_messages(const RefractSession *session) {
    return session->messages;
}

void report_unwritten(Context *context, const char *path, int error) {
    report_error(context, NO_LOCATION, "cannot write '%s': %s", path,
                 error ? describe_error(&context->arena, error) : "the store refused it");
}

bool session_store(const RefractSession *session, Context *context, const char *path, const void *bytes, size_t size) {
    const RefractStore *store = &session->store;
    int error = 0;
    if (!store->write)
        make_folders_for(path);
    bool is_stored =
        store->write ? store->write(store->user_data, path, bytes, size) : !(error = write_file(path, bytes, size));
    if (!is_stored)
        report_unwritten(context, path, error);
    return is_stored;
}

/* Before the workers start. */

static void attempt_or_unwind(Worker *worker, Task *task, void *data) {
    if (!worker_attempt(worker, task, NULL, data))
        longjmp(worker->session->context.unwind, UNWIND_OUT_OF_MEMORY);
    worker->session->ledger.arena.unwind = &worker->session->context.unwind;
}

typedef struct NameSurvey {
    uint32_t number;
    Set names;
} NameSurvey;

static void survey_name(Worker *worker, void *data) {
    NameSurvey *survey = data;
    RefractSession *session = worker->session;
    Variant variant;
    if (plan_chooses_define(&session->plan, &worker->context, survey->number) ||
        !plan_variant(&session->plan, &worker->files, survey->number, &variant) || variant.defines.count)
        return;
    Digest key = variant_name_key(&variant);
    Set *set = find_by_key(&survey->names, key) ? &session->plan.repeated_names : &survey->names;
    worker_lock(worker);
    if (!find_by_key(set, key))
        add_with_key(&session->ledger.arena, set, key, sizeof key);
    worker_unlock(worker);
}

/* Over all shards, so that a variant has the same name in whichever it is. */
static void find_repeated_names(Worker *worker) {
    for (NameSurvey survey = {0}; survey.number < worker->session->plan.variant_count; survey.number++)
        attempt_or_unwind(worker, survey_name, &survey);
}

typedef struct Probe {
    const char *path;
    Digest content;
    bool is_stored, is_current;
} Probe;

static void read_from_store(Files *files, const RefractStore *store) {
    files->callback = store->read;
    files->user_data = store->user_data;
}

static void probe_file(Worker *worker, void *data) {
    Probe *probe = data;
    const RefractSession *session = worker->session;
    const char *path = probe->path;
    if (probe->is_stored) {
        read_from_store(&worker->files, &session->store);
        path = path_in_folder(&worker->context.arena, session->plan.options.folder, path);
    }
    probe->is_current =
        digests_are_equal(probe->content, digest_of_file(files_read(&worker->files, path, NO_LOCATION)));
}

static bool is_file_current(void *worker, const char *path, Digest content, bool is_stored) {
    Probe probe = {path, content, is_stored, false};
    attempt_or_unwind(worker, probe_file, &probe);
    return probe.is_current;
}

static const char *cache_path(const RefractSession *session, Arena *arena) {
    return format_string(arena, "%s.cache", session->plan.options.manifest);
}

static void fetch_cache(Worker *worker, void *data) {
    RefractSession *session = worker->session;
    read_from_store(&worker->files, &session->store);
    const File *file = files_read(&worker->files, cache_path(session, &worker->context.arena), NO_LOCATION);
    worker_lock(worker);
    if (file)
        *(File *)data =
            (File){.text = arena_copy_string(&session->ledger.arena, file->text, file->length), .length = file->length};
    worker_unlock(worker);
}

static void read_cache(Worker *worker) {
    RefractSession *session = worker->session;
    File cache = {0};
    if (session->store.write && !session->store.read)
        return;
    attempt_or_unwind(worker, fetch_cache, &cache);
    cache_read(&session->ledger, &cache, !session->plan.options.rebuilds, is_file_current, worker);
}

static void take_shard(RefractSession *session) {
    const BatchOptions *options = &session->plan.options;
    uint64_t total = session->plan.variant_count, shard = options->shard ? options->shard : 1;
    uint64_t shard_count = options->shard ? options->shard_count : 1;
    session->first_variant = (uint32_t)(total * (shard - 1) / shard_count);
    session->variant_count = (uint32_t)(total * shard / shard_count) - session->first_variant;
}

static void check_own_paths(RefractSession *session) {
    Context *context = &session->context;
    const char *manifest = session->plan.options.manifest, *depfile = session->plan.depfile.path;
    if (!session->plan.options.folder && !session->store.write)
        report_error(context, NO_LOCATION, "a session without a store needs '-output-dir'");
    if (depfile && strcmp(depfile, manifest) == 0)
        report_error(context, NO_LOCATION, "'%s' is named for both the manifest and the dependencies", manifest);
}

/* It is on the stack because a jmp_buf may need more alignment than an arena gives. */
static void run_other_worker(void *session) {
    Worker worker = {.session = session};
    worker_run(&worker);
    workspace_release(&worker.workspace);
}

/* The first worker runs on this thread. If no more threads can be had, it does all the work. */
static void run_workers(RefractSession *session, Worker *first) {
    enum { MOST_THREADS = 1024 };
    uint32_t count = session->plan.options.thread_count ? session->plan.options.thread_count : processor_count();
    count = count < MOST_THREADS ? count : MOST_THREADS;
    count = count < session->variant_count ? count : session->variant_count;
    session->thread_count = count;
    Thread *others = NEW_ARRAY(&session->context.arena, Thread, count);
    uint32_t started = 0;
    for (; started + 1 < count; started++) {
        others[started] = (Thread){.run = run_other_worker, .data = session};
        if (!thread_start(&others[started]))
            break;
    }
    worker_run(first);
    for (uint32_t i = 0; i < started; i++)
        thread_join(&others[i]);
    session->ledger.arena.unwind = &session->context.unwind;
}

/* After the workers have ended. */

static void prune(RefractSession *session) {
    const RefractStore *store = &session->store;
    ARRAY_EACH (i, session->ledger.files_in_order) {
        StoredFile *file = session->ledger.files_in_order.items[i];
        /* A file that someone has changed since is no longer ours. */
        if (file->number || digests_are_equal(file->content, (Digest){0}))
            continue;
        const char *path = path_in_folder(&session->context.arena, session->plan.options.folder, file->path);
        if (store->remove)
            store->remove(store->user_data, path);
        file->is_stored = store->write ? !store->remove : !disk_remove(path);
    }
}

static void write_cache(RefractSession *session, bool may_prune) {
    Text cache = {.arena = &session->context.arena};
    /* A batch that was cancelled keeps what it had done and not yet reported. */
    for (uint32_t i = 0; i < session->backlog.capacity; i++)
        if (session->backlog.slots[i])
            ledger_use_record(&session->ledger, session->backlog.slots[i]);
    cache_write_records(&session->ledger, &cache);
    if (may_prune && session->plan.options.prunes)
        prune(session);
    cache_finish(&session->ledger, &cache);
    if (!session->store.write || session->store.read)
        session_store(session, &session->context, cache_path(session, cache.arena), cache.bytes, cache.length);
}

static StringList all_inputs(RefractSession *session) {
    Arena *arena = &session->context.arena;
    StringList paths = list_inputs(&session->files);
    Map listed = {0};
    ARRAY_EACH (i, session->ledger.used_records) {
        const InputSet *set = session->ledger.used_records.items[i]->inputs;
        ARRAY_EACH (j, set->inputs) {
            Input *input = set->inputs.items[j];
            if (!map_get(&listed, (uintptr_t)input) && !digests_are_equal(input->content, (Digest){0})) {
                map_put(arena, &listed, (uintptr_t)input, input);
                ARRAY_PUSH(arena, paths, input->path);
            }
        }
    }
    return paths;
}

static void refuse_to_overwrite(RefractSession *session, StringList inputs, const char *path) {
    DiskStatus output, input;
    if (!path || session->store.write || !disk_status(path, &output) || !output.is_regular)
        return;
    ARRAY_EACH (i, inputs)
        if (disk_status(inputs.items[i], &input) &&
            memcmp(&input.identity, &output.identity, sizeof input.identity) == 0)
            report_fatal(&session->context, NO_LOCATION, "the output '%s' would overwrite an input", path);
}

static void write_manifest_and_depfile(RefractSession *session) {
    const Plan *plan = &session->plan;
    StringList inputs = all_inputs(session);
    refuse_to_overwrite(session, inputs, plan->options.manifest);
    refuse_to_overwrite(session, inputs, plan->depfile.path);
    if (plan->depfile.path) {
        Text text = print_depfile(&session->context, &plan->depfile, plan->options.manifest, inputs);
        if (!session->context.error_count)
            session_store(session, &session->context, plan->depfile.path, text.bytes, text.length);
    }
    manifest_end(session);
}

static void summarize(RefractSession *session) {
    uint32_t count = session->variant_count, compiled = session->compiled_count, current = session->up_to_date_count;
    if (session->plan.options.prints_summary)
        report_note(&session->context, NO_LOCATION, "%u variants: %u compiled, %u with the same tokens, %u up to date",
                    count, compiled, count - compiled - current, current);
    if (session->failed_count)
        report_error(&session->context, NO_LOCATION, "%u of %u variants failed", session->failed_count, count);
}

/* Keeps `status` at what it must be if a fatal error ends the work there. */
static void run(RefractSession *session, Worker *worker) {
    Context *context = &session->context;
    session->ledger.arena.unwind = &context->unwind;
    session->status = REFRACT_ARGUMENT_ERROR;
    if (plan_read(&session->plan, &session->files, session->arguments))
        check_own_paths(session);
    if (context->error_count)
        return;
    session->status = REFRACT_COMPILE_ERROR;
    take_shard(session);
    find_repeated_names(worker);
    read_cache(worker);
    manifest_begin(session);
    if (context->error_count)
        return;
    session->status = REFRACT_OK;
    run_workers(session, worker);
    if (session->status == REFRACT_OUT_OF_MEMORY)
        return;
    write_cache(session, session->status == REFRACT_OK && !session->failed_count);
    if (session->status == REFRACT_CANCELLED)
        return;
    session->status = REFRACT_COMPILE_ERROR;
    write_manifest_and_depfile(session);
    summarize(session);
    if (!context->error_count)
        session->status = REFRACT_OK;
}

static void run_and_print(RefractSession *session, Worker *worker) {
    switch (setjmp(session->context.unwind)) {
    case 0: run(session, worker); break;
    case UNWIND_OUT_OF_MEMORY: session->status = REFRACT_OUT_OF_MEMORY; return;
    default: break;
    }
    session->messages = print_messages(&session->context, session->has_colour);
}

RefractStatus refract_session_run(RefractSession *session) {
    if (session->has_run)
        return session->status;
    session->has_run = true;
    Worker worker = {.session = session};
    run_and_print(session, &worker);
    workspace_release(&worker.workspace);
    files_release(&session->files);
    output_close(&session->manifest_file, false);
    if (session->status == REFRACT_OUT_OF_MEMORY)
        run_out_of_memory(session);
    return session->status;
}
