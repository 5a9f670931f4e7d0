#include "driver/batch/shelf.h"

#include "driver/batch/session.h"

/* Past this, each variant reads for itself what is not here yet, so that memory does not follow the size of a tree. */
enum { MOST_SHELVED_BYTES = 8 << 20 };

/* A path that some variant has asked for. It is filled in for the second, since most main files have only one. */
typedef struct Place {
    Digest key;
    const File *file; /* Or NULL, if there is none. */
    bool is_filled;
} Place;

static Digest key_of(const char *path) {
    return digest_of(path, strlen(path));
}

static bool find(void *user_data, const char *path, const File **file) {
    Worker *worker = user_data;
    Digest key = key_of(path);
    worker_lock(worker);
    const Place *place = find_by_key(&worker->session->ledger.shelf, key);
    bool is_filled = place && place->is_filled;
    *file = is_filled ? place->file : NULL;
    worker_unlock(worker);
    return is_filled;
}

static void fill(Ledger *ledger, Place *place, const File *file) {
    if (file) {
        File *copy = arena_copy(&ledger->arena, file, sizeof *file);
        copy->text = arena_copy_string(&ledger->arena, file->text, file->length);
        copy->content = digest_of_file(file);
        ledger->shelved_bytes += file->length;
        place->file = copy;
    }
    place->is_filled = true;
}

static void offer(void *user_data, const char *path, const File *file) {
    Worker *worker = user_data;
    Ledger *ledger = &worker->session->ledger;
    Digest key = key_of(path);
    worker_lock(worker);
    Place *place = find_by_key(&ledger->shelf, key);
    if (!place)
        add_with_key(&ledger->arena, &ledger->shelf, key, sizeof *place);
    else if (!place->is_filled && (!file || ledger->shelved_bytes + file->length <= MOST_SHELVED_BYTES))
        fill(ledger, place, file);
    worker_unlock(worker);
}

const FileShelf batch_shelf = {find, offer};
