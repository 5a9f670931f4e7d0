/* Which types are differentiable, and the `Differential` of a struct that states none. */
#include "front/hlsl/sema/slang/autodiff.h"

static bool conforms_to_standard(Checker *checker, const Type *type, const char *name) {
    const Symbol *interface = find_in(checker, checker->slang->prelude, intern(checker, name));
    return interface && type->kind >= TYPE_SCALAR && conforms(checker, type, interface->type);
}

bool is_reference_like(Checker *checker, const Type *type) {
    return conforms_to_standard(checker, type, "IDifferentiablePtrType");
}

const Type *differential_of(Checker *checker, const Type *type) {
    if (type_is_numeric(type))
        return component_is_float(type->component) ? type : NULL;
    if (!conforms_to_standard(checker, type, "IDifferentiable") && !is_reference_like(checker, type))
        return NULL;
    const Symbol *member = find_type_member(checker, type, intern(checker, "Differential"));
    const Type *differential = member && member->kind == SYMBOL_TYPE ? member->type : NULL;
    if (!differential || differential->kind == TYPE_ERROR)
        return NULL;
    Calculus *calculus = calculus_of(checker);
    const Type *record = type_without_arrays(type);
    if (record != type) {
        differential_of(checker, record);
    } else if (!map_get(&calculus->by_type, type->id)) {
        Differential *known = NEW(checker->arena, Differential);
        *known = (Differential){type, differential, .is_reference = is_reference_like(checker, type)};
        map_put(checker->arena, &calculus->by_type, type->id, known);
        ARRAY_PUSH(checker->arena, calculus->differentials, known);
    }
    return differential;
}

/* What generics promise. An instance has the signature that its definition would have, whatever its arguments are. */

typedef struct Generics {
    Array(const Declaration *) declarations;
} Generics;

static bool is_path(const Syntax *syntax) {
    return (syntax->kind == SYNTAX_NAME || syntax->kind == SYNTAX_MEMBER) && !syntax->has_arguments;
}

static bool are_same_path(const Syntax *left, const Syntax *right) {
    for (; left && right && is_path(left) && is_path(right) && left->name == right->name; right = right->base)
        left = left->base;
    return !left && !right;
}

static bool is_generic_parameter(const Generics *generics, const Name *name) {
    ARRAY_EACH (i, generics->declarations)
        LIST_EACH (const Declaration, parameter, generics->declarations.items[i]->template_parameters)
            if (parameter->name == name)
                return true;
    return false;
}

/* Adds the interfaces that the type is known to conform to. Returns false if it is known outright. */
static bool find_bounds(Checker *checker, const Generics *generics, const Syntax *type, TypeList *bounds) {
    TypeList outer = {0};
    if (!is_path(type) ||
        !(type->base ? find_bounds(checker, generics, type->base, &outer) : is_generic_parameter(generics, type->name)))
        return false;
    ARRAY_EACH (i, outer) {
        const Symbol *member = find_type_member(checker, outer.items[i], type->name);
        if (member && member->kind == SYMBOL_TYPE)
            ARRAY_PUSH(checker->arena, *bounds, member->type);
    }
    ARRAY_EACH (i, generics->declarations) {
        LIST_EACH (const Syntax, constraint, generics->declarations.items[i]->constraints) {
            if (constraint->operation == TOKEN_EQUAL &&
                (are_same_path(constraint->left, type) || are_same_path(constraint->right, type)))
                return false;
            if (constraint->operation != TOKEN_COLON || !are_same_path(constraint->left, type))
                continue;
            const Type *bound = resolve_type(checker, constraint->right).type;
            ARRAY_PUSH(checker->arena, *bounds, bound);
        }
    }
    return true;
}

/* The type that decides whether an array, a vector or a pack is differentiable. */
static const Syntax *innermost_element(const Syntax *type) {
    for (;;) {
        bool is_wrapped = type->kind == SYNTAX_TYPE || type->kind == SYNTAX_ARRAY || type->kind == SYNTAX_SUBSCRIPT ||
                          type->kind == SYNTAX_EXPAND || type->kind == SYNTAX_EACH;
        const char *name = type->kind == SYNTAX_NAME && type->arguments ? type->name->text : "";
        if (!is_wrapped && strcmp(name, "vector") != 0 && strcmp(name, "matrix") != 0 && strcmp(name, "Array") != 0)
            return type;
        type = is_wrapped ? type->left : type->arguments;
    }
}

