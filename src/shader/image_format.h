/* Texel formats that a shader can state for a texture. */
#ifndef SHADER_IMAGE_FORMAT_H
#define SHADER_IMAGE_FORMAT_H

/* The identifier and the name in [[vk::image_format]], in the order of SPIR-V's numbers. */
/* clang-format off */
#define IMAGE_FORMATS(X) \
    X(UNKNOWN, "unknown") X(RGBA32F, "rgba32f") X(RGBA16F, "rgba16f") X(R32F, "r32f") \
    X(RGBA8, "rgba8") X(RGBA8SNORM, "rgba8snorm") X(RG32F, "rg32f") X(RG16F, "rg16f") \
    X(R11G11B10F, "r11g11b10f") X(R16F, "r16f") X(RGBA16, "rgba16") X(RGB10A2, "rgb10a2") \
    X(RG16, "rg16") X(RG8, "rg8") X(R16, "r16") X(R8, "r8") \
    X(RGBA16SNORM, "rgba16snorm") X(RG16SNORM, "rg16snorm") X(RG8SNORM, "rg8snorm") X(R16SNORM, "r16snorm") \
    X(R8SNORM, "r8snorm") X(RGBA32I, "rgba32i") X(RGBA16I, "rgba16i") X(RGBA8I, "rgba8i") \
    X(R32I, "r32i") X(RG32I, "rg32i") X(RG16I, "rg16i") X(RG8I, "rg8i") \
    X(R16I, "r16i") X(R8I, "r8i") X(RGBA32UI, "rgba32ui") X(RGBA16UI, "rgba16ui") \
    X(RGBA8UI, "rgba8ui") X(R32UI, "r32ui") X(RGB10A2UI, "rgb10a2ui") X(RG32UI, "rg32ui") \
    X(RG16UI, "rg16ui") X(RG8UI, "rg8ui") X(R16UI, "r16ui") X(R8UI, "r8ui") \
    X(R64UI, "r64ui") X(R64I, "r64i")
/* clang-format on */

typedef enum ImageFormat {
#define X(identifier, name) FORMAT_##identifier,
    IMAGE_FORMATS(X)
#undef X
        FORMAT_UNSTATED
} ImageFormat;

/* FORMAT_UNSTATED if there is none of that name. */
ImageFormat image_format_named(const char *name);
const char *image_format_name(ImageFormat format);

#endif
