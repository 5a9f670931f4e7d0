/* Numbers, characters and strings. */
#include "front/hlsl/syntax/parser.h"

#include "num/float_text.h"

#include <math.h>

/* Where the swizzle of `1.xxx` or `0.5f.rr` starts, or the end of the text. */
static const char *find_swizzle(const char *text) {
    while (*text && !(text[0] == '.' && (text[1] == 'x' || text[1] == 'r')))
        text++;
    return text;
}

static bool is_hexadecimal_float(const char *text) {
    return after_prefix_ignoring_case(text, "0x") && strpbrk(text, "pP");
}

static bool is_float_text(const char *text, const char *end) {
    while (is_digit(*text))
        text++;
    return text < end && (*text == '.' || to_lower(*text) == 'e');
}

static const struct {
    const char *text;
    Component component;
    HlslVersion since; /* Or 0 if only Slang has it. */
} float_suffixes[] = {
    {"hf", COMPONENT_HALF, 0},
    {"fh", COMPONENT_HALF, 0},
    {"lf", COMPONENT_DOUBLE, 0},
    {"fl", COMPONENT_DOUBLE, 0},
    {"f16", COMPONENT_HALF, HLSL_202X},
    {"f32", COMPONENT_FLOAT, HLSL_202X},
    {"f64", COMPONENT_DOUBLE, HLSL_202X},
    {"h", COMPONENT_HALF, HLSL_2016},
    {"f", COMPONENT_FLOAT, HLSL_2016},
    {"l", COMPONENT_DOUBLE, HLSL_2016},
};

static void check_suffix(const Parser *parser, size_t row, Location location) {
    const char *suffix = float_suffixes[row].text;
    if (!suffix[1] || parser->options->language != LANGUAGE_HLSL)
        return;
    if (float_suffixes[row].component == COMPONENT_HALF && !parser->options->has_16_bit_types)
        report_warning(parser->context, WARNING_STRICT_HLSL, location, "the suffix '%s' needs -enable-16bit-types",
                       suffix);
    else if (parser->options->hlsl_version < float_suffixes[row].since)
        report_warning(parser->context, WARNING_HLSL_202X_EXTENSIONS, location, "the suffix '%s' is from HLSL 202x",
                       suffix);
}

static const char *read_float(const Parser *parser, const char *text, Syntax *literal) {
    bool is_hexadecimal = is_hexadecimal_float(text);
    const char *digits = text += is_hexadecimal ? 2 : 0;
    double value = (is_hexadecimal ? float_read_hexadecimal : float_read)(&text);
    const char *after_infinity = after_prefix(text, "#INF");
    if (after_infinity) {
        value = INFINITY;
        text = after_infinity;
    }
    Component component = parser->options->hlsl_version >= HLSL_202X ? COMPONENT_FLOAT : COMPONENT_LITERAL_FLOAT;
    for (size_t i = 0; *text && i < COUNT_OF(float_suffixes); i++) {
        const char *suffix = float_suffixes[i].text;
        const char *rest = to_lower(*text) == *suffix ? after_prefix_ignoring_case(text, suffix) : NULL;
        if (rest && (float_suffixes[i].since || parser->is_slang)) {
            check_suffix(parser, i, literal->location);
            component = float_suffixes[i].component;
            text = rest;
            break;
        }
    }
    if (component == COMPONENT_HALF && parser->options->has_16_bit_types)
        component = COMPONENT_FLOAT16;
    literal->component = (uint8_t)component;
    literal->number = float_narrow(component_info[component].scalar, value, digits, is_hexadecimal);
    return text;
}

/* C's rule: the first type that holds the value, where only a decimal must stay signed. */
static Component integer_component(uint64_t value, bool is_decimal, bool is_unsigned, bool is_wide) {
    if (!is_wide && !is_unsigned && value <= INT32_MAX)
        return COMPONENT_INT;
    if (!is_wide && (is_unsigned || !is_decimal) && value <= UINT32_MAX)
        return COMPONENT_UINT;
    return is_unsigned || value > INT64_MAX ? COMPONENT_UINT64 : COMPONENT_INT64;
}

