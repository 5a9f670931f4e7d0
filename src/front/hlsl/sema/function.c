/* Functions: signatures, sets of overloads, and when bodies are checked. */
#include "front/hlsl/sema/checker.h"
#include "front/hlsl/sema/direct3d.h"
#include "front/hlsl/sema/rules.h"
#include "front/hlsl/sema/slang/slang.h"

/* An overload, found by the first of its set and its parameters' types, so that large sets are not searched. */
typedef struct Signature {
    const Symbol *first;
    Symbol *function;
} Signature;

typedef struct SignatureKey {
    Symbol *first;
    const Symbol *like; /* The types are those of this function's parameters, */
    const Call *call;   /* or of this call's arguments. */
} SignatureKey;

static uint32_t key_count(const SignatureKey *key) {
    return key->like ? key->like->function->parameters.count : key->call->count;
}

static const Type *key_type(const SignatureKey *key, uint32_t index) {
    return key->like ? key->like->function->parameters.items[index]->type : key->call->arguments[index]->type;
}

static uint64_t hash_signature(const SignatureKey *key) {
    uint64_t hash = hash_pointer(0, key->first);
    for (uint32_t i = 0; i < key_count(key); i++)
        hash = hash_pointer(hash, key_type(key, i));
    return hash;
}

bool have_same_parameters(const Symbol *left, const Symbol *right) {
    const SymbolList *ours = &left->function->parameters, *theirs = &right->function->parameters;
    if (ours->count != theirs->count)
        return false;
    ARRAY_EACH (i, *ours)
        if (ours->items[i]->type != theirs->items[i]->type ||
            parameter_is_output(ours->items[i]) != parameter_is_output(theirs->items[i]))
            return false;
    return true;
}

static bool has_signature(const void *item, const void *wanted) {
    const Signature *signature = item;
    const SignatureKey *key = wanted;
    const SymbolList *parameters = &signature->function->function->parameters;
    if (signature->first != key->first || parameters->count != key_count(key))
        return false;
    if (key->like)
        return have_same_parameters(signature->function, key->like) &&
               !((signature->function->modifiers ^ key->like->modifiers) & MODIFIER(CONST));
    ARRAY_EACH (i, *parameters)
        if (parameters->items[i]->type != key_type(key, i) ||
            (parameter_is_output(parameters->items[i]) && !key->call->arguments[i]->is_writable))
            return false;
    return true;
}

/* Most functions have no overloads, and stay out of the table. */
static bool is_lone_function(const Symbol *first) {
    return first->kind == SYMBOL_FUNCTION && !first->next;
}

static void add_signature(Checker *checker, Symbol *first, Symbol *function) {
    Signature *signature = arena_copy(checker->arena, &(Signature){first, function}, sizeof *signature);
    set_add(checker->arena, &checker->signatures, hash_signature(&(SignatureKey){first, function, NULL}), signature);
}

static Symbol *find_signature(Checker *checker, SignatureKey key) {
    if (is_lone_function(key.first))
        return has_signature(&(Signature){key.first, key.first}, &key) ? key.first : NULL;
    const Signature *signature = set_find(&checker->signatures, hash_signature(&key), has_signature, &key);
    return signature ? signature->function : NULL;
}

Symbol *find_exact_overload(Checker *checker, Symbol *first, const Call *call) {
    return find_signature(checker, (SignatureKey){.first = first, .call = call});
}

void add_overload(Checker *checker, Scope *scope, Symbol *function) {
    Symbol *first = find_declared(checker, scope, function->name);
    function->owner = scope;
    if (!first || !symbol_is_function(first->kind == SYMBOL_ALIAS ? first->target : first)) {
        Scope *current = checker->at.scope;
        checker->at.scope = scope;
        declare_symbol(checker, function);
        checker->at.scope = current;
        return;
    }
    if (is_lone_function(first))
        add_signature(checker, first, first);
    function->next = first->next;
    first->next = function;
    if (function->kind == SYMBOL_FUNCTION)
        add_signature(checker, first, function);
}

/* These cannot be copied, so however they are declared, the callee works on the caller's. */
static bool is_passed_in_place(const Symbol *parameter) {
    const Type *element = type_without_arrays(parameter->type);
    return type_is_object(element, BUILTIN_RAY_QUERY) || type_is_object(element, BUILTIN_STREAM) ||
           parameter->modifiers & (MESH_OUTPUT_MODIFIERS | MODIFIER(GROUPSHARED));
}

