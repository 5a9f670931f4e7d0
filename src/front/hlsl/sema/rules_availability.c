/* Intrinsics that need a shader model or a kind of stage. Only a call that an entry point reaches is at fault. */
#include "front/hlsl/sema/direct3d.h"
#include "front/hlsl/sema/intrinsic.h"
#include "front/hlsl/sema/rules.h"

enum { UAV_MEMORY = 1, GROUP_SHARED_MEMORY = 2, NODE_MEMORY = 12, ALL_MEMORY = 15 };
enum { GROUP_SYNC = 1, GROUP_SCOPE = 2, DEVICE_SCOPE = 4, REORDER_SCOPE = 8 };

struct LimitedCall {
    const struct LimitedCall *next; /* In the same function. */
    const Expression *call;
};

#define UNAVAILABLE(checker, location, ...) \
    report_warning((checker)->context, WARNING_HLSL_AVAILABILITY, location, __VA_ARGS__)

void note_limited_call(Checker *checker, const Expression *call) {
    uint64_t key = (uintptr_t)checker->at.user;
    if (!key)
        return;
    struct LimitedCall noted = {map_get(&checker->limited_calls, key), call};
    map_put(checker->arena, &checker->limited_calls, key, arena_copy(checker->arena, &noted, sizeof noted));
}

static bool has_visible_group(const Symbol *entry, Stage stage) {
    return stage == STAGE_NODE ? node_launch_of(entry) != LAUNCH_THREAD : stage_has_thread_groups(stage);
}

static void vet_barrier(Checker *checker, const Expression *call, const Symbol *entry, Stage stage) {
    Number memory = UAV_MEMORY, semantics;
    if (!evaluate_constant(checker, call->operands[1], &semantics) ||
        (type_is_numeric(call->operands[0]->type) && !evaluate_constant(checker, call->operands[0], &memory)))
        return;
    /* Lowering refuses flags that do not exist. */
    if (semantics & ~(Number)(2 * REORDER_SCOPE - 1))
        return;
    const char *fault = NULL;
    if (!has_visible_group(entry, stage) &&
        ((memory != ALL_MEMORY && memory & GROUP_SHARED_MEMORY) || semantics & (GROUP_SYNC | GROUP_SCOPE)))
        fault = "this barrier needs a thread group, which the shader does not have";
    else if (stage != STAGE_NODE && memory < ALL_MEMORY && memory & NODE_MEMORY)
        fault = "only a node has node memory";
    else if ((semantics & GROUP_SCOPE && !memory) ||
             (semantics & DEVICE_SCOPE && !(memory & (UAV_MEMORY | NODE_MEMORY))))
        fault = "this barrier names no memory that its scope applies to";
    if (fault)
        report_warning(checker->context, WARNING_HLSL_BARRIER, call->location, "%s", fault);
}

/* Threads have derivatives where they form quads. */
static bool has_derivatives(const Symbol *entry, Stage stage) {
    const Attribute *size = find_attribute(entry->attributes, ATTRIBUTE_NUMTHREADS);
    if (!size || !has_visible_group(entry, stage) ||
        (stage == STAGE_NODE && node_launch_of(entry) != LAUNCH_BROADCASTING))
        return stage == STAGE_PIXEL;
    const uint32_t *sides = size->numbers;
    return sides[1] == 1 && sides[2] == 1 ? sides[0] % 4 == 0 : sides[0] % 2 == 0 && sides[1] % 2 == 0;
}

static void vet_limited_call(Checker *checker, const Expression *call, const Symbol *entry, Stage stage) {
    const char *name = call->intrinsic->name;
    /* The empty hit object is no operation, so the IR's check of stages cannot see it. */
    if (type_is_object(call->type, BUILTIN_HIT_OBJECT)) {
        if (stage != STAGE_RAY_GENERATION && stage != STAGE_CLOSEST_HIT && stage != STAGE_MISS)
            UNAVAILABLE(checker, call->location,
                        "'%s' cannot have a hit object: only ray generation, closest-hit and miss shaders can",
                        entry->name->text);
        return;
    }
    /* The DXIL target knows the shader model of every operation. */
    if (checker->options->target == TARGET_SPIRV && checker->options->shader_model < SHADER_MODEL(6, 8))
        UNAVAILABLE(checker, call->location, "this use of '%s' needs shader model 6.8", name);
    else if (call->intrinsic->op == IR_BARRIER)
        vet_barrier(checker, call, entry, stage);
    else if (!has_derivatives(entry, stage))
        UNAVAILABLE(checker, call->location, "'%s' needs derivatives, which the threads of '%s' do not have", name,
                    entry->name->text);
}

void vet_limited_calls(Checker *checker) {
    if (!checker->limited_calls.set.count || checker->context->error_count)
        return;
    ARRAY_EACH (i, checker->program->functions) {
        Symbol *entry = checker->program->functions.items[i];
        Stage stage = is_compiled_entry_point(checker, entry) ? entry_point_stage(checker, entry) : STAGE_NONE;
        SymbolList reached = stage ? symbols_used_by(checker->arena, entry) : (SymbolList){0};
        ARRAY_EACH (j, reached)
            LIST_EACH (const struct LimitedCall, noted, map_get(&checker->limited_calls, (uintptr_t)reached.items[j]))
                vet_limited_call(checker, noted->call, entry, stage);
    }
}
