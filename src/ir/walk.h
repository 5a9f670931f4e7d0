/* Looking at instructions without changing their order. */
#ifndef IR_WALK_H
#define IR_WALK_H

#include "ir/builder.h"

typedef void IrLook(void *state, IrValue *instruction);

/* Shows each instruction in order, a control instruction before those in its regions. */
void ir_walk(const IrRegion *region, IrLook *look, void *state);

/* Likewise, but where `look` returns true of a call, the callee's body comes next. It takes no stack for that, since a
 * chain of calls may be long. */
typedef bool IrFollow(void *state, IrValue *instruction);
void ir_walk_through_calls(Arena *scratch, const IrRegion *region, IrFollow *look, void *state);

/* Empties the control instruction's lists of exits and entries. */
void ir_forget_edges(IrValue *control);

/* Fills those lists in a module that was not made with a builder. */
void ir_find_edges(IrModule *module);
void ir_find_function_edges(IrModule *module, IrFunction *function);

static inline uint32_t ir_region_count(const IrValue *instruction) {
    return ir_has_trait(instruction, IR_TRAIT_CONTROL) ? instruction->control->region_count : 0;
}

/* Whether it is a terminator that has a target. */
static inline bool ir_is_jump(const IrValue *instruction) {
    return instruction->op >= IR_EXIT && instruction->op <= IR_FALLTHROUGH;
}

/* Whether it is one of the operations that IR_FLAG_PRECISE applies to. */
static inline bool ir_is_arithmetic(const IrValue *instruction) {
    return instruction->op >= IR_NEGATE && instruction->op <= IR_DETERMINANT;
}

/* Whether the value belongs to a function, rather than being a constant or a global. Only those have notes. */
static inline bool ir_is_local(const IrValue *value) {
    return value->op > IR_GLOBAL;
}

#endif
