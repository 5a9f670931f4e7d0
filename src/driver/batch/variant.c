/* Compiles one variant, unless the last run has, or another variant with the same tokens. */
#include "driver/api.h"
#include "driver/batch/session.h"
#include "driver/batch/sharing.h"
#include "driver/batch/shelf.h"
#include "driver/c_header.h"
#include "driver/compile.h"
#include "front/hlsl/pp/preprocess.h"

#include <inttypes.h>

typedef struct Attempt {
    Variant variant;
    bool has_plain_name;
    Digest key;       /* Of its settings and all its defines. */
    Record *record;   /* Once it is known. */
    Outcome *claimed; /* What this attempt must fill in, if it has told others so. */
    Outcome outcome;
    uint32_t index;
} Attempt;

Digest variant_name_key(const Variant *variant) {
    Digest key = {0};
    /* Many file systems ignore case. */
    for (const char *cursor = variant->stem; *cursor; cursor++)
        digest_add_word(&key, (uint8_t)to_lower(*cursor));
    digest_add_string(&key, variant->extension);
    return key;
}

/* Of all that the outcome depends on, but for the files and the defines. */
static Digest settings_key(const Plan *plan, const Attempt *attempt) {
    const Variant *variant = &attempt->variant;
    Digest key = {0};
    digest_add_string(&key, refract_version());
    ARRAY_EACH (i, plan->options.cache_keys)
        digest_add_string(&key, plan->options.cache_keys.items[i]);
    digest_add_word(&key,
                    attempt->has_plain_name | plan->options.writes_headers << 1 | plan->options.writes_reflection << 2);
    digest_add_string(&key, variant->stem);
    digest_add_string(&key, variant->request.input_path);
    ARRAY_EACH (i, variant->arguments) {
        const char *argument = variant->arguments.items[i];
        if (!variant_define_in(variant, argument))
            digest_add_string(&key, argument);
    }
    return key;
}

static InputSet *note_inputs(Worker *worker) {
    Ledger *ledger = &worker->session->ledger;
    const Files *files = &worker->files;
    Digest *contents = NEW_ARRAY(&worker->context.arena, Digest, files->lookups.count);
    Input **inputs = NEW_ARRAY(&worker->context.arena, Input *, files->lookups.count);
    ARRAY_EACH (i, files->lookups)
        contents[i] = digest_of_file(files->lookups.items[i].file);
    worker_lock(worker);
    Digest key = {0};
    ARRAY_EACH (i, files->lookups) {
        inputs[i] = ledger_input(ledger, files->lookups.items[i].path, contents[i]);
        digest_add_digest(&key, inputs[i]->key);
    }
    InputSet *set = find_by_key(&ledger->input_sets, key);
    if (!set) {
        inputs = arena_copy(&ledger->arena, inputs, sizeof(Input *) * files->lookups.count);
        set = add_with_key(&ledger->arena, &ledger->input_sets, key, sizeof *set);
        set->inputs.items = inputs;
        set->inputs.count = files->lookups.count;
    }
    worker_unlock(worker);
    return set;
}

static Record *find_record(Worker *worker, const Attempt *attempt, Digest settings) {
    const Ledger *ledger = &worker->session->ledger;
    worker_lock(worker);
    Record *record = find_by_key(&ledger->records, attempt->key);
    if (!record)
        record = find_precedent(ledger, settings, attempt->variant.request.options.defines);
    worker_unlock(worker);
    return record;
}

static OutputList compile_unless_shared(Worker *worker, Attempt *attempt, Digest settings) {
    Ledger *ledger = &worker->session->ledger;
    const Request *request = &attempt->variant.request;
    if (!sees_only_tokens(request))
        return compile(request, &worker->files);
    Record record = {.key = attempt->key};
    TokenList tokens =
        preprocess_noting_defines(&worker->files, &request->options, request->input_path, &record.read_defines);
    Digest key = key_of_tokens(settings, request, &tokens);
    record.inputs = note_inputs(worker);
    worker_lock(worker);
    if (!(record.outcome = find_by_key(&ledger->outcomes, key)))
        record.outcome = attempt->claimed = add_with_key(&ledger->arena, &ledger->outcomes, key, sizeof(Outcome));
    attempt->record = add_record(ledger, as_precedent(ledger, settings, request->options.defines, record));
    worker_unlock(worker);
    return attempt->claimed ? compile_tokens(request, &worker->files, &tokens) : (OutputList){0};
}

static void store_file(Worker *worker, Attempt *attempt, FileRole role, const char *name, const void *bytes,
                       size_t size) {
    RefractSession *session = worker->session;
    Context *context = &worker->context;
    const char *path = path_in_folder(&context->arena, session->plan.options.folder, name);
    Digest content = digest_of(bytes, size);
    worker_lock(worker);
    StoredFile *file = attempt->outcome.files[role] = ledger_file(&session->ledger, name);
    bool is_there = digests_are_equal(file->content, content);
    worker_unlock(worker);
    if (is_there || context->error_count)
        return;
    if (!session->store.write && files_has_read(&worker->files, path)) {
        report_error(context, NO_LOCATION, "the output '%s' would overwrite an input", path);
    } else if (session_store(session, context, path, bytes, size)) {
        worker_lock(worker);
        file->content = content;
        file->is_stored = true;
        worker_unlock(worker);
    }
}

