/* Pipeline stages, and what an entry point says about how it is run. */
#ifndef SHADER_STAGE_H
#define SHADER_STAGE_H

#include <stdbool.h>
#include <stdint.h>

/* The identifier, the name in [shader("...")], and the prefix of its profiles. */
#define STAGES(X)                             \
    X(PIXEL, "pixel", "ps")                   \
    X(VERTEX, "vertex", "vs")                 \
    X(GEOMETRY, "geometry", "gs")             \
    X(HULL, "hull", "hs")                     \
    X(DOMAIN, "domain", "ds")                 \
    X(COMPUTE, "compute", "cs")               \
    X(RAY_GENERATION, "raygeneration", "lib") \
    X(INTERSECTION, "intersection", "lib")    \
    X(ANY_HIT, "anyhit", "lib")               \
    X(CLOSEST_HIT, "closesthit", "lib")       \
    X(MISS, "miss", "lib")                    \
    X(CALLABLE, "callable", "lib")            \
    X(MESH, "mesh", "ms")                     \
    X(AMPLIFICATION, "amplification", "as")   \
    X(NODE, "node", "lib")

typedef enum Stage {
    STAGE_NONE,
#define X(identifier, name, profile) STAGE_##identifier,
    STAGES(X)
#undef X
        STAGE_COUNT
} Stage;

#define STAGE_BIT(stage) (1u << (stage))

const char *stage_name(Stage stage);
const char *stage_profile_prefix(Stage stage);

/* STAGE_NONE if there is none of that name. */
Stage stage_named(const char *name);

static inline bool stage_is_ray_tracing(Stage stage) {
    return stage >= STAGE_RAY_GENERATION && stage <= STAGE_CALLABLE;
}

static inline bool stage_has_thread_groups(Stage stage) {
    return stage == STAGE_COMPUTE || stage == STAGE_MESH || stage == STAGE_AMPLIFICATION || stage == STAGE_NODE;
}

/* Whether its threads fall into quads: in rows of four, or in squares. Those of a stage without groups do. */
static inline bool group_has_quads(const uint32_t size[3]) {
    return size[1] == 1 && size[2] == 1 ? size[0] % 4 == 0 : size[0] % 2 == 0 && size[1] % 2 == 0;
}

typedef enum Primitive {
    PRIMITIVE_NONE,
    PRIMITIVE_POINT,
    PRIMITIVE_LINE,
    PRIMITIVE_TRIANGLE,
    PRIMITIVE_LINE_ADJACENT,
    PRIMITIVE_TRIANGLE_ADJACENT,
    PRIMITIVE_TRIANGLE_CLOCKWISE,
    PRIMITIVE_TRIANGLE_COUNTERCLOCKWISE
} Primitive;

typedef enum PatchDomain { DOMAIN_NONE, DOMAIN_ISOLINE, DOMAIN_TRIANGLE, DOMAIN_QUAD } PatchDomain;

typedef enum Partitioning {
    PARTITIONING_NONE,
    PARTITIONING_INTEGER,
    PARTITIONING_POWER_OF_TWO,
    PARTITIONING_FRACTIONAL_ODD,
    PARTITIONING_FRACTIONAL_EVEN
} Partitioning;

typedef enum StageFlag {
    STAGE_EARLY_DEPTH_STENCIL = 1 << 0,
    STAGE_WAVES_INCLUDE_HELPER_LANES = 1 << 1,
    /* The next nine come from the vk:: attributes of the same names. */
    STAGE_POST_DEPTH_COVERAGE = 1 << 2,
    STAGE_EARLY_AND_LATE_TESTS = 1 << 3,
    STAGE_DEPTH_UNCHANGED = 1 << 4,
    STAGE_STENCIL_UNCHANGED_FRONT = 1 << 5,
    STAGE_STENCIL_GREATER_EQUAL_FRONT = 1 << 6,
    STAGE_STENCIL_LESS_EQUAL_FRONT = 1 << 7,
    STAGE_STENCIL_UNCHANGED_BACK = 1 << 8,
    STAGE_STENCIL_GREATER_EQUAL_BACK = 1 << 9,
    STAGE_STENCIL_LESS_EQUAL_BACK = 1 << 10,
    STAGE_DIRECT3D_9_SEMANTICS = 1 << 11,
    STAGE_LINEAR_DERIVATIVES = 1 << 12, /* Four threads in a row make a quad, whatever the group's shape. */
    STAGE_SLANG_SEMANTICS = 1 << 13     /* They may be left out or repeated, and there are more system values. */
} StageFlag;

/* What does not apply to a stage is zero. */
typedef struct StageAttributes {
    uint32_t flags;
    uint32_t group_size[3];
    uint32_t wave_size[3]; /* The least, the greatest and the preferred. */
    bool has_shared_limit;
    uint32_t shared_limit; /* On the bytes of groupshared memory, in place of the usual one. */
    Primitive input_primitive;
    Primitive output_primitive;
    uint32_t output_vertices; /* Geometry and mesh: at most this many. Hull: the control points. */
    uint32_t output_primitives;
    uint32_t input_control_points;
    uint32_t instances;
    PatchDomain domain;
    Partitioning partitioning;
    float maximum_tessellation;
} StageAttributes;

#endif
