/* Names, template arguments and types. */
#include "front/hlsl/syntax/slang/parser.h"

bool starts_modifier(const Token *token) {
    Keyword keyword = keyword_of(token);
    if (keyword == KEYWORD_NONE || keyword >= KEYWORD_FIRST_CONTEXTUAL)
        return false;
    return keyword == KEYWORD_CONST || keyword == KEYWORD_UNSIGNED || token[1].kind == TOKEN_IDENTIFIER ||
           token[1].kind == TOKEN_SCOPE;
}

/* The token after the `>` that would close this `<`, or NULL. */
static const Token *skip_angles(const Token *token) {
    int angles = 0, parentheses = 0;
    do {
        switch (token->kind) {
        case TOKEN_LESS: angles += !parentheses; break;
        case TOKEN_GREATER: angles -= !parentheses; break;
        case TOKEN_SHIFT_RIGHT: angles -= parentheses ? 0 : 2; break;
        case TOKEN_LEFT_PARENTHESIS: parentheses++; break;
        case TOKEN_RIGHT_PARENTHESIS: parentheses--; break;
        case TOKEN_SEMICOLON:
        case TOKEN_LEFT_BRACE:
        case TOKEN_END: return NULL;
        default: break;
        }
        token++;
    } while (angles > 0 && parentheses >= 0);
    return parentheses ? NULL : token;
}

/* In `concepts::Matrix<Matrix>`, the parameter hides the template only where there is no qualifier. */
static bool reaches_hidden_template(const Token *word) {
    return word->name->flags & NAME_HIDES_TEMPLATE && word[-1].kind == TOKEN_SCOPE && skip_angles(word + 1);
}

/* Whether template arguments follow this word. A built-in function such as Load<T> is known by its arguments. */
static bool has_template_arguments(const Token *word) {
    if (word[1].kind != TOKEN_LESS || word->kind != TOKEN_IDENTIFIER)
        return false;
    unsigned role = role_of(word->name);
    if (role == (NAME_IS_TYPE | NAME_IS_TEMPLATE))
        return true;
    if ((role & NAME_IS_VARIABLE_TEMPLATE && word[-1].kind != TOKEN_DOT) || reaches_hidden_template(word))
        return skip_angles(word + 1) != NULL;
    bool is_type = starts_modifier(word + 2);
    is_type |= keyword_of(word + 2) == KEYWORD_DECLTYPE || keyword_of(word + 2) == KEYWORD_TYPENAME;
    if (!role && !is_type && !(skip_name(word + 2, &is_type) && is_type))
        return false;
    const Token *after = skip_angles(word + 1);
    return after && (after->kind == TOKEN_LEFT_PARENTHESIS || after->kind == TOKEN_SCOPE);
}

const Token *skip_name(const Token *token, bool *is_type) {
    token += token->kind == TOKEN_SCOPE;
    for (;; token++) {
        token += keyword_of(token) == KEYWORD_TEMPLATE;
        if (!is_plain_word(token))
            return NULL;
        unsigned role = role_of(token->name);
        *is_type = role & NAME_IS_TYPE && !(role & NAME_IS_VARIABLE_TEMPLATE);
        token++;
        if (token->kind == TOKEN_LESS && (role & NAME_IS_TEMPLATE || reaches_hidden_template(token - 1))) {
            *is_type &= (role & NAME_IS_TEMPLATE) != 0;
            token = skip_angles(token);
        }
        if (!token || token->kind != TOKEN_SCOPE)
            return token;
    }
}

bool starts_parenthesized_type(const Token *token) {
    if (token++->kind != TOKEN_LEFT_PARENTHESIS)
        return false;
    Keyword keyword = keyword_of(token);
    if (starts_modifier(token) || keyword == KEYWORD_STRUCT || keyword == KEYWORD_TYPENAME ||
        keyword == KEYWORD_DECLTYPE)
        return true;
    bool is_type = false;
    const Token *after = skip_name(token, &is_type);
    return after && is_type &&
           (after->kind == TOKEN_RIGHT_PARENTHESIS || after->kind == TOKEN_LEFT_BRACKET || starts_modifier(after));
}

