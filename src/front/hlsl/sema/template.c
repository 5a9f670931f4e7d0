/* Templates. An instance is the template's syntax checked in a scope that binds its parameters. */
#include "front/hlsl/sema/checker.h"
#include "front/hlsl/sema/slang/slang.h"
#include "front/hlsl/sema/vulkan.h"

/* What was declared for a template after it: a specialization, or the body of one of its methods. */
typedef struct Specialization {
    struct Specialization *next;
    const Declaration *declaration;
} Specialization;

static const Syntax *without_modifiers(const Syntax *type) {
    return type && type->kind == SYNTAX_TYPE ? type->base : type;
}

/* Whether the specialization's arguments can be made those of the instance. Gives the scope in which they are. */
static Scope *match_specialization(Checker *checker, const Declaration *declaration, const Instance *instance) {
    Attempt attempt = begin_attempt(checker);
    Deduction own = new_deduction(checker, declaration->template_parameters);
    Deduction written = new_deduction(checker, instance->origin->declaration->template_parameters);
    enter_template(checker, instance->origin->owner, declaration->location);
    Scope *scope = checker->at.scope;
    bool matches = true;
    uint32_t index = 0;
    for (const Syntax *pattern = declaration->path->arguments; pattern && index < instance->count;
         pattern = pattern->next)
        matches = matches && deduce(checker, &own, pattern, instance->arguments[index++]);
    matches = matches && bind_all(checker, &own, declaration->location) &&
              take_written_arguments(checker, &written, declaration->path);
    enter_template(checker, instance->origin->owner, declaration->location);
    matches = matches && bind_all(checker, &written, declaration->location) &&
              is_same_instance(instance, &(Instance){instance->origin, written.count, written.arguments, NULL});
    return end_attempt(checker, &attempt) && matches ? scope : NULL;
}

/* How much a pattern says. Where C++ finds one specialization more specialized than another, it says more. */
static int specificity(const Syntax *first) {
    int total = 0;
    LIST_EACH (const Syntax, pattern, first)
        total += (pattern->kind != SYNTAX_TYPE || pattern->modifiers & MODIFIER(CONST)) + specificity(pattern->left) +
                 specificity(pattern->right);
    return total;
}

static int rank_specialization(const Declaration *declaration) {
    int rank = declaration->template_parameters ? specificity(declaration->path->arguments) : INT32_MAX;
    LIST_EACH (const Declaration, parameter, declaration->template_parameters)
        rank--;
    return rank;
}

/* A template that is declared and then defined is two overloads, of which the definition wins. */
int rank_function(const Symbol *function) {
    const Declaration *declaration = function->function->instance->origin->declaration;
    int rank = 0;
    LIST_EACH (const Declaration, parameter, declaration->members) {
        const Syntax *type = without_modifiers(parameter->type);
        rank += 2 * specificity(type);
        LIST_EACH (const Declaration, own, declaration->template_parameters)
            rank -= type->kind == SYNTAX_NAME && type->name == own->name;
    }
    return 2 * rank + declaration->is_definition;
}

bool is_more_specialized(const Symbol *function, const Symbol *other) {
    return function->function->instance && other->function->instance && rank_function(function) > rank_function(other);
}

/* In DXC, a trait can get `T &` from __decltype. Here that is T, whose own specialization such a one must not rival. */
static bool may_be_for_reference(const Declaration *specialization) {
    const Syntax *argument = without_modifiers(specialization->path->arguments);
    return !specialization->template_parameters && argument && argument->kind == SYNTAX_NAME && argument->base &&
           argument->base->has_arguments;
}

