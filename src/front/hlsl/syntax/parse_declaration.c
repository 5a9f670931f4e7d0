/* Declarations, at any scope. Which of them a scope allows is the checker's to say. */
#include "front/hlsl/syntax/slang/parser.h"

Declaration *new_declaration(Parser *parser, DeclarationKind kind) {
    Declaration *declaration = allocate_node(parser, sizeof *declaration);
    *declaration = (Declaration){.kind = (uint8_t)kind, .location = parser->token->location};
    return declaration;
}

/* Parses what stands in braces, and records where its parts lie. Its root is moved to their end, to be found by. */
static void parse_braced_value(Parser *parser, Declaration *declaration, Syntax *(*parse)(Parser *)) {
    const char *earlier_start = parser->run_start, *earlier_end = parser->run_end;
    const Syntax *root = parse(parser);
    declaration->value = allocate_node(parser, sizeof *root);
    *declaration->value = *root;
    declaration->value_size =
        (uint32_t)((char *)declaration->value - (parser->run_start == earlier_start ? earlier_end : parser->run_start));
}

static void parse_declared_name(Parser *parser, Declaration *declaration) {
    declaration->location = parser->token->location;
    if (parser->kind == TOKEN_COLON && peek(parser) == TOKEN_NUMBER && declaration->kind == DECLARATION_VARIABLE)
        return;
    bool is_specialized = declaration->is_template && !declaration->is_generic && peek(parser) == TOKEN_LESS;
    if (parser->kind != TOKEN_SCOPE && peek(parser) != TOKEN_SCOPE && !is_specialized) {
        declaration->name =
            parser->kind == TOKEN_IDENTIFIER && !current_keyword(parser) ? advance(parser)->name : parse_word(parser);
        if (parser->is_slang)
            parse_generic_parameters(parser, declaration);
        return;
    }
    declaration->path = parse_name(parser);
    declaration->name = declaration->path->name;
}

/* A type stays known after its scope ends, since a qualified name may reach it. */
static void declare_type_name(const Declaration *declaration) {
    declaration->name->flags |= NAME_IS_KNOWN | NAME_IS_TYPE | (declaration->is_template ? NAME_IS_TEMPLATE : 0);
}

static Modifiers modifiers_of(const Syntax *type) {
    return type->kind == SYNTAX_TYPE ? type->modifiers : 0;
}

Declaration *parse_parameter(Parser *parser) {
    Declaration *parameter = new_declaration(parser, DECLARATION_VARIABLE);
    SyntaxList attributes = {.first = parse_attributes(parser)};
    Modifiers modifiers = parse_modifiers(parser);
    parameter->attributes = attributes.first ? attributes.first : parse_attributes(parser);
    if (parser->is_slang && parse_modern_parameter(parser, parameter, modifiers |= parse_modifiers(parser)))
        return parameter;
    Syntax *type = parse_type_after(parser, modifiers);
    parameter->modifiers = modifiers_of(type);
    if (parser->kind == TOKEN_IDENTIFIER) {
        parameter->location = parser->token->location;
        parameter->name = expect_name(parser);
        hide_role(parser, parameter->name, 0);
    }
    parameter->type = parse_dimensions(parser, type);
    parse_annotations(parser, parameter);
    if (accept(parser, TOKEN_ASSIGN))
        parameter->value = parse_initializer(parser);
    return parameter;
}

Declaration *parse_parameters(Parser *parser) {
    DeclarationList parameters = {0};
    expect(parser, TOKEN_LEFT_PARENTHESIS);
    if (parser->kind == TOKEN_IDENTIFIER && peek(parser) == TOKEN_RIGHT_PARENTHESIS &&
        name_is(parser->token->name, "void"))
        advance(parser);
    if (parser->kind != TOKEN_RIGHT_PARENTHESIS) {
        do
            LIST_APPEND(&parameters, parse_parameter(parser));
        while (list_goes_on(parser, TOKEN_RIGHT_PARENTHESIS));
    }
    expect(parser, TOKEN_RIGHT_PARENTHESIS);
    return parameters.first;
}

