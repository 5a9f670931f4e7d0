/* Matches arguments against the tables of flags. */
#include "driver/flag.h"

static const FlagGroup *const groups[] = {&general_flags, &language_flags,   &warning_flags, &vulkan_flags,
                                          &dxil_flags,    &cuda_flags,       &slang_flags,   &depfile_flags,
                                          &batch_flags,   &unsupported_flags};

void flag_set_option(Request *request, const FlagUse *use) {
    *(bool *)((char *)&request->options + use->datum) = true;
}

void flag_reject_value(Request *request, const FlagUse *use, int index, const char *expected) {
    report_error(request->context, NO_LOCATION, "invalid value '%s' for '%s'; expected %s", use->values[index],
                 use->spelling, expected);
}

uint32_t flag_number(Request *request, const FlagUse *use, int index) {
    const char *cursor = use->values[index];
    uint32_t number = 0;
    if (read_decimal(&cursor, &number) && !*cursor)
        return number;
    flag_reject_value(request, use, index, "a number");
    return 0;
}

uint32_t flag_choice(Request *request, const FlagUse *use, const FlagChoice *choices) {
    for (const FlagChoice *choice = choices; choice->name; choice++)
        if (strcmp(choice->name, use->values[0]) == 0)
            return choice->value;
    Text names = {.arena = &request->context->arena};
    for (const FlagChoice *choice = choices; choice->name; choice++)
        text_format(&names, "%s%s", choice == choices ? "" : choice[1].name ? ", " : " or ", choice->name);
    flag_reject_value(request, use, 0, text_string(&names));
    return 0;
}

/* One of the names in a row. */
typedef struct Spelling {
    const char *text;
    size_t length;
    bool may_join, must_join;
} Spelling;

static Spelling next_spelling(const char **names) {
    Spelling spelling = {.text = *names};
    while (**names && **names != ' ')
        ++*names;
    char last = (*names)[-1];
    spelling.length = (size_t)(*names - spelling.text) - (last == '*');
    spelling.must_join = last == '=' || last == '-';
    spelling.may_join = spelling.must_join || last == '*';
    *names += **names == ' ';
    return spelling;
}

typedef struct Match {
    const Flag *flag;
    size_t length;
    const char *joined_value; /* Or NULL. */
} Match;

static void match_row(Match *best, const Flag *flag, const char *name) {
    for (const char *names = flag->names; *name && (names = strchr(names, *name));) {
        if (names != flag->names && names[-1] != ' ') {
            names++;
            continue;
        }
        Spelling spelling = next_spelling(&names);
        if (spelling.length <= best->length || strncmp(name, spelling.text, spelling.length) != 0)
            continue;
        const char *rest = name + spelling.length;
        while (*rest == ' ') /* Programs pass "-HV 2021" as one argument. */
            rest++;
        if (!*rest && !spelling.must_join)
            *best = (Match){flag, spelling.length, NULL};
        else if (spelling.may_join)
            *best = (Match){flag, spelling.length, rest};
        else if (flag->values && *rest == '=')
            *best = (Match){flag, spelling.length, rest + 1};
    }
}

/* Most arguments are defines, folders and warnings. No other group has a name that starts with their letters. */
static const FlagGroup *only_group_for(char initial) {
    return initial == 'D' || initial == 'I' ? &language_flags : initial == 'W' ? &warning_flags : NULL;
}

/* The longest name wins, and of equal ones the first. */
static Match match_flag(const char *name) {
    const FlagGroup *only = only_group_for(*name);
    Match best = {0};
    for (size_t group = 0; group < COUNT_OF(groups); group++)
        for (size_t row = 0; (!only || groups[group] == only) && row < groups[group]->count; row++) {
            match_row(&best, &groups[group]->flags[row], name);
            if (best.flag && !best.joined_value)
                return best;
        }
    return best;
}