/* Enters the scope of the best specialization, if one matches. */
static const Declaration *choose_definition(Checker *checker, const Instance *instance, Location location) {
    const Declaration *best = NULL, *rival = NULL;
    Scope *best_scope = checker->at.scope;
    LIST_EACH (const Specialization, candidate, instance->origin->specializations) {
        const Declaration *declaration = candidate->declaration;
        bool is_whole = instance->origin->kind == SYMBOL_VARIABLE_TEMPLATE ||
                        (declaration->kind == DECLARATION_STRUCT && declaration->is_definition);
        Scope *scope = is_whole ? match_specialization(checker, declaration, instance) : NULL;
        if (!scope || (best && rank_specialization(declaration) < rank_specialization(best)))
            continue;
        bool is_tie = best && rank_specialization(declaration) == rank_specialization(best);
        rival = is_tie && !may_be_for_reference(best) ? best : NULL;
        best = declaration;
        best_scope = scope;
    }
    if (rival)
        report_error(checker->context, location, "more than one specialization of '%s' fits these arguments",
                     best->name->text);
    checker->at.scope = best_scope;
    return best ? best : instance->origin->declaration;
}

/* Gives a static member the value that was written outside its template. */
static void define_static_member(Checker *checker, Symbol *instance, const Declaration *declaration) {
    if (declaration->kind != DECLARATION_VARIABLE || instance->declaration != instance->instance->origin->declaration)
        return;
    Declaration own = *declaration;
    own.path = &(Syntax){.kind = SYNTAX_NAME, .location = declaration->location, .name = declaration->name};
    Environment outer = checker->at;
    checker->at = (Environment){.scope = instance->scope, .template_depth = outer.template_depth};
    check_variable(checker, &own);
    checker->at = outer;
}

/* Leaves the instance as if its template were only declared. */
static void declare_instance(Checker *checker, const Instance *instance) {
    Symbol *symbol = instance->result;
    Declaration *declared = arena_copy(checker->arena, symbol->declaration, sizeof *declared);
    declared->is_definition = false;
    declared->attributes = NULL;
    symbol->declaration = declared;
    symbol->instance = instance;
    define_struct(checker, symbol, declared);
}

static void define_instance(Checker *checker, const Instance *instance, Location location) {
    const Declaration *declaration = choose_definition(checker, instance, location);
    Symbol *symbol = instance->result;
    if (declaration->kind == DECLARATION_TYPEDEF) {
        QualifiedType qualified = mentioned_type(checker, declaration->type);
        symbol->type = qualified.type;
        symbol->modifiers = qualified.modifiers;
        annotate_alias(checker, qualified.type, declaration);
        return;
    }
    symbol->instance = instance;
    if (symbol->scope)
        symbol->scope->parent = checker->at.scope;
    add_symbol(checker, checker->at.scope, symbol);
    /* What is wrong inside a struct is an error even while a candidate is being tried. */
    bool was_silenced = checker->context->is_silenced;
    uint32_t error_count = checker->context->error_count;
    checker->context->is_silenced = checker->is_rehearsal;
    define_struct(checker, symbol, declaration);
    ARRAY_PUSH(checker->arena, instance->origin->uses, symbol);
    LIST_EACH (const Specialization, later, instance->origin->specializations)
        define_static_member(checker, symbol, later->declaration);
    if (checker->context->error_count > error_count) {
        report_note(checker->context, location, "in the instance of '%s' that is named here", symbol->name->text);
        checker->has_failed_instance = true;
    }
    checker->context->is_silenced = was_silenced;
}

QualifiedType mentioned_type(Checker *checker, const Syntax *syntax) {
    const Syntax *outer = checker->mention;
    checker->mention = checker->slang ? NULL : without_modifiers(syntax);
    QualifiedType type = resolve_type(checker, syntax);
    checker->mention = outer;
    return type;
}

void complete_instance(Checker *checker, const Type *type, const Syntax *name) {
    const Instance *known = type->kind == TYPE_STRUCT && !checker->slang ? type->symbol->instance : NULL;
    if (!known || type->symbol->declaration->is_definition || name == checker->mention)
        return;
    Location location = name->location;
    Deduction deduction = {known->origin->declaration->template_parameters, known->arguments, known->count, 0};
    Environment outer = checker->at;
    enter_template(checker, known->origin->owner, location);
    if (bind_all(checker, &deduction, location))
        define_instance(checker, known, location);
    checker->at = outer;
}

