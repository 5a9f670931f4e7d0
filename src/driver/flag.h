/* A command-line flag is one row of a table, which drives both the parser and --help. */
#ifndef DRIVER_FLAG_H
#define DRIVER_FLAG_H

#include "driver/request.h"

enum { MOST_FLAG_VALUES = 4 };

typedef struct FlagUse {
    const char *spelling; /* The argument as it was written. */
    const char *values[MOST_FLAG_VALUES];
    uint32_t datum; /* From the row. */
} FlagUse;

typedef void FlagHandler(Request *request, const FlagUse *use);

typedef struct Flag {
    /* Spellings without their dash, with spaces between them. The end of each says where its first value is:
     *   name     in the next argument, or after `=`
     *   name*    joined to it, or in the next argument
     *   name=    joined to it, and likewise `name-`
     * One that starts with D, I or W is looked for only in the group of -D, -I or -W. */
    const char *names;
    const char *values; /* One <word> for each value, or NULL. */
    FlagHandler *apply; /* NULL if the flag asks for nothing that is not so anyway. */
    uint32_t datum;     /* Lets rows share a handler. */
    const char *help;
} Flag;

typedef struct FlagGroup {
    const char *title;
    const Flag *flags;
    size_t count;
} FlagGroup;

extern const FlagGroup general_flags, language_flags, warning_flags, vulkan_flags, dxil_flags, cuda_flags, slang_flags;
extern const FlagGroup depfile_flags, batch_flags;

/* Flags of DXC and slangc that are refused as not supported yet. A row in another group overrides one here. */
extern const FlagGroup unsupported_flags;

/* A handler that sets a bool in Options: {"Gis", NULL, SETS(is_ieee_strict), "..."}. */
#define SETS(field) flag_set_option, offsetof(Options, field)
void flag_set_option(Request *request, const FlagUse *use);

/* Reports that the value at `index` is not what the flag expects, which is a phrase such as "a number". */
void flag_reject_value(Request *request, const FlagUse *use, int index, const char *expected);

/* The value at `index` as a decimal number. Reports an error and gives 0 if it is none. */
uint32_t flag_number(Request *request, const FlagUse *use, int index);

typedef struct FlagChoice {
    const char *name;
    uint32_t value;
} FlagChoice;

/* The choice that the first value names, in a list that ends with {0}. Reports an error and gives 0 if there is none.
 */
uint32_t flag_choice(Request *request, const FlagUse *use, const FlagChoice *choices);

/* These run after the last argument. */
void finish_slang_options(Request *request);
void finish_vulkan_options(Request *request);
void finish_dxil_options(Request *request);

#endif
