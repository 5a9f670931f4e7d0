/* Declaring names and finding them. */
#include "front/hlsl/sema/checker.h"
#include "front/hlsl/sema/direct3d.h"
#include "front/hlsl/sema/slang/slang.h"

Scope *new_scope(Checker *checker, ScopeKind kind, Scope *parent, Symbol *symbol) {
    Scope *scope = NEW(checker->arena, Scope);
    *scope = (Scope){.kind = kind, .parent = parent, .symbol = symbol};
    if (parent) {
        scope->is_slang = parent->is_slang;
        scope->module = parent->module;
    }
    scope->is_in_template = kind == SCOPE_ARGUMENTS || (parent && parent->is_in_template && kind != SCOPE_FUNCTION);
    return scope;
}

Symbol *new_symbol(Checker *checker, SymbolKind kind, Name *name, Location location) {
    Symbol *symbol = NEW(checker->arena, Symbol);
    symbol->kind = (uint8_t)kind;
    symbol->name = name;
    symbol->location = location;
    symbol->id = checker->program->symbol_count++;
    return symbol;
}

Symbol *symbol_for(Checker *checker, SymbolKind kind, const Declaration *declaration) {
    Symbol *symbol = new_symbol(checker, kind, declaration->name, declaration->location);
    symbol->declaration = declaration;
    symbol->order = declaration->order;
    return symbol;
}

bool is_in_prelude(const Symbol *symbol) {
    return symbol->owner && symbol->owner->module && !symbol->owner->module->index;
}

typedef struct MemberKey {
    const Scope *scope;
    const Name *name;
} MemberKey;

static uint64_t hash_member(MemberKey key) {
    return hash_pointer(hash_pointer(0, key.scope), key.name);
}

static bool is_member(const void *item, const void *wanted) {
    const Symbol *symbol = item;
    const MemberKey *key = wanted;
    return symbol->owner == key->scope && symbol->name == key->name;
}

/* Most names are declared once, and need no search. */
static void add_member(Checker *checker, Symbol *symbol) {
    Name *name = symbol->name;
    if (!name->member) {
        name->member = symbol;
        return;
    }
    name->member->has_namesakes = true;
    set_add(checker->arena, &checker->members, hash_member((MemberKey){symbol->owner, name}), symbol);
}

static Symbol *find_namesake(const Checker *checker, MemberKey key) {
    return set_find(&checker->members, hash_member(key), is_member, &key);
}

void add_symbol(Checker *checker, Scope *scope, Symbol *symbol) {
    symbol->owner = scope;
    if (!symbol->name)
        return;
    if (scope->kind != SCOPE_FUNCTION) {
        add_member(checker, symbol);
        return;
    }
    symbol->next = symbol->name->symbol;
    symbol->name->symbol = symbol;
    symbol->local_index = checker->locals.count;
    ARRAY_PUSH(checker->arena, checker->locals, symbol);
}

Symbol *find_in(Checker *checker, Scope *scope, Name *name) {
    if (scope->kind == SCOPE_FUNCTION) {
        Symbol *local = name->symbol;
        while (local && local->owner != scope)
            local = local->next;
        return local;
    }
    if (scope->is_slang && scope->kind != SCOPE_ARGUMENTS)
        check_waiting(checker, scope, name);
    Symbol *symbol = name->member;
    if (symbol && symbol->owner != scope)
        symbol = symbol->has_namesakes ? find_namesake(checker, (MemberKey){scope, name}) : NULL;
    if (!symbol && scope->kind == SCOPE_BUILTIN)
        symbol = declare_builtin(checker, scope, name);
    return symbol && symbol->kind != SYMBOL_NONE ? symbol : NULL;
}

Symbol *find_declared(Checker *checker, Scope *scope, Name *name) {
    Symbol *symbol = find_in(checker, scope, name);
    return symbol && scope->kind == SCOPE_FUNCTION && symbol->local_index < checker->at.block_start ? NULL : symbol;
}

