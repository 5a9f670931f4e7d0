/* What decorates a declaration: attributes, semantics, registers, and the leftovers of the effects framework. */
#include "front/hlsl/syntax/parser.h"

static Name *expect_any_word(Parser *parser) {
    return parser->kind == TOKEN_IDENTIFIER ? advance(parser)->name : expect_name(parser);
}

Syntax *parse_attribute(Parser *parser) {
    Syntax *attribute = new_syntax(parser, SYNTAX_ATTRIBUTE, parser->token->location);
    attribute->name = expect_any_word(parser);
    const char *vulkan_name = parser->is_slang ? after_prefix(attribute->name->text, "vk_") : NULL;
    if (vulkan_name)
        attribute->name =
            name_from(&parser->context->names, format_string(&parser->context->arena, "vk::%s", vulkan_name));
    while (accept(parser, TOKEN_SCOPE)) {
        /* In Slang, a::b is another way to write a_b. */
        const char *joint = parser->is_slang && strcmp(attribute->name->text, "vk") != 0 ? "_" : "::";
        const char *text = format_string(&parser->context->arena, "%s%s%s", attribute->name->text, joint,
                                         expect_any_word(parser)->text);
        attribute->name = name_from(&parser->context->names, text);
    }
    if (accept(parser, TOKEN_LEFT_PARENTHESIS))
        attribute->arguments = parse_arguments(parser);
    return attribute;
}

Syntax *parse_attribute_lists(Parser *parser) {
    SyntaxList attributes = {0};
    while (accept(parser, TOKEN_LEFT_BRACKET)) {
        bool is_double = accept(parser, TOKEN_LEFT_BRACKET);
        do
            LIST_APPEND(&attributes, parse_attribute(parser));
        while (accept(parser, TOKEN_COMMA) || (parser->is_slang && parser->kind == TOKEN_IDENTIFIER));
        expect(parser, TOKEN_RIGHT_BRACKET);
        if (is_double)
            expect(parser, TOKEN_RIGHT_BRACKET);
    }
    return attributes.first;
}

/* Reads a word such as `t3` or `space1` from just after its prefix. */
static bool read_index(const char *digits, int32_t *index) {
    uint32_t value;
    if (!digits || !read_decimal(&digits, &value) || *digits || value > INT32_MAX)
        return false;
    *index = (int32_t)value;
    return true;
}

static void parse_register_offset(Parser *parser, Annotations *annotations) {
    const Syntax *offset = parser->kind == TOKEN_NUMBER ? parse_number(parser) : NULL;
    if (offset && offset->kind == SYNTAX_LITERAL && offset->number <= (Number)(INT32_MAX - annotations->register_index))
        annotations->register_index += (int32_t)offset->number;
    else
        fail_at(parser, annotations->register_location, "a register's offset is a small whole number");
    expect(parser, TOKEN_RIGHT_BRACKET);
}

static void merge_register(Parser *parser, Annotations *annotations, Annotations stated) {
    size_t class = register_class_index(stated.register_class);
    if (class < COUNT_OF(stated.class_indices)) {
        int32_t *index = &annotations->class_indices[class];
        if (*index != IR_UNSTATED && *index != stated.register_index && !stated.register_has_profile)
            report_error(parser->context, stated.register_location, "this register conflicts with the one before it");
        *index = stated.register_index;
    }
    annotations->register_space = stated.register_space;
    annotations->register_has_profile = stated.register_has_profile;
    if (!annotations->register_class || annotations->register_class == stated.register_class) {
        annotations->register_class = stated.register_class;
        annotations->register_index = stated.register_index;
        annotations->register_location = stated.register_location;
    }
}

/* `register(profile, t3[1], space2)`, where any part may be left out. One for another stage's profile is passed over.
 */
static void parse_register(Parser *parser, Annotations *annotations) {
    Annotations stated = *annotations;
    bool applies = true;
    stated.register_has_profile = false;
    stated.register_location = advance(parser)->location;
    expect(parser, TOKEN_LEFT_PARENTHESIS);
    do {
        Location location = parser->token->location;
        const char *word = expect_name(parser)->text;
        if (read_index(after_prefix_ignoring_case(word, "space"), &stated.register_space))
            continue;
        /* A class without a number means its first register. */
        if (*word && read_index(word[1] ? word + 1 : "0", &stated.register_index)) {
            stated.register_class = to_lower(*word);
            if (accept(parser, TOKEN_LEFT_BRACKET))
                parse_register_offset(parser, &stated);
        } else if (*word && word[1] == 's' && parser->kind == TOKEN_COMMA) {
            stated.register_has_profile = true;
            applies = *word == *stage_profile_prefix(parser->options->stage);
        } else {
            fail_at(parser, location, "expected a register such as 't0', or a space such as 'space1'");
        }
    } while (accept(parser, TOKEN_COMMA));
    expect(parser, TOKEN_RIGHT_PARENTHESIS);
    if (applies && (stated.register_has_profile || !annotations->register_has_profile))
        merge_register(parser, annotations, stated);
}