/* An identifier, or `operator` and its symbol as one name. */
Name *parse_word(Parser *parser) {
    if (!accept_keyword(parser, KEYWORD_OPERATOR))
        return expect_name(parser);
    if (parser->options->hlsl_version < HLSL_2021)
        fail_at(parser, parser->token[-1].location, "overloading an operator needs HLSL 2021");
    else if (parser->kind <= TOKEN_OTHER)
        fail_expecting(parser, "an operator");
    TokenKind kind = advance(parser)->kind;
    bool is_pair = kind == TOKEN_LEFT_PARENTHESIS || kind == TOKEN_LEFT_BRACKET;
    if (is_pair)
        expect(parser, kind + 1);
    return operator_name(parser->context, kind);
}

Name *operator_name(Context *context, TokenKind kind) {
    bool is_pair = kind == TOKEN_LEFT_PARENTHESIS || kind == TOKEN_LEFT_BRACKET;
    const char *closing = is_pair ? token_kind_spelling(kind + 1) : "";
    return name_from(&context->names,
                     format_string(&context->arena, "operator%s%s", token_kind_spelling(kind), closing));
}

static Syntax *parse_template_argument(Parser *parser) {
    Keyword keyword = current_keyword(parser);
    const Token *start = parser->token;
    if (parser->is_slang && is_only_a_type(start))
        return parse_type(parser);
    if (keyword && (starts_modifier(start) || keyword == KEYWORD_TYPENAME || keyword == KEYWORD_STRUCT))
        return parse_type(parser);
    if (parser->kind == TOKEN_IDENTIFIER && start[1].kind == TOKEN_LEFT_BRACKET && start[2].kind == TOKEN_RIGHT_BRACKET)
        return parse_type(parser);
    Syntax *argument = parse_conditional(parser);
    /* A matrix takes its default orientation from where it is written. */
    return argument->kind == SYNTAX_NAME && start->flags & TOKEN_PACKS_ROW_MAJOR &&
                   role_of(argument->name) & NAME_IS_TYPE
               ? modified_type(parser, argument, 0, start)
               : argument;
}

void parse_template_arguments(Parser *parser, Syntax *name) {
    bool outer_ends = parser->greater_ends_expression;
    parser->greater_ends_expression = name->has_arguments = true;
    descend(parser);
    expect(parser, TOKEN_LESS);
    SyntaxList arguments = {0};
    if (parser->kind != TOKEN_GREATER && parser->kind != TOKEN_SHIFT_RIGHT) {
        do
            LIST_APPEND(&arguments, parse_template_argument(parser));
        while (list_goes_on(parser, TOKEN_GREATER));
    }
    expect_closing_angle(parser);
    name->arguments = arguments.first;
    parser->depth--;
    parser->greater_ends_expression = outer_ends;
}

Syntax *parse_any_name(Parser *parser) {
    uint32_t depth = parser->depth;
    Syntax *name = parser->kind == TOKEN_SCOPE ? new_syntax(parser, SYNTAX_GLOBAL, advance(parser)->location) : NULL;
    for (;; descend(parser)) {
        bool is_template = accept_keyword(parser, KEYWORD_TEMPLATE);
        const Token *word = parser->token;
        Syntax *base = name;
        name = new_syntax(parser, SYNTAX_NAME, word->location);
        name->base = base;
        name->name = parse_word(parser);
        if (parser->kind == TOKEN_LESS &&
            (is_template || (parser->is_slang ? has_generic_arguments(parser, word) : has_template_arguments(word))))
            parse_template_arguments(parser, name);
        if (!accept(parser, TOKEN_SCOPE))
            break;
    }
    parser->depth = depth;
    return name;
}

Modifiers parse_modifier_list(Parser *parser) {
    Modifiers modifiers = 0;
    while (parser->kind == TOKEN_IDENTIFIER && starts_modifier(parser->token))
        modifiers |= UINT64_C(1) << advance(parser)->name->keyword;
    return modifiers & MODIFIER(INOUT) ? modifiers | MODIFIER(IN) | MODIFIER(OUT) : modifiers;
}

