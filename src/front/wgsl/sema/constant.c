/* Constant evaluation of operators, accesses and constructors. What is undefined at run time is an error here. */
#include "base/limits.h"
#include "front/wgsl/sema/checker.h"

#include <inttypes.h>
#include <math.h>

void wgsl_evaluation_error(Checker *checker, Location location, const char *format, ...) {
    if (checker->is_unevaluated)
        return;
    Text message = {.arena = checker->arena};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&message, format, arguments);
    va_end(arguments);
    REFUSE(checker, location, "%s", text_string(&message));
}

static void report_unrepresentable(const Folder *folder) {
    const Expression *expression = folder->expression;
    const char *name = expression->kind == EXPRESSION_BUILTIN ? wgsl_builtins[expression->operation].name
                                                              : wgsl_token_text(expression->operation);
    wgsl_evaluation_error(folder->checker, expression->location, "the result of '%s' cannot be represented as '%s'",
                          name, spelled(folder->checker, scalar_of(folder->checker, folder->scalar)));
}

Number wgsl_fold_real(const Folder *folder, double value) {
    Number number = number_from_double(folder->scalar, value);
    if (!isfinite(number_to_double(folder->scalar, number)))
        report_unrepresentable(folder);
    return number;
}

static bool integers_overflow(NumberOperation operation, ScalarKind scalar, Number left, Number right) {
    if (operation == NUMBER_DIVIDE || operation == NUMBER_REMAINDER)
        return scalar_is_signed(scalar) && right == UINT64_MAX && left == UINT64_MAX << (scalar_bits(scalar) - 1);
    return scalar == ABSTRACT_INT && number_overflows(operation, left, right);
}

Number wgsl_fold(const Folder *folder, NumberOperation operation, Number left, Number right) {
    ScalarKind scalar = folder->scalar;
    Number result = 0;
    if (!number_apply(operation, scalar, left, right, &result) ||
        (scalar_is_float(scalar) ? !isfinite(number_to_double(scalar, result))
                                 : integers_overflow(operation, scalar, left, right)))
        report_unrepresentable(folder);
    return result;
}

Number wgsl_fold_dot(const Folder *folder, Value left, Value right, uint32_t count) {
    Number sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        Number product =
            wgsl_fold(folder, NUMBER_MULTIPLY, value_member(left, i).number, value_member(right, i).number);
        sum = i ? wgsl_fold(folder, NUMBER_ADD, sum, product) : product;
    }
    return sum;
}

Value wgsl_value_of(Checker *checker, const Number *components, uint32_t count) {
    if (count == 1)
        return (Value){components[0]};
    Value *members = arena_allocate(checker->arena, count * sizeof *members);
    for (uint32_t i = 0; i < count; i++)
        members[i].number = components[i];
    return (Value){.members = members};
}

/* An abstract integer may be shifted by any amount. No shift to the left may lose a bit. */
static Number fold_shift(const Folder *folder, NumberOperation operation, Number value, Number amount) {
    uint32_t bits = scalar_bits(folder->scalar);
    Number within = amount < bits ? amount : bits - 1, result = wgsl_fold(folder, operation, value, within);
    if (operation == NUMBER_SHIFT_LEFT && value &&
        (amount != within || wgsl_fold(folder, NUMBER_SHIFT_RIGHT, result, within) != value))
        report_unrepresentable(folder);
    return result;
}

/* Component by component. A scalar operand stands for each. */
static Value fold_each(const Folder *folder, NumberOperation operation, const Type *left_type, Value left,
                       const Type *right_type, Value right) {
    bool is_left_scalar = left_type->kind == TYPE_SCALAR, is_right_scalar = right_type->kind == TYPE_SCALAR;
    if (is_left_scalar && is_right_scalar) {
        bool is_shift = operation == NUMBER_SHIFT_LEFT || operation == NUMBER_SHIFT_RIGHT;
        return (Value){(is_shift ? fold_shift : wgsl_fold)(folder, operation, left.number, right.number)};
    }
    uint32_t count = (is_left_scalar ? right_type : left_type)->count;
    Value *members = arena_allocate(folder->checker->arena, count * sizeof *members);
    for (uint32_t i = 0; i < count; i++)
        members[i] =
            fold_each(folder, operation, is_left_scalar ? left_type : left_type->element,
                      is_left_scalar ? left : value_member(left, i), is_right_scalar ? right_type : right_type->element,
                      is_right_scalar ? right : value_member(right, i));
    return (Value){.members = members};
}

static Value matrix_times_vector(const Folder *folder, const Expression *matrix, Value vector) {
    Number result[4] = {0};
    uint32_t columns = matrix->type->count, rows = matrix->type->element->count;
    for (uint32_t i = 0; i < rows; i++) {
        Value row[4];
        for (uint32_t j = 0; j < columns; j++)
            row[j] = value_member(value_member(matrix->value, j), i);
        result[i] = wgsl_fold_dot(folder, (Value){.members = row}, vector, columns);
    }
    return wgsl_value_of(folder->checker, result, rows);
}

static Value fold_product(const Folder *folder, const Expression *left, const Expression *right) {
    if (right->type->kind == TYPE_VECTOR)
        return matrix_times_vector(folder, left, right->value);
    Value *members = NEW_ARRAY(folder->checker->arena, Value, right->type->count);
    for (uint32_t i = 0; i < right->type->count; i++) {
        Value column = value_member(right->value, i);
        members[i] = left->type->kind == TYPE_VECTOR
                         ? (Value){wgsl_fold_dot(folder, left->value, column, left->type->count)}
                         : matrix_times_vector(folder, left, column);
    }
    return (Value){.members = members};
}

