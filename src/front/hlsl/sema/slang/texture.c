/* The arguments that Slang's textures take after the type of their texels. */
#include "front/hlsl/sema/slang/parameters.h"

/* By slangc's numbers. */
/* clang-format off */
static const uint8_t formats[] = {
    FORMAT_UNKNOWN, FORMAT_RGBA32F, FORMAT_RGBA16F, FORMAT_RG32F, FORMAT_RG16F, FORMAT_R11G11B10F, FORMAT_R32F,
    FORMAT_R16F, FORMAT_RGBA16, FORMAT_RGB10A2, FORMAT_RGBA8, FORMAT_RG16, FORMAT_RG8, FORMAT_R16, FORMAT_R8,
    FORMAT_RGBA16SNORM, FORMAT_RGBA8SNORM, FORMAT_RG16SNORM, FORMAT_RG8SNORM, FORMAT_R16SNORM, FORMAT_R8SNORM,
    FORMAT_RGBA32I, FORMAT_RGBA16I, FORMAT_RGBA8I, FORMAT_RG32I, FORMAT_RG16I, FORMAT_RG8I, FORMAT_R32I, FORMAT_R16I,
    FORMAT_R8I, FORMAT_RGBA32UI, FORMAT_RGBA16UI, FORMAT_RGB10A2UI, FORMAT_RGBA8UI, FORMAT_RG32UI, FORMAT_RG16UI,
    FORMAT_RG8UI, FORMAT_R32UI, FORMAT_R16UI, FORMAT_R8UI, FORMAT_R64UI, FORMAT_R64I};
/* clang-format on */

ImageFormat stated_format(const Type *texture) {
    return formats[texture->count];
}

/* Those of `_Texture`, after its shape. */
enum { IS_ARRAY, IS_MULTISAMPLED, SAMPLE_COUNT, ACCESS, IS_SHADOW, IS_COMBINED, FORMAT, NUMBER_COUNT };

static const BuiltinType *choose_texture(Checker *checker, const Syntax *shape, const int64_t *numbers) {
    static const char *const shapes[] = {[SHAPE_1D] = "__Shape1D",
                                         [SHAPE_2D] = "__Shape2D",
                                         [SHAPE_3D] = "__Shape3D",
                                         [SHAPE_CUBE] = "__ShapeCube",
                                         [SHAPE_BUFFER] = "__ShapeBuffer"};
    static const uint16_t accesses[] = {0, RESOURCE_WRITABLE, RESOURCE_WRITABLE,
                                        RESOURCE_WRITABLE | RESOURCE_RASTERIZER_ORDERED};
    const Type *type = resolve_type(checker, shape).type;
    IrResource wanted = {.kind = numbers[IS_COMBINED] ? RESOURCE_SAMPLED_TEXTURE : RESOURCE_TEXTURE};
    while (wanted.shape < COUNT_OF(shapes) && !is_standard_type(checker, type, shapes[wanted.shape]))
        wanted.shape++;
    if (wanted.shape == COUNT_OF(shapes) || (uint64_t)numbers[ACCESS] >= COUNT_OF(accesses))
        return NULL;
    wanted.flags = accesses[numbers[ACCESS]] | (numbers[IS_ARRAY] ? RESOURCE_ARRAYED : 0) |
                   (numbers[IS_MULTISAMPLED] ? RESOURCE_MULTISAMPLED : 0) |
                   (numbers[IS_SHADOW] && numbers[IS_COMBINED] ? RESOURCE_COMPARISON : 0);
    return slang_texture_type(wanted);
}

/* A buffer takes only the format, and other textures the number of samples before it. */
const Syntax *without_texture_numbers(Checker *checker, const Syntax *name, const BuiltinType **builtin,
                                      uint32_t *format) {
    bool is_general = *builtin == slang_builtin_type_named("_Texture");
    const Syntax *second = name->arguments ? name->arguments->next : NULL;
    if (!second && !is_general)
        return name;
    int64_t numbers[NUMBER_COUNT] = {0};
    uint32_t next = is_general ? 0 : (*builtin)->resource.shape == SHAPE_BUFFER ? FORMAT : FORMAT - 1;
    const Syntax *argument = is_general && second ? second->next : second;
    for (; argument && next < NUMBER_COUNT; argument = argument->next)
        if (!check_integer_constant(checker, argument, &numbers[next++]))
            return NULL;
    if (argument || (is_general && next < NUMBER_COUNT)) {
        report_error(checker->context, name->location, "too %s template arguments for '%s'", argument ? "many" : "few",
                     (*builtin)->name);
        return NULL;
    }
    if (is_general)
        *builtin = choose_texture(checker, second, numbers);
    if (!*builtin || (uint64_t)numbers[FORMAT] >= COUNT_OF(formats)) {
        report_error(checker->context, name->location, "there is no texture of this %s", *builtin ? "format" : "kind");
        return NULL;
    }
    *format = (uint32_t)numbers[FORMAT];
    return with_first_argument(checker, name);
}
