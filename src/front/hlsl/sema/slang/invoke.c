/* Calling the function that was chosen: through a dispatcher, as an instance for its arguments, or as it is. */
#include "front/hlsl/sema/slang/autodiff.h"
#include "front/hlsl/sema/vulkan.h"

static bool assigns_to(const Syntax *first, const Name *name) {
    LIST_EACH (const Syntax, syntax, first) {
        if (syntax->kind == SYNTAX_BINARY && syntax->operation == TOKEN_ASSIGN && syntax->left->kind == SYNTAX_NAME &&
            syntax->left->name == name)
            return true;
        for (size_t i = 0; i < COUNT_OF(syntax->children); i++)
            if (assigns_to(syntax->children[i], name))
                return true;
    }
    return false;
}

/* An interface-typed parameter that keeps its argument's type needs no dispatch. An array takes its argument's size. */
static const Type *narrowed_type(const Symbol *function, const Symbol *parameter, const Expression *argument) {
    const Type *declared = parameter->type, *given = peek_boxed(argument)->type;
    if (declared->kind == TYPE_ARRAY && !declared->count && declared->holds_data && given->kind == TYPE_ARRAY)
        return given;
    bool is_narrower = type_is_interface(declared) && !type_is_interface(given) && given->kind >= TYPE_SCALAR &&
                       parameter_is_input(parameter);
    return is_narrower && !assigns_to(function->declaration->value, parameter->name) ? given : declared;
}

static Symbol *new_specialization(Checker *checker, Symbol *original, const TemplateArgument *types) {
    Attempt detour = begin_detour(checker, original->function->context, original->location);
    Symbol *function = new_function(checker, original->declaration, original->owner);
    end_detour(checker, &detour);
    function->attributes = original->attributes;
    function->function->is_lazy = true;
    function->function->instance = original->function->instance;
    function->modifiers &= ~MODIFIER(EXPORT);
    for (uint32_t i = 0; i < written_parameter_count(function); i++) {
        Symbol *parameter = function->function->parameters.items[i];
        if (type_is_interface(parameter->type) && parameter->type != types[i].qualified.type)
            parameter->written_type = parameter->type;
        parameter->type = types[i].qualified.type;
    }
    return function;
}

static TemplateArgument *declared_types(Checker *checker, const Symbol *function, uint32_t count) {
    TemplateArgument *types = NEW_ARRAY(checker->arena, TemplateArgument, count);
    for (uint32_t i = 0; i < count; i++)
        types[i] = type_argument(function->function->parameters.items[i]->type);
    return types;
}

static Symbol *specialize(Checker *checker, Symbol *function, const Call *call) {
    Deduction types = {.count = written_parameter_count(function)};
    if (!function->declaration || !function->declaration->is_definition || function->function->closure)
        return function;
    for (uint32_t i = 0; i < call->count; i++) {
        const Symbol *parameter = function->function->parameters.items[i];
        const Type *type = narrowed_type(function, parameter, call->arguments[i]);
        if (type == parameter->type)
            continue;
        if (!types.fixed_count++)
            types.arguments = declared_types(checker, function, types.count);

        types.arguments[i] = type_argument(type);
    }
    /* A custom derivative is written for the declared types. */
    if (!types.fixed_count || link_customs(checker, function))
        return function;
    bool is_new;
    Instance *instance = intern_instance(checker, function, &types, &is_new);
    return is_new ? (instance->result = new_specialization(checker, function, types.arguments)) : instance->result;
}

static bool is_constrained(const Declaration *generic, const Name *parameter) {
    LIST_EACH (const Syntax, constraint, generic->constraints)
        if (constraint->operation == TOKEN_COLON && constraint->left->kind == SYNTAX_NAME &&
            constraint->left->name == parameter)
            return true;
    return false;
}

/* The argument from which a constrained parameter was inferred to be an interface, or `call->count`. */
static uint32_t opened_argument(const Checker *checker, const Symbol *function, const Call *call) {
    /* A result such as Pair<T> could not be put back together, so there T stays the interface. */
    bool is_inferred = function->function->instance && !(call->callee && call->callee->has_arguments);
    uint32_t index = is_inferred && (!function->type->lacks_size || type_is_interface(function->type) ||
                                     is_standard_type(checker, function->type, "Optional"))
                         ? 0
                         : call->count;
    for (; index < call->count; index++) {
        const Symbol *parameter = function->function->parameters.items[index];
        const Syntax *type = parameter->declaration ? parameter->declaration->type : NULL;
        type = type && type->kind == SYNTAX_TYPE ? type->base : type;
        if (type_is_interface(parameter->type) && type && type->kind == SYNTAX_NAME &&
            is_constrained(function->declaration, type->name))
            break;
    }
    return index;
}

