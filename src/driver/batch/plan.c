#include "driver/batch/plan.h"

#include "driver/batch/ledger.h"

void plan_add_line(Plan *plan, Context *context, PlanLine line, Location location) {
    line.first_variant = plan->variant_count;
    uint32_t count = multiply_counts(context, plan->flags.count, line.pattern.count, location);
    plan->variant_count = multiply_counts(context, plan->variant_count + count, 1, location);
    ARRAY_PUSH(&context->arena, plan->lines, line);
}

static void finish_paths(Plan *plan, Arena *arena) {
    BatchOptions *options = &plan->options;
    if (!options->manifest)
        options->manifest = path_in_folder(arena, options->folder, "manifest.json");
    if (plan->depfile.is_wanted && !plan->depfile.path)
        plan->depfile.path = format_string(arena, "%s.d", options->manifest);
}

bool plan_read(Plan *plan, Files *files, StringList arguments) {
    Context *context = files->context;
    Request request;
    StringList flags = {0}, sources = {0};
    if (!request_read_batch(&request, files, arguments, &flags, &sources))
        return false;
    *plan = (Plan){.options = request.batch, .depfile = request.depfile, .flags = EMPTY_PATTERN};
    finish_paths(plan, &context->arena);
    ARRAY_EACH (i, flags)
        pattern_add_argument(context, &plan->flags, flags.items[i]);
    ARRAY_EACH (i, sources) {
        PlanLine line = {.pattern = EMPTY_PATTERN};
        pattern_add_argument(context, &line.pattern, sources.items[i]);
        plan_add_line(plan, context, line, NO_LOCATION);
    }
    ARRAY_EACH (i, plan->options.job_files)
        read_job_file(plan, files, plan->options.job_files.items[i], flags);
    if (!sources.count && !plan->options.job_files.count)
        report_error(context, NO_LOCATION, "no input file and no '-job-file'; --help shows the usage");
    return !context->error_count;
}

static const PlanLine *line_of(const Plan *plan, uint32_t number) {
    uint32_t low = 0, high = plan->lines.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(plan->lines.items[middle].first_variant <= number ? &low : &high) = middle;
    }
    return &plan->lines.items[low];
}

const char *variant_define_in(const Variant *variant, const char *argument) {
    const StringList *defines = &variant->request.options.defines;
    uintptr_t start = (uintptr_t)argument, length = strlen(argument);
    ARRAY_EACH (i, *defines)
        if ((uintptr_t)defines->items[i] - start <= length)
            return defines->items[i];
    return NULL;
}

static bool read_request(Variant *variant, Files *files, const char *path) {
    variant->arguments.count = 0;
    ARRAY_EACH (i, variant->words)
        ARRAY_PUSH(&files->context->arena, variant->arguments, variant->words.items[i].text);
    return request_read(&variant->request, files, variant->arguments, path);
}

/* Which of a line's further flags count is known only once its target is. */
static bool add_flags_for_target(Variant *variant, Files *files, JobLine line) {
    Target target = variant->request.options.target;
    const char *flags = target == TARGET_DXIL ? line.dxil_flags : target == TARGET_SPIRV ? line.spirv_flags : NULL;
    if (!flags)
        return true;
    Arena *arena = &files->context->arena;
    for (; *(flags += strspn(flags, " ")); flags += strcspn(flags, " "))
        ARRAY_PUSH(arena, variant->words, (Word){arena_copy_string(arena, flags, strcspn(flags, " ")), true});
    return read_request(variant, files, variant->request.input_path);
}

static void refuse_paths(const Request *request) {
    const char *paths[] = {request->output_path,
                           request->header_path,
                           request->reflection_path,
                           request->reflection_header_path,
                           request->listing_path,
                           request->depfile.path,
                           request->options.dxil.database_path,
                           request->options.dxil.reflection_path};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (paths[i])
            report_error(request->context, NO_LOCATION, "a batch names its own files, so nothing can go to '%s'",
                         paths[i]);
    if (request->action != ACTION_COMPILE && request->action != ACTION_CHECK)
        report_error(request->context, NO_LOCATION, "'%s' does not apply to a batch", request->action_flag);
}

static const char *extension_for(Target target) {
    return target == TARGET_SPIRV ? "spv" : target == TARGET_CUDA ? "cu" : target_name(target);
}

/* As in ShaderMake, the output folder mirrors the source's path, less any way upwards at its start. */
static void name_code(Variant *variant, Context *context, JobLine line) {
    const char *source = path_join(&context->arena, "", 0, variant->source), *entry = variant->request.options.entry;
    while (after_prefix(source, "../"))
        source += 3;
    if (line.subfolder || !stays_in_folder(source))
        source += path_folder_length(source);
    Text stem = {.arena = &context->arena};
    text_append_bytes(&stem, source, path_stem_length(source));
    if (entry && strcmp(entry, "main") != 0)
        for (text_append_character(&stem, '_'); *entry; entry++)
            text_append_bytes(&stem, strchr(":/\\", *entry) ? "_" : entry, 1);
    text_append(&stem, line.suffix ? line.suffix : "");
    variant->stem = path_in_folder(&context->arena, line.subfolder, text_string(&stem));
    variant->extension = extension_for(variant->request.options.target);
    if (!stays_in_folder(variant->stem))
        report_error(context, NO_LOCATION, "'%s' would lie outside the output folder", variant->stem);
}

static JobLine spell_words(const Plan *plan, Context *context, uint32_t number, Variant *variant) {
    const PlanLine *line = line_of(plan, number);
    *variant = (Variant){.line = line};
    WordList own = {0};
    number -= line->first_variant;
    pattern_expand(&context->arena, &plan->flags, number / line->pattern.count, &variant->words, &variant->choices);
    pattern_expand(&context->arena, &line->pattern, number % line->pattern.count, &own, &variant->choices);
    variant->source = own.count ? own.items[0].text : "";
    return translate_job_line(context, plan, own, &variant->words);
}

bool plan_chooses_define(const Plan *plan, Context *context, uint32_t number) {
    Variant variant;
    spell_words(plan, context, number, &variant);
    ARRAY_EACH (i, variant.words) {
        const Word *word = &variant.words.items[i];
        if (word->is_chosen && strchr(word->text, '=') &&
            (after_prefix(word->text, "-D") || (i && strcmp(word[-1].text, "-D") == 0)))
            return true;
    }
    return false;
}

bool plan_variant(const Plan *plan, Files *files, uint32_t number, Variant *variant) {
    Context *context = files->context;
    Arena *arena = &context->arena;
    JobLine job_line = spell_words(plan, context, number, variant);
    const PlanLine *line = variant->line;
    const char *path = line->job_file
                           ? path_join(arena, line->job_file, path_folder_length(line->job_file), variant->source)
                           : variant->source;
    if (!line->job_file && plan->options.source_folder)
        path = path_in_folder(arena, plan->options.source_folder, path);
    if (context->error_count || !read_request(variant, files, path) || !add_flags_for_target(variant, files, job_line))
        return false;
    ARRAY_EACH (i, variant->words) {
        const Word *word = &variant->words.items[i];
        const char *define = word->is_chosen ? variant_define_in(variant, word->text) : NULL;
        if (define)
            ARRAY_PUSH(arena, variant->defines, define);
    }
    refuse_paths(&variant->request);
    name_code(variant, context, job_line);
    return !context->error_count;
}
