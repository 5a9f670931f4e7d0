/* "Did you mean" for names that were not found. It runs only after an error, so it may search everything. */
#include "front/hlsl/sema/checker.h"
#include "front/hlsl/sema/intrinsic.h"

enum { LONGEST_NAME = 64 };

typedef struct Search {
    const char *wanted, *best;
    size_t distance; /* A candidate must be nearer than this. */
} Search;

static size_t least(size_t left, size_t right) {
    return left < right ? left : right;
}

/* Levenshtein's, where letter case is free. */
static size_t edit_distance(const char *left, const char *right) {
    size_t length = strlen(right), row[LONGEST_NAME + 1];
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *left; left++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (to_lower(*left) != to_lower(right[j - 1]));
            diagonal = row[j];
            row[j] = least(replaced, least(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

/* Ties go by the alphabet, since the table of names is in no order. */
static void consider(Search *search, const char *candidate) {
    if (strlen(candidate) > LONGEST_NAME || strcmp(candidate, search->wanted) == 0)
        return;
    size_t distance = edit_distance(search->wanted, candidate);
    if (distance < search->distance ||
        (distance == search->distance && search->best && strcmp(candidate, search->best) < 0))
        *search = (Search){search->wanted, candidate, distance};
}

void suggest_name(Checker *checker, Scope *scope, const Name *name, Location location) {
    if (checker->context->is_silenced || name->length > LONGEST_NAME)
        return;
    Search search = {name->text, NULL, (name->length + 3) / 4};
    NameTable names = checker->context->names; /* A lookup may declare a built-in, and so move the table. */
    for (uint32_t i = 0; i < names.capacity; i++) {
        Name *other = names.slots[i];
        const Symbol *symbol = !other || !other->member ? NULL
                               : scope                  ? find_member(checker, scope, other)
                                                        : find_visible(checker, other);
        if (symbol && symbol->owner->kind != SCOPE_BUILTIN)
            consider(&search, other->text);
    }
    for (uint32_t i = 0; !scope && i < checker->locals.count; i++)
        consider(&search, checker->locals.items[i]->name->text);
    for (const Intrinsic *row = intrinsics; !scope && *row->name; row++)
        if (!row->receivers)
            consider(&search, row->name);
    if (search.best)
        report_note(checker->context, location, "did you mean '%s'?", search.best);
}