static const char *direction_fault(const Symbol *parameter) {
    Modifiers direction = parameter->modifiers & (MODIFIER(IN) | MODIFIER(OUT));
    if (type_is_object(parameter->type, BUILTIN_STREAM) && direction != (MODIFIER(IN) | MODIFIER(OUT)))
        return "a stream must be an 'inout' parameter";
    if (parameter->modifiers & MESH_OUTPUT_MODIFIERS && direction != MODIFIER(OUT))
        return "a mesh shader's output must be an 'out' parameter";
    return parameter->modifiers & MODIFIER(GROUPSHARED) && direction ? "a groupshared parameter has no direction"
                                                                     : NULL;
}

/* In a template, a default need suit only the instances whose calls leave it out. */
static Expression *check_default(Checker *checker, Symbol *parameter, const Syntax *syntax) {
    if (!checker->at.scope->is_in_template || is_slang(checker))
        return check_initializer(checker, &parameter->type, syntax);
    Attempt attempt = begin_attempt(checker);
    Expression *value = check_initializer(checker, &parameter->type, syntax);
    return end_attempt(checker, &attempt) ? value : checker->error;
}

static Symbol *check_parameter(Checker *checker, const Declaration *declaration) {
    QualifiedType qualified = resolve_type(checker, declaration->type);
    Symbol *parameter = symbol_for(checker, SYMBOL_VARIABLE, declaration);
    const Type *type = qualified.type;
    if (type->kind == TYPE_VOID || (type->kind == TYPE_STRING && !is_slang(checker)) || type->kind == TYPE_AUTO ||
        (type->kind == TYPE_ARRAY && !type->count && type->holds_data && !is_slang(checker)))
        type = FAIL(checker, parameter->location, "a parameter cannot be of type '%s'", name_of(checker, type))->type;
    parameter->type = type;
    parameter->storage = STORAGE_PARAMETER;
    parameter->modifiers = qualified.modifiers;
    parameter->attributes = check_attributes(checker, declaration->attributes, ON_PARAMETER, NULL);
    const char *fault = direction_fault(parameter);
    if (fault)
        report_error(checker->context, parameter->location, "%s", fault);
    parameter->needs_reference = is_passed_in_place(parameter);
    if (parameter->needs_reference && !parameter_is_output(parameter))
        parameter->modifiers |= MODIFIER(IN) | MODIFIER(OUT);
    if (declaration->value)
        parameter->initializer = check_default(checker, parameter, declaration->value);
    return parameter;
}

/* HLSL has no references, so nothing that assigns can be overloaded. */
static void check_operator(Checker *checker, const Declaration *declaration, const Scope *owner) {
    const char *symbol = after_prefix(declaration->name->text, "operator");
    if (!symbol || !*symbol || !strchr("+-*/%&|^~!=<>,([", *symbol))
        return;
    bool is_comparison = strlen(symbol) == 2 && strchr("=!<>", symbol[0]) && symbol[1] == '=';
    if ((strchr(symbol, '=') && !is_comparison) || (strstr("++ -- ->", symbol) && symbol[1]))
        report_error(checker->context, declaration->location, "'%s' cannot be overloaded", declaration->name->text);
    else if (owner->kind != SCOPE_TYPE && checker->options->hlsl_version < HLSL_202X)
        report_error(checker->context, declaration->location, "before HLSL 202x, '%s' must be a method",
                     declaration->name->text);
}

Symbol *new_function(Checker *checker, const Declaration *declaration, Scope *owner) {
    Symbol *symbol = symbol_for(checker, SYMBOL_FUNCTION, declaration);
    Function *function = symbol->function = NEW(checker->arena, Function);
    Symbol *outer_user = checker->at.user;
    checker->at.user = symbol;
    QualifiedType result = resolve_type(checker, declaration->type);
    if (!is_slang(checker))
        check_operator(checker, declaration, owner);
    symbol->owner = owner;
    symbol->type = result.type;
    symbol->modifiers = (result.modifiers & ~MODIFIER(CONST)) |
                        (declaration->modifiers & (is_slang(checker) ? ~UINT64_C(0) : MODIFIER(CONST)));
    if (result.type->kind == TYPE_ARRAY && !result.type->count)
        symbol->type = FAIL(checker, symbol->location, "a function cannot return an array without a size")->type;
    function->context = checker->at.scope;
    function->is_lazy = checker->at.scope->is_in_template;
    if (owner->kind == SCOPE_TYPE && !(symbol->modifiers & MODIFIER(STATIC)))
        function->receiver = owner->symbol->type;
    LIST_EACH (const Declaration, syntax, declaration->members) {
        if (is_slang(checker) && add_pack_parameters(checker, symbol, syntax))
            continue;
        Symbol *parameter = check_parameter(checker, syntax);
        ARRAY_PUSH(checker->arena, function->parameters, parameter);
    }
    if (is_slang(checker))
        finish_slang_signature(checker, symbol);
    checker->at.user = outer_user;
    return symbol;
}

