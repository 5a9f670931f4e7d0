/* Checking a generic at its definition, against its constraints alone.
 *
 * Each type parameter becomes an archetype: a struct that has nothing but what its interfaces promise. That finds what
 * the body takes for granted, and fixes which overload each call means, whatever the arguments turn out to be.
 *
 * A value parameter has no such stand-in, so it gets an arbitrary value, and other errors may be due to that. They are
 * left to the instances, and the whole check is a rehearsal in a checker that is thrown away. */
#include "front/hlsl/sema/slang/slang.h"

static const Type *new_archetype(Checker *checker, const Declaration *parameter) {
    Symbol *symbol = symbol_for(checker, SYMBOL_TYPE, parameter);
    symbol->type = symbol->record = type_declare(checker->types, TYPE_STRUCT, symbol);
    symbol->record->is_archetype = symbol->record->is_complete = true;
    symbol->owner = checker->slang->prelude;
    symbol->scope = new_facet(checker, symbol->owner, symbol, NULL)->scope;
    symbol->scope->facet->knows_bases = true;
    return symbol->type;
}

static void add_promise(Checker *checker, const Syntax *constraint) {
    ExpressionList subjects = constrained_types(checker, constraint->left);
    const Type *interface = constraint->operation == TOKEN_COLON ? resolve_type(checker, constraint->right).type : NULL;
    if (!subjects.count || !subjects.items[0]->type->is_archetype)
        return;
    Facet *facet = own_facet(checker, subjects.items[0]->type);
    /* What is built in, or equals another type, has more than its interfaces say. */
    facet->may_have_more |=
        !interface || !type_is_interface(interface) || after_prefix(interface->symbol->name->text, "__");
    if (interface && type_is_interface(interface))
        ARRAY_PUSH(checker->arena, facet->bases, interface);
}

static void bind_archetypes(Checker *checker, const Declaration *generic) {
    Deduction deduction = new_deduction(checker, generic->template_parameters);
    TemplateArgument *argument = deduction.arguments;
    LIST_EACH (const Declaration, parameter, generic->template_parameters) {
        *argument = parameter->kind == DECLARATION_VARIABLE ? value_argument(checker, ARBITRARY_VALUE)
                                                            : type_argument(new_archetype(checker, parameter));
        checker->slang->has_arbitrary_value |= parameter->kind == DECLARATION_VARIABLE || parameter->is_pack;
        if (parameter->is_pack)
            *argument = pack_argument(checker, arena_copy(checker->arena, argument, sizeof *argument), 1);
        argument++;
    }
    enter_template(checker, checker->at.scope, generic->location);
    bind_all(checker, &deduction, generic->location);
}

static Scope *type_scope_for(Checker *checker, const Declaration *declaration) {
    if (declaration->kind == DECLARATION_EXTENSION) {
        const Type *target = resolve_type(checker, declaration->path).type;
        return target->kind == TYPE_ERROR || type_is_interface(target)
                   ? NULL
                   : facet_for(checker, checker->at.scope, target, declaration)->scope;
    }
    Symbol *symbol = declaration->is_generic ? symbol_for(checker, SYMBOL_TYPE, declaration)
                                             : find_in(checker, checker->at.scope, declaration->name);
    if (declaration->is_generic) {
        add_symbol(checker, checker->at.scope, symbol);
        define_slang_type(checker, symbol, declaration);
    }
    if (!symbol || symbol->declaration != declaration || declaration->kind == DECLARATION_STRUCT)
        return symbol && symbol->declaration == declaration ? symbol->scope : NULL;
    const Type *self = new_archetype(checker, &(Declaration){.name = checker->slang->this_type});
    self->symbol->declaration = NULL;
    ARRAY_PUSH(checker->arena, own_facet(checker, self)->bases, symbol->type);
    return interface_facet(checker, self, symbol->type)->scope;
}

void rehearse(Checker *checker, Scope *scope, const Declaration *declaration) {
    bool has_members = declaration->kind == DECLARATION_STRUCT || declaration->kind == DECLARATION_INTERFACE ||
                       declaration->kind == DECLARATION_EXTENSION;
    bool is_generic_function =
        declaration->kind == DECLARATION_FUNCTION && (declaration->is_generic || scope->is_in_template);
    if (!declaration->is_definition || declaration->is_template != declaration->is_generic ||
        (!has_members && !is_generic_function))
        return;
    Attempt detour = begin_detour(checker, scope, declaration->location);
    bool outer_has_arbitrary_value = checker->slang->has_arbitrary_value;
    if (declaration->is_generic)
        bind_archetypes(checker, declaration);
    LIST_EACH (const Syntax, constraint, declaration->constraints)
        add_promise(checker, constraint);
    if (is_generic_function) {
        Symbol *function = new_function(checker, declaration, scope);
        function->function->is_rehearsed = true;
        check_body(checker, function);
    } else if ((scope = type_scope_for(checker, declaration)) != NULL) {
        LIST_EACH (const Declaration, member, declaration->members)
            rehearse(checker, scope, member);
    }
    checker->slang->has_arbitrary_value = outer_has_arbitrary_value;
    end_detour(checker, &detour);
}

