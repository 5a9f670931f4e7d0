/* The declarations that only Slang has. A property or a subscript becomes the functions that get and set it. */
#include "front/hlsl/syntax/slang/parser.h"
#include "shader/image_format.h"

typedef void Rule(Parser *parser, Declaration *declaration, DeclarationList *list);

static Declaration *add_copy(Parser *parser, const Declaration *declaration, DeclarationList *list) {
    Declaration *copy = arena_copy(&parser->context->arena, declaration, sizeof *declaration);
    copy->next = NULL;
    return LIST_APPEND(list, copy);
}

static void read_name(Parser *parser, Declaration *declaration, DeclarationKind kind) {
    declaration->kind = (uint8_t)kind;
    declaration->location = parser->token->location;
    declaration->name = parse_word(parser);
    parse_generic_parameters(parser, declaration);
}

Name *getter_name(Context *context, const Name *property) {
    return name_from(&context->names, format_string(&context->arena, "get.%s", property->text));
}

Name *setter_name(Context *context, const Name *getter) {
    return name_from(&context->names, format_string(&context->arena, "set.%s", getter->text));
}

bool has_written_attribute(const Declaration *declaration, const char *name) {
    LIST_EACH (const Syntax, attribute, declaration->attributes)
        if (equal_ignoring_case(attribute->name->text, name))
            return true;
    return false;
}

static void add_attributes(Declaration *declaration, Syntax *added) {
    Syntax *last = added;
    while (last && last->next)
        last = last->next;
    if (last) {
        last->next = declaration->attributes;
        declaration->attributes = added;
    }
}

/* `name : type`, where a missing type is inferred. */
static void parse_typed_name(Parser *parser, Declaration *variable, Modifiers modifiers) {
    const Token *start = parser->token;
    variable->location = start->location;
    variable->name = expect_name(parser);
    hide_role(parser, variable->name, 0);
    if (accept(parser, TOKEN_COLON)) {
        modifiers |= parse_modifiers(parser);
        variable->type = parse_type_after(parser, modifiers);
    } else {
        variable->type = modified_type(parser, name_syntax(parser, "auto", start->location), modifiers, start);
    }
    variable->modifiers = modifiers;
    parse_annotations(parser, variable);
    if (accept(parser, TOKEN_ASSIGN))
        variable->value = parse_initializer(parser);
}

Declaration *parse_modern_parameter(Parser *parser, Declaration *parameter, Modifiers modifiers) {
    if (parser->kind != TOKEN_IDENTIFIER || peek(parser) != TOKEN_COLON || role_of(parser->token->name) & NAME_IS_TYPE)
        return NULL;
    parse_typed_name(parser, parameter, modifiers);
    return parameter;
}

static void parse_binding(Parser *parser, Declaration *shared, DeclarationList *list) {
    bool is_immutable = keyword_of(parser->token - 1) == KEYWORD_LET;
    do
        parse_typed_name(parser, add_copy(parser, shared, list),
                         shared->modifiers | (is_immutable ? MODIFIER(CONST) : 0));
    while (accept(parser, TOKEN_COMMA));
    expect(parser, TOKEN_SEMICOLON);
}

Name *postfix_name(Context *context, const Name *prefix) {
    return name_from(&context->names, format_string(&context->arena, "postfix %s", prefix->text));
}

void parse_signature_end(Parser *parser, Declaration *function) {
    if (function->modifiers & MODIFIER(POSTFIX))
        function->name = postfix_name(parser->context, function->name);
    if (accept_keyword(parser, KEYWORD_THROWS))
        function->thrown = parse_type(parser);
    if (accept(parser, TOKEN_ARROW))
        function->type = parse_type(parser);
    parse_constraints(parser, function);
    if (!has_written_attribute(function, "mutating") && !has_written_attribute(function, "__ref"))
        function->modifiers |= MODIFIER(CONST);
}

static void finish_function(Parser *parser, Declaration *function, const char *result, DeclarationList *list) {
    function->type =
        modified_type(parser, name_syntax(parser, result, function->location), function->modifiers, parser->token);
    if (parser->kind != TOKEN_LEFT_PARENTHESIS)
        fail_expecting(parser, "'('");
    parse_function(parser, add_copy(parser, function, list));
    if (!list->last->is_definition)
        expect(parser, TOKEN_SEMICOLON);
}

static void parse_modern_function(Parser *parser, Declaration *function, DeclarationList *list) {
    read_name(parser, function, DECLARATION_FUNCTION);
    finish_function(parser, function, "void", list);
}

