/* A pass, and running a list of them. */
#ifndef PASS_PASS_H
#define PASS_PASS_H

#include "ir/ir.h"
#include "shader/options.h"

/* It has one of the two ways to run. What it takes from the context's scratch arena is given back afterwards. */
typedef struct Pass {
    const char *name;
    void (*run)(IrModule *module, const Options *options);
    void (*run_on_function)(IrModule *module, IrFunction *function);
    uint32_t needs; /* If not 0, functions that lack all of these IrContents are skipped. */
} Pass;

/* Stops at the first pass that reports an error, and returns whether none did. Unless NDEBUG is defined, the module is
 * verified after each. */
bool run_passes(IrModule *module, const Options *options, const Pass *const *passes, size_t count);

/* Runs a pass that has `run_on_function` on one function. */
void run_pass_on_function(IrModule *module, IrFunction *function, const Pass *pass);

#endif
