/* The derivatives and substitutes that the source supplies. A function names its own, as with [ForwardDerivative], or
 * is named by one, as with [ForwardDerivativeOf]. Either way the search starts from the primal, so that each instance
 * of a generic finds the matching instance. */
#include "front/hlsl/sema/rules.h"
#include "front/hlsl/sema/slang/autodiff.h"

static const struct {
    AttributeKind own, back;
    const char *what;
} kinds[CUSTOM_COUNT] = {
    [DIRECTION_FORWARD] = {ATTRIBUTE_FORWARD_DERIVATIVE, ATTRIBUTE_FORWARD_DERIVATIVE_OF, "forward derivative"},
    [DIRECTION_BACKWARD] = {ATTRIBUTE_BACKWARD_DERIVATIVE, ATTRIBUTE_BACKWARD_DERIVATIVE_OF, "backward derivative"},
    [CUSTOM_SUBSTITUTE] = {ATTRIBUTE_PRIMAL_SUBSTITUTE, ATTRIBUTE_PRIMAL_SUBSTITUTE_OF, "substitute"},
};

struct BackReference {
    const Declaration *declaration;
    const Syntax *primal;
    Scope *scope; /* NULL in an extension or a generic type, where the primal's own type supplies it. */
    uint32_t kind;
    bool is_used;
};

static bool is_function_name(const Syntax *syntax) {
    return syntax && !syntax->next && (syntax->kind == SYNTAX_NAME || syntax->kind == SYNTAX_MEMBER);
}

static void add_back_references(Checker *checker, Scope *scope, const Declaration *function) {
    LIST_EACH (const Syntax, attribute, function->attributes) {
        for (uint32_t kind = 0; kind < CUSTOM_COUNT; kind++) {
            if (strcmp(attribute->name->text, attribute_name(kinds[kind].back)) != 0)
                continue;
            BackReference reference = {function, attribute->arguments, scope, kind, false};
            if (is_function_name(attribute->arguments))
                ARRAY_PUSH(checker->arena, checker->slang->back_references,
                           arena_copy(checker->arena, &reference, sizeof reference));
            else
                report_error(checker->context, attribute->location, "'%s' takes a function's name",
                             attribute->name->text);
        }
    }
}

static void scan_declarations(Checker *checker, Scope *scope, const Declaration *first) {
    LIST_EACH (const Declaration, declaration, first) {
        DeclarationKind kind = declaration->kind;
        if (kind == DECLARATION_FUNCTION)
            add_back_references(checker, scope, declaration);
        if (kind != DECLARATION_NAMESPACE && kind != DECLARATION_STRUCT && kind != DECLARATION_INTERFACE &&
            kind != DECLARATION_EXTENSION)
            continue;
        bool is_fixed = scope && declaration->name && !declaration->is_generic &&
                        (kind == DECLARATION_NAMESPACE || kind == DECLARATION_STRUCT);
        const Symbol *symbol = is_fixed ? find_in(checker, scope, declaration->name) : NULL;
        bool has_scope = symbol && (symbol->kind == SYMBOL_NAMESPACE || symbol->kind == SYMBOL_TYPE);
        scan_declarations(checker, has_scope ? symbol->scope : NULL, declaration->members);
    }
}

void find_back_references(Checker *checker) {
    bool may_have_any = false;
    for (uint32_t kind = 0; kind < CUSTOM_COUNT; kind++) {
        const char *word = attribute_name(kinds[kind].back);
        may_have_any |= name_exists(&checker->context->names, word, strlen(word));
    }
    for (uint32_t i = 1; may_have_any && i < checker->slang->modules.count; i++) {
        Scope *scope = checker->slang->modules.items[i];
        scan_declarations(checker, scope, scope->module->declarations);
    }
}

/* Matching signatures. */

static Symbol *expected_signature(Checker *checker, Symbol *primal, uint32_t kind) {
    return kind == CUSTOM_SUBSTITUTE ? primal : derivative_of(checker, primal, (IrDirection)kind);
}

