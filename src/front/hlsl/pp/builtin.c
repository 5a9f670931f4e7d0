/* The macros that are there before any source: DXC's, and __REFRACT__. */
#include "front/hlsl/pp/state.h"

/* The release of DXC that Refract stands in for. */
enum { DXC_MAJOR = 1, DXC_MINOR = 9, DXC_RELEASE = 2607 };

/* DXIL's numbers for the kinds of shader. */
enum { KIND_PIXEL, KIND_VERTEX, KIND_GEOMETRY, KIND_HULL, KIND_DOMAIN, KIND_COMPUTE, KIND_LIBRARY };
enum { KIND_MESH = 13, KIND_AMPLIFICATION };

/* Every compile comes here, and printf would be its only use of that much code. */
static bool become_number(Preprocessor *pp, Token *token, uint32_t value) {
    char digits[10], *end = digits + sizeof digits, *first = end;
    do
        *--first = (char)('0' + value % 10);
    while (value /= 10);
    token->kind = TOKEN_NUMBER;
    token->name = name_intern(&pp->context->names, first, (size_t)(end - first));
    return true;
}

static bool become_string(Preprocessor *pp, Token *token, const char *value) {
    pp->spelling.length = 0;
    append_quoted(&pp->spelling, value);
    pp_count_work(pp, pp->spelling.length);
    token->kind = TOKEN_STRING;
    token->name = name_intern(&pp->context->names, pp->spelling.bytes, pp->spelling.length);
    return true;
}

static bool expand_line(Preprocessor *pp, Token *token) {
    return become_number(pp, token, sources_position(&pp->context->sources, token->location).line);
}

static bool expand_file(Preprocessor *pp, Token *token) {
    return become_string(pp, token, sources_position(&pp->context->sources, token->location).path);
}

static bool expand_base_file(Preprocessor *pp, Token *token) {
    return become_string(pp, token, pp->inclusions.items[0].source->path);
}

static bool expand_include_level(Preprocessor *pp, Token *token) {
    return become_number(pp, token, pp->inclusions.count - 1);
}

static bool expand_counter(Preprocessor *pp, Token *token) {
    return become_number(pp, token, pp->counter++);
}

static bool expand_has_include(Preprocessor *pp, Token *token) {
    return become_number(pp, token, pp_expect(pp, pp_next_raw(pp), TOKEN_LEFT_PARENTHESIS) && pp_has_include(pp));
}

/* The queries of Clang's, which DXC inherits, are about C++ and its extensions. HLSL has one, for Vulkan. */
static bool expand_query(Preprocessor *pp, Token *token) {
    bool asks_for_feature = strcmp(token->name->text, "__has_feature") == 0, is_present = false;
    if (pp_expect(pp, pp_next_raw(pp), TOKEN_LEFT_PARENTHESIS)) {
        Token next = pp_next_raw(pp);
        is_present = asks_for_feature && pp->options->target == TARGET_SPIRV && next.kind == TOKEN_IDENTIFIER &&
                     strcmp(next.name->text, "hlsl_vk_buffer_pointer") == 0;
        while (next.kind == TOKEN_IDENTIFIER || next.kind == TOKEN_SCOPE || next.kind == TOKEN_STRING)
            next = pp_next_raw(pp);
        pp_expect(pp, next, TOKEN_RIGHT_PARENTHESIS);
    }
    return become_number(pp, token, is_present);
}

static Macro *create_macro(Preprocessor *pp, const char *name) {
    return name_from(&pp->context->names, name)->macro = NEW(pp->arena, Macro);
}

static void define_number(Preprocessor *pp, const char *name, uint32_t value) {
    Token *body = NEW(pp->arena, Token);
    become_number(pp, body, value);
    *create_macro(pp, name) = (Macro){.body = body, .length = 1, .is_plain = true};
}

