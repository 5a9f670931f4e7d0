/* Instances of generics, and their constraints. */
#include "front/hlsl/sema/slang/slang.h"

ExpressionList constrained_types(Checker *checker, const Syntax *syntax) {
    ExpressionList types = {0};
    if (!expand_pack(checker, syntax, &types)) {
        Expression *type = type_term(checker, resolve_type(checker, syntax).type, syntax->location);
        ARRAY_PUSH(checker->arena, types, type);
    }
    return types;
}

static bool converts(Checker *checker, const Type *from, const Type *to, bool is_explicit, Location location) {
    Attempt attempt = begin_attempt(checker);
    (is_explicit ? cast : convert)(checker, zero_of(checker, from, location), to);
    return end_attempt(checker, &attempt);
}

/* What is wrong with `left`, or NULL. */
static const char *violation(Checker *checker, const Syntax *constraint, const Type *left, const Type *right) {
    uint32_t cycle_count = checker->slang->cycle_count;
    if (left->kind == TYPE_ERROR || right->kind == TYPE_ERROR)
        return NULL;
    if (constraint->operation == TOKEN_EQUAL)
        return left == right ? NULL : "is not";
    /* In `struct A : IFoo<A>`, what A conforms to is still being found out. */
    if (constraint->operation == TOKEN_COLON)
        return conforms(checker, left, right) || cycle_count != checker->slang->cycle_count ? NULL
                                                                                            : "does not conform to";
    return converts(checker, right, left, constraint->operation != TOKEN_ASSIGN, constraint->location)
               ? NULL
               : "cannot be made from";
}

static bool satisfies(Checker *checker, const Syntax *constraint, Location location) {
    Number holds = false;
    if (constraint->operation == TOKEN_QUESTION) {
        if (check_constant(checker, constraint->left, type_scalar(checker->types, COMPONENT_BOOL), &holds) && !holds)
            report_error(checker->context, location, "this pack has the wrong number of elements");
        return holds;
    }
    ExpressionList lefts = constrained_types(checker, constraint->left),
                   rights = constrained_types(checker, constraint->right);
    for (uint32_t i = 0; i < lefts.count && rights.count; i++) {
        const Type *left = lefts.items[i]->type, *right = rights.items[i < rights.count ? i : 0]->type;
        const char *fault = violation(checker, constraint, left, right);
        if (fault) {
            report_error(checker->context, location, "'%s' %s '%s'", name_of(checker, left), fault,
                         name_of(checker, right));
            return false;
        }
    }
    return true;
}

bool satisfies_constraints(Checker *checker, const Declaration *generic, Location location) {
    LIST_EACH (const Syntax, constraint, generic->constraints) {
        if (!constraint->is_optional && !satisfies(checker, constraint, location)) {
            report_note(checker->context, constraint->location, "the constraint is here");
            return false;
        }
    }
    return true;
}

static void infer_from_call(Checker *checker, const Declaration *generic, Deduction *deduction, const Call *call) {
    Array(const Syntax *) patterns = {0};
    LIST_EACH (const Declaration, parameter, generic->members)
        ARRAY_PUSH(checker->arena, patterns, parameter->type);
    const Type **types = NEW_ARRAY(checker->arena, const Type *, call->count);
    for (uint32_t i = 0; i < call->count; i++) {
        /* Only a constraint looks inside an interface-typed value. Without one, T is the interface. */
        const Expression *argument = call->arguments[i];
        bool is_bare = i < patterns.count && !generic->constraints && !patterns.items[i]->has_arguments;
        types[i] = is_bare ? argument->type : peek_boxed(argument)->type;
    }
    infer_from_types(checker, generic, deduction, patterns.items, patterns.count, types, call->count);
}

Symbol *instantiate_generic(Checker *checker, Symbol *origin, const Call *call) {
    const Declaration *generic = origin->declaration;
    Attempt attempt = begin_attempt(checker);
    checker->context->is_silenced = !checker->at.explains_mismatch || attempt.was_silenced;
    Deduction deduction = new_deduction(checker, generic->template_parameters);
    Instance *instance = NULL;
    bool is_new = false;
    if (take_written_arguments(checker, &deduction, call->callee)) {
        enter_template(checker, origin->owner, call->location);
        infer_from_call(checker, generic, &deduction, call);
        if (bind_all(checker, &deduction, call->location) && satisfies_constraints(checker, generic, call->location))
            instance = intern_instance(checker, origin, &deduction, &is_new);
    }
    if (is_new || (instance && !instance->result)) {
        instance->result = new_function(checker, generic, origin->owner);
        instance->result->function->instance = instance;
        instance->result->attributes = check_attributes(checker, generic->attributes, ON_FUNCTION, NULL);
    }
    if (!end_attempt(checker, &attempt) && instance)
        instance->result = NULL;
    return instance ? instance->result : NULL;
}

Scope *match_extension(Checker *checker, Scope *scope, const Declaration *extension, const Type *type) {
    Attempt attempt = begin_attempt(checker);
    Deduction deduction = new_deduction(checker, extension->template_parameters);
    enter_template(checker, scope, extension->location);
    Scope *arguments = checker->at.scope;
    const Syntax *pattern = extension->path;
    infer_from_types(checker, extension, &deduction, &pattern, 1, &type, 1);
    bool matches = bind_all(checker, &deduction, extension->location) &&
                   satisfies_constraints(checker, extension, extension->location);
    const Type *target = matches ? resolve_type(checker, pattern).type : NULL;
    matches = matches && (target == type || (type_is_interface(target) && conforms(checker, type, target)));
    return end_attempt(checker, &attempt) && matches ? arguments : NULL;
}

const Type *standard_type_of(Checker *checker, const char *name, const Type *const *arguments, uint32_t count) {
    Syntax syntax = {.kind = SYNTAX_NAME, .name = intern(checker, name), .has_arguments = count > 0};
    Symbol *symbol = find_in(checker, checker->slang->prelude, syntax.name);
    /* Its part of the prelude was not read, as when an attribute that needs it is spelled in another case. */
    if (!symbol)
        return FAIL(checker, checker->effort.location, "use of undeclared type '%s'", name)->type;
    syntax.location = symbol->location;
    while (count--) {
        Syntax *argument = known_syntax(checker, type_term(checker, arguments[count], symbol->location));
        argument->next = syntax.arguments;
        syntax.arguments = argument;
    }
    return resolve_type_symbol(checker, symbol, &syntax).type;
}

bool is_standard_type(const Checker *checker, const Type *type, const char *name) {
    const Symbol *symbol = type->symbol;
    return symbol && symbol->owner->module == checker->slang->prelude->module && strcmp(symbol->name->text, name) == 0;
}
