/* What every part of one compile shares: memory, names, sources and diagnostics. */
#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include "base/name.h"
#include "base/source.h"
#include "base/text.h"

typedef enum Warning {
#define WARNING(identifier, name, severity) WARNING_##identifier,
#include "base/warnings.def"
#undef WARNING
    WARNING_COUNT
} Warning;

typedef enum WarningLevel { LEVEL_UNSTATED, LEVEL_IGNORED, LEVEL_WARNING, LEVEL_ERROR } WarningLevel;

typedef struct WarningLevels {
    uint8_t of[WARNING_COUNT];
} WarningLevels;

typedef enum Severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct Diagnostic {
    Severity severity;
    Location location;
    const char *message;
    const char *warning_name; /* Or NULL. */
} Diagnostic;

typedef struct Context {
    Arena arena;   /* Lives as long as the compile, and is never rewound. */
    Arena scratch; /* Whoever uses it takes a mark first, and rewinds when done. */
    Arena trees;   /* A front end's syntax, symbols and types. The IR must not point here: see hlsl_translate. */
    jmp_buf unwind;
    NameTable names;
    Sources sources;
    bool has_long_source; /* Then tables may as well start large. */

    Array(Diagnostic) diagnostics;
    uint32_t error_count;
    bool warning_is_off[WARNING_COUNT];
    WarningLevels warning_levels; /* From -Werror=NAME and -Wno-error=NAME. */
    bool warnings_are_errors;
    bool is_silenced;      /* Errors are counted but not kept, so that a checker can try something out. */
    bool last_was_dropped; /* Its notes go the same way. */

    /* Or NULL. It is called after each error that is kept, and may move that error and add notes to it. */
    void (*explain_error)(struct Context *context, void *state);
    void *explainer_state;
} Context;

/* The context must not move afterwards. Its owner calls setjmp(context->unwind) before anything allocates. */
void context_initialize(Context *context);
void context_release(Context *context);

/* A hint that so many bytes of source are about to be read or compiled. */
void context_expect_source(Context *context, size_t length);

/* Messages start in lower case, have no full stop, and quote the user's words as 'word'. */
SELDOM void report_error(Context *context, Location location, const char *format, ...) PRINTF_LIKE(3, 4);
SELDOM void report_warning(Context *context, Warning warning, Location location, const char *format, ...)
    PRINTF_LIKE(4, 5);
SELDOM void report_note(Context *context, Location location, const char *format, ...) PRINTF_LIKE(3, 4);

/* Reports an error and abandons the compile. For a limit that was passed, or where nothing sensible can follow. */
SELDOM _Noreturn void report_fatal(Context *context, Location location, const char *format, ...) PRINTF_LIKE(3, 4);

/* WARNING_COUNT if there is none of that name. */
Warning warning_named(const char *name);
const char *warning_name(Warning warning);
bool warning_is_usually_error(Warning warning);

#endif
