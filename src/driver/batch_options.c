/* The flags of a batch as a whole. A session applies them, and hands all others on to its variants. */
#include "driver/flag.h"

static BatchOptions *batch_options(Request *request, const FlagUse *use) {
    request->batch.flag = use->spelling;
    return &request->batch;
}

static void set_text(Request *request, const FlagUse *use) {
    *(const char **)((char *)batch_options(request, use) + use->datum) = use->values[0];
}

static void set_switch(Request *request, const FlagUse *use) {
    *(bool *)((char *)batch_options(request, use) + use->datum) = true;
}

static void add_to_list(Request *request, const FlagUse *use) {
    StringList *list = (StringList *)((char *)batch_options(request, use) + use->datum);
    ARRAY_PUSH(&request->context->arena, *list, use->values[0]);
}

static void set_threads(Request *request, const FlagUse *use) {
    batch_options(request, use)->thread_count = flag_number(request, use, 0);
}

static void set_shard(Request *request, const FlagUse *use) {
    BatchOptions *batch = batch_options(request, use);
    const char *cursor = use->values[0];
    if (!read_decimal(&cursor, &batch->shard) || *cursor++ != '/' || !read_decimal(&cursor, &batch->shard_count) ||
        *cursor || !batch->shard || batch->shard > batch->shard_count)
        flag_reject_value(request, use, 0, "one of 1/N to N/N");
}

#define FIELD(name) offsetof(BatchOptions, name)

static const Flag flags[] = {
    {"output-dir", "<folder>", set_text, FIELD(folder),
     "Compile a batch into this folder; {a,b} is then a set of values"},
    {"job-file", "<file>", add_to_list, FIELD(job_files), "Compile the lines of this file, in ShaderMake's format"},
    {"source-dir", "<folder>", set_text, FIELD(source_folder), "Look here for the sources on the command line"},
    {"shader-model", "<model>", set_text, FIELD(shader_model), "For lines that state none (the default is 6_5)"},
    {"manifest", "<file>", set_text, FIELD(manifest),
     "List the variants here, in place of manifest.json in the folder"},
    {"write-headers", NULL, set_switch, FIELD(writes_headers), "Store each variant as a C array too"},
    {"write-reflection", NULL, set_switch, FIELD(writes_reflection), "Store each variant's reflection too"},
    {"j* threads", "<count>", set_threads, 0, "Use this many threads, in place of one for each processor"},
    {"shard", "<i/n>", set_shard, 0, "Compile only that one of n equal shares of the variants"},
    {"rebuild", NULL, set_switch, FIELD(rebuilds), "Compile the variants that are up to date too"},
    {"cache-key", "<text>", add_to_list, FIELD(cache_keys),
     "Count as up to date only what was compiled with this text"},
    {"prune", NULL, set_switch, FIELD(prunes), "Delete what earlier runs stored and the manifest no longer names"},
    {"summary", NULL, set_switch, FIELD(prints_summary), "Say how many variants were compiled"},
};

const FlagGroup batch_flags = {"Batches", flags, COUNT_OF(flags)};
