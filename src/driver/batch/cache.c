/* After the header come the records, then the files that none of them names, then a digest of all that. An input, a set
 * of inputs or a file is written as its number, and the first time its content follows. Numbers have 32 bits, in the
 * machine's byte order. */
#include "driver/batch/sharing.h"

static const char header[] = "Refract batch cache 2\n";
/* Its records have no family and no read defines. It is still read, or -prune would forget the files that it names. */
static const char first_header[] = "Refract batch cache 1\n";

enum { MARK_END, MARK_RECORD, MARK_FILE };

static void write_number(Text *cache, uint32_t number) {
    text_append_bytes(cache, &number, sizeof number);
}

static void write_entry(Text *cache, const char *path, Digest content) {
    text_append_bytes(cache, path, strlen(path) + 1);
    text_append_bytes(cache, &content, sizeof content);
}

typedef struct CacheWriter {
    Text *cache;
    uint32_t input_count, set_count, file_count;
} CacheWriter;

/* Returns whether its content must follow. */
static bool write_reference(Text *cache, uint32_t *number, uint32_t *count) {
    bool is_new = !*number;
    if (is_new)
        *number = ++*count;
    write_number(cache, *number);
    return is_new;
}

static void write_record(CacheWriter *writer, const Record *record) {
    Text *cache = writer->cache;
    write_number(cache, MARK_RECORD);
    text_append_bytes(cache, &record->key, sizeof record->key);
    text_append_bytes(cache, &record->family, sizeof record->family);
    text_append_bytes(cache, &record->read_defines, sizeof record->read_defines);
    if (write_reference(cache, &record->inputs->number, &writer->set_count)) {
        write_number(cache, record->inputs->inputs.count);
        ARRAY_EACH (i, record->inputs->inputs) {
            Input *input = record->inputs->inputs.items[i];
            if (write_reference(cache, &input->number, &writer->input_count))
                write_entry(cache, input->path, input->content);
        }
    }
    for (FileRole role = 0; role < FILE_ROLE_COUNT; role++) {
        StoredFile *file = record->outcome->files[role];
        if (!file)
            write_number(cache, 0);
        else if (write_reference(cache, &file->number, &writer->file_count))
            write_entry(cache, file->path, file->content);
    }
}

void cache_write_records(Ledger *ledger, Text *cache) {
    CacheWriter writer = {.cache = cache};
    text_append(cache, header);
    ARRAY_EACH (i, ledger->used_records) {
        const Record *record = ledger->used_records.items[i];
        if (record->outcome->is_done && record->outcome->status == REFRACT_OK)
            write_record(&writer, record);
    }
}

void cache_finish(const Ledger *ledger, Text *cache) {
    ARRAY_EACH (i, ledger->files_in_order) {
        const StoredFile *file = ledger->files_in_order.items[i];
        if (file->is_stored && !file->number) {
            write_number(cache, MARK_FILE);
            write_entry(cache, file->path, file->content);
        }
    }
    write_number(cache, MARK_END);
    Digest digest = digest_of(cache->bytes, cache->length);
    text_append_bytes(cache, &digest, sizeof digest);
}

typedef Array(void *) Numbered;

/* Past a mistake, everything reads as zero. */
typedef struct CacheReader {
    Ledger *ledger;
    const char *cursor, *end;
    bool has_failed, wants_records, has_families;
    IsCurrent *is_current;
    void *data;
    Numbered inputs, sets, files;
} CacheReader;

static void read_bytes(CacheReader *reader, void *bytes, size_t size) {
    reader->has_failed |= size > (size_t)(reader->end - reader->cursor);
    if (reader->has_failed) {
        memset(bytes, 0, size);
        return;
    }
    memcpy(bytes, reader->cursor, size);
    reader->cursor += size;
}

static uint32_t read_number(CacheReader *reader) {
    uint32_t number;
    read_bytes(reader, &number, sizeof number);
    return number;
}

static const char *read_entry(CacheReader *reader, Digest *content) {
    const char *path = reader->cursor, *end = memchr(path, '\0', (size_t)(reader->end - path));
    reader->cursor = end ? end + 1 : reader->end;
    read_bytes(reader, content, sizeof *content);
    return reader->has_failed ? NULL : path;
}