static Expression *pass_self(Checker *checker, const Symbol *method, Expression *object) {
    const Symbol *self = method->function->self;
    object = as_base_class(checker, object, method->function->receiver);
    if (is_error(object))
        return object;
    if (!self) {
        if (object->is_writable)
            note_write(checker, object);
        return object;
    }
    if (parameter_is_output(self) && !object->is_writable)
        return FAIL(checker, object->location, "'%s' is mutating, so it needs an object that can be written to",
                    method->name->text);
    return pass_argument(checker, object, self->type, self->modifiers);
}

/* The callee sets an optional error, which the caller then throws in turn. */
static Expression *pass_on_failure(Checker *checker, Expression *call, const Symbol *failure) {
    Sequence sequence = {0}, thrown = {0};
    Location location = call->location;
    if (!checker->at.is_trying)
        return FAIL(checker, location, "'%s' can throw, so its call needs 'try'", call->symbol->name->text);
    Expression *error = hold_value(checker, &sequence, zero_of(checker, failure->type, location)), *result = NULL;
    call->operands[call->count - 1] = pass_argument(checker, error, failure->type, failure->modifiers);
    if (call->type->kind == TYPE_VOID)
        add_statement(checker, &sequence, STATEMENT_EXPRESSION, call, location);
    else
        result = hold_value(checker, &sequence, call);
    add_throw(checker, &thrown, member_named(checker, error, "value"));
    add_statement(checker, &sequence, STATEMENT_IF, member_named(checker, error, "hasValue"), location)->body =
        thrown.first;
    return sequence_value(checker, &sequence, result, location);
}

static Expression *build_call(Checker *checker, Symbol *function, Expression *object, const Call *call) {
    const Function *callee = function->function;
    want_function(checker, function, call->location);
    if (function->type->kind == TYPE_AUTO)
        return FAIL(checker, call->location, "'%s' is called before its result type is known", call->name->text);
    uint32_t first = callee->receiver != NULL, count = written_parameter_count(function);
    Expression *result =
        new_expression(checker, EXPRESSION_CALL, function->type, call->location, first + callee->parameters.count);
    result->symbol = function;
    if (first && is_error(result->operands[0] = pass_self(checker, function, object)))
        return checker->error;
    for (uint32_t i = 0; i < count; i++) {
        const Symbol *parameter = callee->parameters.items[i];
        Expression *argument = i < call->count ? call->arguments[i] : parameter->initializer;
        if (i >= call->count)
            effort_use_default(&checker->effort, argument, call->location);
        if (i < call->count && peek_boxed(argument)->type == parameter->type)
            argument = take_boxed(argument);
        if (parameter_is_output(parameter) && argument->type != parameter->type &&
            (type_is_interface(argument->type) || type_is_interface(parameter->type)))
            argument = convert(checker, argument, parameter->type);
        if (is_error(result->operands[first + i] =
                         pass_argument(checker, argument, parameter->type, parameter->modifiers)))
            return checker->error;
    }
    if (callee->failure)
        result = pass_on_failure(checker, result, callee->failure);
    /* The object before a static method still runs. */
    return call->object && !first && !is_error(result)
               ? new_binary(checker, EXPRESSION_COMMA, result->type, call->location, call->object, result)
               : result;
}

Expression *invoke(Checker *checker, Symbol *function, const Call *call) {
    if (find_attribute(function->attributes, ATTRIBUTE_INSTRUCTION))
        return call_instruction(checker, function, call);
    Expression *object = call->object;
    if (!object && function->function->receiver && is_error(object = implicit_this(checker, function, call->location)))
        return object;
    const Facet *facet = function->owner->facet;
    if (facet && type_is_interface(facet->scope->symbol->type)) {
        if (!object)
            return FAIL(checker, call->location, "'%s' needs a type that conforms to '%s', or a value of one",
                        call->name->text, facet->scope->symbol->name->text);
        if (!type_is_interface(object->type) && is_error(object = convert(checker, object, facet->scope->symbol->type)))
            return object;
        return build_call(checker, dispatcher_of(checker, function, object->type, 0), object, call);
    }
    uint32_t opened = opened_argument(checker, function, call);
    if (opened < call->count)
        return build_call(checker,
                          dispatcher_of(checker, function, function->function->receiver,
                                        opened + (function->function->receiver != NULL)),
                          object, call);
    return build_call(checker, specialize(checker, function, call), object, call);
}
