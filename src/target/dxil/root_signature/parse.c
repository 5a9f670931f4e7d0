/* The language of root signatures: a list of items such as `SRV(t0, space = 1)`. Words are in any letter case. */
#include "num/float_text.h"
#include "target/dxil/root_signature/root_signature.h"

#include <float.h>

typedef struct Word {
    const char *text;
    uint32_t value;
} Word;

/* clang-format off */
static const Word signature_flags[] = {
    {"ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT", 0x1}, {"DENY_VERTEX_SHADER_ROOT_ACCESS", 0x2},
    {"DENY_HULL_SHADER_ROOT_ACCESS", 0x4}, {"DENY_DOMAIN_SHADER_ROOT_ACCESS", 0x8},
    {"DENY_GEOMETRY_SHADER_ROOT_ACCESS", 0x10}, {"DENY_PIXEL_SHADER_ROOT_ACCESS", 0x20}, {"ALLOW_STREAM_OUTPUT", 0x40},
    {"LOCAL_ROOT_SIGNATURE", LOCAL_SIGNATURE}, {"DENY_AMPLIFICATION_SHADER_ROOT_ACCESS", 0x100},
    {"DENY_MESH_SHADER_ROOT_ACCESS", 0x200}, {"CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED", 0x400},
    {"SAMPLER_HEAP_DIRECTLY_INDEXED", 0x800}, {0}};
static const Word descriptor_flags[] = {
    {"DESCRIPTORS_VOLATILE", DESCRIPTORS_VOLATILE}, {"DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS", 0x10000},
    {"DATA_VOLATILE", DATA_VOLATILE}, {"DATA_STATIC_WHILE_SET_AT_EXECUTE", DATA_STATIC_WHILE_SET},
    {"DATA_STATIC", DATA_STATIC}, {0}};
static const Word visibilities[] = {
    {"ALL", 0}, {"VERTEX", 1}, {"HULL", 2}, {"DOMAIN", 3}, {"GEOMETRY", 4}, {"PIXEL", 5}, {"AMPLIFICATION", 6},
    {"MESH", 7}, {0}};
#define FILTERS(prefix, base) \
    {prefix "MIN_MAG_MIP_POINT", base}, {prefix "MIN_MAG_POINT_MIP_LINEAR", (base) + 0x1}, \
    {prefix "MIN_POINT_MAG_LINEAR_MIP_POINT", (base) + 0x4}, {prefix "MIN_POINT_MAG_MIP_LINEAR", (base) + 0x5}, \
    {prefix "MIN_LINEAR_MAG_MIP_POINT", (base) + 0x10}, {prefix "MIN_LINEAR_MAG_POINT_MIP_LINEAR", (base) + 0x11}, \
    {prefix "MIN_MAG_LINEAR_MIP_POINT", (base) + 0x14}, {prefix "MIN_MAG_MIP_LINEAR", (base) + 0x15}, \
    {prefix "ANISOTROPIC", (base) + 0x55}
static const Word filters[] = {
    FILTERS("", 0), FILTERS("COMPARISON_", 0x80), FILTERS("MINIMUM_", 0x100), FILTERS("MAXIMUM_", 0x180), {0}};
static const Word addresses[] = {{"WRAP", 1}, {"MIRROR", 2}, {"CLAMP", 3}, {"BORDER", 4}, {"MIRROR_ONCE", 5}, {0}};
static const Word comparisons[] = {
    {"NONE", 0}, {"NEVER", 1}, {"LESS", 2}, {"EQUAL", 3}, {"LESS_EQUAL", 4}, {"GREATER", 5}, {"NOT_EQUAL", 6},
    {"GREATER_EQUAL", 7}, {"ALWAYS", 8}, {0}};
static const Word borders[] = {
    {"TRANSPARENT_BLACK", 0}, {"OPAQUE_BLACK", 1}, {"OPAQUE_WHITE", 2}, {"OPAQUE_BLACK_UINT", 3},
    {"OPAQUE_WHITE_UINT", 4}, {0}};
static const Word unbounded[] = {{"unbounded", ROOT_UNBOUNDED}, {0}};
static const Word appended[] = {{"DESCRIPTOR_RANGE_OFFSET_APPEND", ROOT_APPENDED}, {0}};
/* clang-format on */

