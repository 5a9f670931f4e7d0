/* Which extensions and interfaces add to a type. Each is tried only when a name or a conformance asks for it. */
#include "front/hlsl/sema/slang/slang.h"

/* Members are taken in this order, the most specific first. */
typedef enum Reach { REACH_ONE_TYPE, REACH_ONE_GENERIC, REACH_CONFORMING_TYPES, REACH_INTERFACE, REACH_COUNT } Reach;

/* The interfaces that a generic extension's bases lead to, whatever its arguments turn out to be. */
typedef struct Ancestry {
    Array(const Declaration *) interfaces;
    bool is_open; /* There may be others. */
} Ancestry;

struct Provider {
    Scope *scope;
    const Declaration *declaration;
    Reach reach;
    uint32_t id;
    const Type *target; /* Of an extension that is not generic, once it is known. */
    const Ancestry *ancestry;
};

typedef struct ProviderLink {
    struct ProviderLink *next;
    Provider *provider;
} ProviderLink;

typedef struct Match {
    Facet *facet;
    bool is_decided, is_busy;
} Match;

Facet *new_facet(Checker *checker, Scope *parent, Symbol *self, const Declaration *declaration) {
    Facet *facet = NEW(checker->arena, Facet);
    facet->scope = new_scope(checker, SCOPE_TYPE, parent, self);
    facet->scope->facet = facet;
    facet->declaration = declaration;
    return facet;
}

Facet *facet_for(Checker *checker, Scope *parent, const Type *type, const Declaration *declaration) {
    Symbol *self = new_symbol(checker, SYMBOL_TYPE, intern(checker, name_of(checker, type)), NO_LOCATION);
    Facet *facet = new_facet(checker, parent, self, declaration);
    self->type = type;
    self->owner = self->scope = facet->scope;
    return facet;
}

Facet *own_facet(Checker *checker, const Type *type) {
    if (type->symbol && type->symbol->scope->facet)
        return type->symbol->scope->facet;
    Facet *facet = map_get(&checker->slang->own_facets, type->id);
    if (facet)
        return facet;
    facet = facet_for(checker, checker->slang->prelude, type, NULL);
    map_put(checker->arena, &checker->slang->own_facets, type->id, facet);
    if (type->kind == TYPE_ENUM && type->symbol) {
        Symbol *tag = new_symbol(checker, SYMBOL_TYPE, intern(checker, "__Tag"), NO_LOCATION);
        tag->type = type_scalar(checker->types, type->component);
        add_symbol(checker, type->symbol->scope, tag);
    }
    return facet;
}

static void add_bases(Checker *checker, Facet *facet, const Syntax *first) {
    LIST_EACH (const Syntax, syntax, first) {
        const Type *base = resolve_type(checker, syntax).type;
        if (base->kind == TYPE_STRUCT)
            ARRAY_PUSH(checker->arena, facet->bases, base);
        else if (base->kind != TYPE_ERROR && facet->scope->symbol->type->kind != TYPE_ENUM)
            report_error(checker->context, syntax->location, "'%s' is not an interface", name_of(checker, base));
    }
}

const TypeList *facet_bases(Checker *checker, Facet *facet) {
    const Type *self = facet->scope->symbol->type;
    if (facet->knows_bases || facet->is_busy) {
        checker->slang->cycle_count += !facet->knows_bases;
        return &facet->bases;
    }
    bool is_enumeration = self->kind == TYPE_ENUM && !facet->declaration;
    const Declaration *declaration = is_enumeration ? self->symbol->declaration : facet->declaration;
    facet->is_busy = true;
    if (declaration && declaration->type) {
        Attempt detour =
            begin_detour(checker, is_enumeration ? self->symbol->owner : facet->scope, declaration->location);
        add_bases(checker, facet, declaration->type);
        end_detour(checker, &detour);
    }
    if (is_enumeration) {
        const Type *marker = standard_type_of(checker, "__EnumType", NULL, 0);
        ARRAY_PUSH(checker->arena, facet->bases, marker);
    }
    facet->is_busy = false;
    facet->knows_bases = true;
    return &facet->bases;
}

static Match *match_for(Checker *checker, const Type *type, uint32_t id) {
    Match *match = map_get(&checker->slang->other_facets, pair_key(type->id, id));
    if (!match)
        map_put(checker->arena, &checker->slang->other_facets, pair_key(type->id, id),
                match = NEW(checker->arena, Match));
    return match;
}

