#include "layout/texels.h"

bool has_texels_of_words(const IrType *texture) {
    const IrType *texel = texture->element;
    return scalar_bits(texel->scalar) == 64 && (texel->scalar == SCALAR_F64 || texel->kind == IR_TYPE_VECTOR);
}

ScalarKind sampled_scalar(const IrType *texture) {
    ScalarKind scalar = texture->element->scalar;
    if (scalar == SCALAR_BOOL || has_texels_of_words(texture))
        return SCALAR_U32;
    return scalar_bits(scalar) == 64 ? scalar : scalar_kind_of(scalar_info[scalar].class, 32);
}

bool has_own_sampler(const IrGlobal *global) {
    ResourceKind kind = ir_type_without_arrays(global->field.type)->resource.kind;
    return kind == RESOURCE_SAMPLED_TEXTURE || (kind == RESOURCE_TEXTURE && global->binding.flags & BINDING_COMBINED);
}

bool is_combined_sampler(const IrGlobal *global) {
    return global->binding.flags & BINDING_COMBINED &&
           ir_type_without_arrays(global->field.type)->resource.kind == RESOURCE_SAMPLER;
}

ImageFormat image_format_of(const Options *options, const IrGlobal *texture) {
    /* By the number of components, less one. */
    static const ImageFormat guesses[SCALAR_COUNT][4] = {
        [SCALAR_I32] = {FORMAT_R32I, FORMAT_RG32I, FORMAT_UNKNOWN, FORMAT_RGBA32I},
        [SCALAR_U32] = {FORMAT_R32UI, FORMAT_RG32UI, FORMAT_UNKNOWN, FORMAT_RGBA32UI},
        [SCALAR_F32] = {FORMAT_R32F, FORMAT_RG32F, FORMAT_UNKNOWN, FORMAT_RGBA32F},
        [SCALAR_MINIMUM_I16] = {FORMAT_R16I, FORMAT_RG16I, FORMAT_UNKNOWN, FORMAT_RGBA16I},
        [SCALAR_MINIMUM_U16] = {FORMAT_R16UI, FORMAT_RG16UI, FORMAT_UNKNOWN, FORMAT_RGBA16UI},
        [SCALAR_MINIMUM_F16] = {FORMAT_R16F, FORMAT_RG16F, FORMAT_UNKNOWN, FORMAT_RGBA16F},
        [SCALAR_I64] = {FORMAT_R64I, FORMAT_RGBA32UI},
        [SCALAR_U64] = {FORMAT_R64UI, FORMAT_RGBA32UI},
        [SCALAR_F64] = {FORMAT_RG32UI, FORMAT_RGBA32UI},
    };
    const IrType *type = ir_type_without_arrays(texture->field.type);
    if (texture->binding.format != FORMAT_UNSTATED)
        return texture->binding.format;
    if (type->resource.order != FORMAT_UNKNOWN)
        return type->resource.order;
    bool needs_format = type->resource.shape == SHAPE_BUFFER || type->resource.flags & RESOURCE_WRITABLE;
    /* slangc guesses only for integers, where atomic operations need a format. */
    needs_format &= options->language != LANGUAGE_SLANG || !scalar_is_float(type->element->scalar);
    if (!needs_format || options->vulkan.uses_unknown_image_format)
        return FORMAT_UNKNOWN;
    ScalarKind scalar = type->resource.flags & RESOURCE_HALF_TEXELS ? SCALAR_MINIMUM_F16 : type->element->scalar;
    return guesses[scalar][(ir_type_width(type->element) - 1) % 4];
}

static ScalarKind scalar_of_format(ImageFormat format) {
    if (format >= FORMAT_R64UI)
        return format == FORMAT_R64I ? SCALAR_I64 : SCALAR_U64;
    return format >= FORMAT_RGBA32UI ? SCALAR_U32 : format >= FORMAT_RGBA32I ? SCALAR_I32 : SCALAR_F32;
}

void check_texture(Context *context, const Options *options, const IrGlobal *texture) {
    const IrType *type = ir_type_without_arrays(texture->field.type);
    const char *name = texture->field.name->text;
    ImageFormat format = image_format_of(options, texture);
    if (has_texels_of_words(type) && ir_type_width(type->element) > 2)
        report_error(context, texture->field.location, "a texel of '%s' is larger than 16 bytes", name);
    else if (type->resource.shape == SHAPE_SUBPASS && texture->binding.input_attachment == IR_UNSTATED)
        report_error(context, texture->field.location, "'%s' needs a vk::input_attachment_index", name);
    else if (format != FORMAT_UNKNOWN && scalar_of_format(format) != sampled_scalar(type))
        report_error(context, texture->field.location, "the format '%s' does not suit the type of '%s'",
                     image_format_name(format), name);
}
