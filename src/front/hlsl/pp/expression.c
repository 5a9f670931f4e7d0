/* The arithmetic of #if, which has 64 bits. */
#include "front/hlsl/pp/state.h"

typedef struct Value {
    uint64_t bits;
    bool is_unsigned;
} Value;

typedef struct Evaluator {
    Preprocessor *pp;
    Token token; /* TOKEN_END from an error on, so that there is only one. */
    uint32_t depth;
    bool has_failed;
} Evaluator;

enum { CONDITIONAL_PRECEDENCE = 2 };

/* clang-format off */
static const uint8_t precedences[TOKEN_KIND_COUNT] = {
    [TOKEN_COMMA] = 1,
    [TOKEN_QUESTION] = CONDITIONAL_PRECEDENCE,
    [TOKEN_OR] = 3, [TOKEN_AND] = 4, [TOKEN_BAR] = 5, [TOKEN_CARET] = 6, [TOKEN_AMPERSAND] = 7,
    [TOKEN_EQUAL] = 8, [TOKEN_NOT_EQUAL] = 8,
    [TOKEN_LESS] = 9, [TOKEN_LESS_EQUAL] = 9, [TOKEN_GREATER] = 9, [TOKEN_GREATER_EQUAL] = 9,
    [TOKEN_SHIFT_LEFT] = 10, [TOKEN_SHIFT_RIGHT] = 10,
    [TOKEN_PLUS] = 11, [TOKEN_MINUS] = 11,
    [TOKEN_STAR] = 12, [TOKEN_SLASH] = 12, [TOKEN_PERCENT] = 12};
/* clang-format on */
enum { UNARY_PRECEDENCE = 13 };

static Value truth(bool is_true) {
    return (Value){is_true, false};
}

static Token advance(Evaluator *evaluator) {
    Token passed = evaluator->token;
    if (!evaluator->has_failed)
        evaluator->token = pp_next_expanded(evaluator->pp);
    return passed;
}

static Value fail(Evaluator *evaluator, Token token, const char *problem) {
    Context *context = evaluator->pp->context;
    if (!evaluator->has_failed && token.kind == TOKEN_END)
        report_error(context, token.location, "%s at the end of the condition", problem);
    else if (!evaluator->has_failed)
        report_error(context, token.location, "%s at '%s' in the condition", problem, token_spelling(&token));
    evaluator->has_failed = true;
    evaluator->token.kind = TOKEN_END;
    return truth(false);
}

static Value read_integer(Evaluator *evaluator, Token token) {
    const char *cursor = token.name->text;
    unsigned base = *cursor != '0' ? 10 : to_lower(cursor[1]) == 'x' ? 16 : to_lower(cursor[1]) == 'b' ? 2 : 8;
    const char *digits = cursor += base == 16 || base == 2 ? 2 : 0;
    uint64_t bits = 0;
    for (unsigned digit; (digit = hex_digit_value(*cursor)) < base; cursor++) {
        if (bits > (UINT64_MAX - digit) / base)
            return fail(evaluator, token, "integer too large");
        bits = bits * base + digit;
    }
    static const char suffixes[][4] = {"", "l", "ll", "u", "ul", "ull", "lu", "llu"};
    for (size_t i = 0; i < COUNT_OF(suffixes) && cursor != digits; i++)
        if (equal_ignoring_case(cursor, suffixes[i]))
            return (Value){bits, strchr(suffixes[i], 'u') || bits > INT64_MAX};
    return fail(evaluator, token, "expected an integer");
}

/* The current token is `defined`. */
static Value read_defined(Evaluator *evaluator) {
    Token name = pp_next_raw(evaluator->pp);
    bool has_parentheses = name.kind == TOKEN_LEFT_PARENTHESIS;
    if (has_parentheses)
        name = pp_next_raw(evaluator->pp);
    if (name.kind != TOKEN_IDENTIFIER)
        return fail(evaluator, name, "expected a macro name");
    Token closing = has_parentheses ? pp_next_raw(evaluator->pp) : name;
    if (has_parentheses && closing.kind != TOKEN_RIGHT_PARENTHESIS)
        return fail(evaluator, closing, "expected ')'");
    advance(evaluator);
    return truth(name.name->macro);
}

/* `is_used` is false in an operand that && || or ?: leaves out, where dividing by zero is no error. */
static Value read_expression(Evaluator *evaluator, int least_precedence, bool is_used);

static Value read_operand(Evaluator *evaluator, bool is_used) {
    if (is_word(evaluator->token, "defined"))
        return read_defined(evaluator);
    Token token = advance(evaluator);
    Value value;
    switch (token.kind) {
    case TOKEN_IDENTIFIER: return truth(is_word(token, "true"));
    case TOKEN_NUMBER: return read_integer(evaluator, token);
    case TOKEN_CHARACTER: return (Value){(uint64_t)(signed char)*token_unquote(evaluator->pp->arena, &token), false};
    case TOKEN_LEFT_PARENTHESIS:
        value = read_expression(evaluator, 1, is_used);
        token = advance(evaluator);
        return token.kind == TOKEN_RIGHT_PARENTHESIS ? value : fail(evaluator, token, "expected ')'");
    case TOKEN_NOT: return truth(!read_expression(evaluator, UNARY_PRECEDENCE, is_used).bits);
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_TILDE:
        value = read_expression(evaluator, UNARY_PRECEDENCE, is_used);
        value.bits = token.kind == TOKEN_MINUS ? 0 - value.bits : token.kind == TOKEN_TILDE ? ~value.bits : value.bits;
        return value;
    default: return fail(evaluator, token, "expected a value");
    }
}