Facet *interface_facet(Checker *checker, const Type *type, const Type *interface) {
    Facet *own = own_facet(checker, interface);
    if (type == interface)
        return own;
    Match *match = match_for(checker, type, interface->symbol->id);
    if (match->facet)
        return match->facet;
    Facet *facet = match->facet = facet_for(checker, own->scope->parent, type, own->declaration);
    facet->interface = interface;
    facet->scope->is_in_template = true;
    if (own->is_structural) {
        facet->bases = own->bases;
        facet->knows_bases = true;
    }
    return facet;
}

static const Type *target_of(Checker *checker, Provider *extension) {
    if (!extension->target) {
        extension->target = error_type(checker);
        Attempt detour = begin_detour(checker, extension->scope, extension->declaration->location);
        extension->target = resolve_type(checker, extension->declaration->path).type;
        end_detour(checker, &detour);
    }
    return extension->target;
}

static Facet *extension_facet(Checker *checker, const Type *type, Provider *extension) {
    const Declaration *declaration = extension->declaration;
    if (!declaration->is_generic && target_of(checker, extension) != type && !type_is_interface(extension->target))
        return NULL;
    Match *match = match_for(checker, type, extension->id);
    checker->slang->cycle_count += match->is_busy;
    if (match->is_decided || match->is_busy)
        return match->facet;
    uint32_t cycle_count = checker->slang->cycle_count;
    match->is_busy = true;
    Scope *scope = declaration->is_generic ? match_extension(checker, extension->scope, declaration, type)
                   : conforms(checker, type, extension->target) ? extension->scope
                                                                : NULL;
    match->is_busy = false;
    match->is_decided = scope || cycle_count == checker->slang->cycle_count;
    if (scope) {
        match->facet = facet_for(checker, scope, type, declaration);
        match->facet->scope->is_in_template |= type != extension->target || type_is_interface(type);
    }
    return match->facet;
}

static Reach reach_of(const Declaration *declaration) {
    if (declaration->kind == DECLARATION_INTERFACE)
        return REACH_INTERFACE;
    LIST_EACH (const Declaration, parameter, declaration->template_parameters)
        if (declaration->path->kind == SYNTAX_NAME && declaration->path->name == parameter->name)
            return REACH_CONFORMING_TYPES;
    return declaration->is_generic ? REACH_ONE_GENERIC : REACH_ONE_TYPE;
}

void add_provider(Checker *checker, Scope *scope, const Declaration *declaration) {
    Slang *slang = checker->slang;
    Provider *provider = NEW(checker->arena, Provider);
    *provider = (Provider){scope, declaration, reach_of(declaration), checker->program->symbol_count++, NULL, NULL};
    if (declaration->kind == DECLARATION_EXTENSION)
        ARRAY_PUSH(checker->arena, slang->extensions, provider);
    LIST_EACH (const Declaration, member, declaration->members) {
        ProviderLink *first = map_get(&slang->providers, (uintptr_t)member->name);
        if (member->name && (!first || first->provider != provider))
            map_put(checker->arena, &slang->providers, (uintptr_t)member->name,
                    arena_copy(checker->arena, &(ProviderLink){first, provider}, sizeof(ProviderLink)));
    }
}

static Facet *provided_facet(Checker *checker, const Type *type, Provider *provider) {
    if (provider->reach != REACH_INTERFACE)
        return extension_facet(checker, type, provider);
    const Type *interface = find_conformance(checker, type, provider->declaration, NULL);
    return interface && interface != type ? interface_facet(checker, type, interface) : NULL;
}

bool search_providers(Checker *checker, const Type *type, Search *search) {
    const ProviderLink *first = map_get(&checker->slang->providers, (uintptr_t)search->name);
    for (Reach reach = 0; first && reach < REACH_COUNT; reach++) {
        LIST_EACH (const ProviderLink, link, first) {
            Facet *facet = link->provider->reach == reach ? provided_facet(checker, type, link->provider) : NULL;
            if (facet && offer_symbol(checker, search, find_in(checker, facet->scope, search->name)))
                return true;
        }
    }
    return false;
}

