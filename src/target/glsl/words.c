/* The names that GLSL keeps for itself. Its functions are among them: a variable would hide one, and ES lets none be
 * overloaded. */
#include "target/glsl/target.h"

const char glsl_reserved_words[] =
    "active asm attribute bool break buffer case cast centroid class coherent common const continue default defined "
    "demote discard do double else enum extern external false filter fixed flat float for goto half highp if in inline "
    "inout input int interface invariant layout long lowp mediump namespace noinline noperspective out output packed "
    "partition patch precise precision public readonly resource restrict return sample sampler samplerShadow shared "
    "short sizeof smooth static struct subroutine superp switch template this true typedef uint uniform union unsigned "
    "using varying void volatile while writeonly atomic_uint devicecoherent nonprivate nontemporal queuefamilycoherent "
    "shadercallcoherent subgroupcoherent workgroupcoherent terminateInvocation VULKAN "
    "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t float16_t float32_t float64_t "
    "abs acos acosh all any asin asinh atan atanh barrier bitCount bitfieldExtract bitfieldInsert bitfieldReverse ceil "
    "clamp cos cosh cross degrees determinant distance dot equal exp exp2 faceforward findLSB findMSB floor fma fract "
    "frexp fwidth greaterThan greaterThanEqual inverse inversesqrt isinf isnan ldexp length lessThan lessThanEqual log "
    "log2 matrixCompMult max min mix mod modf noise1 noise2 noise3 noise4 normalize not notEqual outerProduct pow "
    "radians reflect refract round roundEven sign sin sinh smoothstep sqrt step tan tanh texture transpose trunc "
    "pack16 pack32 pack64 unpack8 unpack16 unpack32 uaddCarry usubBorrow umulExtended imulExtended "
    "imageLoad imageStore imageSize imageSamples textureSize textureSamples EmitVertex EndPrimitive "
    "EmitStreamVertex EndStreamPrimitive fwidthCoarse fwidthFine shadow1D shadow2D shadow1DProj shadow2DProj "
    /* glslang declares these whether or not their extensions are enabled. */
    "min3 mid3 max3 average averageRounded absoluteDifference addSaturate subtractSaturate multiply32x16 "
    "countLeadingZeros countTrailingZeros allInvocations allInvocationsEqual anyInvocation controlBarrier "
    "halfBitsToInt16 halfBitsToUint16 int16BitsToFloat16 int16BitsToHalf int64BitsToDouble "
    "packFloat2x16 packInt2x16 packInt2x32 packInt4x16 packUint2x16 packUint2x32 packUint4x16 "
    "unpackFloat2x16 unpackInt2x16 unpackInt2x32 unpackInt4x16 unpackUint2x16 unpackUint2x32 unpackUint4x16";

/* Each starts a family of built-in names. */
static const char *const prefixes[] = {"gl_",
                                       "GL_",
                                       "webgl_",
                                       "_webgl_",
                                       "spirv_",
                                       "atomicAdd",
                                       "atomicAnd",
                                       "atomicComp",
                                       "atomicCounter",
                                       "atomicExchange",
                                       "atomicLoad",
                                       "atomicMax",
                                       "atomicMin",
                                       "atomicOr",
                                       "atomicStore",
                                       "atomicXor",
                                       "dFd",
                                       "doubleBitsTo",
                                       "floatBitsTo",
                                       "float16BitsTo",
                                       "groupMemoryBarrier",
                                       "imageAtomic",
                                       "intBitsTo",
                                       "interpolateAt",
                                       "memoryBarrier",
                                       "packDouble2",
                                       "packHalf2",
                                       "packSnorm2",
                                       "packSnorm4",
                                       "packUnorm2",
                                       "packUnorm4",
                                       "rayQueryGet",
                                       "subgroup",
                                       "subpassLoad",
                                       "texelFetch",
                                       "textureGather",
                                       "textureGrad",
                                       "textureLod",
                                       "textureOffset",
                                       "textureProj",
                                       "textureQuery",
                                       "uintBitsTo",
                                       "uint16BitsTo",
                                       "uint64BitsTo",
                                       "unpackDouble2",
                                       "unpackHalf2",
                                       "unpackSnorm2",
                                       "unpackSnorm4",
                                       "unpackUnorm2",
                                       "unpackUnorm4"};

/* Moves past the first of the words, which have spaces between them, that the text starts with. */
static bool skip_any(const char **text, const char *words) {
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (strncmp(*text, words, length) == 0) {
            *text += length;
            return true;
        }
    }
    return false;
}

static bool is_numeric_type(const char *word) {
    skip_any(&word, "i8 i16 i32 i64 u8 u16 u32 u64 f16 f32 f64 b d f h i u");
    return skip_any(&word, "vec mat") && skip_any(&word, "2 3 4") &&
           (!*word || (skip_any(&word, "x2 x3 x4") && !*word));
}

static bool is_texture_type(const char *word) {
    if (!after_prefix(word, "image"))
        skip_any(&word, "i64 u64 f16 i u");
    if (!skip_any(&word, "sampler texture image subpass") || !skip_any(&word, "1D 2D 3D Cube Buffer Input External"))
        return false;
    while (skip_any(&word, "Rect MS Array Shadow OES Lod Proj"))
        continue;
    return !*word;
}

bool glsl_is_reserved(const char *word) {
    size_t length = strlen(word);
    if (length > 3 && (strcmp(word + length - 3, "EXT") == 0 || strcmp(word + length - 3, "ARB") == 0) && *word >= 'a')
        return true;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (*word == *prefixes[i] && after_prefix(word, prefixes[i]))
            return true;
    return strpbrk(word, "1234CBIE") && (is_numeric_type(word) || is_texture_type(word));
}
