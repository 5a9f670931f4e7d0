/* The flags of the Slang language, as slangc spells them. */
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

/* A module declares whatever its code uses, so only a version of SPIR-V has anything to add. */
static void add_capability(Request *request, const FlagUse *use) {
    const char *profile = request->profile;
    request_add_profile(request, use->values[0]);
    request->profile = profile;
    if (strstr(use->values[0], "spvDescriptorHeapEXT"))
        report_error(request->context, NO_LOCATION, "the capability 'spvDescriptorHeapEXT' is not supported");
}

/* Refract's own names work, and so do slangc's numbers where it has the same warning. */
static void disable_warnings(Request *request, const FlagUse *use) {
    static const FlagChoice numbers[] = {{"15400", WARNING_MACRO_REDEFINED},
                                         {"15901", WARNING_USER},
                                         {"30081", WARNING_CONVERSION},
                                         {"31000", WARNING_UNKNOWN_ATTRIBUTES},
                                         {0}};
    for (const char *rest = use->values[0]; *rest; rest += *rest == ',') {
        size_t length = strcspn(rest, ",");
        const char *name = arena_copy_string(&request->context->arena, rest, length);
        Warning warning = warning_named(name);
        for (const FlagChoice *number = numbers; number->name; number++)
            warning = strcmp(number->name, name) == 0 ? number->value : warning;
        if (warning != WARNING_COUNT)
            request->context->warning_is_off[warning] = true;
        rest += length;
    }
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
    {"capability", "<name+name>", add_capability, 0, "Of these, spirv_1_N sets the version; the code decides the rest"},
    {"warnings-disable", "<id,id>", disable_warnings, 0, "Turn these warnings off, by name or by slangc's number"},
    {"conformance", "<type:interface=N>", add_conformance, 0, "Link a type for createDynamicObject, with that number"},
    {"std", "<version>", set_version, 0, "The version of modules without #language: 2018 (the default), 2025 or 2026"},
    {"zero-initialize", NULL, SETS(slang.zeroes_variables), "Start every variable without an initializer as zeros"},
};

const FlagGroup slang_flags = {"Slang", slang, COUNT_OF(slang)};