static void *read_input(CacheReader *reader) {
    Digest content;
    const char *path = read_entry(reader, &content);
    Input *input = path ? ledger_input(reader->ledger, path, content) : NULL;
    if (input)
        input->has_changed = !reader->is_current(reader->data, path, content, false);
    return input;
}

/* A file that is gone is forgotten, and one that was changed keeps no content. */
static void *read_file(CacheReader *reader) {
    Digest content;
    const char *path = read_entry(reader, &content);
    if (!path || !stays_in_folder(path))
        return NULL;
    StoredFile *file = ledger_file(reader->ledger, path);
    bool is_intact = !digests_are_equal(content, (Digest){0}) && reader->is_current(reader->data, path, content, true);
    file->content = is_intact ? content : (Digest){0};
    file->is_stored = is_intact || !reader->is_current(reader->data, path, (Digest){0}, true);
    return file;
}

static void *read_reference(CacheReader *reader, Numbered *known, void *(*read_content)(CacheReader *)) {
    uint32_t number = read_number(reader);
    if (number <= known->count)
        return number ? known->items[number - 1] : NULL;
    void *item = read_content(reader);
    reader->has_failed |= !item;
    ARRAY_PUSH(&reader->ledger->arena, *known, item);
    return item;
}

static void *read_input_set(CacheReader *reader) {
    InputSet *set = NEW(&reader->ledger->arena, InputSet);
    for (uint32_t count = read_number(reader); count; count--) {
        Input *input = read_reference(reader, &reader->inputs, read_input);
        if (!input)
            return NULL;
        ARRAY_PUSH(&reader->ledger->arena, set->inputs, input);
        digest_add_digest(&set->key, input->key);
    }
    set_add(&reader->ledger->arena, &reader->ledger->input_sets, set->key.low, set);
    return set;
}

static void read_record(CacheReader *reader) {
    Ledger *ledger = reader->ledger;
    Record record = {0};
    read_bytes(reader, &record.key, sizeof record.key);
    if (reader->has_families) {
        read_bytes(reader, &record.family, sizeof record.family);
        read_bytes(reader, &record.read_defines, sizeof record.read_defines);
    }
    record.inputs = read_reference(reader, &reader->sets, read_input_set);
    Outcome outcome = {.is_done = true, .is_from_last_run = true};
    bool is_current = record.inputs && reader->wants_records;
    for (FileRole role = 0; role < FILE_ROLE_COUNT; role++) {
        StoredFile *file = outcome.files[role] = read_reference(reader, &reader->files, read_file);
        is_current &= !file || !digests_are_equal(file->content, (Digest){0});
        digest_add_digest(&outcome.key, file ? file->key : (Digest){0});
    }
    for (uint32_t i = 0; is_current && i < record.inputs->inputs.count; i++)
        is_current = !record.inputs->inputs.items[i]->has_changed;
    if (!is_current || reader->has_failed)
        return;
    if (!(record.outcome = find_by_key(&ledger->outcomes, outcome.key)))
        *(record.outcome = add_with_key(&ledger->arena, &ledger->outcomes, outcome.key, sizeof outcome)) = outcome;
    add_record(ledger, record);
}

void cache_read(Ledger *ledger, const File *cache, bool wants_records, IsCurrent *is_current, void *data) {
    Digest digest;
    if (cache->length < strlen(header) + sizeof digest)
        return;
    bool has_families = after_prefix(cache->text, header);
    if (!has_families && !after_prefix(cache->text, first_header))
        return;
    size_t size = cache->length - sizeof digest;
    memcpy(&digest, cache->text + size, sizeof digest);
    if (!digests_are_equal(digest, digest_of(cache->text, size)))
        return;
    CacheReader reader = {ledger,
                          cache->text + strlen(header),
                          cache->text + size,
                          .wants_records = wants_records,
                          .has_families = has_families,
                          .is_current = is_current,
                          .data = data};
    for (uint32_t mark; (mark = read_number(&reader)) != MARK_END;) {
        if (mark == MARK_RECORD)
            read_record(&reader);
        else
            read_file(&reader);
    }
}
