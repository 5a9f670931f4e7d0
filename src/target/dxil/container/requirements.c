/* What a library's function asks of the shader that it ends up in. */
#include "ir/walk.h"
#include "target/dxil/barrier.h"
#include "target/dxil/container/parts.h"

/* By DXIL's numbers for the kinds of shader. */
enum {
    PIXEL = 1 << 0,
    VERTEX = 1 << 1,
    GEOMETRY = 1 << 2,
    HULL = 1 << 3,
    DOMAIN = 1 << 4,
    COMPUTE = 1 << 5,
    LIBRARY = 1 << 6,
    GENERATION = 1 << 7,
    INTERSECTION = 1 << 8,
    ANY_HIT = 1 << 9,
    CLOSEST_HIT = 1 << 10,
    MISS = 1 << 11,
    CALLABLE = 1 << 12,
    MESH = 1 << 13,
    AMPLIFICATION = 1 << 14,
    NODE = 1 << 15,
    ANYWHERE = 0xFFFF,
    GROUPS = COMPUTE | MESH | AMPLIFICATION | NODE,
    QUADS = LIBRARY | PIXEL | GROUPS,
    HITS = LIBRARY | INTERSECTION | ANY_HIT | CLOSEST_HIT,
    TRACERS = LIBRARY | GENERATION | CLOSEST_HIT | MISS
};

/* Runs of dx.op numbers. What a linker can rewrite for an older model needs none. */
/* clang-format off */
static const struct {
    uint32_t first, last;
    uint16_t minor, kinds;
} operations[] = {
    {60, 61, 0, QUADS}, {64, 64, 0, QUADS}, {76, 77, 0, PIXEL}, {81, 81, 0, QUADS}, {82, 82, 0, PIXEL},
    {83, 86, 0, QUADS}, {87, 92, 0, PIXEL}, {93, 96, 0, GROUPS}, {97, 100, 0, GEOMETRY}, {103, 104, 0, HULL | DOMAIN},
    {105, 105, 0, DOMAIN}, {106, 107, 0, HULL}, {108, 108, 0, GEOMETRY | HULL | DOMAIN}, {122, 123, 0, QUADS},
    {137, 137, 1, PIXEL}, {138, 138, 1, PIXEL | VERTEX | GEOMETRY | HULL | DOMAIN | MESH}, {141, 143, 3, HITS},
    {144, 144, 3, HITS | MISS}, {145, 146, 3, HITS | TRACERS | CALLABLE}, {147, 148, 3, HITS | MISS},
    {149, 152, 3, HITS}, {153, 154, 3, HITS | MISS}, {155, 156, 3, ANY_HIT}, {157, 157, 3, TRACERS},
    {158, 158, 3, LIBRARY | INTERSECTION}, {159, 159, 3, TRACERS | CALLABLE}, {161, 161, 3, HITS},
    {162, 164, 4, ANYWHERE}, {165, 167, 5, ANYWHERE}, {168, 172, 5, MESH}, {173, 173, 5, AMPLIFICATION},
    {174, 175, 5, LIBRARY | PIXEL}, {176, 212, 5, ANYWHERE}, {213, 213, 5, HITS}, {214, 215, 5, ANYWHERE},
    {218, 221, 6, ANYWHERE}, {222, 222, 0, QUADS}, {223, 225, 7, ANYWHERE}, {238, 243, 8, NODE},
    {247, 253, 8, NODE}, {254, 254, 8, ANYWHERE}, {255, 255, 8, QUADS}, {256, 257, 8, VERTEX}, {258, 258, 9, ANYWHERE},
    {262, 289, 9, TRACERS}, {268, 268, 9, LIBRARY | GENERATION}, {0x80000001, 0x80000022, 10, ANYWHERE},
    {0x80000001, 0x80000002, 10, GROUPS}, {0x80000003, 0x80000003, 10, LIBRARY | ANY_HIT | CLOSEST_HIT},
    {0x80000006, 0x80000006, 10, TRACERS}, {0x80000007, 0x80000007, 10, LIBRARY | ANY_HIT | CLOSEST_HIT},
    {0x8000000A, 0x8000000A, 10, TRACERS}, {0x8000000B, 0x8000000D, 10, COMPUTE}, {0x8000000F, 0x80000015, 10, COMPUTE},
    {0x80000017, 0x80000018, 10, COMPUTE}, {0x8000001C, 0x8000001C, 10, COMPUTE},
};
/* clang-format on */