static void parse_packoffset(Parser *parser, Annotations *annotations) {
    Location location = advance(parser)->location;
    expect(parser, TOKEN_LEFT_PARENTHESIS);
    int32_t row = 0;
    bool is_valid =
        read_index(after_prefix_ignoring_case(expect_name(parser)->text, "c"), &row) && row < INT32_MAX / 32;
    const char *component = accept(parser, TOKEN_DOT) ? expect_name(parser)->text : "x";
    static const char letters[] = "xyzwrgba";
    const char *letter = strlen(component) == 1 ? strchr(letters, *component) : NULL;
    if (is_valid && letter)
        annotations->packed_offset = row * 16 + (int32_t)(letter - letters) % 4 * 4;
    else
        fail_at(parser, location, "packoffset takes a register and perhaps a component, such as 'c2.y'");
    expect(parser, TOKEN_RIGHT_PARENTHESIS);
}

/* `read(caller, miss)` or `write(...)`: the stages that use a payload's field. */
static void parse_payload_qualifier(Parser *parser, Annotations *annotations) {
    static const char *const stages[] = {"caller", "closesthit", "miss", "anyhit"};
    const char *word = advance(parser)->name->text;
    unsigned access = strcmp(word, "read") == 0 ? 1 : strcmp(word, "write") == 0 ? 2 : 0;
    if (!access)
        fail_expecting(parser, "';'");
    expect(parser, TOKEN_LEFT_PARENTHESIS);
    while (parser->kind == TOKEN_IDENTIFIER) {
        size_t stage = 0;
        while (stage < COUNT_OF(stages) && strcmp(stages[stage], parser->token->name->text) != 0)
            stage++;
        if (stage == COUNT_OF(stages))
            fail_expecting(parser, "caller, closesthit, miss or anyhit");
        else
            annotations->payload_access |= (uint16_t)(access << 4 * stage);
        advance(parser);
        accept(parser, TOKEN_COMMA);
    }
    expect(parser, TOKEN_RIGHT_PARENTHESIS);
}

static void warn_of_effect(Parser *parser, const char *what) {
    report_warning(parser->context, WARNING_EFFECTS_SYNTAX, parser->token->location, "effect %s is ignored", what);
}

const Annotations no_annotations = {.register_index = IR_UNSTATED,
                                    .register_space = IR_UNSTATED,
                                    .class_indices = {IR_UNSTATED, IR_UNSTATED, IR_UNSTATED, IR_UNSTATED},
                                    .packed_offset = IR_UNSTATED};

/* `< bool a = 1 > 0; >`: a `>` ends it unless a number follows. */
static void skip_effect_annotation(Parser *parser) {
    while (parser->kind != TOKEN_END && (parser->kind != TOKEN_GREATER || peek(parser) == TOKEN_NUMBER)) {
        advance(parser);
        if (parser->kind == TOKEN_LESS && peek(parser) != TOKEN_NUMBER)
            skip_brackets(parser);
    }
    expect(parser, TOKEN_GREATER);
}

void parse_written_annotations(Parser *parser, Declaration *declaration) {
    Annotations annotations = no_annotations;
    while (accept(parser, TOKEN_COLON)) {
        if (current_keyword(parser) == KEYWORD_REGISTER) {
            parse_register(parser, &annotations);
        } else if (current_keyword(parser) == KEYWORD_PACKOFFSET) {
            parse_packoffset(parser, &annotations);
        } else if (parser->kind != TOKEN_IDENTIFIER) {
            declaration->bit_width = parse_conditional(parser);
        } else if (peek(parser) == TOKEN_LEFT_PARENTHESIS) {
            parse_payload_qualifier(parser, &annotations);
        } else {
            annotations.semantic = advance(parser)->name;
        }
    }
    if (parser->kind == TOKEN_LESS) {
        warn_of_effect(parser, "annotation");
        skip_effect_annotation(parser);
    }
    declaration->annotations = arena_copy(&parser->context->arena, &annotations, sizeof annotations);
}

bool skip_named_effect_object(Parser *parser) {
    static const char *const techniques[] = {"technique", "technique10", "technique11"};
    static const char *const types[] = {"BlendState",       "DepthStencilState", "RasterizerState", "RenderTargetView",
                                        "DepthStencilView", "VertexShader",      "PixelShader",     "GeometryShader",
                                        "HullShader",       "DomainShader",      "ComputeShader",   "Texture",
                                        "texture",          "pixelshader",       "vertexshader",    "pixelfragment",
                                        "vertexfragment",   "stateblock",        "stateblock_state"};
    bool is_technique = false, is_object = false;
    for (size_t i = 0; i < COUNT_OF(techniques); i++)
        is_technique |= equal_ignoring_case(parser->token->name->text, techniques[i]);
    for (size_t i = 0; i < COUNT_OF(types); i++)
        is_object |= strcmp(parser->token->name->text, types[i]) == 0;
    if (!is_technique && !is_object)
        return false;
    warn_of_effect(parser, is_technique ? "technique" : "object");
    while (parser->kind != TOKEN_LEFT_BRACE && parser->kind != TOKEN_END &&
           (is_technique || parser->kind != TOKEN_SEMICOLON)) {
        if (parser->kind == TOKEN_LESS)
            skip_effect_annotation(parser);
        else
            advance(parser);
    }
    if (parser->kind != TOKEN_SEMICOLON)
        skip_brackets(parser);
    return true;
}

bool skip_effect_state(Parser *parser) {
    if (parser->kind == TOKEN_ASSIGN && keyword_of(parser->token + 1) == KEYWORD_SAMPLER_STATE) {
        advance(parser);
        advance(parser);
    }
    if (parser->kind != TOKEN_LEFT_BRACE)
        return false;
    warn_of_effect(parser, "state block");
    skip_brackets(parser);
    return true;
}