void parse_function(Parser *parser, Declaration *function) {
    function->kind = DECLARATION_FUNCTION;
    if (function->is_template)
        function->name->flags = (uint16_t)(role_of(function->name) | NAME_IS_KNOWN | NAME_IS_TEMPLATE);
    uint32_t hidden_count = parser->hidden.count;
    function->members = parse_parameters(parser);
    function->type = parse_dimensions(parser, function->type);
    function->modifiers &= ~MODIFIER(CONST);
    if (accept_keyword(parser, KEYWORD_CONST))
        function->modifiers |= MODIFIER(CONST);
    if (parser->is_slang)
        parse_signature_end(parser, function);
    parse_annotations(parser, function);
    if (parser->is_slang)
        parse_constraints(parser, function);
    function->is_definition = parser->kind == TOKEN_LEFT_BRACE;
    if (function->is_definition)
        parse_braced_value(parser, function, parse_block);
    else if (parser->is_slang)
        supply_intrinsic_body(parser, function);
    end_scope(parser, hidden_count);
}

static void parse_variable(Parser *parser, Declaration *variable) {
    variable->type = parse_dimensions(parser, variable->type);
    if (!variable->attributes && peek(parser) == TOKEN_LEFT_BRACKET)
        variable->attributes = parse_attributes(parser);
    if (variable->kind == DECLARATION_TYPEDEF)
        declare_type_name(variable);
    else if (variable->is_template && variable->name && !parser->is_slang && !variable->path)
        variable->name->flags |= NAME_IS_KNOWN | NAME_IS_TEMPLATE | NAME_IS_VARIABLE_TEMPLATE;
    else if (variable->name && !variable->path)
        hide_role(parser, variable->name, 0);
    parse_annotations(parser, variable);
    if (parser->kind == TOKEN_SEMICOLON || skip_effect_state(parser) || !accept(parser, TOKEN_ASSIGN))
        return;
    if (parser->kind == TOKEN_LEFT_BRACE)
        parse_braced_value(parser, variable, parse_initializer);
    else
        variable->value = parse_assignment(parser);
}

/* The names that follow a type. `shared` holds what they have in common. */
static void parse_declarators(Parser *parser, const Declaration *shared, DeclarationList *list) {
    do {
        Declaration *declaration = allocate_node(parser, sizeof *declaration);
        *declaration = *shared;
        declaration->modifiers = modifiers_of(shared->type);
        parse_declared_name(parser, declaration);
        LIST_APPEND(list, declaration);
        if (parser->kind == TOKEN_LEFT_PARENTHESIS && declaration->kind != DECLARATION_TYPEDEF)
            parse_function(parser, declaration);
        else
            parse_variable(parser, declaration);
        if (declaration->is_definition)
            return;
    } while (accept(parser, TOKEN_COMMA));
    /* slangc lets a line break end a typedef. */
    if (parser->is_slang && shared->kind == DECLARATION_TYPEDEF && parser->token->flags & TOKEN_STARTS_LINE &&
        parser->kind != TOKEN_SEMICOLON)
        return;
    expect(parser, TOKEN_SEMICOLON);
}

void parse_members(Parser *parser, Declaration *declaration) {
    descend(parser);
    declaration->is_definition = true;
    expect(parser, TOKEN_LEFT_BRACE);
    declaration->members = parse_declarations(parser, TOKEN_RIGHT_BRACE);
    /* The members after a syntax error are lost, and a method's body might name them. */
    bool is_cut = parser->has_ever_failed && declaration->kind == DECLARATION_STRUCT;
    LIST_EACH (Declaration, member, is_cut ? declaration->members : NULL)
        member->is_definition &= member->kind != DECLARATION_FUNCTION;
    expect(parser, TOKEN_RIGHT_BRACE);
    parser->depth--;
}

void parse_scoped_members(Parser *parser, Declaration *declaration) {
    uint32_t hidden_count = parser->hidden.count;
    parse_members(parser, declaration);
    end_scope(parser, hidden_count);
}

static void parse_enumerators(Parser *parser, Declaration *declaration) {
    DeclarationList enumerators = {0};
    declaration->is_definition = true;
    advance(parser);
    while (parser->kind != TOKEN_RIGHT_BRACE) {
        Declaration *enumerator = LIST_APPEND(&enumerators, new_declaration(parser, DECLARATION_ENUMERATOR));
        enumerator->name = expect_name(parser);
        if (accept(parser, TOKEN_ASSIGN))
            enumerator->value = parse_conditional(parser);
        if (!accept(parser, TOKEN_COMMA))
            break;
    }
    expect(parser, TOKEN_RIGHT_BRACE);
    declaration->members = enumerators.first;
}

/* `struct S x;` only uses a type. Anything else that starts with such a keyword declares one. */
static bool starts_type_declaration(const Parser *parser) {
    Keyword keyword = current_keyword(parser);
    if (keyword != KEYWORD_STRUCT && keyword != KEYWORD_CLASS && keyword != KEYWORD_INTERFACE &&
        keyword != KEYWORD_ENUM)
        return false;
    if (parser->is_slang)
        return peek(parser) != TOKEN_IDENTIFIER || parser->token[2].kind != TOKEN_IDENTIFIER || keyword == KEYWORD_ENUM;
    bool is_type;
    const Token *after = skip_name(parser->token + 1, &is_type);
    return !after || after->kind != TOKEN_IDENTIFIER;
}

