#include "host/output.h"

#include "host/files.h"

#include <errno.h>

/* The name depends on the file's, so that threads which write into one folder seldom want the same. */
static int create_temporary(OutputFile *file) {
    enum { MOST_ATTEMPTS = 1000 };
    uint64_t number = hash_combine(hash_bytes(file->path, strlen(file->path)), process_number());
    path_replace_from(file->temporary, 0, file->path);
    for (unsigned attempt = 0; attempt < MOST_ATTEMPTS; attempt++, number++) {
        char name[] = ".refract-00000000";
        for (int digit = 0; digit < 8; digit++)
            name[sizeof name - 2 - digit] = "0123456789abcdef"[number >> 4 * digit & 15];
        if (!path_replace_from(file->temporary, path_folder_length(file->path), name))
            break;
        int descriptor = disk_create(file->temporary, file->destination == DESTINATION_OCCUPIED ? file->path : NULL);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
    return -1;
}

void output_open(OutputFile *file, const char *path) {
    file->destination =
        path_replace_from(file->path, 0, path) ? disk_find_destination(file->path) : DESTINATION_REFUSED;
    file->descriptor = file->destination == DESTINATION_REFUSED  ? -1
                       : file->destination == DESTINATION_DEVICE ? disk_open_device(file->path)
                                                                 : create_temporary(file);
    file->error = file->descriptor < 0 ? errno : 0;
}

void output_append(OutputFile *file, const void *bytes, size_t size) {
    for (size_t done = 0; done < size && !file->error;) {
        ptrdiff_t count = disk_write(file->descriptor, (const char *)bytes + done, size - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            file->error = errno;
    }
}

int output_close(OutputFile *file, bool is_wanted) {
    if (file->descriptor < 0)
        return file->error;
    if (!disk_close(file->descriptor) && !file->error)
        file->error = errno;
    file->descriptor = -1;
    if (file->destination == DESTINATION_DEVICE)
        return file->error;
    if (is_wanted && !file->error && !disk_move(file->temporary, file->path, file->destination == DESTINATION_OCCUPIED))
        file->error = errno;
    if (!is_wanted || file->error)
        disk_remove(file->temporary);
    return file->error;
}

int write_file(const char *path, const void *bytes, size_t size) {
    OutputFile file;
    output_open(&file, path);
    output_append(&file, bytes, size);
    return output_close(&file, true);
}

void make_folders_for(const char *path) {
    char folder[LONGEST_PATH];
    DiskStatus status;
    if (!path_replace_from(folder, 0, path))
        return;
    folder[path_folder_length(folder)] = '\0';
    if (!*folder || disk_status(folder, &status))
        return;
    for (char *slash = folder; (slash = strpbrk(slash + 1, "/\\"));) {
        char separator = *slash;
        *slash = '\0';
        disk_make_folder(folder);
        *slash = separator;
    }
}
