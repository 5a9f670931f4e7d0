/* The flags for diagnostics. A warning of DXC's that Refract does not have is never given, so its name is accepted. */
#include "driver/flag.h"

static void set_warning_off(Request *request, const FlagUse *use) {
    Warning warning = warning_named(use->values[0]);
    if (warning != WARNING_COUNT)
        request->context->warning_is_off[warning] = use->datum;
}

static void set_warning_level(Request *request, const FlagUse *use) {
    Warning warning = warning_named(use->values[0]);
    if (warning == WARNING_COUNT)
        return;
    request->context->warning_levels.of[warning] = (uint8_t)use->datum;
    request->context->warning_is_off[warning] &= use->datum != LEVEL_ERROR;
}

/* As in DXC, what is an error unless a flag names it stays one. */
static void turn_all_warnings_off(Request *request, const FlagUse *use) {
    (void)use;
    for (Warning warning = 0; warning < WARNING_COUNT; warning++)
        request->context->warning_is_off[warning] |= !warning_is_usually_error(warning);
}

static void make_warnings_errors(Request *request, const FlagUse *use) {
    request->warnings_are_errors = use->datum;
}

static void ask_for_verification(Request *request, const FlagUse *use) {
    (void)use;
    request->verifies_diagnostics = true;
}

static const Flag warnings[] = {
    {"W*", "<name>", set_warning_off, false, "Turn one warning on again"},
    {"Wno-", "<name>", set_warning_off, true, "Turn one warning off"},
    {"Werror=", "<name>", set_warning_level, LEVEL_ERROR, "Treat one warning as an error"},
    {"Wno-error=", "<name>", set_warning_level, LEVEL_WARNING, "Leave one warning a warning"},
    {"no-warnings w", NULL, turn_all_warnings_off, 0, "Turn every warning off"},
    {"WX Werror", NULL, make_warnings_errors, true, "Treat warnings as errors"},
    {"Wno-error", NULL, make_warnings_errors, false, "Do not treat warnings as errors (the default)"},
    {"Wall all-warnings", NULL, NULL, 0, "Give every warning (all are on)"},
    {"verify", NULL, ask_for_verification, 0,
     "Check the diagnostics against the source's comments, and produce nothing"},
};

const FlagGroup warning_flags = {"Warnings", warnings, COUNT_OF(warnings)};
