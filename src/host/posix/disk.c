#define _GNU_SOURCE

#include "host/disk.h"

#include "base/text.h"
#include "host/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/syscall.h>
#endif

static DiskStatus status_from(const struct stat *status) {
    return (DiskStatus){{(uint64_t)status->st_dev, (uint64_t)status->st_ino},
                        (uint64_t)status->st_size,
                        S_ISREG(status->st_mode),
                        S_ISDIR(status->st_mode)};
}

bool disk_status(const char *path, DiskStatus *status) {
    struct stat found;
    if (stat(path, &found) != 0)
        return false;
    *status = status_from(&found);
    return true;
}

int disk_open(const char *path, DiskStatus *status) {
    struct stat found = {0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0 && fstat(descriptor, &found) != 0) {
        close(descriptor);
        return -1;
    }
    *status = status_from(&found);
    return descriptor;
}

ptrdiff_t disk_read(int descriptor, void *bytes, size_t size) {
    return read(descriptor, bytes, size);
}

ptrdiff_t disk_write(int descriptor, const void *bytes, size_t size) {
    return write(descriptor, bytes, size);
}

bool disk_close(int descriptor) {
    return close(descriptor) == 0;
}

/* `name` is the last part of `path`. Of several matches it takes the least, so that the folder's order does not matter.
 */
static bool match_case_in_folder(char *path, char *name) {
    char first = *name;
    *name = '\0';
    DIR *folder = opendir(*path ? path : ".");
    *name = first;
    if (!folder)
        return false;
    bool is_found = false;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (equal_ignoring_case(entry->d_name, name) && (!is_found || strcmp(entry->d_name, name) < 0)) {
            memcpy(name, entry->d_name, strlen(name));
            is_found = true;
        }
    closedir(folder);
    return is_found;
}

bool disk_match_case(char *path) {
    for (char *part = path + (*path == '/');;) {
        char *slash = strchr(part, '/');
        if (slash)
            *slash = '\0';
        if (access(path, F_OK) != 0 && !match_case_in_folder(path, part))
            return false;
        if (!slash)
            return true;
        *slash = '/';
        part = slash + 1;
    }
}

static bool follow_link(char path[LONGEST_PATH]) {
    char target[LONGEST_PATH];
    ssize_t length = readlink(path, target, sizeof target - 1);
    if (length < 0)
        return false;
    target[length] = '\0';
    return path_replace_from(path, *target == '/' ? 0 : path_folder_length(path), target);
}

/* These stand for a file that is open already, perhaps for appending: renaming over it would cut it off. */
static bool names_descriptor(const char *path) {
    return strcmp(path, "/dev/stdout") == 0 || after_prefix(path, "/dev/fd/") || after_prefix(path, "/proc/self/fd/");
}

Destination disk_find_destination(char path[LONGEST_PATH]) {
    enum { MOST_LINKS = 40 };
    for (int links = 0; links < MOST_LINKS; links++) {
        struct stat status;
        if (names_descriptor(path))
            return DESTINATION_DEVICE;
        if (lstat(path, &status) != 0)
            return errno == ENOENT ? DESTINATION_VACANT : DESTINATION_REFUSED;
        if (S_ISREG(status.st_mode))
            return access(path, W_OK) == 0 ? DESTINATION_OCCUPIED : DESTINATION_REFUSED;
        if (!S_ISLNK(status.st_mode))
            return DESTINATION_DEVICE;
        if (!follow_link(path))
            return DESTINATION_REFUSED;
    }
    errno = ELOOP;
    return DESTINATION_REFUSED;
}

int disk_open_device(const char *path) {
    return strcmp(path, "/dev/stdout") == 0 ? dup(STDOUT_FILENO) : open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
}

int disk_create(const char *path, const char *model) {
    struct stat status;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0 && model && stat(model, &status) == 0)
        (void)fchmod(descriptor, status.st_mode & 0777); /* Some file systems have no modes. */
    return descriptor;
}

/* To rename over a file, ext4 first sends the new one to the disk, which takes longer than most compiles. Exchanging
 * the two is as atomic, and does not wait. */
bool disk_move(const char *from, const char *to, bool is_occupied) {
#ifdef __linux__
    enum { EXCHANGE = 2 }; /* Not every libc has a name for this, or for the call. */
    if (is_occupied && syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, EXCHANGE) == 0) {
        unlink(from);
        return true;
    }
#else
    (void)is_occupied;
#endif
    return rename(from, to) == 0;
}

bool disk_remove(const char *path) {
    return unlink(path) == 0;
}

bool disk_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

uint32_t process_number(void) {
    return (uint32_t)getpid();
}

const char *describe_error(Arena *arena, int error) {
    char words[128] = "";
#ifdef __GLIBC__
    return format_string(arena, "%s", strerror_r(error, words, sizeof words));
#else
    (void)strerror_r(error, words, sizeof words);
    return format_string(arena, "%s", words);
#endif
}
