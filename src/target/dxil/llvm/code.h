/* Appends instructions to a function. Taking vectors apart leaves scalars that repeat and scalars that nothing uses, so
 * the builder shares the first and llvm_finish_function removes the second. */
#ifndef TARGET_DXIL_LLVM_CODE_H
#define TARGET_DXIL_LLVM_CODE_H

#include "target/dxil/llvm/module.h"

/* LLVM's numbers. A float uses the signed ones. */
/* clang-format off */
typedef enum LlvmBinary {
    LLVM_ADD, LLVM_SUBTRACT, LLVM_MULTIPLY, LLVM_DIVIDE_UNSIGNED, LLVM_DIVIDE, LLVM_REMAINDER_UNSIGNED, LLVM_REMAINDER,
    LLVM_SHIFT_LEFT, LLVM_SHIFT_RIGHT_UNSIGNED, LLVM_SHIFT_RIGHT, LLVM_AND, LLVM_OR, LLVM_XOR
} LlvmBinary;

typedef enum LlvmCast {
    LLVM_TRUNCATE, LLVM_ZERO_EXTEND, LLVM_SIGN_EXTEND, LLVM_FLOAT_TO_UNSIGNED, LLVM_FLOAT_TO_SIGNED,
    LLVM_UNSIGNED_TO_FLOAT, LLVM_SIGNED_TO_FLOAT, LLVM_FLOAT_TRUNCATE, LLVM_FLOAT_EXTEND, LLVM_BITCAST = 11
} LlvmCast;

typedef enum LlvmPredicate {
    LLVM_FLOAT_EQUAL = 1, LLVM_FLOAT_GREATER, LLVM_FLOAT_GREATER_EQUAL, LLVM_FLOAT_LESS, LLVM_FLOAT_LESS_EQUAL,
    LLVM_FLOAT_NOT_EQUAL = 14,
    LLVM_EQUAL = 32, LLVM_NOT_EQUAL, LLVM_ABOVE, LLVM_ABOVE_EQUAL, LLVM_BELOW, LLVM_BELOW_EQUAL,
    LLVM_GREATER, LLVM_GREATER_EQUAL, LLVM_LESS, LLVM_LESS_EQUAL
} LlvmPredicate;
/* clang-format on */

typedef struct LlvmBuilder {
    LlvmModule *module;
    LlvmGlobal *function;
    LlvmBlock *block; /* NULL after a terminator. */
    Location location;
    bool is_fast;         /* Whether float arithmetic is. */
    bool folds_inexactly; /* Whether fast arithmetic may be simplified as if on real numbers. */
    bool is_in_prologue;

    uint32_t scope;
    Array(bool) open_scopes;
    Map shared;
} LlvmBuilder;

/* Gives the function its arguments, and starts its first block. */
void llvm_start_function(LlvmBuilder *builder, LlvmModule *module, LlvmGlobal *function);

/* Removes what no effect depends on, nor anything marked live, and leaves all the rest in the body. */
void llvm_finish_function(LlvmBuilder *builder);

/* Part of finishing: it also numbers the blocks. */
void llvm_remove_empty_blocks(LlvmGlobal *function);

/* What is built in a scope is shared only until it is closed, so it must dominate all that is built until then.
 * Closing takes what opening gave. */
uint32_t llvm_open_scope(LlvmBuilder *builder);
void llvm_close_scope(LlvmBuilder *builder, uint32_t outer);

LlvmValue *llvm_append(LlvmBuilder *builder, LlvmOp op, uint32_t code, LlvmType *type, LlvmValue *const *operands,
                       uint32_t count);
/* The same for an instruction that gives the same wherever it is: it may return an earlier one. */
LlvmValue *llvm_share(LlvmBuilder *builder, LlvmOp op, uint32_t code, LlvmType *type, LlvmValue *const *operands,
                      uint32_t count);

/* These may give a constant or an earlier value. */
LlvmValue *llvm_binary(LlvmBuilder *builder, LlvmBinary code, LlvmValue *left, LlvmValue *right);
LlvmValue *llvm_cast(LlvmBuilder *builder, LlvmCast code, LlvmValue *value, LlvmType *type);
LlvmValue *llvm_compare(LlvmBuilder *builder, LlvmPredicate code, LlvmValue *left, LlvmValue *right);
LlvmValue *llvm_select(LlvmBuilder *builder, LlvmValue *condition, LlvmValue *if_true, LlvmValue *if_false);
LlvmValue *llvm_extract(LlvmBuilder *builder, LlvmValue *aggregate, uint32_t index);
/* The operands are a pointer, 0, and an index for each step inwards. */
LlvmValue *llvm_element_pointer(LlvmBuilder *builder, LlvmValue *const *operands, uint32_t count);
LlvmValue *llvm_allocate(LlvmBuilder *builder, LlvmType *type);
LlvmValue *llvm_load(LlvmBuilder *builder, LlvmValue *pointer);
void llvm_store(LlvmBuilder *builder, LlvmValue *pointer, LlvmValue *value);

/* Makes the current block a predecessor, which gives the target's phis these values. */
void llvm_add_edge(LlvmBuilder *builder, LlvmBlock *target, LlvmValue *const *values, uint32_t count);

/* Ends the current block. Each of the targets needs an edge. */
LlvmValue *llvm_terminate(LlvmBuilder *builder, LlvmOp op, LlvmValue *const *operands, uint32_t count,
                          LlvmBlock *const *targets);

/* Starts a block that has an edge, and gives what its edges carry. Unless more edges may come, a value that they agree
 * on needs no phi. */
LlvmValue **llvm_start_block(LlvmBuilder *builder, LlvmBlock *block, bool awaits_edges);

static inline uint32_t llvm_target_count(const LlvmValue *terminator) {
    return terminator->op == LLVM_SWITCH ? terminator->operand_count
                                         : (terminator->op == LLVM_BRANCH) * (terminator->operand_count + 1);
}

#endif