static bool has_failed_default(const Deduction *deduction) {
    for (uint32_t i = deduction->fixed_count; i < deduction->count; i++)
        if (deduction->arguments[i].qualified.type && deduction->arguments[i].qualified.type->kind == TYPE_ERROR)
            return true;
    return false;
}

QualifiedType instantiate_type(Checker *checker, Symbol *origin, const Syntax *name) {
    QualifiedType result = {error_type(checker), 0};
    Deduction deduction = new_deduction(checker, origin->declaration->template_parameters);
    if (!take_written_arguments(checker, &deduction, name))
        return result;
    Environment outer = checker->at;
    enter_template(checker, origin->owner, name->location);
    if (bind_all(checker, &deduction, name->location) &&
        satisfies_constraints(checker, origin->declaration, name->location)) {
        bool is_new;
        Instance *instance = intern_instance(checker, origin, &deduction, &is_new);
        if (is_new)
            instance->result = symbol_for(checker, SYMBOL_TYPE, origin->declaration);
        /* It may have been named while its template was only declared. */
        const Symbol *symbol = instance->result;
        bool is_mentioned = name == checker->mention && origin->declaration->kind == DECLARATION_STRUCT;
        if (is_new && is_mentioned)
            declare_instance(checker, instance);
        else if (is_new || (!is_mentioned && symbol->scope && !symbol->declaration->is_definition))
            define_instance(checker, instance, name->location);
        if (symbol->type)
            result = (QualifiedType){symbol->type, symbol->modifiers};
        if (result.type->kind == TYPE_ERROR)
            report_error(checker->context, name->location, "'%s' is no type with these arguments", origin->name->text);
    } else if (has_failed_default(&deduction)) {
        report_note(checker->context, name->location, "in the instance of '%s' that is named here", origin->name->text);
    }
    checker->at = outer;
    return result;
}

/* The instance has a name of its own, so that its initializer can still name the template. */
static Symbol *define_variable_instance(Checker *checker, const Instance *instance, Location location) {
    const Declaration *declaration = choose_definition(checker, instance, location);
    Declaration *own = arena_copy(checker->arena, declaration, sizeof *declaration);
    own->name = name_from(&checker->context->names, format_string(checker->arena, "%s.value", own->name->text));
    own->path = NULL;
    uint32_t error_count = checker->context->error_count;
    Symbol *variable = check_variable(checker, own);
    if (checker->context->error_count == error_count)
        return variable;
    report_note(checker->context, location, "in the instance of '%s' that is named here", declaration->name->text);
    return NULL;
}

Symbol *instantiate_variable(Checker *checker, Symbol *origin, const Syntax *name) {
    Deduction deduction = new_deduction(checker, origin->declaration->template_parameters);
    if (!take_written_arguments(checker, &deduction, name))
        return NULL;
    Environment outer = checker->at;
    enter_template(checker, origin->owner, name->location);
    bool is_new;
    Instance *instance =
        bind_all(checker, &deduction, name->location) ? intern_instance(checker, origin, &deduction, &is_new) : NULL;
    if (instance && !instance->result)
        instance->result = define_variable_instance(checker, instance, name->location);
    checker->at = outer;
    return instance ? instance->result : NULL;
}

/* A literal adapts to what the other arguments decide, so it is asked last. */
static bool deduce_from_call(Checker *checker, Deduction *deduction, const Declaration *function, const Call *call) {
    for (int asks_literals = 0; asks_literals <= 1; asks_literals++) {
        const Declaration *parameter = function->members;
        for (uint32_t i = 0; i < call->count && parameter; i++, parameter = parameter->next) {
            const Type *type = call->arguments[i]->type;
            if ((type_is_numeric(type) && component_is_literal(type->component)) != asks_literals)
                continue;
            if (asks_literals)
                type = type_with_component(checker->types, type, component_without_literal(type->component));
            if (!deduce(checker, deduction, parameter->type, (TemplateArgument){.qualified.type = type}) &&
                !asks_literals)
                return false;
        }
    }
    return true;
}

