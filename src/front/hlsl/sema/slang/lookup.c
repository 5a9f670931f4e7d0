/* Finding names in Slang, where a type's members come from several places and overloads from several scopes. */
#include "front/hlsl/sema/direct3d.h"
#include "front/hlsl/sema/slang/slang.h"

static bool is_within_type(const Scope *scope, const Type *type) {
    for (; scope; scope = scope->parent) {
        const Type *around = scope->kind == SCOPE_TYPE ? scope->symbol->type : NULL;
        if (around && (around == type ||
                       (around->symbol && type->symbol && around->symbol->declaration == type->symbol->declaration)))
            return true;
    }
    return false;
}

static bool is_public(const Symbol *symbol) {
    const Declaration *declaration = symbol->declaration;
    const Facet *facet = symbol->owner->facet;
    if (declaration->modifiers & MODIFIER(EXPORT))
        return true;
    if (declaration->modifiers & ACCESS_MODIFIERS)
        return declaration->modifiers & MODIFIER(PUBLIC);
    return symbol->kind == SYMBOL_NAMESPACE || declaration->kind == DECLARATION_ENUMERATOR ||
           symbol->owner->kind > SCOPE_TYPE ||
           (facet && (facet->interface || symbol->owner->module->language_version >= SLANG_2026));
}

bool is_accessible(const Checker *checker, const Symbol *symbol) {
    const Scope *owner = symbol->owner;
    if (!symbol->declaration || !owner || !owner->is_slang || !owner->module->has_access_control)
        return true;
    /* An instance reaches a member through an interface that its definition could see. */
    if (owner->kind == SCOPE_TYPE && checker->at.template_depth)
        return true;
    /* An interface of another module may name it as `This`. */
    if (symbol->kind == SYMBOL_TYPE && symbol->type && is_within_type(checker->at.scope, symbol->type))
        return true;
    if (symbol->declaration->modifiers & MODIFIER(PRIVATE) && owner->kind == SCOPE_TYPE)
        return is_within_type(checker->at.scope, owner->symbol->type);
    return owner->module == checker->at.scope->module || is_public(symbol);
}

bool require_access(Checker *checker, const Symbol *symbol, Location location) {
    if (is_accessible(checker, symbol))
        return true;
    report_error(checker->context, location, "'%s' is %s", symbol->name->text,
                 symbol->declaration->modifiers & MODIFIER(PRIVATE) ? "private to its type" : "internal to its module");
    report_note(checker->context, symbol->location, "it is declared here");
    return false;
}

/* With the sets that `using` has joined to it. Those may lead back to it. */
static void add_set(Checker *checker, Search *search, Symbol *first) {
    uint32_t start = search->sets.count;
    ARRAY_PUSH(checker->arena, search->sets, first);
    for (uint32_t i = start; i < search->sets.count; i++) {
        LIST_EACH (const Symbol, overload, search->sets.items[i]) {
            bool is_new = overload->kind == SYMBOL_ALIAS;
            for (uint32_t earlier = start; is_new && earlier < search->sets.count; earlier++)
                is_new = search->sets.items[earlier] != overload->target;
            if (is_new)
                ARRAY_PUSH(checker->arena, search->sets, overload->target);
        }
    }
}

bool offer_symbol(Checker *checker, Search *search, Symbol *symbol) {
    while (symbol && symbol->kind == SYMBOL_ALIAS && !symbol->next)
        symbol = symbol->target;
    if (!symbol)
        return false;
    if (!search->first)
        search->first = symbol;
    if (!search->wants_overloads || (!symbol_is_function(symbol) && symbol->kind != SYMBOL_ALIAS))
        return search->first == symbol;
    add_set(checker, search, symbol);
    return false;
}

/* What another module keeps to itself hides nothing. */
static Symbol *visible_in(Checker *checker, Scope *scope, Name *name) {
    Symbol *first = find_in(checker, scope, name);
    if (!first || scope->kind != SCOPE_NAMESPACE)
        return first;
    LIST_EACH (const Symbol, overload, first)
        if (is_accessible(checker, overload))
            return first;
    return NULL;
}

/* Adds those that the scope uses and the list lacks. */
static void add_used_scopes(Checker *checker, ScopeList *reached, const Scope *scope) {
    effort_spend(&checker->effort, reached->count + scope->used.count, NO_LOCATION);
    ARRAY_EACH (i, *reached)
        reached->items[i]->is_listed = true;
    ARRAY_EACH (i, scope->used) {
        if (!scope->used.items[i]->is_listed)
            ARRAY_PUSH(checker->arena, *reached, scope->used.items[i]);
        scope->used.items[i]->is_listed = true;
    }
    ARRAY_EACH (i, *reached)
        reached->items[i]->is_listed = false;
}