static uint32_t shader_kind(Stage stage) {
    switch (stage) {
    case STAGE_PIXEL: return KIND_PIXEL;
    case STAGE_VERTEX: return KIND_VERTEX;
    case STAGE_GEOMETRY: return KIND_GEOMETRY;
    case STAGE_HULL: return KIND_HULL;
    case STAGE_DOMAIN: return KIND_DOMAIN;
    case STAGE_COMPUTE: return KIND_COMPUTE;
    case STAGE_MESH: return KIND_MESH;
    case STAGE_AMPLIFICATION: return KIND_AMPLIFICATION;
    default: return KIND_LIBRARY;
    }
}

/* As with slangc, a module cannot tell its target or stage from them. */
static void define_slang_numbers(Preprocessor *pp) {
    define_number(pp, "__SLANG__", 1);
    define_number(pp, "__SLANG_COMPILER__", 1);
    define_number(pp, "__HLSL__", 0);
    define_number(pp, "__HLSL_VERSION", HLSL_2018);
}

static void define_numbers(Preprocessor *pp) {
    const Options *options = pp->options;
    const struct {
        const char *name;
        uint32_t value;
    } numbers[] = {
        {"__hlsl_dx_compiler", 1},
        {"__DXC_VERSION_MAJOR", DXC_MAJOR},
        {"__DXC_VERSION_MINOR", DXC_MINOR},
        {"__DXC_VERSION_RELEASE", DXC_RELEASE},
        {"__DXC_VERSION_COMMITS", 0},
        {"__HLSL_VERSION", options->hlsl_version},
        {"__SHADER_STAGE_PIXEL", KIND_PIXEL},
        {"__SHADER_STAGE_VERTEX", KIND_VERTEX},
        {"__SHADER_STAGE_GEOMETRY", KIND_GEOMETRY},
        {"__SHADER_STAGE_HULL", KIND_HULL},
        {"__SHADER_STAGE_DOMAIN", KIND_DOMAIN},
        {"__SHADER_STAGE_COMPUTE", KIND_COMPUTE},
        {"__SHADER_STAGE_LIBRARY", KIND_LIBRARY},
        {"__SHADER_STAGE_MESH", KIND_MESH},
        {"__SHADER_STAGE_AMPLIFICATION", KIND_AMPLIFICATION},
        {"__SHADER_TARGET_STAGE", shader_kind(options->stage)},
        {"__SHADER_TARGET_MAJOR", options->shader_model / 100},
        {"__SHADER_TARGET_MINOR", options->shader_model % 100},
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        define_number(pp, numbers[i].name, numbers[i].value);
    if (options->has_16_bit_types)
        define_number(pp, "__HLSL_ENABLE_16_BIT", 1);
    /* Sources test this before they state Vulkan's bindings. */
    if (options->target == TARGET_SPIRV || (options->target == TARGET_GLSL && options->glsl.profile == GLSL_VULKAN)) {
        define_number(pp, "__spirv__", 1);
        define_number(pp, "__SPIRV_MAJOR_VERSION__", options->vulkan.spirv_version >> 16);
        define_number(pp, "__SPIRV_MINOR_VERSION__", options->vulkan.spirv_version >> 8 & 0xFF);
    }
}

void pp_define_builtins(Preprocessor *pp) {
    static const struct {
        const char *name;
        BuiltinMacro *expand;
    } builtins[] = {
        {"__LINE__", expand_line},
        {"__FILE__", expand_file},
        {"__BASE_FILE__", expand_base_file},
        {"__INCLUDE_LEVEL__", expand_include_level},
        {"__COUNTER__", expand_counter},
        {"_Pragma", pp_pragma_operator},
        {"__has_include", expand_has_include},
        {"__has_attribute", expand_query},
        {"__has_builtin", expand_query},
        {"__has_cpp_attribute", expand_query},
        {"__has_declspec_attribute", expand_query},
        {"__has_extension", expand_query},
        {"__has_feature", expand_query},
        {"__has_warning", expand_query},
    };
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        create_macro(pp, builtins[i].name)->builtin = builtins[i].expand;
    define_number(pp, "__REFRACT__", 1);
    (pp->options->language == LANGUAGE_SLANG ? define_slang_numbers : define_numbers)(pp);
}
