/* The expressions and types that only Slang has, or reads differently. */
#include "front/hlsl/sema/slang/slang.h"

static const Form *form_of(Checker *checker, const Syntax *call) {
    const Syntax *callee = call->base;
    const Form *form = callee->kind == SYNTAX_NAME && !callee->base ? form_named(callee->name->text) : NULL;
    return form && !find_visible(checker, callee->name) ? form : NULL;
}

static Expression *check_form(Checker *checker, const Form *form, const Syntax *call) {
    uint32_t count = 0;
    LIST_EACH (const Syntax, argument, call->arguments)
        count++;
    if (count < form->least || count > form->most)
        return FAIL(checker, call->location, "too %s arguments for '%s'", count < form->least ? "few" : "many",
                    form->name);
    return form->check(checker, call);
}

/* What can be a type or a value, depending on its pack. NULL for anything else. */
static Expression *check_pack_term(Checker *checker, const Syntax *syntax) {
    ExpressionList items = {0};
    if (syntax->kind == SYNTAX_KNOWN)
        return syntax->known;
    if (syntax->kind == SYNTAX_EACH)
        return check_each(checker, syntax);
    if (expand_pack(checker, syntax, &items))
        return make_tuple(checker, items, syntax->location);
    const Form *form = syntax->kind == SYNTAX_CALL ? form_of(checker, syntax) : NULL;
    return form ? check_form(checker, form, syntax) : NULL;
}

bool denotes_slang_type(Checker *checker, const Syntax *syntax) {
    while (syntax->kind == SYNTAX_SUBSCRIPT || (syntax->kind == SYNTAX_BINARY && syntax->operation == TOKEN_AMPERSAND))
        syntax = syntax->left;
    if (syntax->kind == SYNTAX_NAME || syntax->kind == SYNTAX_MEMBER) {
        const Symbol *symbol = peek_symbol(checker, syntax);
        return symbol && symbol_is_type(symbol);
    }
    bool is_from_pack =
        syntax->kind == SYNTAX_KNOWN || syntax->kind == SYNTAX_EACH ||
        (syntax->kind == SYNTAX_CALL && form_of(checker, syntax) && form_of(checker, syntax)->may_give_type);
    if (!is_from_pack)
        return syntax->kind >= SYNTAX_TYPE && syntax->kind <= SYNTAX_DECLTYPE;
    Attempt attempt = begin_attempt(checker);
    bool is_type = check_pack_term(checker, syntax)->kind == EXPRESSION_TYPE;
    return end_attempt(checker, &attempt) && is_type;
}

Expression *check_term(Checker *checker, const Syntax *syntax) {
    Expression *term = check_pack_term(checker, syntax);
    if (term)
        return term;
    return denotes_slang_type(checker, syntax)
               ? type_term(checker, resolve_type(checker, syntax).type, syntax->location)
               : check_expression(checker, syntax);
}

const Type *resolve_slang_type(Checker *checker, const Syntax *syntax) {
    if (syntax->kind == SYNTAX_BINARY && syntax->operation == TOKEN_AMPERSAND)
        return conjunction_of(checker, syntax);
    if (syntax->kind == SYNTAX_MEMBER || syntax->kind == SYNTAX_SUBSCRIPT) {
        Syntax *same = arena_copy(checker->arena, syntax, sizeof *syntax);
        same->kind = syntax->kind == SYNTAX_MEMBER ? SYNTAX_NAME : SYNTAX_ARRAY;
        return resolve_type(checker, same).type;
    }
    const Expression *term = check_pack_term(checker, syntax);
    if (term && term->kind != EXPRESSION_TYPE && !is_error(term) && (term->kind != EXPRESSION_COMPOSITE || term->count))
        return FAIL(checker, syntax->location, "expected a type")->type;
    return term ? term->type : NULL;
}

Expression *refer_to_self(Checker *checker, Location location) {
    Symbol *self = checker->at.self;
    if (!self)
        return FAIL(checker, location, "there is no 'this' outside a method that is not static");
    return self->owner && self->owner->symbol != checker->at.function ? capture(checker, self, location)
                                                                      : variable_expression(checker, self, location);
}