/* Each scope once, the nearest first: the parts of a namespace, one for each module, all use each other. */
static bool search_with_used(Checker *checker, Scope *scope, Search *search) {
    ScopeList reached = {0};
    for (uint32_t next = 1;; scope = reached.items[next++]) {
        effort_spend(&checker->effort, EFFORT_TO_SEARCH, NO_LOCATION);
        if (offer_symbol(checker, search, visible_in(checker, scope, search->name)))
            return true;
        if (scope->used.count && !reached.count)
            ARRAY_PUSH(checker->arena, reached, scope);
        if (scope->used.count)
            add_used_scopes(checker, &reached, scope);
        if (next >= reached.count)
            return false;
    }
}

bool search_type(Checker *checker, const Type *type, Search *search) {
    if (search->name == checker->slang->this_type)
        return offer_symbol(checker, search, own_facet(checker, type)->scope->symbol);
    if (type_is_object(type, BUILTIN_RESOURCE) && strcmp(search->name->text, "Handle") == 0)
        return offer_symbol(checker, search, standard_type_of(checker, "DescriptorHandle", &type, 1)->symbol);
    for (; type; type = type_base_class(type)) {
        if ((type->symbol && offer_symbol(checker, search, find_in(checker, type->symbol->scope, search->name))) ||
            search_providers(checker, type, search))
            return true;
        if (search->name == checker->slang->constructor)
            break;
    }
    return false;
}

bool search_scope(Checker *checker, Scope *scope, Search *search) {
    if (scope->kind == SCOPE_TYPE)
        return search_type(checker, scope->symbol->type, search);
    if (search_with_used(checker, scope, search))
        return true;
    if (scope->kind != SCOPE_NAMESPACE || scope->symbol || !scope->module)
        return false;
    const ScopeList imports = checker->slang->imports.items[scope->module->index];
    ARRAY_EACH (i, imports)
        if (search_with_used(checker, imports.items[i], search))
            return true;
    return false;
}

Search search_visible(Checker *checker, Name *name) {
    Search search = {.name = name, .wants_overloads = true};
    for (Scope *scope = checker->at.scope; scope && !search_scope(checker, scope, &search);)
        scope = scope->parent;
    return search;
}

Search search_members(Checker *checker, const Type *type, Name *name) {
    Search search = {.name = name, .wants_overloads = true};
    search_type(checker, type, &search);
    return search;
}

Symbol *find_slang_member(Checker *checker, Scope *scope, Name *name) {
    Search search = {.name = name};
    search_scope(checker, scope, &search);
    return search.first;
}

Symbol *find_type_member(Checker *checker, const Type *type, Name *name) {
    Search search = {.name = name};
    search_type(checker, type, &search);
    return search.first;
}

static const Syntax *qualified(Checker *checker, const Syntax *member, const Syntax *base) {
    Syntax *name = arena_copy(checker->arena, member, sizeof *member);
    name->kind = SYNTAX_NAME;
    name->base = (Syntax *)base;
    return name;
}

const Syntax *as_qualified_name(Checker *checker, const Syntax *syntax) {
    if (syntax->kind != SYNTAX_MEMBER || syntax->scope)
        return syntax;
    const Syntax *base = as_qualified_name(checker, syntax->base);
    if (base->kind != SYNTAX_NAME)
        return base->kind != SYNTAX_MEMBER && denotes_slang_type(checker, base) ? qualified(checker, syntax, base)
                                                                                : syntax;
    const Symbol *symbol = peek_symbol(checker, base);
    return symbol && (symbol_is_type(symbol) || symbol->kind == SYMBOL_NAMESPACE) ? qualified(checker, syntax, base)
                                                                                  : syntax;
}

Symbol *peek_symbol(Checker *checker, const Syntax *syntax) {
    syntax = as_qualified_name(checker, syntax->kind == SYNTAX_TYPE ? syntax->base : syntax);
    if (syntax->kind != SYNTAX_NAME)
        return NULL;
    if (!syntax->base)
        return find_visible(checker, syntax->name);
    Attempt attempt = begin_attempt(checker);
    Scope *scope = resolve_qualifier(checker, syntax->base);
    end_attempt(checker, &attempt);
    return scope ? find_member(checker, scope, syntax->name) : NULL;
}

/* A value can stand for its type, as in `container.Element`. */
Scope *resolve_slang_qualifier(Checker *checker, const Syntax *qualifier) {
    if (qualifier->kind == SYNTAX_STANDARD)
        return checker->slang->prelude;
    qualifier = as_qualified_name(checker, qualifier);
    Symbol *symbol = qualifier->kind == SYNTAX_NAME ? resolve_name(checker, qualifier, "namespace or type") : NULL;
    if (qualifier->kind == SYNTAX_NAME && (!symbol || symbol->kind == SYMBOL_NAMESPACE))
        return symbol ? symbol->scope : NULL;
    const Type *type = symbol && symbol_is_type(symbol) ? resolve_type_symbol(checker, symbol, qualifier).type
                                                        : take_boxed(check_term(checker, qualifier))->type;
    /* The static methods of Slang's HitObject are in the prelude, and call those of dx::HitObject. */
    if (type_is_object(type, BUILTIN_HIT_OBJECT) && qualifier->kind == SYNTAX_NAME && qualifier->base)
        return hit_object_scope(checker);
    return type->kind == TYPE_ERROR ? NULL : own_facet(checker, type)->scope;
}
