/* Interned text: two names are equal exactly when their addresses are. */
#ifndef BASE_NAME_H
#define BASE_NAME_H

#include "base/map.h"

/* What a name means hangs off the name itself, so that looking it up is one load. The front end owns these fields. */
typedef struct Name {
    struct Macro *macro;
    struct Symbol *symbol; /* The innermost declaration in scope. */
    uint32_t length;
    uint16_t keyword;
    uint16_t flags;
    char text[]; /* Ends in a zero byte. */
} Name;

typedef struct NameTable {
    Arena *arena;
    Set set;
} NameTable;

Name *name_intern(NameTable *table, const char *text, size_t length);
Name *name_from(NameTable *table, const char *text);

#endif
