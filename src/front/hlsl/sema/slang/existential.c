/* Interface-typed values. One is a tag, and a field for each type that the program ever puts into it.
 *
 * Those types are known only when everything has been checked. So whatever looks inside such a value is a function with
 * a switch on the tag, which gets one more case for each new type until there are none. */
#include "front/hlsl/sema/slang/slang.h"

/* What one case gives. One of the operands is the value that was inside. */
typedef Expression *Case(Checker *checker, const Thunk *thunk, Expression **operands, uint32_t count);

struct Thunk {
    Symbol *function;
    uint32_t opened; /* Among `this` and the parameters. */
    Case *check_case;
    const void *subject;
    Sequence cases;
    uint32_t field_count; /* Those that have a case, and the tag. */
};

static Symbol *add_variant(Checker *checker, Type *interface, const char *name, const Type *type) {
    Symbol *field = new_symbol(checker, SYMBOL_FIELD, intern(checker, name), interface->symbol->location);
    field->type = type;
    field->owner = interface->symbol->scope;
    field->index = interface->fields.count;
    field->first_leaf = field->index > 0;
    ARRAY_PUSH(checker->arena, interface->fields, field);
    return field;
}

void make_existential(Checker *checker, Type *interface) {
    Scope *scope = interface->symbol->scope;
    interface->is_interface = interface->is_complete = interface->holds_data = interface->holds_opaque =
        interface->lacks_size = true;
    interface->leaf_count = 1;
    scope->facet->interface = interface;
    scope->is_in_template = true;
    add_variant(checker, interface, "tag", type_scalar(checker->types, COMPONENT_UINT));
}

static Symbol *variant_of(Checker *checker, const Type *interface, const Type *type) {
    for (uint32_t i = 1; i < interface->fields.count; i++)
        if (interface->fields.items[i]->type == type)
            return interface->fields.items[i];
    if (interface->fields.count == 1)
        ARRAY_PUSH(checker->arena, checker->slang->existentials, interface);
    return add_variant(checker, interface->symbol->record,
                       format_string(checker->arena, "case%u", interface->fields.count), type);
}

Expression *unbox(Checker *checker, Expression *value, const Type *type) {
    return field_of(checker, value, variant_of(checker, value->type, type), value->location);
}

static Symbol *operand_symbol(const Symbol *function, uint32_t index) {
    return parameter_for_operand(function->function, index);
}

static Thunk *find_thunk(Checker *checker, const Type *interface, Case *check_case, const void *subject) {
    effort_spend(&checker->effort, (uint64_t)checker->slang->thunks.count * EFFORT_TO_SEARCH, NO_LOCATION);
    ARRAY_EACH (i, checker->slang->thunks) {
        Thunk *thunk = checker->slang->thunks.items[i];
        if (thunk->subject == subject && thunk->check_case == check_case &&
            operand_symbol(thunk->function, thunk->opened)->type == interface)
            return thunk;
    }
    return NULL;
}

static Symbol *add_thunk(Checker *checker, Symbol *function, uint32_t opened, Case *check_case, const void *subject) {
    Thunk *thunk = arena_copy(checker->arena, &(Thunk){function, opened, check_case, subject, {0}, 1}, sizeof *thunk);
    Location location = function->location;
    Expression *value = variable_expression(checker, operand_symbol(function, opened), location);
    Sequence body = {0};
    add_statement(checker, &body, STATEMENT_SWITCH, field_of(checker, value, value->type->fields.items[0], location),
                  location);
    if (function->type->kind > TYPE_VOID)
        add_statement(checker, &body, STATEMENT_RETURN, zero_of(checker, function->type, location), location);
    function->function->body = body.first;
    function->function->depth = checker->at.template_depth;
    ARRAY_PUSH(checker->arena, checker->slang->thunks, thunk);
    return function;
}

/* Calls a function of the value alone. */
static Expression *open_value(Checker *checker, Expression *value, const Type *result, Case *check_case,
                              const void *subject) {
    const Thunk *thunk = find_thunk(checker, value->type, check_case, subject);
    Symbol *function =
        thunk ? thunk->function : synthesize_function(checker, intern(checker, "open"), result, NULL, value->location);
    if (!thunk) {
        add_parameter_to(checker, function, "value", value->type, 0);
        add_thunk(checker, function, 0, check_case, subject);
    }
    return invoke(checker, function, &(Call){function->name, value->location, NULL, NULL, &value, 1});
}

