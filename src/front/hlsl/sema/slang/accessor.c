/* Properties and subscripts. Reading one is a call. That call counts as a place if there is a setter to write it. */
#include "front/hlsl/sema/slang/slang.h"

struct WriteBack {
    Sequence before;
    Expression *after; /* Or NULL. */
};

static Search search_accessors(Checker *checker, const Type *type, Scope *scope, Name *name) {
    Search search = {.name = name, .wants_overloads = true};
    search_scope(checker, type ? own_facet(checker, type)->scope : scope, &search);
    return search;
}

static Search search_setters(Checker *checker, const Symbol *getter, const Expression *object) {
    return search_accessors(checker, object ? object->type : NULL, getter->owner,
                            setter_name(checker->context, getter->name));
}

static Expression *object_of(const Expression *call) {
    Expression *object = call->symbol->function->receiver ? call->operands[0] : NULL;
    return object && object->kind == EXPRESSION_OUTPUT ? object->operands[0] : object;
}

static bool has_mutating_setter(const Search *setters) {
    return !(setters->first->declaration->modifiers & (MODIFIER(CONST) | MODIFIER(STATIC))) &&
           setters->first->owner->kind == SCOPE_TYPE;
}

/* A setter of such an object writes to its resources, for which a copy of it does as well. */
static bool is_only_resources(const Expression *object) {
    return object->type->holds_object && !object->type->holds_data;
}

static Expression *mark_settable(Checker *checker, Expression *call) {
    if (call->kind != EXPRESSION_CALL)
        return call;
    const Expression *object = object_of(call);
    Search setters = search_setters(checker, call->symbol, object);
    call->is_writable = setters.sets.count &&
                        (!object || object->is_writable || is_only_resources(object) || !has_mutating_setter(&setters));
    return call;
}

Expression *call_getter(Checker *checker, const Type *type, const Call *call) {
    return type->kind == TYPE_ERROR ? checker->error : mark_settable(checker, call_member(checker, type, call));
}

Expression *read_property(Checker *checker, Expression *object, const Symbol *property, Location location) {
    if (object && is_error(object))
        return object;
    Call call = {.name = getter_name(checker->context, property->name),
                 .location = location,
                 .object = property->modifiers & MODIFIER(STATIC) && !(object && type_is_interface(object->type))
                               ? NULL
                               : object};
    Search getters = search_accessors(checker, call.object ? object->type : NULL, property->owner, call.name);

    return mark_settable(checker, call_overloads(checker, &getters, &call));
}

Expression *access_without_accessor(Checker *checker, const Call *call) {
    const char *field = after_prefix(call->name->text, "get.");
    bool is_setter = after_prefix(call->name->text, "set.");
    if (is_setter)
        field = after_prefix(call->name->text, "set.get.");
    if (!field && (!strstr(call->name->text, "operator[]") || call->count != 1u + is_setter))
        return NULL;
    Expression *place = field ? member_named(checker, call->object, field)
                              : access_element(checker, call->object, call->arguments[0], call->location);
    if (!is_setter || !require_writable(checker, place))
        return is_setter ? checker->error : place;
    Sequence sequence = {0};
    add_assignment(checker, &sequence, place, call->arguments[call->count - 1]);
    return sequence_value(checker, &sequence, NULL, call->location);
}

/* The setter takes the getter's operands, and then the value. */
static Expression *call_setter(Checker *checker, const Expression *getter, Expression *value) {
    uint32_t first = getter->symbol->function->receiver != NULL, count = getter->count - first;
    Search setters = search_setters(checker, getter->symbol, object_of(getter));
    Call call = {
        setters.name, getter->location, NULL, object_of(getter), NEW_ARRAY(checker->arena, Expression *, count + 1),
        count + 1};
    for (uint32_t i = 0; i < count; i++)
        call.arguments[i] = getter->operands[first + i];
    call.arguments[count] = value;
    if (!call.object || call.object->is_writable || !is_only_resources(call.object))
        return call_overloads(checker, &setters, &call);
    Sequence sequence = {0};
    call.object = hold_value(checker, &sequence, call.object);
    add_statement(checker, &sequence, STATEMENT_EXPRESSION, call_overloads(checker, &setters, &call), call.location);
    return sequence_value(checker, &sequence, NULL, call.location);
}