void parse_bases(Parser *parser, Declaration *declaration) {
    if (parser->is_slang)
        parse_constraints(parser, declaration);
    SyntaxList bases = {0};
    for (bool has_more = accept(parser, TOKEN_COLON); has_more; has_more = accept(parser, TOKEN_COMMA))
        LIST_APPEND(&bases, parse_type(parser));
    declaration->type = bases.first;
    if (parser->is_slang)
        parse_constraints(parser, declaration);
}

static void parse_type_declaration(Parser *parser, Declaration *declaration) {
    Keyword keyword = keyword_of(advance(parser));
    declaration->kind = keyword == KEYWORD_ENUM        ? DECLARATION_ENUM
                        : keyword == KEYWORD_INTERFACE ? DECLARATION_INTERFACE
                                                       : DECLARATION_STRUCT;
    if (keyword == KEYWORD_ENUM)
        declaration->is_scoped = accept_keyword(parser, KEYWORD_CLASS) || accept_keyword(parser, KEYWORD_STRUCT);
    if (parser->kind == TOKEN_LEFT_BRACKET || !parser->is_slang)
        declaration->attributes = parse_attributes(parser);
    declaration->is_anonymous = parser->kind != TOKEN_IDENTIFIER && parser->kind != TOKEN_SCOPE;
    declaration->is_scoped |= parser->is_slang && !parser->options->slang.has_unscoped_enums &&
                              !declaration->is_anonymous && !has_written_attribute(declaration, "UnscopedEnum");
    if (!declaration->is_anonymous)
        parse_declared_name(parser, declaration);
    else
        declaration->name = name_from(
            &parser->context->names, format_string(&parser->context->arena, "anonymous.%u", parser->anonymous_count++));
    declare_type_name(declaration);
    parse_bases(parser, declaration);
    if (parser->is_slang && accept(parser, TOKEN_ASSIGN)) {
        declaration->kind = DECLARATION_TYPEDEF;
        declaration->type = parse_type(parser);
    }
    if (parser->kind == TOKEN_LEFT_BRACE)
        (keyword == KEYWORD_ENUM ? parse_enumerators : parse_scoped_members)(parser, declaration);
}

/* A type that is declared on the spot goes into the list first, and the declarators refer to it by name. */
static void parse_typed_declaration(Parser *parser, Declaration *shared, DeclarationList *list) {
    Modifiers modifiers = shared->modifiers | parse_modifiers(parser);
    if (accept_keyword(parser, KEYWORD_TYPEDEF))
        shared->kind = DECLARATION_TYPEDEF;
    if (!shared->attributes)
        shared->attributes = parse_attributes(parser);
    modifiers |= parse_modifiers(parser);
    /* `typedef struct Node Alias;` also declares a struct that is still unknown. */
    bool names_new_struct = shared->kind == DECLARATION_TYPEDEF && current_keyword(parser) == KEYWORD_STRUCT &&
                            peek(parser) == TOKEN_IDENTIFIER && !role_of(parser->token[1].name) &&
                            parser->token[2].kind == TOKEN_IDENTIFIER;
    if (!starts_type_declaration(parser) && !names_new_struct) {
        shared->type = parse_type_after(parser, modifiers);
        if (!accept(parser, TOKEN_SEMICOLON))
            parse_declarators(parser, shared, list);
        return;
    }
    const Token *start = parser->token;
    Declaration *type = LIST_APPEND(list, arena_copy(&parser->context->arena, shared, sizeof *shared));
    parse_type_declaration(parser, type);
    if (accept(parser, TOKEN_SEMICOLON) || (parser->is_slang && type->is_definition && !declarator_follows(parser))) {
        type->attributes = shared->attributes ? shared->attributes : type->attributes;
        type->is_embedded = type->is_anonymous && type->is_definition && type->kind == DECLARATION_STRUCT;
        return;
    }
    if (parser->kind != TOKEN_IDENTIFIER || (role_of(parser->token->name) && peek(parser) == TOKEN_IDENTIFIER))
        expect(parser, TOKEN_SEMICOLON);
    Syntax *name = new_syntax(parser, SYNTAX_NAME, type->location);
    name->name = type->name;
    shared->type = modified_type(parser, name, modifiers | parse_modifiers(parser), start);
    parse_declarators(parser, shared, list);
}

