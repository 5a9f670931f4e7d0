/* The built-in operators. */
#include "front/hlsl/sema/checker.h"
#include "front/hlsl/sema/rules.h"
#include "front/hlsl/sema/slang/slang.h"

typedef enum OperatorClass { ARITHMETIC, BITWISE, SHIFT, COMPARISON, LOGICAL } OperatorClass;

typedef struct Operator {
    IrOp op;
    OperatorClass class;
} Operator;

static const Operator operators[TOKEN_KIND_COUNT] = {
    [TOKEN_PLUS] = {IR_ADD, ARITHMETIC},
    [TOKEN_MINUS] = {IR_SUBTRACT, ARITHMETIC},
    [TOKEN_STAR] = {IR_MULTIPLY, ARITHMETIC},
    [TOKEN_SLASH] = {IR_DIVIDE, ARITHMETIC},
    [TOKEN_PERCENT] = {IR_REMAINDER, ARITHMETIC},
    [TOKEN_AMPERSAND] = {IR_AND, BITWISE},
    [TOKEN_BAR] = {IR_OR, BITWISE},
    [TOKEN_CARET] = {IR_XOR, BITWISE},
    [TOKEN_SHIFT_LEFT] = {IR_SHIFT_LEFT, SHIFT},
    [TOKEN_SHIFT_RIGHT] = {IR_SHIFT_RIGHT, SHIFT},
    [TOKEN_EQUAL] = {IR_EQUAL, COMPARISON},
    [TOKEN_NOT_EQUAL] = {IR_NOT_EQUAL, COMPARISON},
    [TOKEN_LESS] = {IR_LESS, COMPARISON},
    [TOKEN_LESS_EQUAL] = {IR_LESS_EQUAL, COMPARISON},
    [TOKEN_GREATER] = {IR_GREATER, COMPARISON},
    [TOKEN_GREATER_EQUAL] = {IR_GREATER_EQUAL, COMPARISON},
    [TOKEN_AND] = {IR_AND, LOGICAL},
    [TOKEN_OR] = {IR_OR, LOGICAL},
};

/* Literals are folded at once, while they still have all of their 64 bits. */
static Expression *finish_operation(Checker *checker, Expression *operation, IrOp op) {
    operation->op = (uint16_t)op;
    Number value;
    bool has_only_literals = operation->operands[0]->kind == EXPRESSION_LITERAL &&
                             operation->operands[operation->count - 1]->kind == EXPRESSION_LITERAL;
    if (has_only_literals && evaluate_constant(checker, operation, &value))
        return new_literal(checker, operation->type, value, operation->location);
    return operation;
}

static inline bool accepts(Checker *checker, TokenKind token, bool needs_integers, const Expression *operand,
                           Location location) {
    const Type *type = operand->type;
    if (is_error(operand))
        return false;
    if (type_is_arithmetic(type) && !(needs_integers && component_is_float(type->component)))
        return true;
    report_error(checker->context, location, "the operator '%s' does not apply to '%s'", token_kind_spelling(token),
                 name_of(checker, type));
    return false;
}

static Expression *with_component(Checker *checker, Expression *value, Component component) {
    return cast(checker, value, type_with_component(checker->types, value->type, component));
}

static Expression *new_update(Checker *checker, IrOp op, Location location, Expression *place, Expression *value) {
    if (is_error(value) || !require_writable(checker, place))
        return checker->error;
    Expression *update = new_binary(checker, EXPRESSION_UPDATE, place->type, location, place, value);
    update->op = (uint16_t)op;
    update->is_writable = true;
    return update;
}

static Expression *check_increment(Checker *checker, const Syntax *syntax, Expression *place) {
    if (place->type->component == COMPONENT_BOOL || place->type->kind == TYPE_ENUM)
        return FAIL(checker, syntax->location, "the operator '%s' does not apply to '%s'",
                    token_kind_spelling(syntax->operation), name_of(checker, place->type));
    Expression *one = new_literal(checker, type_scalar(checker->types, COMPONENT_LITERAL_INT), 1, syntax->location);
    Expression *update = new_update(checker, syntax->operation == TOKEN_INCREMENT ? IR_ADD : IR_SUBTRACT,
                                    syntax->location, place, convert(checker, one, place->type));
    if (!is_error(update))
        update->is_writable = syntax->kind == SYNTAX_PREFIX;
    return update;
}