static bool is_exact_archetype(Checker *checker, const Type *type) {
    return type->is_archetype && !own_facet(checker, type)->may_have_more;
}

/* A bare name may be a member of `this`. */
static bool sees_all_names(Checker *checker) {
    for (const Scope *scope = checker->at.scope; scope; scope = scope->parent)
        if (scope->kind == SCOPE_TYPE && scope->symbol->type->is_archetype &&
            !is_exact_archetype(checker, scope->symbol->type))
            return false;
    return true;
}

void require_promise(Checker *checker, const Type *type, const Name *name, Location location) {
    if (!checker->at.is_definition || !(type ? is_exact_archetype(checker, type) : sees_all_names(checker)))
        return;
    /* The rehearsal's other errors do not count towards the limit. */
    uint32_t silent_count = checker->context->error_count;
    checker->context->error_count = checker->slang->broken_promise_count++;
    checker->context->is_silenced = false;
    if (type)
        report_error(checker->context, location, "no constraint gives '%s' a member named '%s'", name_of(checker, type),
                     name->text);
    else
        report_error(checker->context, location, "use of undeclared identifier '%s'", name->text);
    checker->context->is_silenced = true;
    checker->context->error_count = silent_count + 1;
}

/* Whether an overload that was chosen for this type is right for every instance. Notes any archetype in it. */
static bool is_settled(Checker *checker, const Type *type, bool *depends) {
    *depends |= type->is_archetype;
    if (type->is_archetype)
        return is_exact_archetype(checker, type);
    const Instance *instance = type->symbol ? type->symbol->instance : NULL;
    if (type->kind == TYPE_SCALAR || (type->symbol && !instance))
        return !type_is_interface(type);
    if (checker->slang->has_arbitrary_value || type_is_interface(type))
        return false;
    if (type->kind == TYPE_ARRAY)
        return is_settled(checker, type_without_arrays(type), depends);
    for (uint32_t i = 0; instance && i < instance->count; i++) {
        const TemplateArgument *argument = &instance->arguments[i];
        if (argument->pack || (!argument->is_value && !is_settled(checker, argument->qualified.type, depends)))
            return false;
    }
    return instance || type_is_numeric(type);
}

/* No syntax lies at an odd address, so one map serves. */
static uint64_t requirement_key(const Call *call) {
    return (uintptr_t)call->callee + 1;
}

void bind_call(Checker *checker, const Call *call, const Symbol *function) {
    if (!checker->at.is_definition || !call->callee || function->owner->module == checker->slang->prelude->module)
        return;
    const Facet *facet = function->owner->facet;
    if (facet && facet->interface && facet->scope->symbol->type->is_archetype && !function->function->instance &&
        !function->function->packs.count)
        map_put(checker->arena, &checker->slang->bindings, requirement_key(call), (void *)function);
    bool depends = facet && !facet->interface && is_exact_archetype(checker, facet->scope->symbol->type);
    for (uint32_t i = 0; !facet && i < call->count; i++)
        if (!is_settled(checker, call->arguments[i]->type, &depends))
            return;
    if (depends && function->declaration)
        map_put(checker->arena, &checker->slang->bindings, (uintptr_t)call->callee, (void *)function->declaration);
}

/* `required` is the rehearsal's, and its size may be arbitrary. */
static Expression *with_required_component(Checker *checker, Expression *value, const Type *required) {
    if (!type_is_numeric(value->type) || !type_is_numeric(required) || value->type->component == required->component)
        return value;
    return cast(checker, value, type_with_component(checker->types, value->type, required->component));
}

Expression *call_as_required(Checker *checker, const Search *search, const Call *call) {
    const Symbol *requirement = call->callee ? map_get(&checker->slang->bindings, requirement_key(call)) : NULL;
    if (!requirement)
        return NULL;
    SymbolList parameters = requirement->function->parameters;
    Call fitted = *call;
    fitted.arguments = NEW_ARRAY(checker->arena, Expression *, call->count);
    for (uint32_t i = 0; i < call->count; i++)
        fitted.arguments[i] = i < parameters.count && !parameter_is_output(parameters.items[i])
                                  ? with_required_component(checker, call->arguments[i], parameters.items[i]->type)
                                  : call->arguments[i];
    Candidate best = choose_candidate(checker, search, &fitted);
    return best.score == NO_MATCH
               ? NULL
               : with_required_component(checker, call_candidate(checker, &best, &fitted), requirement->type);
}