static void parse_namespace(Parser *parser, Declaration *declaration) {
    declaration->kind = DECLARATION_NAMESPACE;
    if (parser->kind == TOKEN_IDENTIFIER)
        declaration->name = expect_name(parser);
    if (parser->is_slang && (accept(parser, TOKEN_DOT) || accept(parser, TOKEN_SCOPE))) {
        descend(parser);
        parse_namespace(parser, declaration->members = new_declaration(parser, DECLARATION_NAMESPACE));
        parser->depth--;
        return;
    }
    parse_scoped_members(parser, declaration);
}

static void parse_buffer(Parser *parser, Declaration *declaration) {
    declaration->kind = keyword_of(parser->token - 1) == KEYWORD_CBUFFER ? DECLARATION_CBUFFER : DECLARATION_TBUFFER;
    declaration->location = parser->token->location;
    declaration->name = expect_name(parser);
    parse_annotations(parser, declaration);
    parse_members(parser, declaration);
}

static void parse_using(Parser *parser, Declaration *declaration) {
    if (peek(parser) == TOKEN_ASSIGN || peek(parser) == TOKEN_LEFT_BRACKET) {
        declaration->kind = DECLARATION_TYPEDEF;
        declaration->name = expect_name(parser);
        if (parser->kind == TOKEN_LEFT_BRACKET)
            declaration->attributes = parse_attributes(parser);
        expect(parser, TOKEN_ASSIGN);
        declaration->type = parse_type(parser);
        declare_type_name(declaration);
    } else {
        declaration->kind = accept_keyword(parser, KEYWORD_NAMESPACE) ? DECLARATION_USING_NAMESPACE : DECLARATION_USING;
        declaration->value = (parser->is_slang ? parse_dotted_name : parse_name)(parser);
    }
    expect(parser, TOKEN_SEMICOLON);
}

static void parse_assertion(Parser *parser, Declaration *declaration) {
    declaration->kind = DECLARATION_ASSERTION;
    expect(parser, TOKEN_LEFT_PARENTHESIS);
    declaration->value = parse_assignment(parser);
    if (accept(parser, TOKEN_COMMA))
        declaration->name = parse_string(parser)->name;
    expect(parser, TOKEN_RIGHT_PARENTHESIS);
    expect(parser, TOKEN_SEMICOLON);
}

static void parse_template_header(Parser *parser, Declaration *declaration);

/* `template <typename> class Name`. Its own parameters say nothing that naming an instance does not check. */
static Declaration *parse_template_template_parameter(Parser *parser) {
    Declaration *parameter = new_declaration(parser, DECLARATION_TYPEDEF);
    uint32_t hidden_count = parser->hidden.count;
    descend(parser);
    parse_template_header(parser, parameter);
    parser->depth--;
    end_scope(parser, hidden_count);
    parser->greater_ends_expression = true;
    if (!accept_keyword(parser, KEYWORD_CLASS) && !accept_keyword(parser, KEYWORD_TYPENAME))
        fail_expecting(parser, "'class'");
    return parameter;
}

static Declaration *finish_type_parameter(Parser *parser, Declaration *parameter) {
    if (parser->kind == TOKEN_IDENTIFIER) {
        parameter->name = expect_name(parser);
        hide_role(parser, parameter->name, NAME_IS_TYPE | (parameter->is_template ? NAME_IS_TEMPLATE : 0));
    }
    if (accept(parser, TOKEN_ASSIGN))
        parameter->type = parse_type(parser);
    return parameter;
}

static Declaration *parse_template_parameter(Parser *parser) {
    if (accept_keyword(parser, KEYWORD_TEMPLATE))
        return finish_type_parameter(parser, parse_template_template_parameter(parser));
    bool is_type = (current_keyword(parser) == KEYWORD_TYPENAME || current_keyword(parser) == KEYWORD_CLASS) &&
                   !(is_plain_word(parser->token + 1) &&
                     (parser->token[2].kind == TOKEN_LESS || parser->token[2].kind == TOKEN_SCOPE));
    if (!is_type)
        return parse_parameter(parser);
    advance(parser);
    return finish_type_parameter(parser, new_declaration(parser, DECLARATION_TYPEDEF));
}

static void parse_template_parameters(Parser *parser, DeclarationList *parameters) {
    expect(parser, TOKEN_LESS);
    parser->greater_ends_expression = true;
    if (parser->kind != TOKEN_GREATER) {
        do
            LIST_APPEND(parameters, parse_template_parameter(parser))->order = parser->declaration_count;
        while (accept(parser, TOKEN_COMMA));
    }
    parser->greater_ends_expression = false;
    expect_closing_angle(parser);
}

