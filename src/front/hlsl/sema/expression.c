/* Expressions: the dispatch, names, casts, and what may be written to. */
#include "front/hlsl/sema/checker.h"
#include "front/hlsl/sema/rules.h"
#include "front/hlsl/sema/slang/slang.h"

Expression *new_ternary(Checker *checker, ExpressionKind kind, const Type *type, Location location,
                        Expression *const operands[3]) {
    Expression *expression = new_expression(checker, kind, type, location, 3);
    memcpy(expression->operands, operands, 3 * sizeof(Expression *));
    return expression;
}

static Expression *check_this(Checker *checker, Location location) {
    const Symbol *function = checker->at.function;
    if (!function || !function->function->receiver)
        return FAIL(checker, location, "there is no 'this' outside a method that is not static");
    Expression *self = new_expression(checker, EXPRESSION_THIS, function->function->receiver, location, 0);
    self->is_writable = !(function->modifiers & MODIFIER(CONST));
    return self;
}

Expression *implicit_this(Checker *checker, const Symbol *member, Location location) {
    const Symbol *function = checker->at.function, *self = checker->at.self;
    const Type *own = self ? self->type : function ? function->function->receiver : NULL;
    const Type *needed = member->owner->symbol->type;
    if (own != needed && !(own && field_toward(own, needed)))
        return FAIL(checker, location, "'%s' needs an object of type '%s'", member->name->text,
                    member->owner->symbol->name->text);
    return (self ? refer_to_self : check_this)(checker, location);
}

static Expression *refer_to_variable(Checker *checker, Symbol *variable, Location location) {
    if (is_known_constant(variable) && variable->initializer->kind == EXPRESSION_LITERAL)
        return new_literal(checker, variable->type, variable->initializer->number, location);
    bool is_local = variable->owner->kind == SCOPE_FUNCTION;
    if (is_local && variable->owner->symbol != checker->at.function)
        return FAIL(checker, location, "'%s' belongs to an enclosing function", variable->name->text);
    if (variable->type->kind == TYPE_AUTO ||
        (variable == checker->at.initialized && variable->type->kind == TYPE_ARRAY && !variable->type->count))
        return FAIL(checker, location, "'%s' is used before its type is known", variable->name->text);
    /* Used in its own initializer, it must exist before it has a value. */
    variable->is_assigned |= variable == checker->at.initialized;
    if (variable->storage == STORAGE_STATIC)
        note_use(checker, variable);
    Expression *expression = new_expression(checker, EXPRESSION_VARIABLE, variable->type, location, 0);
    expression->symbol = variable;
    bool is_copied =
        variable->storage == STORAGE_UNIFORM && checker->options->takes_direct3d_9 && !variable->type->holds_object;
    expression->is_writable =
        (variable->storage <= STORAGE_GROUP_SHARED || is_copied) && !(variable->modifiers & MODIFIER(CONST));
    return expression;
}

Expression *refer_to(Checker *checker, Symbol *symbol, Location location) {
    Expression *special = is_slang(checker) ? refer_to_slang_symbol(checker, symbol, location) : NULL;
    if (special)
        return special;
    switch (symbol->kind) {
    case SYMBOL_VARIABLE: return refer_to_variable(checker, symbol, location);
    case SYMBOL_CONSTANT: return new_literal(checker, symbol->type, symbol->value, location);
    case SYMBOL_FIELD: return field_of(checker, implicit_this(checker, symbol, location), symbol, location);
    default: break;
    }
    const char *what = symbol_is_type(symbol)             ? "a type"
                       : symbol->kind == SYMBOL_NAMESPACE ? "a namespace"
                                                          : "a function";
    return FAIL(checker, location, "'%s' is %s, not a value", symbol->name->text, what);
}

void note_write(Checker *checker, const Expression *place) {
    const Expression *root = place_root(place);
    if (root->kind == EXPRESSION_CALL && root->is_writable)
        defer_write_back(checker, (Expression *)root);
    if (root->kind == EXPRESSION_COMPOSITE && root->is_writable)
        report_error(checker->context, root->location,
                     "a swizzle of a tuple can be written only by assigning to all of it");
    if (root->kind == EXPRESSION_VARIABLE)
        root->symbol->is_assigned = true;
    if (root->kind != EXPRESSION_THIS &&
        (root->kind != EXPRESSION_VARIABLE || root->symbol->storage > STORAGE_PARAMETER))
        note_effect(checker);
}

bool require_writable(Checker *checker, const Expression *place) {
    const Expression *root = place_root(place);
    if (place->is_writable || is_error(place))
        note_write(checker, place);
    else if (root->kind == EXPRESSION_VARIABLE && root->symbol->storage > STORAGE_GROUP_SHARED)
        report_error(checker->context, place->location,
                     "cannot write to '%s': a global that is not static is read-only", root->symbol->name->text);
    else if (root->kind == EXPRESSION_VARIABLE && root->symbol == checker->at.self && !root->is_writable)
        report_error(checker->context, place->location, "only a method that is [mutating] can write to 'this'");
    else if (root->kind == EXPRESSION_VARIABLE && !root->is_writable)
        report_error(checker->context, place->location, "cannot write to the constant '%s'", root->symbol->name->text);
    else if (root->kind == EXPRESSION_LITERAL)
        report_error(checker->context, place->location, "cannot write to a constant");
    else if (root->kind == EXPRESSION_CONTENT || root->kind == EXPRESSION_TEXEL)
        report_error(checker->context, place->location, "cannot write to this part of a '%s'",
                     name_of(checker, root->operands[0]->type));
    else
        report_error(checker->context, place->location, "cannot write to this expression");
    return place->is_writable;
}

