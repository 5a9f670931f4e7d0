#include "ir/inline_spirv.h"
#include "ir/linear_algebra.h"
#include "ir/walk.h"
#include "ir/work_graph.h"
#include "pass/legalize/legalize.h"

#define IN(stage) STAGE_BIT(STAGE_##stage)

enum {
    /* IN(NODE) is a broadcasting node. The two other kinds can do less. */
    COALESCING_NODE = STAGE_BIT(STAGE_COUNT),
    THREAD_NODE = STAGE_BIT(STAGE_COUNT + 1),
    NODES = IN(NODE) | COALESCING_NODE | THREAD_NODE,
    GRIDS = IN(COMPUTE) | IN(MESH) | IN(AMPLIFICATION) | IN(NODE),
    GROUPS = GRIDS | COALESCING_NODE,
    QUADS = IN(PIXEL) | GRIDS,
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
    [IR_HIT_TRACE] = {TRACERS, "a hit object"},
    [IR_HIT_MISS] = {TRACERS, "a hit object"},
    [IR_HIT_FROM_QUERY] = {TRACERS, "a hit object"},
    [IR_HIT_INVOKE] = {TRACERS, "a hit object"},
    [IR_HIT_PROPERTY] = {TRACERS, "a hit object"},
    [IR_HIT_ATTRIBUTES] = {TRACERS, "a hit object"},
    [IR_HIT_WITH_SHADER_INDEX] = {TRACERS, "a hit object"},
    [IR_HIT_ROOT_CONSTANT] = {TRACERS, "a hit object"},
    [IR_REORDER] = {IN(RAY_GENERATION), "reordering threads"},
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
    [SYSTEM_HIT_CLUSTER_ID] = {IN(ANY_HIT) | IN(CLOSEST_HIT), "the cluster that was hit"},
    [SYSTEM_HIT_TRIANGLE_POSITIONS] = {IN(ANY_HIT) | IN(CLOSEST_HIT), "the triangle that was hit"},
    [SYSTEM_REMAINING_RECURSION] = {NODES, "the depth of a node's recursion"},
};

static Restriction barrier_restriction(uint64_t barrier) {
    uint64_t named = barrier & BARRIER_ALL_MEMORY ? barrier & ~(uint64_t)BARRIER_GROUP_MEMORY : barrier;
    bool needs_group = named & (BARRIER_WAIT | BARRIER_GROUP_MEMORY | BARRIER_GROUP_SCOPE);
    bool is_seen_by_device = barrier & (BARRIER_DEVICE_MEMORY | BARRIER_NODE_INPUT);
    bool is_seen_by_group = is_seen_by_device || barrier & (BARRIER_GROUP_MEMORY | BARRIER_NODE_OUTPUT);
    if ((barrier & BARRIER_DEVICE_SCOPE && !is_seen_by_device) || (barrier & BARRIER_GROUP_SCOPE && !is_seen_by_group))
        return (Restriction){IN(NONE), "a barrier whose scope is wider than its memory's"};
    if (barrier & BARRIER_REORDER_SCOPE)
        return (Restriction){needs_group ? IN(NONE) : IN(RAY_GENERATION), "this barrier with REORDER_SCOPE"};
    if (barrier & (BARRIER_NODE_INPUT | BARRIER_NODE_OUTPUT))
        return (Restriction){needs_group ? NODES & GROUPS : NODES, "this barrier on a node's records"};
    return (Restriction){needs_group ? GROUPS | IN(HULL) : 0, "a group barrier"};
}

