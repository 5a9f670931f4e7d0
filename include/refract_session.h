/* Sessions: many compiles at once, on all processors. docs/batches.md has the rules.
 *
 *     RefractSession *session = refract_session_create(NULL);
 *     const char *arguments[] = {"light.hlsl", "-T", "ps_6_0", "-DQUALITY={0,1,2}", "-output-dir", "shaders"};
 *     refract_session_add_arguments(session, arguments, 6);
 *     refract_session_set_variant_callback(session, report, NULL);
 *     if (refract_session_run(session) != REFRACT_OK)
 *         fputs(refract_session_messages(session), stderr);
 *     refract_session_destroy(session);
 *
 * Unlike a job, a session writes files, unless it is given a store. It is used by one thread at a time, and starts its
 * own. Those call the allocator, the include callback and the store, several at once. */
#ifndef REFRACT_SESSION_H
#define REFRACT_SESSION_H

#include "refract.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct RefractSession RefractSession;

/* The allocator is copied, and may be NULL. Returns NULL when memory is exhausted. */
RefractSession *refract_session_create(const RefractAllocator *allocator);
void refract_session_destroy(RefractSession *session);

/* Appends the command-line arguments of a batch. They are copied. Only with a store may -output-dir be left out. */
void refract_session_add_arguments(RefractSession *session, const char *const *arguments, size_t count);

/* With a callback, no source, job file or response file is read from the file system. */
void refract_session_set_include_callback(RefractSession *session, RefractIncludeCallback *callback, void *user_data);

/* Takes the place of the file system for all that a session writes: code, the manifest, its cache and a depfile. */
typedef struct RefractStore {
    /* Replaces a whole file, or returns false. Two threads may be writing the same bytes to one path. */
    bool (*write)(void *user_data, const char *path, const void *bytes, size_t size);
    RefractIncludeCallback *read;                      /* If it is NULL, nothing is ever up to date. */
    void (*remove)(void *user_data, const char *path); /* For -prune. It may be NULL. */
    void *user_data;
} RefractStore;

/* The store is copied. */
void refract_session_set_store(RefractSession *session, const RefractStore *store);

/* One compile of a batch, as the manifest lists it. What it points to lasts until the callback returns. */
typedef struct RefractVariant {
    size_t index, count;                  /* Its place among the session's variants, from 0, and how many those are. */
    const char *source;                   /* As the arguments or the job file spell it. */
    const char *entry, *profile, *target; /* Each is NULL if there is none. */
    size_t define_count, choice_count;
    const char *const *defines; /* NAME or NAME=VALUE, from its line of a job file and from sets of values. */
    const char *const *choices; /* The value that it takes from each set. */

    RefractStatus status;
    bool is_up_to_date;
    const char *code, *header, *reflection; /* Paths from the output folder, or NULL. */
    const char *messages;                   /* Its diagnostics and a note that names it, or empty text. */
    bool repeats_messages;                  /* An earlier variant had the same diagnostics. */
} RefractVariant;

/* Is told of each variant once its files are stored: in order, and on one thread at a time. Returns false to cancel. */
typedef bool RefractVariantCallback(void *user_data, const RefractVariant *variant);

void refract_session_set_variant_callback(RefractSession *session, RefractVariantCallback *callback, void *user_data);

/* Whether messages have ANSI colours. At first they have none. */
void refract_session_set_colour(RefractSession *session, bool colour);

/* Gives REFRACT_COMPILE_ERROR if any variant failed, or a file could not be stored; the others are stored all the same.
 * A session runs once: later calls return the same status. */
RefractStatus refract_session_run(RefractSession *session);

/* What there is to say of the session as a whole, such as a mistake in a job file. Never NULL. */
const char *refract_session_messages(const RefractSession *session);

#ifdef __cplusplus
}
#endif

#endif