Expression *check_unary(Checker *checker, const Syntax *syntax) {
    TokenKind token = syntax->operation;
    Expression *operand = check_expression(checker, syntax->left);
    /* Tables are full of negative numbers, and this literal is nobody else's. */
    if (token == TOKEN_MINUS && syntax->left->kind == SYNTAX_LITERAL && operand->kind == EXPRESSION_LITERAL &&
        !is_slang(checker) && component_is_float(operand->type->component) &&
        number_apply(NUMBER_NEGATE, component_scalar(operand->type->component), operand->number, 0, &operand->number)) {
        operand->location = syntax->location;
        return operand;
    }
    Expression *call = is_slang(checker) ? check_slang_unary(checker, syntax, operand)
                       : operand->type->kind == TYPE_STRUCT
                           ? call_operator(checker, token, syntax->location, operand, NULL)
                           : NULL;
    if (call)
        return call;
    if (token == TOKEN_STAR || token == TOKEN_AMPERSAND)
        return is_error(operand) ? operand
                                 : FAIL(checker, syntax->location, "the prefix '%s' does not apply to '%s'",
                                        token_kind_spelling(token), name_of(checker, operand->type));
    if (!accepts(checker, token, token == TOKEN_TILDE, operand, syntax->location))
        return checker->error;
    vet_operands(checker, syntax, operand, NULL);
    if (token == TOKEN_INCREMENT || token == TOKEN_DECREMENT)
        return check_increment(checker, syntax, operand);
    const Type *type = operand->type;
    Component own = type->component;
    operand = with_component(checker, operand,
                             token == TOKEN_NOT      ? COMPONENT_BOOL
                             : own == COMPONENT_BOOL ? COMPONENT_INT
                                                     : own);
    if (token == TOKEN_PLUS)
        return operand;
    Expression *result =
        finish_operation(checker, new_unary(checker, EXPRESSION_OPERATION, operand->type, syntax->location, operand),
                         token == TOKEN_MINUS ? IR_NEGATE : IR_NOT);
    return token == TOKEN_TILDE && type->kind == TYPE_ENUM && is_slang(checker) ? cast(checker, result, type) : result;
}

static Component meeting_component(const Checker *checker, Component left, Component right) {
    return is_slang(checker) ? slang_common_component(left, right) : common_component(left, right);
}

static Component operand_component(const Checker *checker, Operator row, Component left, Component right) {
    if (row.class == LOGICAL)
        return COMPONENT_BOOL;
    Component component = left == right ? left : meeting_component(checker, left, right);
    /* A shift has the type of its left side, unless that is a literal. */
    if (row.class == SHIFT)
        component = left != COMPONENT_LITERAL_INT || right == left ? left
                    : right == COMPONENT_UINT                      ? right
                                                                   : COMPONENT_INT;
    bool takes_bools = row.class == BITWISE || row.op == IR_EQUAL || row.op == IR_NOT_EQUAL;
    return component == COMPONENT_BOOL && !takes_bools ? COMPONENT_INT : component;
}

/* An enumeration takes part as its integer, scoped or not. */
static inline Expression *as_operand(Checker *checker, Expression *value, const Type *type) {
    return convert(
        checker, value->type->kind == TYPE_ENUM ? with_component(checker, value, value->type->component) : value, type);
}

/* Only the low bits of a shift's count matter, so narrowing it earns no warning. */
static inline Expression *as_right_operand(Checker *checker, Operator row, Expression *value, const Type *type) {
    if (row.class == SHIFT && value->type->component != type->component && type_is_numeric(value->type))
        value = cast(checker, value, type_with_component(checker->types, value->type, type->component));
    return as_operand(checker, value, type);
}

static Expression *short_circuit(Checker *checker, const Syntax *syntax, Expression *left, Expression *right) {
    bool is_and = syntax->operation == TOKEN_AND;
    if (left->type->leaf_count > 1 || right->type->leaf_count > 1)
        return FAIL(checker, syntax->location, "'%s' takes scalars; for vectors and matrices, use %s()",
                    token_kind_spelling(syntax->operation), is_and ? "and" : "or");
    const Type *boolean = type_scalar(checker->types, COMPONENT_BOOL);
    Expression *decided = new_literal(checker, boolean, !is_and, syntax->location);
    left = convert(checker, left, boolean);
    right = convert(checker, right, boolean);
    return new_ternary(checker, EXPRESSION_CONDITIONAL, boolean, syntax->location,
                       (Expression *[]){left, is_and ? right : decided, is_and ? decided : right});
}

