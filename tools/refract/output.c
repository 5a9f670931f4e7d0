#define _GNU_SOURCE

#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool write_all(int descriptor, const void *bytes, size_t size) {
    for (const char *next = bytes, *end = next + size; next < end;) {
        ssize_t count = write(descriptor, next, (size_t)(end - next));
        if (count < 0 && errno != EINTR)
            return false;
        next += count < 0 ? 0 : count;
    }
    return true;
}

static bool write_and_close(int descriptor, const void *bytes, size_t size) {
    if (descriptor < 0)
        return false;
    bool is_written = write_all(descriptor, bytes, size);
    return close(descriptor) == 0 && is_written;
}

/* Puts `name` in the place of the last part of `path`. */
static bool replace_last_part(char path[PATH_MAX], const char *name) {
    const char *slash = strrchr(path, '/');
    size_t start = slash && *name != '/' ? (size_t)(slash + 1 - path) : 0, size = strlen(name) + 1;
    if (start + size > PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(path + start, name, size);
    return true;
}

/* Creates a file in the folder of `path`, and changes `path` to its name. */
static int create_beside(char path[PATH_MAX]) {
    enum { MOST_ATTEMPTS = 100 };
    int descriptor = -1;
    for (unsigned attempt = 0; descriptor < 0 && attempt < MOST_ATTEMPTS; attempt++) {
        char name[] = ".refract-00000000";
        char *digit = name + sizeof name - 1;
        for (unsigned number = (unsigned)getpid() * MOST_ATTEMPTS + attempt; number; number /= 16)
            *--digit = "0123456789abcdef"[number % 16];
        if (!replace_last_part(path, name))
            break;
        descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
        if (descriptor < 0 && errno != EEXIST)
            break;
    }
    return descriptor;
}

/* To rename over a file, ext4 first sends the new one to the disk, which takes longer than most compiles. Exchanging
 * the two is as atomic, and does not wait. */
static bool move_into_place(const char *temporary, const char *path, bool is_occupied) {
#ifdef RENAME_EXCHANGE
    if (is_occupied && renameat2(AT_FDCWD, temporary, AT_FDCWD, path, RENAME_EXCHANGE) == 0) {
        unlink(temporary);
        return true;
    }
#else
    (void)is_occupied;
#endif
    return rename(temporary, path) == 0;
}

/* `old` describes the file that is there, or is NULL. */
static bool replace_file(const char *path, const struct stat *old, const void *bytes, size_t size) {
    char temporary[PATH_MAX];
    *temporary = '\0';
    int descriptor = replace_last_part(temporary, path) ? create_beside(temporary) : -1;
    if (descriptor < 0)
        return false;
    if (old)
        (void)fchmod(descriptor, old->st_mode & 0777); /* Some file systems have no modes. */
    if (write_and_close(descriptor, bytes, size) && move_into_place(temporary, path, old))
        return true;
    int reason = errno;
    unlink(temporary);
    errno = reason;
    return false;
}

static bool follow_link(char path[PATH_MAX]) {
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target - 1);
    if (length < 0)
        return false;
    target[length] = '\0';
    return replace_last_part(path, target);
}

/* These stand for a file that is open already, perhaps for appending: renaming over it would cut it off. */
static bool names_descriptor(const char *path) {
    return strncmp(path, "/dev/fd/", 8) == 0 || strncmp(path, "/proc/self/fd/", 14) == 0;
}

bool write_file(const char *path, const void *bytes, size_t size) {
    enum { MOST_LINKS = 40 };
    if (strcmp(path, "/dev/stdout") == 0)
        return write_all(STDOUT_FILENO, bytes, size);
    char resolved[PATH_MAX];
    *resolved = '\0';
    if (!replace_last_part(resolved, path))
        return false;
    for (int links = 0; links < MOST_LINKS; links++) {
        struct stat status;
        if (lstat(resolved, &status) != 0)
            return errno == ENOENT && replace_file(resolved, NULL, bytes, size);
        if (names_descriptor(resolved) || !(S_ISREG(status.st_mode) || S_ISLNK(status.st_mode)))
            return write_and_close(open(resolved, O_WRONLY | O_APPEND), bytes, size);
        if (S_ISREG(status.st_mode))
            return access(resolved, W_OK) == 0 && replace_file(resolved, &status, bytes, size);
        if (!follow_link(resolved))
            return false;
    }
    errno = ELOOP;
    return false;
}