/* `/Tools/blur.hlsl` could be /T with a value. It is a path if there is such a file. */
static Match match_argument(Files *files, const char *argument) {
    if (argument[0] == '-')
        return match_flag(argument + 1 + (argument[1] == '-'));
    if (argument[0] != '/' || (strchr(argument + 1, '/') && files_read(files, argument, NO_LOCATION)))
        return (Match){0};
    Match match = match_flag(argument + 1);
    return match.joined_value && files_read(files, argument, NO_LOCATION) ? (Match){0} : match;
}

static int value_count(const Flag *flag) {
    int count = 0;
    for (const char *cursor = flag->values; cursor && *cursor; cursor++)
        count += *cursor == '<';
    return count;
}

/* Moves `*index` to the last argument that belongs to the flag. */
static void apply_flag(Request *request, Match match, StringList arguments, uint32_t *index) {
    uint32_t first = *index;
    FlagUse use = {arguments.items[*index], {match.joined_value}, match.flag->datum};
    for (int i = match.joined_value ? 1 : 0; i < value_count(match.flag); i++) {
        if (*index + 1 == arguments.count) {
            report_error(request->context, NO_LOCATION, "'%s' must be followed by %s", use.spelling,
                         match.flag->values);
            return;
        }
        use.values[i] = arguments.items[++*index];
    }
    for (uint32_t i = first; i <= *index; i++)
        ARRAY_PUSH(&request->context->arena, request->options.dxil.arguments, arguments.items[i]);
    if (match.flag->apply)
        match.flag->apply(request, &use);
}

static void set_input(Request *request, const char *path) {
    if (request->input_path)
        report_error(request->context, NO_LOCATION, "more than one input file: '%s' and '%s'", request->input_path,
                     path);
    request->input_path = path;
}

/* Stops at the first error, because the values of a flag that was refused would be taken for files. */
static void read_arguments(Request *request, Files *files, StringList arguments) {
    bool flags_have_ended = false;
    for (uint32_t i = 0; i < arguments.count && !request->context->error_count; i++) {
        const char *argument = arguments.items[i];
        Match match = flags_have_ended ? (Match){0} : match_argument(files, argument);
        if (match.flag)
            apply_flag(request, match, arguments, &i);
        else if (flags_have_ended || (argument[0] && argument[0] != '-'))
            set_input(request, argument);
        else if (strcmp(argument, "--") == 0)
            flags_have_ended = true;
        else if (argument[0])
            report_error(request->context, NO_LOCATION, "unknown flag '%s'; --help lists the flags", argument);
    }
}

static bool is_in_group(const Flag *flag, const FlagGroup *group) {
    for (size_t row = 0; row < group->count; row++)
        if (flag == &group->flags[row])
            return true;
    return false;
}

/* This is asked before any flag is applied, because most would refuse a set of values. */
static bool has_output_folder(Files *files, StringList arguments) {
    for (uint32_t i = 0; i < arguments.count && strcmp(arguments.items[i], "--") != 0; i++)
        if (strstr(arguments.items[i], "output-dir") &&
            is_in_group(match_argument(files, arguments.items[i]).flag, &batch_flags))
            return true;
    return false;
}

bool request_read_batch(Request *request, Files *files, StringList arguments, StringList *flags, StringList *sources) {
    Context *context = files->context;
    *request = (Request){.context = context};
    arguments = expand_response_files(files, arguments);
    bool flags_have_ended = false;
    for (uint32_t i = 0; i < arguments.count && !context->error_count; i++) {
        const char *argument = arguments.items[i];
        Match match = flags_have_ended ? (Match){0} : match_argument(files, argument);
        if (match.flag && (is_in_group(match.flag, &batch_flags) || is_in_group(match.flag, &depfile_flags))) {
            apply_flag(request, match, arguments, &i);
        } else if (flags_have_ended || (!match.flag && *argument && argument[strspn(argument, "{, ")] != '-')) {
            ARRAY_PUSH(&context->arena, *sources, argument);
        } else if (strcmp(argument, "--") == 0) {
            flags_have_ended = true;
        } else {
            uint32_t first = i;
            Flag inert = {.values = match.flag ? match.flag->values : NULL};
            apply_flag(request, (Match){&inert, .joined_value = match.joined_value}, arguments, &i);
            while (first <= i)
                ARRAY_PUSH(&context->arena, *flags, arguments.items[first++]);
        }
    }
    return !context->error_count;
}