/* Whether the candidate's operands are the expected ones. Its `this` may be plain where a pair is expected. */
static bool has_signature(const Symbol *candidate, const Symbol *expected, const Symbol *primal, uint32_t kind) {
    const Function *function = candidate->function;
    uint32_t count = operand_count_of(function);
    if (count != operand_count_of(expected->function) || candidate->type != expected->type)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const Symbol *own = parameter_for_operand(function, i), *wanted = parameter_for_operand(expected->function, i);
        if (!own || !wanted)
            return false;
        if (own == function->self && primal->function->self && own->type == primal->function->receiver) {
            /* Only a backward derivative gives nothing back through a `this` that its primal changes. */
            bool must_change = parameter_is_output(primal->function->self) && kind != DIRECTION_BACKWARD;
            if (must_change && !parameter_is_output(own))
                return false;
        } else if (own->type != wanted->type || parameter_is_output(own) != parameter_is_output(wanted)) {
            return false;
        }
    }
    return true;
}

static Symbol *match_overload(Checker *checker, Symbol *overload, const Syntax *name, Symbol *primal, uint32_t kind) {
    const Symbol *expected = expected_signature(checker, primal, kind);
    uint32_t count = operand_count_of(expected->function);
    Expression **operands = NEW_ARRAY(checker->arena, Expression *, count);
    for (uint32_t i = 0; i < count; i++) {
        Symbol *operand = parameter_for_operand(expected->function, i);
        if (!operand)
            return NULL;
        operands[i] = variable_expression(checker, operand, primal->location);
    }
    /* A generic's arguments are written, or inferred, or else the primal's. It is a method or it is not. */
    for (uint32_t attempt = 0; attempt < 4; attempt++) {
        uint32_t first = attempt % 2 && primal->function->receiver;
        const Syntax *callee = attempt < 2 ? name : written_arguments(checker, primal);
        Call call = {overload->name, primal->location, callee, NULL, operands + first, count - first};
        Symbol *candidate = overload->kind == SYMBOL_INTRINSIC ? NULL : instance_for(checker, overload, &call);
        if (candidate && has_signature(candidate, expected, primal, kind))
            return candidate;
    }
    return NULL;
}

/* The first overload that fits. With `declaration`, only that one is tried. */
static Symbol *find_custom(Checker *checker, const Search *search, const Syntax *name, const Declaration *declaration,
                           Symbol *primal, uint32_t kind) {
    ARRAY_EACH (i, search->sets) {
        LIST_EACH (Symbol, overload, search->sets.items[i]) {
            Symbol *found = overload != primal && (!declaration || overload->declaration == declaration)
                                ? match_overload(checker, overload, name, primal, kind)
                                : NULL;
            if (found)
                return found;
        }
    }
    return NULL;
}

static void set_custom(Checker *checker, Symbol *primal, uint32_t kind, Symbol *custom, Location location) {
    Symbol **slot = &differentiation_of(checker, primal)->custom[kind];
    if (*slot && *slot != custom) {
        report_error(checker->context, location, "'%s' already has a %s", primal->name->text, kinds[kind].what);
        report_note(checker->context, (*slot)->location, "it is here");
        return;
    }
    *slot = custom;
    differentiation_of(checker, custom)->is_custom = true;
    want_function(checker, custom, location);
}

static void report_mismatch(Checker *checker, Location location, const Name *custom, Symbol *primal, uint32_t kind) {
    report_error(checker->context, location, "'%s' does not have the signature of a %s of '%s'", custom->text,
                 kinds[kind].what, primal->name->text);
    const Symbol *expected = expected_signature(checker, primal, kind);
    report_note(checker->context, primal->location, "that would be '%s %s'", name_of(checker, expected->type),
                signature_of(checker, expected));
}

static void link_attribute(Checker *checker, Symbol *primal, uint32_t kind, const Attribute *attribute) {
    if (!is_function_name(attribute->arguments)) {
        report_error(checker->context, attribute->location, "'%s' takes a function's name",
                     attribute_name(attribute->kind));
        return;
    }
    const Syntax *name = as_qualified_name(checker, attribute->arguments);
    Search search = name->kind == SYNTAX_NAME ? search_callee(checker, name) : (Search){0};
    Symbol *custom = find_custom(checker, &search, name, NULL, primal, kind);
    if (custom)
        set_custom(checker, primal, kind, custom, name->location);
    else if (search.sets.count)
        report_mismatch(checker, name->location, name->name, primal, kind);
    else
        report_error(checker->context, name->location, "there is no function named '%s'", name->name->text);
}

