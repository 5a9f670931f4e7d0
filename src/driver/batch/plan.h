/* Which variants a batch has. They are numbered, and each is spelled out only when it is wanted. */
#ifndef DRIVER_BATCH_PLAN_H
#define DRIVER_BATCH_PLAN_H

#include "driver/batch/pattern.h"
#include "driver/request.h"

/* A source on the command line, or a line of a job file. */
typedef struct PlanLine {
    Pattern pattern;
    const char *job_file; /* Or NULL. */
    uint32_t line_number;
    uint32_t first_variant;
} PlanLine;

typedef struct Plan {
    BatchOptions options;
    DepfileOptions depfile;
    Pattern flags; /* They go with every line. */
    Array(PlanLine) lines;
    uint32_t variant_count;
    Set repeated_names; /* The names that several variants want. */
} Plan;

/* Returns whether no error was reported. */
bool plan_read(Plan *plan, Files *files, StringList arguments);

typedef struct Variant {
    const PlanLine *line;
    const char *source; /* As it was written. */
    StringList arguments, choices;
    WordList words;     /* The arguments again. All that a job file gives count as chosen. */
    StringList defines; /* Those that were chosen. */
    Request request;
    const char *stem, *extension; /* Of its code's path in the output folder. */
} Variant;

/* Returns whether no error was reported. If one was, only `line`, `source` and `choices` mean anything. */
bool plan_variant(const Plan *plan, Files *files, uint32_t number, Variant *variant);

/* A quick look, which may miss an unusual spelling. */
bool plan_chooses_define(const Plan *plan, Context *context, uint32_t number);

/* The value of -D that `argument` ends in, or NULL. */
const char *variant_define_in(const Variant *variant, const char *argument);

/* ShaderMake's format. */

void read_job_file(Plan *plan, Files *files, const char *path, StringList flags);

void plan_add_line(Plan *plan, Context *context, PlanLine line, Location location);

typedef struct JobLine {
    const char *subfolder, *suffix;       /* Or NULL. */
    const char *dxil_flags, *spirv_flags; /* Or NULL. */
} JobLine;

/* Appends our own flags for a line's `words`, of which the first is the source. */
JobLine translate_job_line(Context *context, const Plan *plan, WordList words, WordList *flags);

#endif
