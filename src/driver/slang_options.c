/* The flags of the Slang language, as slangc spells them. */
#include "driver/c_header.h"
#include "driver/flag.h"

static void add_conformance(Request *request, const FlagUse *use) {
    const char *colon = strchr(use->values[0], ':'), *number = colon ? strchr(colon, '=') : NULL;
    uint32_t value;
    if (!colon || colon == use->values[0] || !colon[1] ||
        (number && (number++, !read_decimal(&number, &value) || *number)))
        flag_reject_value(request, use, 0, "TYPE:INTERFACE or TYPE:INTERFACE=NUMBER");
    ARRAY_PUSH(&request->context->arena, request->options.slang.conformances, use->values[0]);
}

static void set_version(Request *request, const FlagUse *use) {
    if (!slang_version_named(use->values[0], &request->options.slang.version))
        flag_reject_value(request, use, 0, "2018, 2025 or 2026");
}

static const char *specialized_name(Arena *arena, const char *name, const char *argument) {
    int length = (int)strlen(name);
    bool has_arguments = length && name[length - 1] == '>';
    return format_string(arena, "%.*s%c%s>", length - has_arguments, name, has_arguments ? ',' : '<', argument);
}

static void set_language(Request *request, const FlagUse *use) {
    static const FlagChoice languages[] = {
        {"slang", LANGUAGE_SLANG}, {"hlsl", LANGUAGE_HLSL}, {"wgsl", LANGUAGE_WGSL}, {0}};
    request->options.language = flag_choice(request, use, languages);
    request->has_language = true;
}

/* A module declares whatever its code uses, so few capabilities have anything to add. */
static void add_capability(Request *request, const FlagUse *use) {
    const char *profile = request->profile;
    request_add_profile(request, use->values[0]);
    request->profile = profile;
}

/* Refract's own names work, and so do slangc's numbers where it has the same warning. WARNING_COUNT for any other. */
static Warning read_warning(Request *request, const char **list) {
    static const FlagChoice numbers[] = {{"15400", WARNING_MACRO_REDEFINED},
                                         {"15901", WARNING_USER},
                                         {"30081", WARNING_CONVERSION},
                                         {"31000", WARNING_UNKNOWN_ATTRIBUTES},
                                         {0}};
    size_t length = strcspn(*list, ",");
    const char *name = arena_copy_string(&request->context->arena, *list, length);
    *list += length + ((*list)[length] == ',');
    for (const FlagChoice *number = numbers; number->name; number++)
        if (strcmp(number->name, name) == 0)
            return number->value;
    return warning_named(name);
}

static void set_warnings(Request *request, const FlagUse *use) {
    bool are_errors = use->datum;
    request->warnings_are_errors |= are_errors && strcmp(use->values[0], "all") == 0;
    for (const char *list = use->values[0]; *list;) {
        Warning warning = read_warning(request, &list);
        if (warning != WARNING_COUNT && are_errors)
            request->context->warning_levels.of[warning] = LEVEL_ERROR;
        else if (warning != WARNING_COUNT)
            request->context->warning_is_off[warning] = true;
    }
}

static void set_debug_level(Request *request, const FlagUse *use) {
    request->debug_level = use->datum;
}

static void set_float_mode(Request *request, const FlagUse *use) {
    static const FlagChoice modes[] = {{"precise", true}, {"fast", false}, {"default", false}, {0}};
    request->options.is_ieee_strict = flag_choice(request, use, modes);
}

static void set_embed_style(Request *request, const FlagUse *use) {
    static const FlagChoice styles[] = {{"none", EMBED_NONE},
                                        {"default", (uint32_t)EMBED_NATURAL},
                                        {"text", (uint32_t)EMBED_NATURAL},
                                        {"binary-text", (uint32_t)EMBED_STRING},
                                        {"u8", 1},
                                        {"u16", 2},
                                        {"u32", 4},
                                        {"u64", 8},
                                        {0}};
    request->embed_style = (int32_t)flag_choice(request, use, styles);
}

