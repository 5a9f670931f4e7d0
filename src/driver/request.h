/* What the arguments ask for. */
#ifndef DRIVER_REQUEST_H
#define DRIVER_REQUEST_H

#include "host/files.h"
#include "refract.h"
#include "shader/options.h"

typedef enum Action {
    ACTION_COMPILE,
    ACTION_CHECK,
    ACTION_PREPROCESS,
    ACTION_LIST_INPUTS,
    ACTION_DUMP_SYNTAX,
    ACTION_DUMP_IR,
    ACTION_DUMP_OPTIMIZED_IR,
    ACTION_HELP,
    ACTION_VERSION
} Action;

typedef struct DepfileOptions {
    const char *flag; /* The last of their flags that was given, or NULL. */
    bool is_wanted, has_empty_rules;
    const char *path, *target; /* Or NULL. */
} DepfileOptions;

/* What is not stated is zero. */
typedef struct BatchOptions {
    const char *flag; /* The last of their flags that was given. */
    const char *folder, *source_folder, *manifest, *shader_model;
    StringList job_files, cache_keys;
    uint32_t thread_count, shard, shard_count;
    bool writes_headers, writes_reflection, rebuilds, prunes, prints_summary;
} BatchOptions;

/* How the code is written as C source in place of itself. A positive style is the size of an array's element. */
typedef enum EmbedStyle { EMBED_NONE = 0, EMBED_NATURAL = -1, EMBED_STRING = -2 } EmbedStyle;

typedef struct Request {
    Context *context;
    Options options;
    Action action;
    const char *input_path;
    const char *output_path;                   /* Or NULL. */
    const char *reflection_header_path;        /* Or NULL. */
    const char *reflection_path;               /* Or NULL. */
    const char *header_path, *header_variable; /* Or NULL. */
    const char *listing_path;                  /* Or NULL. */
    const RefractReflection **reflection;      /* Where to leave it, or NULL if it is not wanted. */
    int embed_style;
    const char *embed_name; /* Or NULL. */
    DepfileOptions depfile;
    BatchOptions batch;
    bool is_batch; /* The arguments are for request_read_batch. */

    /* What the arguments say, where its meaning depends on other arguments. */
    const char *action_flag;
    const char *preprocessed_path;
    const char *profile;
    bool wants_debug_information, wants_database_only;
    bool strips_debug_information, strips_private_data;
    const char *validator_version;
    Stage stated_stage;
    uint32_t debug_level; /* Of -g. */
    bool has_target, has_language;
    bool warnings_are_errors;
    bool verifies_diagnostics;
} Request;

/* `input_path` names a source that was given apart from the arguments, or is NULL. Returns whether no error was
 * reported. */
bool request_read(Request *request, Files *files, StringList arguments, const char *input_path);

/* Applies only the flags of a batch as a whole and of its depfile. Of the other arguments, the names of source files go
 * to `sources` and the rest to `flags`. */
bool request_read_batch(Request *request, Files *files, StringList arguments, StringList *flags, StringList *sources);

/* Replaces each @FILE by the arguments in that file. */
StringList expand_response_files(Files *files, StringList arguments);

/* A profile or a capability. Those of SPIR-V and GLSL give a version, and have no stage or shader model. */
void request_add_profile(Request *request, const char *name);

/* Moves the entry point that was named last, with its stage, to the list of several. */
void request_finish_entry_point(Request *request);

/* Fills in the entry point, the stage and the shader model. */
void request_resolve_profile(Request *request);

/* As -target takes it. */
const char *target_name(Target target);

void print_help(Text *text);

#endif