typedef enum Form { FORM_WORD, FORM_FLAGS, FORM_NUMBER, FORM_FLOAT } Form;

#define IN(kind) (1u << ROOT_##kind)
enum {
    IN_SAMPLER = IN(STATIC_SAMPLER),
    IN_DESCRIPTORS = IN(CBV) | IN(SRV) | IN(UAV),
    LARGEST_FLOAT = 0x7F7FFFFF,
};

static const struct {
    const char *name;
    unsigned kinds; /* That have it. */
    uint32_t initial;
    Form form;
    const char *prefix; /* Of its words. */
    const Word *words;
} fields[ROOT_FIELD_COUNT] = {
    [FIELD_FILTER] = {"filter", IN_SAMPLER, 0x55, FORM_WORD, "FILTER_", filters},
    [FIELD_ADDRESS_U] = {"addressU", IN_SAMPLER, 1, FORM_WORD, "TEXTURE_ADDRESS_", addresses},
    [FIELD_ADDRESS_V] = {"addressV", IN_SAMPLER, 1, FORM_WORD, "TEXTURE_ADDRESS_", addresses},
    [FIELD_ADDRESS_W] = {"addressW", IN_SAMPLER, 1, FORM_WORD, "TEXTURE_ADDRESS_", addresses},
    [FIELD_LEVEL_BIAS] = {"mipLODBias", IN_SAMPLER, 0, FORM_FLOAT, "", NULL},
    [FIELD_ANISOTROPY] = {"maxAnisotropy", IN_SAMPLER, 16, FORM_NUMBER, "", NULL},
    [FIELD_COMPARISON] = {"comparisonFunc", IN_SAMPLER, 4, FORM_WORD, "COMPARISON_", comparisons},
    [FIELD_BORDER] = {"borderColor", IN_SAMPLER, 2, FORM_WORD, "STATIC_BORDER_COLOR_", borders},
    [FIELD_LEAST_LEVEL] = {"minLOD", IN_SAMPLER, 0, FORM_FLOAT, "", NULL},
    [FIELD_GREATEST_LEVEL] = {"maxLOD", IN_SAMPLER, LARGEST_FLOAT, FORM_FLOAT, "", NULL},
    [FIELD_REGISTER] = {"the register", ~IN(TABLE), 0, FORM_NUMBER, "", NULL},
    [FIELD_SPACE] = {"space", ~IN(TABLE), 0, FORM_NUMBER, "", NULL},
    [FIELD_VISIBILITY] = {"visibility", ~IN(RANGE), 0, FORM_WORD, "SHADER_VISIBILITY_", visibilities},
    [FIELD_FLAGS] = {"flags", IN_DESCRIPTORS | IN(RANGE), 0, FORM_FLAGS, "", descriptor_flags},
    [FIELD_CONSTANTS] = {"num32BitConstants", IN(CONSTANTS), 0, FORM_NUMBER, "", NULL},
    [FIELD_DESCRIPTORS] = {"numDescriptors", IN(RANGE), 1, FORM_NUMBER, "", unbounded},
    [FIELD_OFFSET] = {"offset", IN(RANGE), ROOT_APPENDED, FORM_NUMBER, "", appended},
};

static const struct {
    const char *name;
    RootKind kind;
    DxilResourceClass class;
} items[] = {
    {"DescriptorTable", ROOT_TABLE, DXIL_CLASS_COUNT},
    {"RootConstants", ROOT_CONSTANTS, DXIL_CBV},
    {"CBV", ROOT_CBV, DXIL_CBV},
    {"SRV", ROOT_SRV, DXIL_SRV},
    {"UAV", ROOT_UAV, DXIL_UAV},
    {"StaticSampler", ROOT_STATIC_SAMPLER, DXIL_SAMPLER},
    {"CBV", ROOT_RANGE, DXIL_CBV},
    {"SRV", ROOT_RANGE, DXIL_SRV},
    {"UAV", ROOT_RANGE, DXIL_UAV},
    {"Sampler", ROOT_RANGE, DXIL_SAMPLER},
};

typedef struct Parser {
    Context *context;
    RootSignature *signature;
    const char *start, *end; /* Of the current token. */
    const char *token;
} Parser;

