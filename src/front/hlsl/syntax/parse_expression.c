/* Expressions, by precedence climbing. */
#include "front/hlsl/syntax/slang/parser.h"

/* clang-format off */
static const uint8_t precedences[TOKEN_KIND_COUNT] = {
    [TOKEN_OR] = 1, [TOKEN_AND] = 2, [TOKEN_BAR] = 3, [TOKEN_CARET] = 4, [TOKEN_AMPERSAND] = 5,
    [TOKEN_EQUAL] = 6, [TOKEN_NOT_EQUAL] = 6,
    [TOKEN_LESS] = 7, [TOKEN_LESS_EQUAL] = 7, [TOKEN_GREATER] = 7, [TOKEN_GREATER_EQUAL] = 7,
    [TOKEN_SHIFT_LEFT] = 8, [TOKEN_SHIFT_RIGHT] = 8, [TOKEN_PLUS] = 9, [TOKEN_MINUS] = 9,
    [TOKEN_STAR] = 10, [TOKEN_SLASH] = 10, [TOKEN_PERCENT] = 10};
/* clang-format on */

/* Inside brackets `>` is an operator again. */
static inline Syntax *parse_enclosed(Parser *parser, Syntax *(*parse)(Parser *), TokenKind closing) {
    bool outer_ends = parser->greater_ends_expression;
    parser->greater_ends_expression = false;
    Syntax *inner = parse(parser);
    parser->greater_ends_expression = outer_ends;
    expect(parser, closing);
    return inner;
}

/* One word of HLSL that is no keyword. */
static inline bool is_at_plain_name(const Parser *parser) {
    return parser->kind == TOKEN_IDENTIFIER && !parser->token->name->keyword && !RARELY(parser->is_slang);
}

static inline Syntax *parse_plain_name(Parser *parser) {
    const Token *word = advance(parser);
    Syntax *name = new_syntax(parser, SYNTAX_NAME, word->location);
    name->name = word->name;
    return name;
}

/* Half of all arguments are one word or number. */
static ALWAYS_INLINE Syntax *parse_argument(Parser *parser) {
    if (RARELY(parser->is_slang))
        return parser->kind != TOKEN_END && is_only_a_type(parser->token) ? parse_type(parser)
                                                                          : parse_assignment(parser);
    if (peek(parser) != TOKEN_COMMA && peek(parser) != TOKEN_RIGHT_PARENTHESIS)
        return parse_assignment(parser);
    return is_at_plain_name(parser)       ? parse_plain_name(parser)
           : parser->kind == TOKEN_NUMBER ? parse_number(parser)
                                          : parse_assignment(parser);
}

static Syntax *parse_argument_list(Parser *parser) {
    SyntaxList arguments = {0};
    if (parser->kind != TOKEN_RIGHT_PARENTHESIS) {
        do
            LIST_APPEND(&arguments, parse_argument(parser));
        while (list_goes_on(parser, TOKEN_RIGHT_PARENTHESIS));
    }
    return arguments.first;
}

Syntax *parse_arguments(Parser *parser) {
    return parse_enclosed(parser, parse_argument_list, TOKEN_RIGHT_PARENTHESIS);
}

static Syntax *parse_word_expression(Parser *parser) {
    Keyword keyword = current_keyword(parser);
    if (keyword == KEYWORD_TRUE || keyword == KEYWORD_FALSE) {
        Syntax *literal = new_syntax(parser, SYNTAX_LITERAL, advance(parser)->location);
        literal->component = COMPONENT_BOOL;
        literal->number = keyword == KEYWORD_TRUE;
        return literal;
    }
    if (keyword == KEYWORD_THIS)
        return new_syntax(parser, SYNTAX_THIS, advance(parser)->location);
    if (keyword == KEYWORD_DECLTYPE) {
        Syntax *type = new_operation(parser, SYNTAX_DECLTYPE, NULL);
        expect(parser, TOKEN_LEFT_PARENTHESIS);
        type->left = parse_enclosed(parser, parse_expression, TOKEN_RIGHT_PARENTHESIS);
        return type;
    }
    if (keyword == KEYWORD_SIZEOF)
        return name_syntax(parser, "sizeof", advance(parser)->location);
    if (keyword == KEYWORD_UNSIGNED || keyword == KEYWORD_TYPENAME)
        return parse_type(parser);
    if (keyword >= KEYWORD_FIRST_RESERVED && keyword != KEYWORD_OPERATOR)
        fail_expecting(parser, "an expression");
    return parse_name(parser);
}

