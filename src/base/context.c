#include "base/context.h"

#include "base/limits.h"

static const struct {
    const char *name;
    Severity severity;
} warnings[] = {
#define WARNING(identifier, name, severity) {name, SEVERITY_##severity},
#include "base/warnings.def"
#undef WARNING
};

void context_initialize(Context *context) {
    memset(context, 0, sizeof *context);
    context->arena.unwind = context->scratch.unwind = context->trees.unwind = &context->unwind;
    context->scratch.parent = context->trees.parent = context->names.arena = context->sources.arena = &context->arena;
    context->trees.grows_slowly = true;
}

void context_release(Context *context) {
    arena_release(&context->arena);
}

void context_expect_source(Context *context, size_t length) {
    enum { MEMORY_FOR_EACH_BYTE = 16, LONG_SOURCE = 12 << 10 };
    arena_expect(&context->arena, length * MEMORY_FOR_EACH_BYTE);
    context->has_long_source |= length >= LONG_SOURCE;
    if (context->has_long_source)
        names_expect_many(&context->names);
}

Warning warning_named(const char *name) {
    Warning warning = 0;
    while (warning < WARNING_COUNT && strcmp(warnings[warning].name, name) != 0)
        warning++;
    return warning;
}

const char *warning_name(Warning warning) {
    return warnings[warning].name;
}

bool warning_is_usually_error(Warning warning) {
    return warnings[warning].severity == SEVERITY_ERROR;
}

/* Inlining, unrolling and templates bring one place up many times. */
static bool repeats_recent(const Context *context, const Diagnostic *diagnostic) {
    uint32_t count = context->diagnostics.count;
    for (uint32_t i = count > LIMIT_ERRORS ? count - LIMIT_ERRORS : 0; i < count; i++) {
        const Diagnostic *earlier = &context->diagnostics.items[i];
        if (earlier->location == diagnostic->location && strcmp(earlier->message, diagnostic->message) == 0)
            return true;
    }
    return false;
}

PRINTF_LIKE(3, 0) static void record(Context *context, Diagnostic diagnostic, const char *format, va_list arguments) {
    if (context->is_silenced)
        return;
    Text message = {.arena = &context->arena};
    text_format_list(&message, format, arguments);
    diagnostic.message = text_string(&message);
    if (diagnostic.severity != SEVERITY_NOTE)
        context->last_was_dropped = repeats_recent(context, &diagnostic);
    if (!context->last_was_dropped)
        ARRAY_PUSH(&context->arena, context->diagnostics, diagnostic);
    if (!context->last_was_dropped && context->explain_error && diagnostic.severity == SEVERITY_ERROR &&
        diagnostic.location != NO_LOCATION)
        context->explain_error(context, context->explainer_state);
}

static void count_error(Context *context) {
    if (++context->error_count > LIMIT_ERRORS && !context->is_silenced)
        report_fatal(context, NO_LOCATION, "more than %d errors; stopping here", LIMIT_ERRORS);
}

void report_error(Context *context, Location location, const char *format, ...) {
    count_error(context);
    va_list arguments;
    va_start(arguments, format);
    record(context, (Diagnostic){.severity = SEVERITY_ERROR, .location = location}, format, arguments);
    va_end(arguments);
}

void report_warning(Context *context, Warning warning, Location location, const char *format, ...) {
    const WarningLevels *levels = sources_warning_levels(&context->sources, location);
    WarningLevel level = levels ? levels->of[warning] : LEVEL_UNSTATED;
    if (level == LEVEL_UNSTATED)
        level = context->warning_levels.of[warning];
    if (level == LEVEL_IGNORED || context->warning_is_off[warning] || context->is_silenced) {
        context->last_was_dropped |= !context->is_silenced;
        return;
    }
    Diagnostic diagnostic = {SEVERITY_WARNING, location, NULL, warnings[warning].name};
    if (level == LEVEL_ERROR ||
        (level == LEVEL_UNSTATED && (context->warnings_are_errors || warning_is_usually_error(warning)))) {
        diagnostic.severity = SEVERITY_ERROR;
        count_error(context);
    }
    va_list arguments;
    va_start(arguments, format);
    record(context, diagnostic, format, arguments);
    va_end(arguments);
}

void report_note(Context *context, Location location, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(context, (Diagnostic){.severity = SEVERITY_NOTE, .location = location}, format, arguments);
    va_end(arguments);
}

void report_fatal(Context *context, Location location, const char *format, ...) {
    context->is_silenced = false;
    context->error_count++;
    va_list arguments;
    va_start(arguments, format);
    record(context, (Diagnostic){.severity = SEVERITY_ERROR, .location = location}, format, arguments);
    va_end(arguments);
    context->explain_error = NULL;
    longjmp(context->unwind, UNWIND_FATAL_ERROR);
}
