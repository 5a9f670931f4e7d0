/* Tells the manifest and the caller of each variant. docs/batches.md describes the manifest. */
#include "driver/batch/session.h"
#include "driver/messages.h"
#include "reflect/reflect.h"

enum { MANIFEST_VERSION = 1 };

static void append_member(Text *json, const char *key, const char *value) {
    if (!value)
        return;
    text_format(json, ", \"%s\": ", key);
    json_append_string(json, value, strlen(value));
}

static void append_define(Text *json, const char *define) {
    size_t length = strcspn(define, "=");
    const char *value = define[length] ? define + length + 1 : "1";
    json_append_string(json, define, length);
    text_append(json, ": ");
    json_append_string(json, value, strlen(value));
}

static void append_variant(Text *json, const RefractVariant *variant) {
    text_append(json, variant->index ? ",\n{\"source\": " : "\n{\"source\": ");
    json_append_string(json, variant->source, strlen(variant->source));
    append_member(json, "entry", variant->entry);
    append_member(json, "profile", variant->profile);
    append_member(json, "target", variant->target);
    text_append(json, ", \"defines\": {");
    for (size_t i = 0; i < variant->define_count; i++) {
        text_append(json, i ? ", " : "");
        append_define(json, variant->defines[i]);
    }
    text_append(json, "}, \"choices\": [");
    for (size_t i = 0; i < variant->choice_count; i++) {
        text_append(json, i ? ", " : "");
        json_append_string(json, variant->choices[i], strlen(variant->choices[i]));
    }
    text_append(json, "]");
    append_member(json, "code", variant->code);
    append_member(json, "header", variant->header);
    append_member(json, "reflection", variant->reflection);
    text_append(json, variant->status == REFRACT_OK ? "}" : ", \"failed\": true}");
}

/* Before and after the workers run, or with the lock. */
static void append_to_manifest(RefractSession *session, const char *text) {
    if (session->store.write)
        text_append(&session->manifest_text, text);
    else
        output_append(&session->manifest_file, text, strlen(text));
}

void manifest_begin(RefractSession *session) {
    const char *path = session->plan.options.manifest;
    session->manifest_text = (Text){.arena = &session->ledger.arena};
    if (!session->store.write) {
        make_folders_for(path);
        output_open(&session->manifest_file, path);
    }
    if (session->manifest_file.error)
        report_unwritten(&session->context, path, session->manifest_file.error);
    append_to_manifest(session,
                       format_string(&session->context.arena, "{\"version\": %d, \"variants\": [", MANIFEST_VERSION));
}

void manifest_end(RefractSession *session) {
    const char *path = session->plan.options.manifest;
    append_to_manifest(session, "\n]}\n");
    if (session->store.write)
        session_store(session, &session->context, path, session->manifest_text.bytes, session->manifest_text.length);
    else if (output_close(&session->manifest_file, true))
        report_unwritten(&session->context, path, session->manifest_file.error);
}

static const char *with_note(const RefractSession *session, Arena *arena, const Variant *variant,
                             const char *messages) {
    Text note = {.arena = arena}, text = note;
    text_format(&note, "in the variant '%s", variant->source);
    ARRAY_EACH (i, variant->words)
        if (variant->words.items[i].is_chosen) {
            const char *word = variant->words.items[i].text;
            text_format(&note, " %s%s", variant_define_in(variant, word) == word ? "-D" : "", word);
        }
    text_append_character(&note, '\'');
    if (variant->line->job_file)
        text_format(&note, " from line %u of '%s'", variant->line->line_number, variant->line->job_file);
    text_append(&text, messages);
    print_diagnostic(&text, &(RefractDiagnostic){.severity = REFRACT_NOTE, .message = text_string(&note)},
                     session->has_colour);
    return text_string(&text);
}

typedef struct Report {
    uint32_t index;
    Record *record;
    Variant variant;
    bool has_request, is_cancelled;
} Report;

static void spell_out(Worker *worker, void *data) {
    Report *report = data;
    const RefractSession *session = worker->session;
    report->has_request =
        plan_variant(&session->plan, &worker->files, session->first_variant + report->index, &report->variant);
}

static const char *path_of(const Outcome *outcome, FileRole role) {
    return outcome->status == REFRACT_OK && outcome->files[role] ? outcome->files[role]->path : NULL;
}

static RefractVariant describe(Worker *worker, const Report *report, const Outcome *outcome) {
    const Variant *variant = &report->variant;
    const Messages *messages = outcome->messages;
    return (RefractVariant){
        .index = report->index,
        .count = worker->session->variant_count,
        .source = variant->source,
        .entry = report->has_request ? variant->request.options.entry : NULL,
        .profile = report->has_request ? variant->request.profile : NULL,
        .target = report->has_request ? target_name(variant->request.options.target) : NULL,
        .define_count = variant->defines.count,
        .defines = variant->defines.items,
        .choice_count = variant->choices.count,
        .choices = variant->choices.items,
        .status = outcome->status,
        .is_up_to_date = outcome->is_from_last_run,
        .code = path_of(outcome, FILE_CODE),
        .header = path_of(outcome, FILE_HEADER),
        .reflection = path_of(outcome, FILE_REFLECTION),
        .messages = messages ? with_note(worker->session, &worker->context.arena, variant, messages->text) : "",
        .repeats_messages = messages && messages->was_reported};
}

static void deliver(Worker *worker, void *data) {
    Report *report = data;
    RefractSession *session = worker->session;
    const Outcome *outcome = report->record->outcome;
    RefractVariant described = describe(worker, report, outcome);
    if (outcome->messages)
        outcome->messages->was_reported = true;
    session->failed_count += outcome->status != REFRACT_OK;
    session->up_to_date_count += outcome->is_from_last_run;
    Text json = {.arena = &worker->context.arena};
    append_variant(&json, &described);
    worker_lock(worker);
    ledger_use_record(&session->ledger, report->record);
    append_to_manifest(session, json.bytes);
    worker_unlock(worker);
    report->is_cancelled = session->callback && !session->callback(session->user_data, &described);
}

RefractStatus report_variant(Worker *worker, uint32_t index, Record *record) {
    Report report = {.index = index, .record = record};
    if (!worker_attempt(worker, spell_out, deliver, &report))
        return REFRACT_OUT_OF_MEMORY;
    return report.is_cancelled ? REFRACT_CANCELLED : REFRACT_OK;
}