/* As ShaderMake names it: g_ and the file's name. */
static const char *array_name(Arena *arena, const char *path) {
    Text name = {.arena = arena};
    text_append(&name, "g_");
    for (const char *cursor = path + path_folder_length(path); *cursor; cursor++)
        text_append_bytes(
            &name, is_digit(*cursor) || (to_lower(*cursor) >= 'a' && to_lower(*cursor) <= 'z') ? cursor : "_", 1);
    return text_string(&name);
}

/* A name that follows from the content is the same whichever variant comes to it first. */
static void store_outputs(Worker *worker, Attempt *attempt, OutputList outputs) {
    Arena *arena = &worker->context.arena;
    const Variant *variant = &attempt->variant;
    const RefractOutput *code = outputs.items, *reflection = NULL;
    Digest content = {0};
    ARRAY_EACH (i, outputs) {
        digest_add_bytes(&content, outputs.items[i].bytes, outputs.items[i].size);
        reflection = outputs.items[i].kind == REFRACT_OUTPUT_REFLECTION ? &outputs.items[i] : reflection;
    }
    const char *name = attempt->has_plain_name ? format_string(arena, "%s.%s", variant->stem, variant->extension)
                                               : format_string(arena, "%s_%016" PRIx64 ".%s", variant->stem,
                                                               content.high, variant->extension);
    store_file(worker, attempt, FILE_CODE, name, code->bytes, code->size);
    if (reflection)
        store_file(worker, attempt, FILE_REFLECTION, format_string(arena, "%s.json", name), reflection->bytes,
                   reflection->size);
    if (worker->session->plan.options.writes_headers) {
        Text header = {.arena = arena};
        c_header_print(&header, array_name(arena, name), code->bytes, code->size);
        store_file(worker, attempt, FILE_HEADER, format_string(arena, "%s.h", name), header.bytes, header.length);
    }
}

static void compile_and_store(Worker *worker, void *data) {
    Attempt *attempt = data;
    Variant *variant = &attempt->variant;
    const Plan *plan = &worker->session->plan;
    if (!worker->files.callback) {
        worker->files.shelf = &batch_shelf;
        worker->files.user_data = worker;
    }
    attempt->outcome.status = REFRACT_ARGUMENT_ERROR;
    if (!plan_variant(plan, &worker->files, worker->session->first_variant + attempt->index, variant))
        return;
    attempt->has_plain_name = !variant->defines.count && !find_by_key(&plan->repeated_names, variant_name_key(variant));
    Digest settings = attempt->key = settings_key(plan, attempt);
    ARRAY_EACH (i, variant->request.options.defines)
        digest_add_string(&attempt->key, variant->request.options.defines.items[i]);
    if ((attempt->record = find_record(worker, attempt, settings)))
        return;
    const RefractReflection *reflection = NULL;
    if (plan->options.writes_reflection) {
        variant->request.reflection = &reflection;
        variant->request.reflection_path = "";
    }
    attempt->outcome.status = REFRACT_COMPILE_ERROR;
    OutputList outputs = compile_unless_shared(worker, attempt, settings);
    if (outputs.count && !worker->context.error_count)
        store_outputs(worker, attempt, outputs);
    if (!worker->context.error_count)
        attempt->outcome.status = REFRACT_OK;
}

static void note_outcome(Worker *worker, void *data) {
    Attempt *attempt = data;
    Ledger *ledger = &worker->session->ledger;
    InputSet *inputs = attempt->record ? NULL : note_inputs(worker);
    const char *messages =
        inputs || attempt->claimed ? print_messages(&worker->context, worker->session->has_colour) : "";
    worker_lock(worker);
    if (!attempt->record) {
        attempt->claimed = NEW(&ledger->arena, Outcome);
        attempt->record = NEW(&ledger->arena, Record);
        *attempt->record = (Record){.key = attempt->key, .inputs = inputs, .outcome = attempt->claimed};
    }
    attempt->outcome.messages = *messages ? ledger_messages(ledger, messages) : NULL;
    backlog_make_room(&ledger->arena, &worker->session->backlog, attempt->index);
    worker_unlock(worker);
}

void compile_variant(Worker *worker, uint32_t index) {
    RefractSession *session = worker->session;
    Attempt attempt = {.index = index};
    bool had_memory = worker_attempt(worker, compile_and_store, note_outcome, &attempt);
    worker_lock(worker);
    if (!had_memory) {
        session->status = REFRACT_OUT_OF_MEMORY;
    } else {
        if (attempt.claimed) {
            attempt.outcome.key = attempt.claimed->key;
            attempt.outcome.is_done = true;
            *attempt.claimed = attempt.outcome;
            session->compiled_count++;
        }
        *backlog_slot(&session->backlog, index) = attempt.record;
    }
    worker_unlock(worker);
}
