#include "driver/batch/ledger.h"

static bool has_key(const void *item, const void *wanted) {
    return digests_are_equal(*(const Digest *)item, *(const Digest *)wanted);
}

void *find_by_key(const Set *set, Digest key) {
    return set_find(set, key.low, has_key, &key);
}

void *add_with_key(Arena *arena, Set *set, Digest key, size_t size) {
    Digest *item = arena_allocate_zeroed(arena, size);
    *item = key;
    set_add(arena, set, key.low, item);
    return item;
}

/* Each allocates its text first, so that exhausted memory leaves no entry without it. */
static const char *keep(Ledger *ledger, const char *text) {
    return arena_copy_string(&ledger->arena, text, strlen(text));
}

Input *ledger_input(Ledger *ledger, const char *path, Digest content) {
    Digest key = content;
    digest_add_string(&key, path);
    Input *input = find_by_key(&ledger->inputs, key);
    if (!input) {
        path = keep(ledger, path);
        input = add_with_key(&ledger->arena, &ledger->inputs, key, sizeof *input);
        *input = (Input){.key = key, .path = path, .content = content};
    }
    return input;
}

StoredFile *ledger_file(Ledger *ledger, const char *path) {
    Digest key = digest_of(path, strlen(path));
    StoredFile *file = find_by_key(&ledger->files, key);
    if (!file) {
        path = keep(ledger, path);
        ARRAY_RESERVE(&ledger->arena, ledger->files_in_order, ledger->files_in_order.count + 1);
        file = add_with_key(&ledger->arena, &ledger->files, key, sizeof *file);
        file->path = path;
        ARRAY_PUSH(&ledger->arena, ledger->files_in_order, file);
    }
    return file;
}

Messages *ledger_messages(Ledger *ledger, const char *text) {
    Digest key = digest_of(text, strlen(text));
    Messages *messages = find_by_key(&ledger->messages, key);
    if (!messages) {
        text = keep(ledger, text);
        messages = add_with_key(&ledger->arena, &ledger->messages, key, sizeof *messages);
        messages->text = text;
    }
    return messages;
}

void ledger_use_record(Ledger *ledger, Record *record) {
    if (!record->is_used)
        ARRAY_PUSH(&ledger->arena, ledger->used_records, record);
    record->is_used = true;
}

Digest digest_of_file(const File *file) {
    if (!file)
        return (Digest){0};
    return digests_are_equal(file->content, (Digest){0}) ? digest_of(file->text, file->length) : file->content;
}

const char *path_in_folder(Arena *arena, const char *folder, const char *name) {
    return path_join(arena, folder ? folder : "", folder ? strlen(folder) : 0, name);
}

bool stays_in_folder(const char *path) {
    return *path && *path != '/' && path[1] != ':' && !strchr(path, '\\') && !after_prefix(path, "../") &&
           !strstr(path, "/../");
}