static bool is_less(Value left, Value right) {
    return left.is_unsigned || right.is_unsigned ? left.bits < right.bits : (int64_t)left.bits < (int64_t)right.bits;
}

static Value divide(Value left, Value right, bool wants_remainder) {
    if (left.is_unsigned || right.is_unsigned)
        return (Value){wants_remainder ? left.bits % right.bits : left.bits / right.bits, true};
    int64_t dividend = (int64_t)left.bits, divisor = (int64_t)right.bits;
    if (divisor == -1)
        return (Value){wants_remainder ? 0 : 0 - left.bits, false};
    return (Value){(uint64_t)(wants_remainder ? dividend % divisor : dividend / divisor), false};
}

static Value shift_right(Value value, uint64_t count) {
    uint64_t sign = !value.is_unsigned && value.bits >> 63 ? UINT64_MAX : 0;
    return (Value){count < 64 ? ((value.bits ^ sign) >> count) ^ sign : sign, value.is_unsigned};
}

static Value apply(TokenKind operation, Value left, Value right) {
    bool is_unsigned = left.is_unsigned || right.is_unsigned;
    switch (operation) {
    case TOKEN_OR: return truth(left.bits || right.bits);
    case TOKEN_AND: return truth(left.bits && right.bits);
    case TOKEN_BAR: return (Value){left.bits | right.bits, is_unsigned};
    case TOKEN_CARET: return (Value){left.bits ^ right.bits, is_unsigned};
    case TOKEN_AMPERSAND: return (Value){left.bits & right.bits, is_unsigned};
    case TOKEN_EQUAL: return truth(left.bits == right.bits);
    case TOKEN_NOT_EQUAL: return truth(left.bits != right.bits);
    case TOKEN_LESS: return truth(is_less(left, right));
    case TOKEN_LESS_EQUAL: return truth(!is_less(right, left));
    case TOKEN_GREATER: return truth(is_less(right, left));
    case TOKEN_GREATER_EQUAL: return truth(!is_less(left, right));
    case TOKEN_SHIFT_LEFT: return (Value){right.bits < 64 ? left.bits << right.bits : 0, left.is_unsigned};
    case TOKEN_SHIFT_RIGHT: return shift_right(left, right.bits);
    case TOKEN_PLUS: return (Value){left.bits + right.bits, is_unsigned};
    case TOKEN_MINUS: return (Value){left.bits - right.bits, is_unsigned};
    case TOKEN_STAR: return (Value){left.bits * right.bits, is_unsigned};
    case TOKEN_SLASH:
    case TOKEN_PERCENT: return right.bits ? divide(left, right, operation == TOKEN_PERCENT) : (Value){0, is_unsigned};
    default: return right;
    }
}

static Value read_choice(Evaluator *evaluator, bool is_true, bool is_used) {
    Value first = read_expression(evaluator, 1, is_used && is_true);
    Token colon = advance(evaluator);
    if (colon.kind != TOKEN_COLON)
        return fail(evaluator, colon, "expected ':'");
    Value second = read_expression(evaluator, CONDITIONAL_PRECEDENCE, is_used && !is_true);
    return (Value){is_true ? first.bits : second.bits, first.is_unsigned || second.is_unsigned};
}

static Value read_expression(Evaluator *evaluator, int least_precedence, bool is_used) {
    if (++evaluator->depth > LIMIT_NESTING)
        report_fatal(evaluator->pp->context, evaluator->token.location,
                     "the condition nests deeper than the limit of %d", LIMIT_NESTING);
    Value left = read_operand(evaluator, is_used);
    while (precedences[evaluator->token.kind] >= least_precedence) {
        Token operation = advance(evaluator);
        if (operation.kind == TOKEN_QUESTION) {
            left = read_choice(evaluator, left.bits, is_used);
            continue;
        }
        bool is_decided = operation.kind == (left.bits ? TOKEN_OR : TOKEN_AND);
        Value right = read_expression(evaluator, precedences[operation.kind] + 1, is_used && !is_decided);
        if (is_used && !right.bits && (operation.kind == TOKEN_SLASH || operation.kind == TOKEN_PERCENT))
            fail(evaluator, operation, "division by zero");
        left = apply(operation.kind, left, right);
    }
    evaluator->depth--;
    return left;
}

bool pp_evaluate(Preprocessor *pp) {
    Evaluator evaluator = {.pp = pp};
    advance(&evaluator);
    Value value = read_expression(&evaluator, 1, true);
    if (evaluator.token.kind != TOKEN_END)
        fail(&evaluator, evaluator.token, "expected an operator");
    pp_skip_rest(pp);
    return value.bits && !evaluator.has_failed;
}
