/* Compiles one variant, unless the last run has, or another variant with the same tokens. */
#include "driver/api.h"
#include "driver/batch/session.h"
#include "driver/c_header.h"
#include "driver/compile.h"
#include "front/hlsl/pp/preprocess.h"

#include <inttypes.h>

typedef struct Attempt {
    Variant variant;
    bool has_plain_name;
    Record record;
    Outcome *claimed; /* What this attempt must fill in, if it has told others so. */
    Outcome outcome;
    uint32_t number;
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

/* The sources before the main file hold the defines, so places count from its start. */
static Location add_sources(Digest *key, const Sources *sources, const char *main_path) {
    Location origin = NO_LOCATION;
    ARRAY_EACH (i, sources->files) {
        const SourceFile *source = sources->files.items[i];
        if (!origin && strcmp(source->path, main_path) != 0)
            continue;
        origin = origin ? origin : source->start;
        digest_add_string(key, source->path);
        digest_add_word(key, (uint64_t)source->length << 32 | source->overrides.count);
        ARRAY_EACH (j, source->overrides) {
            const LineOverride *override = &source->overrides.items[j];
            digest_add_word(key, (uint64_t)(override->start - origin) << 32 | override->line);
            digest_add_string(key, override->path);
        }
        ARRAY_EACH (j, source->warning_overrides) {
            const WarningOverride *override = &source->warning_overrides.items[j];
            digest_add_word(key, override->start - origin);
            digest_add_bytes(key, override->levels, override->levels ? sizeof *override->levels : 0);
        }
    }
    return origin;
}

/* Its text is padded with zeros, so whole words can be read. */
static inline void add_name(Digest *key, const Name *name) {
    uint64_t word;
    digest_add_word(key, name->length);
    for (uint32_t at = 0; at < name->length; at += sizeof word) {
        memcpy(&word, name->text + at, sizeof word);
        digest_add_word(key, word);
    }
}

/* Places count too, so that equal keys mean equal diagnostics and equal #line marks. */
static Digest add_tokens(Digest key, const TokenList *tokens, Location origin) {
    ARRAY_EACH (i, *tokens) {
        const Token *token = &tokens->items[i];
        digest_add_word(&key, (uint64_t)(token->location - origin) << 32 | (uint64_t)token->flags << 16 | token->kind);
        if (token->name && token->kind <= TOKEN_OTHER)
            add_name(&key, token->name);
    }
    return key;
}

/* A root signature may come from a macro, and debug information may record the defines. */
static bool sees_only_tokens(const Request *request) {
    return request->options.language == LANGUAGE_HLSL && !request->options.dxil.root_signature_macro &&
           !request->options.dxil.has_debug_information && !request->options.vulkan.debug_level;
}

/* Returns false if another variant has that key, and so the outcome. */
static bool claim(Worker *worker, Attempt *attempt, Digest key) {
    Ledger *ledger = &worker->session->ledger;
    worker_lock(worker);
    attempt->record.outcome = find_by_key(&ledger->outcomes, key);
    if (!attempt->record.outcome)
        attempt->claimed = add_with_key(&ledger->arena, &ledger->outcomes, key, sizeof(Outcome));
    worker_unlock(worker);
    return attempt->claimed != NULL;
}

static OutputList compile_unless_shared(Worker *worker, Attempt *attempt, Digest key) {
    const Request *request = &attempt->variant.request;
    if (!sees_only_tokens(request))
        return compile(request, &worker->files);
    TokenList tokens = preprocess(&worker->files, &request->options, request->input_path);
    Location origin = add_sources(&key, &worker->context.sources, request->input_path);
    const char *messages = print_messages(&worker->context, false);
    digest_add_string(&key, messages);
    return claim(worker, attempt, add_tokens(key, &tokens, origin)) ? compile_tokens(request, &worker->files, &tokens)
                                                                    : (OutputList){0};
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
    attempt->outcome.status = REFRACT_ARGUMENT_ERROR;
    if (!plan_variant(plan, &worker->files, attempt->number, variant))
        return;
    attempt->has_plain_name = !variant->defines.count && !find_by_key(&plan->repeated_names, variant_name_key(variant));
    Digest settings = attempt->record.key = settings_key(plan, attempt);
    ARRAY_EACH (i, variant->request.options.defines)
        digest_add_string(&attempt->record.key, variant->request.options.defines.items[i]);
    const Record *current = find_by_key(&worker->session->ledger.current_records, attempt->record.key);
    if (current && !plan->options.rebuilds) {
        attempt->record = *current;
        return;
    }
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

static void note_outcome(Worker *worker, void *data) {
    Attempt *attempt = data;
    Ledger *ledger = &worker->session->ledger;
    if (!attempt->record.inputs)
        attempt->record.inputs = note_inputs(worker);
    if (attempt->record.outcome)
        return;
    const char *messages = print_messages(&worker->context, worker->session->has_colour);
    worker_lock(worker);
    attempt->outcome.messages = *messages ? ledger_messages(ledger, messages) : NULL;
    if (!attempt->claimed)
        attempt->claimed = NEW(&ledger->arena, Outcome);
    worker_unlock(worker);
}

void compile_variant(Worker *worker, uint32_t index) {
    RefractSession *session = worker->session;
    Attempt attempt = {.number = session->first_variant + index};
    bool had_memory = worker_attempt(worker, compile_and_store, note_outcome, &attempt);
    worker_lock(worker);
    if (!had_memory) {
        session->status = REFRACT_OUT_OF_MEMORY;
    } else {
        if (attempt.claimed) {
            attempt.outcome.key = attempt.claimed->key;
            attempt.outcome.is_done = true;
            *(attempt.record.outcome = attempt.claimed) = attempt.outcome;
            session->compiled_count++;
        }
        session->ledger.records[index] = attempt.record;
    }
    worker_unlock(worker);
}
