/* Slang's types, properties and generics, as declarations. */
#include "front/hlsl/sema/slang/slang.h"

/* The prelude's tuple has a field `_` for its pack, which stands for the fields `_0`, `_1` and so on. */
static void check_slang_field(Checker *checker, Type *record, const Declaration *declaration) {
    ExpressionList types = {0};
    if (declaration->name != intern(checker, "_") || !expand_pack(checker, declaration->type, &types)) {
        check_field(checker, record, declaration);
        return;
    }
    ARRAY_EACH (i, types) {
        Declaration *element = arena_copy(checker->arena, declaration, sizeof *declaration);
        element->name = intern(checker, format_string(checker->arena, "_%u", i));
        element->type = known_syntax(checker, types.items[i]);
        check_field(checker, record, element);
    }
}

static void define_fields(Checker *checker, Type *record, Facet *facet) {
    /* Only the first base can be a struct. The others may name this one, so they wait. */
    const Syntax *first = facet->declaration->type;
    const Symbol *head = first ? peek_symbol(checker, first) : NULL;
    if (head && head->declaration && head->declaration->kind != DECLARATION_INTERFACE &&
        !type_is_interface(resolve_type(checker, first).type))
        inherit(checker, record, first);
    LIST_EACH (const Declaration, member, facet->declaration->members)
        if (member->kind == DECLARATION_VARIABLE && !(member->modifiers & MODIFIER(STATIC)))
            check_slang_field(checker, record, member);
    record->is_complete = true;
}

/* What it can see of the function around it is gone once that block ends. */
static void check_local_type(Checker *checker, Facet *facet) {
    uint32_t first = checker->wanted.count;
    check_all_members(checker, facet);
    for (uint32_t i = first; i < checker->wanted.count; i++)
        if (checker->wanted.items[i]->owner == facet->scope)
            check_body(checker, checker->wanted.items[i]);
}

void define_slang_type(Checker *checker, Symbol *symbol, const Declaration *declaration) {
    Environment outer = checker->at;
    symbol->declaration = declaration;
    symbol->type = symbol->record = type_declare(checker->types, TYPE_STRUCT, symbol);
    ARRAY_PUSH(checker->arena, checker->slang->records, symbol->type);
    Facet *facet = new_facet(checker, outer.scope, symbol, declaration);
    symbol->scope = facet->scope;
    if (declaration->kind == DECLARATION_INTERFACE)
        make_existential(checker, symbol->record);
    /* Their arguments may lead back to the type. */
    symbol->attributes = check_attributes(checker, declaration->attributes, ON_TYPE, NULL);
    checker->at = (Environment){.scope = facet->scope, .template_depth = outer.template_depth};
    if (declaration->kind != DECLARATION_INTERFACE)
        define_fields(checker, symbol->record, facet);
    if (!outer.scope->is_in_template)
        ARRAY_PUSH(checker->arena, checker->slang->written_facets, facet);
    else if (declaration->kind != DECLARATION_INTERFACE)
        check_member_assertions(checker, facet);
    if (outer.scope->kind == SCOPE_FUNCTION)
        check_local_type(checker, facet);
    checker->at = outer;
}

/* Seen through an interface-typed value, it is itself such a type: whatever meets its constraints. */
static void declare_associated_type(Checker *checker, const Declaration *declaration) {
    const Facet *facet = checker->at.scope->facet;
    Symbol *symbol = symbol_for(checker, SYMBOL_TYPE, declaration);
    if (!facet || !facet->interface) {
        report_error(checker->context, declaration->location, "only an interface can have an associated type");
        return;
    }
    const Type *self = facet->scope->symbol->type;
    const char *name = format_string(checker->arena, "%s.%s", name_of(checker, self), declaration->name->text);
    symbol->type = structural_interface(checker, name, (TypeList){0});
    declare_symbol(checker, symbol);
    TypeList *bases = &own_facet(checker, symbol->type)->bases;
    LIST_EACH (const Syntax, constraint, declaration->type) {
        const Type *base = resolve_type(checker, constraint).type;
        ARRAY_PUSH(checker->arena, *bases, base);
    }
}

static void declare_property(Checker *checker, const Declaration *declaration) {
    Symbol *property = symbol_for(checker, SYMBOL_PROPERTY, declaration);
    property->modifiers = declaration->modifiers;
    declare_symbol(checker, property);
}

/* An `extern` declaration is only a default: what some module exports under that name takes its place. */
static bool link_to_export(Checker *checker, const Declaration *declaration) {
    Scope *scope = map_get(&checker->slang->exports, (uintptr_t)declaration->name);
    if (!scope || checker->at.scope->kind != SCOPE_NAMESPACE || declaration->modifiers & MODIFIER(EXPORT))
        return false;
    if (scope == checker->at.scope || find_declared(checker, checker->at.scope, declaration->name))
        return true;
    Symbol *alias = symbol_for(checker, SYMBOL_ALIAS, declaration);
    alias->target = find_declared(checker, scope, declaration->name);
    if (alias->target)
        declare_symbol(checker, alias);
    return alias->target != NULL;
}

static void declare_generic(Checker *checker, const Declaration *declaration) {
    if (declaration->kind == DECLARATION_FUNCTION)
        add_overload(checker, checker->at.scope, symbol_for(checker, SYMBOL_FUNCTION_TEMPLATE, declaration));
    else if (declaration->kind == DECLARATION_STRUCT || declaration->kind == DECLARATION_INTERFACE ||
             declaration->kind == DECLARATION_TYPEDEF)
        declare_symbol(checker, symbol_for(checker, SYMBOL_TYPE_TEMPLATE, declaration));
    else
        report_error(checker->context, declaration->location, "only functions and types can be generic");
}

static void declare_type(Checker *checker, const Declaration *declaration) {
    if (!declaration->is_definition && declaration->modifiers & MODIFIER(EXTERN))
        report_error(checker->context, declaration->location, "no module exports the type '%s'",
                     declaration->name->text);
    if (!declaration->is_definition)
        return;
    Symbol *symbol = symbol_for(checker, SYMBOL_TYPE, declaration);
    declare_symbol(checker, symbol);
    define_slang_type(checker, symbol, declaration);
}

static void use_name(Checker *checker, const Declaration *declaration) {
    Declaration *line = arena_copy(checker->arena, declaration, sizeof *declaration);
    const Symbol *target = peek_symbol(checker, declaration->value);
    if (target && target->kind == SYMBOL_NAMESPACE)
        line->kind = DECLARATION_USING_NAMESPACE;
    check_using(checker, line);
}

bool check_slang_declaration(Checker *checker, const Declaration *declaration) {
    if (declaration->modifiers & MODIFIER(EXTERN) && link_to_export(checker, declaration))
        return true;
    if (declaration->kind == DECLARATION_EXTENSION || declaration->kind == DECLARATION_IMPORT)
        report_error(checker->context, declaration->location, "this can stand only in a module or a namespace");
    else if (declaration->is_generic)
        declare_generic(checker, declaration);
    else if (declaration->is_template)
        return false;
    else if (declaration->kind == DECLARATION_STRUCT || declaration->kind == DECLARATION_INTERFACE)
        declare_type(checker, declaration);
    else if (declaration->kind == DECLARATION_ASSOCIATED_TYPE)
        declare_associated_type(checker, declaration);
    else if (declaration->kind == DECLARATION_PROPERTY)
        declare_property(checker, declaration);
    else if (declaration->kind == DECLARATION_USING)
        use_name(checker, declaration);
    else
        return false;
    return true;
}