void report_redefinition(Checker *checker, Location location, const Symbol *earlier) {
    report_error(checker->context, location, "redefinition of '%s'", earlier->name->text);
    report_note(checker->context, earlier->location, "the earlier declaration is here");
}

void declare_symbol(Checker *checker, Symbol *symbol) {
    Scope *scope = checker->at.scope;
    Symbol *earlier = symbol->name ? find_declared(checker, scope, symbol->name) : NULL;
    symbol->owner = scope;
    if (!earlier) {
        add_symbol(checker, scope, symbol);
    } else if (earlier->kind == SYMBOL_TYPE && symbol->kind == SYMBOL_TYPE && symbol->type &&
               earlier->type == symbol->type) {
        return;
    } else if (scope->kind == SCOPE_FUNCTION && earlier->is_leaked) {
        add_symbol(checker, scope, symbol);
    } else if (earlier->kind == SYMBOL_TYPE && earlier->type->symbol == earlier && !symbol_is_type(symbol)) {
        /* As in C++, a variable may hide a struct of its own scope, which `struct S` then still finds. */
        earlier->owner = new_scope(checker, SCOPE_NAMESPACE, scope, NULL);
        add_symbol(checker, scope, symbol);
        symbol->hidden_type = earlier;
    } else {
        report_redefinition(checker, symbol->location, earlier);
    }
}

Symbol *find_member(Checker *checker, Scope *scope, Name *name) {
    if (scope->is_slang)
        return find_slang_member(checker, scope, name);
    Symbol *symbol = find_in(checker, scope, name);
    if (symbol)
        return symbol->kind == SYMBOL_ALIAS && (scope->kind == SCOPE_FUNCTION || !symbol->next) ? symbol->target
                                                                                                : symbol;
    if (scope->is_being_searched)
        return NULL;
    scope->is_being_searched = true;
    for (uint32_t i = 0; i < scope->used.count && !symbol; i++) {
        effort_spend(&checker->effort, EFFORT_TO_SEARCH, NO_LOCATION);
        symbol = find_member(checker, scope->used.items[i], name);
    }
    scope->is_being_searched = false;
    return symbol;
}

/* A local of this function, or a name that only the outermost scopes declare, needs no search. Otherwise NULL. */
static inline Symbol *find_obvious(const Checker *checker, const Name *name) {
    Symbol *symbol = name->symbol ? name->symbol : name->member;
    if (!symbol || symbol->kind == SYMBOL_ALIAS || symbol->kind == SYMBOL_NONE)
        return NULL;
    if (name->symbol)
        return symbol->owner == checker->at.scope ? symbol : NULL;
    bool is_outermost = symbol->owner == checker->builtin_scope || symbol->owner == checker->global_scope;
    /* In Slang a nearer declaration may still be waiting. */
    return is_outermost && !symbol->has_namesakes && !checker->slang ? symbol : NULL;
}

uint32_t current_horizon(const Checker *checker) {
    const Scope *scope = checker->at.scope;
    while (scope && !scope->horizon)
        scope = scope->parent;
    return scope ? scope->horizon : 0;
}

/* A name in a template means what it did there. What a namespace gained since, and what a base that depends on the
 * arguments has, is found only if nothing else is. */
static NEVER_INLINE Symbol *search_scopes(Checker *checker, Name *name) {
    Symbol *later = NULL;
    uint32_t horizon = 0;
    for (Scope *scope = checker->at.scope; scope; scope = scope->parent) {
        Symbol *symbol = find_member(checker, scope, name);
        horizon = horizon ? horizon : scope->horizon;
        if (!symbol)
            continue;
        bool is_later = scope->kind == SCOPE_NAMESPACE ? horizon && symbol->order > horizon
                                                       : scope->has_dependent_base && !find_in(checker, scope, name);
        if (!is_later)
            return symbol;
        later = later ? later : symbol;
    }
    return later;
}

Symbol *find_visible(Checker *checker, Name *name) {
    Symbol *symbol = find_obvious(checker, name);
    return symbol ? symbol : search_scopes(checker, name);
}