static Syntax *parse_parenthesized(Parser *parser) {
    Location location = advance(parser)->location;
    if (parser->module->language_version < SLANG_2026)
        return parse_enclosed(parser, parse_expression, TOKEN_RIGHT_PARENTHESIS);
    Syntax *items = parse_arguments(parser);
    if (items && !items->next)
        return items;
    Syntax *tuple = new_syntax(parser, SYNTAX_TUPLE, location);
    tuple->arguments = items;
    return tuple;
}

/* Slang's subscripts take any number of indices, and its array types none. */
static Syntax *parse_indices(Parser *parser) {
    if (!parser->is_slang)
        return parse_expression(parser);
    return parser->kind == TOKEN_RIGHT_BRACKET ? NULL : parse_argument_list(parser);
}

/* `p->x` is `(*p).x`. */
static Syntax *dereferenced(Parser *parser, Syntax *pointer) {
    Syntax *pointee = new_syntax(parser, SYNTAX_PREFIX, parser->token->location);
    pointee->operation = TOKEN_STAR;
    pointee->left = pointer;
    return pointee;
}

static inline Syntax *parse_primary(Parser *parser) {
    switch (parser->kind) {
    case TOKEN_SCOPE:
    case TOKEN_IDENTIFIER: return current_keyword(parser) ? parse_word_expression(parser) : parse_name(parser);
    case TOKEN_NUMBER: return parse_number(parser);
    case TOKEN_STRING: return parse_string(parser);
    case TOKEN_CHARACTER: return parse_character(parser);
    case TOKEN_LEFT_PARENTHESIS: return parse_parenthesized(parser);
    default:
        fail_expecting(parser, "an expression");
        return new_syntax(parser, SYNTAX_INVALID, parser->token->location);
    }
}

static Syntax *parse_member(Parser *parser, Syntax *base) {
    advance(parser);
    Syntax *member = parse_name(parser);
    member->kind = SYNTAX_MEMBER;
    member->scope = member->base;
    member->base = base;
    return member;
}

static Syntax *parse_suffixes(Parser *parser, Syntax *result) {
    for (uint32_t depth = parser->depth;; descend(parser)) {
        switch (parser->kind) {
        case TOKEN_DOT: result = parse_member(parser, result); break;
        case TOKEN_INCREMENT:
        case TOKEN_DECREMENT: result = new_operation(parser, SYNTAX_POSTFIX, result); break;
        case TOKEN_LEFT_BRACKET:
            result = new_operation(parser, SYNTAX_SUBSCRIPT, result);
            result->right = parse_enclosed(parser, parse_indices, TOKEN_RIGHT_BRACKET);
            break;
        case TOKEN_LEFT_PARENTHESIS:
            result = new_operation(parser, SYNTAX_CALL, result);
            result->location = result->base->location;
            result->arguments = parse_arguments(parser);
            break;
        default:
            if (parser->kind != TOKEN_ARROW || !parser->is_slang) {
                parser->depth = depth;
                return result;
            }
            result = parse_member(parser, dereferenced(parser, result));
        }
    }
}

Syntax *parse_prefixed(Parser *parser, SyntaxKind kind) {
    descend(parser);
    Syntax *result = new_operation(parser, kind, NULL);
    if (kind == SYNTAX_CAST) {
        result->left = parse_enclosed(parser, parse_type, TOKEN_RIGHT_PARENTHESIS);
        result->right = parser->kind == TOKEN_LEFT_BRACE ? parse_initializer(parser) : parse_unary(parser);
    } else if (kind == SYNTAX_SIZEOF && starts_parenthesized_type(parser->token) && advance(parser)) {
        result->left = parse_enclosed(parser, parse_type, TOKEN_RIGHT_PARENTHESIS);
    } else {
        result->left = parse_unary(parser);
    }
    parser->depth--;
    return result;
}

Syntax *parse_unary(Parser *parser) {
    Syntax *special = RARELY(parser->is_slang) ? parse_slang_prefix(parser) : NULL;
    if (special)
        return special;
    switch (parser->kind) {
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_NOT:
    case TOKEN_TILDE:
    case TOKEN_INCREMENT:
    case TOKEN_DECREMENT: return parse_prefixed(parser, SYNTAX_PREFIX);
    case TOKEN_LEFT_PARENTHESIS:
        if (parser->is_slang ? starts_slang_cast(parser->token) : starts_parenthesized_type(parser->token))
            return parse_prefixed(parser, SYNTAX_CAST);
        break;
    default:
        if (current_keyword(parser) == KEYWORD_SIZEOF && !parser->is_slang)
            return parse_prefixed(parser, SYNTAX_SIZEOF);
    }
    return parse_suffixes(parser, parse_primary(parser));
}