static Expression *check_operation(Checker *checker, const Syntax *syntax, Expression *left, Expression *right) {
    Operator row = operators[syntax->operation];
    bool is_by_component = is_slang(checker) && left->type->leaf_count + right->type->leaf_count > 2;
    if (row.class == LOGICAL && checker->options->hlsl_version >= HLSL_2021 && !is_by_component &&
        !checker->options->slang.never_short_circuits)
        return short_circuit(checker, syntax, left, right);
    const Type *shape = left->type == right->type ? left->type : common_shape(left->type, right->type);
    if (!shape)
        return FAIL(checker, syntax->location, "the shapes of '%s' and '%s' do not match", name_of(checker, left->type),
                    name_of(checker, right->type));
    const Type *type = type_with_component(
        checker->types, shape, operand_component(checker, row, left->type->component, right->type->component));
    left = as_operand(checker, left, type);
    right = as_right_operand(checker, row, right, type);
    Number count;
    uint32_t width = scalar_bits(component_scalar(type->component));
    /* HLSL takes a count modulo the width. Slang shifts everything out, where it knows the count. */
    if (row.class == SHIFT && is_slang(checker) && right->type->leaf_count == 1 &&
        evaluate_constant(checker, right, &count) && count >= width) {
        left = finish_operation(checker,
                                new_binary(checker, EXPRESSION_OPERATION, type, syntax->location, left,
                                           new_literal(checker, type, width - 1, right->location)),
                                row.op);
        right = new_literal(checker, type, 1, right->location);
    }
    if (row.class == COMPARISON)
        type = type_with_component(checker->types, type, COMPONENT_BOOL);
    return finish_operation(checker, new_binary(checker, EXPRESSION_OPERATION, type, syntax->location, left, right),
                            row.op);
}

static Expression *check_assignment(Checker *checker, const Syntax *syntax, Expression *place, Expression *value) {
    Expression *setter = is_slang(checker) ? assign_through_setter(checker, place, value) : NULL;
    if (setter)
        return setter;
    if (is_slang(checker))
        value = hold_before_getter(checker, place, value);
    Expression *behind = regrouped_place(place);
    if (behind != place) {
        value = cast(checker, convert(checker, value, place->type), behind->type);
        return cast(checker, check_assignment(checker, syntax, behind, value), place->type);
    }
    if (!require_writable(checker, place))
        return checker->error;
    if (type_is_object(type_without_arrays(place->type), BUILTIN_RAY_QUERY))
        return FAIL(checker, syntax->location, "copying a ray query is not supported");
    value = convert(checker, value, place->type);
    if (is_error(value))
        return value;
    Expression *assignment = new_binary(checker, EXPRESSION_ASSIGN, place->type, syntax->location, place, value);
    assignment->is_writable = true;
    return assignment;
}

static NEVER_INLINE Expression *check_any_link(Checker *checker, const Syntax *syntax, Expression *left,
                                               Expression *right) {
    TokenKind token = syntax->operation;
    if (is_error(left) || is_error(right))
        return checker->error;
    if (token == TOKEN_COMMA)
        return new_binary(checker, EXPRESSION_COMMA, right->type, syntax->location, left, right);
    if (token == TOKEN_ASSIGN)
        return check_assignment(checker, syntax, left, right);
    if (token == TOKEN_AND || token == TOKEN_OR) {
        left = truth_of(checker, left);
        right = truth_of(checker, right);
    }
    Expression *call = is_slang(checker) && operators[token].class == COMPARISON
                           ? compare_in_generic(checker, syntax, left, right)
                           : NULL;
    if (!call && (left->type->symbol || right->type->symbol || is_slang(checker)))
        call = call_operator(checker, token, syntax->location, left, right);
    if (call)
        return call;
    bool is_update = token >= TOKEN_PLUS_ASSIGN && token <= TOKEN_SHIFT_RIGHT_ASSIGN;
    Operator row = operators[is_update ? token - TOKEN_PLUS_ASSIGN + TOKEN_PLUS : token];
    bool needs_integers = row.class == BITWISE || row.class == SHIFT;
    if (!accepts(checker, token, needs_integers, left, syntax->location) ||
        !accepts(checker, token, needs_integers, right, syntax->location))
        return checker->error;
    vet_operands(checker, syntax, left, right);
    /* Unlike in C++, flags that are combined keep their enumeration's type. */
    if (!is_update && left->type == right->type && left->type->kind == TYPE_ENUM && row.class <= SHIFT)
        return cast(checker, check_operation(checker, syntax, left, right), left->type);
    if (!is_update)
        return check_operation(checker, syntax, left, right);
    /* Slang converts the right side first, so `count *= 1.5` multiplies by 1. */
    Component component =
        operand_component(checker, row, left->type->component, (is_slang(checker) ? left : right)->type->component);
    return new_update(
        checker, row.op, syntax->location, left,
        as_right_operand(checker, row, right, type_with_component(checker->types, left->type, component)));
}