/* The functions that a back reference may mean. In a generic that may be unknown, and then `is_known` is cleared. */
static Search search_primals(Checker *checker, const BackReference *reference, Scope *scope, bool *is_known) {
    Attempt attempt = begin_attempt(checker);
    checker->at = (Environment){.scope = scope};
    const Syntax *name = as_qualified_name(checker, reference->primal);
    Search search = name->kind == SYNTAX_NAME ? search_callee(checker, name) : (Search){0};
    *is_known = end_attempt(checker, &attempt) && (search.first || !reference->declaration->is_generic);
    return search;
}

static bool names_primal(Checker *checker, const BackReference *reference, Scope *scope, const Symbol *primal) {
    bool is_known;
    Search search = search_primals(checker, reference, scope, &is_known);
    ARRAY_EACH (i, search.sets)
        LIST_EACH (const Symbol, overload, search.sets.items[i])
            if (overload->declaration == primal->declaration)
                return true;
    return !is_known;
}

static void link_back_reference(Checker *checker, Symbol *primal, BackReference *reference) {
    Scope *scope = reference->scope ? reference->scope : primal->owner;
    Search search = {.name = reference->declaration->name, .wants_overloads = true};
    if (!reference->scope && scope->kind != SCOPE_TYPE)
        return;
    search_scope(checker, scope, &search);
    Symbol *custom = find_custom(checker, &search, NULL, reference->declaration, primal, reference->kind);
    if (custom && names_primal(checker, reference, custom->function->context, primal)) {
        reference->is_used = true;
        set_custom(checker, primal, reference->kind, custom, reference->primal->location);
    }
}

static bool may_have_customs(const Checker *checker, const Symbol *function) {
    for (uint32_t kind = 0; kind < CUSTOM_COUNT; kind++)
        if (find_attribute(function->attributes, kinds[kind].own))
            return true;
    ARRAY_EACH (i, checker->slang->back_references)
        if (checker->slang->back_references.items[i]->primal->name == function->name)
            return true;
    return false;
}

bool link_customs(Checker *checker, Symbol *function) {
    if (!function->declaration || !may_have_customs(checker, function))
        return false;
    Differentiation *known = differentiation_of(checker, function);
    if (!known->is_linked) {
        known->is_linked = true;
        Attempt detour = begin_detour(checker, function->function->context, function->location);
        checker->at.template_depth = function->function->depth;
        for (uint32_t kind = 0; kind < CUSTOM_COUNT; kind++) {
            const Attribute *attribute = find_attribute(function->attributes, kinds[kind].own);
            if (attribute)
                link_attribute(checker, function, kind, attribute);
        }
        ARRAY_EACH (i, checker->slang->back_references)
            if (checker->slang->back_references.items[i]->primal->name == function->name)
                link_back_reference(checker, function, checker->slang->back_references.items[i]);
        end_detour(checker, &detour);
    }
    return known->custom[DIRECTION_FORWARD] || known->custom[DIRECTION_BACKWARD] || known->custom[CUSTOM_SUBSTITUTE];
}

/* One that fits no function is a mistake, unless it could be for a generic that has no instance. */
static void check_back_reference(Checker *checker, const BackReference *reference) {
    bool is_known;
    Search search = search_primals(checker, reference, reference->scope, &is_known);
    const Syntax *name = reference->primal;
    ARRAY_EACH (i, search.sets) {
        LIST_EACH (Symbol, overload, search.sets.items[i]) {
            if (overload->kind == SYMBOL_FUNCTION)
                link_customs(checker, overload);
            is_known &= overload->kind != SYMBOL_FUNCTION_TEMPLATE ||
                        overload->owner->module == checker->slang->prelude->module;
        }
    }
    if (!is_known || reference->is_used)
        return;
    if (!search.sets.count)
        report_error(checker->context, name->location, "there is no function named '%s'", name->name->text);
    else if (search.first->kind != SYMBOL_FUNCTION && !reference->declaration->is_generic)
        report_error(checker->context, name->location, "'%s' is built in, so it cannot be given a %s", name->name->text,
                     kinds[reference->kind].what);
    else if (!reference->declaration->is_generic)
        report_mismatch(checker, name->location, reference->declaration->name, search.first, reference->kind);
}

void check_back_references(Checker *checker) {
    ARRAY_EACH (i, checker->slang->back_references) {
        const BackReference *reference = checker->slang->back_references.items[i];
        if (reference->scope && !reference->is_used && !checker->context->error_count)
            check_back_reference(checker, reference);
    }
}