Scope *resolve_qualifier(Checker *checker, const Syntax *qualifier) {
    if (qualifier->kind == SYNTAX_GLOBAL)
        return checker->global_scope;
    if (is_slang(checker))
        return resolve_slang_qualifier(checker, qualifier);
    Symbol *symbol = resolve_name(checker, qualifier, "namespace or type");
    if (!symbol)
        return NULL;
    if (symbol->kind != SYMBOL_NAMESPACE)
        symbol = type_behind(checker, symbol, qualifier);
    if (symbol->kind == SYMBOL_NAMESPACE)
        return symbol->scope;
    const Type *type = resolve_type_symbol(checker, symbol, qualifier).type;
    if (type_is_object(type, BUILTIN_HIT_OBJECT))
        return hit_object_scope(checker);
    if (type->symbol)
        return type->symbol->scope;
    if (type->kind != TYPE_ERROR)
        report_error(checker->context, qualifier->location, "'%s' has no members to name with '::'",
                     name_of(checker, type));
    return NULL;
}

Scope *resolve_owner(Checker *checker, const Syntax *qualifier) {
    Scope *owner = resolve_qualifier(checker, qualifier);
    for (const Scope *scope = owner; scope; scope = scope->parent)
        if (scope->kind == SCOPE_NAMESPACE)
            return owner;
    if (owner)
        report_error(checker->context, qualifier->location, "'%s' is built in, so nothing can be declared in it",
                     owner->symbol->name->text);
    return NULL;
}

static NEVER_INLINE Symbol *search_for_name(Checker *checker, const Syntax *name, const char *what) {
    Scope *scope = name->base ? resolve_qualifier(checker, name->base) : NULL;
    if (name->base && !scope)
        return NULL;
    Symbol *symbol = scope ? find_member(checker, scope, name->name) : find_visible(checker, name->name);
    if (!symbol && scope == checker->global_scope)
        symbol = find_member(checker, checker->builtin_scope, name->name);
    if (!symbol && scope && scope->symbol)
        report_error(checker->context, name->location, "'%s' has no member named '%s'", scope->symbol->name->text,
                     name->name->text);
    else if (!symbol)
        report_error(checker->context, name->location, "use of undeclared %s '%s'", what, name->name->text);
    if (!symbol)
        suggest_name(checker, scope, name->name, name->location);
    return symbol;
}

Symbol *resolve_name(Checker *checker, const Syntax *name, const char *what) {
    Symbol *symbol = name->base ? NULL : find_obvious(checker, name->name);
    return symbol ? symbol : search_for_name(checker, name, what);
}

uint32_t enter_block(Checker *checker) {
    uint32_t outer_start = checker->at.block_start;
    checker->at.block_start = checker->locals.count;
    return outer_start;
}

void leave_block(Checker *checker, uint32_t outer_start) {
    while (checker->locals.count > checker->at.block_start) {
        Symbol *local = ARRAY_POP(checker->locals);
        local->name->symbol = local->next;
    }
    checker->at.block_start = outer_start;
}

void note_use(Checker *checker, Symbol *symbol) {
    Symbol *user = checker->at.user;
    if (!user || symbol->last_user == user)
        return;
    symbol->last_user = user;
    ARRAY_PUSH(checker->arena, user->uses, symbol);
}

void note_effect(Checker *checker) {
    if (checker->at.user)
        checker->at.user->has_effects = true;
}

SymbolList symbols_used_by(Arena *arena, Symbol *user) {
    SymbolList found = {0};
    Map seen = {0};
    ARRAY_PUSH(arena, found, user);
    map_put(arena, &seen, (uintptr_t)user, user);
    ARRAY_EACH (i, found) {
        const SymbolList *uses = &found.items[i]->uses;
        ARRAY_EACH (j, *uses) {
            if (!map_get(&seen, (uintptr_t)uses->items[j])) {
                map_put(arena, &seen, (uintptr_t)uses->items[j], user);
                ARRAY_PUSH(arena, found, uses->items[j]);
            }
        }
    }
    return found;
}
