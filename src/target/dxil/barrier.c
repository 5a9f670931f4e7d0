#include "target/dxil/barrier.h"

#include "ir/work_graph.h"
#include "shader/options.h"

static DxilBarrier by_mode(uint64_t barrier, bool has_group) {
    enum { WAIT = 1, DEVICE_FENCE = 2, GROUP_FENCE = 4, SHARED_FENCE = 8 };
    uint32_t mode = barrier & BARRIER_WAIT ? WAIT : 0;
    if (barrier & BARRIER_DEVICE_MEMORY)
        mode |= barrier & BARRIER_DEVICE_SCOPE || !has_group ? DEVICE_FENCE : GROUP_FENCE;
    bool fences_shared = barrier & BARRIER_GROUP_MEMORY && (has_group || !(barrier & BARRIER_ALL_MEMORY));
    if (fences_shared || mode == WAIT) /* Waiting must come with some fence. */
        mode |= SHARED_FENCE;
    return (DxilBarrier){.mode = mode, .needs_group = mode & ~(uint32_t)DEVICE_FENCE};
}

static DxilBarrier by_memory(uint64_t barrier) {
    enum { UAV = 1, SHARED = 2, INPUT = 4, OUTPUT = 8, ALL = 15 };
    enum { WAIT = 1, GROUP = 2, DEVICE = 4, REORDER = 8 };
    DxilBarrier result = {0};
    result.memory = (barrier & BARRIER_DEVICE_MEMORY ? UAV : 0) | (barrier & BARRIER_GROUP_MEMORY ? SHARED : 0) |
                    (barrier & BARRIER_NODE_INPUT ? INPUT : 0) | (barrier & BARRIER_NODE_OUTPUT ? OUTPUT : 0) |
                    (barrier & BARRIER_ALL_MEMORY ? ALL : 0);
    result.semantics = (barrier & BARRIER_WAIT ? WAIT : 0) | (barrier & BARRIER_GROUP_SCOPE ? GROUP : 0) |
                       (barrier & BARRIER_DEVICE_SCOPE ? DEVICE : 0) | (barrier & BARRIER_REORDER_SCOPE ? REORDER : 0);
    result.needs_group = result.semantics & (WAIT | GROUP) || (result.memory != ALL && result.memory & SHARED);
    return result;
}

DxilBarrier dxil_barrier_of(uint64_t barrier, const IrEntryPoint *entry_point, uint32_t shader_model) {
    const IrNode *node = entry_point ? entry_point->node : NULL;
    bool may_have_records = (node || !entry_point) && shader_model >= SHADER_MODEL(6, 8);
    if (barrier & (BARRIER_NODE_INPUT | BARRIER_NODE_OUTPUT | BARRIER_REORDER_SCOPE) ||
        (barrier & BARRIER_ALL_MEMORY && may_have_records))
        return by_memory(barrier);
    return by_mode(barrier,
                   node ? node->launch != LAUNCH_THREAD : !entry_point || stage_has_thread_groups(entry_point->stage));
}
