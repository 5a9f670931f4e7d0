/* The rows of intrinsics.def, as the checker and lowering read them. */
#ifndef FRONT_HLSL_SEMA_INTRINSIC_H
#define FRONT_HLSL_SEMA_INTRINSIC_H

#include "front/hlsl/sema/program.h"

/* A parameter's or result's type. From the lowest bits: a source, a shape, a Component, a slot, and flags. */
typedef uint32_t Pattern;

typedef enum PatternSource {
    SOURCE_END,
    SOURCE_FIXED,
    SOURCE_GENERIC, /* The component that the call's arguments agree on. */
    SOURCE_TEXEL,   /* The component of the object's element. */
    /* The rest have no shape. */
    SOURCE_VOID,
    SOURCE_ELEMENT,  /* Of the object. */
    SOURCE_WRITTEN,  /* The template argument, or else the argument's own type, or else uint. */
    SOURCE_ANYTHING, /* The argument's own type. */
    SOURCE_NAMED,    /* One of the built-in types that are listed in intrinsic.c. */
    SOURCE_ANY_SAMPLER
} PatternSource;

typedef enum PatternShape {
    PATTERN_SCALAR = 1, /* 2, 3 and 4 are vectors. */
    PATTERN_SAME = 5,   /* The shape that the call's arguments agree on. */
    PATTERN_VECTOR,     /* The same, which must be a vector or a scalar. */
    PATTERN_3X4,
    PATTERN_4X3,
    PATTERN_PLANE,      /* As many as the texture has dimensions, */
    PATTERN_COORDINATE, /* and a layer, */
    PATTERN_TEXEL       /* and a level, where it has them. */
} PatternShape;

enum {
    PATTERN_OUT = 1 << 20,
    PATTERN_INOUT = 1 << 21 | PATTERN_OUT,
    PATTERN_REFERENCE = 1 << 22, /* Lowering gets a pointer to the argument. */
    PATTERN_OPTIONAL = 1 << 23   /* So are all that follow. */
};

#define PATTERN_IN_SLOT(slot) (((slot) + 1) << 14)

static inline PatternSource pattern_source(Pattern pattern) {
    return pattern & 15;
}

static inline PatternShape pattern_shape(Pattern pattern) {
    return pattern >> 4 & 15;
}

static inline uint32_t pattern_component(Pattern pattern) {
    return pattern >> 8 & 63;
}

/* The IrTextureOperand that a parameter fills, or -1. */
static inline int pattern_slot(Pattern pattern) {
    return (int)(pattern >> 14 & 15) - 1;
}

/* The immediate of a row whose operation is INLINE_SPIRV. Calls of these are checked by code, not by patterns. */
typedef enum VulkanFunction {
    VULKAN_RAW_LOAD,
    VULKAN_RAW_STORE,
    VULKAN_STATIC_CAST,
    VULKAN_REINTERPRET_CAST,
    VULKAN_EXECUTION_MODE,
    VULKAN_EXECUTION_MODE_ID
} VulkanFunction;

enum { INTRINSIC_PARAMETERS = 10 };

struct Intrinsic {
    const char *name;
    uint32_t receivers; /* The objects that have it as a method, or 0 for a function. */
    uint8_t rule;
    uint8_t immediate;
    uint16_t op;
    Pattern patterns[1 + INTRINSIC_PARAMETERS]; /* The result first. */
};

extern const Intrinsic intrinsics[];

#endif
