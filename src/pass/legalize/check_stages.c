#include "ir/walk.h"
#include "pass/legalize/legalize.h"

#define IN(stage) STAGE_BIT(STAGE_##stage)

enum {
    GROUPS = IN(COMPUTE) | IN(MESH) | IN(AMPLIFICATION),
    QUADS = IN(PIXEL) | GROUPS,
    TRACERS = IN(RAY_GENERATION) | IN(CLOSEST_HIT) | IN(MISS),
    HITS = IN(INTERSECTION) | IN(ANY_HIT) | IN(CLOSEST_HIT),
    RAYS = HITS | IN(MISS),
    RAY_STAGES = RAYS | IN(RAY_GENERATION) | IN(CALLABLE)
};

typedef struct Restriction {
    uint32_t stages; /* Or 0, for all. */
    const char *subject;
} Restriction;

static const Restriction by_operation[IR_OP_COUNT] = {
    [IR_DISCARD] = {IN(PIXEL), "discarding"},
    [IR_DERIVATIVE_X] = {QUADS, "a derivative"},
    [IR_DERIVATIVE_Y] = {QUADS, "a derivative"},
    [IR_TEXTURE_LEVEL] = {QUADS, "calculating a level of detail"},
    [IR_INTERPOLATE_AT_CENTROID] = {IN(PIXEL), "evaluating an attribute"},
    [IR_INTERPOLATE_AT_SAMPLE] = {IN(PIXEL), "evaluating an attribute"},
    [IR_INTERPOLATE_AT_OFFSET] = {IN(PIXEL), "evaluating an attribute"},
    [IR_INPUT_AT_VERTEX] = {IN(PIXEL), "reading an attribute at a vertex"},
    [IR_TARGET_SAMPLE_COUNT] = {IN(PIXEL), "the render target"},
    [IR_TARGET_SAMPLE_POSITION] = {IN(PIXEL), "the render target"},
    [IR_SET_MESH_COUNTS] = {IN(MESH), "setting the mesh output counts"},
    [IR_DISPATCH_MESH] = {IN(AMPLIFICATION), "dispatching a mesh"},
    [IR_TRACE_RAY] = {TRACERS, "tracing a ray"},
    [IR_CALL_SHADER] = {TRACERS | IN(CALLABLE), "calling a shader"},
    [IR_REPORT_HIT] = {IN(INTERSECTION), "reporting a hit"},
    [IR_IGNORE_HIT] = {IN(ANY_HIT), "ignoring a hit"},
    [IR_ACCEPT_HIT_AND_END_SEARCH] = {IN(ANY_HIT), "accepting a hit"},
};

static const Restriction by_system_value[SYSTEM_COUNT] = {
    [SYSTEM_WAVE_INDEX] = {GROUPS, "the index of the wave"},
    [SYSTEM_WAVE_COUNT] = {GROUPS, "the number of waves"},
    [SYSTEM_LAUNCH_INDEX] = {RAY_STAGES, "the index of the ray"},
    [SYSTEM_LAUNCH_SIZE] = {RAY_STAGES, "the number of rays"},
    [SYSTEM_HIT_KIND] = {IN(ANY_HIT) | IN(CLOSEST_HIT), "the kind of hit"},
    [SYSTEM_RAY_FLAGS] = {RAYS, "the current ray"},
    [SYSTEM_RAY_T_MINIMUM] = {RAYS, "the current ray"},
    [SYSTEM_RAY_T] = {RAYS, "the current ray"},
    [SYSTEM_WORLD_RAY_ORIGIN] = {RAYS, "the current ray"},
    [SYSTEM_WORLD_RAY_DIRECTION] = {RAYS, "the current ray"},
    [SYSTEM_OBJECT_RAY_ORIGIN] = {HITS, "object space"},
    [SYSTEM_OBJECT_RAY_DIRECTION] = {HITS, "object space"},
    [SYSTEM_OBJECT_TO_WORLD] = {HITS, "object space"},
    [SYSTEM_WORLD_TO_OBJECT] = {HITS, "object space"},
    [SYSTEM_HIT_INSTANCE_INDEX] = {HITS, "the instance that was hit"},
    [SYSTEM_HIT_INSTANCE_ID] = {HITS, "the instance that was hit"},
    [SYSTEM_HIT_GEOMETRY_INDEX] = {HITS, "the geometry that was hit"},
    [SYSTEM_HIT_PRIMITIVE_INDEX] = {HITS, "the primitive that was hit"},
};

static Restriction restriction_of(const IrValue *instruction) {
    IrValue *const *operands = instruction->operands;
    switch (instruction->op) {
    case IR_SYSTEM_VALUE: return by_system_value[instruction->immediate];
    case IR_SAMPLE:
        return (Restriction){ir_takes_derivatives(instruction) ? QUADS : 0, "sampling without a level or gradients"};
    case IR_WRITE_FEEDBACK:
        return (Restriction){ir_takes_derivatives(instruction) ? IN(PIXEL) : 0,
                             "feedback without a level or gradients"};
    case IR_BARRIER:
        return (Restriction){instruction->immediate & (BARRIER_WAIT | BARRIER_GROUP_MEMORY) ? GROUPS | IN(HULL) : 0,
                             "a group barrier"};
    case IR_TEXTURE_LOAD:
        return (Restriction){operands[0]->type->resource.shape == SHAPE_SUBPASS ? IN(PIXEL) : 0, "a subpass input"};
    case IR_LOAD:
    case IR_STORE:
    case IR_ATOMIC:
    case IR_SUBGROUP_MATRIX_LOAD:
    case IR_SUBGROUP_MATRIX_STORE:
    case IR_COMPARE_EXCHANGE: {
        const IrValue *root = ir_pointer_root(operands[0]);
        bool is_shared = root->op == IR_GLOBAL && root->global->space == SPACE_GROUP_SHARED;
        return (Restriction){is_shared ? GROUPS : 0, "groupshared memory"};
    }
    default: return by_operation[instruction->op];
    }
}

typedef struct Checker {
    Context *context;
    Stage stage;
    uint32_t *checked_stages; /* By function id, for targets that keep calls. */
} Checker;

static void check(void *state, IrValue *instruction) {
    const Checker *checker = state;
    if (instruction->op == IR_CALL && !(checker->checked_stages[instruction->callee->id] & STAGE_BIT(checker->stage))) {
        checker->checked_stages[instruction->callee->id] |= STAGE_BIT(checker->stage);
        ir_walk(&instruction->callee->body, check, state);
    }
    Restriction restriction = restriction_of(instruction);
    if (restriction.stages && !(restriction.stages & STAGE_BIT(checker->stage)))
        report_error(checker->context, instruction->location, "%s is not available in %s shaders", restriction.subject,
                     stage_name(checker->stage));
}

static void run(IrModule *module, const Options *options) {
    (void)options;
    uint32_t *checked_stages = NEW_ARRAY(&module->context->scratch, uint32_t, module->function_count);
    ARRAY_EACH (i, module->entry_points) {
        const IrEntryPoint *entry_point = module->entry_points.items[i];
        Checker checker = {module->context, entry_point->stage, checked_stages};
        ir_walk(&entry_point->function->body, check, &checker);
        if (entry_point->patch_function)
            ir_walk(&entry_point->patch_function->body, check, &checker);
    }
}

const Pass check_stages = {"check_stages", .run = run};