static void parse_constructor(Parser *parser, Declaration *function, DeclarationList *list) {
    function->name = parser->token[-1].name;
    parse_generic_parameters(parser, function);
    finish_function(parser, function, "This", list);
}

static Declaration *with_last_parameter(Parser *parser, const Declaration *first, const Declaration *last) {
    DeclarationList parameters = {0};
    LIST_EACH (const Declaration, parameter, first)
        add_copy(parser, parameter, &parameters);
    add_copy(parser, last, &parameters);
    return parameters.first;
}

static void make_setter(Parser *parser, Declaration *setter) {
    Declaration *value = new_declaration(parser, DECLARATION_VARIABLE);
    value->name = name_from(&parser->context->names, "newValue");
    value->type = setter->type;
    value->annotations = &no_annotations;
    if (accept(parser, TOKEN_LEFT_PARENTHESIS) && !accept(parser, TOKEN_RIGHT_PARENTHESIS)) {
        if (peek(parser) == TOKEN_RIGHT_PARENTHESIS)
            value->name = expect_name(parser);
        else
            value = parse_parameter(parser);
        expect(parser, TOKEN_RIGHT_PARENTHESIS);
    }
    setter->members = with_last_parameter(parser, setter->members, value);
    setter->type = name_syntax(parser, "void", setter->location);
    setter->name = setter_name(parser->context, setter->name);
    setter->modifiers &= has_written_attribute(setter, "nonmutating") ? ~UINT64_C(0) : ~MODIFIER(CONST);
}

/* `ref` returns a place. It is a getter, and also a setter whose `return` assigns to that place. Returns whether there
 * is a getter. */
static bool parse_accessor(Parser *parser, const Declaration *getter, DeclarationList *list) {
    Declaration *accessor = add_copy(parser, getter, list);
    add_attributes(accessor, parse_attributes(parser));
    accessor->modifiers |=
        parse_modifiers(parser) | (has_written_attribute(accessor, "mutating") ? 0 : MODIFIER(CONST));
    accessor->location = parser->token->location;
    const char *word = expect_name(parser)->text;
    bool is_reference = strcmp(word, "ref") == 0;
    if (strcmp(word, "set") == 0)
        make_setter(parser, accessor);
    else if (!is_reference && strcmp(word, "get") != 0)
        fail_at(parser, accessor->location, "expected 'get', 'set' or 'ref'");
    else if (accept(parser, TOKEN_LEFT_PARENTHESIS))
        expect(parser, TOKEN_RIGHT_PARENTHESIS);
    accessor->is_definition = parser->kind == TOKEN_LEFT_BRACE;
    if (accessor->is_definition)
        accessor->value = parse_block(parser);
    else
        expect(parser, TOKEN_SEMICOLON);
    if (is_reference) {
        make_setter(parser, add_copy(parser, accessor, list));
        list->last->assigns_what_it_returns = true;
    }
    return strcmp(word, "set") != 0;
}

static void parse_accessors(Parser *parser, Declaration *getter, DeclarationList *list) {
    getter->kind = DECLARATION_FUNCTION;
    getter->is_accessor = true;
    getter->annotations = &no_annotations;
    if (accept(parser, TOKEN_SEMICOLON)) {
        add_copy(parser, getter, list)->modifiers |= MODIFIER(CONST);
        return;
    }
    bool has_getter = false;
    expect(parser, TOKEN_LEFT_BRACE);
    while (parser->kind != TOKEN_RIGHT_BRACE && parser->kind != TOKEN_END)
        if (!accept(parser, TOKEN_SEMICOLON))
            has_getter |= parse_accessor(parser, getter, list);
    expect(parser, TOKEN_RIGHT_BRACE);
    if (has_getter)
        return;
    /* An assignment starts out as a call of the getter, so there must be one. It is an error for that call to remain.
     */
    getter->is_missing_getter = getter->is_definition = true;
    getter->modifiers |= MODIFIER(CONST);
    getter->value = new_syntax(parser, SYNTAX_BLOCK, getter->location);
    add_copy(parser, getter, list);
}

static void parse_property(Parser *parser, Declaration *property, DeclarationList *list) {
    if (peek(parser) != TOKEN_COLON)
        property->type = parse_type(parser);
    read_name(parser, property, DECLARATION_PROPERTY);
    if (property->type)
        property->type = parse_dimensions(parser, property->type);
    else if (advance(parser))
        property->type = parse_type(parser);
    add_copy(parser, property, list);
    property->name = getter_name(parser->context, property->name);
    parse_accessors(parser, property, list);
}

