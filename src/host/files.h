/* Text files, from the disk or from the API's callback. Each is read once in a compile. */
#ifndef HOST_FILES_H
#define HOST_FILES_H

#include "base/context.h"
#include "base/digest.h"
#include "base/embedded.h"
#include "host/disk.h"

/* What the paths of the compiler's own headers start with. Nothing under it is sought on the disk. */
#define BUILT_IN_FOLDER "<built-in>/"

/* Two paths that lead to the same file give the same File. */
typedef struct File {
    const char *text; /* UTF-8, followed by a zero byte. */
    uint32_t length;
    FileIdentity identity; /* On the disk. */
    Digest content;        /* If it is from a shelf. Otherwise all zero. */
} File;

typedef struct FileLookup {
    const char *path;
    const File *file; /* NULL if there was none. */
} FileLookup;

typedef bool FileCallback(void *user_data, const char *path, const void **bytes, size_t *size);

/* Lets compiles share what they read from the disk. A NULL file means that there is none at that path. */
typedef struct FileShelf {
    bool (*find)(void *user_data, const char *path, const File **file);
    void (*offer)(void *user_data, const char *path, const File *file); /* After `find` has failed. */
} FileShelf;

/* Ready for use once `context` is set and the rest is zero. */
typedef struct Files {
    Context *context;
    FileCallback *callback; /* If there is one, the disk is not touched. */
    const FileShelf *shelf; /* Or NULL. */
    void *user_data;        /* For whichever of those two there is. */
    Map by_path;
    Set by_identity;
    Array(FileLookup) lookups; /* What the disk or the callback was asked for, in order. */
    int descriptor;            /* Kept here so that it can be closed after a compile unwinds. */
    bool is_open;
} Files;

void files_release(Files *files);

/* NULL if there is no such file. One that is there but cannot be read is a fatal error at `location`. */
const File *files_read(Files *files, const char *path, Location location);

/* Makes `path` lead to a copy of these bytes. */
void files_add(Files *files, const char *path, const void *bytes, size_t size);

/* Makes `path`, which is in BUILT_IN_FOLDER, lead to that text. */
const File *files_add_embedded(Files *files, const char *path, const EmbeddedFile *embedded);

/* Whether `path` leads to a regular file on the disk that has been read. */
bool files_has_read(const Files *files, const char *path);

/* The path of a file on the disk that differs from `path` only in the case of letters, or NULL. */
const char *files_match_case(Files *files, const char *path);

/* `name` as seen from the folder of `length` bytes at `folder`, with forward slashes and without "./". */
const char *path_join(Arena *arena, const char *folder, size_t length, const char *name);

/* The length of what comes before the last part of a path, with its slash. */
size_t path_folder_length(const char *path);

/* The length of a path without its extension. */
size_t path_stem_length(const char *path);

/* Puts `rest` at `start`. Fails, with the reason in errno, if that does not fit. */
bool path_replace_from(char path[LONGEST_PATH], size_t start, const char *rest);

#endif
