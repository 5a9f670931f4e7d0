/* Attributes and directives, whose words are not identifiers and resolve to no declaration. */
#include "front/wgsl/syntax/parser.h"

static const struct {
    const char *name;
    uint8_t least, most;
    bool takes_words;
} attributes[] = {
#define X(identifier, name, least, most, takes_words) {name, least, most, takes_words},
    ATTRIBUTES(X)
#undef X
};

/* In the order of Extension. */
static const char *const extensions[] = {"f16",
                                         "clip_distances",
                                         "dual_source_blending",
                                         "subgroups",
                                         "primitive_index",
                                         "subgroup_size_control",
                                         "chromium_experimental_subgroup_matrix",
                                         NULL};

static const char *const language_extensions[] = {"readonly_and_readwrite_storage_textures",
                                                  "packed_4x8_integer_dot_product",
                                                  "unrestricted_pointer_parameters",
                                                  "pointer_composite_access",
                                                  "uniform_buffer_standard_layout",
                                                  "subgroup_id",
                                                  "subgroup_uniformity",
                                                  "texture_and_sampler_let",
                                                  "texture_formats_tier1",
                                                  "linear_indexing",
                                                  "immediate_address_space",
                                                  "swizzle_assignment",
                                                  "fragment_depth",
                                                  NULL};

const char *wgsl_attribute_name(AttributeKind kind) {
    return attributes[kind].name;
}

const char *wgsl_extension_name(Extension extension) {
    size_t index = 0;
    while (extension != 1u << index)
        index++;
    return extensions[index];
}

static Name *parse_word(Parser *parser, bool may_be_qualified) {
    Name *word = wgsl_expect_name(parser).name;
    if (!may_be_qualified || !accept(parser, TOKEN_PERIOD))
        return word;
    const char *second = wgsl_expect_name(parser).name->text;
    return name_from(&parser->context->names, format_string(parser->arena, "%s.%s", word->text, second));
}

/* Returns how many there are. */
static uint32_t parse_arguments(Parser *parser, Attribute *attribute) {
    wgsl_expect(parser, TOKEN_OPEN);
    if (!attributes[attribute->kind].takes_words) {
        attribute->arguments = wgsl_parse_list(parser, TOKEN_CLOSE);
        return attribute->arguments->count;
    }
    uint32_t count = 0;
    do {
        Name *word = parse_word(parser, attribute->kind == ATTRIBUTE_DIAGNOSTIC && count == 1);
        if (count < COUNT_OF(attribute->words))
            attribute->words[count] = word;
        count++;
    } while (wgsl_list_goes_on(parser, TOKEN_CLOSE));
    return count;
}

/* From its name on. */
static Attribute *parse_attribute(Parser *parser) {
    Token name = is_at(parser, TOKEN_DIAGNOSTIC) ? advance(parser) : wgsl_expect_name(parser);
    Attribute *attribute = NEW(parser->arena, Attribute);
    attribute->location = name.location;
    while (strcmp(attributes[attribute->kind].name, name.name->text) != 0)
        if (++attribute->kind == ATTRIBUTE_COUNT)
            report_fatal(parser->context, name.location, "unknown attribute '@%s'", name.name->text);
    uint32_t least = attributes[attribute->kind].least, most = attributes[attribute->kind].most;
    uint32_t count = most ? parse_arguments(parser, attribute) : 0;
    if (count < least || count > most)
        report_fatal(parser->context, name.location, "'%s' has too %s arguments", name.name->text,
                     count < least ? "few" : "many");
    return attribute;
}

Attribute *wgsl_parse_attributes(Parser *parser) {
    Attribute *first = NULL;
    for (Attribute **link = &first; accept(parser, TOKEN_AT); link = &(*link)->next)
        *link = parse_attribute(parser);
    return first;
}

/* Returns a bit for each that is named. */
static uint32_t parse_extensions(Parser *parser, const char *const *known) {
    uint32_t named = 0;
    do {
        Token name = wgsl_expect_name(parser);
        size_t index = 0;
        while (strcmp(known[index], name.name->text) != 0)
            if (!known[++index])
                report_fatal(parser->context, name.location, "the extension '%s' is not supported", name.name->text);
        named |= 1u << index;
    } while (wgsl_list_goes_on(parser, TOKEN_SEMICOLON));
    return named;
}

void wgsl_parse_directives(Parser *parser) {
    Module *module = &parser->module;
    for (Attribute **link = &module->filters;;) {
        if (accept(parser, TOKEN_ENABLE)) {
            module->extensions |= parse_extensions(parser, extensions);
        } else if (accept(parser, TOKEN_REQUIRES)) {
            parse_extensions(parser, language_extensions);
        } else if (is_at(parser, TOKEN_DIAGNOSTIC)) {
            *link = parse_attribute(parser);
            link = &(*link)->next;
            wgsl_expect(parser, TOKEN_SEMICOLON);
        } else {
            break;
        }
    }
    if (module->extensions & (EXTENSION_SUBGROUP_SIZE_CONTROL | EXTENSION_SUBGROUP_MATRIX))
        module->extensions |= EXTENSION_SUBGROUPS;
}