/* Most operands are one word or number, with a plain operator or the end of something after it. */
static ALWAYS_INLINE Syntax *parse_operand(Parser *parser) {
    static const bool ends_operand[TOKEN_KIND_COUNT] = {[TOKEN_RIGHT_PARENTHESIS] = true,
                                                        [TOKEN_RIGHT_BRACKET] = true,
                                                        [TOKEN_SEMICOLON] = true,
                                                        [TOKEN_COMMA] = true,
                                                        [TOKEN_PLUS] = true,
                                                        [TOKEN_MINUS] = true,
                                                        [TOKEN_STAR] = true,
                                                        [TOKEN_SLASH] = true,
                                                        [TOKEN_ASSIGN] = true};
    if (is_at_plain_name(parser))
        return ends_operand[peek(parser)] ? parse_plain_name(parser) : parse_suffixes(parser, parse_name(parser));
    return parser->kind == TOKEN_NUMBER && ends_operand[peek(parser)] ? parse_number(parser) : parse_unary(parser);
}

static ALWAYS_INLINE unsigned current_precedence(const Parser *parser) {
    if (RARELY(parser->kind == TOKEN_IDENTIFIER) && parser->is_slang)
        return starts_type_test(parser->token) ? precedences[TOKEN_LESS] : 0;
    if (RARELY(parser->greater_ends_expression) && (parser->kind == TOKEN_GREATER || parser->kind == TOKEN_SHIFT_RIGHT))
        return 0;
    return precedences[parser->kind];
}

/* A chain of operators makes a tree as deep as the chain is long. That is no nesting: later walks loop over it. */
static Syntax *extend_chain(Parser *parser, Syntax *result, unsigned outer_precedence) {
    for (unsigned precedence; (precedence = current_precedence(parser)) > outer_precedence; parser->depth--) {
        descend(parser);
        if (parser->kind == TOKEN_IDENTIFIER) {
            result = parse_type_test(parser, result);
            continue;
        }
        result = new_operation(parser, SYNTAX_BINARY, result);
        result->right = parse_operand(parser);
        if (current_precedence(parser) > precedence)
            result->right = extend_chain(parser, result->right, precedence);
    }
    return result;
}

static Syntax *parse_choice(Parser *parser, Syntax *condition) {
    Syntax *conditional = new_operation(parser, SYNTAX_CONDITIONAL, condition);
    conditional->then = parse_enclosed(parser, parse_expression, TOKEN_COLON);
    conditional->otherwise = parse_assignment(parser);
    return conditional;
}

static ALWAYS_INLINE Syntax *parse_operators(Parser *parser) {
    Syntax *result = parse_operand(parser);
    if (current_precedence(parser))
        result = extend_chain(parser, result, 0);
    return parser->kind == TOKEN_QUESTION ? parse_choice(parser, result) : result;
}

Syntax *parse_conditional(Parser *parser) {
    return parse_operators(parser);
}

Syntax *parse_assignment(Parser *parser) {
    descend(parser);
    Syntax *result = parse_operators(parser);
    if (parser->kind >= TOKEN_PLUS_ASSIGN && parser->kind <= TOKEN_ASSIGN) {
        result = new_operation(parser, SYNTAX_BINARY, result);
        result->right = parse_assignment(parser);
    }
    parser->depth--;
    return result;
}

Syntax *parse_expression(Parser *parser) {
    Syntax *result = parse_assignment(parser);
    while (parser->kind == TOKEN_COMMA) {
        result = new_operation(parser, SYNTAX_BINARY, result);
        result->right = parse_assignment(parser);
    }
    return result;
}

Syntax *parse_initializer(Parser *parser) {
    if (parser->kind != TOKEN_LEFT_BRACE)
        return parse_assignment(parser);
    descend(parser);
    Syntax *list = new_operation(parser, SYNTAX_LIST, NULL);
    SyntaxList items = {0};
    while (parser->kind != TOKEN_RIGHT_BRACE) {
        LIST_APPEND(&items, parse_initializer(parser));
        if (!accept(parser, TOKEN_COMMA))
            break;
    }
    expect(parser, TOKEN_RIGHT_BRACE);
    list->arguments = items.first;
    parser->depth--;
    return list;
}