bool differ_in_having_size(const Type *left, const Type *right) {
    return left->kind == TYPE_ARRAY && right->kind == TYPE_ARRAY && left->element == right->element &&
           type_is_only_objects(left) && !left->count != !right->count;
}

Symbol *fit_resource_arrays(Checker *checker, Symbol *function, const Call *call) {
    Symbol *copy = NULL;
    for (uint32_t i = 0; i < call->count; i++) {
        const Type *type = call->arguments[i]->type;
        if (!differ_in_having_size(type, function->function->parameters.items[i]->type) ||
            !function->declaration->is_definition)
            continue;
        if (!copy) {
            Environment outer = checker->at;
            checker->at = (Environment){.scope = function->function->context};
            copy = new_function(checker, function->declaration, function->owner);
            checker->at = outer;
        }
        copy->function->parameters.items[i]->type = type;
    }
    if (!copy)
        return function;
    /* The copies are a set of overloads of their own, which starts with the function's first parameter. */
    SignatureKey key = {.first = function->function->parameters.items[0], .like = copy};
    Symbol *earlier = find_signature(checker, key);
    if (earlier)
        return earlier;
    copy->function->is_lazy = true;
    copy->modifiers = (function->modifiers & ~MODIFIER(EXPORT)) | MODIFIER(INLINE);
    add_signature(checker, key.first, copy);
    return copy;
}

static void add_missing_defaults(const Function *function, const Function *other) {
    ARRAY_EACH (i, function->parameters)
        if (!function->parameters.items[i]->initializer)
            function->parameters.items[i]->initializer = other->parameters.items[i]->initializer;
}

void take_definition(Symbol *symbol, const Symbol *definition) {
    Function *function = symbol->function;
    add_missing_defaults(definition->function, function);
    function->parameters = definition->function->parameters;
    function->packs = definition->function->packs;
    function->failure = definition->function->failure;
    function->context = definition->function->context;
    symbol->declaration = definition->declaration;
}

/* Calls that were checked against a prototype refer to its symbol, so the definition moves in there. */
static Symbol *redeclare(Checker *checker, Symbol *earlier, Symbol *later) {
    bool are_both_defined = earlier->declaration->is_definition && later->declaration->is_definition;
    if (are_both_defined ||
        (earlier->type != later->type && earlier->type->kind != TYPE_ERROR && later->type->kind != TYPE_ERROR)) {
        report_error(checker->context, later->location,
                     are_both_defined ? "redefinition of '%s'" : "'%s' was declared with another result type",
                     later->name->text);
        report_note(checker->context, earlier->location, "the earlier declaration is here");
        return later;
    }
    vet_redeclaration(checker, earlier, later);
    if (later->declaration->is_definition) {
        take_definition(earlier, later);
        earlier->location = later->location;
    } else {
        add_missing_defaults(earlier->function, later->function);
    }
    ARRAY_EACH (i, later->uses)
        ARRAY_PUSH(checker->arena, earlier->uses, later->uses.items[i]);
    earlier->modifiers |= later->modifiers;
    return earlier;
}

static Symbol *declare_function(Checker *checker, const Declaration *declaration, Scope *owner) {
    Symbol *function = new_function(checker, declaration, owner);
    Symbol *first = find_declared(checker, owner, declaration->name);
    Symbol *earlier = first ? find_signature(checker, (SignatureKey){first, function, NULL}) : NULL;
    if (earlier)
        return redeclare(checker, earlier, function);
    if (declaration->path)
        report_error(checker->context, declaration->location, "no declaration of '%s' matches this definition",
                     declaration->name->text);
    add_overload(checker, owner, function);
    if (owner->kind == SCOPE_NAMESPACE)
        ARRAY_PUSH(checker->arena, checker->program->functions, function);
    return function;
}

void check_function(Checker *checker, const Declaration *declaration) {
    Environment outer = checker->at;
    if (outer.scope->kind == SCOPE_FUNCTION && (declaration->is_definition || declaration->path)) {
        report_error(checker->context, declaration->location, "a function cannot be %s inside another",
                     declaration->is_definition ? "defined" : "declared by a qualified name");
        return;
    }
    Scope *owner = declaration->path ? resolve_owner(checker, declaration->path->base) : outer.scope;
    if (!owner)
        return;
    while (outer.scope->kind == SCOPE_FUNCTION && owner->kind != SCOPE_NAMESPACE)
        owner = owner->parent;
    checker->at.scope = owner;
    Symbol *function = declare_function(checker, declaration, owner);
    bool is_internal = owner->kind == SCOPE_TYPE || function->modifiers & MODIFIER(STATIC);
    function->attributes =
        check_attributes(checker, declaration->attributes, is_internal ? ON_METHOD : ON_FUNCTION, function->attributes);
    vet_function(checker, function, declaration);
    checker->at = outer;
    if (!declaration->is_definition || function->function->is_lazy)
        return;
    if (function->attributes)
        check_node_function(checker, function);
    check_stage_types(checker, function);
    if (is_slang(checker))
        ARRAY_PUSH(checker->arena, checker->wanted, function);
    else if (outer.methods)
        ARRAY_PUSH(checker->arena, *outer.methods, function);
    else
        check_body(checker, function);
}