/* As for DXC, -MD writes beside the source. */
static void finish_depfile_options(Request *request) {
    DepfileOptions *depfile = &request->depfile;
    const char *source = request->input_path;
    if (depfile->flag && !depfile->is_wanted && request->action != ACTION_LIST_INPUTS)
        report_error(request->context, NO_LOCATION, "'%s' needs '-M', '-MD' or '-MF'", depfile->flag);
    if (depfile->is_wanted && !depfile->path && source)
        depfile->path = format_string(&request->context->arena, "%.*s.d", (int)path_stem_length(source), source);
}

static void choose_language(Request *request) {
    Options *options = &request->options;
    if (!request->input_path) {
        report_error(request->context, NO_LOCATION, "no input file; --help shows the usage");
        return;
    }
    const char *extension = request->has_language ? NULL : strrchr(request->input_path, '.');
    if (extension && equal_ignoring_case(extension, ".wgsl"))
        options->language = LANGUAGE_WGSL;
    if (extension && equal_ignoring_case(extension, ".slang"))
        options->language = LANGUAGE_SLANG;
    if (options->language == LANGUAGE_WGSL && !options->vulkan.spirv_version)
        options->vulkan.spirv_version = SPIRV_VERSION(1, 3);
    if (options->language != LANGUAGE_WGSL && (options->overrides.count || options->skips_bounds_checks))
        report_error(request->context, NO_LOCATION, "'-override' and '-fno-bounds-checks' apply only to WGSL");
    if (options->language == LANGUAGE_WGSL &&
        (request->action == ACTION_PREPROCESS || request->action == ACTION_DUMP_SYNTAX))
        report_error(request->context, NO_LOCATION, "'%s' does not apply to WGSL", request->action_flag);
}

/* Slang's literals are typed as in HLSL 202x, and its `half` has 16 bits. */
static void apply_slang_defaults(Request *request) {
    Options *options = &request->options;
    options->hlsl_version = HLSL_202X;
    options->has_16_bit_types = true;
    if (!options->vulkan.layout && (target_binds_descriptors(options->target) || options->vulkan.is_layout_for_all))
        options->vulkan.layout = LAYOUT_OPENGL;
    if (!options->vulkan.spirv_version)
        options->vulkan.spirv_version = SPIRV_VERSION(1, 5);
    if (!request->has_target && request->action == ACTION_COMPILE)
        report_error(request->context, NO_LOCATION, "Slang has no default target; choose one with '-target'");
}

static void check_output_paths(const Request *request) {
    const struct {
        const char *path, *content;
    } outputs[] = {{request->output_path, "code"},
                   {request->reflection_path, "reflection"},
                   {request->reflection_header_path, "reflection header"},
                   {request->header_path, "header"},
                   {request->listing_path, "listing"},
                   {request->options.dxil.database_path, "PDB"},
                   {request->options.dxil.reflection_path, "Direct3D reflection"},
                   {request->depfile.path, "dependencies"}};
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        for (size_t j = 0; outputs[i].path && j < i; j++)
            if (outputs[j].path && strcmp(outputs[i].path, outputs[j].path) == 0)
                report_error(request->context, NO_LOCATION, "'%s' is named for both the %s and the %s", outputs[i].path,
                             outputs[j].content, outputs[i].content);
}