static Value evaluate_operator(Checker *checker, const Expression *expression) {
    const Expression *left = expression->operands[0], *right = expression->operands[expression->count - 1];
    Folder folder = {checker, expression, left->type->scalar};
    if (is_linear_product(expression))
        return fold_product(&folder, left, right);
    NumberOperation operation = expression->kind == EXPRESSION_BINARY
                                    ? ir_op_info[wgsl_operator(expression->operation)].folding
                                : expression->operation == TOKEN_MINUS ? NUMBER_NEGATE
                                                                       : NUMBER_NOT;
    return fold_each(&folder, operation, left->type, left->value, right->type, right->value);
}

static Value evaluate_vector(Checker *checker, const Expression *call) {
    Number components[4] = {0};
    for (uint32_t filled = 0, i = 0; filled < call->type->count; i++) {
        const Expression *operand = call->operands[i % call->count];
        for (uint32_t j = 0; j < operand->type->count; j++)
            components[filled++] = component_of(operand, j);
    }
    return wgsl_value_of(checker, components, call->type->count);
}

static Value evaluate_constructor(Checker *checker, const Expression *call) {
    const Type *type = call->type;
    if (!call->count)
        return (Value){0};
    if (is_conversion(call))
        return wgsl_convert_value(checker, call->location, call->operands[0]->value, call->operands[0]->type, type);
    if (type->kind == TYPE_VECTOR)
        return evaluate_vector(checker, call);
    if (type->size / 4 > LIMIT_EXPANSION && type->kind == TYPE_ARRAY)
        REFUSE(checker, call->location, "this constant has more scalars than the limit of %d", LIMIT_EXPANSION);
    Value *members = arena_allocate(checker->arena, call->count * sizeof *members);
    for (uint32_t i = 0; i < call->count; i++)
        members[i] = call->operands[i]->value;
    if (call->count == type->count)
        return (Value){.members = members};
    Value *columns = NEW_ARRAY(checker->arena, Value, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        columns[i].members = members + i * type->element->count;
    return (Value){.members = columns};
}

static Value evaluate_access(Checker *checker, const Expression *access) {
    const Expression *base = access->operands[0];
    if (access->kind != EXPRESSION_SWIZZLE) {
        Number index = access->kind == EXPRESSION_INDEX ? access->operands[1]->value.number : access->operation;
        return index < base->type->count ? value_member(base->value, (uint32_t)index) : (Value){0};
    }
    Number components[4] = {0};
    for (uint32_t i = 0; i < access->type->count; i++)
        components[i] = component_of(base, swizzle_component(access, i));
    return wgsl_value_of(checker, components, access->type->count);
}

static void check_index(Checker *checker, const Expression *access) {
    const Type *type = pointee_of(access->operands[0]->type);
    const Expression *index = access->operands[1];
    int64_t number = (int64_t)index->value.number;
    if (number < 0 || (type->count && number >= type->count))
        wgsl_evaluation_error(checker, index->location, "the index %" PRId64 " is out of the bounds of '%s'", number,
                              spelled(checker, type));
}

static void check_right_operand(Checker *checker, const Expression *binary) {
    const Expression *right = binary->operands[1];
    TokenKind token = binary->operation;
    ScalarKind scalar = binary->type->scalar;
    bool divides = (token == TOKEN_SLASH || token == TOKEN_PERCENT) && scalar_is_integer(scalar);
    bool shifts = (token == TOKEN_SHIFT_LEFT || token == TOKEN_SHIFT_RIGHT) && !is_abstract(scalar);
    for (uint32_t i = 0; (divides || shifts) && i < right->type->count; i++)
        if (divides ? !component_of(right, i) : component_of(right, i) >= 32)
            wgsl_evaluation_error(checker, right->location,
                                  divides ? "division by zero" : "a shift must be by less than 32");
}

void wgsl_evaluate(Checker *checker, Expression *expression) {
    if (expression->kind == EXPRESSION_BUILTIN)
        wgsl_check_builtin_constants(checker, expression);
    else if (expression->kind == EXPRESSION_INDEX && is_constant(expression->operands[1]))
        check_index(checker, expression);
    else if (expression->kind == EXPRESSION_BINARY && is_constant(expression->operands[1]))
        check_right_operand(checker, expression);
    if (!is_constant(expression))
        return;
    switch (expression->kind) {
    case EXPRESSION_UNARY:
    case EXPRESSION_BINARY: expression->value = evaluate_operator(checker, expression); break;
    case EXPRESSION_CONSTRUCT: expression->value = evaluate_constructor(checker, expression); break;
    case EXPRESSION_BUILTIN: expression->value = wgsl_evaluate_builtin(checker, expression); break;
    default: expression->value = evaluate_access(checker, expression);
    }
}

void wgsl_finish_expression(Checker *checker, Expression *expression, Phase earliest) {
    bool uses_override = false;
    expression->phase = earliest;
    for (uint32_t i = 0; i < expression->count; i++) {
        Phase phase = expression->operands[i]->phase;
        expression->phase = phase > expression->phase ? phase : expression->phase;
        uses_override |= phase == PHASE_OVERRIDE;
    }
    if (uses_override && !checker->is_unevaluated)
        ARRAY_PUSH(checker->arena, checker->declaration->global->override_uses, expression);
    wgsl_evaluate(checker, expression);
}
