// The types and macros that let an engine's headers serve several languages and precisions.
//
// These headers are written as engines write theirs: long, commented, and included whole by shaders that call a tenth
// of them.
#if !defined(ENGINE_PLATFORM_HLSLI)
#define ENGINE_PLATFORM_HLSLI

#pragma dxc diagnostic ignored "-Wambig-lit-shift"

#if !defined(ENGINE_HALF_PRECISION)
#define ENGINE_HALF_PRECISION 0
#endif

/* A pass that is quicker with wide waves asks for them, on the processors that have a choice. */
#define ENGINE_PREFER_WIDE_WAVES
#ifdef ENGINE_WIDE_WAVES
#undef ENGINE_PREFER_WIDE_WAVES
#define ENGINE_PREFER_WIDE_WAVES [WaveSize(64)]
#elif defined(ENGINE_NARROW_WAVES)
#undef ENGINE_PREFER_WIDE_WAVES
#define ENGINE_PREFER_WIDE_WAVES [WaveSize(32)]
#endif

#if ENGINE_HALF_PRECISION
#define ENGINE_COARSE_EPSILON 0.001h
#elif !defined(ENGINE_COARSE_EPSILON)
#define ENGINE_COARSE_EPSILON 0.001f
#endif

#ifndef ENGINE_QUALITY
#define ENGINE_QUALITY 2
#endif // ENGINE_QUALITY

#if defined(__cplusplus) && !defined(ENGINE_SHADER_PREVIEW)

// The application sees the same structs, so that both sides agree on their layout.
#include <cstdint>
#define ENGINE_CONSTANTS(name, slot) struct alignas(16) name
#define ENGINE_OUTPUT(Type) Type &

/// A vector of two floats.
///
/// It has the size and the alignment of the shader's.
struct Real2 {
    float x, y;
};

/// A vector of three floats.
///
/// In a constant buffer, a scalar must follow it.
struct Real3 {
    float x, y, z;
};

#if ENGINE_HALF_PRECISION
#error "The application has no halves"
#endif

#elif defined(ENGINE_GLSL)

#define Real float
#define Real2 vec2
#define Real3 vec3
#define Real4 vec4

/// Limits a value to the range from 0 to 1.
///
/// GLSL lacks this function, and most drivers make the clamp free.
float saturate(float value) {
    return clamp(value, 0.0, 1.0);
}

#else

#define ENGINE_JOIN(left, right) left##right
#define ENGINE_CONSTANTS(name, slot) cbuffer name : register(ENGINE_JOIN(b, slot))
#define ENGINE_TEXTURE(Texel, name, slot) Texture2D<Texel> name : register(ENGINE_JOIN(t, slot))
#define ENGINE_IMAGE(Texel, name, slot) RWTexture2D<Texel> name : register(ENGINE_JOIN(u, slot))
#define ENGINE_OUTPUT(Type) out Type
#define ENGINE_SPREAD(value) (Real(value))
#define ENGINE_LESS_THAN(left, right) ((left) < (right))
#define ENGINE_UNROLL [unroll]
#define ENGINE_BARRIER() GroupMemoryBarrierWithGroupSync()

typedef float Real;
typedef float2 Real2;
typedef float3 Real3;
typedef float4 Real4;
typedef uint Word;
typedef uint2 Word2;
typedef uint4 Word4;

#if ENGINE_HALF_PRECISION && __SHADER_TARGET_MINOR >= 2
typedef float16_t Coarse;
typedef vector<float16_t, 2> Coarse2;
typedef vector<float16_t, 3> Coarse3;
#else
#define Coarse min16float
#define Coarse2 min16float2
#define Coarse3 min16float3
#endif // ENGINE_HALF_PRECISION

#endif // The language.

#define ENGINE_PI 3.14159265358979f
#define ENGINE_EPSILON 1e-6f
#define ENGINE_LARGEST_HALF 65504.0f
#define ENGINE_TILE_SIZE 8
#define ENGINE_TILE_AREA (ENGINE_TILE_SIZE * ENGINE_TILE_SIZE)

#define ENGINE_SLOT_FRAME_CONSTANTS 0
#define ENGINE_SLOT_SCENE_COLOUR 0
#define ENGINE_SLOT_SCENE_DEPTH 1
#define ENGINE_SLOT_MOTION_VECTORS 2
#define ENGINE_SLOT_COLOUR_HISTORY 3
#define ENGINE_SLOT_RESOLVED_COLOUR 0

#define ENGINE_MATERIAL_IS_DOUBLE_SIDED (1u << 0u)
#define ENGINE_MATERIAL_CASTS_SHADOWS (1u << 1u)
#define ENGINE_MATERIAL_USES_VERTEX_COLOURS (1u << 2u)
#define ENGINE_MATERIAL_SWAYS_IN_THE_WIND (1u << 3u)

#endif // ENGINE_PLATFORM_HLSLI