#define FEATURE(bit) (UINT64_C(1) << (bit))
#define USES_DERIVATIVES FEATURE(40)
#define MESH_DERIVATIVES FEATURE(24)

/* The features that each minor version of the shader model added. */
static const uint64_t features_of_model[] = {
    [1] = FEATURE(16) | FEATURE(17),
    [2] = FEATURE(18),
    [4] = FEATURE(19),
    [5] = FEATURE(20) | FEATURE(21),
    [6] = FEATURE(22) | FEATURE(23) | FEATURE(25) | FEATURE(26) | FEATURE(28),
    [7] = FEATURE(29) | FEATURE(30),
    [8] = FEATURE(31) | FEATURE(32),
};

static void require(DxilRequirements *needs, uint32_t minor, uint32_t kinds) {
    needs->minor = minor > needs->minor ? minor : needs->minor;
    needs->kinds &= kinds;
}

static void require_for_operation(DxilRequirements *needs, uint32_t operation) {
    for (size_t row = 0; row < COUNT_OF(operations) && operations[row].first <= operation; row++)
        if (operation <= operations[row].last)
            require(needs, operations[row].minor, operations[row].kinds);
}

bool dxil_suits_export(uint32_t operation) {
    DxilRequirements needs = {.kinds = ANYWHERE};
    require_for_operation(&needs, operation);
    return needs.kinds & LIBRARY;
}

typedef struct Survey {
    DxilRequirements *needs;
    const IrEntryPoint *entry_point; /* Or NULL. */
    uint32_t shader_model;
} Survey;

static void look_at_barrier(const Survey *survey, uint64_t barrier) {
    if (barrier & BARRIER_REORDER_SCOPE)
        require(survey->needs, 9, LIBRARY | GENERATION);
    else if (barrier & (BARRIER_NODE_INPUT | BARRIER_NODE_OUTPUT))
        require(survey->needs, 8, LIBRARY | NODE);
    else if (dxil_barrier_of(barrier, survey->entry_point, survey->shader_model).needs_group)
        require(survey->needs, 0, LIBRARY | GROUPS);
}

/* These depend on more than an operation's number. */
static void look_at_instruction(void *state, IrValue *instruction) {
    const Survey *survey = state;
    if (instruction->op == IR_BARRIER)
        look_at_barrier(survey, instruction->immediate);
    if ((instruction->op == IR_ATOMIC || instruction->op == IR_COMPARE_EXCHANGE) &&
        scalar_bits(instruction->type->scalar) == 64)
        require(survey->needs, 6, ANYWHERE);
}

static void require_for_stage(DxilRequirements *needs, const IrEntryPoint *entry_point) {
    Stage stage = entry_point->stage;
    const uint32_t *wave = entry_point->attributes.wave_size;
    require(needs,
            stage_is_ray_tracing(stage) ? 3
            : stage == STAGE_NODE       ? 8
            : stage >= STAGE_MESH       ? 5
                                        : 0,
            1u << dxil_shader_kind(stage));
    if (wave[0])
        require(needs, wave[1] > wave[0] ? 8 : 6, ANYWHERE);
    if (needs->features & USES_DERIVATIVES && stage_has_thread_groups(stage)) {
        require(needs, 6, ANYWHERE);
        needs->features |= stage == STAGE_MESH || stage == STAGE_AMPLIFICATION ? MESH_DERIVATIVES : 0;
    }
}

DxilRequirements dxil_requirements_of(const DxilFunction *function, const Options *options) {
    DxilRequirements needs = {dxil_features_of(function->shader_flags), 0, ANYWHERE};
    ARRAY_EACH (i, function->operations)
        require_for_operation(&needs, function->operations.items[i]);
    Survey survey = {&needs, function->entry_point ? function->entry_point->source : NULL, options->shader_model};
    ir_walk(&function->source->body, look_at_instruction, &survey);
    if (function->entry_point)
        require_for_stage(&needs, function->entry_point->source);
    for (uint32_t minor = 0; minor < COUNT_OF(features_of_model); minor++)
        if (needs.features & features_of_model[minor])
            require(&needs, minor, ANYWHERE);
    return needs;
}
