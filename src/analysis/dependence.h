/* What some instructions of a function depend on: their operands, what reaches those through results, parameters and
 * variables, and the control flow that decides whether they run. */
#ifndef ANALYSIS_DEPENDENCE_H
#define ANALYSIS_DEPENDENCE_H

#include "ir/ir.h"

/* Marks the roots and their dependences in the notes, and finds the function's edges afresh. Returns whether anything
 * but terminators is left unmarked. */
bool mark_dependences(IrModule *module, IrFunction *function, bool (*is_root)(const IrValue *instruction));

/* Of an instruction, a result or a parameter of the function. */
static inline bool is_marked(const IrValue *value) {
    return value->note & 1;
}

#endif