static void parse_subscript(Parser *parser, Declaration *getter, DeclarationList *list) {
    uint32_t hidden_count = parser->hidden.count;
    getter->name = operator_name(parser->context, TOKEN_LEFT_BRACKET);
    parse_generic_parameters(parser, getter);
    getter->members = parse_parameters(parser);
    expect(parser, TOKEN_ARROW);
    getter->type = parse_type(parser);
    parse_constraints(parser, getter);
    parse_accessors(parser, getter, list);
    end_scope(parser, hidden_count);
}

static void parse_alias(Parser *parser, Declaration *alias, DeclarationList *list) {
    read_name(parser, alias, DECLARATION_TYPEDEF);
    parse_constraints(parser, alias);
    expect(parser, TOKEN_ASSIGN);
    alias->type = parse_type(parser);
    expect(parser, TOKEN_SEMICOLON);
    add_copy(parser, alias, list);
}

static void parse_associated_type(Parser *parser, Declaration *type, DeclarationList *list) {
    read_name(parser, type, DECLARATION_ASSOCIATED_TYPE);
    parse_bases(parser, type);
    expect(parser, TOKEN_SEMICOLON);
    add_copy(parser, type, list);
}

static void parse_extension(Parser *parser, Declaration *extension, DeclarationList *list) {
    extension->kind = DECLARATION_EXTENSION;
    parse_generic_parameters(parser, extension);
    extension->path = parse_type(parser);
    parse_bases(parser, extension);
    parse_scoped_members(parser, add_copy(parser, extension, list));
}

/* `a.b` is the file a/b. */
static const char *parse_module_name(Parser *parser) {
    Text path = {.arena = &parser->context->arena};
    text_append(&path, (parser->kind == TOKEN_STRING ? parse_string(parser)->name : expect_name(parser))->text);
    while (accept(parser, TOKEN_DOT))
        text_format(&path, "/%s", expect_name(parser)->text);
    expect(parser, TOKEN_SEMICOLON);
    return text_string(&path);
}

static void parse_module_line(Parser *parser, Declaration *line, DeclarationList *list) {
    Keyword keyword = keyword_of(parser->token - 1);
    line->kind = DECLARATION_IMPORT;
    line->location = parser->token->location;
    const char *name = parse_module_name(parser);
    SourceModule *module = parser->module;
    if (parser->has_failed)
        return;
    if (keyword == KEYWORD_IMPORT) {
        line->imported = module->loader->import(module, name, line->location);
        add_copy(parser, line, list);
        return;
    }
    module->has_access_control = true;
    LIST_EACH (const Declaration, included,
               keyword == KEYWORD_INCLUDE ? module->loader->include(module, name, line->location) : NULL)
        add_copy(parser, included, list);
}

static void parse_block_of_declarations(Parser *parser, Declaration *block, DeclarationList *list) {
    block->kind = DECLARATION_NAMESPACE;
    if (keyword_of(parser->token - 1) == KEYWORD_IGNORED_BLOCK) {
        skip_brackets(parser);
        return;
    }
    parse_members(parser, block);
    LIST_EACH (const Declaration, member, block->members)
        add_copy(parser, member, list);
}

/* With what must come next for the word to be a keyword there; TOKEN_END stands for anything. */
static const struct {
    Rule *parse;
    TokenKind next;
} rules[KEYWORD_COUNT] = {
    [KEYWORD_LET] = {parse_binding, TOKEN_IDENTIFIER},
    [KEYWORD_VAR] = {parse_binding, TOKEN_IDENTIFIER},
    [KEYWORD_FUNC] = {parse_modern_function, TOKEN_IDENTIFIER},
    [KEYWORD_INIT] = {parse_constructor, TOKEN_END},
    [KEYWORD_PROPERTY] = {parse_property, TOKEN_IDENTIFIER},
    [KEYWORD_SUBSCRIPT] = {parse_subscript, TOKEN_END},
    [KEYWORD_TYPEALIAS] = {parse_alias, TOKEN_IDENTIFIER},
    [KEYWORD_ASSOCIATEDTYPE] = {parse_associated_type, TOKEN_IDENTIFIER},
    [KEYWORD_EXTENSION] = {parse_extension, TOKEN_END},
    [KEYWORD_IMPORT] = {parse_module_line, TOKEN_END},
    [KEYWORD_INCLUDE] = {parse_module_line, TOKEN_END},
    [KEYWORD_MODULE] = {parse_module_line, TOKEN_END},
    [KEYWORD_IMPLEMENTING] = {parse_module_line, TOKEN_END},
    [KEYWORD_IGNORED_BLOCK] = {parse_block_of_declarations, TOKEN_LEFT_BRACE},
    [KEYWORD_TRANSPARENT_BLOCK] = {parse_block_of_declarations, TOKEN_LEFT_BRACE},
};