static Expression *give_value(Checker *checker, const Thunk *thunk, Expression **operands, uint32_t count) {
    (void)checker, (void)thunk, (void)count;
    return operands[0];
}

Expression *box(Checker *checker, Expression *value, const Type *interface) {
    if (type_is_interface(value->type))
        return value->type == interface ? value : open_value(checker, value, interface, give_value, interface);
    Expression *boxed = new_unary(checker, EXPRESSION_BOX, interface, value->location, value);
    ARRAY_PUSH(checker->arena, checker->slang->boxes, boxed);
    return boxed;
}

/* A box that is opened at once adds no type to its interface. */
Expression *take_boxed(Expression *value) {
    if (value->kind != EXPRESSION_BOX)
        return value;
    value->op = true;
    return value->operands[0];
}

const Syntax *written_arguments(Checker *checker, const Symbol *function) {
    const Instance *instance = function->function->instance;
    if (!instance)
        return NULL;
    Syntax *name = NEW(checker->arena, Syntax), **link = &name->arguments;
    *name =
        (Syntax){.kind = SYNTAX_NAME, .has_arguments = true, .location = function->location, .name = function->name};
    Deduction flat = flatten_arguments(checker, instance);
    for (const TemplateArgument *argument = flat.arguments; flat.count--; argument++) {
        const Type *type = argument->qualified.type;
        *link = known_syntax(checker, argument->is_value ? new_literal(checker, type, argument->value, name->location)
                                                         : type_term(checker, type, name->location));
        link = &(*link)->next;
    }
    return name;
}

static Expression *call_witness(Checker *checker, const Thunk *thunk, Expression **operands, uint32_t count) {
    const Symbol *function = thunk->subject;
    bool has_object = thunk->function->function->self != NULL;
    Call call = {function->name,        thunk->function->location, NULL, has_object ? operands[0] : NULL,
                 operands + has_object, count - has_object};
    if (has_object && !thunk->opened) {
        call.callee = written_arguments(checker, function);
        return call_member(checker, operands[0]->type, &call);
    }
    /* The other arguments of that type parameter hold the same type. */
    const Symbol *opened = operand_symbol(function, thunk->opened);
    for (uint32_t i = thunk->opened + 1; i < count; i++) {
        const Declaration *other = operand_symbol(function, i)->declaration;
        if (operands[i]->type == opened->type && other && other->type->kind == SYNTAX_NAME &&
            opened->declaration->type->kind == SYNTAX_NAME && other->type->name == opened->declaration->type->name)
            operands[i] = unbox(checker, operands[i], operands[thunk->opened]->type);
    }
    Symbol *instance = instantiate_generic(checker, function->function->instance->origin, &call);
    return instance ? invoke(checker, instance, &call) : report_no_match(checker, &call, function);
}

Symbol *dispatcher_of(Checker *checker, Symbol *function, const Type *receiver, uint32_t opened) {
    const Type *interface = receiver && !opened ? receiver : operand_symbol(function, opened)->type;
    const Thunk *thunk = find_thunk(checker, interface, call_witness, function);
    if (thunk)
        return thunk->function;
    Symbol *dispatcher = synthesize_function(checker, function->name, function->type, function, function->location);
    if (receiver) {
        const Symbol *self = function->function->self;
        dispatcher->function->receiver = receiver;
        dispatcher->function->self = new_self(checker, receiver, self && parameter_is_output(self), function->location);
    }
    return add_thunk(checker, dispatcher, opened, call_witness, function);
}

static Expression *read_constant(Checker *checker, const Thunk *thunk, Expression **operands, uint32_t count) {
    (void)count;
    return member_named(checker, operands[0], ((const Symbol *)thunk->subject)->name->text);
}

Expression *read_requirement(Checker *checker, Expression *value, const Symbol *constant, Location location) {
    value->location = location;
    return open_value(checker, value, constant->type, read_constant, constant);
}

static Expression *test_type(Checker *checker, const Thunk *thunk, Expression **operands, uint32_t count) {
    (void)count;
    return new_literal(checker, thunk->function->type, conforms(checker, operands[0]->type, thunk->subject),
                       operands[0]->location);
}

static Expression *optional_of(Checker *checker, Expression *value, const Type *optional) {
    const Type *wanted = optional->symbol->instance->arguments[0].qualified.type;
    return conforms(checker, value->type, wanted) ? convert(checker, convert(checker, value, wanted), optional)
                                                  : zero_of(checker, optional, value->location);
}

