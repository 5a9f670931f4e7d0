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

static const Flag slang[] = {
    {"conformance", "<type:interface=N>", add_conformance, 0, "Link a type for createDynamicObject, with that number"},
    {"std", "<version>", set_version, 0, "The version of modules without #language: 2018 (the default), 2025 or 2026"},
    {"zero-initialize", NULL, SETS(slang.zeroes_variables), "Start every variable without an initializer as zeros"},
};

const FlagGroup slang_flags = {"Slang", slang, COUNT_OF(slang)};
