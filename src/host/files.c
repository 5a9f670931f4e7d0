#define _POSIX_C_SOURCE 200809L

#include "host/files.h"

#include "base/limits.h"
#include "host/encoding.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static const File missing_file;

static bool is_slash(char character) {
    return character == '/' || character == '\\';
}

static void append_path_parts(Text *path, const char *parts, size_t length) {
    for (size_t start = 0, end = 0; start < length; start = ++end) {
        while (end < length && !is_slash(parts[end]))
            end++;
        if (end == start || (end == start + 1 && parts[start] == '.'))
            continue;
        if (path->length && path->bytes[path->length - 1] != '/')
            text_append_character(path, '/');
        text_append_bytes(path, parts + start, end - start);
    }
}

const char *path_join(Arena *arena, const char *folder, size_t length, const char *name) {
    Text path = {.arena = arena};
    if (is_slash(name[0]) || (name[0] && name[1] == ':'))
        length = 0;
    if (is_slash(length ? folder[0] : name[0]))
        text_append_character(&path, '/');
    append_path_parts(&path, folder, length);
    append_path_parts(&path, name, strlen(name));
    return text_string(&path);
}

size_t path_folder_length(const char *path) {
    size_t length = strlen(path);
    while (length && !is_slash(path[length - 1]))
        length--;
    return length;
}

/* Removes each "folder/..". On a disk that would be wrong, because the folder may be a symbolic link. */
static const char *without_detours(Arena *arena, const char *path) {
    char *result = arena_copy_string(arena, path, strlen(path));
    for (char *parent = strstr(result, "/../"); parent; parent = strstr(parent, "/../")) {
        char *folder = parent;
        while (folder > result && folder[-1] != '/')
            folder--;
        if (folder == parent || after_prefix(folder, "../")) {
            parent++;
            continue;
        }
        memmove(folder, parent + 4, strlen(parent + 4) + 1);
        parent = folder > result ? folder - 1 : result;
    }
    return result;
}

static uint64_t path_key(Files *files, const char *path) {
    return (uintptr_t)name_from(&files->context->names, path);
}

static File *create_file(Files *files, Text bytes) {
    Text text = decode_text(bytes);
    File *file = NEW(&files->context->arena, File);
    *file = (File){.text = text_string(&text), .length = text.length};
    return file;
}

static File *copy_file(Files *files, const void *bytes, size_t size) {
    Text copy = {.arena = &files->context->arena};
    text_append_bytes(&copy, bytes, size);
    return create_file(files, copy);
}

static void check_size(Files *files, uint64_t size, const char *path, Location location) {
    if (size > LIMIT_FILE_SIZE)
        report_fatal(files->context, location, "'%s' is larger than the limit of %d bytes", path, LIMIT_FILE_SIZE);
}

static _Noreturn void report_unreadable(Files *files, const char *path, Location location) {
    char reason[128] = "";
    (void)strerror_r(errno, reason, sizeof reason);
    report_fatal(files->context, location, "cannot read '%s': %s", path, reason);
}

/* A regular file takes one system call. The size of a pipe shows only at its end. */
static Text read_open_file(Files *files, const struct stat *status, const char *path, Location location) {
    uint64_t size = S_ISREG(status->st_mode) ? (uint64_t)status->st_size : 0;
    check_size(files, size, path, location);
    Text text = {.arena = &files->context->arena, .capacity = size ? (uint32_t)size + 1 : 4096};
    text.bytes = arena_allocate(text.arena, text.capacity);
    while (!size || text.length < size) {
        if (text.length + 1 == text.capacity)
            text.bytes = array_grow(text.arena, text.bytes, 1, &text.capacity, text.capacity + 1);
        ssize_t count = read(files->descriptor, text.bytes + text.length, text.capacity - text.length - 1);
        if (count == 0)
            break;
        if (count > 0)
            text.length += (uint32_t)count;
        else if (errno != EINTR)
            report_unreadable(files, path, location);
        check_size(files, text.length, path, location);
    }
    text.bytes[text.length] = '\0';
    return text;
}