static Expression *cast_if_possible(Checker *checker, const Thunk *thunk, Expression **operands, uint32_t count) {
    (void)count;
    return optional_of(checker, operands[0], thunk->subject);
}

Expression *check_type_test(Checker *checker, const Syntax *syntax) {
    Expression *operand = take_boxed(syntax->kind == SYNTAX_IS ? check_term(checker, syntax->left)
                                                               : check_expression(checker, syntax->left));
    const Type *type = resolve_type(checker, syntax->right).type,
               *boolean = type_scalar(checker->types, COMPONENT_BOOL);
    if (is_error(operand) || type->kind == TYPE_ERROR)
        return checker->error;
    bool is_dynamic =
        operand->kind != EXPRESSION_TYPE && type_is_interface(operand->type) && !conforms(checker, operand->type, type);
    if (syntax->kind == SYNTAX_IS)
        return is_dynamic ? open_value(checker, operand, boolean, test_type, type)
                          : new_literal(checker, boolean, conforms(checker, operand->type, type), syntax->location);
    const Type *optional = standard_type_of(checker, "Optional", &type, 1);
    if (optional->kind == TYPE_ERROR)
        return checker->error;
    return is_dynamic ? open_value(checker, operand, optional, cast_if_possible, optional)
                      : optional_of(checker, operand, optional);
}

static void add_case(Checker *checker, Thunk *thunk, Symbol *variant) {
    Symbol *function = thunk->function;
    Location location = function->location;
    effort_spend(&checker->effort, (uint64_t)function->function->parameters.count * 8 * EFFORT_TO_BUILD, location);
    Environment outer = enter_synthesized(checker, function);
    uint32_t count = written_parameter_count(function) + (function->function->self != NULL),
             start = checker->write_backs.count;
    Expression **operands = NEW_ARRAY(checker->arena, Expression *, count);
    for (uint32_t i = 0; i < count; i++)
        operands[i] = variable_expression(checker, operand_symbol(function, i), location);
    operands[thunk->opened] = field_of(checker, operands[thunk->opened], variant, location);
    checker->at.opens_values = true;
    Expression *result = with_write_backs(checker, thunk->check_case(checker, thunk, operands, count), start);
    Sequence body = {0};
    add_statement(checker, &body, STATEMENT_RETURN,
                  function->type->kind == TYPE_VOID ? result : convert(checker, result, function->type), location);
    Expression *tag = new_literal(checker, type_scalar(checker->types, COMPONENT_UINT), variant->index, location);
    add_statement(checker, &thunk->cases, STATEMENT_CASE, tag, location)->body = body.first;
    function->function->body->body = thunk->cases.first;
    checker->at = outer;
}

bool extend_dispatchers(Checker *checker) {
    Slang *slang = checker->slang;
    bool has_grown = slang->boxes.count > 0;
    ARRAY_EACH (i, slang->boxes) {
        Expression *boxed = slang->boxes.items[i];
        if (!boxed->op)
            boxed->symbol = variant_of(checker, boxed->type, boxed->operands[0]->type);
    }
    slang->boxes.count = 0;
    for (uint32_t i = 0; i < slang->thunks.count && !checker->context->error_count; i++) {
        Thunk *thunk = slang->thunks.items[i];
        const Type *interface = operand_symbol(thunk->function, thunk->opened)->type;
        for (; thunk->field_count < interface->fields.count; has_grown = true)
            add_case(checker, thunk, interface->fields.items[thunk->field_count++]);
    }
    return has_grown;
}

static bool contains(const Type *type, const Type *interface, uint32_t depth) {
    type = type_without_arrays(type);
    if (!type->lacks_size || (depth && type == interface) || depth > LIMIT_NESTING / 8)
        return type->lacks_size;
    ARRAY_EACH (i, type->fields)
        if (contains(type->fields.items[i]->type, interface, depth + 1))
            return true;
    return false;
}

void check_existential_sizes(Checker *checker) {
    ARRAY_EACH (i, checker->slang->existentials) {
        const Type *interface = checker->slang->existentials.items[i];
        if (!checker->context->error_count && contains(interface, interface, 0))
            report_error(checker->context, interface->symbol->location,
                         "a value of type '%s' may hold a type that holds another such value, so it has no size",
                         name_of(checker, interface));
    }
}
