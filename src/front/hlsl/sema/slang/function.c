/* What Slang adds to a function: `this` as a parameter, packs, constructors, and a way out for errors. */
#include "front/hlsl/sema/slang/slang.h"

static Symbol *new_variable(Checker *checker, const char *name, const Type *type, Modifiers modifiers,
                            Location location) {
    Symbol *variable = new_symbol(checker, SYMBOL_VARIABLE, intern(checker, name), location);
    variable->type = type;
    variable->storage = STORAGE_PARAMETER;
    variable->modifiers = modifiers;
    variable->needs_reference = parameter_is_output(variable);
    return variable;
}

Symbol *add_parameter_to(Checker *checker, Symbol *function, const char *name, const Type *type, Modifiers modifiers) {
    Symbol *parameter = new_variable(checker, name, type, modifiers, function->location);
    ARRAY_PUSH(checker->arena, function->function->parameters, parameter);
    return parameter;
}

Symbol *new_self(Checker *checker, const Type *type, bool is_mutable, Location location) {
    is_mutable |= type_is_object(type, BUILTIN_RAY_QUERY); /* It cannot be copied. */
    return new_variable(checker, "this", type, is_mutable ? MODIFIER(IN) | MODIFIER(OUT) : MODIFIER(CONST), location);
}

bool add_pack_parameters(Checker *checker, Symbol *function, const Declaration *parameter) {
    bool is_modified = parameter->type->kind == SYNTAX_TYPE;
    ExpressionList types = {0};
    if (!expand_pack(checker, is_modified ? parameter->type->base : parameter->type, &types))
        return false;
    Symbol *pack = symbol_for(checker, SYMBOL_PACK, parameter);
    ARRAY_EACH (i, types) {
        const char *name = format_string(checker->arena, "%s.%u", parameter->name ? parameter->name->text : "", i);
        Symbol *element = add_parameter_to(checker, function, name, types.items[i]->type,
                                           is_modified ? parameter->type->modifiers : 0);
        ARRAY_PUSH(checker->arena, pack->members, element);
    }
    ARRAY_PUSH(checker->arena, function->function->packs, pack);
    return true;
}

static bool is_constructor(const Checker *checker, const Symbol *function) {
    return function->name == checker->slang->constructor && function->owner->kind == SCOPE_TYPE;
}

/* It is a compute shader whose parameters all come from the host. */
static void mark_as_kernel(Checker *checker, Symbol *symbol) {
    Attribute stage = {symbol->attributes, ATTRIBUTE_SHADER, symbol->location, 1, .text = intern(checker, "compute")};
    symbol->attributes = arena_copy(checker->arena, &stage, sizeof stage);
    ARRAY_EACH (i, symbol->function->parameters)
        symbol->function->parameters.items[i]->modifiers |= MODIFIER(UNIFORM);
}

void finish_slang_signature(Checker *checker, Symbol *symbol) {
    const Modifiers both_ways = MODIFIER(IN) | MODIFIER(OUT);
    Function *function = symbol->function;
    ARRAY_EACH (i, function->parameters) {
        Symbol *parameter = function->parameters.items[i];
        parameter->modifiers |= parameter->modifiers & MODIFIER(REFERENCE) ? both_ways : 0;
        parameter->needs_reference |= parameter_is_output(parameter);
        /* Each call gives it a size, in an instance of its own. */
        function->is_lazy |=
            parameter->type->kind == TYPE_ARRAY && !parameter->type->count && parameter->type->holds_data;
    }
    Target target = checker->options->target;
    if ((target == TARGET_CUDA || target == TARGET_PTX) && has_written_attribute(symbol->declaration, "CudaKernel"))
        mark_as_kernel(checker, symbol);
    if (symbol->declaration->thrown) {
        const Type *thrown = resolve_type(checker, symbol->declaration->thrown).type;
        function->failure =
            add_parameter_to(checker, symbol, "failure.", standard_type_of(checker, "Optional", &thrown, 1), both_ways);
    }
    if (is_constructor(checker, symbol)) {
        const Type *own = symbol->owner->symbol->type;
        if (symbol->type != own && symbol->type->kind != TYPE_ERROR)
            report_error(checker->context, symbol->location, "a constructor cannot have a result type");
        symbol->type = own;
        function->receiver = NULL;
        function->self = new_variable(checker, "this", symbol->type, 0, symbol->location);
        function->self->storage = STORAGE_LOCAL;
        function->self->is_assigned = true;
    } else if (function->receiver) {
        function->self =
            new_self(checker, function->receiver, !(symbol->modifiers & MODIFIER(CONST)), symbol->location);
    }
}

/* A constructor starts from the fields' initializers, and returns what it has made of them. */
static Statement *check_constructor_body(Checker *checker, Symbol *function) {
    Symbol *self = function->function->self;
    Sequence body = {0};
    self->initializer = zero_of(checker, self->type, function->location);
    add_statement(checker, &body, STATEMENT_VARIABLE, NULL, function->location)->variable = self;
    if (self->type->kind == TYPE_STRUCT)
        initialize_fields(checker, &body, self, 0);
    Statement **tail = check_statements(checker, function->declaration->value->body, &body.last->next);
    *tail = new_statement(checker, STATEMENT_RETURN, function->location);
    (*tail)->expression = variable_expression(checker, self, function->location);
    return body.first;
}

Statement *check_slang_body(Checker *checker, Symbol *symbol) {
    const Function *function = symbol->function;
    ARRAY_EACH (i, function->packs)
        declare_symbol(checker, function->packs.items[i]);
    if (function->self)
        function->self->owner = checker->at.scope;
    checker->at.is_definition = function->is_rehearsed;
    checker->at.self = function->closure ? function->closure->self : function->self;
    /* Unlike in C, a local may hide a parameter. */
    uint32_t outer_start = enter_block(checker);
    Statement *body = is_constructor(checker, symbol) ? check_constructor_body(checker, symbol)
                                                      : check_function_block(checker, symbol->declaration->value);
    leave_block(checker, outer_start);
    return body;
}

Symbol *synthesize_function(Checker *checker, Name *name, const Type *result, const Symbol *like, Location location) {
    Symbol *symbol = new_symbol(checker, SYMBOL_FUNCTION, name, location);
    Function *function = symbol->function = NEW(checker->arena, Function);
    symbol->type = result;
    symbol->owner = function->context = checker->slang->prelude;
    function->is_checked = symbol->has_effects = true;
    if (!like)
        return symbol;
    ARRAY_EACH (i, like->function->parameters) {
        const Symbol *original = like->function->parameters.items[i];
        Symbol *copy = add_parameter_to(checker, symbol, original->name ? original->name->text : "", original->type,
                                        original->modifiers);
        copy->initializer = original->initializer;
        copy->attributes = original->attributes;
    }
    function->failure = like->function->failure ? ARRAY_LAST(function->parameters) : NULL;
    symbol->attributes = like->attributes;
    symbol->modifiers = like->modifiers & ~MODIFIER(EXPORT);
    return symbol;
}

Environment enter_synthesized(Checker *checker, Symbol *function) {
    Environment outer = checker->at;
    checker->at = (Environment){.scope = new_scope(checker, SCOPE_FUNCTION, function->function->context, function),
                                .function = function,
                                .user = function,
                                .template_depth = function->function->depth + 1,
                                .is_trying = true};
    return outer;
}