static bool is_in_word(char character) {
    return is_digit(character) || (to_lower(character) >= 'a' && to_lower(character) <= 'z') || character == '_' ||
           character == '.' || character == '+' || character == '-';
}

static void advance(Parser *parser) {
    const char *cursor = parser->end;
    while (*cursor == ' ' || *cursor == '\t' || *cursor == '\r' || *cursor == '\n')
        cursor++;
    parser->start = cursor;
    while (is_in_word(*cursor) || *cursor & 0x80)
        cursor++;
    parser->end = cursor + (cursor == parser->start && *cursor);
    parser->token = arena_copy_string(&parser->context->arena, parser->start, (size_t)(parser->end - parser->start));
}

static bool accept(Parser *parser, const char *text) {
    bool is_there = equal_ignoring_case(parser->token, text);
    if (is_there)
        advance(parser);
    return is_there;
}

static bool fail_expecting(const Parser *parser, const char *what) {
    if (*parser->token)
        report_error(parser->context, parser->signature->location, "expected %s in the root signature, not '%s'", what,
                     parser->token);
    else
        report_error(parser->context, parser->signature->location, "expected %s at the end of the root signature",
                     what);
    return false;
}

static bool expect(Parser *parser, const char *text) {
    return accept(parser, text) || fail_expecting(parser, format_string(&parser->context->arena, "'%s'", text));
}

static bool accept_word(Parser *parser, const char *prefix, const Word *words, uint32_t *value) {
    const char *rest = after_prefix_ignoring_case(parser->token, prefix);
    for (const Word *word = words; rest && word && word->text; word++)
        if (equal_ignoring_case(rest, word->text)) {
            *value = word->value;
            advance(parser);
            return true;
        }
    return false;
}

static bool accept_digits(Parser *parser, const char *digits, uint32_t *value) {
    bool is_number = read_decimal(&digits, value) && !*digits;
    if (is_number)
        advance(parser);
    return is_number;
}

static bool accept_float(Parser *parser, uint32_t *bits) {
    const char *cursor = parser->token + (*parser->token == '+' || *parser->token == '-');
    if (!is_digit(cursor[*cursor == '.']))
        return false;
    double magnitude = float_read(&cursor);
    if (cursor[to_lower(*cursor) == 'f'] || magnitude > FLT_MAX)
        return false;
    float value = (float)(*parser->token == '-' ? -magnitude : magnitude);
    memcpy(bits, &value, sizeof value);
    advance(parser);
    return true;
}

static bool accept_flags(Parser *parser, const Word *words, uint32_t *flags) {
    if (accept(parser, "0"))
        return true;
    do {
        uint32_t flag;
        if (!accept_word(parser, "", words, &flag))
            return false;
        *flags |= flag;
    } while (accept(parser, "|"));
    return true;
}

static bool accept_value(Parser *parser, RootField field, uint32_t *value) {
    switch (fields[field].form) {
    case FORM_FLAGS: return accept_flags(parser, fields[field].words, value);
    case FORM_FLOAT: return accept_float(parser, value);
    default:
        return accept_word(parser, fields[field].prefix, fields[field].words, value) ||
               (fields[field].form == FORM_NUMBER &&
                accept_digits(parser, parser->token + (*parser->token == '+'), value));
    }
}

/* Adds what it reads to the `stated` fields. */
static bool parse_field(Parser *parser, RootItem *item, unsigned *stated) {
    Arena *arena = &parser->context->arena;
    char letter = item->kind == ROOT_TABLE ? 0 : "tubs"[item->class];
    RootField field = 0;
    while (field < ROOT_FIELD_COUNT &&
           !(fields[field].kinds >> item->kind & 1 && equal_ignoring_case(parser->token, fields[field].name)))
        field++;
    if (field == ROOT_FIELD_COUNT) {
        field = FIELD_REGISTER;
        if (!letter || *parser->token != letter || !accept_digits(parser, parser->token + 1, &item->fields[field]))
            return fail_expecting(parser, letter ? format_string(arena, "a register such as '%c0' or a setting", letter)
                                                 : "a range or 'visibility'");
    } else if (field == FIELD_FLAGS && parser->signature->is_first_version) {
        return fail_expecting(parser, "a setting of version 1.0");
    } else {
        advance(parser);
        if (!expect(parser, "="))
            return false;
        if (!accept_value(parser, field, &item->fields[field]))
            return fail_expecting(parser, format_string(arena, "a value for '%s'", fields[field].name));
    }
    bool is_repeated = *stated >> field & 1;
    if (is_repeated)
        report_error(parser->context, parser->signature->location, "an item of the root signature gives %s twice",
                     fields[field].name);
    *stated |= 1u << field;
    return !is_repeated;
}