static bool add_defaults(Checker *checker, Facet *facet, const Declaration *requirement, Call *call) {
    ExpressionList arguments = {0};
    LIST_EACH (const Declaration, parameter, requirement->members) {
        if (arguments.count >= call->count && !parameter->value)
            return false;
        Attempt detour = begin_detour(checker, facet->scope, parameter->location);
        Expression *argument = arguments.count < call->count ? call->arguments[arguments.count]
                                                             : check_expression(checker, parameter->value);
        end_detour(checker, &detour);
        ARRAY_PUSH(checker->arena, arguments, argument);
    }
    if (arguments.count <= call->count)
        return false;
    call->arguments = arguments.items;
    call->count = arguments.count;
    return true;
}

bool add_required_defaults(Checker *checker, const Type *type, Call *call) {
    LIST_EACH (const ProviderLink, link, map_get(&checker->slang->providers, (uintptr_t)call->name)) {
        Facet *facet = link->provider->reach == REACH_INTERFACE ? provided_facet(checker, type, link->provider) : NULL;
        LIST_EACH (const Declaration, member, facet ? facet->declaration->members : NULL)
            if (member->name == call->name && member->kind == DECLARATION_FUNCTION &&
                add_defaults(checker, facet, member, call))
                return true;
    }
    return false;
}

static bool includes(const Ancestry *ancestry, const Declaration *interface) {
    ARRAY_EACH (i, ancestry->interfaces)
        if (ancestry->interfaces.items[i] == interface)
            return true;
    return false;
}

static void gather_interfaces(Checker *checker, Ancestry *ancestry, Scope *scope, const Syntax *bases, uint32_t depth) {
    Scope *outer = checker->at.scope;
    for (; bases && !ancestry->is_open; bases = bases->next) {
        checker->at.scope = scope;
        const Symbol *head = peek_symbol(checker, bases);
        const Declaration *declaration = head ? head->declaration : NULL;
        if (!declaration || declaration->kind != DECLARATION_INTERFACE || depth > LIMIT_SLANG_DEPTH / 8) {
            ancestry->is_open = true;
        } else if (!includes(ancestry, declaration)) {
            ARRAY_PUSH(checker->arena, ancestry->interfaces, declaration);
            gather_interfaces(checker, ancestry, head->owner, declaration->type, depth + 1);
        }
    }
    checker->at.scope = outer;
}

static bool may_lead_to(Checker *checker, Provider *extension, const Declaration *interface) {
    if (!extension->ancestry) {
        Ancestry *ancestry = NEW(checker->arena, Ancestry);
        gather_interfaces(checker, ancestry, extension->scope, extension->declaration->type, 0);
        extension->ancestry = ancestry;
    }
    return extension->ancestry->is_open || includes(extension->ancestry, interface);
}

const Type *conformance_by_extension(Checker *checker, const Type *type, const Declaration *interface,
                                     const Type *exact) {
    ARRAY_EACH (i, checker->slang->extensions) {
        Provider *extension = checker->slang->extensions.items[i];
        const Declaration *declaration = extension->declaration;
        if (!declaration->type || (declaration->is_generic && !may_lead_to(checker, extension, interface)))
            continue;
        Facet *facet = extension_facet(checker, type, extension);
        const Type *found = facet ? conformance_through(checker, facet, interface, exact) : NULL;
        if (found)
            return found;
    }
    return NULL;
}

void check_extensions(Checker *checker) {
    ARRAY_EACH (i, checker->slang->extensions) {
        Provider *extension = checker->slang->extensions.items[i];
        LIST_EACH (const Declaration, member, extension->declaration->members)
            if (member->kind == DECLARATION_VARIABLE && !(member->modifiers & MODIFIER(STATIC)))
                report_error(checker->context, member->location, "an extension cannot add a field");
        if (extension->declaration->is_generic || extension->scope->is_in_template ||
            target_of(checker, extension)->kind == TYPE_ERROR)
            continue;
        Facet *facet = extension_facet(checker, extension->target, extension);
        ARRAY_PUSH(checker->arena, checker->slang->written_facets, facet);
    }
}

void rehearse_extensions(Checker *checker) {
    ARRAY_EACH (i, checker->slang->extensions) {
        const Provider *extension = checker->slang->extensions.items[i];
        if (!extension->scope->is_in_template)
            rehearse(checker, extension->scope, extension->declaration);
    }
}