static Expression *check_cast(Checker *checker, const Syntax *syntax) {
    const Type *type = resolve_type(checker, syntax->left).type;
    if (syntax->right->kind == SYNTAX_LIST)
        return check_initializer(checker, &type, syntax->right);
    return cast(checker, check_expression(checker, syntax->right), type);
}

const Type *unevaluated_type(Checker *checker, const Syntax *syntax) {
    bool was_unevaluated = checker->at.is_unevaluated;
    checker->at.is_unevaluated = true;
    const Type *type = without_literal(checker, check_expression(checker, syntax))->type;
    checker->at.is_unevaluated = was_unevaluated;
    return type;
}

static Expression *check_sizeof(Checker *checker, const Syntax *syntax) {
    const Syntax *operand = syntax->left;
    const Type *type =
        denotes_type(checker, operand) ? resolve_type(checker, operand).type : unevaluated_type(checker, operand);
    if (type->kind == TYPE_ERROR)
        return checker->error;
    if (!type->is_complete || type->holds_object || type->lacks_size || type->kind < TYPE_SCALAR ||
        (type->kind == TYPE_ARRAY && !type->count))
        return FAIL(checker, syntax->location, "'%s' has no size", name_of(checker, type));
    return new_literal(checker, type_scalar(checker->types, COMPONENT_UINT), (uint32_t)type_extent(type).size,
                       syntax->location);
}

static NEVER_INLINE Expression *check_name(Checker *checker, const Syntax *syntax) {
    Symbol *symbol = resolve_name(checker, syntax, "identifier");
    if (symbol && symbol->kind == SYMBOL_VARIABLE_TEMPLATE)
        symbol = instantiate_variable(checker, symbol, syntax);
    return symbol ? refer_to(checker, symbol, syntax->location) : checker->error;
}

/* Most names are of the function's own variables, and need no search and no rule. Gives NULL for any other. */
static inline Expression *check_local_name(Checker *checker, const Syntax *syntax) {
    Symbol *local = syntax->name->symbol;
    if (!local || syntax->base || local->owner != checker->at.scope || local->kind != SYMBOL_VARIABLE ||
        local->storage > STORAGE_PARAMETER || local == checker->at.initialized || local->type->kind == TYPE_AUTO ||
        local->owner->symbol != checker->at.function ||
        (is_known_constant(local) && local->initializer->kind == EXPRESSION_LITERAL))
        return NULL;
    Expression *variable = new_expression(checker, EXPRESSION_VARIABLE, local->type, syntax->location, 0);
    variable->symbol = local;
    variable->is_writable = !(local->modifiers & MODIFIER(CONST));
    return variable;
}

static Expression *check_literal(Checker *checker, const Syntax *syntax) {
    Expression *literal =
        new_literal(checker, type_scalar(checker->types, syntax->component), syntax->number, syntax->location);
    literal->is_as_written = true;
    return literal;
}

static Expression *check_string(Checker *checker, const Syntax *syntax) {
    Expression *string =
        new_expression(checker, EXPRESSION_STRING, type_simple(checker->types, TYPE_STRING), syntax->location, 0);
    string->name = syntax->name;
    return string;
}

static Expression *check_by_kind(Checker *checker, const Syntax *syntax) {
    switch (syntax->kind) {
    case SYNTAX_LITERAL: return check_literal(checker, syntax);
    case SYNTAX_STRING: return check_string(checker, syntax);
    case SYNTAX_NAME: return check_name(checker, syntax);
    case SYNTAX_THIS: return check_this(checker, syntax->location);
    case SYNTAX_MEMBER: return check_member(checker, syntax);
    case SYNTAX_SUBSCRIPT: return check_subscript(checker, syntax);
    case SYNTAX_CALL: return check_call(checker, syntax);
    case SYNTAX_PREFIX:
    case SYNTAX_POSTFIX: return check_unary(checker, syntax);
    case SYNTAX_BINARY: return check_binary(checker, syntax);
    case SYNTAX_CONDITIONAL: return check_conditional(checker, syntax);
    case SYNTAX_CAST: return check_cast(checker, syntax);
    case SYNTAX_SIZEOF: return check_sizeof(checker, syntax);
    default: return FAIL(checker, syntax->location, "expected an expression");
    }
}

static Expression *check_in_slang(Checker *checker, const Syntax *syntax) {
    effort_spend(&checker->effort, EFFORT_TO_BUILD, syntax->location);
    uint32_t write_back_count = checker->write_backs.count;
    Expression *expression = check_slang_expression(checker, syntax);
    return with_write_backs(checker, expression ? expression : check_by_kind(checker, syntax), write_back_count);
}

Expression *check_expression(Checker *checker, const Syntax *syntax) {
    if (is_slang(checker))
        return check_in_slang(checker, syntax);
    /* Half of all expressions are leaves, to which no rule applies. */
    if (syntax->kind == SYNTAX_NAME) {
        Expression *local = check_local_name(checker, syntax);
        return local ? local : check_name(checker, syntax);
    }
    if (syntax->kind == SYNTAX_LITERAL)
        return check_literal(checker, syntax);
    effort_spend(&checker->effort, EFFORT_TO_BUILD, syntax->location);
    Expression *expression = check_by_kind(checker, syntax);
    vet_expression(checker, syntax, expression);
    return expression;
}

Expression *check_condition(Checker *checker, const Syntax *syntax) {
    Expression *condition = truth_of(checker, check_expression(checker, syntax));
    if (type_is_numeric(condition->type) && condition->type->leaf_count > 1)
        return FAIL(checker, syntax->location, "a condition must be a scalar, not '%s'; any() or all() makes one",
                    name_of(checker, condition->type));
    return convert(checker, condition, type_scalar(checker->types, COMPONENT_BOOL));
}
