/* Whether a type conforms to an interface, and whether it has what it promised. */
#include "front/hlsl/sema/slang/slang.h"

static bool is_wanted(const Type *type, const Declaration *interface, const Type *exact) {
    return exact ? type == exact : type->symbol && type->symbol->declaration == interface;
}

const Type *conformance_through(Checker *checker, Facet *facet, const Declaration *interface, const Type *exact) {
    effort_spend(&checker->effort, EFFORT_TO_SEARCH, NO_LOCATION);
    const Type *self = facet->scope->symbol->type, *found = NULL;
    const TypeList *bases = facet_bases(checker, facet);
    /* An interface may inherit from itself by mistake. */
    if (facet->scope->is_being_searched)
        return NULL;
    for (uint32_t i = 0; i < bases->count && !found; i++) {
        const Type *base = bases->items[i];
        if (is_wanted(base, interface, exact))
            return base;
        Facet *inner = type_is_interface(base) ? interface_facet(checker, self, base) : NULL;
        if (inner)
            facet_bases(checker, inner);
        facet->scope->is_being_searched = true;
        found = inner ? conformance_through(checker, inner, interface, exact)
                      : find_conformance(checker, base, interface, exact);
        facet->scope->is_being_searched = false;
    }
    return found;
}

const Type *find_conformance(Checker *checker, const Type *type, const Declaration *interface, const Type *exact) {
    if (type->kind == TYPE_ERROR)
        return NULL;
    if (is_wanted(type, interface, exact))
        return type;
    const Type *found = conformance_through(checker, own_facet(checker, type), interface, exact);
    return found ? found : conformance_by_extension(checker, type, interface, exact);
}

bool conforms(Checker *checker, const Type *type, const Type *interface) {
    if (type == interface || type->kind == TYPE_ERROR || interface->kind == TYPE_ERROR)
        return true;
    if (!type_is_interface(interface))
        return type_derives_from(type, interface);
    const Facet *facet = own_facet(checker, interface);
    if (!facet->is_structural)
        return find_conformance(checker, type, facet->declaration, interface) != NULL;
    ARRAY_EACH (i, facet->bases)
        if (!conforms(checker, type, facet->bases.items[i]))
            return false;
    return type->kind >= TYPE_SCALAR;
}

const Type *structural_interface(Checker *checker, const char *name, TypeList bases) {
    Symbol *symbol = new_symbol(checker, SYMBOL_TYPE, intern(checker, name), NO_LOCATION);
    Facet *facet = new_facet(checker, checker->slang->prelude, symbol, NULL);
    symbol->type = symbol->record = type_declare(checker->types, TYPE_STRUCT, symbol);
    symbol->owner = checker->slang->prelude;
    symbol->scope = facet->scope;
    facet->bases = bases;
    facet->knows_bases = facet->is_structural = true;
    make_existential(checker, symbol->record);
    return symbol->type;
}

const Type *conjunction_of(Checker *checker, const Syntax *syntax) {
    const Type *left = resolve_type(checker, syntax->left).type, *right = resolve_type(checker, syntax->right).type;
    if (left->kind == TYPE_ERROR || right->kind == TYPE_ERROR)
        return error_type(checker);
    if (!type_is_interface(left) || !type_is_interface(right))
        return FAIL(checker, syntax->location, "only interfaces can be joined with '&'")->type;
    const Type *conjunction = map_get(&checker->slang->conjunctions, pair_key(left->id, right->id));
    if (conjunction)
        return conjunction;
    TypeList bases = {0};
    ARRAY_PUSH(checker->arena, bases, left);
    ARRAY_PUSH(checker->arena, bases, right);
    conjunction = structural_interface(
        checker, format_string(checker->arena, "%s & %s", name_of(checker, left), name_of(checker, right)), bases);
    map_put(checker->arena, &checker->slang->conjunctions, pair_key(left->id, right->id), (void *)conjunction);
    return conjunction;
}

/* Whether a call with the requirement's own parameters would find something, and could use its result. */
static bool has_method(Checker *checker, const Facet *facet, const Declaration *requirement) {
    const Type *self = facet->scope->symbol->type;
    Search search = search_members(checker, self, requirement->name);
    if (requirement->is_accessor || requirement->name == checker->slang->constructor)
        return true;
    if (requirement->is_generic || !search.sets.count)
        return search.first || (self->kind == TYPE_OBJECT && find_method(checker, self, requirement->name));
    Attempt attempt = begin_attempt(checker);
    checker->at = (Environment){.scope = facet->scope, .template_depth = 1};
    const Symbol *wanted = new_function(checker, requirement, facet->scope);
    Call call = {requirement->name, requirement->location, NULL, NULL, NULL, written_parameter_count(wanted)};
    call.arguments = NEW_ARRAY(checker->arena, Expression *, call.count);
    for (uint32_t i = 0; i < call.count; i++)
        call.arguments[i] = variable_expression(checker, wanted->function->parameters.items[i], call.location);
    const Symbol *found = choose_candidate(checker, &search, &call).function;
    /* Each instance of a generic interface may have its own associated type, and a name finds only one of them. */
    bool fits =
        found && (wanted->type->kind == TYPE_VOID || facet->interface->symbol->instance ||
                  score_coercion(checker, zero_of(checker, found->type, call.location), wanted->type) != NO_MATCH);
    return !end_attempt(checker, &attempt) || fits;
}

static bool is_met(Checker *checker, const Facet *facet, const Declaration *requirement) {
    if (requirement->kind == DECLARATION_FUNCTION)
        return has_method(checker, facet, requirement);
    const Symbol *member = find_type_member(checker, facet->scope->symbol->type, requirement->name);
    if (requirement->kind != DECLARATION_ASSOCIATED_TYPE || !member || member->kind != SYMBOL_TYPE)
        return member != NULL;
    Attempt detour = begin_detour(checker, facet->scope, requirement->location);
    bool is_fit = true;
    LIST_EACH (const Syntax, constraint, requirement->type)
        is_fit = is_fit && conforms(checker, member->type, resolve_type(checker, constraint).type);
    end_detour(checker, &detour);
    return is_fit;
}

static void check_interface(Checker *checker, const Type *self, const Type *interface, Location location) {
    effort_spend(&checker->effort, EFFORT_TO_SEARCH, location);
    Facet *facet = interface_facet(checker, self, interface);
    if (facet->has_checked_requirements)
        return;
    facet->has_checked_requirements = true;
    LIST_EACH (const Declaration, requirement, facet->declaration ? facet->declaration->members : NULL) {
        if (!requirement->name || is_met(checker, facet, requirement))
            continue;
        report_error(checker->context, location, "'%s' does not meet the requirement '%s' of '%s'",
                     name_of(checker, self), requirement->name->text, name_of(checker, interface));
        report_note(checker->context, requirement->location, "the requirement is declared here");
    }
    const TypeList *bases = facet_bases(checker, facet);
    ARRAY_EACH (i, *bases)
        if (type_is_interface(bases->items[i]))
            check_interface(checker, self, bases->items[i], location);
}

void check_requirements(Checker *checker, Facet *facet) {
    const Type *self = facet->scope->symbol->type;
    const TypeList *bases = facet_bases(checker, facet);
    ARRAY_EACH (i, *bases) {
        const Type *base = bases->items[i];
        if (!type_is_interface(base) && base != type_base_class(self))
            report_error(checker->context, facet->declaration->location,
                         "'%s' is not an interface, and only a struct's first base can be a struct",
                         name_of(checker, base));
        else if (type_is_interface(base) && !type_is_interface(self))
            check_interface(checker, self, base, facet->declaration->location);
    }
}
