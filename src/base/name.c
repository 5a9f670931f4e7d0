#include "base/name.h"

typedef struct Spelling {
    const char *text;
    size_t length;
} Spelling;

static bool is_spelled(const void *item, const void *wanted) {
    const Name *name = item;
    const Spelling *spelling = wanted;
    return name->length == spelling->length && memcmp(name->text, spelling->text, spelling->length) == 0;
}

Name *name_intern(NameTable *table, const char *text, size_t length) {
    uint64_t hash = hash_bytes(text, length);
    Name *name = set_find(&table->set, hash, is_spelled, &(Spelling){text, length});
    if (name)
        return name;
    name = arena_allocate(table->arena, sizeof *name + length + 1);
    *name = (Name){.length = (uint32_t)length};
    memcpy(name->text, text, length);
    name->text[length] = '\0';
    set_add(table->arena, &table->set, hash, name);
    return name;
}

Name *name_from(NameTable *table, const char *text) {
    return name_intern(table, text, strlen(text));
}
