/* The walk that passes share. It takes a function's instructions out in order and builds them back in.
 *
 * On the way it resolves operands, folds an instruction again if they changed, leaves out what cannot be reached,
 * takes the one arm of a constant IF or SWITCH, and dissolves blocks that no exit needs. It does not recurse. */
#ifndef IR_REWRITE_H
#define IR_REWRITE_H

#include "ir/builder.h"

typedef struct IrRewriter IrRewriter;
typedef struct IrRewriteFrame IrRewriteFrame;

/* Sees each instruction that did not fold, with the builder just before it. What it builds is not visited. It returns
 * - the instruction, changed or not, to keep it; the regions of a control instruction are visited next;
 * - another value, to stand for it from now on;
 * - or NULL, to drop one whose result is not used. */
typedef IrValue *IrVisit(IrRewriter *rewriter, IrValue *instruction);

/* Set the hooks and the state, and leave the rest zero. Every hook may be NULL. */
struct IrRewriter {
    IrVisit *visit;
    /* At the start and the end of a control instruction's region, with the builder in it. */
    void (*enter)(IrRewriter *rewriter, IrValue *control, uint32_t index);
    void (*leave)(IrRewriter *rewriter, IrValue *control, uint32_t index);
    /* After its last region, with the builder outside again. It calls ir_close_control, or else the control is dropped.
     */
    void (*finish)(IrRewriter *rewriter, IrValue *control);
    void *state;
    bool folds_everything;     /* Even where no operand changed. */
    bool ignores_computations; /* `visit` need not see arithmetic, nor what builds, takes apart or converts a value. */

    IrBuilder builder;
    IrFunction *function;
    uint32_t copied_count; /* Instructions. */
    Array(IrRewriteFrame) frames;
};

/* It takes from the context's scratch arena, which run_passes rewinds. Hooks must not rewind it around a copy. */
void ir_rewrite_function(IrRewriter *rewriter, IrModule *module, IrFunction *function);

/* Rewrites every function with one hook. */
void ir_rewrite_module(IrModule *module, IrVisit *visit, void *state);

/* The next two are for `visit`. They are the cloner: a copy is folded and visited like any instruction, and is its
 * original's replacement until that is copied or moved again. Give the source's parameters replacements first. */

/* Builds a copy of the source's instructions now. */
void ir_rewrite_copy(IrRewriter *rewriter, const IrRegion *source);

/* Makes the source's instructions, or copies of them, the body of a block from ir_open_control. It is visited and
 * finished as soon as `visit` returns. */
void ir_rewrite_into_block(IrRewriter *rewriter, IrValue *block, const IrRegion *source, bool copies);

#endif
