/* Slang's types, and the parameters and constraints of its generics. */
#include "front/hlsl/syntax/slang/parser.h"

Syntax *name_syntax(Parser *parser, const char *text, Location location) {
    Syntax *name = new_syntax(parser, SYNTAX_NAME, location);
    name->name = name_from(&parser->context->names, text);
    return name;
}

/* Some of Slang's notation is short for a generic of the prelude. */
static Syntax *standard_type(Parser *parser, const char *text, Location location, Syntax *arguments) {
    Syntax *type = name_syntax(parser, text, location);
    type->base = new_syntax(parser, SYNTAX_STANDARD, location);
    type->has_arguments = true;
    type->arguments = arguments;
    return type;
}

Syntax *parse_dotted_name(Parser *parser) {
    uint32_t depth = parser->depth;
    Syntax *name = parser->kind == TOKEN_SCOPE ? new_syntax(parser, SYNTAX_GLOBAL, advance(parser)->location) : NULL;
    do {
        Syntax *base = name;
        descend(parser);
        name = new_syntax(parser, SYNTAX_NAME, parser->token->location);
        name->base = base;
        name->name = expect_name(parser);
        if (parser->kind == TOKEN_LESS)
            parse_template_arguments(parser, name);
    } while (accept(parser, TOKEN_DOT) || accept(parser, TOKEN_SCOPE));
    parser->depth = depth;
    return name;
}

static Syntax *parse_type_list(Parser *parser) {
    SyntaxList types = {0};
    expect(parser, TOKEN_LEFT_PARENTHESIS);
    for (bool has_more = parser->kind != TOKEN_RIGHT_PARENTHESIS; has_more; has_more = accept(parser, TOKEN_COMMA))
        LIST_APPEND(&types, parse_type(parser));
    expect(parser, TOKEN_RIGHT_PARENTHESIS);
    return types.first;
}

static Syntax *parse_function_type(Parser *parser) {
    Location location = advance(parser)->location;
    Syntax *parameters = parse_type_list(parser);
    expect(parser, TOKEN_ARROW);
    Syntax *result = parse_type(parser);
    result->next = parameters;
    return standard_type(parser, "IFunc", location, result);
}

static Syntax *parse_primary_type(Parser *parser) {
    const Token *token = parser->token;
    Keyword keyword = current_keyword(parser);
    if (keyword == KEYWORD_FUNCTYPE)
        return parse_function_type(parser);
    if (keyword == KEYWORD_EXPAND || keyword == KEYWORD_EACH) {
        Syntax *type =
            new_syntax(parser, keyword == KEYWORD_EACH ? SYNTAX_EACH : SYNTAX_EXPAND, advance(parser)->location);
        type->left = parse_slang_type(parser);
        return type;
    }
    if (parser->kind == TOKEN_LEFT_PARENTHESIS) {
        Syntax *types = parse_type_list(parser);
        return types && !types->next ? types : standard_type(parser, "Tuple", token->location, types);
    }
    if (keyword == KEYWORD_STRUCT || keyword == KEYWORD_CLASS || keyword == KEYWORD_ENUM || keyword == KEYWORD_TYPENAME)
        advance(parser);
    if (parser->kind != TOKEN_SCOPE && !is_plain_word(parser->token))
        fail_expecting(parser, "a type");
    Syntax *name = parse_dotted_name(parser);
    if (!after_prefix(name->name->text, "__") || name->has_arguments || !is_plain_word(token) ||
        !accept(parser, TOKEN_LEFT_PARENTHESIS))
        return name;
    Syntax *computed = new_syntax(parser, SYNTAX_CALL, token->location);
    computed->base = name;
    computed->arguments = parse_arguments(parser);
    return computed;
}

/* Unlike those after a variable's name, each pair of brackets here wraps what stands before it. */
static Syntax *parse_array_suffix(Parser *parser, Syntax *element) {
    Syntax *array = new_syntax(parser, SYNTAX_ARRAY, advance(parser)->location);
    array->left = element;
    if (parser->kind != TOKEN_RIGHT_BRACKET)
        array->right = parse_expression(parser);
    expect(parser, TOKEN_RIGHT_BRACKET);
    return array;
}

Syntax *parse_slang_type(Parser *parser) {
    uint32_t depth = parser->depth;
    descend(parser);
    Syntax *type = parse_primary_type(parser);
    for (; parser->kind == TOKEN_STAR || parser->kind == TOKEN_LEFT_BRACKET; descend(parser))
        type = parser->kind == TOKEN_STAR ? standard_type(parser, "Ptr", advance(parser)->location, type)
                                          : parse_array_suffix(parser, type);
    if (parser->kind == TOKEN_AMPERSAND) {
        type = new_operation(parser, SYNTAX_BINARY, type);
        type->right = parse_slang_type(parser);
    }
    parser->depth = depth;
    return type;
}