static void parse_template_header(Parser *parser, Declaration *declaration) {
    if (parser->options->hlsl_version < HLSL_2021)
        fail_at(parser, declaration->location, "templates need HLSL 2021");
    DeclarationList parameters = {0};
    parse_template_parameters(parser, &parameters);
    /* A member template that is defined outside its struct template has the parameters of both. */
    while (accept_keyword(parser, KEYWORD_TEMPLATE))
        parse_template_parameters(parser, &parameters);
    declaration->is_template = true;
    declaration->template_parameters = parameters.first;
    if (!declaration->attributes)
        declaration->attributes = parse_attributes(parser);
}

static void (*const keyword_rules[KEYWORD_COUNT])(Parser *, Declaration *) = {
    [KEYWORD_NAMESPACE] = parse_namespace, [KEYWORD_CBUFFER] = parse_buffer,          [KEYWORD_TBUFFER] = parse_buffer,
    [KEYWORD_USING] = parse_using,         [KEYWORD_STATIC_ASSERT] = parse_assertion,
};

bool starts_declaration(const Parser *parser) {
    switch (current_keyword(parser)) {
    case KEYWORD_STRUCT:
    case KEYWORD_CLASS:
    case KEYWORD_ENUM:
    case KEYWORD_TYPEDEF:
    case KEYWORD_TYPENAME:
    case KEYWORD_DECLTYPE:
    case KEYWORD_USING:
    case KEYWORD_STATIC_ASSERT: return true;
    case KEYWORD_INTERFACE: return parser->is_slang;
    default: break;
    }
    if (parser->is_slang)
        return parser->kind != TOKEN_END && starts_slang_declaration(parser->token);
    if (peek(parser) == TOKEN_LEFT_PARENTHESIS || peek(parser) == TOKEN_ASSIGN || peek(parser) == TOKEN_DOT)
        return false;
    bool is_type;
    const Token *after = parser->kind == TOKEN_END ? NULL : skip_name(parser->token, &is_type);
    return after &&
           (after->kind == TOKEN_IDENTIFIER || starts_modifier(parser->token) || starts_matrix_attributes(after));
}

void parse_declaration(Parser *parser, Syntax *attributes, DeclarationList *list) {
    Declaration shared = {.kind = DECLARATION_VARIABLE, .location = parser->token->location, .attributes = attributes};
    shared.order = ++parser->declaration_count;
    uint32_t hidden_count = parser->hidden.count;
    const Token *start = parser->token;
    if (accept_keyword(parser, KEYWORD_TEMPLATE) && parser->kind != TOKEN_LESS) {
        /* An explicit instantiation only saves a C++ compiler work. Here an instance is made when it is used. */
        while (parser->kind != TOKEN_SEMICOLON && parser->kind != TOKEN_END)
            advance(parser);
        expect(parser, TOKEN_SEMICOLON);
        return;
    }
    if (keyword_of(start) == KEYWORD_TEMPLATE)
        parse_template_header(parser, &shared);
    bool is_read = parser->is_slang && parse_slang_declaration(parser, &shared, list);
    void (*rule)(Parser *, Declaration *) = is_read ? NULL : keyword_rules[current_keyword(parser)];
    if (rule) {
        advance(parser);
        rule(parser, LIST_APPEND(list, arena_copy(&parser->context->arena, &shared, sizeof shared)));
    } else if (!is_read) {
        parse_typed_declaration(parser, &shared, list);
    }
    if (shared.is_template || (list->last && list->last->is_generic))
        end_scope(parser, hidden_count);
}

Declaration *parse_declarations(Parser *parser, TokenKind end) {
    DeclarationList list = {0};
    while (parser->kind != end && parser->kind != TOKEN_END) {
        const Token *start = parser->token;
        bool was_whole = !parser->has_ever_failed;
        DeclarationList added = {0};
        if (!accept(parser, TOKEN_SEMICOLON) && !skip_effect_object(parser))
            parse_declaration(parser, parse_attributes(parser), &added);
        bool has_failed = recover(parser, start);
        /* What stands first in braces makes sense without the rest. */
        if (added.first &&
            (!parser->has_ever_failed ||
             (was_whole && !has_failed && (added.last->kind == DECLARATION_FUNCTION || added.first->is_definition)))) {
            LIST_APPEND(&list, added.first);
            list.last = added.last;
        }
        if (end == TOKEN_END)
            recycle_tokens(parser);
    }
    return list.first;
}
