/* The passes that a target which keeps functions, loops and names starts with. */
#ifndef TARGET_TEXT_PIPELINE_H
#define TARGET_TEXT_PIPELINE_H

#include "ir/native.h"
#include "shader/options.h"

typedef bool IrTest(const IrValue *value);

typedef struct Inlining {
    bool joins_entry_points;    /* Their functions take in the user's own, and any other that uses their parameters. */
    bool lacks_buffer_pointers; /* A function is inlined if it may be given a pointer into a buffer. */
    /* Or NULL. A function that holds such an instruction is inlined, and so are those that call it. */
    bool (*needs_entry_point)(const IrValue *instruction);
    /* Or NULL. Whether the target cannot say the function's parameters or result. */
    bool (*lacks_signature)(const IrFunction *function);
    /* Handles are traced as by run_shared_passes, though perhaps without IR_FLAG_NON_UNIFORM. A function that takes
     * or gives one is inlined, and one that stores one loses its variables. Where that is not enough, all of
     * run_shared_passes runs, after which markers have become flags. */
    bool traces_handles;
    /* Or NULL. With the last, whether an operand has yet to become a constant or an input. The same is done
     * for it. */
    IrTest *needs_values;
} Inlining;

/* For Inlining.needs_entry_point, where inputs and outputs are the entry point's own. */
bool printer_uses_stage_global(const IrValue *instruction);

/* For a target whose pointer arguments are copied in and out. Inlines each function that is given memory which others
 * can see, or a pointer that `cannot_copy` holds for. That may be NULL. */
void printer_inline_references(IrModule *module, const Options *options, IrTest *cannot_copy);

/* Afterwards `module->functions` has only those that are reached, each after its callees, and none has dead code. The
 * source's variables are still variables, and PRECISE and NON_UNIFORM are still there. A target may go on with any
 * shared pass: the printer also takes values in SSA form. Returns whether no error was reported. */
bool printer_prepare(IrModule *module, const Options *options, Inlining inlining);

/* ir_call_native with the operands written out, of which there is at least one. */
#define BUILD_NATIVE(builder, pattern, traits, type, ...) \
    ir_call_native(builder, pattern, traits, type, (IrValue *[]){__VA_ARGS__}, COUNT_OF(((IrValue *[]){__VA_ARGS__})))

#endif
