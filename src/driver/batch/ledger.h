/* What a batch knows of the variants that are done, in this run and in the last. Everything is interned by its digest,
 * and a variant that needs no work of its own adds nothing. */
#ifndef DRIVER_BATCH_LEDGER_H
#define DRIVER_BATCH_LEDGER_H

#include "base/digest.h"
#include "host/files.h"
#include "refract.h"

/* A file that a compile looked for. */
typedef struct Input {
    Digest key;
    const char *path;
    Digest content; /* All zero if it was not there. */
    bool has_changed;
    uint32_t number; /* In the cache file that is being written, from 1. */
} Input;

typedef struct InputSet {
    Digest key;
    Array(Input *) inputs;
    uint32_t number;
} InputSet;

typedef struct StoredFile {
    Digest key;
    const char *path; /* From the output folder. */
    Digest content;   /* What the store is known to hold, or all zero. */
    bool is_stored;   /* By this run or an earlier one, whatever it holds now. */
    uint32_t number;
} StoredFile;

typedef enum FileRole { FILE_CODE, FILE_HEADER, FILE_REFLECTION, FILE_ROLE_COUNT } FileRole;

typedef struct Messages {
    Digest key;
    const char *text;
    bool was_reported;
} Messages;

/* Of one compile, which may serve many variants. */
typedef struct Outcome {
    Digest key;
    bool is_done, is_from_last_run;
    RefractStatus status;
    Messages *messages; /* Or NULL. */
    StoredFile *files[FILE_ROLE_COUNT];
} Outcome;

/* Of one variant, or if it has a family, of all that it is a precedent for: see sharing.h. */
typedef struct Record {
    Digest key;    /* Of all but its inputs that the outcome depends on. */
    Digest family; /* Or all zero. */
    uint64_t read_defines;
    InputSet *inputs;
    Outcome *outcome;
    bool is_used;
} Record;

typedef struct Ledger {
    Arena arena;
    Set inputs, input_sets, files, messages, outcomes;
    Set families, records; /* Of the last run, only those that are still up to date. */
    Set shelf;             /* See shelf.h. */
    size_t shelved_bytes;
    Array(StoredFile *) files_in_order;
    Array(Record *) used_records; /* By this run, in the order of its variants. */
} Ledger;

/* These work on any of the structures above, which all start with their key. */
void *find_by_key(const Set *set, Digest key);
void *add_with_key(Arena *arena, Set *set, Digest key, size_t size);

Input *ledger_input(Ledger *ledger, const char *path, Digest content);
StoredFile *ledger_file(Ledger *ledger, const char *path);
Messages *ledger_messages(Ledger *ledger, const char *text);
void ledger_use_record(Ledger *ledger, Record *record);

/* All zero for NULL. */
Digest digest_of_file(const File *file);

/* `folder` may be NULL. */
const char *path_in_folder(Arena *arena, const char *folder, const char *name);

/* Whether a path with forward slashes is relative and never goes upwards. */
bool stays_in_folder(const char *path);

/* The cache file, which carries the ledger from one run to the next. */

/* Takes in what the last run left, as far as `is_current` holds of it. A file that is damaged, or in an unknown format,
 * is passed over. */
typedef bool IsCurrent(void *data, const char *path, Digest content, bool is_stored);
void cache_read(Ledger *ledger, const File *cache, bool wants_records, IsCurrent *is_current, void *data);

/* Starts an empty text with the used records that succeeded, which numbers their inputs and files. */
void cache_write_records(Ledger *ledger, Text *cache);

/* Adds the stored files that no record names, so that they can be pruned later. */
void cache_finish(const Ledger *ledger, Text *cache);

#endif