/* COUNT_OF(items) if the token names none. */
static size_t item_named(const Parser *parser, bool is_range) {
    size_t row = 0;
    while (row < COUNT_OF(items) &&
           ((items[row].kind == ROOT_RANGE) != is_range || !equal_ignoring_case(parser->token, items[row].name)))
        row++;
    return row;
}

static bool check_complete(const Parser *parser, const RootItem *item, unsigned stated) {
    static const RootField required[] = {FIELD_REGISTER, FIELD_CONSTANTS};
    for (size_t i = 0; i < COUNT_OF(required); i++)
        if (fields[required[i]].kinds >> item->kind & 1 && !(stated >> required[i] & 1)) {
            report_error(parser->context, parser->signature->location, "'%.*s' in the root signature lacks %s",
                         item->spelling_length, item->spelling, fields[required[i]].name);
            return false;
        }
    return true;
}

static bool parse_item(Parser *parser, size_t row) {
    RootSignature *signature = parser->signature;
    RootItem item = {.kind = items[row].kind, .class = items[row].class, .spelling = parser->start};
    for (RootField field = 0; field < ROOT_FIELD_COUNT; field++)
        item.fields[field] = fields[field].initial;
    uint32_t place = signature->items.count;
    ARRAY_PUSH(&parser->context->arena, signature->items, item);
    advance(parser);
    if (!expect(parser, "("))
        return false;
    unsigned stated = 0;
    do {
        size_t range = item.kind == ROOT_TABLE ? item_named(parser, true) : COUNT_OF(items);
        if (!(range < COUNT_OF(items) ? parse_item(parser, range) : parse_field(parser, &item, &stated)))
            return false;
    } while (accept(parser, ","));
    item.spelling_length = (int)(parser->end - item.spelling);
    if (item.kind == ROOT_TABLE)
        item.fields[FIELD_DESCRIPTORS] = signature->items.count - place - 1;
    signature->items.items[place] = item;
    for (uint32_t range = place + 1; range < signature->items.count; range++)
        signature->items.items[range].fields[FIELD_VISIBILITY] = item.fields[FIELD_VISIBILITY];
    return expect(parser, ")") && check_complete(parser, &item, stated);
}

static bool parse_signature_flags(Parser *parser) {
    return expect(parser, "(") &&
           (accept_flags(parser, signature_flags, &parser->signature->flags) || fail_expecting(parser, "a flag")) &&
           expect(parser, ")");
}

static bool parse_list(Parser *parser) {
    bool has_flags = false;
    while (*parser->token) {
        size_t row = item_named(parser, false);
        bool is_flags = !has_flags && accept(parser, "RootFlags");
        has_flags |= is_flags;
        if (!is_flags && row == COUNT_OF(items))
            return fail_expecting(parser, "a root parameter or a static sampler");
        if (!(is_flags ? parse_signature_flags(parser) : parse_item(parser, row)) ||
            (*parser->token && !expect(parser, ",")))
            return false;
    }
    return true;
}

bool dxil_read_root_signature(Context *context, const Options *options, IrString source, bool is_local,
                              RootSignature *signature) {
    *signature = (RootSignature){.location = source.location,
                                 .is_first_version = options->dxil.has_first_root_signature_version,
                                 .flags = is_local ? LOCAL_SIGNATURE : 0};
    Parser parser = {.context = context, .signature = signature, .end = source.text};
    advance(&parser);
    if (!parse_list(&parser))
        return false;
    if (signature->flags & LOCAL_SIGNATURE && !is_local && !options->dxil.compiles_root_signature) {
        report_error(context, source.location, "a global root signature cannot have the flag LOCAL_ROOT_SIGNATURE");
        return false;
    }
    return dxil_check_root_items(context, signature);
}