static const char *read_integer(Parser *parser, const char *text, Syntax *literal) {
    unsigned radix = text[0] != '0' ? 10 : to_lower(text[1]) == 'x' ? 16 : to_lower(text[1]) == 'b' ? 2 : 8;
    if ((radix == 16 || radix == 2) && hex_digit_value(text[2]) < radix)
        text += 2;
    uint64_t value = 0;
    for (unsigned digit; (digit = hex_digit_value(*text)) < radix; text++) {
        if (value > UINT32_MAX && value > (UINT64_MAX - digit) / radix)
            fail_at(parser, literal->location, "this integer is too large for any type");
        value = value * radix + digit;
        text += parser->is_slang && text[1] == '_';
    }
    unsigned unsigned_count = 0, long_count = 0;
    for (;; text++) {
        if (to_lower(*text) == 'u' && !unsigned_count)
            unsigned_count++;
        else if (to_lower(*text) == 'l' && long_count < 2)
            long_count++;
        else if (to_lower(*text) == 'z' && parser->is_slang && !long_count)
            long_count = 2;
        else
            break;
    }
    bool is_conforming = parser->options->hlsl_version >= HLSL_202X;
    bool is_untyped = !is_conforming && !unsigned_count && !long_count;
    bool is_wide = long_count > (is_conforming && !parser->is_slang ? 0 : 1);
    literal->component =
        (uint8_t)(is_untyped ? COMPONENT_LITERAL_INT : integer_component(value, radix == 10, unsigned_count, is_wide));
    literal->number = value;
    return text;
}

static NEVER_INLINE Syntax *read_number(Parser *parser, const Token *token) {
    const char *text = token->name->text, *swizzle = find_swizzle(text);
    Syntax *result = new_syntax(parser, SYNTAX_LITERAL, token->location);
    const char *end = is_float_text(text, swizzle) || is_hexadecimal_float(text) ? read_float(parser, text, result)
                                                                                 : read_integer(parser, text, result);
    if (end != swizzle)
        fail_at(parser, token->location, format_string(&parser->context->arena, "'%s' is not a valid number", text));
    else if (!*swizzle && !parser->has_failed)
        token->name->literal = result;
    uint32_t depth = parser->depth;
    for (size_t length; *swizzle; swizzle += length + 1) {
        descend(parser);
        length = strcspn(swizzle + 1, ".");
        Syntax *member = new_syntax(parser, SYNTAX_MEMBER, token->location);
        member->base = result;
        member->name = name_intern(&parser->context->names, swizzle + 1, length);
        result = member;
    }
    parser->depth = depth;
    return result;
}

Syntax *parse_number(Parser *parser) {
    const Token *token = advance(parser);
    /* HLSL that Slang imports has other rules for the same spelling. */
    const Syntax *earlier = parser->module->loader ? NULL : token->name->literal;
    if (!earlier)
        return read_number(parser, token);
    Syntax *literal = new_syntax(parser, SYNTAX_LITERAL, token->location);
    literal->component = earlier->component;
    literal->number = earlier->number;
    return literal;
}

Syntax *parse_character(Parser *parser) {
    const Token *token = advance(parser);
    Syntax *literal = new_syntax(parser, SYNTAX_LITERAL, token->location);
    const char *text = token_unquote(&parser->context->arena, token);
    if (strlen(text) > 1)
        fail_at(parser, token->location, "a character literal holds one character");
    literal->component = COMPONENT_INT;
    literal->number = (unsigned char)text[0];
    return literal;
}

Syntax *parse_string(Parser *parser) {
    Syntax *string = new_syntax(parser, SYNTAX_STRING, parser->token->location);
    Text text = {.arena = &parser->context->arena};
    while (parser->kind == TOKEN_STRING)
        append_within_limit(parser->context, &text, token_unquote(text.arena, advance(parser)), string->location);
    string->name = name_intern(&parser->context->names, text_string(&text), text.length);
    return string;
}