Symbol *instantiate_function(Checker *checker, Symbol *origin, const Call *call) {
    Attempt attempt = begin_attempt(checker);
    Deduction deduction = new_deduction(checker, origin->declaration->template_parameters);
    Instance *instance = NULL;
    bool is_new = false;
    if (take_written_arguments(checker, &deduction, call->callee)) {
        enter_template(checker, origin->owner, call->location);
        if (deduce_from_call(checker, &deduction, origin->declaration, call) &&
            bind_all(checker, &deduction, call->location))
            instance = intern_instance(checker, origin, &deduction, &is_new);
    }
    if (is_new) {
        instance->result = new_function(checker, origin->declaration, origin->owner);
        instance->result->function->instance = instance;
        instance->result->attributes = check_attributes(checker, origin->declaration->attributes, ON_METHOD, NULL);
    }
    if (!end_attempt(checker, &attempt) && is_new)
        instance->result = NULL;
    return instance ? instance->result : NULL;
}

/* A template and its partial specializations each have their own `S<...>::f`. */
static bool is_for_owner(Checker *checker, const Declaration *definition, const Symbol *function) {
    const Syntax *qualifier = definition->path ? definition->path->base : NULL;
    return !qualifier || !qualifier->has_arguments ||
           mentioned_type(checker, qualifier).type->symbol == function->owner->symbol;
}

static bool are_of_their_kinds(const Deduction *deduction, const Instance *instance) {
    const TemplateArgument *argument = instance->arguments;
    for (const Declaration *parameter = deduction->parameters; parameter; parameter = parameter->next, argument++)
        if (argument->is_value != (parameter->kind == DECLARATION_VARIABLE) ||
            parameter->is_template != is_template_name(argument))
            return false;
    return true;
}

/* Tries a definition, written apart from the function, whose template parameters stand for these arguments. */
static bool try_definition(Checker *checker, Symbol *function, const Declaration *declaration,
                           const Instance *instance) {
    Deduction deduction = new_deduction(checker, declaration->template_parameters);
    if (declaration->kind != DECLARATION_FUNCTION || declaration->name != function->name ||
        !declaration->is_definition || deduction.count != instance->count || !are_of_their_kinds(&deduction, instance))
        return false;
    memcpy(deduction.arguments, instance->arguments, instance->count * sizeof *instance->arguments);
    Attempt attempt = begin_attempt(checker);
    enter_template(checker, function->owner, declaration->location);
    const Symbol *candidate =
        bind_all(checker, &deduction, declaration->location) && is_for_owner(checker, declaration, function)
            ? new_function(checker, declaration, function->owner)
            : NULL;
    bool fits = end_attempt(checker, &attempt) && candidate && candidate->type == function->type &&
                have_same_parameters(candidate, function);
    if (fits)
        take_definition(function, candidate);
    return fits;
}

/* The arguments of a struct's own parameters, which a partial specialization deduced, and then its member's. */
static Instance with_member_arguments(Checker *checker, const Symbol *record, const Instance *member) {
    const Declaration *declaration = record->declaration;
    Array(TemplateArgument) arguments = {0};
    LIST_EACH (const Declaration, parameter, declaration->template_parameters) {
        const Symbol *bound = declaration->path && parameter->name && !parameter->is_template
                                  ? find_in(checker, record->scope->parent, parameter->name)
                                  : NULL;
        TemplateArgument argument =
            record->instance->arguments[arguments.count < record->instance->count ? arguments.count : 0];
        if (bound && bound->kind == SYMBOL_CONSTANT)
            argument = value_argument(checker, bound->value);
        else if (bound)
            argument = (TemplateArgument){.qualified = {bound->type, bound->modifiers}};
        ARRAY_PUSH(checker->arena, arguments, argument);
    }
    for (uint32_t i = 0; member && i < member->count; i++)
        ARRAY_PUSH(checker->arena, arguments, member->arguments[i]);
    return (Instance){.count = arguments.count, .arguments = arguments.items};
}

