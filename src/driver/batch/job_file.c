/* The configuration files of NVIDIA's ShaderMake. */
#include "driver/batch/plan.h"

typedef struct Branch {
    Location location;
    bool is_active, has_else;
} Branch;

typedef struct JobFileReader {
    Context *context;
    StringList flags;
    Array(Branch) branches; /* The first is the file itself. */
} JobFileReader;

static bool is_defined(StringList flags, const char *name) {
    ARRAY_EACH (i, flags) {
        const char *flag = flags.items[i], *define = *flag == '-' || *flag == '/' ? after_prefix(flag + 1, "D") : NULL;
        if (define && !*define && i + 1 < flags.count)
            define = flags.items[++i];
        const char *rest = define ? after_prefix(define, name) : NULL;
        if (rest && (!*rest || *rest == '='))
            return true;
    }
    return false;
}

static const char *next_word(Arena *arena, const char **cursor) {
    const char *start = *cursor + strspn(*cursor, " \t");
    *cursor = start + strcspn(start, " \t\r\n");
    return arena_copy_string(arena, start, (size_t)(*cursor - start));
}

static void run_directive(JobFileReader *reader, const char *cursor, Location location) {
    Arena *arena = &reader->context->arena;
    const char *name = next_word(arena, &cursor), *operand = next_word(arena, &cursor);
    Branch *branch = &ARRAY_LAST(reader->branches);
    bool is_active = branch->is_active, is_nested = reader->branches.count > 1;
    if (strcmp(name, "ifdef") == 0 && *operand) {
        ARRAY_PUSH(arena, reader->branches, (Branch){location, is_active && is_defined(reader->flags, operand), false});
    } else if (strcmp(name, "if") == 0 && (strcmp(operand, "0") == 0 || strcmp(operand, "1") == 0)) {
        ARRAY_PUSH(arena, reader->branches, (Branch){location, is_active && *operand == '1', false});
    } else if (strcmp(name, "else") == 0 && is_nested && !branch->has_else) {
        *branch = (Branch){branch->location, branch[-1].is_active && !is_active, true};
    } else if (strcmp(name, "endif") == 0 && is_nested) {
        reader->branches.count--;
    } else if (strcmp(name, "else") == 0 || strcmp(name, "endif") == 0) {
        report_fatal(reader->context, location, "#%s without #if", name);
    } else {
        report_fatal(reader->context, location, "expected '#ifdef NAME', '#if 0', '#if 1', '#else' or '#endif'");
    }
}

void read_job_file(Plan *plan, Files *files, const char *path, StringList flags) {
    Context *context = files->context;
    const File *file = files_read(files, path, NO_LOCATION);
    if (!file)
        report_fatal(context, NO_LOCATION, "cannot find the job file '%s'", path);
    const SourceFile *source = sources_add(&context->sources, path, file->text, file->length);
    JobFileReader reader = {.context = context, .flags = flags};
    ARRAY_PUSH(&context->arena, reader.branches, (Branch){.is_active = true});
    for (const char *cursor = file->text; *(cursor += strspn(cursor, " \t\r\n"));) {
        size_t length = strcspn(cursor, "\r\n");
        Location location = source->start + (Location)(cursor - file->text);
        if (*cursor == '#') {
            run_directive(&reader, cursor + 1, location);
        } else if (ARRAY_LAST(reader.branches).is_active && !after_prefix(cursor, "//")) {
            PlanLine line = {EMPTY_PATTERN, path, sources_position(&context->sources, location).line, 0};
            pattern_add_line(context, &line.pattern, cursor, length, location);
            plan_add_line(plan, context, line, location);
        }
        cursor += length;
    }
    if (reader.branches.count > 1)
        report_error(context, ARRAY_LAST(reader.branches).location, "#if without #endif");
}

typedef enum LineOption {
    OPTION_PROFILE,
    OPTION_ENTRY,
    OPTION_DEFINE,
    OPTION_OPTIMIZATION,
    OPTION_SUBFOLDER,
    OPTION_SUFFIX,
    OPTION_SHADER_MODEL,
    OPTION_DXIL_FLAGS,
    OPTION_SPIRV_FLAGS,
    OPTION_COUNT
} LineOption;

static const struct {
    const char *short_name, *long_name;
    const char *our_flag; /* Takes the value joined to it. */
} line_options[OPTION_COUNT] = {
    [OPTION_PROFILE] = {"-T", "--profile", NULL},
    [OPTION_ENTRY] = {"-E", "--entryPoint", "-E"},
    [OPTION_DEFINE] = {"-D", "--define", "-D"},
    [OPTION_OPTIMIZATION] = {"-O", "--optimization", "-O"},
    [OPTION_SUBFOLDER] = {"-o", "--output", NULL},
    [OPTION_SUFFIX] = {"-s", "--outputSuffix", NULL},
    [OPTION_SHADER_MODEL] = {"-m", "--shaderModel", NULL},
    [OPTION_DXIL_FLAGS] = {"", "--compilerOptionsDXIL", NULL},
    [OPTION_SPIRV_FLAGS] = {"", "--compilerOptionsSPIRV", NULL},
};

/* What is joined to the option, which may be nothing, or NULL if `word` is not that option. A letter after -s, -o or -m
 * makes one of our own flags, such as -spirv. */
static const char *match_option(LineOption option, const char *word) {
    const char *rest = after_prefix(word, line_options[option].long_name);
    if (rest && (!*rest || *rest == '='))
        return rest + (*rest == '=');
    rest = *line_options[option].short_name ? after_prefix(word, line_options[option].short_name) : NULL;
    return rest && option >= OPTION_SUBFOLDER && *rest >= 'a' && *rest <= 'z' ? NULL : rest;
}

static void add_flag(Context *context, WordList *flags, const char *flag, const char *value) {
    ARRAY_PUSH(&context->arena, *flags, (Word){format_string(&context->arena, "%s%s", flag, value), true});
}

JobLine translate_job_line(Context *context, const Plan *plan, WordList words, WordList *flags) {
    const char *values[OPTION_COUNT] = {[OPTION_SHADER_MODEL] = plan->options.shader_model};
    for (uint32_t i = 1; i < words.count; i++) {
        const char *word = words.items[i].text, *value = NULL;
        LineOption option = 0;
        while (option < OPTION_COUNT && !(value = match_option(option, word)))
            option++;
        if (!value)
            add_flag(context, flags, word, "");
        else if (!*value && ++i == words.count)
            report_error(context, NO_LOCATION, "'%s' must be followed by a value", word);
        else
            values[option] = *value ? value : words.items[i].text;
        if (value && values[option] && line_options[option].our_flag)
            add_flag(context, flags, line_options[option].our_flag, values[option]);
    }
    const char *profile = values[OPTION_PROFILE], *model = values[OPTION_SHADER_MODEL];
    if (profile && !strchr(profile, '_'))
        profile = format_string(&context->arena, "%s_%s", profile, model ? model : "6_5");
    if (profile)
        add_flag(context, flags, "-T", profile);
    return (JobLine){values[OPTION_SUBFOLDER], values[OPTION_SUFFIX], values[OPTION_DXIL_FLAGS],
                     values[OPTION_SPIRV_FLAGS]};
}