static Syntax *add_constraint(Parser *parser, Declaration *generic, TokenKind relation, Syntax *left, Syntax *right) {
    Syntax *constraint = new_syntax(parser, SYNTAX_CONSTRAINT, left->location), **link = &generic->constraints;
    constraint->operation = (uint8_t)relation;
    constraint->left = left;
    constraint->right = right;
    while (*link)
        link = &(*link)->next;
    return *link = constraint;
}

static Declaration *parse_generic_parameter(Parser *parser, Declaration *generic) {
    bool is_modern_value = accept_keyword(parser, KEYWORD_LET), is_pack = accept_keyword(parser, KEYWORD_EACH);
    bool is_type =
        accept_keyword(parser, KEYWORD_TYPENAME) || !(is_modern_value || starts_slang_declaration(parser->token));
    Declaration *parameter = new_declaration(parser, is_type ? DECLARATION_TYPEDEF : DECLARATION_VARIABLE);
    parameter->is_pack = is_pack;
    if (!is_type && !is_modern_value)
        parameter->type = parse_type(parser);
    parameter->location = parser->token->location;
    parameter->name = expect_name(parser);
    hide_role(parser, parameter->name, is_type ? NAME_IS_TYPE : 0);
    if (is_modern_value)
        parameter->type =
            accept(parser, TOKEN_COLON) ? parse_type(parser) : name_syntax(parser, "int", parameter->location);
    else if (is_type && accept(parser, TOKEN_COLON))
        add_constraint(parser, generic, TOKEN_COLON, name_syntax(parser, parameter->name->text, parameter->location),
                       parse_type(parser));
    if (accept(parser, TOKEN_ASSIGN))
        *(is_type ? &parameter->type : &parameter->value) = is_type ? parse_type(parser) : parse_conditional(parser);
    return parameter;
}

void parse_generic_parameters(Parser *parser, Declaration *generic) {
    if (!accept(parser, TOKEN_LESS))
        return;
    DeclarationList parameters = {0};
    parser->greater_ends_expression = true;
    do
        LIST_APPEND(&parameters, parse_generic_parameter(parser, generic));
    while (list_goes_on(parser, TOKEN_GREATER));
    parser->greater_ends_expression = false;
    expect_closing_angle(parser);
    generic->is_template = generic->is_generic = parser->module->has_generics = true;
    generic->template_parameters = parameters.first;
}

/* `countof(P) == N` and `nonempty(P)` are conditions. `To(From)` asks for a conversion. */
static void parse_call_constraint(Parser *parser, Declaration *generic, Syntax *left) {
    bool is_condition = left->kind == SYNTAX_NAME &&
                        (strcmp(left->name->text, "countof") == 0 || strcmp(left->name->text, "nonempty") == 0);
    if (!is_condition) {
        Syntax *from = parse_type_list(parser);
        add_constraint(parser, generic,
                       accept_keyword(parser, KEYWORD_IMPLICIT) ? TOKEN_ASSIGN : TOKEN_LEFT_PARENTHESIS, left,
                       from ? from : left);
        return;
    }
    Syntax *condition = new_operation(parser, SYNTAX_CALL, left);
    condition->arguments = parse_arguments(parser);
    left->name = name_from(&parser->context->names, "countof");
    if (parser->kind == TOKEN_EQUAL) {
        condition = new_operation(parser, SYNTAX_BINARY, condition);
        condition->right = parse_conditional(parser);
    }
    add_constraint(parser, generic, TOKEN_QUESTION, condition, NULL);
}

void parse_constraints(Parser *parser, Declaration *generic) {
    while (accept_keyword(parser, KEYWORD_WHERE)) {
        bool is_optional = accept_keyword(parser, KEYWORD_OPTIONAL);
        Syntax *left = parse_type(parser);
        if (parser->kind == TOKEN_LEFT_PARENTHESIS) {
            parse_call_constraint(parser, generic, left);
            continue;
        }
        TokenKind relation = parser->kind == TOKEN_EQUAL ? TOKEN_EQUAL : TOKEN_COLON;
        expect(parser, relation);
        do
            add_constraint(parser, generic, relation, left, parse_type(parser))->is_optional = is_optional;
        while (accept(parser, TOKEN_COMMA));
    }
}