void find_outside_definition(Checker *checker, Symbol *method) {
    const Instance *instance = method->function->instance;
    LIST_EACH (const Symbol, overload, instance ? find_declared(checker, method->owner, method->name) : NULL)
        if (overload->kind == SYMBOL_FUNCTION_TEMPLATE &&
            try_definition(checker, method, overload->declaration, instance))
            return;
    const Instance *outer = method->owner->kind == SCOPE_TYPE ? method->owner->symbol->instance : NULL;
    if (!outer)
        return;
    Instance joined = with_member_arguments(checker, method->owner->symbol, instance);
    LIST_EACH (const Specialization, candidate, outer->origin->specializations)
        if (try_definition(checker, method, candidate->declaration, &joined))
            return;
}

/* `template <> R f<A>(...)` gives the instance that such a call would choose another body. */
static void specialize_function(Checker *checker, Scope *owner, const Declaration *declaration) {
    Environment outer = checker->at;
    checker->at.scope = owner;
    Symbol *written = new_function(checker, declaration, owner);
    const SymbolList *parameters = &written->function->parameters;
    Call call = {declaration->name,
                 declaration->location,
                 declaration->path,
                 NULL,
                 NEW_ARRAY(checker->arena, Expression *, parameters->count),
                 parameters->count};
    ARRAY_EACH (i, *parameters)
        call.arguments[i] = new_expression(checker, EXPRESSION_ERROR, parameters->items[i]->type, call.location, 0);
    Symbol *function = NULL;
    for (Symbol *overload = find_declared(checker, owner, call.name); overload && !function;
         overload = overload->next) {
        function = overload->kind == SYMBOL_FUNCTION_TEMPLATE ? instantiate_function(checker, overload, &call)
                   : overload->kind == SYMBOL_FUNCTION && owner->is_in_template ? overload
                                                                                : NULL;
        function =
            function && have_same_parameters(function, written) && function->type == written->type ? function : NULL;
    }
    checker->at = outer;
    if (!function)
        report_error(checker->context, call.location, "no template named '%s' matches this specialization",
                     call.name->text);
    else if (declaration->is_definition)
        take_definition(function, written);
}

/* Gives the template, or NULL after an error. */
static Symbol *add_specialization(Checker *checker, const Syntax *name, const Declaration *declaration) {
    Symbol *origin = resolve_name(checker, name, "template");
    bool is_variable = name == declaration->path && declaration->kind == DECLARATION_VARIABLE;
    SymbolKind wanted = is_variable ? SYMBOL_VARIABLE_TEMPLATE : SYMBOL_TYPE_TEMPLATE;
    if (!origin)
        return NULL;
    if (origin->kind != wanted || origin->declaration->is_generic) {
        report_error(checker->context, name->location, "'%s' is not a %s template", name->name->text,
                     is_variable ? "variable" : "struct");
        return NULL;
    }
    origin->specializations =
        arena_copy(checker->arena, &(Specialization){origin->specializations, declaration}, sizeof(Specialization));
    return origin;
}

/* Whether the arguments are just the parameters, in order. */
static bool repeats_parameters(const Syntax *argument, const Declaration *parameter) {
    for (; argument && parameter; argument = argument->next, parameter = parameter->next)
        if (without_modifiers(argument)->kind != SYNTAX_NAME || without_modifiers(argument)->name != parameter->name)
            return false;
    return !argument && !parameter;
}