/* GLSL's `layout(binding = 1, set = 2, push_constant)` is read as the attributes that say the same. */
static void parse_layout(Parser *parser, Declaration *shared) {
    Syntax *binding = NULL, *set = NULL;
    advance(parser);
    expect(parser, TOKEN_LEFT_PARENTHESIS);
    do {
        Syntax *attribute = new_syntax(parser, SYNTAX_ATTRIBUTE, parser->token->location);
        const char *word = expect_name(parser)->text;
        if (accept(parser, TOKEN_ASSIGN))
            attribute->arguments = parse_assignment(parser);
        if (image_format_named(word) != FORMAT_UNSTATED) {
            attribute->arguments = new_syntax(parser, SYNTAX_STRING, attribute->location);
            attribute->arguments->name = name_from(&parser->context->names, word);
            word = "image_format";
        }
        attribute->name = name_from(&parser->context->names, format_string(&parser->context->arena, "vk::%s", word));
        binding = strcmp(word, "binding") == 0 ? attribute : binding;
        if (strcmp(word, "set") == 0)
            set = attribute;
        else
            add_attributes(shared, attribute);
    } while (accept(parser, TOKEN_COMMA));
    expect(parser, TOKEN_RIGHT_PARENTHESIS);
    if (set && binding && binding->arguments)
        binding->arguments->next = set->arguments;
    else
        add_attributes(shared, set);
}

/* A target declares what the code turns out to use, so these have nothing to add. */
static void skip_requirement(Parser *parser) {
    static const char *const words[] = {"__cuda_sm_version", "__glsl_extension", "__glsl_version", "__spirv_version"};
    if (parser->kind != TOKEN_IDENTIFIER || peek(parser) != TOKEN_LEFT_PARENTHESIS)
        return;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcmp(parser->token->name->text, words[i]) == 0) {
            advance(parser);
            skip_brackets(parser);
            return;
        }
    }
}

/* Modifiers, attributes and `__generic<...>` come in any order. */
static void parse_prefixes(Parser *parser, Declaration *shared) {
    for (const Token *start = NULL; start != parser->token;) {
        start = parser->token;
        shared->modifiers |= parse_modifiers(parser);
        if (parser->kind == TOKEN_IDENTIFIER && parser->token->name->keyword < KEYWORD_FIRST_CONTEXTUAL &&
            parser->token->name->keyword && peek(parser) == TOKEN_LEFT_BRACKET)
            shared->modifiers |= UINT64_C(1) << advance(parser)->name->keyword;
        add_attributes(shared, parse_attributes(parser));
        if (parser->kind == TOKEN_IDENTIFIER && peek(parser) == TOKEN_LEFT_PARENTHESIS &&
            strcmp(parser->token->name->text, "layout") == 0)
            parse_layout(parser, shared);
        if (current_keyword(parser) == KEYWORD_IMPLICIT_CONVERSION || current_keyword(parser) == KEYWORD_INTRINSIC_OP)
            add_attributes(shared, parse_attribute(parser));
        skip_requirement(parser);
        if (accept_keyword(parser, KEYWORD_GENERIC))
            parse_generic_parameters(parser, shared);
    }
    if (shared->modifiers & MODIFIER(CONSTEXPR))
        shared->modifiers |= MODIFIER(CONST);
    parser->module->has_access_control |= (shared->modifiers & ACCESS_MODIFIERS) != 0;
}

bool parse_slang_declaration(Parser *parser, Declaration *shared, DeclarationList *list) {
    parse_prefixes(parser, shared);
    Keyword keyword = current_keyword(parser);
    parser->module->has_generics |= keyword == KEYWORD_INTERFACE;
    if (!rules[keyword].parse || (rules[keyword].next && rules[keyword].next != peek(parser)))
        return false;
    shared->location = advance(parser)->location;
    rules[keyword].parse(parser, shared, list);
    return true;
}

bool declarator_follows(const Parser *parser) {
    TokenKind next = peek(parser);
    return parser->kind == TOKEN_IDENTIFIER && !(parser->token->flags & TOKEN_STARTS_LINE && next != TOKEN_SEMICOLON) &&
           (next == TOKEN_SEMICOLON || next == TOKEN_COMMA || next == TOKEN_ASSIGN || next == TOKEN_COLON ||
            (next == TOKEN_LEFT_BRACKET && !(role_of(parser->token->name) & NAME_IS_TYPE)));
}
