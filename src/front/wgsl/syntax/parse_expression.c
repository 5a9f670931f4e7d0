/* Expressions. WGSL's operators have no total order of precedence: some pairs must be kept apart by parentheses. */
#include "front/wgsl/syntax/parser.h"

static void push(Parser *parser, Expression *operand) {
    ARRAY_PUSH(&parser->context->scratch, parser->operands, operand);
}

Expression *wgsl_new_expression(Parser *parser, ExpressionKind kind, Location location, uint32_t count) {
    Expression *expression = arena_allocate(parser->arena, sizeof *expression + count * sizeof(Expression *));
    *expression = (Expression){.kind = kind, .location = location, .count = count};
    while (count--) {
        Expression *operand = expression->operands[count] = ARRAY_POP(parser->operands);
        if (expression->depth <= operand->depth) {
            expression->depth = operand->depth + 1;
            wgsl_check_nesting(parser, expression->depth, location);
        }
    }
    return expression;
}

Expression *wgsl_new_binary(Parser *parser, TokenKind operation, Location location, Expression *left,
                            Expression *right) {
    push(parser, left);
    push(parser, right);
    Expression *binary = wgsl_new_expression(parser, EXPRESSION_BINARY, location, 2);
    binary->operation = operation;
    return binary;
}

static uint32_t push_list(Parser *parser, TokenKind end) {
    uint32_t first = parser->operands.count;
    do
        push(parser, wgsl_parse_expression(parser));
    while (wgsl_list_goes_on(parser, end));
    return parser->operands.count - first;
}

Expression *wgsl_parse_list(Parser *parser, TokenKind end) {
    Location location = parser->token->location;
    return wgsl_new_expression(parser, EXPRESSION_LIST, location, push_list(parser, end));
}

Expression *wgsl_parse_name(Parser *parser) {
    Token token = wgsl_expect_name(parser);
    uint32_t count = accept(parser, TOKEN_OPEN_TEMPLATE) ? push_list(parser, TOKEN_CLOSE_TEMPLATE) : 0;
    Expression *name = wgsl_new_expression(parser, EXPRESSION_NAME, token.location, count);
    name->name = token.name;
    if (token.name->symbol && token.name->symbol->scope)
        name->symbol = token.name->symbol;
    else
        ARRAY_PUSH(parser->arena, parser->module.uses, name);
    return name;
}

static Expression *parse_name_or_call(Parser *parser) {
    Expression *name = wgsl_parse_name(parser);
    if (!accept(parser, TOKEN_OPEN))
        return name;
    uint32_t count = accept(parser, TOKEN_CLOSE) ? 0 : push_list(parser, TOKEN_CLOSE);
    Expression *call = wgsl_new_expression(parser, EXPRESSION_CALL, name->location, count);
    call->callee = name;
    if (call->depth <= name->depth)
        call->depth = name->depth + 1;
    return call;
}

static Expression *parse_primary(Parser *parser) {
    if (is_at(parser, TOKEN_NAME))
        return parse_name_or_call(parser);
    if (accept(parser, TOKEN_OPEN)) {
        Expression *inner = wgsl_parse_expression(parser);
        wgsl_expect(parser, TOKEN_CLOSE);
        return inner;
    }
    bool is_number = is_at(parser, TOKEN_NUMBER);
    if (!is_number && !is_at(parser, TOKEN_TRUE) && !is_at(parser, TOKEN_FALSE))
        wgsl_unexpected(parser, "an expression");
    Token token = advance(parser);
    Expression *literal = wgsl_new_expression(parser, EXPRESSION_LITERAL, token.location, 0);
    literal->operation = is_number ? token.detail : SCALAR_BOOL;
    literal->value.number = is_number ? token.number : token.kind == TOKEN_TRUE;
    return literal;
}