/* The commonest by far is arithmetic on floats of one type, which needs no conversion. */
static ALWAYS_INLINE Expression *check_link(Checker *checker, const Syntax *syntax, Expression *left) {
    Expression *right = check_expression(checker, syntax->right);
    const Type *type = left->type;
    if (type != right->type || syntax->operation < TOKEN_PLUS || syntax->operation > TOKEN_SLASH ||
        !type_is_numeric(type) || !component_is_float(type->component) || is_slang(checker))
        return check_any_link(checker, syntax, left, right);
    return finish_operation(checker, new_binary(checker, EXPRESSION_OPERATION, type, syntax->location, left, right),
                            operators[syntax->operation].op);
}

/* Whether later walks take it in a loop, as a link of a chain, rather than by recursion. */
static bool is_flat_link(const Expression *link) {
    return link->kind <= EXPRESSION_LITERAL ||
           (continues_chain(link) && !(type_is_numeric(link->type) && component_is_literal(link->type->component)));
}

/* In `a + b + c` the first operator is the deepest, and generated code has thousands. */
Expression *check_binary(Checker *checker, const Syntax *syntax) {
    uint32_t outer_count = checker->links.count, depth = 0;
    for (; syntax->left->kind == SYNTAX_BINARY; syntax = syntax->left)
        ARRAY_PUSH(checker->arena, checker->links, syntax);
    Expression *result = check_link(checker, syntax, check_expression(checker, syntax->left));
    while (checker->links.count > outer_count) {
        vet_expression(checker, syntax, result);
        syntax = ARRAY_POP(checker->links);
        depth += !is_flat_link(result);
        if (depth > LIMIT_NESTING)
            report_fatal(checker->context, syntax->location, "the source nests more than %d levels deep",
                         LIMIT_NESTING);
        result = check_link(checker, syntax, result);
    }
    return result;
}

static bool converts_to(Checker *checker, const Type *from, const Type *to) {
    return is_slang(checker) ? score_coercion(checker, zero_of(checker, from, NO_LOCATION), to) != NO_MATCH
                             : can_convert(checker, from, to, false);
}

/* The type that both sides of `?:` convert to, or NULL. */
static const Type *choice_type(Checker *checker, const Type *condition, const Type *left, const Type *right) {
    if (left == right && condition->leaf_count == 1)
        return left;
    if (!type_is_arithmetic(left) || !type_is_arithmetic(right)) {
        if (condition->leaf_count > 1)
            return NULL;
        return converts_to(checker, right, left) ? left : converts_to(checker, left, right) ? right : NULL;
    }
    const Type *shape = common_shape(left, right);
    if (shape && condition->leaf_count > 1)
        shape = common_shape(condition, shape);
    return shape ? type_with_component(checker->types, shape,
                                       meeting_component(checker, left->component, right->component))
                 : NULL;
}

Expression *check_conditional(Checker *checker, const Syntax *syntax) {
    Expression *condition = truth_of(checker, check_expression(checker, syntax->condition));
    Expression *then = check_expression(checker, syntax->then),
               *otherwise = check_expression(checker, syntax->otherwise);
    if (is_error(then) || is_error(otherwise) || !accepts(checker, TOKEN_QUESTION, false, condition, syntax->location))
        return checker->error;
    bool is_lazy =
        checker->options->hlsl_version >= HLSL_2021 && !(is_slang(checker) && condition->type->leaf_count > 1);
    if (checker->options->hlsl_version >= HLSL_202X && !is_slang(checker) && then->type->kind == TYPE_SCALAR &&
        otherwise->type->kind == TYPE_SCALAR)
        condition = convert(checker, condition, type_scalar(checker->types, COMPONENT_BOOL));
    if (is_lazy && condition->type->leaf_count > 1)
        return FAIL(checker, syntax->location, "'?:' takes a scalar condition; for vectors and matrices, use select()");
    const Type *type = choice_type(checker, condition->type, then->type, otherwise->type);
    if (!type || type_is_object(type, BUILTIN_RAY_QUERY))
        return FAIL(checker, syntax->location, "'?:' cannot choose between '%s' and '%s'", name_of(checker, then->type),
                    name_of(checker, otherwise->type));
    const Type *shape = condition->type->leaf_count > 1 ? type : type_scalar(checker->types, COMPONENT_BOOL);
    Expression *operands[] = {convert(checker, condition, type_with_component(checker->types, shape, COMPONENT_BOOL)),
                              convert(checker, then, type), convert(checker, otherwise, type)};
    if (operands[0]->kind == EXPRESSION_LITERAL && operands[1]->kind == EXPRESSION_LITERAL &&
        operands[2]->kind == EXPRESSION_LITERAL)
        return operands[operands[0]->number ? 1 : 2];
    return new_ternary(checker, is_lazy || type->kind == TYPE_VOID ? EXPRESSION_CONDITIONAL : EXPRESSION_SELECT, type,
                       syntax->location, operands);
}