static Restriction restriction_of(const IrValue *instruction) {
    IrValue *const *operands = instruction->operands;
    switch (instruction->op) {
    case IR_SYSTEM_VALUE: return by_system_value[instruction->immediate];
    case IR_SAMPLE:
        return (Restriction){ir_takes_derivatives(instruction) ? QUADS : 0, "sampling without a level or gradients"};
    case IR_WRITE_FEEDBACK:
        return (Restriction){ir_takes_derivatives(instruction) ? IN(PIXEL) : 0,
                             "feedback without a level or gradients"};
    case IR_INLINE_SPIRV:
        return (Restriction){instruction->definition->opcode == INLINE_BEGIN_INTERLOCK ? IN(PIXEL) : 0, "an interlock"};
    case IR_BARRIER: return barrier_restriction(instruction->immediate);
    case IR_LINEAR_ALGEBRA:
        return (Restriction){algebra_needs_group(instruction->immediate) ? IN(COMPUTE) : 0, "this matrix operation"};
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
    uint32_t stage; /* One bit, or all for an exported function. */
    const char *stage_name;
    bool lacks_quads;         /* The size of its thread group rules out derivatives. */
    bool has_flat_memory;     /* An atomic operation works on any. */
    bool fences_any_memory;   /* AllMemoryBarrier needs no group. */
    uint32_t *checked_stages; /* By function id, for targets that keep calls. */
} Checker;

static bool is_atomic_on_own_memory(const IrValue *instruction) {
    if (instruction->op != IR_ATOMIC && instruction->op != IR_COMPARE_EXCHANGE)
        return false;
    const IrValue *root = ir_pointer_root(instruction->operands[0]);
    return root->op == IR_VARIABLE || root->op == IR_PARAMETER ||
           (root->op == IR_GLOBAL && root->global->space != SPACE_GROUP_SHARED && root->global->space != SPACE_INLINE);
}

static bool check(void *state, IrValue *instruction) {
    const Checker *checker = state;
    if (instruction->op == IR_CALL && !(checker->checked_stages[instruction->callee->id] & checker->stage)) {
        checker->checked_stages[instruction->callee->id] |= checker->stage;
        return true;
    }
    if (ir_is_refusal(instruction))
        report_fatal(checker->context, instruction->location, "%s", instruction->definition->set->text);
    if (!checker->has_flat_memory && is_atomic_on_own_memory(instruction))
        report_error(checker->context, instruction->location,
                     "an atomic operation needs groupshared memory or a writable resource");
    if (instruction->op == IR_BARRIER && checker->fences_any_memory &&
        instruction->immediate == (BARRIER_GROUP_MEMORY | BARRIER_DEVICE_MEMORY | BARRIER_DEVICE_SCOPE))
        return false;
    Restriction restriction = restriction_of(instruction);
    if (restriction.stages && !(restriction.stages & checker->stage))
        report_error(checker->context, instruction->location, "%s is not available in %s shaders", restriction.subject,
                     checker->stage_name);
    else if (restriction.stages == QUADS && checker->lacks_quads)
        report_error(checker->context, instruction->location,
                     "derivatives need a group whose width and height are even, or a row of a multiple of 4 threads");
    return false;
}

static void run(IrModule *module, const Options *options) {
    uint32_t *checked_stages = NEW_ARRAY(&module->context->scratch, uint32_t, module->function_count);
    bool has_flat_memory = target_runs_natively(options->target);
    ARRAY_EACH (i, module->entry_points) {
        const IrEntryPoint *entry_point = module->entry_points.items[i];
        Checker checker = {module->context,
                           STAGE_BIT(entry_point->stage),
                           stage_name(entry_point->stage),
                           false,
                           has_flat_memory,
                           options->language == LANGUAGE_SLANG && options->target == TARGET_SPIRV,
                           checked_stages};
        if (target_is_direct3d(options->target) || target_binds_descriptors(options->target))
            checker.lacks_quads = !group_has_quads(entry_point->attributes.group_size);
        if (entry_point->node && entry_point->node->launch != LAUNCH_BROADCASTING) {
            bool is_thread = entry_point->node->launch == LAUNCH_THREAD;
            checker.stage = is_thread ? THREAD_NODE : COALESCING_NODE;
            checker.stage_name = is_thread ? "thread node" : "coalescing node";
        }
        ir_walk_through_calls(&module->context->scratch, &entry_point->function->body, check, &checker);
        if (entry_point->patch_function)
            ir_walk_through_calls(&module->context->scratch, &entry_point->patch_function->body, check, &checker);
    }
    Checker for_any_stage = {module->context, UINT32_MAX, NULL, false, has_flat_memory, false, checked_stages};
    ARRAY_EACH (i, module->functions)
        if (module->functions.items[i]->is_exported)
            ir_walk_through_calls(&module->context->scratch, &module->functions.items[i]->body, check, &for_any_stage);
}

const Pass check_stages = {"check_stages", .run = run};