static Expression *refer_to_local(Checker *checker, Symbol *variable, Location location) {
    const Symbol *function = checker->at.function;
    bool is_captured = variable->owner && variable->owner->kind == SCOPE_FUNCTION &&
                       variable->owner->symbol != function && function && function->function->closure &&
                       !(is_known_constant(variable) && variable->initializer->kind == EXPRESSION_LITERAL);
    Expression *alias = type_is_buffer_pointer(variable->type) ? map_get(&checker->slang->aliases, variable->id) : NULL;
    if (alias)
        return is_captured ? FAIL(checker, location, "a lambda cannot capture a pointer to what has no address")
                           : new_unary(checker, EXPRESSION_ADDRESS, alias->type, location, alias->operands[0]);
    const Type *interface = variable->storage == STORAGE_PARAMETER ? variable->written_type : NULL;
    if (!is_captured && !interface)
        return NULL;
    Expression *value =
        is_captured ? capture(checker, variable, location) : variable_expression(checker, variable, location);
    return interface ? box(checker, value, interface) : value;
}

static bool is_interface_scope(const Scope *scope) {
    while (scope && scope->kind == SCOPE_ARGUMENTS)
        scope = scope->parent;
    return scope && scope->facet && type_is_interface(scope->symbol->type);
}

/* Only an interface's own signatures may use it without a type that gives its value, as in `float weights[count]`. */
static Expression *refer_to_required_constant(Checker *checker, const Symbol *constant, Location location) {
    if (is_interface_scope(checker->at.scope) && constant->type->kind == TYPE_SCALAR)
        return new_literal(checker, constant->type, ARBITRARY_VALUE, location);
    return FAIL(checker, location, "'%s' only requires '%s'; a type that conforms to it gives the value",
                name_of(checker, constant->owner->symbol->type), constant->name->text);
}

Expression *refer_to_slang_symbol(Checker *checker, Symbol *symbol, Location location) {
    if (!require_access(checker, symbol, location))
        return checker->error;
    if (symbol->kind == SYMBOL_VARIABLE)
        return !symbol->initializer && is_interface_scope(symbol->owner)
                   ? refer_to_required_constant(checker, symbol, location)
                   : refer_to_local(checker, symbol, location);
    if (symbol->kind == SYMBOL_FUNCTION)
        return function_value(checker, symbol, location);
    if (symbol->kind != SYMBOL_PROPERTY)
        return NULL;
    bool has_object = symbol->owner->kind == SCOPE_TYPE && !(symbol->modifiers & MODIFIER(STATIC));
    return read_property(checker, has_object ? implicit_this(checker, symbol, location) : NULL, symbol, location);
}

/* `t._2_0` is a tuple of those elements. It can be assigned to. */
static Expression *swizzle_tuple(Checker *checker, Expression *tuple, const Syntax *member) {
    ExpressionList items = {0};
    Sequence sequence = {0};
    const char *text = member->name->text;
    if (place_root(tuple)->kind != EXPRESSION_VARIABLE)
        tuple = hold_value(checker, &sequence, tuple);
    for (uint32_t index; *text == '_' && (text++, read_decimal(&text, &index)) && index < tuple->type->fields.count;) {
        Expression *item = field_of(checker, tuple, tuple->type->fields.items[index], member->location);
        ARRAY_PUSH(checker->arena, items, item);
        if (*text)
            continue;
        Expression *swizzle = make_tuple(checker, items, member->location);
        swizzle->is_writable = tuple->is_writable;
        return sequence_value(checker, &sequence, swizzle, member->location);
    }
    return NULL;
}

static Expression *check_slang_member(Checker *checker, const Syntax *syntax) {
    const Syntax *name = as_qualified_name(checker, syntax);
    if (name != syntax)
        return check_expression(checker, name);
    Expression *object = object_for_member(checker, check_expression(checker, syntax->base), syntax->name);
    Symbol *member = is_error(object) || syntax->scope ? NULL : find_type_member(checker, object->type, syntax->name);
    if (!member) {
        require_promise(checker, object->type, syntax->name, syntax->location);
        Expression *swizzle =
            is_standard_type(checker, object->type, "Tuple") ? swizzle_tuple(checker, object, syntax) : NULL;
        return swizzle ? swizzle : access_member(checker, object, syntax);
    }
    if (!require_access(checker, member, syntax->location))
        return checker->error;
    if (member->kind == SYMBOL_PROPERTY)
        return read_property(checker, object, member, syntax->location);
    if (type_is_interface(object->type) && member->kind == SYMBOL_VARIABLE)
        return read_requirement(checker, object, member, syntax->location);
    if (member->kind != SYMBOL_FIELD)
        return refer_to(checker, member, syntax->location);
    Expression *field = field_of(checker, object, member, syntax->location);
    return member->is_flexible ? decay(checker, field) : field;
}