/* `template <typename T> const T S<T>::limit = 4;`. A template's `uses` are its instances so far. */
static void declare_static_member(Checker *checker, const Declaration *declaration) {
    const Syntax *qualifier = declaration->path->base;
    if (!declaration->template_parameters) {
        check_variable(checker, declaration);
    } else if (!repeats_parameters(qualifier->arguments, declaration->template_parameters)) {
        report_error(checker->context, declaration->location,
                     "a partial specialization's member must be defined inside it");
    } else {
        const Symbol *origin = add_specialization(checker, qualifier, declaration);
        for (uint32_t i = 0, count = origin ? origin->uses.count : 0; i < count; i++)
            define_static_member(checker, origin->uses.items[i], declaration);
    }
}

static void declare_variable_template(Checker *checker, const Declaration *declaration) {
    if (!(declaration->modifiers & MODIFIER(STATIC)) && !declaration->path)
        report_error(checker->context, declaration->location, "a variable template must be static");
    else if (declaration->path)
        add_specialization(checker, declaration->path, declaration);
    else
        declare_symbol(checker, symbol_for(checker, SYMBOL_VARIABLE_TEMPLATE, declaration));
}

static void declare_function_template(Checker *checker, const Declaration *declaration) {
    const Syntax *qualifier = declaration->path ? declaration->path->base : NULL;
    if (qualifier && qualifier->has_arguments && declaration->template_parameters) {
        add_specialization(checker, qualifier, declaration);
        return;
    }
    Scope *owner = qualifier ? resolve_owner(checker, qualifier) : checker->at.scope;
    if (!owner)
        return;
    if (declaration->template_parameters)
        add_overload(checker, owner, symbol_for(checker, SYMBOL_FUNCTION_TEMPLATE, declaration));
    else
        specialize_function(checker, owner, declaration);
}

/* Defaults may stand on a forward declaration alone, so the definition's parameters inherit them. */
static const Declaration *with_earlier_defaults(Checker *checker, const Declaration *definition,
                                                const Declaration *earlier) {
    Declaration *merged = arena_copy(checker->arena, definition, sizeof *definition);
    const Declaration *old = earlier->template_parameters;
    for (Declaration **link = &merged->template_parameters; *link && old; link = &(*link)->next, old = old->next) {
        Declaration *parameter = *link = arena_copy(checker->arena, *link, sizeof **link);
        parameter->type = parameter->type ? parameter->type : old->type;
        parameter->value = parameter->value ? parameter->value : old->value;
    }
    return merged;
}

void declare_template(Checker *checker, const Declaration *declaration) {
    Symbol *earlier = declaration->name ? find_declared(checker, checker->at.scope, declaration->name) : NULL;
    if (checker->at.scope->kind == SCOPE_FUNCTION)
        report_error(checker->context, declaration->location, "a template cannot be declared inside a function");
    else if (declaration->kind == DECLARATION_FUNCTION)
        declare_function_template(checker, declaration);
    else if (declaration->kind == DECLARATION_VARIABLE && declaration->path && declaration->path->base &&
             !declaration->path->has_arguments)
        declare_static_member(checker, declaration);
    else if (declaration->kind == DECLARATION_VARIABLE)
        declare_variable_template(checker, declaration);
    else if (declaration->kind != DECLARATION_STRUCT && declaration->kind != DECLARATION_TYPEDEF)
        report_error(checker->context, declaration->location,
                     "only functions, structs, static variables and type aliases can be templates");
    else if (declaration->path)
        add_specialization(checker, declaration->path, declaration);
    else if (!earlier || earlier->kind != SYMBOL_TYPE_TEMPLATE ||
             (earlier->declaration->is_definition && declaration->is_definition))
        declare_symbol(checker, symbol_for(checker, SYMBOL_TYPE_TEMPLATE, declaration));
    else if (declaration->is_definition)
        earlier->declaration = with_earlier_defaults(checker, declaration, earlier->declaration);
}