static void set_embed_name(Request *request, const FlagUse *use) {
    request->embed_name = use->values[0];
    if (!c_header_takes_name(request->embed_name))
        flag_reject_value(request, use, 0, "a C identifier");
}

static void add_specialization(Request *request, const FlagUse *use) {
    if (!request->options.entry)
        report_error(request->context, NO_LOCATION, "'%s' must follow the '-entry' that it is for", use->spelling);
    else
        request->options.entry = specialized_name(&request->context->arena, request->options.entry, use->values[0]);
}

static void set_bindless_set(Request *request, const FlagUse *use) {
    request->options.slang.bindless_set = flag_number(request, use, 0);
}

static const Flag slang[] = {
    {"specialize", "<argument>", add_specialization, 0, "Give the generic entry point its next argument"},
    {"bindless-space-index", "<set>", set_bindless_set, 0, "The first set that the heaps of DescriptorHandle may take"},
    {"lang", "<language>", set_language, 0, "Read the file as slang, hlsl or wgsl, whatever its name"},
    {"capability", "<name+name>", add_capability, 0,
     "Choose a version of SPIR-V, hit objects or heaps; the code decides the rest"},
    {"warnings-disable", "<id,id>", set_warnings, false, "Turn these warnings off, by name or by slangc's number"},
    {"conformance", "<type:interface=N>", add_conformance, 0, "Link a type for createDynamicObject, with that number"},
    {"std", "<version>", set_version, 0, "The version of modules without #language: 2018 (the default), 2025 or 2026"},
    {"warnings-as-errors", "<id,id>", set_warnings, true, "Treat these warnings as errors, or with 'all' every one"},
    {"unscoped-enum", NULL, SETS(slang.has_unscoped_enums), "Scope only an enum class"},
    {"disable-short-circuit", NULL, SETS(slang.never_short_circuits), "Evaluate both sides of && and ||"},
    {"fp-mode floating-point-mode", "<mode>", set_float_mode, 0, "precise, which is -Gis; fast or default"},
    {"g0", NULL, set_debug_level, DEBUG_NONE, "No debug information (the default)"},
    {"g1", NULL, set_debug_level, DEBUG_LINE, "Record the source and its lines, in SPIR-V or DXIL"},
    {"g g2 g3", NULL, set_debug_level, DEBUG_VARIABLES, "Record variables too"},
    {"source-embed-style", "<style>", set_embed_style, 0,
     "Write the code as C: text, binary-text, u8, u16, u32 or u64"},
    {"source-embed-name", "<name>", set_embed_name, 0, "The name of that array, in place of data"},
    {"emit-spirv-directly", NULL, NULL, 0, "Write SPIR-V without going through GLSL, as is always done"},
    {"skip-spirv-validation", NULL, NULL, 0, "Run no validator on the output (none is run)"},
    {"ignore-capabilities restrictive-capability-check", NULL, NULL, 0,
     "No effect: only what the target lacks is an error"},
    {"module-name", "<name>", NULL, 0, "No effect: only a binary module would record it"},
    {"zero-initialize", NULL, SETS(slang.zeroes_variables), "Start every variable without an initializer as zeros"},
};

const FlagGroup slang_flags = {"Slang", slang, COUNT_OF(slang)};

static bool has_c_extension(const char *path) {
    static const char *const extensions[] = {".h", ".hpp", ".c", ".cpp", ".cc", ".cxx"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(extensions); i++)
        if (strcmp(dot, extensions[i]) == 0)
            return true;
    return false;
}

void finish_slang_options(Request *request) {
    Options *options = &request->options;
    if (options->target == TARGET_SPIRV && request->debug_level > options->vulkan.debug_level)
        options->vulkan.debug_level = request->debug_level;
    request->wants_debug_information |= options->target == TARGET_DXIL && request->debug_level;
    if (request->embed_style && request->output_path && !has_c_extension(request->output_path))
        request->output_path = format_string(&request->context->arena, "%s.h", request->output_path);
}