bool is_promised_differentiable(Checker *checker, const Symbol *user, const Syntax *type) {
    Scope *context = user->kind == SYMBOL_FUNCTION ? user->function->context : user->owner;
    if (!type || !context->is_in_template || context->module == checker->slang->prelude->module)
        return true;
    Generics generics = {{0}};
    if (user->kind == SYMBOL_FUNCTION && user->declaration)
        ARRAY_PUSH(checker->arena, generics.declarations, user->declaration);
    for (const Scope *scope = context; scope; scope = scope->parent)
        if (scope->facet && scope->facet->declaration)
            ARRAY_PUSH(checker->arena, generics.declarations, scope->facet->declaration);
    TypeList bounds = {0};
    Attempt attempt = begin_attempt(checker);
    checker->at = (Environment){.scope = context, .template_depth = checker->at.template_depth + 1};
    bool is_promised = !find_bounds(checker, &generics, innermost_element(type), &bounds);
    ARRAY_EACH (i, bounds)
        is_promised |= differential_of(checker, bounds.items[i]) != NULL;
    return !end_attempt(checker, &attempt) || is_promised;
}

/* Structs. */

static const Type *differential_of_field(Checker *checker, const Symbol *field, bool is_reference) {
    if (field->modifiers & MODIFIER(NO_DIFF) || is_reference_like(checker, field->type) != is_reference)
        return NULL;
    const Type *differential = differential_of(checker, field->type);
    return differential && (!field->declaration || is_promised_differentiable(checker, field, field->declaration->type))
               ? differential
               : NULL;
}

static Type *declare_differential(Checker *checker, const Type *primal) {
    const char *name = format_string(checker->arena, "%s.Differential", name_of(checker, primal));
    Symbol *symbol = new_symbol(checker, SYMBOL_TYPE, intern(checker, name), primal->symbol->location);
    Facet *facet = new_facet(checker, checker->slang->prelude, symbol, NULL);
    symbol->type = symbol->record = type_declare(checker->types, TYPE_STRUCT, symbol);
    symbol->owner = checker->slang->prelude;
    symbol->scope = facet->scope;
    symbol->record->is_complete = facet->knows_bases = true;
    const Type *interface = standard_type_of(checker, "IDifferentiable", NULL, 0);
    ARRAY_PUSH(checker->arena, facet->bases, interface);
    ARRAY_PUSH(checker->arena, checker->slang->records, symbol->type);
    return symbol->record;
}

/* Gives `record` a field for each of the primal's that is differentiable. */
static void add_differential_fields(Checker *checker, Type *record, const Type *primal) {
    ARRAY_EACH (i, primal->fields) {
        const Symbol *original = primal->fields.items[i];
        const Type *type = differential_of_field(checker, original, false);
        if (!type)
            continue;
        Symbol *field = new_symbol(checker, SYMBOL_FIELD, original->name, original->location);
        field->type = type;
        add_symbol(checker, record->symbol->scope, field);
        add_field(checker, record, field);
    }
}

/* That of an interface has a field for each type that a value may hold, so it gets its fields last. */
static const Type *default_differential(Checker *checker, const Type *type, Location location) {
    if (type->kind != TYPE_STRUCT || type->is_archetype)
        return type;
    if (!require_complete(checker, type, location))
        return error_type(checker);
    bool is_own = !type_is_interface(type);
    ARRAY_EACH (i, type->fields)
        is_own = is_own && differential_of_field(checker, type->fields.items[i], false) == type->fields.items[i]->type;
    if (is_own)
        return type;
    Type *record = declare_differential(checker, type);
    if (type_is_interface(type))
        record->holds_data = record->holds_opaque = record->lacks_size = true;
    else
        add_differential_fields(checker, record, type);
    return record;
}

Expression *check_default_differential(Checker *checker, const Syntax *call) {
    const Type *type = check_term(checker, call->arguments)->type;
    const Type *differential = map_get(&checker->slang->default_differentials, type->id);
    if (!differential) {
        differential = default_differential(checker, type, type->symbol ? type->symbol->location : call->location);
        map_put(checker->arena, &checker->slang->default_differentials, type->id, (void *)differential);
    }
    return type_term(checker, differential, call->location);
}