Expression *member_named(Checker *checker, Expression *object, const char *name) {
    Syntax member = {.kind = SYNTAX_MEMBER,
                     .location = object->location,
                     .name = intern(checker, name),
                     .base = known_syntax(checker, object)};
    return check_slang_member(checker, &member);
}

static Expression *check_slang_subscript(Checker *checker, const Syntax *syntax) {
    Call call = {.name = operator_name(checker->context, TOKEN_LEFT_BRACKET), .location = syntax->location};
    if (denotes_slang_type(checker, syntax->left)) {
        const Type *type = resolve_type(checker, syntax->left).type;
        return check_call_arguments(checker, syntax->right, &call) ? call_getter(checker, type, &call) : checker->error;
    }
    call.object = take_boxed(viewed_content(checker, check_expression(checker, syntax->left)));
    if (!check_call_arguments(checker, syntax->right, &call) || is_error(call.object))
        return checker->error;
    const Type *type = call.object->type;
    if (call.count == 1 && type_is_buffer_pointer(type))
        return index_pointer(checker, call.object, call.arguments[0], syntax->location);
    bool is_built_in = call.count == 1 && type->kind != TYPE_STRUCT && type_is_arithmetic(call.arguments[0]->type) &&
                       (type->kind != TYPE_SCALAR && type->kind != TYPE_ENUM) &&
                       (type->kind >= TYPE_OBJECT || call.arguments[0]->type->leaf_count == 1);
    if (call.count == 1 && (is_built_in || !find_type_member(checker, type, call.name)))
        return access_element(checker, call.object, call.arguments[0], syntax->location);
    return call_getter(checker, type, &call);
}

static Expression *check_braces(Checker *checker, const Syntax *syntax) {
    Call items = {0};
    if (!check_call_arguments(checker, syntax->arguments, &items))
        return checker->error;
    return new_composite(checker, type_simple(checker->types, TYPE_BRACES), items.arguments, items.count,
                         syntax->location);
}

/* From Slang 2026 on, a list in parentheses is a tuple. */
static Expression *check_parenthesized(Checker *checker, const Syntax *syntax) {
    Call items = {0};
    if (!check_call_arguments(checker, syntax->arguments, &items))
        return checker->error;
    return make_tuple(checker, (ExpressionList){items.arguments, items.count, items.count}, syntax->location);
}

Expression *check_slang_expression(Checker *checker, const Syntax *syntax) {
    Expression *term = check_pack_term(checker, syntax);
    if (term)
        return term->kind != EXPRESSION_TYPE || is_error(term)
                   ? term
                   : FAIL(checker, syntax->location, "'%s' is a type, not a value", name_of(checker, term->type));
    switch (syntax->kind) {
    case SYNTAX_NAME:
        if (syntax->has_arguments)
            return generic_function_value(checker, syntax);
        if (checker->at.is_definition && !syntax->base && !find_visible(checker, syntax->name))
            require_promise(checker, NULL, syntax->name, syntax->location);
        return NULL;
    case SYNTAX_THIS: return refer_to_self(checker, syntax->location);
    case SYNTAX_MEMBER: return check_slang_member(checker, syntax);
    case SYNTAX_SUBSCRIPT: return check_slang_subscript(checker, syntax);
    case SYNTAX_CALL: return check_slang_call(checker, syntax);
    case SYNTAX_LIST: return check_braces(checker, syntax);
    case SYNTAX_TUPLE: return check_parenthesized(checker, syntax);
    case SYNTAX_ASSEMBLY: return check_assembly(checker, syntax);
    case SYNTAX_LAMBDA: return check_lambda(checker, syntax);
    case SYNTAX_IS:
    case SYNTAX_AS: return check_type_test(checker, syntax);
    default: return NULL;
    }
}
