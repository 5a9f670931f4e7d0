/* What a batch knows of the variants that are done, in this run and in the last. A variant has a key and two pointers
 * of its own. All else is interned by its digest, and shared. */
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

typedef struct Record {
    Digest key; /* Of all but its inputs that a variant's outcome depends on. */
    InputSet *inputs;
    Outcome *outcome; /* NULL until the variant has been started. */
} Record;

typedef struct Ledger {
    Arena arena;
    Set inputs, input_sets, files, messages, outcomes;
    Set families, precedents; /* See sharing.h. */
    Array(StoredFile *) files_in_order;
    Set current_records; /* Those of the last run that are still up to date. */
    Record *records;
    uint32_t record_count;
} Ledger;

/* These work on any of the structures above, which all start with their key. */
void *find_by_key(const Set *set, Digest key);
void *add_with_key(Arena *arena, Set *set, Digest key, size_t size);

Input *ledger_input(Ledger *ledger, const char *path, Digest content);
StoredFile *ledger_file(Ledger *ledger, const char *path);
Messages *ledger_messages(Ledger *ledger, const char *text);

/* All zero for NULL. */
Digest digest_of_file(const File *file);

/* `folder` may be NULL. */
const char *path_in_folder(Arena *arena, const char *folder, const char *name);

/* Whether a path with forward slashes is relative and never goes upwards. */
bool stays_in_folder(const char *path);

/* The cache file, which carries the ledger from one run to the next. */

/* Takes in what the last run left, as far as `is_current` holds of it. A file that is damaged, or in another format, is
 * passed over. */
typedef bool IsCurrent(void *data, const char *path, Digest content, bool is_stored);
void cache_read(Ledger *ledger, const File *cache, IsCurrent *is_current, void *data);

/* Starts an empty text with the records that succeeded, which numbers their inputs and files. */
void cache_write_records(Ledger *ledger, Text *cache);

/* Adds the stored files that no record names, so that they can be pruned later. */
void cache_finish(const Ledger *ledger, Text *cache);

#endif