Expression *check_zero_form(Checker *checker, const Syntax *call) {
    return zero_of(checker, check_term(checker, call->arguments)->type, call->location);
}

/* `T.dzero()`, which an interface has no one type to ask for. */
Expression *check_zero_differential(Checker *checker, const Syntax *call) {
    const Type *type = check_term(checker, call->arguments)->type;
    const Type *differential = type_is_interface(type) ? differential_of(checker, type) : NULL;
    return differential
               ? zero_of(checker, differential, call->location)
               : call_member(checker, type, &(Call){.name = intern(checker, "dzero"), .location = call->location});
}

/* Its two arguments are variables of one type, which is some type's differential. */
Expression *check_sum_form(Checker *checker, const Syntax *call) {
    Expression *left = check_expression(checker, call->arguments);
    const Type *type = left->type;
    Expression *right = convert(checker, check_expression(checker, call->arguments->next), type);
    if (is_error(right))
        return right;
    if (type_is_numeric(type)) {
        Expression *sum = new_binary(checker, EXPRESSION_OPERATION, type, call->location, left, right);
        sum->op = IR_ADD;
        return sum;
    }
    if (type->kind != TYPE_STRUCT || type->lacks_size)
        return is_error(left) ? left
                              : FAIL(checker, call->location, "values of '%s' cannot be added", name_of(checker, type));
    Expression **members = NEW_ARRAY(checker->arena, Expression *, type->fields.count);
    ARRAY_EACH (i, type->fields) {
        Symbol *field = type->fields.items[i];
        Expression *terms[] = {field_of(checker, left, field, call->location),
                               field_of(checker, right, field, call->location)};
        Call sum = {intern(checker, "dadd"), call->location, NULL, NULL, terms, 2};
        members[i] =
            differential_of(checker, field->type) == field->type ? call_member(checker, field->type, &sum) : terms[0];
    }
    return new_composite(checker, type, members, type->fields.count, call->location);
}

/* By the attribute's name, or else by its own. A base class has no name, and goes with a base class. */
static const Symbol *find_counterpart(Checker *checker, const Differential *differential, const Symbol *field) {
    const Attribute *attribute = find_attribute(field->attributes, ATTRIBUTE_DERIVATIVE_MEMBER);
    const Type *wanted = differential_of_field(checker, field, differential->is_reference);
    const Syntax *path = attribute ? attribute->arguments : NULL;
    const Name *name = path && is_path(path) ? path->name : field->name;
    ARRAY_EACH (i, differential->type->fields)
        if (differential->type->fields.items[i]->name == name && differential->type->fields.items[i]->type == wanted)
            return differential->type->fields.items[i];
    if (attribute)
        report_error(checker->context, attribute->location,
                     "this names no field of '%s' that can hold the derivative of '%s'",
                     name_of(checker, differential->type), field->name->text);
    return NULL;
}

static void map_members(Checker *checker, Differential *differential) {
    const Type *primal = differential->primal;
    if (primal->kind != TYPE_STRUCT) {
        report_error(checker->context, primal->symbol ? primal->symbol->location : NO_LOCATION,
                     "'%s' cannot be made differentiable, as it is no struct", name_of(checker, primal));
        return;
    }
    differential->members = NEW_ARRAY(checker->arena, const Symbol *, primal->fields.count);
    ARRAY_EACH (i, primal->fields)
        differential->members[i] = find_counterpart(checker, differential, primal->fields.items[i]);
}

void record_differentials(Checker *checker) {
    Slang *slang = checker->slang;
    Calculus *calculus = calculus_of(checker);
    ARRAY_EACH (i, slang->written_facets)
        differential_of(checker, slang->written_facets.items[i]->scope->symbol->type);
    ARRAY_EACH (i, slang->existentials) {
        const Type *interface = slang->existentials.items[i], *differential = differential_of(checker, interface);
        if (differential && differential != interface &&
            differential == map_get(&slang->default_differentials, interface->id))
            add_differential_fields(checker, differential->symbol->record, interface);
    }
    for (uint32_t known = 0, mapped = 0; known < slang->records.count || mapped < calculus->differentials.count;) {
        if (known < slang->records.count)
            differential_of(checker, slang->records.items[known++]);
        else
            map_members(checker, calculus->differentials.items[mapped++]);
    }
}
