/* Writes files so that each is replaced as a whole or left as it was. Symbolic links are followed, and devices are
 * written to. */
#ifndef HOST_OUTPUT_H
#define HOST_OUTPUT_H

#include "host/disk.h"

/* After a failure the other calls do nothing, so only the last one need be checked. */
typedef struct OutputFile {
    int descriptor; /* Or -1. */
    int error;      /* A value of errno, or 0. */
    Destination destination;
    char path[LONGEST_PATH], temporary[LONGEST_PATH];
} OutputFile;

void output_open(OutputFile *file, const char *path);
void output_append(OutputFile *file, const void *bytes, size_t size);

/* Puts the file in its place, or with `is_wanted` false drops it. Gives `error`. */
int output_close(OutputFile *file, bool is_wanted);

/* All three at once. */
int write_file(const char *path, const void *bytes, size_t size);

/* Makes the folders that `path` lies in. What fails here shows when the file is written. */
void make_folders_for(const char *path);

#endif