static bool has_identity(const void *item, const void *wanted) {
    const File *file = item;
    const struct stat *status = wanted;
    return file->device == (uint64_t)status->st_dev && file->serial_number == (uint64_t)status->st_ino;
}

static uint64_t identity_hash(const struct stat *status) {
    return hash_combine((uint64_t)status->st_dev, (uint64_t)status->st_ino);
}

bool files_has_read(const Files *files, const char *path) {
    struct stat status;
    return files->by_identity.count && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           set_find(&files->by_identity, identity_hash(&status), has_identity, &status);
}

static const File *read_from_disk(Files *files, const char *path, Location location) {
    files->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    files->is_open = files->descriptor >= 0;
    if (!files->is_open && (errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG))
        return &missing_file;
    struct stat status;
    if (!files->is_open || fstat(files->descriptor, &status) != 0)
        report_unreadable(files, path, location);
    uint64_t hash = identity_hash(&status);
    File *file = set_find(&files->by_identity, hash, has_identity, &status);
    if (!file && !S_ISDIR(status.st_mode)) {
        file = create_file(files, read_open_file(files, &status, path, location));
        file->device = (uint64_t)status.st_dev;
        file->serial_number = (uint64_t)status.st_ino;
        set_add(&files->context->arena, &files->by_identity, hash, file);
    }
    files_release(files);
    return file ? file : &missing_file;
}

static const File *read_from_callback(Files *files, const char *path, Location location) {
    const void *bytes = NULL;
    size_t size = 0;
    if (!files->callback(files->user_data, path, &bytes, &size))
        return &missing_file;
    check_size(files, size, path, location);
    return copy_file(files, bytes, size);
}

void files_release(Files *files) {
    if (files->is_open)
        close(files->descriptor);
    files->is_open = false;
}

const File *files_read(Files *files, const char *path, Location location) {
    if (files->callback)
        path = without_detours(&files->context->arena, path);
    uint64_t key = path_key(files, path);
    const File *file = map_get(&files->by_path, key);
    if (!file && !after_prefix(path, BUILT_IN_FOLDER)) {
        file = (files->callback ? read_from_callback : read_from_disk)(files, path, location);
        map_put(&files->context->arena, &files->by_path, key, (void *)file);
    }
    return file == &missing_file ? NULL : file;
}

void files_add(Files *files, const char *path, const void *bytes, size_t size) {
    Arena *arena = &files->context->arena;
    File *file = copy_file(files, bytes, size);
    const char *joined = path_join(arena, "", 0, path);
    /* An #include comes to it by a tidier spelling. */
    const char *spellings[] = {path, without_detours(arena, path), joined, without_detours(arena, joined)};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        map_put(arena, &files->by_path, path_key(files, spellings[i]), file);
}

const File *files_add_embedded(Files *files, const char *path, const EmbeddedFile *embedded) {
    uint64_t key = path_key(files, path);
    File *file = map_get(&files->by_path, key);
    if (!file) {
        file = NEW(&files->context->arena, File);
        *file = (File){.text = embedded->text, .length = embedded->length};
        map_put(&files->context->arena, &files->by_path, key, file);
    }
    return file;
}

/* Rewrites `name` in place. Of several matches it takes the least, so that the folder's order does not matter. */
static bool match_case_in_folder(const char *folder_path, char *name) {
    DIR *folder = opendir(folder_path);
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

const char *files_match_case(Files *files, const char *path) {
    if (files->callback)
        return NULL;
    Arena *arena = &files->context->arena;
    char *match = arena_copy_string(arena, path, strlen(path));
    for (char *part = match + (*match == '/');;) {
        char *slash = strchr(part, '/');
        if (slash)
            *slash = '\0';
        if (access(match, F_OK) != 0 &&
            !match_case_in_folder(part == match ? "." : arena_copy_string(arena, match, (size_t)(part - match)), part))
            return NULL;
        if (!slash)
            return match;
        *slash = '/';
        part = slash + 1;
    }
}