static Expression *parse_postfix(Parser *parser) {
    for (Expression *base = parse_primary(parser);;) {
        Location location = parser->token->location;
        if (accept(parser, TOKEN_OPEN_BRACKET)) {
            push(parser, base);
            push(parser, wgsl_parse_expression(parser));
            wgsl_expect(parser, TOKEN_CLOSE_BRACKET);
            base = wgsl_new_expression(parser, EXPRESSION_INDEX, location, 2);
        } else if (accept(parser, TOKEN_PERIOD)) {
            Token member = wgsl_expect_name(parser);
            push(parser, base);
            base = wgsl_new_expression(parser, EXPRESSION_MEMBER, member.location, 1);
            base->name = member.name;
        } else {
            return base;
        }
    }
}

/* In an expression, `--` is two minus signs. This takes the first. */
static Token take_operator(Parser *parser) {
    if (!is_at(parser, TOKEN_DECREMENT))
        return advance(parser);
    parser->token->kind = TOKEN_MINUS;
    return (Token){.kind = TOKEN_MINUS, .location = parser->token->location++};
}

static Expression *parse_prefixed(Parser *parser, ExpressionKind kind) {
    Token token = take_operator(parser);
    push(parser, wgsl_parse_unary(parser));
    Expression *unary = wgsl_new_expression(parser, kind, token.location, 1);
    unary->operation = token.kind;
    return unary;
}

Expression *wgsl_parse_unary(Parser *parser) {
    wgsl_check_nesting(parser, ++parser->nesting, parser->token->location);
    Expression *expression;
    switch (parser->token->kind) {
    case TOKEN_MINUS:
    case TOKEN_DECREMENT:
    case TOKEN_BANG:
    case TOKEN_TILDE: expression = parse_prefixed(parser, EXPRESSION_UNARY); break;
    case TOKEN_AND: expression = parse_prefixed(parser, EXPRESSION_ADDRESS); break;
    case TOKEN_STAR: expression = parse_prefixed(parser, EXPRESSION_INDIRECTION); break;
    default: expression = parse_postfix(parser);
    }
    parser->nesting--;
    return expression;
}

/* Each level goes on from the unary expression that starts it. */
typedef Expression *Level(Parser *parser, Expression *first);

static bool is_within(const Parser *parser, TokenKind first, TokenKind last) {
    return parser->token->kind >= first && parser->token->kind <= last;
}

/* Without a level, the right operand is a unary expression. */
static Expression *extend(Parser *parser, Expression *left, Level *level) {
    Token token = take_operator(parser);
    Expression *right = wgsl_parse_unary(parser);
    return wgsl_new_binary(parser, token.kind, token.location, left, level ? level(parser, right) : right);
}

static Expression *parse_product(Parser *parser, Expression *left) {
    while (is_within(parser, TOKEN_STAR, TOKEN_PERCENT))
        left = extend(parser, left, NULL);
    return left;
}

static Expression *parse_shift_or_sum(Parser *parser, Expression *left) {
    if (is_within(parser, TOKEN_SHIFT_LEFT, TOKEN_SHIFT_RIGHT))
        return extend(parser, left, NULL);
    left = parse_product(parser, left);
    while (is_within(parser, TOKEN_PLUS, TOKEN_MINUS) || is_at(parser, TOKEN_DECREMENT))
        left = extend(parser, left, parse_product);
    return left;
}

static Expression *parse_relation(Parser *parser, Expression *left) {
    left = parse_shift_or_sum(parser, left);
    return is_within(parser, TOKEN_EQUAL, TOKEN_GREATER_EQUAL) ? extend(parser, left, parse_shift_or_sum) : left;
}

Expression *wgsl_parse_expression(Parser *parser) {
    Expression *left = wgsl_parse_unary(parser);
    bool is_bitwise = is_within(parser, TOKEN_AND, TOKEN_XOR);
    if (!is_bitwise)
        left = parse_relation(parser, left);
    if (is_bitwise || is_within(parser, TOKEN_AND_AND, TOKEN_OR_OR))
        for (TokenKind chained = parser->token->kind; is_at(parser, chained);)
            left = extend(parser, left, is_bitwise ? NULL : parse_relation);
    if (is_within(parser, TOKEN_STAR, TOKEN_OR_OR))
        report_fatal(parser->context, parser->token->location, "mixing '%s' and '%s' needs parentheses",
                     wgsl_token_text(left->operation), wgsl_token_text(parser->token->kind));
    return left;
}