Syntax *modified_type(Parser *parser, Syntax *base, Modifiers modifiers, const Token *start) {
    if (start->flags & TOKEN_PACKS_ROW_MAJOR && !parser->is_slang)
        modifiers |= MODIFIER_PACKED_BY_ROW;
    if (!modifiers)
        return base;
    Syntax *type = new_syntax(parser, SYNTAX_TYPE, base->location);
    type->modifiers = modifiers;
    type->base = base;
    return type;
}

bool starts_matrix_attributes(const Token *token) {
    return token[0].kind == TOKEN_LEFT_BRACKET && token[1].kind == TOKEN_LEFT_BRACKET &&
           token[2].kind == TOKEN_IDENTIFIER && strcmp(token[2].name->text, "__LinAlgMatrix_Attributes") == 0;
}

static NEVER_INLINE Syntax *parse_base_type(Parser *parser, Modifiers modifiers) {
    Location location = parser->token->location;
    NumericName numeric;
    if (modifiers & MODIFIER(UNSIGNED) &&
        (parser->kind != TOKEN_IDENTIFIER ||
         !(read_numeric_name(parser->token->name->text, &numeric) || role_of(parser->token->name) & NAME_IS_TYPE))) {
        Syntax *implied = new_syntax(parser, SYNTAX_NAME, location);
        implied->name = name_from(&parser->context->names, "int");
        return implied;
    }
    if (current_keyword(parser) == KEYWORD_DECLTYPE)
        return parse_conditional(parser);
    if (parser->is_slang)
        return parse_slang_type(parser);
    Keyword keyword = current_keyword(parser);
    if (keyword == KEYWORD_STRUCT || keyword == KEYWORD_CLASS || keyword == KEYWORD_ENUM || keyword == KEYWORD_TYPENAME)
        advance(parser);
    if (parser->kind != TOKEN_SCOPE && !is_plain_word(parser->token))
        fail_expecting(parser, "a type");
    Syntax *name = parse_name(parser);
    name->is_tagged = keyword == KEYWORD_STRUCT || keyword == KEYWORD_CLASS;
    /* Nothing else can follow a type, and the checker says best what is wrong with the name. */
    if (parser->kind == TOKEN_LESS && !name->has_arguments)
        parse_template_arguments(parser, name);
    if (starts_matrix_attributes(parser->token)) {
        const Syntax *attribute = parse_attributes(parser);
        name->arguments = attribute ? attribute->arguments : NULL;
        name->has_arguments = true;
    }
    return name;
}

Syntax *parse_type_after(Parser *parser, Modifiers modifiers) {
    const Token *start = parser->token;
    bool is_one_word = parser->kind == TOKEN_IDENTIFIER && !start->name->keyword && start[1].kind == TOKEN_IDENTIFIER &&
                       !parser->is_slang && !(modifiers & MODIFIER(UNSIGNED));
    Syntax *base = is_one_word ? parse_name(parser) : parse_base_type(parser, modifiers);
    modifiers |= parse_modifiers(parser);
    return modifiers || start->flags & TOKEN_PACKS_ROW_MAJOR ? modified_type(parser, base, modifiers, start) : base;
}

Syntax *parse_dimensions(Parser *parser, Syntax *element) {
    if (parser->kind != TOKEN_LEFT_BRACKET || peek(parser) == TOKEN_LEFT_BRACKET)
        return element;
    descend(parser);
    Syntax *array = new_syntax(parser, SYNTAX_ARRAY, advance(parser)->location);
    if (parser->kind != TOKEN_RIGHT_BRACKET)
        array->right = parse_expression(parser);
    expect(parser, TOKEN_RIGHT_BRACKET);
    array->left = parse_dimensions(parser, element);
    parser->depth--;
    return array;
}

Syntax *parse_type(Parser *parser) {
    return parse_dimensions(parser, parse_type_after(parser, parse_modifiers(parser)));
}