static void check_combination(Request *request) {
    Context *context = request->context;
    const Options *options = &request->options;
    if (options->language == LANGUAGE_HLSL && options->has_16_bit_types &&
        (options->shader_model < SHADER_MODEL(6, 2) || options->hlsl_version < HLSL_2018))
        report_error(context, NO_LOCATION, "'-enable-16bit-types' needs shader model 6.2 and HLSL 2018, or later");
    if (options->takes_direct3d_9 && options->hlsl_version != HLSL_2016)
        report_error(context, NO_LOCATION, "'-Gec' needs HLSL 2016");
    if (request->preprocessed_path && request->action != ACTION_PREPROCESS)
        report_error(context, NO_LOCATION, "'-Fi' names the output of '-P', which is not given");
    if (request->header_path && request->action != ACTION_COMPILE)
        report_error(context, NO_LOCATION, "'-Fh' conflicts with '%s'", request->action_flag);
    if (request->reflection_header_path && request->action != ACTION_COMPILE)
        report_error(context, NO_LOCATION, "'-reflection-header' conflicts with '%s'", request->action_flag);
    if (request->reflection_path && request->action != ACTION_COMPILE)
        report_error(context, NO_LOCATION, "'-reflection-json' conflicts with '%s'", request->action_flag);
    if (request->batch.flag)
        report_error(context, NO_LOCATION, "'%s' applies to a whole batch, which '-output-dir' asks for",
                     request->batch.flag);
    check_output_paths(request);
}

bool request_read(Request *request, Files *files, StringList arguments, const char *input_path) {
    Context *context = files->context;
    *request = (Request){.context = context, .input_path = input_path, .options = {.optimization_level = 3}};
    arguments = expand_response_files(files, arguments);
    request->is_batch = has_output_folder(files, arguments);
    if (request->is_batch)
        report_error(context, NO_LOCATION, "'-output-dir' asks for a batch, which a job cannot hold");
    read_arguments(request, files, arguments);
    if (context->error_count)
        return false;
    if (!request->options.hlsl_version)
        request->options.hlsl_version = request->options.takes_direct3d_9 ? HLSL_2016 : HLSL_2021;
    if (request->action >= ACTION_HELP) {
        request->output_path = NULL;
        return true;
    }
    choose_language(request);
    if (request->options.language == LANGUAGE_SLANG)
        apply_slang_defaults(request);
    request_resolve_profile(request);
    finish_slang_options(request);
    finish_vulkan_options(request);
    finish_dxil_options(request);
    finish_depfile_options(request);
    check_combination(request);
    if (request->preprocessed_path)
        request->output_path = request->preprocessed_path;
    context->warnings_are_errors = request->warnings_are_errors;
    return !context->error_count;
}

static void print_row(Text *text, const Flag *flag) {
    enum { HELP_COLUMN = 36 };
    uint32_t start = text->length;
    Spelling spelling = {0};
    for (const char *names = flag->names; *names;) {
        text_append(text, names == flag->names ? "  -" : ", -");
        spelling = next_spelling(&names);
        text_append_bytes(text, spelling.text, spelling.length);
    }
    if (flag->values)
        text_format(text, "%s%s", spelling.must_join ? "" : " ", flag->values);
    int width = (int)(text->length - start);
    if (flag->help && width < HELP_COLUMN)
        text_format(text, "%*s%s", HELP_COLUMN - width, "", flag->help);
    else if (flag->help)
        text_format(text, "\n%*s%s", HELP_COLUMN, "", flag->help);
    text_append_character(text, '\n');
}

void print_help(Text *text) {
    text_append(text, "Usage: refract [flags] FILE\n"
                      "       refract -T ps_6_0 -E main -spirv light.hlsl -Fo light.spv\n\n"
                      "Flags start with -, -- or /. @FILE reads more arguments from a file.\n");
    for (size_t group = 0; group < COUNT_OF(groups); group++) {
        if (!groups[group]->title)
            continue;
        text_format(text, "\n%s:\n", groups[group]->title);
        for (size_t row = 0; row < groups[group]->count; row++)
            print_row(text, &groups[group]->flags[row]);
    }
}
