/* The types of textures, samplers and acceleration structures. */
#include "target/spirv/emit/emitter.h"

enum { DEPTH_UNKNOWN = 2, WITH_SAMPLER = 1, WITHOUT_SAMPLER = 2 };

static bool is_extended_format(ImageFormat format) {
    return (format >= FORMAT_RG32F && format <= FORMAT_R8SNORM) || (format >= FORMAT_RG32I && format <= FORMAT_R8I) ||
           (format >= FORMAT_RGB10A2UI && format <= FORMAT_R8UI);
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

Id image_type_id(Emitter *emitter, const IrGlobal *texture) {
    static const SpvDim dimensions[] = {SpvDim1D, SpvDim2D, SpvDim3D, SpvDimCube, SpvDimBuffer, SpvDimSubpassData};
    const IrType *type = ir_type_without_arrays(texture->field.type);
    IrResource resource = type->resource;
    ScalarKind scalar = sampled_scalar(type);
    ImageFormat format = image_format_of(emitter->options, texture);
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
