/* The few operations on files that differ between systems. Paths are UTF-8. What fails leaves its reason in errno. */
#ifndef HOST_DISK_H
#define HOST_DISK_H

#include "base/arena.h"

enum { LONGEST_PATH = 4096 };

/* Equal for every path to one file. */
typedef struct FileIdentity {
    uint64_t device, serial_number;
} FileIdentity;

typedef struct DiskStatus {
    FileIdentity identity;
    uint64_t size;
    bool is_regular, is_folder;
} DiskStatus;

bool disk_status(const char *path, DiskStatus *status);

/* Opens for reading. Gives a descriptor, or -1. */
int disk_open(const char *path, DiskStatus *status);

/* These may move fewer bytes than `size`. They give how many, or -1. */
ptrdiff_t disk_read(int descriptor, void *bytes, size_t size);
ptrdiff_t disk_write(int descriptor, const void *bytes, size_t size);

bool disk_close(int descriptor);

/* Changes the case of letters in `path` so that it leads to a file. Fails where the system ignores case anyway. */
bool disk_match_case(char *path);

typedef enum Destination {
    DESTINATION_REFUSED,
    DESTINATION_VACANT,
    DESTINATION_OCCUPIED, /* By a regular file that may be written. */
    DESTINATION_DEVICE    /* Or anything else that must not be replaced. */
} Destination;

/* What writing to `path` would meet. Changes the path to where symbolic links lead. */
Destination disk_find_destination(char path[LONGEST_PATH]);

/* These open for writing. The new file must not exist, and takes the permissions of `model` unless that is NULL. */
int disk_open_device(const char *path);
int disk_create(const char *path, const char *model);

/* In one step, so that nobody sees a partial file or none. */
bool disk_move(const char *from, const char *to, bool is_occupied);

bool disk_remove(const char *path);
bool disk_make_folder(const char *path);

uint32_t process_number(void);

/* The words for a value of errno. */
const char *describe_error(Arena *arena, int error);

#endif
