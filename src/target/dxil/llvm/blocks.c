/* Removes blocks that only branch onwards. Drivers recover structure from the graph, and are tuned to graphs without.
 */
#include "target/dxil/llvm/code.h"

static bool has_predecessor(const LlvmBlock *block, const LlvmBlock *wanted) {
    ARRAY_EACH (i, block->predecessors)
        if (block->predecessors.items[i] == wanted)
            return true;
    return false;
}

/* A loop keeps its one way in and its one way round, and no two edges between the same blocks may come to differ. */
static bool can_bypass(const LlvmBlock *block) {
    enum { MOST_EDGES = 64 };
    const LlvmValue *branch = block->terminator;
    if (branch->op != LLVM_BRANCH || branch->operand_count || block->predecessors.count != 1)
        return false;
    const LlvmBlock *target = branch->targets[0];
    return !target->is_loop_header && target->predecessors.count <= MOST_EDGES &&
           !has_predecessor(target, block->predecessors.items[0]);
}

static void bypass(LlvmBlock *block) {
    LlvmBlock *source = block->predecessors.items[0], *target = block->terminator->targets[0];
    for (uint32_t i = 0; i < llvm_target_count(source->terminator); i++)
        if (source->terminator->targets[i] == block)
            source->terminator->targets[i] = target;
    ARRAY_EACH (i, target->predecessors)
        if (target->predecessors.items[i] == block)
            target->predecessors.items[i] = source;
}

void llvm_remove_empty_blocks(LlvmGlobal *function) {
    uint32_t kept = 0, next_block = 0, kept_blocks = 0;
    bool is_first_in_block = true;
    ARRAY_EACH (i, function->body) {
        LlvmValue *instruction = function->body.items[i];
        LlvmBlock *ended = instruction->op >= LLVM_RETURN ? function->blocks.items[next_block++] : NULL;
        if (ended && is_first_in_block && can_bypass(ended)) {
            bypass(ended);
            continue;
        }
        function->body.items[kept++] = instruction;
        is_first_in_block = ended != NULL;
        if (ended) {
            ended->number = kept_blocks;
            function->blocks.items[kept_blocks++] = ended;
        }
    }
    function->body.count = kept;
    function->blocks.count = kept_blocks;
}
