/* The types of textures, samplers and acceleration structures. */
#include "target/spirv/emit/emitter.h"

enum { DEPTH_UNKNOWN = 2, WITH_SAMPLER = 1, WITHOUT_SAMPLER = 2 };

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

ImageFormat image_format_of(const Emitter *emitter, const IrGlobal *texture) {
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
    bool needs_format = type->resource.shape == SHAPE_BUFFER || type->resource.flags & RESOURCE_WRITABLE;
    if (!needs_format || emitter->options->vulkan.uses_unknown_image_format)
        return FORMAT_UNKNOWN;
    ScalarKind scalar = type->resource.flags & RESOURCE_HALF_TEXELS ? SCALAR_MINIMUM_F16 : type->element->scalar;
    return guesses[scalar][(ir_type_width(type->element) - 1) % 4];
}

static bool is_extended_format(ImageFormat format) {
    return (format >= FORMAT_RG32F && format <= FORMAT_R8SNORM) || (format >= FORMAT_RG32I && format <= FORMAT_R8I) ||
           (format >= FORMAT_RGB10A2UI && format <= FORMAT_R8UI);
}

static ScalarKind scalar_of_format(ImageFormat format) {
    if (format >= FORMAT_R64UI)
        return format == FORMAT_R64I ? SCALAR_I64 : SCALAR_U64;
    return format >= FORMAT_RGBA32UI ? SCALAR_U32 : format >= FORMAT_RGBA32I ? SCALAR_I32 : SCALAR_F32;
}

static void require_image(Emitter *emitter, IrResource resource, ImageFormat format, ScalarKind scalar) {
    bool is_writable = resource.flags & RESOURCE_WRITABLE, is_arrayed = resource.flags & RESOURCE_ARRAYED;
    if (resource.shape == SHAPE_1D)
        require(emitter, is_writable ? SpvCapabilityImage1D : SpvCapabilitySampled1D);
    else if (resource.shape == SHAPE_BUFFER)
        require(emitter, is_writable ? SpvCapabilityImageBuffer : SpvCapabilitySampledBuffer);
    else if (resource.shape == SHAPE_CUBE && is_arrayed)
        require(emitter, is_writable ? SpvCapabilityImageCubeArray : SpvCapabilitySampledCubeArray);
    else if (resource.shape == SHAPE_SUBPASS)
        require(emitter, SpvCapabilityInputAttachment);
    if (is_writable && resource.flags & RESOURCE_MULTISAMPLED) {
        require(emitter, SpvCapabilityStorageImageMultisample);
        if (is_arrayed)
            require(emitter, SpvCapabilityImageMSArray);
    }
    if (is_extended_format(format))
        require(emitter, SpvCapabilityStorageImageExtendedFormats);
    if (scalar_bits(scalar) == 64)
        require(emitter, SpvCapabilityInt64ImageEXT);
}

void check_texture(Emitter *emitter, const IrGlobal *texture) {
    const IrType *type = ir_type_without_arrays(texture->field.type);
    const char *name = texture->field.name->text;
    ImageFormat format = image_format_of(emitter, texture);
    if (has_texels_of_words(type) && ir_type_width(type->element) > 2)
        report_error(emitter->context, texture->field.location, "a texel of '%s' is larger than 16 bytes", name);
    else if (type->resource.shape == SHAPE_SUBPASS && texture->binding.input_attachment == IR_UNSTATED)
        report_error(emitter->context, texture->field.location, "'%s' needs a vk::input_attachment_index", name);
    else if (format != FORMAT_UNKNOWN && scalar_of_format(format) != sampled_scalar(type))
        report_error(emitter->context, texture->field.location, "the format '%s' does not suit the type of '%s'",
                     image_format_name(format), name);
}

Id image_type_id(Emitter *emitter, const IrGlobal *texture) {
    static const SpvDim dimensions[] = {SpvDim1D, SpvDim2D, SpvDim3D, SpvDimCube, SpvDimBuffer, SpvDimSubpassData};
    const IrType *type = ir_type_without_arrays(texture->field.type);
    IrResource resource = type->resource;
    ScalarKind scalar = sampled_scalar(type);
    ImageFormat format = image_format_of(emitter, texture);
    bool is_storage = resource.flags & RESOURCE_WRITABLE || resource.shape == SHAPE_SUBPASS;
    Id sampled_type = vector_type_id(emitter, scalar, 1), next_id = emitter->bound;
    Id id = DECLARE(emitter, SpvOpTypeImage, sampled_type, dimensions[resource.shape], DEPTH_UNKNOWN,
                    (resource.flags & RESOURCE_ARRAYED) != 0, (resource.flags & RESOURCE_MULTISAMPLED) != 0,
                    is_storage ? WITHOUT_SAMPLER : WITH_SAMPLER, format);
    if (id == next_id)
        require_image(emitter, resource, format, scalar);
    return id;
}

Id handle_type_id(Emitter *emitter, const IrGlobal *global) {
    switch (ir_type_without_arrays(global->field.type)->resource.kind) {
    case RESOURCE_SAMPLER: return declare(emitter, SpvOpTypeSampler, NULL, 0);
    case RESOURCE_ACCELERATION_STRUCTURE:
        if (!emitter->entry_point || !stage_is_ray_tracing(emitter->entry_point->stage))
            require(emitter, SpvCapabilityRayQueryKHR);
        return declare(emitter, SpvOpTypeAccelerationStructureKHR, NULL, 0);
    default: {
        Id image = image_type_id(emitter, global);
        return has_own_sampler(global) ? DECLARE(emitter, SpvOpTypeSampledImage, image) : image;
    }
    }
}
