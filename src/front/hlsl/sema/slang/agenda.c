/* Declarations that wait to be checked until their names are looked for. */
#include "front/hlsl/sema/slang/slang.h"

struct Waiting {
    Scope *scope;
    const Declaration *declaration;
    bool has_started;
};

/* Everything that declares one name in one scope. */
typedef struct Homonyms {
    const Scope *scope;
    const Name *name;
    Agenda agenda;
} Homonyms;

static bool are_same_homonyms(const void *item, const void *wanted) {
    const Homonyms *left = item, *right = wanted;
    return left->scope == right->scope && left->name == right->name;
}

static uint64_t hash_homonyms(const Homonyms *homonyms) {
    return hash_pointer(hash_pointer(0, homonyms->scope), homonyms->name);
}

static void add_names(Checker *checker, Waiting *waiting, const Declaration *declaration) {
    bool is_buffer = declaration->kind == DECLARATION_CBUFFER || declaration->kind == DECLARATION_TBUFFER;
    if (is_buffer || (declaration->kind == DECLARATION_ENUM && !declaration->is_scoped))
        LIST_EACH (const Declaration, member, declaration->members)
            add_names(checker, waiting, member);
    if (is_buffer || !declaration->name)
        return;
    Homonyms wanted = {waiting->scope, declaration->name, {0}};
    Homonyms *homonyms = set_find(&checker->slang->waiting, hash_homonyms(&wanted), are_same_homonyms, &wanted);
    if (!homonyms) {
        homonyms = arena_copy(checker->arena, &wanted, sizeof wanted);
        set_add(checker->arena, &checker->slang->waiting, hash_homonyms(&wanted), homonyms);
    }
    ARRAY_PUSH(checker->arena, homonyms->agenda, waiting);
}

void schedule(Checker *checker, Agenda *agenda, Scope *scope, const Declaration *declaration) {
    Waiting *waiting = arena_copy(checker->arena, &(Waiting){scope, declaration, false}, sizeof *waiting);
    ARRAY_PUSH(checker->arena, *agenda, waiting);
    add_names(checker, waiting, declaration);
    if (declaration->kind == DECLARATION_INTERFACE)
        add_provider(checker, scope, declaration);
    if (declaration->modifiers & MODIFIER(EXPORT) && declaration->name && scope->kind == SCOPE_NAMESPACE)
        map_put(checker->arena, &checker->slang->exports, (uintptr_t)declaration->name, scope);
}

Attempt begin_detour(Checker *checker, Scope *scope, Location location) {
    Attempt detour = {checker->at, checker->context->error_count, checker->context->is_silenced};
    if (++checker->slang->depth > LIMIT_SLANG_DEPTH)
        report_fatal(checker->context, location, "declarations need later ones more than %d levels deep",
                     LIMIT_SLANG_DEPTH);
    checker->context->is_silenced = checker->is_rehearsal;
    checker->at =
        (Environment){.scope = scope, .template_depth = scope->is_in_template ? checker->at.template_depth : 0};
    return detour;
}

void end_detour(Checker *checker, const Attempt *detour) {
    checker->slang->depth--;
    checker->has_failed_instance |= checker->context->error_count > detour->error_count;
    checker->context->is_silenced = detour->was_silenced;
    checker->at = detour->environment;
}

void check_agenda(Checker *checker, const Agenda *agenda, bool (*is_due)(const Declaration *)) {
    ARRAY_EACH (i, *agenda) {
        Waiting *waiting = agenda->items[i];
        if (waiting->has_started || (is_due && !is_due(waiting->declaration)))
            continue;
        /* Overloads are checked together, so that their order is the source's. */
        check_waiting(checker, waiting->scope, waiting->declaration->name);
        if (waiting->has_started)
            continue;
        waiting->has_started = true;
        Attempt detour = begin_detour(checker, waiting->scope, waiting->declaration->location);
        check_declaration(checker, waiting->declaration);
        end_detour(checker, &detour);
    }
}

/* A type that conforms supplies the requirements itself, and takes only the defaults. */
static bool belongs_to(const Facet *facet, const Declaration *member) {
    const Type *self = facet->scope->symbol->type;
    if (!facet->interface)
        return member->kind != DECLARATION_VARIABLE || member->modifiers & MODIFIER(STATIC);
    if (type_is_interface(self) || self->is_archetype)
        return true;
    if (member->kind == DECLARATION_PROPERTY)
        return member->next && member->next->is_accessor && member->next->is_definition;
    return member->value || member->kind == DECLARATION_TYPEDEF;
}

static void read_members(Checker *checker, Facet *facet) {
    if (facet->has_read_members)
        return;
    facet->has_read_members = true;
    LIST_EACH (const Declaration, member, facet->declaration ? facet->declaration->members : NULL)
        if (belongs_to(facet, member))
            schedule(checker, &facet->agenda, facet->scope, member);
}

void check_waiting(Checker *checker, Scope *scope, Name *name) {
    if (scope->facet)
        read_members(checker, scope->facet);
    Homonyms wanted = {scope, name, {0}};
    Homonyms *homonyms = set_find(&checker->slang->waiting, hash_homonyms(&wanted), are_same_homonyms, &wanted);
    if (!homonyms || !homonyms->agenda.count)
        return;
    Agenda due = homonyms->agenda;
    homonyms->agenda = (Agenda){0};
    check_agenda(checker, &due, NULL);
}

void check_all_members(Checker *checker, Facet *facet) {
    read_members(checker, facet);
    check_agenda(checker, &facet->agenda, NULL);
}

static bool is_assertion(const Declaration *declaration) {
    return declaration->kind == DECLARATION_ASSERTION;
}

void check_member_assertions(Checker *checker, Facet *facet) {
    LIST_EACH (const Declaration, member, facet->declaration->members) {
        if (is_assertion(member)) {
            read_members(checker, facet);
            check_agenda(checker, &facet->agenda, is_assertion);
            return;
        }
    }
}

void rehearse_agenda(Checker *checker, const Agenda *agenda) {
    ARRAY_EACH (i, *agenda)
        rehearse(checker, agenda->items[i]->scope, agenda->items[i]->declaration);
}
