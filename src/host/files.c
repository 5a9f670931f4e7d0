#include "host/files.h"

#include "base/byte_search.h"
#include "base/limits.h"
#include "host/encoding.h"

#include <errno.h>

#ifdef _WIN32
#define HAS_NETWORK_PATHS true /* Those start with two slashes. */
#else
#define HAS_NETWORK_PATHS false
#endif

static const File missing_file;

static bool is_slash(char character) {
    return character == '/' || character == '\\';
}

static void append_path_parts(Text *path, const char *parts, size_t length) {
    for (size_t start = 0, end = 0; start < length; start = ++end) {
        end = (size_t)(find_any_byte(parts + start, parts + length, (ByteSet){{'/', '\\', '/', '/', '/'}}) - parts);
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
    const char *start = length ? folder : name;
    if (is_slash(start[0]))
        text_append(&path, HAS_NETWORK_PATHS && length != 1 && is_slash(start[1]) ? "//" : "/");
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

bool path_replace_from(char path[LONGEST_PATH], size_t start, const char *rest) {
    size_t size = strlen(rest) + 1;
    if (start + size > LONGEST_PATH) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(path + start, rest, size);
    return true;
}

size_t path_stem_length(const char *path) {
    const char *name = path + path_folder_length(path), *dot = strrchr(name, '.');
    return dot && dot != name ? (size_t)(dot - path) : strlen(path);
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
    report_fatal(files->context, location, "cannot read '%s': %s", path, describe_error(&files->context->arena, errno));
}

/* A regular file takes one system call. The size of a pipe shows only at its end. */
static Text read_open_file(Files *files, const DiskStatus *status, const char *path, Location location) {
    uint64_t size = status->is_regular ? status->size : 0;
    check_size(files, size, path, location);
    context_expect_source(files->context, (size_t)size);
    Text text = {.arena = &files->context->arena, .capacity = size ? (uint32_t)size + 1 : 4096};
    text.bytes = arena_allocate(text.arena, text.capacity);
    while (!size || text.length < size) {
        if (text.length + 1 == text.capacity)
            text.bytes = array_grow(text.arena, text.bytes, 1, &text.capacity, text.capacity + 1);
        ptrdiff_t count = disk_read(files->descriptor, text.bytes + text.length, text.capacity - text.length - 1);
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
    return memcmp(&((const File *)item)->identity, wanted, sizeof(FileIdentity)) == 0;
}

static uint64_t identity_hash(FileIdentity identity) {
    return hash_combine(identity.device, identity.serial_number);
}

static File *file_with_identity(const Files *files, FileIdentity identity) {
    return set_find(&files->by_identity, identity_hash(identity), has_identity, &identity);
}

bool files_has_read(const Files *files, const char *path) {
    DiskStatus status;
    return files->by_identity.count && disk_status(path, &status) && status.is_regular &&
           file_with_identity(files, status.identity);
}

static const File *read_from_disk(Files *files, const char *path, Location location) {
    DiskStatus status;
    files->descriptor = disk_open(path, &status);
    files->is_open = files->descriptor >= 0;
    if (!files->is_open && (errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG))
        return &missing_file;
    if (!files->is_open)
        report_unreadable(files, path, location);
    File *file = file_with_identity(files, status.identity);
    if (!file && !status.is_folder) {
        file = create_file(files, read_open_file(files, &status, path, location));
        file->identity = status.identity;
        set_add(&files->context->arena, &files->by_identity, identity_hash(status.identity), file);
    }
    files_release(files);
    return file ? file : &missing_file;
}

static const File *read_from_shelf(Files *files, const char *path, Location location) {
    const File *file;
    if (!files->shelf->find(files->user_data, path, &file)) {
        file = read_from_disk(files, path, location);
        files->shelf->offer(files->user_data, path, file == &missing_file ? NULL : file);
        return file;
    }
    if (!file)
        return &missing_file;
    const File *same = file_with_identity(files, file->identity);
    if (!same)
        set_add(&files->context->arena, &files->by_identity, identity_hash(file->identity), (void *)file);
    return same ? same : file;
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
        disk_close(files->descriptor);
    files->is_open = false;
}

const File *files_read(Files *files, const char *path, Location location) {
    if (files->callback)
        path = without_detours(&files->context->arena, path);
    uint64_t key = path_key(files, path);
    const File *file = map_get(&files->by_path, key);
    if (!file && !after_prefix(path, BUILT_IN_FOLDER)) {
        file = (files->callback ? read_from_callback
                : files->shelf  ? read_from_shelf
                                : read_from_disk)(files, path, location);
        map_put(&files->context->arena, &files->by_path, key, (void *)file);
        ARRAY_PUSH(&files->context->arena, files->lookups,
                   (FileLookup){name_from(&files->context->names, path)->text, file == &missing_file ? NULL : file});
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

const char *files_match_case(Files *files, const char *path) {
    char *match = files->callback ? NULL : arena_copy_string(&files->context->arena, path, strlen(path));
    return match && disk_match_case(match) ? match : NULL;
}