/* Only Direct3D has them. They can name globals, but not the parameters. */
static void check_clip_planes(Checker *checker, Symbol *function) {
    enum { MOST_PLANES = 6 };
    const Attribute *attribute = find_attribute(function->attributes, ATTRIBUTE_CLIP_PLANES);
    if (!attribute || !target_is_direct3d(checker->options->target))
        return;
    LIST_EACH (const Syntax, argument, attribute->arguments) {
        Expression *plane =
            convert(checker, check_expression(checker, argument), type_vector(checker->types, COMPONENT_FLOAT, 4));
        ARRAY_PUSH(checker->arena, function->function->clip_planes, plane);
    }
    if (function->function->clip_planes.count > MOST_PLANES)
        report_error(checker->context, attribute->location, "there can be at most %d clip planes", MOST_PLANES);
}

/* Such a function's body is checked again for each copy that fit_resource_arrays makes. */
static bool takes_resource_array(const Symbol *function) {
    ARRAY_EACH (i, function->function->parameters) {
        const Type *type = function->function->parameters.items[i]->type;
        if (type->kind == TYPE_ARRAY && type_is_only_objects(type))
            return true;
    }
    return false;
}

void check_body(Checker *checker, Symbol *function) {
    if (function->function->is_checked)
        return;
    if (!function->declaration->is_definition)
        find_outside_definition(checker, function);
    if (!function->declaration->is_definition)
        return;
    function->function->is_checked = true;
    Environment outer = checker->at;
    checker->at = (Environment){.scope = new_scope(checker, SCOPE_FUNCTION, function->function->context, function),
                                .function = function,
                                .user = function,
                                .template_depth = function->function->depth};
    check_clip_planes(checker, function);
    uint32_t error_count = checker->context->error_count;
    enter_block(checker);
    if (function->type->kind != TYPE_VOID)
        require_complete(checker, function->type, function->location);
    ARRAY_EACH (i, function->function->parameters) {
        Symbol *parameter = function->function->parameters.items[i];
        require_complete(checker, parameter->type, parameter->location);
        declare_symbol(checker, parameter);
    }
    function->function->body = is_slang(checker) ? check_slang_body(checker, function)
                                                 : check_function_block(checker, function->declaration->value);
    leave_block(checker, 0);
    if (checker->context->error_count == error_count && function->declaration->value->end)
        vet_outputs(checker, function);
    if (function->type->kind == TYPE_AUTO)
        function->type = type_simple(checker->types, TYPE_VOID);
    if (checker->context->error_count > error_count && function->function->first_call)
        report_note(checker->context, function->function->first_call, "in the instance of '%s' that this call needs",
                    function->name->text);
    if (!checker->at.keeps_syntax && !function->function->is_lazy && !takes_resource_array(function))
        recycle_value(checker, function->declaration, checker->at.scope);
    checker->at = outer;
}

void want_function(Checker *checker, Symbol *function, Location location) {
    if (checker->at.is_unevaluated && function->type->kind != TYPE_AUTO)
        return;
    note_use(checker, function);
    const Attribute *deprecation = find_attribute(function->attributes, ATTRIBUTE_DEPRECATED);
    if (deprecation && checker->slang)
        report_warning(checker->context, WARNING_DEPRECATED, location, "'%s' is deprecated%s%s", function->name->text,
                       deprecation->text ? ": " : "", deprecation->text ? deprecation->text->text : "");
    if (function->has_effects || !function->function->is_checked)
        note_effect(checker);
    if (function->function->is_lazy && !function->function->first_call) {
        function->function->first_call = location;
        function->function->depth = checker->at.template_depth + 1;
        if (function->function->depth > LIMIT_TEMPLATE_DEPTH)
            report_fatal(checker->context, location, "templates are instantiated more than %d levels deep",
                         LIMIT_TEMPLATE_DEPTH);
        ARRAY_PUSH(checker->arena, checker->wanted, function);
    }
    if (function->type->kind == TYPE_AUTO)
        check_body(checker, function);
}