/* Evaluates the object and the indices of a getter's call, for its setter to use. */
static void hold_operands(Checker *checker, Sequence *sequence, Expression *call) {
    Expression *object = object_of(call);
    Search setters = search_setters(checker, call->symbol, object);
    bool writes_object = object && object->is_writable && has_mutating_setter(&setters);
    /* If the object is itself a property, it is read before this one and written after. */
    if (writes_object)
        note_write(checker, object);
    for (uint32_t i = 0; i < call->count; i++) {
        Expression **operand =
            call->operands[i]->kind == EXPRESSION_OUTPUT ? &call->operands[i]->operands[0] : &call->operands[i];
        *operand = (writes_object && !i ? hold_place : hold_value)(checker, sequence, *operand);
    }
}

Expression *assign_through_setter(Checker *checker, Expression *place, Expression *value) {
    if (!place->is_writable || (place->kind != EXPRESSION_CALL && place->kind != EXPRESSION_COMPOSITE))
        return NULL;
    Sequence sequence = {0};
    value = convert(checker, value, place->type);
    if (is_error(value))
        return value;
    if (place->kind == EXPRESSION_CALL)
        hold_operands(checker, &sequence, place);
    value = hold_value(checker, &sequence, value);
    if (place->kind == EXPRESSION_CALL)
        add_statement(checker, &sequence, STATEMENT_EXPRESSION, call_setter(checker, place, value), place->location);
    for (uint32_t i = 0; place->kind == EXPRESSION_COMPOSITE && i < place->count; i++)
        add_assignment(checker, &sequence, place->operands[i],
                       field_of(checker, value, place->type->fields.items[i], place->location));
    return sequence_value(checker, &sequence, value, place->location);
}

Expression *hold_before_getter(Checker *checker, const Expression *place, Expression *value) {
    Expression *getter = (Expression *)place_root(place);
    if (getter->kind != EXPRESSION_CALL || !getter->is_writable)
        return value;
    value = convert(checker, value, place->type);
    if (is_error(value))
        return value;
    WriteBack *write_back = NEW(checker->arena, WriteBack);
    hold_operands(checker, &write_back->before, getter);
    ARRAY_PUSH(checker->arena, checker->write_backs, write_back);
    return hold_value(checker, &write_back->before, value);
}

void defer_write_back(Checker *checker, Expression *getter) {
    WriteBack *write_back = NEW(checker->arena, WriteBack);
    Expression *call = arena_copy(checker->arena, getter, sizeof *getter + getter->count * sizeof(Expression *));
    hold_operands(checker, &write_back->before, call);
    Expression *value = hold_value(checker, &write_back->before, call);
    value->symbol->is_assigned = true;
    *getter = *value;
    write_back->after = call_setter(checker, call, value);
    ARRAY_PUSH(checker->arena, checker->write_backs, write_back);
}

Expression *with_write_backs(Checker *checker, Expression *expression, uint32_t start) {
    while (checker->write_backs.count > start) {
        WriteBack *write_back = ARRAY_POP(checker->write_backs);
        Location location = expression->location;
        if (is_error(expression))
            continue;
        Expression *result =
            expression->type->kind == TYPE_VOID ? NULL : hold_value(checker, &write_back->before, expression);
        if (!result)
            add_statement(checker, &write_back->before, STATEMENT_EXPRESSION, expression, location);
        if (write_back->after)
            add_statement(checker, &write_back->before, STATEMENT_EXPRESSION, write_back->after, location);
        expression = sequence_value(checker, &write_back->before, result, location);
    }
    return expression;
}
